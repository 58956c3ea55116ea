package batch

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// Refusal words what the case of an invalid call checks.
func Refusal(call, mistake string, allowed []cl.Status) string {
	statuses := lo.Map(allowed, func(s cl.Status, _ int) string { return s.String() })
	return call + " returns " + strings.Join(statuses, " or ") + " for " + mistake
}

// usesKernel names a case's kernel, and leaves the rest of its description to its folder's table.
func usesKernel(file, kernel string, needs ...string) utest.Option {
	return utest.DescribedBy(func() utest.About { return utest.About{Kernel: utest.KernelFiles(file + ":" + kernel), Needs: needs} })
}

// C99 is the rule for what OpenCL C takes from C99 and does not restate, such as its statements.
func C99() spec.Rule { return spec.C("the-opencl-c-programming-language") }
