package image

import (
	"fmt"
	"path"
	"strings"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() {
	utest.Describe(describeHostCalls)
	utest.Describe(describeAccesses)
	utest.Describe(describeSamplers)
}

// accessKernel is image/access.cl, after the macros that fit it to a kind of image.
func accessKernel() utest.Kernel { return utest.GeneratedKernel("image/access") }

// someFormat is for a case that skips where the device lists none of the formats that it takes.
func someFormat() []string { return []string{"a format for this use"} }

func describeHostCalls() utest.Descriptions {
	large := []string{"an image of over 128 MiB"}
	d := utest.Descriptions{
		"api/image": {Kernel: utest.NoKernel()},
		"api/image/formats/*": {
			Checks: "clGetSupportedImageFormats lists the mandatory formats of an image$1_t, for each kind of access",
			Rule:   spec.API("minimum-list-of-supported-image-formats"), Topic: utest.Query, Needs: []string{"the full profile"},
		},
		"api/image/info/*": {Checks: "an image$1_t reports its format, its sizes and its pitches", Rule: spec.API("clGetImageInfo"), Topic: utest.Query},
		"api/image/map_pitch/*": {
			Checks: "clEnqueueMapImage reports a slice pitch of 0 for an image$1_t", Rule: spec.API("clEnqueueMapImage"), Topic: utest.Query,
		},
		"api/image/slice_pitch": {
			Checks: "the layers of a 1D array in the host's memory are a slice pitch apart, whatever the row pitch is", Rule: spec.API("image-descriptor"),
		},
		"api/image/largest/*": {
			Checks: "an image$1_t may be as long as the device reports along each axis (up to 2^20), and a kernel reads its far end",
			Rule:   spec.API("clCreateImage"), Kernel: accessKernel(),
		},

		"api/image/large/copy": {
			Checks: "a kernel copies rows both ways between two images of over 128 MiB, one of them on the host's memory",
			Rule:   spec.API("_image_objects"), Kernel: utest.KernelFiles("image/copy:copy_rows"), Needs: large,
		},
		"api/image/large/fill": {
			Checks: "clEnqueueFillImage and a kernel change just their pixels of an image of over 128 MiB",
			Rule:   spec.API("clEnqueueFillImage"), Kernel: utest.KernelFiles("image/paint:paint_rows"), Needs: large,
		},
		"api/image/large/transfer": {Checks: "a 2D image 8,191 pixels wide, and a 3D one 2,047 wide, survive a write and a read", Rule: spec.API("clEnqueueWriteImage")},
	}
	for _, row := range []struct{ family, checks, anchor string }{
		{"copy_host_pointer/*", "an image$1_t made with CL_MEM_COPY_HOST_PTR holds the pixels of host memory with padded pitches", "clCreateImage"},
		{"use_host_pointer/*", "an image$1_t made with CL_MEM_USE_HOST_PTR and padded pitches holds its pixels, and maps to the host's own memory", "clCreateImage"},
		{"over_buffer/*", "an image$1_t made from a buffer shares its memory, in both directions", "image-descriptor"},
		{"host_read/*", "clEnqueueReadImage gives boxes of an image$1_t, and stores nothing beyond them", "clEnqueueReadImage"},
		{"host_read_pitched/*", "clEnqueueReadImage gives boxes of an image$1_t with padded pitches, and leaves the padding alone", "clEnqueueReadImage"},
		{"host_write/*", "clEnqueueWriteImage changes just its box of an image$1_t", "clEnqueueWriteImage"},
		{"host_write_pitched/*", "clEnqueueWriteImage from padded pitches changes just its box of an image$1_t", "clEnqueueWriteImage"},
		{"copy_to_buffer/*", "clEnqueueCopyImageToBuffer packs a box of an image$1_t at an offset, and changes no other byte", "clEnqueueCopyImageToBuffer"},
		{"copy_from_buffer/*", "clEnqueueCopyBufferToImage from an offset changes just its box of an image$1_t", "clEnqueueCopyBufferToImage"},
		{"copy_within/*", "clEnqueueCopyImage copies between boxes of one image$1_t that touch", "clEnqueueCopyImage"},
		{"copy/*/*", "clEnqueueCopyImage copies a box from an image$1_t to an image$2_t, and changes no other pixel", "clEnqueueCopyImage"},
		{"fill/*", "clEnqueueFillImage gives just its box of an image$1_t the colour", "clEnqueueFillImage"},
		{"map/*", "clEnqueueMapImage, with each flag, lets the host read or write boxes of an image$1_t", "clEnqueueMapImage"},
	} {
		d["api/image/"+row.family] = utest.About{Checks: row.checks, Rule: spec.API(row.anchor), Needs: someFormat()}
	}
	return d
}

func describeAccesses() utest.Descriptions {
	reads, writes, conversions := spec.C("built-in-image-sampler-less-read-functions"), spec.C("built-in-image-write-functions"), spec.C("conversion-rules")
	d := utest.Descriptions{
		"api/image/chosen/*":        {Rule: spec.C("image-read-and-write-functions"), Kernel: utest.KernelFiles("image/choice:$1")},
		"api/image/chosen/branch":   {Checks: "a kernel reads one of three images of different formats, chosen by a branch"},
		"api/image/chosen/call":     {Checks: "a kernel passes one of three images of different formats to a function, chosen by a condition"},
		"api/image/chosen/loop":     {Checks: "a kernel reads one of three images of different formats, chosen by a switch in a loop"},
		"api/image/chosen/store":    {Checks: "a kernel writes to one of three images of different formats, chosen by a branch"},
		"api/image/chosen/samplers": {Checks: "a kernel reads through one of two samplers, chosen by a branch"},
	}
	for _, row := range []struct {
		family, checks string
		rule           spec.Rule
	}{
		{"read/*", "read_image without a sampler gives each pixel of an image$1_t in each format; a normalized channel within 1.5 ulp", reads},
		{"read_half/*", "read_imageh without a sampler gives each pixel of an image$1_t, in the normalized and half formats", reads},
		{"read_every_value", "read_imagef converts every value of a 16-bit or 10-bit channel; a normalized one within 1.5 ulp", conversions},
		{"write/*", "write_image converts colours to each format of an image$1_t, and changes no other pixel", writes},
		{"write_half/*", "write_imageh converts colours to the normalized and half formats of an image$1_t, and changes no other pixel", writes},
		{"write_nan", "write_imagef of NaN stores NaN in a floating-point channel and, from OpenCL 3.1 on, 0 in a normalized one", conversions},
		{"read_write/*", "a work-item reads a pixel of a read_write image$1_t, writes it, and reads what it wrote", spec.C("reading-and-writing-to-the-same-image-in-a-kernel")},
		{"describe/*", "get_image_width and the other query functions give the sizes and the format of an image$1_t", spec.C("built-in-image-query-functions")},
	} {
		d["api/image/"+row.family] = utest.About{Checks: row.checks, Rule: row.rule, Needs: someFormat(), Kernel: accessKernel()}
	}
	return d
}

func describeSamplers() utest.Descriptions {
	modes := spec.C("addressing-and-filter-modes")
	d := utest.Descriptions{
		"api/sampler": {Kernel: utest.NoKernel()},
		"api/sampler/create": {
			Checks: "a sampler of each mode reports its modes, its context and its reference count", Rule: spec.API("clGetSamplerInfo"), Topic: utest.Query,
		},
		"api/sampler/create_with_properties": {
			Checks: "a sampler made from properties reports them, and the defaults of those left out",
			Rule:   spec.API("clCreateSamplerWithProperties"), Topic: utest.Query,
		},
		"api/sampler/declared/*":                  {Rule: spec.C("samplers"), Kernel: utest.KernelFiles("image/declared:$1")},
		"api/sampler/declared/unnormalized":       {Checks: "samplers that a kernel declares with unnormalized coordinates address and filter as they say"},
		"api/sampler/declared/normalized_nearest": {Checks: "samplers that a kernel declares with normalized coordinates and the nearest filter address as they say"},
		"api/sampler/declared/normalized_linear":  {Checks: "samplers that a kernel declares with normalized coordinates and the linear filter address as they say"},
	}
	sampled := func(family, checks string, rule spec.Rule) {
		d["api/sampler/"+family] = utest.About{Checks: checks, Rule: rule, Needs: someFormat(), Kernel: accessKernel()}
	}
	for _, s := range allModes() {
		coordinates, rest, _ := strings.Cut(modeName(s), "/")
		sampled(modeName(s)+"/*", fmt.Sprintf("read_image samples an image$1_t at %s coordinates, with %v and %v", coordinates, s.Addressing, s.Filter), modes)
		if !s.Normalized && s.Filter == cl.FilterNearest {
			sampled("integer/"+path.Dir(rest)+"/*", fmt.Sprintf("read_image samples an image$1_t at integer coordinates, with %v", s.Addressing), modes)
		}
	}
	sampled("layer/*", "the layer of an image$1_t is its coordinate rounded to even and clamped, whatever the sampler", spec.C("selecting-an-image-from-an-image-array"))
	sampled("every_format/nearest", "read_image with CL_FILTER_NEAREST converts each format of a 2D image", spec.C("conversion-rules"))
	sampled("every_format/linear", "read_imagef with CL_FILTER_LINEAR blends each format of a 2D image that can be filtered", modes)
	sampled("every_format/border", "read_image with CL_ADDRESS_CLAMP gives the border colour of each format of a 2D image", spec.C("determining-the-border-color-or-value"))
	return d
}
