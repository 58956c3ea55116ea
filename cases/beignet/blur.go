package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const side = 256

var tile = utest.Range{16, 1}

// checkPicture compares a picture exactly, since each case has one right answer. A picture that is visibly wrong is saved.
func checkPicture(t *utest.T, got, want []uint32) {
	if !utest.Compare(t, "the pixels", got, want) {
		utest.CheckImage(t, got, side, side, want)
	}
}

func init() { utest.RegisterLazily(registerBlur, "") }

func registerBlur() {
	for name, blur := range map[string]func(t *utest.T, src, want []uint32) []uint32{
		"compiler_box_blur": blurPacked, "compiler_box_blur_float": blurFloat, "compiler_box_blur_image": blurImage,
	} {
		utest.Register(name, func(t *utest.T) {
			src := lo.Times(side*side, func(int) uint32 { return t.Rand().Uint32() | 0xff000000 })
			want := blurred(src)
			checkPicture(t, blur(t, src, want), want)
		}, utest.Group("picture/blur.cl"))
	}
}

func blurred(src []uint32) []uint32 {
	edge := func(i int) int { return min(max(i, 0), side-1) }
	return lo.Times(len(src), func(i int) (pixel uint32) {
		for shift := 0; shift < 32; shift += 8 {
			var sum uint32
			for k := range 9 {
				sum += src[edge(i/side+k/3-1)*side+edge(i%side+k%3-1)] >> shift & 0xff
			}
			pixel |= (sum + 4) / 9 << shift
		}
		return pixel
	})
}

func blurPacked(t *utest.T, src, want []uint32) []uint32 {
	dst := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "picture/blur", "blur_packed")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, src), dst, int32(side), int32(side))
	utest.NDRange(t, utest.Range{side, side}, tile)
	return utest.ReadBuffer(t, dst)
}

func blurFloat(t *utest.T, src, want []uint32) []uint32 {
	floats := func(pixels []uint32) []float32 {
		return lo.Map(utest.View[uint8](pixels), func(b uint8, _ int) float32 { return float32(b) })
	}
	wantFloats := floats(want)
	dst := utest.CreateOutput(t, wantFloats)
	utest.CreateKernelFromFile(t, "picture/blur", "blur_float")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, floats(src)), dst, int32(side), int32(side))
	utest.NDRange(t, utest.Range{side, side / 64}, tile)
	got := utest.ReadBuffer(t, dst)
	utest.Compare(t, "the channels", got, wantFloats)
	return utest.View[uint32](lo.Map(got, func(x float32, _ int) uint8 { return uint8(x) }))
}

func blurImage(t *utest.T, src, _ []uint32) []uint32 {
	format := cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}
	desc := cl.ImageDesc{Type: cl.MemObjectImage2D, Width: side, Height: side}
	in, dst := utest.CreateImageFrom(t, cl.MemReadOnly, format, desc, src), utest.CreateImage[uint32](t, cl.MemWriteOnly, format, desc)
	utest.CreateKernelFromFile(t, "picture/blur", "blur_image")
	utest.SetArgs(t, in, dst)
	utest.NDRange(t, utest.Range{side, side}, tile)
	return utest.MapImage(t, dst)
}
