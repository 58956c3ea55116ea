package harness

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Route is how a program's text reaches the driver. The zero value is the text itself.
type Route string

// The routes.
const (
	ViaSource Route = ""
	ViaBinary Route = "binary" // built, and then built again from its binary
	ViaLink   Route = "link"   // compiled and linked in two steps
	ViaSPIRV  Route = "spirv"  // compiled offline
)

// ParseRoute reads the name of a route.
func ParseRoute(text string) (Route, error) {
	route := Route(strings.ToLower(text))
	switch route {
	case "source":
		return ViaSource, nil
	case ViaBinary, ViaLink, ViaSPIRV:
		return route, nil
	}
	return "", errors.New("want source, binary, link or spirv")
}

// BuildAgain builds by the run's route what [Setup.OnRouted] was told of, so the options get nothing added. The program
// lasts until the case ends. Under ViaSPIRV, onModule gets the module before the driver does.
func (c *Case) BuildAgain(text, options string, onModule func([]byte)) cl.Program {
	program, err := c.buildVia(text, options, dump{onModule: onModule})
	if program != 0 {
		c.Own(program)
	}
	Must(err)
	return program
}

// buildVia builds a text by the run's route. As from a failed link, a program may come with an error.
func (c *Case) buildVia(text, options string, d dump) (cl.Program, error) {
	if c.session.Route == ViaLink {
		c.requireLinker()
	}
	program, err := c.createProgram(offline.Unit{Text: text, Options: options}, d)
	if err != nil {
		return program, err
	}
	if c.session.Route == ViaLink {
		return c.compileAndLink(program, options, d)
	}
	err = cl.BuildProgram(program, c.devices(), options, nil)
	d.saveLog(program)
	if err != nil || c.session.Route != ViaBinary {
		return program, err
	}
	return c.reload(program, options)
}

// createProgram gives the driver a text, or under ViaSPIRV its module.
func (c *Case) createProgram(unit offline.Unit, d dump) (cl.Program, error) {
	if c.session.Route != ViaSPIRV {
		return cl.CreateProgramWithSource(c.Context(), unit.Text)
	}
	module, err := c.compileOffline(unit)
	if err != nil {
		return 0, err
	}
	d.saveModule(module)
	return cl.CreateProgramWithIL(c.Context(), module)
}

// compileOffline tells the observer, so that the tools' time is not taken for the driver's.
func (c *Case) compileOffline(unit offline.Unit) ([]byte, error) {
	if observer := c.session.Observer; observer != nil {
		observer.Offline(true)
		defer observer.Offline(false)
	}
	return c.session.Tools.Compile(unit, c.session.Caps)
}

// reload releases a built program before it builds the binary, so that the driver cannot lean on the first.
func (c *Case) reload(built cl.Program, options string) (cl.Program, error) {
	binaries, err := cl.GetProgramBinaries(built)
	if err != nil {
		return built, err
	}
	if err := built.Release(); err != nil {
		return 0, err
	}
	program, err := cl.CreateProgramWithBinary(c.Context(), c.devices(), binaries, nil)
	if err != nil {
		return program, err
	}
	return program, cl.BuildProgram(program, c.devices(), options, nil)
}

func (c *Case) compileAndLink(object cl.Program, options string, d dump) (cl.Program, error) {
	err := cl.CompileProgram(object, c.devices(), options, nil, nil)
	d.saveLog(object)
	if err != nil {
		return object, asOfBuild(err)
	}
	program, err := cl.LinkProgram(c.Context(), c.devices(), "", []cl.Program{object}, nil)
	c.ReportCleanupError(object.Release())
	return program, asOfBuild(err)
}

// A stepError is the status of a compilation or a link. To errors.Is it is also the one that a build would have given.
type stepError struct{ own, ofBuild cl.Status }

func (e stepError) Error() string   { return e.own.Error() }
func (e stepError) Unwrap() []error { return []error{e.own, e.ofBuild} }

var statusOfBuild = map[cl.Status]cl.Status{
	cl.CompileProgramFailure:  cl.BuildProgramFailure,
	cl.LinkProgramFailure:     cl.BuildProgramFailure,
	cl.InvalidCompilerOptions: cl.InvalidBuildOptions,
}

// asOfBuild lets a case that expects a refusal know it, whatever the route.
func asOfBuild(err error) error {
	call, isCall := errors.AsType[*cl.CallError](err)
	status, _ := errors.AsType[cl.Status](err)
	if ofBuild, ok := statusOfBuild[status]; ok && isCall {
		call.Err = stepError{status, ofBuild}
	}
	return err
}

func failedOffline(err error) bool {
	_, is := errors.AsType[*offline.Error](err)
	return is
}

// skipIfFailedOffline keeps a failure of the offline tools from the driver's account.
func (c *Case) skipIfFailedOffline(err error) {
	if failedOffline(err) {
		c.Skipf("%v", err)
	}
}

// SkipVia skips the case if the run takes one of the routes.
func (c *Case) SkipVia(routes ...Route) {
	if slices.Contains(routes, c.session.Route) {
		c.Skipf("needs a program that the driver builds from source, not by the route %s", c.session.Route)
	}
}

// includeOption puts headers where the offline compiler finds them, until the case ends.
func (c *Case) includeOption(headers map[string]string) string {
	dir, err := os.MkdirTemp("", "utest-headers-")
	Must(err)
	c.Cleanup(func() { _ = os.RemoveAll(dir) }) // what stays is the system's to clear
	root, err := os.OpenRoot(dir)
	Must(err)
	defer root.Close()
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		Must(root.MkdirAll(filepath.Dir(name), 0o777))
		Must(root.WriteFile(name, []byte(headers[name]), 0o666))
	}
	return `-I "` + dir + `"`
}
