package progtest

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// program is a file's program, within a running case.
type program struct {
	c    *harness.Case
	file *testfile.File
	// shared, if not empty, is a text that has the file's kernels among others.
	shared string
}

func (p program) t() *utest.T { return (*utest.T)(p.c) }

func (p program) mode() Mode { return Mode(p.c.Session().Compare) }

func (p program) arithmetic() check.Arithmetic {
	return check.ArithmeticOf(p.t().Caps(), p.file.BuildOptions+" "+p.t().BuildOptions())
}

// version returns the OpenCL C that the program is built as, times ten. That is CL_DEVICE_OPENCL_C_VERSION, the latest
// that takes all earlier programs. OpenCL C 3.0 may lack what 2.0 has, so a device's other versions count only for a
// file that asks for 3.0.
func (p program) version() int {
	major, minor := 1, 0 // OpenCL 1.0 has no such query
	text, err := cl.Info(p.t().Device(), cl.DeviceOpenCLCVersion)
	if err == nil {
		_, err = fmt.Sscanf(text, "OpenCL C %d.%d", &major, &minor)
	}
	if err != nil && p.t().Has(utest.Version(1, 1)) {
		p.t().Logf("the compiler is taken for OpenCL C 1.0, since CL_DEVICE_OPENCL_C_VERSION is %q: %v", text, err)
	}
	version := 10*major + minor
	if p.file.MinVersion == 30 && p.t().Has(utest.CVersion(3, 0)) {
		version = 30
	}
	if p.file.MaxVersion != 0 {
		version = min(version, p.file.MaxVersion)
	}
	return version
}

// require skips the case unless the device meets the file's conditions.
func (p program) require(version int) {
	f, caps := p.file, p.t().Caps()
	var needs []utest.Requirement
	need := func(met bool, format string, args ...any) {
		if !met {
			needs = append(needs, utest.Condition(fmt.Sprintf(format, args...), func(*cl.Caps) bool { return false }))
		}
	}
	need(version >= f.MinVersion, "OpenCL C %d.%d", f.MinVersion/10, f.MinVersion%10)
	need(f.Device == nil || f.Device.MatchString(caps.Name), "a device whose name matches %v", f.Device)
	need(f.Platform == nil || f.Platform.MatchString(caps.PlatformName), "a platform whose name matches %v", f.Platform)
	for _, name := range f.PlatformExtensions {
		listed := strings.Fields(utest.Must(cl.Info(caps.Platform, cl.PlatformExtensions)))
		need(containsFold(listed, name), "the platform extension %s", name)
	}
	for _, name := range f.DeviceExtensions {
		need(containsFold(caps.Extensions, name), "%s", name)
	}
	for _, name := range f.Features {
		needs = append(needs, utest.Feature(name))
	}
	if f.Images {
		needs = append(needs, utest.Images)
	}
	utest.Require(p.t(), needs...)
}

// containsFold ignores letter case, since the parser does and a few extensions (cl_APPLE_gl_sharing) have capitals.
func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

var quotedInclude = regexp.MustCompile(`#\s*include\s*"`)

// includeFolder returns the file's folder, if it may include a header from there. A driver gets the text without its
// path, and would not look beside it. piglit leaves it at that.
func (p program) includeFolder() (string, bool) {
	return path.Dir(p.file.SourcePath), p.mode() != Piglit && quotedInclude.MatchString(p.file.Source)
}

// fitsAnOption reports whether a path needs no quotes in build options, which not every driver understands.
func fitsAnOption(dir string) bool { return !strings.ContainsAny(dir, " \t\n\"'\\") }

// text returns the program's source, with its headers in place where no option can name their folder.
func (p program) text() string {
	if dir, ok := p.includeFolder(); ok && !fitsAnOption(dir) {
		return utest.Must(source.Finder{Dir: dir}.Inline(path.Base(p.file.SourcePath), p.file.Source))
	}
	return p.file.Source
}

func (p program) options(version int) string {
	options := p.file.BuildOptions
	if dir, ok := p.includeFolder(); ok && fitsAnOption(dir) {
		options += " -I " + dir
	}
	if version > 10 && !clstd.Given(p.file.BuildOptions+" "+p.c.Session().BuildOptions) {
		options += fmt.Sprintf(" -cl-std=CL%d.%d", version/10, version%10)
	}
	return options
}

// build skips the case on a device that the file is not for, and otherwise builds the program. It is built whole, even
// where one kernel breaks it: that the file builds is part of what it tests.
func (p program) build() (cl.Program, error) {
	version := p.version()
	p.require(version)
	if p.shared != "" && p.c.BuildShared(p.shared, p.options(version)) {
		return p.c.Build(p.shared, p.options(version))
	}
	if p.file.Binary == nil {
		return p.c.Build(p.text(), p.options(version))
	}
	return p.c.BuildBinary(p.file.Binary, p.options(version))
}

func (p program) mustBuild() cl.Program {
	built, err := p.build()
	harness.MustDo("the program does not build", err)
	return built
}

func (p program) createKernel(name string) {
	built := p.mustBuild()
	create := func() { utest.CreateKernelFromProgram(p.t(), built, name) }
	if p.shared == "" || p.c.Session().Isolate {
		create()
		return
	}
	p.c.AsSharedBuild(create) // rusticl compiles all of a program's kernels only now
}

// refusals are the errors by which a driver says that the fault is in the program or its options.
var refusals = []cl.Status{cl.BuildProgramFailure, cl.InvalidBuildOptions, cl.InvalidBinary}

// checkBuild is the case of a file without tests.
func (p program) checkBuild() {
	p.c.RegisteredAt(position(p.file.Path))
	if !p.file.ExpectBuildFail {
		built := p.mustBuild()
		if p.file.Kernel != "" {
			utest.CreateKernelFromProgram(p.t(), built, p.file.Kernel)
		}
		p.c.Checked()
		return
	}
	if p.file.Binary == nil {
		p.c.SkipVia(harness.ViaSPIRV) // the refusal would be up to clang
	}
	built, err := p.build()
	p.c.Checked()
	switch {
	case err == nil:
		p.c.Stop(result.Failure{
			Kind: result.WrongStatus, Call: "clBuildProgram", Got: result.Success, Want: cl.BuildProgramFailure.String(),
			Text: "the program builds, and expect_build_fail says that it must not",
		})
	case slices.ContainsFunc(refusals, func(refusal cl.Status) bool { return errors.Is(err, refusal) }):
	case built == 0 || errors.Is(err, cl.ErrMissing):
		harness.Must(err)
	case p.mode() != Piglit:
		utest.ExpectError(p.t(), "the build fails, but not with an error that blames the program or its options", err, refusals...)
		p.c.Explain(wouldPass + "takes any error")
	}
}

// A position is a place in a file, as a message shows it.
type position string

func (p position) String() string { return string(p) }
