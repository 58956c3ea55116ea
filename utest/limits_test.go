package utest_test

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestALaunchBeyondALimitSkipsAndGivesIt(t *testing.T) {
	const text = `kernel void k(global int *out, constant int *a, constant int *b, local int *scratch) {
		*scratch = *a + *b;
		*out = *scratch;
	}`
	uncounted := harness.Setup{Watch: plant.UsesLocalMemory(0)}
	on := func(shrink func(*cl.Caps), says string) expectedVerdict {
		return expectedVerdict{want: result.Skip, says: says, setup: uncounted, body: func(t *utest.T) {
			t.Caps().Embedded = true
			t.Caps().Kind |= cl.DeviceTypeCustom // which may have any limit
			shrink(t.Caps())
			utest.CreateKernelFromSource(t, text, "k", "")
			out, in := utest.CreateBuffer[int32](t, cl.MemWriteOnly, 64), utest.CreateBufferFrom(t, cl.MemReadOnly, []int32{1, 2})
			utest.SetArgs(t, out, in, in, utest.LocalMemory(2048))
			utest.NDRange(t, utest.Range{2}, utest.Range{2})
			t.Skipf("it was launched")
		}}
	}
	inKernel := on(func(c *cl.Caps) { c.LocalMemory = 2048 }, "3000 bytes of local memory; the device allows 2048")
	inKernel.setup = harness.Setup{Watch: plant.UsesLocalMemory(3000)}
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"local variables": inKernel,
		"compiler":        on(func(c *cl.Caps) { c.NoCompiler = true }, "needs a compiler"),
		"allocation":      on(func(c *cl.Caps) { c.MaxAllocation = 100 }, "a buffer of 256 bytes; the device allows 100"),
		"work-group":      on(func(c *cl.Caps) { c.MaxWorkGroupSize = 1 }, "work-groups of [2]; the device allows 1 work-items"),
		"local memory":    on(func(c *cl.Caps) { c.LocalMemory = 1024 }, "2048 bytes of local memory; the device allows 1024"),
		"arguments":       on(func(c *cl.Caps) { c.MaxParameterSize = 16 }, "32 bytes of arguments; the device allows 16"),
		"constant buffer": on(func(c *cl.Caps) { c.MaxConstantBuffer = 4 }, "a constant buffer of 8 bytes; the device allows 4"),
		"constant count":  on(func(c *cl.Caps) { c.MaxConstantArgs = 1 }, "2 arguments in constant memory; the device allows 1"),
		"a global buffer": on(func(c *cl.Caps) { c.MaxConstantBuffer, c.MaxConstantArgs = 8, 2 }, "it was launched"),
	})
}

func TestALimitThatNoDeviceMayHaveIsAFailure(t *testing.T) {
	expectedVerdict{want: result.Fail, says: "allows 100, which is less than any device may", body: func(t *utest.T) {
		t.Caps().MaxAllocation = 100
		utest.CreateBuffer[int32](t, cl.MemWriteOnly, 64)
	}}.run(t, nil)
}

func TestALimitThatTheDriverWillNotGiveIsNoted(t *testing.T) {
	r, _ := expectedVerdict{want: result.Pass, body: func(t *utest.T) {
		utest.CreateKernelFromSource(t, "kernel void idle(void) {}", "idle", "")
		utest.NDRange(t, utest.Range{1}, utest.Range{1})
		utest.Assert(t, true)
	}, setup: harness.Setup{Watch: plant.In("clGetKernelWorkGroupInfo", plant.Returns(cl.InvalidValue))}}.run(t, nil)
	if notes := strings.Join(r.Notes, "\n"); !strings.Contains(notes, "without CL_KERNEL_WORK_GROUP_SIZE") {
		t.Errorf("the notes are %q", notes)
	}
}
