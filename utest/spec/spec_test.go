package spec

import "testing"

func TestARuleHasItsTitleAndItsLink(t *testing.T) {
	for _, c := range []struct {
		rule        Rule
		title, link string
		verified    bool
	}{
		{API("clCreateBuffer"), "OpenCL API: clCreateBuffer", apiPath + "#clCreateBuffer", true},
		{API("_flush_and_finish"), "OpenCL API: Flush and Finish", apiPath + "#_flush_and_finish", true},
		{C("math-functions"), "OpenCL C: Math Functions", cPath + "#math-functions", true},
		{Environment("_kernels"), "OpenCL SPIR-V Environment: Kernels", environmentPath + "#_kernels", true},
		{Extension("cl_intel_subgroups", "_overview"), "cl_intel_subgroups: Overview", "extensions/intel/cl_intel_subgroups.html#_overview", true},

		// Another document's anchor, the start of one, and a document that is not listed.
		{API("math-functions"), "OpenCL API: math-functions", apiPath + "#math-functions", false},
		{C("clCreateBuffer"), "OpenCL C: clCreateBuffer", cPath + "#clCreateBuffer", false},
		{C("math"), "OpenCL C: math", cPath + "#math", false},
		{C(""), "OpenCL C", cPath + "#", false},
		{Extension("cl_arm_printf", "_overview"), "cl_arm_printf: _overview", "extensions/arm/cl_arm_printf.html#_overview", false},
	} {
		if want := (Rule{c.title, site + c.link}); c.rule != want || c.rule.Verified() != c.verified {
			t.Errorf("got %q, verified: %v; want %q, verified: %v", c.rule, c.rule.Verified(), want, c.verified)
		}
	}
	if (Rule{}).Verified() {
		t.Error("no rule is verified")
	}
}
