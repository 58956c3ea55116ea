package beignet

import (
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerImageFills, "") }

func registerImageFills() {
	row := cl.ImageDesc{Type: cl.MemObjectImage1D, Width: 2048}
	rows := cl.ImageDesc{Type: cl.MemObjectImage1DArray, Width: 64, ArraySize: 8}
	layers := cl.ImageDesc{Type: cl.MemObjectImage2DArray, Width: 64, Height: 16, ArraySize: 8}
	volume := cl.ImageDesc{Type: cl.MemObjectImage3D, Width: 128, Height: 128, Depth: 5}

	given := func(color uint32, _, _ int) uint32 { return color }
	coordinates := func(_ uint32, x, y int) uint32 { return uint32(y<<16 | x) }
	literal := func(uint32, int, int) uint32 { return 0x56ff8012 }

	for name, p := range map[string]painting{
		"compiler_fill_image":          {kernel: "paint_2d", desc: square, region: square.Region(), want: given},
		"compiler_fill_image0":         {kernel: "paint_coordinates", desc: square, region: square.Region(), want: coordinates},
		"compiler_fill_image_1d":       {kernel: "paint_1d", desc: row, region: [3]int{1024, 1, 1}, want: given},
		"compiler_fill_image_1d_array": {kernel: "paint_1d_array", desc: rows, region: [3]int{32, 7, 1}, want: given},
		"compiler_fill_image_2d_array": {kernel: "paint_2d_array", desc: layers, region: [3]int{32, 16, 7}, want: given},
		"compiler_fill_image_3d":       {kernel: "paint_3d", desc: volume, region: volume.Region(), want: given},
		"compiler_fill_image_3d_2":     {kernel: "paint_3d_literal", desc: volume, region: volume.Region(), want: literal},
	} {
		utest.Register(name, p.run, needsImages, utest.Needs(texel.Writes(p.desc.Type)), utest.Group("image/paint.cl"))
	}
}

// A painting is a kernel that fills a region, from the origin, with colours that it unpacks from a uint.
type painting struct {
	kernel string
	desc   cl.ImageDesc
	region [3]int
	want   func(color uint32, x, y int) uint32
}

func (p painting) run(t *utest.T) {
	m := newImage(t, cl.MemWriteOnly, texel.RGBA8, p.desc)
	color := t.Rand().Uint32() | 0x80
	utest.CreateKernelFromFile(t, "image/paint", p.kernel)
	utest.SetArgs(t, m.device, color)
	launchPixels(t, p.region)

	extent, pixels := p.desc.Region(), utest.View[uint32](m.pixels)
	for z := range p.region[2] {
		for y := range p.region[1] {
			for x := range p.region[0] {
				pixels[(z*extent[1]+y)*extent[0]+x] = p.want(color, x, y)
			}
		}
	}
	m.checkMapped(t, "the mapped image")
	m.check(t, "the image", utest.ReadImage(t, m.device))
}
