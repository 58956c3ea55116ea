package grouping

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

// RequireUniform skips the case unless its programs are sure to need uniform work-groups, as only OpenCL C 1.x is.
func RequireUniform(t *utest.T) {
	utest.RequireSource(t)
	if options := t.BuildOptions(); strings.Contains(options, "-cl-std=CL2") || strings.Contains(options, "-cl-std=CL3") {
		t.Skipf("needs a program of OpenCL C 1.x")
	}
}
