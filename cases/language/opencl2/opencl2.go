// Package opencl2 holds the cases of what OpenCL C 2.0 added and 3.0 made optional: pipes, the generic address space,
// program-scope variables and device enqueue.
package opencl2

import "github.com/oclutest/oclutest/utest"

const (
	items     = 256
	groupSize = 16
)

func launch(t *utest.T, n int) { utest.NDRange(t, utest.Range{n}, utest.Range{groupSize}) }
