package image

import (
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// refuse registers a bad call. Each is a case of its own, since a driver that does not check may crash.
func refuse(name string, call func(*utest.T) error, allowed ...cl.Status) {
	row := utest.CallerRow()
	body := func(t *utest.T) {
		t.InRow(row, func() { utest.ExpectError(t, "the call", call(t), allowed...) })
	}
	utest.Register("api/"+name, body, images, utest.Group("api/image/errors"), utest.DescribedBy(func() utest.About { return aboutRefusal(name, allowed) }))
}

// made returns the error of a call that should not have made anything, and releases what it did make.
func made[H interface{ Release() error }](handle H, err error) error {
	if err == nil {
		return handle.Release()
	}
	return err
}

// ordinaryImage returns an ordinary 2D image.
func ordinaryImage(t *utest.T, flags cl.MemFlag) *modelledImage {
	return image2D.plain(t, flags, texel.For(texel.RGBA8))
}

// A creation holds the arguments of clCreateImage.
type creation struct {
	t      *utest.T
	flags  cl.MemFlag
	format cl.Format
	desc   cl.ImageDesc
	host   []byte
}

func refuseCreation(name string, k kind, spoil func(*creation), allowed ...cl.Status) {
	utest.Helper()
	refuse("image/errors/create/"+name, func(t *utest.T) error {
		c := creation{t: t, flags: cl.MemReadOnly, format: texel.RGBA8, desc: k.desc(k.extent)}
		spoil(&c)
		return made(cl.CreateImage(t.Context(), c.flags, c.format, c.desc, c.host))
	}, allowed...)
}

func init() { utest.RegisterLazily(registerCreationErrors, "api/image", "api/sampler") }

func registerCreationErrors() {
	// Up to version 3.0.18 the specification gives CL_INVALID_IMAGE_DESCRIPTOR "if values specified in image_desc are not
	// valid or if image_desc is NULL". Later texts have lost that line, but keep the descriptor's rules, and their lists of
	// changes withdraw nothing. Where two rules apply, or versions differ, either code is right.
	badDesc := []cl.Status{cl.InvalidImageDescriptor, cl.InvalidImageSize}
	badFormat := []cl.Status{cl.InvalidImageFormatDescriptor, cl.ImageFormatNotSupported}
	hosted := func(flags cl.MemFlag, row, slice int) func(*creation) {
		return func(c *creation) {
			c.flags, c.host, c.desc.RowPitch, c.desc.SlicePitch = flags, roomyHost(), row, slice
		}
	}
	try := refuseCreation
	try("two_accesses", image2D, func(c *creation) { c.flags |= cl.MemWriteOnly }, cl.InvalidValue)
	try("use_and_alloc", image2D, hosted(cl.MemUseHostPtr|cl.MemAllocHostPtr, 0, 0), cl.InvalidValue)
	try("no_host_ptr", image2D, func(c *creation) { c.flags |= cl.MemCopyHostPtr }, cl.InvalidHostPtr)
	try("unasked_host_ptr", image2D, hosted(cl.MemReadOnly, 0, 0), cl.InvalidHostPtr)
	try("unknown_order", image2D, func(c *creation) { c.format.Order = 1 }, badFormat...)
	try("unknown_type", image2D, func(c *creation) { c.format.Type = 1 }, badFormat...)
	try("packed_rgba", image2D, func(c *creation) { c.format.Type = cl.UnormShort565 }, badFormat...)
	try("not_an_image_type", image2D, func(c *creation) { c.desc.Type = cl.MemObjectBuffer }, cl.InvalidImageDescriptor)
	try("zero_width", image2D, func(c *creation) { c.desc.Width = 0 }, badDesc...)
	try("zero_height", image2D, func(c *creation) { c.desc.Height = 0 }, badDesc...)
	try("zero_depth", image3D, func(c *creation) { c.desc.Depth = 0 }, badDesc...)
	try("zero_array_size", image2DArray, func(c *creation) { c.desc.ArraySize = 0 }, badDesc...)
	try("pitch_without_host_ptr", image2D, func(c *creation) { c.desc.RowPitch = 256 }, badDesc...)
	try("short_row_pitch", image2D, hosted(cl.MemCopyHostPtr, 4, 0), badDesc...)
	try("row_pitch_splits_a_pixel", image2D, hosted(cl.MemCopyHostPtr, 257, 0), badDesc...)
	try("short_slice_pitch", image3D, hosted(cl.MemCopyHostPtr, 64, 64), badDesc...)
	try("samples", image2D, func(c *creation) { c.desc.NumSamples = 2 }, cl.InvalidImageDescriptor)
	for _, k := range []kind{image1D, image1DArray, image2D, image2DArray, image3D} {
		for axis, query := range k.limits() {
			try("too_large/"+k.name+"/"+axisNames[axis], k, func(c *creation) {
				extent := [3]int{2, 2, 2}
				extent[axis] = utest.Must(cl.Info(c.t.Device(), query)) + 1
				c.desc = k.desc(extent)
			}, cl.InvalidImageSize, cl.InvalidImageDescriptor)
		}
	}

	over := func(bufferFlags, flags cl.MemFlag, lacking int) func(*creation) {
		return func(c *creation) {
			c.flags, c.desc.Buffer = flags, utest.CreateBuffer[uint32](c.t, bufferFlags, c.desc.Width-lacking, utest.NoGuards).Mem()
		}
	}
	try("buffer/writes_read_only", image1DBuffer, over(cl.MemReadOnly, cl.MemWriteOnly, 0), cl.InvalidValue)
	try("buffer/reads_write_only", image1DBuffer, over(cl.MemWriteOnly, cl.MemReadOnly, 0), cl.InvalidValue)
	try("buffer/host_reads_no_access", image1DBuffer, over(cl.MemHostNoAccess, cl.MemHostReadOnly, 0), cl.InvalidValue)
	try("buffer/alloc_host_ptr", image1DBuffer, over(cl.MemReadWrite, cl.MemAllocHostPtr, 0), cl.InvalidValue)
	try("buffer/too_small", image1DBuffer, over(cl.MemReadWrite, cl.MemReadWrite, 1), badDesc...)

	raw := func(format *cl.Format, desc *cl.ImageDesc) func(*utest.T) error {
		return func(t *utest.T) error {
			return made(cl.Create[cl.Mem]("clCreateImage", cl.Word(t.Context()), cl.Word(cl.MemReadOnly), cl.Pointer(format),
				cl.Pointer(desc), cl.Arg{}))
		}
	}
	refuse("image/errors/create/null_format", raw(nil, new(image2D.desc(image2D.extent))), cl.InvalidImageFormatDescriptor)
	refuse("image/errors/create/null_descriptor", raw(new(texel.RGBA8), nil), cl.InvalidImageDescriptor)
}

func init() { utest.RegisterLazily(registerQueryErrors, "api/image", "api/sampler") }

func registerQueryErrors() {
	usual := func(t *utest.T) cl.Mem { return ordinaryImage(t, cl.MemReadOnly).mem() }
	ask := func(object func(*utest.T) cl.Mem, query cl.Query[cl.Image, int], room int) func(*utest.T) error {
		return func(t *utest.T) error {
			_, err := cl.InfoInto(cl.Image(object(t)), query, make([]byte, room, 8))
			return err
		}
	}
	refuse("image/errors/info/buffer", ask(roomyBuffer, cl.ImageWidth, 8), cl.InvalidMemObject)
	refuse("image/errors/info/unknown_query", ask(usual, 1, 8), cl.InvalidValue)
	refuse("image/errors/info/short_value", ask(usual, cl.ImageWidth, 1), cl.InvalidValue)

	list := func(object cl.MemObjectType, room int) func(*utest.T) error {
		return func(t *utest.T) error {
			return cl.Call("clGetSupportedImageFormats", cl.Word(t.Context()), cl.Word(cl.MemReadOnly), cl.Word(object),
				cl.Word(0), cl.Slice(make([]cl.Format, room)), cl.Pointer(new(uint32)))
		}
	}
	refuse("image/errors/formats/buffer", list(cl.MemObjectBuffer, 0), cl.InvalidValue)
	refuse("image/errors/formats/no_entries", list(cl.MemObjectImage2D, 1024), cl.InvalidValue)

	set := func(kernel string, flags cl.MemFlag, short int) func(*utest.T) error {
		return func(t *utest.T) error {
			image2D.program(t, "", "").use(kernel)
			image := ordinaryImage(t, flags).mem()
			if short > 0 {
				return cl.SetKernelArgBytes(t.Kernel(), 0, short, utest.View[byte]([]uint64{uint64(image)}))
			}
			return cl.SetKernelArg(t.Kernel(), 0, image)
		}
	}
	refuse("image/errors/argument/reads_write_only", set("read_ui", cl.MemWriteOnly, 0), cl.InvalidArgValue)
	refuse("image/errors/argument/writes_read_only", set("write_ui", cl.MemReadOnly, 0), cl.InvalidArgValue)
	refuse("image/errors/argument/short", set("read_ui", cl.MemReadOnly, 2), cl.InvalidArgSize)
}
