package harness

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/utest/cl"
)

type programKey struct{ text, options string }

// built is a program or the reason that there is none. A group builds neither twice.
type built struct {
	program cl.Program
	err     error
}

func (s *Session) forget(key programKey) {
	if b := s.programs[key]; b.program != 0 {
		_ = b.program.Release() // its cases have ended, so none can be failed
	}
	delete(s.programs, key)
}

// Options returns build options with those of the whole run after them.
func (c *Case) Options(options string) string {
	return strings.TrimSpace(options + " " + c.session.BuildOptions)
}

// Build returns the program made from a text, which the case's group keeps. The error holds the build log.
func (c *Case) Build(text, options string) (cl.Program, error) {
	key := programKey{text, options}
	c.builds.Add(1)
	if b, ok := c.session.programs[key]; ok {
		return b.program, b.err
	}
	options = c.Options(options)
	// The text is saved first, in case the compiler crashes on it.
	c.dump(".cl", text)
	c.dump(".options", options+"\n")
	program, err := cl.CreateProgramWithSource(c.Context(), text)
	if err == nil {
		err = cl.BuildProgram(program, []cl.Device{c.session.Device}, options, nil)
		c.session.BeforeCase()
		if c.session.DumpDir != "" {
			log, _ := cl.Info(cl.ProgramBuild{Program: program, Device: c.session.Device}, cl.ProgramBuildLog)
			c.dump(".log", log)
		}
	}
	c.dumped++
	c.session.programs[key] = built{program, err}
	return program, err
}

// Compile compiles a program that was made from a text. The error holds the build log.
func (c *Case) Compile(program cl.Program, text, options string, headers []cl.Header) error {
	options = c.Options(options)
	c.dump(".cl", text)
	c.dump(".options", options+"\n")
	c.dumped++
	defer c.session.BeforeCase()
	return cl.CompileProgram(program, []cl.Device{c.session.Device}, options, headers, nil)
}

func (c *Case) dump(extension, text string) {
	if c.session.DumpDir == "" {
		return
	}
	const longestName = 200
	name := url.PathEscape(strings.ReplaceAll(c.name, "/", "."))
	name = strings.TrimLeft(name[max(0, len(name)-longestName):], ".")
	if c.dumped > 0 {
		name += fmt.Sprintf(".%d", c.dumped+1)
	}
	if err := os.WriteFile(filepath.Join(c.session.DumpDir, name+extension), []byte(text), 0o666); err != nil {
		c.session.OnNotice("--dump: " + err.Error())
	}
}

// buildFor returns a program that holds a kernel. Where the other kernels of the text break its build, they are left
// out, so that only their own cases fail.
func (c *Case) buildFor(kernel, text, options string) (cl.Program, programKey, error) {
	s, whole := c.session, programKey{text, options}
	if b, ok := s.programs[whole]; ok && b.err == nil {
		c.builds.Add(1)
		return b.program, whole, nil
	}
	if !s.Isolate {
		s.OnSharedBuild(true)
		program, err := c.Build(text, options)
		s.OnSharedBuild(false)
		if !errors.Is(err, cl.BuildProgramFailure) {
			return program, whole, err
		}
	}
	if alone, ok := source.Isolate(text, kernel); ok {
		text = alone
	}
	program, err := c.Build(text, options)
	if err == nil && text != whole.text {
		c.Note("built without the other kernels of its program, one of which breaks the compiler")
	}
	return program, programKey{text, options}, err
}

// CreateKernel makes a kernel of a program's text the current one.
func (c *Case) CreateKernel(text, name, options string) {
	program, key, err := c.buildFor(name, text, options)
	c.Must(err)
	kernel, err := cl.CreateKernel(program, name)
	if err != nil {
		Stopf("kernel %s: %v", name, err)
	}
	c.Cleanup(func() { c.releaseKernel(kernel) })
	c.update(func() { c.kernel, c.program, c.created[kernel] = kernel, key, true })
}

func (c *Case) releaseKernel(kernel cl.Kernel) {
	if locked(c, func() bool { defer delete(c.created, kernel); return c.created[kernel] }) {
		c.Tidy(kernel.Release())
	}
}

// DestroyKernel releases the current kernel if CreateKernel made it, and unless told to keep it, its program.
func (c *Case) DestroyKernel(keepProgram bool) {
	kernel := locked(c, func() cl.Kernel { return c.kernel })
	c.releaseKernel(kernel)
	c.UseKernel(0)
	if !keepProgram {
		c.session.forget(c.program)
	}
}

// UseKernel makes a kernel the current one.
func (c *Case) UseKernel(kernel cl.Kernel) { c.update(func() { c.kernel = kernel }) }

// Kernel returns the current kernel.
func (c *Case) Kernel() cl.Kernel {
	kernel := locked(c, func() cl.Kernel { return c.kernel })
	if kernel == 0 {
		Stopf("there is no kernel: call utest.CreateKernel first")
	}
	return kernel
}
