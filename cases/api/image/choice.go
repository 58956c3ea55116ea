package image

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerChoice, "api/image", "api/sampler") }

func registerChoice() {
	for kernel, check := range map[string]func(*utest.T, []uint32){
		"branch": readChosen, "call": readChosen, "loop": readChosen, "store": writeChosen, "samplers": sampleChosen,
	} {
		utest.Register("api/image/chosen/"+kernel, func(t *utest.T) {
			utest.CreateKernelFromFile(t, "image/choice", kernel)
			// The choice is the same for a whole work-group, or differs within it.
			t.Part("uniform", func() { check(t, lo.Times(choices, func(i int) uint32 { return uint32(i / groupSize % 3) })) })
			t.Part("divergent", func() { check(t, lo.Times(choices, func(int) uint32 { return t.Rand().Uint32N(3) })) })
		}, images)
	}
}

const choices = 16 * 16

// candidates returns three images that differ in format, so that the choice decides the conversion too.
func candidates(t *utest.T, flags cl.MemFlag) []*modelledImage {
	return lo.Map([]cl.ChannelType{cl.UnsignedInt8, cl.UnsignedInt16, cl.UnsignedInt32}, func(c cl.ChannelType, i int) *modelledImage {
		return image2D.sized(t, flags, cl.Format{Order: cl.RGBA, Type: c}, [3]int{16 + i, 16, 1})
	})
}

func (m *modelledImage) uint4(x, y int) cl.Vec4[uint32] {
	return lanes[uint32]{}.narrow(m.Value(m.At([3]int{x, y})), 0)
}

func checkChosen(t *utest.T, which []uint32, want []cl.Vec4[uint32], first ...any) {
	out := utest.CreateOutput(t, want)
	utest.SetArgs(t, append(first, utest.CreateBufferFrom(t, cl.MemReadOnly, which), out)...)
	launch(t, choices)
	utest.CheckBuffer(t, "the colours", out, want)
}

func readChosen(t *utest.T, which []uint32) {
	m := candidates(t, cl.MemReadOnly)
	want := lo.Map(which, func(n uint32, i int) cl.Vec4[uint32] { return m[n].uint4(i%16, i/16) })
	checkChosen(t, which, want, m[0].device, m[1].device, m[2].device)
}

func sampleChosen(t *utest.T, which []uint32) {
	m := image2D.sized(t, cl.MemReadOnly, texel.RGBA8, [3]int{16, 16, 1})
	want := lo.Map(which, func(n uint32, i int) cl.Vec4[uint32] { return lo.Ternary(n == 0, m.uint4(0, i/16), cl.Vec4[uint32]{}) })
	checkChosen(t, which, want, m.device, utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest),
		utest.CreateSampler(t, false, cl.AddressClamp, cl.FilterNearest))
}

func writeChosen(t *utest.T, which []uint32) {
	m := candidates(t, cl.MemWriteOnly)
	colors := lo.Map(which, func(n uint32, i int) cl.Vec4[uint32] {
		m[n].repaint(box{[3]int{i % 16, i / 16}, [3]int{1, 1, 1}})
		return m[n].uint4(i%16, i/16)
	})
	utest.SetArgs(t, m[0].device, m[1].device, m[2].device, utest.CreateBufferFrom(t, cl.MemReadOnly, which),
		utest.CreateBufferFrom(t, cl.MemReadOnly, colors))
	launch(t, choices)
	for n := range m {
		m[n].agrees("image %d", n)
	}
}
