package clitest_test

import (
	"os"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

// These cases are for explain.txtar and clash.txtar, which ask for them.
func init() {
	pass := func(t *utest.T) { utest.Assert(t, t.Name() != "") }
	switch os.Getenv("EXTRA_CASES") {
	case "case":
		utest.Register("explain", pass)
	case "family":
		utest.Register("plain_name", pass, utest.Family("explain"))
	case "prefix":
		utest.Register("explain/one", pass)
	case "described":
		utest.Register("told/option", utest.Unary(func(x float64) float64 { return x }, "planted:twice"), utest.Needs(utest.Images),
			utest.Checks("a\tline\nwith \x1b[31m in it", spec.C("math-functions")), utest.OnTopic(utest.Query))
		utest.Register("told/table/uint", pass)
		utest.Describe(func() utest.Descriptions {
			return utest.Descriptions{"told/table/*": {
				Checks: "a row for $1", Rule: spec.API("clFinish"), Kernel: utest.GeneratedKernel(),
				Parts: map[string]utest.Topic{"bad_*": utest.InvalidCall},
			}}
		})
	}
}
