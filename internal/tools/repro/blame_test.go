package repro_test

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// In each of these cases, the last step is not the one that fails the first part.
func init() {
	const refusedUnlessBug, refusedIfBug = "#if !BUG\n#error\n#endif\n", "#if BUG\n#error\n#endif\n"
	utest.Register("blame/lenient", func(t *utest.T) {
		t.Part("first", func() { mustNotBuild(t, refusedUnlessBug) })
		t.Part("last", func() { mustBuild(t, "") })
	})
	utest.Register("blame/strict", func(t *utest.T) {
		t.Part("first", func() { mustBuild(t, refusedIfBug) })
		t.Part("last", func() { mustNotBuild(t, "#error\n") })
	})
	utest.Register("blame/crash", func(t *utest.T) {
		t.Part("first", func() { utest.CheckBuffer(t, "total", count(t, 2), []int32{12}) })
		t.Part("last", func() {
			utest.CreateKernelFromSource(t, "kernel void wild(global int *p, long far) { p[BUG * far] = 7; }", "wild", "")
			out := utest.CreateOutput(t, []int32{7})
			utest.SetArgs(t, out, int64(1)<<56)
			utest.NDRange(t, utest.Range{1}, nil)
			utest.CheckBuffer(t, "out", out, []int32{7})
		})
	})
}

func build(t *utest.T, prelude string) error {
	_, err := utest.BuildProgram(t, prelude+"kernel void nothing(void) {}", "")
	return err
}

func mustBuild(t *utest.T, prelude string) { utest.Call(t, build(t, prelude)) }

func mustNotBuild(t *utest.T, prelude string) {
	utest.ExpectError(t, "an invalid program", build(t, prelude), cl.BuildProgramFailure)
}
