package grouping

import (
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/utest"
)

// RequireUniform skips the case unless its programs are sure to need uniform work-groups, as only OpenCL C 1.x is.
func RequireUniform(t *utest.T) {
	utest.RequireSource(t)
	if clstd.Since20(t.BuildOptions()) {
		t.Skipf("needs a program of OpenCL C 1.x")
	}
}
