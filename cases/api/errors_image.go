package api

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The calls of images and samplers, for what they share with other calls: wait lists, events, contexts and null objects.
// Their boxes and descriptors are spoiled in package image.

var (
	plainFormat = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}
	plainImage  = cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 16, Height: 8}
	withImages  = []utest.Requirement{utest.Images}
)

func newImage(s *callObjects) cl.Arg {
	return cl.Word(utest.CreateImageFrom(s.t, cl.MemReadWrite, plainFormat, plainImage, randomBytes(s.t, 4*16*8)).Mem())
}

func newSampler(s *callObjects) cl.Arg {
	return cl.Word(utest.CreateSampler(s.t, false, cl.AddressClamp, cl.FilterNearest))
}

// scratchWord is a place for one answer.
func scratchWord(*callObjects) cl.Arg { return cl.Pointer(new(uint64)) }

func imageCommand(name string, command cl.CommandType, parameters string, more ...flaw) entryPoint {
	utest.Helper()
	e := entryPoint{name: name, command: command, parameters: "command_queue " + parameters, needs: withImages, flaws: more}
	e.valid = lo.PickByKeys(with{
		"image": newImage, "dst_image": newImage, "origin": list(1, 2, 0), "dst_origin": list(2, 1, 0), "region": list(4, 3, 1),
		"row_pitch": null, "slice_pitch": null, "map_flags": word(cl.MapRead), "row_pitch_ret": scratchWord, "slice_pitch_ret": scratchWord,
	}, e.parameterNames())
	return e
}

var imageCommands = []entryPoint{
	imageCommand("clEnqueueReadImage", cl.CommandReadImage, "image blocking origin region row_pitch slice_pitch ptr", emptyBox),
	imageCommand("clEnqueueWriteImage", cl.CommandWriteImage, "image blocking origin region row_pitch slice_pitch ptr", emptyBox, nullPtr),
	imageCommand("clEnqueueCopyImage", cl.CommandCopyImage, "image dst_image origin dst_origin region"),
	imageCommand("clEnqueueFillImage", cl.CommandFillImage, "image ptr origin region", invalidValue("null_colour", with{"ptr": null})),
	imageCommand("clEnqueueCopyImageToBuffer", cl.CommandCopyImageToBuffer, "image buffer origin region offset", nullBuffer),
	imageCommand("clEnqueueCopyBufferToImage", cl.CommandCopyBufferToImage, "buffer image offset origin region", nullBuffer),
	imageCommand("clEnqueueMapImage", cl.CommandMapImage, "image blocking map_flags origin region row_pitch_ret slice_pitch_ret", emptyBox,
		invalidValue("nowhere_for_the_row_pitch", with{"row_pitch_ret": null})),
}

var emptyBox = invalidValue("empty_region", with{"region": list(4, 0, 1)})

// unlistedFormat is a valid format that the device does not list for a type of image.
func unlistedFormat(kind cl.MemObjectType) argument {
	return func(s *callObjects) cl.Arg {
		listed := utest.Must(cl.GetSupportedImageFormats(s.t.Context(), cl.MemReadWrite, kind))
		for _, f := range []cl.Format{{Order: cl.RGB, Type: cl.UnormShort555}, {Order: cl.Intensity, Type: cl.SnormInt16}, {Order: cl.RA, Type: cl.Float}} {
			if !slices.Contains(listed, f) {
				return cl.Pointer(&f)
			}
		}
		s.t.Skipf("needs a format that the device lacks")
		return cl.Arg{}
	}
}

func imageCreation(name, parameters string, kind cl.MemObjectType, needs []utest.Requirement, more ...flaw) entryPoint {
	utest.Helper()
	e := entryPoint{name: name, release: "clReleaseMemObject", parameters: parameters, needs: needs}
	e.valid = lo.PickByKeys(with{
		"format": list(plainFormat), "desc": list(plainImage), "ptr": null,
		"width": word(plainImage.Width), "height": word(plainImage.Height), "depth": word(2), "row_pitch": null, "slice_pitch": null,
	}, e.parameterNames())
	e.flaws = append(more, bad("unlisted_format", with{"format": unlistedFormat(kind)}, cl.ImageFormatNotSupported).needing("a format that the device lacks"))
	if name == "clCreateImage" { // whose other flaws are in package image
		return e
	}
	e.flaws = append(e.flaws,
		exclusive("read_only_and_write_only", cl.MemReadOnly|cl.MemWriteOnly, null),
		bad("copy_host_ptr_of_null", with{"flags": word(cl.MemCopyHostPtr)}, cl.InvalidHostPtr),
		bad("null_format", with{"format": null}, cl.InvalidImageFormatDescriptor))
	return e
}

