package grouping

import (
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/utest"
)

// RequireUniform skips the case unless its programs are sure to need uniform work-groups, as only OpenCL C 1.x is.
func RequireUniform(t *utest.T) {
	// clEnqueueNDRangeKernel lets any program from a binary or a module have non-uniform ones. A linked one follows its inputs.
	utest.SkipVia(t, utest.ViaBinary, utest.ViaSPIRV)
	if clstd.Since20(t.BuildOptions()) {
		t.Skipf("needs a program of OpenCL C 1.x")
	}
}
