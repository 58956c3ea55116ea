package beignet

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// clCreateImage came with OpenCL 1.2.
var needsImages = utest.Needs(utest.Images, utest.Version(1, 2))

var (
	square   = cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 512, Height: 512}
	writes3D = utest.Needs(texel.Writes(cl.MemObjectImage3D))
)

func init() { utest.RegisterLazily(registerImages, "") }

func registerImages() {
	copies := utest.Group("image/copy.cl")
	row := cl.ImageDesc{Type: cl.MemObjectImage1D, Width: 512}
	utest.Register("compiler_copy_image", copyWithSampler("copy_2d", square), needsImages, copies)
	utest.Register("compiler_copy_image_1d", copyWithSampler("copy_1d", row), needsImages, copies)
	utest.Register("compiler_copy_image1", copyFiveWays, needsImages, copies)
	utest.Register("compiler_copy_image_3d", copy3D, needsImages, writes3D, copies)
	utest.Register("compare_image_2d_and_1d_array", copyRowsAndLayers, needsImages, copies)
	utest.Register("image_1D_buffer", copy1DBuffer, needsImages, copies)
	utest.Register("image_from_buffer", copyFromBuffer, needsImages, utest.Needs(texel.FromBuffer), copies)
	utest.Register("runtime_use_host_ptr_image", copyHostPointers, needsImages, copies)
}

// An image is one on the device, and the pixels that it should hold in the end.
type image struct {
	device *utest.Image[byte]
	format cl.Format
	desc   cl.ImageDesc
	pixels []byte
}

func randomPixels(t *utest.T, format cl.Format, desc cl.ImageDesc) []byte {
	region := desc.Region()
	return texel.For(format).Plain(t.Rand(), utest.Range(region[:]).Items())
}

// newImage returns an image of random pixels.
func newImage(t *utest.T, flags cl.MemFlag, format cl.Format, desc cl.ImageDesc) image {
	t.Helper()
	pixels := randomPixels(t, format, desc)
	return image{utest.CreateImageFrom(t, flags, format, desc, pixels), format, desc, pixels}
}

// newTarget returns an image that a kernel should fill with some pixels. Until then, every bit is wrong.
func newTarget(t *utest.T, format cl.Format, desc cl.ImageDesc, pixels []byte) image {
	t.Helper()
	return image{utest.CreateImageFrom(t, cl.MemWriteOnly, format, desc, complement(pixels)), format, desc, pixels}
}

func complement(pixels []byte) []byte {
	return column.Column{Kind: cltype.Uchar, Bytes: pixels}.Complement().Bytes
}

// copyTarget is the target of a copy of the whole image.
func (m image) copyTarget(t *utest.T) image { return newTarget(t, m.format, m.desc, m.pixels) }

// check compares the image's bytes, as they were read or mapped, with those that it should hold.
func (m image) check(t *utest.T, what string, got []byte) {
	t.Helper()
	pixel := func(i int) []utest.Input {
		n, extent := i/m.format.Size(), m.desc.Region()
		return []utest.Input{{Name: "pixel", Value: fmt.Sprint(n%extent[0], n/extent[0]%extent[1], n/extent[0]/extent[1])}}
	}
	if !(utest.Comparison[byte]{What: what, Got: got, Want: m.pixels, Inputs: pixel}).Check(t) {
		t.ReplaceWorker() // a driver that misplaces pixels may have put some in its own heap
	}
}

func (m image) checkMapped(t *utest.T, what string) {
	t.Helper()
	m.check(t, what, utest.MapImage(t, m.device))
	utest.UnmapImage(t, m.device)
}

// launchPixels runs a work-item for each pixel.
func launchPixels(t *utest.T, region [3]int) { utest.NDRange(t, region[:], utest.Range{16, 1, 1}) }

// runCopy launches a kernel of image/copy.cl for each pixel of src, and checks the images among its other arguments.
func runCopy(t *utest.T, kernel string, src image, others ...any) {
	t.Helper()
	utest.CreateKernelFromFile(t, "image/copy", kernel)
	utest.SetArg(t, 0, src.device)
	for i, arg := range others {
		if m, ok := arg.(image); ok {
			arg = m.device
		}
		utest.SetArg(t, i+1, arg)
	}
	launchPixels(t, src.desc.Region())
	for i, arg := range others {
		if m, ok := arg.(image); ok {
			m.checkMapped(t, fmt.Sprint("the bytes of argument ", i+1))
		}
	}
}