func tooWide(s *callObjects) cl.Arg {
	desc := plainImage
	desc.Width = hostapi.DeviceInfo(s.t, cl.DeviceImage2DMaxWidth) + 1
	return cl.Pointer(&desc)
}

var (
	widthZero      = bad("width_0", with{"width": null}, cl.InvalidImageSize)
	fullProfile    = utest.Condition("the full profile", func(c *cl.Caps) bool { return !c.Embedded })
	imageCreations = []entryPoint{
		imageCreation("clCreateImage", "context flags format desc ptr", cl.MemObjectImage2D, withImages),
		imageCreation("clCreateImageWithProperties", "context properties flags format desc ptr", cl.MemObjectImage2D, []utest.Requirement{utest.Images, openCL30},
			bad("unknown_property", with{"properties": list(unknownName, 1, 0)}, cl.InvalidProperty),
			bad("width_above_limit", with{"desc": tooWide}, cl.InvalidImageSize, cl.InvalidImageDescriptor)),
		imageCreation("clCreateImage2D", "context flags format width height row_pitch ptr", cl.MemObjectImage2D, withImages, widthZero),
		imageCreation("clCreateImage3D", "context flags format width height depth row_pitch slice_pitch ptr", cl.MemObjectImage3D,
			[]utest.Requirement{utest.Images, fullProfile}, widthZero),
	}
)

func (e entryPoint) createsImage(t *utest.T) {
	s, region := newCallObjects(t), [3]int{plainImage.Width, plainImage.Height, 1}
	if slices.Contains(e.parameterNames(), "depth") {
		region[2] = 2
	}
	want := randomBytes(t, 4*lo.Product(region[:]))
	data := slices.Clone(want)
	utest.Call(t, s.call(e, with{"flags": word(cl.MemCopyHostPtr), "ptr": list(data...)}))
	clear(data)
	image := cl.Mem(s.created)
	answers(t, "CL_MEM_TYPE", image, cl.MemType, lo.Ternary(region[2] > 1, cl.MemObjectImage3D, cl.MemObjectImage2D))
	answers(t, "CL_IMAGE_WIDTH", cl.Image(image), cl.ImageWidth, region[0])
	answers(t, "CL_IMAGE_HEIGHT", cl.Image(image), cl.ImageHeight, region[1])
	answers(t, "CL_IMAGE_FORMAT", cl.Image(image), cl.ImageFormat, plainFormat)
	utest.Call(t, cl.EnqueueReadImage(t.Queue(), image, true, [3]int{}, region, 0, 0, data, nil, nil))
	utest.Compare(t, "the pixels", data, want)
}

var imageCalls = slices.Concat(imageCreations, []entryPoint{
	{name: "clGetSupportedImageFormats", parameters: "context flags type num_entries formats ptr", needs: withImages,
		valid: with{"type": word(cl.MemObjectImage2D), "num_entries": null, "formats": null}},
	{name: "clCreateSampler", release: "clReleaseSampler", parameters: "context normalized addressing filter", needs: withImages,
		valid: with{"normalized": null, "addressing": word(cl.AddressClamp), "filter": word(cl.FilterNearest)}},
	{name: "clCreateSamplerWithProperties", release: "clReleaseSampler", parameters: "context properties", needs: []utest.Requirement{utest.Images, openCL20}},
	{name: "clRetainSampler", parameters: "sampler", valid: with{"sampler": newSampler}, needs: withImages},
	{name: "clReleaseSampler", parameters: "sampler", valid: with{"sampler": newSampler}, needs: withImages},
})
