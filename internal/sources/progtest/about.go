package progtest

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest"
)

// aboutFile describes the case of a file without tests.
func aboutFile(file *testfile.File) registry.About {
	about := registry.About{
		Checks: "the program builds",
		Needs:  needsOf(file.Conditions),
		Kernel: registry.Kernel{Source: registry.InTestFile, Files: []string{lo.CoalesceOrEmpty(file.SourcePath, file.Path)}},
	}
	switch {
	case file.ExpectBuildFail:
		about.Checks, about.Topic = "the program is refused by the compiler", registry.InvalidCall
	case file.Kernel != "":
		about.Checks += ", and has the kernel " + file.Kernel
	}
	return about
}

func aboutTest(file *testfile.File, test *testfile.Test) registry.About {
	about := aboutFile(file)
	about.Topic = registry.ValidProgram
	outcome := "leaves the values that the test lists"
	switch {
	case !lo.SomeBy(test.Args, func(a testfile.Arg) bool { return a.Out != nil }):
		outcome = "builds and runs; the test lists no output"
	case test.ExpectFail:
		outcome = "leaves other values than the test lists"
	}
	about.Checks = fmt.Sprintf("the kernel %s, on a global size of %v, %s", test.Kernel, test.Global, outcome)
	return about
}

// needsOf words a file's conditions as the message of a skip does.
func needsOf(c testfile.Conditions) (needs []string) {
	if c.MinVersion > 10 {
		needs = append(needs, fmt.Sprintf("OpenCL C %d.%d", c.MinVersion/10, c.MinVersion%10))
	}
	if c.Device != nil {
		needs = append(needs, fmt.Sprintf("a device whose name matches %v", c.Device))
	}
	if c.Platform != nil {
		needs = append(needs, fmt.Sprintf("a platform whose name matches %v", c.Platform))
	}
	for _, name := range c.PlatformExtensions {
		needs = append(needs, "the platform extension "+name)
	}
	needs = append(needs, c.DeviceExtensions...)
	needs = append(needs, c.Features...)
	if c.Images {
		needs = append(needs, utest.NamesOf(utest.Images)...)
	}
	return needs
}
