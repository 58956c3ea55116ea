package image

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var square = [3]int{512, 512, 1}

func init() {
	copies := func(name string, body func(*utest.T), needs ...utest.Requirement) {
		utest.Register(name, body, images, utest.Needs(needs...), utest.Group("image/copy.cl"))
	}
	copies("compiler_copy_image", func(t *utest.T) { copyWithSampler(t, image2D, square) })
	copies("compiler_copy_image_1d", func(t *utest.T) { copyWithSampler(t, image1D, [3]int{512, 1, 1}) })
	copies("compiler_copy_image1", copyFiveWays)
	copies("compiler_copy_image_3d", copy3D, image3D.writes())
	copies("compare_image_2d_and_1d_array", copyRowsAndLayers)
	copies("image_1D_buffer", copy1DBuffer)
	copies("image_from_buffer", copyFromBuffer, imageFromBuffer)
	copies("runtime_use_host_ptr_image", copyHostPointers)

	given := func(color uint32, _, _ int) uint32 { return color }
	for name, p := range map[string]painting{
		"compiler_fill_image":          {image2D, "paint_2d", square, square, given},
		"compiler_fill_image0":         {image2D, "paint_coordinates", square, square, func(_ uint32, x, y int) uint32 { return uint32(y<<16 | x) }},
		"compiler_fill_image_1d":       {image1D, "paint_1d", [3]int{2048, 1, 1}, [3]int{1024, 1, 1}, given},
		"compiler_fill_image_1d_array": {image1DArray, "paint_1d_array", [3]int{64, 8, 1}, [3]int{32, 7, 1}, given},
		"compiler_fill_image_2d_array": {image2DArray, "paint_2d_array", [3]int{64, 16, 8}, [3]int{32, 16, 7}, given},
		"compiler_fill_image_3d":       {image3D, "paint_3d", [3]int{128, 128, 5}, [3]int{128, 128, 5}, given},
		"compiler_fill_image_3d_2": {
			image3D, "paint_3d_literal", [3]int{128, 128, 5}, [3]int{128, 128, 5},
			func(uint32, int, int) uint32 { return 0x56ff8012 },
		},
	} {
		utest.Register(name, p.run, images, utest.Needs(p.kind.writes()), utest.Group("image/paint.cl"))
	}

	utest.Alias("compiler_get_image_info", []string{"api/image/describe/3d"})
	utest.Alias("compiler_get_image_info_array", []string{"api/image/describe/1d_array", "api/image/describe/2d_array"})
	utest.Alias("compiler_sampler", []string{
		"api/sampler/create", "api/sampler/create_with_properties", "api/sampler/declared/unnormalized",
		"api/sampler/declared/normalized_nearest", "api/sampler/declared/normalized_linear",
	})
	for family, targets := range map[string][]string{
		"compiler_copy_large_image":        {"copy", "copy", "copy", "copy"},
		"compiler_fill_large_image":        {"fill", "fill", "fill", "transfer", "transfer", "transfer"},
		"runtime_use_host_ptr_large_image": {"copy", "copy"},
	} {
		for i, target := range targets {
			name := family
			if i > 0 {
				name = fmt.Sprint(family, "_", i)
			}
			utest.Alias(name, []string{"api/image/large/" + target}, utest.Family(family))
		}
	}

	const untried = ", which none of the drivers that the suite is tried on has"
	for name, why := range map[string]string{
		"builtin_kernel_block_motion_estimate_intel": "it needs cl_intel_motion_estimation" + untried,
		"compiler_block_motion_estimate_intel":       "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"compiler_intra_prediction":                  "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"compiler_skip_check":                        "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"image_planar_yuv":                           "it needs cl_intel_planar_yuv" + untried,
		"compiler_fill_gl_image":                     "it needs an OpenGL context that is shared with beignet",
		"runtime_climage_from_boname":                "it needs an Intel DRM buffer and beignet's own entry point for libva",
	} {
		utest.Unimplemented(name, why)
	}
}

// launchPixels runs a work-item for each pixel.
func launchPixels(t *utest.T, region [3]int) {
	utest.NDRange(t, region[:], utest.Range{groupSize, 1, 1})
}

// A painting is a kernel that fills a region, from the origin, with colours that it unpacks from a uint.
type painting struct {
	kind           kind
	kernel         string
	extent, region [3]int
	want           func(color uint32, x, y int) uint32
}

func (p painting) run(t *utest.T) {
	m := p.kind.sized(t, cl.MemWriteOnly, rgba8, p.extent)
	color := t.Rand().Uint32() | 0x80
	utest.CreateKernelFromFile(t, "image/paint", p.kernel)
	utest.SetArgs(t, m.device, color)
	launchPixels(t, p.region)
	for y, z := range (box{region: p.region}).rows() {
		for x := range p.region[0] {
			binary.LittleEndian.PutUint32(m.At([3]int{x, y, z}), p.want(color, x, y))
		}
	}
	m.agreesMapped("the mapped image")
	m.agrees("the image")
}

