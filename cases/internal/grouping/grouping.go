// Package grouping says which work-groups a device allows.
package grouping

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// NonUniform reports whether the local size need not divide the range, in a program built with [cl.Caps.Std].
func NonUniform(t *utest.T) bool {
	if t.Caps().CVersion.Major() < 2 {
		return false
	}
	return t.Caps().Version.Major() == 2 || utest.Must(cl.Info(t.Device(), cl.DeviceNonUniformWorkGroupSupport))
}

// Largest returns the most work-items, up to limit, that a one-dimensional group of the current kernel may have.
func Largest(t *utest.T, limit int) int {
	most := utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, cl.KernelWorkGroupSize))
	if sizes := t.Caps().MaxWorkItemSizes; len(sizes) > 0 {
		most = min(most, sizes[0])
	}
	return max(1, min(most, limit))
}
