package harness

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// Every program that a helper builds goes through this file: it gets the run's build options and route, is saved for
// --dump, and is shared by the cases of its group.

type programKey struct{ text, options string }

// built is a program or the reason that there is none. A group builds neither twice.
type built struct {
	program cl.Program
	err     error
	by      string // the case that built it
}

// A BuildOutcome says which of a case's builds the compiler refused.
type BuildOutcome struct {
	// Shared is the failure of a program that other cases use too. That is no failure of this case, but it is one of the
	// driver's, which must be reported if no case's own code turns out to explain it.
	Shared    *result.Failure `json:",omitempty"`
	OwnFailed bool            `json:",omitempty"`
}

// forget releases one of the group's programs.
func (s *Session) forget(key programKey) error {
	program := s.programs[key].program
	delete(s.programs, key)
	delete(s.signatures, key)
	if program == 0 {
		return nil
	}
	return program.Release()
}

// withRunOptions returns build options with those of the whole run after them.
func (c *Case) withRunOptions(options string) string {
	return strings.TrimSpace(options + " " + c.session.BuildOptions)
}

// BuildOptions returns the run's options, after the current kernel's own if CreateKernel made it.
func (c *Case) BuildOptions() string {
	return c.withRunOptions(locked(c, func() string { return c.created[c.kernel].options }))
}

func (c *Case) devices() []cl.Device { return []cl.Device{c.session.Device} }

// Build returns the program made from a text, which the case's group keeps. The error holds the build log.
func (c *Case) Build(text, options string) (cl.Program, error) {
	program, err := c.build(text, options)
	c.skipIfFailedOffline(err)
	if err != nil {
		c.update(func() { c.buildOutcome.OwnFailed = true })
	}
	return program, err
}

func (c *Case) build(text, options string) (cl.Program, error) {
	c.requireCompiler()
	key := programKey{text, options}
	c.builds.Add(1)
	if b, ok := c.session.programs[key]; ok {
		return b.program, b.err
	}
	options = c.withArgumentInfo(c.withRunOptions(options))
	program, err := c.buildVia(text, options, c.dump(text, options))
	if err == nil && c.session.Route != ViaSource && c.setup.OnRouted != nil {
		c.setup.OnRouted(program, text, options)
	}

	// Any error but the compiler's refusal may be gone by the next case.
	if err == nil || errors.Is(err, cl.BuildProgramFailure) || failedOffline(err) {
		c.session.programs[key] = built{program, err, c.name}
	} else if program != 0 {
		c.Own(program)
	}
	return program, err
}

// BuildShared builds a text that other cases use too, and reports whether it can serve. If the compiler refuses it, or
// has crashed on it, the case should build a text with its own code alone, so that it is not blamed for another's.
func (c *Case) BuildShared(text, options string) bool {
	s := c.session
	if b, ok := s.programs[programKey{text, options}]; ok && b.err == nil {
		return true
	}
	if s.Isolate {
		return false
	}
	c.Context() // whose creation is not part of the build
	var err error
	c.AsSharedBuild(func() { _, err = c.build(text, options) })
	if failedOffline(err) {
		return false
	}
	if errors.Is(err, cl.BuildProgramFailure) {
		f := FailureOf(err)
		f.Log = clip(f.Log)
		c.update(func() { c.buildOutcome.Shared = &f })
		return false
	}
	Must(err)
	return true
}

// buildAside builds a program that only helps to explain the case. It is neither saved nor shared, and lasts until the
// case ends.
func (c *Case) buildAside(text, options string) (cl.Program, error) {
	program, err := c.createProgram(offline.Unit{Text: text, Options: options}, dump{})
	if err != nil {
		return 0, err
	}
	c.Own(program)
	return program, cl.BuildProgram(program, c.devices(), options, nil)
}

// AsSharedBuild runs f as part of the build of a program that other cases use too. If the driver dies in it, the case
// runs again, and then [Case.BuildShared] reports false.
func (c *Case) AsSharedBuild(f func()) {
	c.update(func() { c.inSharedBuild = true })
	defer c.update(func() { c.inSharedBuild = false })
	f()
}

// BuildBinary returns a program made from a binary, which lasts until the case ends.
func (c *Case) BuildBinary(binary []byte, options string) (cl.Program, error) {
	program, err := cl.CreateProgramWithBinary(c.Context(), c.devices(), [][]byte{binary}, nil)
	if err != nil {
		return 0, err
	}
	c.Own(program)
	return program, cl.BuildProgram(program, c.devices(), c.withRunOptions(options), nil)
}

// BuildIL returns a program made from a module of SPIR-V, which lasts until the case ends.
func (c *Case) BuildIL(module []byte, options string) (cl.Program, error) {
	c.requireCompiler()
	program, err := cl.CreateProgramWithIL(c.Context(), module)
	if err != nil {
		return 0, err
	}
	c.Own(program)
	return program, cl.BuildProgram(program, c.devices(), c.withRunOptions(options), nil)
}

// Compile returns the object that a text compiles to, which lasts until the case ends. headers maps the name in an
// #include to that header's text.
func (c *Case) Compile(text, options string, headers map[string]string) cl.Program {
	c.requireLinker()
	options = c.withRunOptions(options)
	create := func(unit offline.Unit, d dump) cl.Program {
		program, err := c.createProgram(unit, d)
		c.skipIfFailedOffline(err)
		Must(err)
		c.Own(program)
		return program
	}
	unit := offline.Unit{Text: text, Options: options, Linked: true}
	var embedded []cl.Header
	if c.session.Route == ViaSPIRV {
		unit.Options = c.includeOption(headers) + " " + options
	} else {
		for _, name := range slices.Sorted(maps.Keys(headers)) {
			embedded = append(embedded, cl.Header{Name: name, Program: create(offline.Unit{Text: headers[name]}, dump{})})
		}
	}
	program := create(unit, c.dump(text, options))
	Must(cl.CompileProgram(program, c.devices(), options, embedded, nil))
	return program
}

// Link joins objects and libraries into a program that lasts until the case ends.
func (c *Case) Link(options string, inputs []cl.Program) cl.Program {
	c.requireLinker()
	program, err := cl.LinkProgram(c.Context(), c.devices(), options, inputs, nil)
	if program != 0 {
		c.Own(program)
	}
	Must(err)
	return program
}