func copyWithSampler(kernel string, desc cl.ImageDesc) func(*utest.T) {
	return func(t *utest.T) {
		src := newImage(t, cl.MemReadOnly, texel.RGBA8, desc)
		runCopy(t, kernel, src, src.copyTarget(t), texel.NearestSampler(t))
	}
}

func copyFiveWays(t *utest.T) {
	src := newImage(t, cl.MemReadOnly, texel.RGBA8, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 128, Height: 96})
	runCopy(t, "copy_five_ways", src, utest.CreateSampler(t, true, cl.AddressRepeat, cl.FilterNearest),
		src.copyTarget(t), src.copyTarget(t), src.copyTarget(t), src.copyTarget(t), src.copyTarget(t))
}

// A channel of 8 bits survives its way through a float: the read is off by far less than the write may round.
func copy3D(t *utest.T) {
	src := newImage(t, cl.MemReadOnly, texel.RGBAUnorm, cl.ImageDesc{Type: cl.MemObjectImage3D, Width: 128, Height: 96, Depth: 4})
	args := []any{src.copyTarget(t), texel.NearestSampler(t)}
	for slice := range slices.Chunk(src.pixels, len(src.pixels)/src.desc.Depth) {
		args = append(args, newTarget(t, texel.RGBAUnorm, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 128, Height: 96}, slice))
	}
	runCopy(t, "copy_3d", src, args...)
}

func copyRowsAndLayers(t *utest.T) {
	rows := newImage(t, cl.MemReadOnly, texel.RGBA8, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 64, Height: 32})
	array := cl.ImageDesc{Type: cl.MemObjectImage1DArray, Width: 64, ArraySize: 32}
	layers := utest.CreateImageFrom(t, cl.MemReadOnly, texel.RGBA8, array, rows.pixels)
	runCopy(t, "copy_rows_and_layers", rows, layers, rows.copyTarget(t), rows.copyTarget(t), texel.NearestSampler(t))
}

// The image is longer than a row of a 2D image need be.
func copy1DBuffer(t *utest.T) {
	format := cl.Format{Order: cl.R, Type: cl.UnsignedInt32}
	if !slices.Contains(utest.Must(cl.GetSupportedImageFormats(t.Context(), cl.MemWriteOnly, cl.MemObjectImage1DBuffer)), format) {
		format.Order = cl.RGBA
	}
	desc := cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: 16416}
	pixels := randomPixels(t, format, desc)
	overBuffer := func(flags cl.MemFlag, data []byte) (image, *utest.Buffer[byte]) {
		buffer := utest.CreateBufferFrom(t, flags, data, utest.NoGuards)
		desc.Buffer = buffer.Mem()
		return image{utest.CreateImage[byte](t, flags, format, desc), format, desc, pixels}, buffer
	}
	src, from := overBuffer(cl.MemReadOnly, pixels)
	dst, to := overBuffer(cl.MemWriteOnly, complement(pixels))
	utest.Equal(t, "CL_IMAGE_BUFFER", utest.Must(cl.Info(cl.Image(src.device.Mem()), cl.ImageBuffer)), from.Mem())
	runCopy(t, "copy_1d_buffer", src, dst)
	utest.CheckBuffer(t, "the buffer under the copy", to, pixels)
}

func copyFromBuffer(t *utest.T) {
	pixels := randomPixels(t, texel.RGBA8, square)
	_, desc := texel.OverBuffer(t, cl.MemReadOnly|cl.MemUseHostPtr, texel.RGBA8, square, pixels)
	src := image{utest.CreateImage[byte](t, cl.MemReadOnly, texel.RGBA8, desc), texel.RGBA8, square, pixels}
	src.check(t, "the image of the buffer", utest.ReadImage(t, src.device))
	runCopy(t, "copy_2d", src, src.copyTarget(t), texel.NearestSampler(t))
}

func copyHostPointers(t *utest.T) {
	src := newImage(t, cl.MemReadOnly|cl.MemUseHostPtr, texel.RGBAUnorm, square)
	host := randomPixels(t, texel.RGBAUnorm, square)
	dst := image{utest.CreateImageFrom(t, cl.MemWriteOnly|cl.MemUseHostPtr, texel.RGBAUnorm, square, host), texel.RGBAUnorm, square, src.pixels}
	runCopy(t, "copy_2d_float", src, dst)

	mapped := utest.MapImage(t, dst.device)
	utest.Expectf(t, &mapped[0] == &host[0], "the mapping of the whole image is not at host_ptr, or has another row pitch")
	dst.check(t, "the host's memory", host)
}
