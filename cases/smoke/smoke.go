// Package smoke is a ladder for a driver that is being brought up. Each case needs a little more than the one before.
package smoke

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() {
	utest.Register("smoke/1_query", query)
	utest.Register("smoke/2_context", context)
	utest.Register("smoke/3_buffer", buffer)
	utest.Register("smoke/4_build", build, utest.BuildOnly())
	utest.Register("smoke/5_launch", launch)
	utest.Register("smoke/6_work_items", workItems)
	utest.Register("smoke/7_arguments", arguments)
}

func query(t *utest.T) {
	for what, version := range map[string]string{
		"CL_PLATFORM_VERSION": utest.Must(cl.Info(t.Platform(), cl.PlatformVersion)),
		"CL_DEVICE_VERSION":   utest.Must(cl.Info(t.Device(), cl.DeviceVersion)),
	} {
		utest.Expectf(t, strings.HasPrefix(version, "OpenCL "), `%s is %q, which does not begin with "OpenCL "`, what, version)
	}
}

func context(t *utest.T) {
	utest.Equal(t, "CL_QUEUE_CONTEXT", utest.Must(cl.Info(t.Queue(), cl.QueueContext)), t.Context())
}

func random(t *utest.T) []uint32 { return lo.Times(64, func(int) uint32 { return t.Rand().Uint32() }) }

// No rung has guard zones, which need sub-buffers.
func output(t *utest.T, want []uint32) *utest.Buffer[uint32] {
	return utest.CreateOutput(t, want, utest.NoGuards)
}

func buffer(t *utest.T) {
	data := random(t)
	b := output(t, data)
	utest.WriteBuffer(t, b, data)
	utest.CheckBuffer(t, "what was written", b, data)
}

func build(t *utest.T) { utest.CreateKernelFromFile(t, "smoke/ladder", "store_constant") }

func check(t *utest.T, kernel string, want []uint32, inputs ...any) {
	utest.CreateKernelFromFile(t, "smoke/ladder", kernel)
	out := output(t, want)
	utest.SetArgs(t, append(inputs, out)...)
	utest.NDRange(t, utest.Range{len(want)}, utest.Range{1})
	utest.CheckBuffer(t, "out", out, want)
}

func launch(t *utest.T) { check(t, "store_constant", []uint32{42}) }

func workItems(t *utest.T) { check(t, "store_id", lo.RangeFrom[uint32](0, 64)) }

func arguments(t *utest.T) {
	in, addend := random(t), t.Rand().Uint32()
	want := lo.Map(in, func(x uint32, _ int) uint32 { return x + addend })
	check(t, "add_scalar", want, utest.CreateBufferFrom(t, cl.MemReadOnly, in, utest.NoGuards), addend)
}