// target returns an image that a kernel should fill with some pixels. Until then, every bit is wrong.
func (k kind) target(t *utest.T, c *texel.Codec, extent [3]int, pixels []byte) *twin {
	m := &twin{Image: texel.Image{Codec: c, Extent: extent, Axes: k.axes, Data: complement(pixels)}, t: t, kind: k}
	m.create(cl.MemWriteOnly).Data = slices.Clone(pixels)
	return m
}

func complement(data []byte) []byte {
	flipped := make([]byte, len(data))
	for i, b := range data {
		flipped[i] = ^b
	}
	return flipped
}

// copyTarget is the target of a copy of the whole image.
func (m *twin) copyTarget() *twin { return m.kind.target(m.t, m.Codec, m.Extent, m.Data) }

func nearest(t *utest.T) cl.Sampler {
	return utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest)
}

// runCopy launches a kernel of image/copy.cl for each pixel of its first argument, and checks the twins among the
// others.
func runCopy(t *utest.T, kernel string, src *twin, others ...any) {
	utest.CreateKernelFromFile(t, "image/copy", kernel)
	utest.SetArg(t, 0, src.device)
	for i, arg := range others {
		if m, ok := arg.(*twin); ok {
			arg = m.device
		}
		utest.SetArg(t, i+1, arg)
	}
	launchPixels(t, src.Extent)
	for i, arg := range others {
		if m, ok := arg.(*twin); ok {
			m.agreesMapped(fmt.Sprint("the image of argument ", i+1))
		}
	}
}

func copyWithSampler(t *utest.T, k kind, extent [3]int) {
	src := k.sized(t, cl.MemReadOnly, rgba8, extent)
	runCopy(t, "copy_"+k.name, src, src.copyTarget(), nearest(t))
}

func copyFiveWays(t *utest.T) {
	src := image2D.sized(t, cl.MemReadOnly, rgba8, [3]int{128, 96, 1})
	runCopy(t, "copy_five_ways", src, utest.CreateSampler(t, true, cl.AddressRepeat, cl.FilterNearest),
		src.copyTarget(), src.copyTarget(), src.copyTarget(), src.copyTarget(), src.copyTarget())
}

// A channel of 8 bits survives its way through a float: the read is off by far less than the write may round.
func copy3D(t *utest.T) {
	src := image3D.sized(t, cl.MemReadOnly, rgbaUnorm, [3]int{128, 96, 4})
	args := []any{src.copyTarget(), nearest(t)}
	for slice := range slices.Chunk(src.Data, len(src.Data)/4) {
		args = append(args, image2D.target(t, src.Codec, [3]int{128, 96, 1}, slice))
	}
	runCopy(t, "copy_3d", src, args...)
}

func copyRowsAndLayers(t *utest.T) {
	rows := image2D.sized(t, cl.MemReadOnly, rgba8, [3]int{64, 32, 1})
	layers := utest.CreateImageFrom(t, cl.MemReadOnly, rgba8, image1DArray.desc(rows.Extent), rows.Data)
	runCopy(t, "copy_rows_and_layers", rows, layers, rows.copyTarget(), rows.copyTarget(), nearest(t))
}

// The image is longer than a row of a 2D image need be.
func copy1DBuffer(t *utest.T) {
	format := cl.Format{Order: cl.R, Type: cl.UnsignedInt32}
	if !slices.Contains(image1DBuffer.formats(t, cl.MemWriteOnly), format) {
		format = rgba32
	}
	src := image1DBuffer.sized(t, cl.MemReadOnly, format, [3]int{16416, 1, 1})
	dst := src.copyTarget()
	utest.Equal(t, "CL_IMAGE_BUFFER", utest.Must(cl.Info(cl.Image(src.mem()), cl.ImageBuffer)), src.buffer.Mem())
	runCopy(t, "copy_1d_buffer", src, dst)
	utest.CheckBuffer(t, "the buffer under the copy", dst.buffer, src.Data)
}

func copyFromBuffer(t *utest.T) {
	c := texel.For(rgba8)
	src := image2D.model(t, c, square, c.Plain)
	src.overBuffer(cl.MemUseHostPtr)
	src.agrees("the image of the buffer")
	runCopy(t, "copy_2d", src, src.copyTarget(), nearest(t))
}

func copyHostPointers(t *utest.T) {
	c := texel.For(rgbaUnorm)
	src, dst := image2D.model(t, c, square, c.Plain), image2D.model(t, c, square, c.Plain)
	src.createPitched(cl.MemReadOnly|cl.MemUseHostPtr, pitches{})
	host := dst.createPitched(cl.MemWriteOnly|cl.MemUseHostPtr, pitches{})
	dst.Data = src.Data
	runCopy(t, "copy_2d_float", src, dst)
	dst.mapsTo(host, dst.whole(), pitches{})
}
