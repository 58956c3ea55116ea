package image

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// aboutRefusal describes the case of an invalid call. Its name is image/errors/CALL/MISTAKE or sampler/errors/MISTAKE.
func aboutRefusal(name string, allowed []cl.Status) utest.About {
	about := utest.About{Topic: utest.InvalidCall}
	folder, name, _ := strings.Cut(name, "/errors/")
	if folder == "sampler" {
		name = "sampler/" + name
	}
	word, mistake, _ := strings.Cut(name, "/")
	call := refusingCalls()[word]
	switch {
	case word == "argument":
		about.Kernel = accessKernel()
	case word == "sampler" && strings.Contains(mistake, "property"), name == "sampler/unknown_value":
		call, about.Needs = "clCreateSamplerWithProperties", utest.NamesOf(utest.Version(2, 0))
	case name == "read/slice_pitch_of_2d":
		about.Needs = utest.NamesOf(utest.Version(3, 0))
	case name == "sampler/unknown_addressing", name == "sampler/unknown_filter":
		call = "clCreateSampler"
	}
	words := cmp.Or(mistakes()[name], mistakes()[mistake], strings.ReplaceAll(mistake, "_", " "))
	if limit, ok := strings.CutPrefix(mistake, "too_large/"); ok {
		words = fmt.Sprintf("an image%s_t that is one above the device's limit along %s", path.Dir(limit), path.Base(limit))
	}
	switch {
	case word == "copy_from" && mistakes()[name] == "":
		words += " (in the source)"
	case word == "copy_to":
		words += " (in the destination)"
	}
	about.Checks, about.Rule = batch.Refusal(call, words, allowed), spec.API(call)
	return about
}

var refusingCalls = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"create": "clCreateImage", "info": "clGetImageInfo", "formats": "clGetSupportedImageFormats", "argument": "clSetKernelArg",
		"read": "clEnqueueReadImage", "write": "clEnqueueWriteImage", "fill": "clEnqueueFillImage", "map": "clEnqueueMapImage",
		"copy_from": "clEnqueueCopyImage", "copy_to": "clEnqueueCopyImage",
		"copy_to_buffer": "clEnqueueCopyImageToBuffer", "copy_from_buffer": "clEnqueueCopyBufferToImage",
		"sampler": "clGetSamplerInfo",
	}
})

// mistakes words each to follow "for". A key is MISTAKE, or CALL/MISTAKE where that has several meanings. One that is not
// here is worded by its name.
var mistakes = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"two_accesses":             "CL_MEM_READ_ONLY with CL_MEM_WRITE_ONLY",
		"use_and_alloc":            "CL_MEM_USE_HOST_PTR with CL_MEM_ALLOC_HOST_PTR",
		"no_host_ptr":              "CL_MEM_COPY_HOST_PTR with a null pointer",
		"unasked_host_ptr":         "a host pointer that no flag asks for",
		"unknown_order":            "a channel order that does not exist",
		"unknown_type":             "a channel type that does not exist",
		"packed_rgba":              "CL_RGBA with CL_UNORM_SHORT_565",
		"not_an_image_type":        "the type CL_MEM_OBJECT_BUFFER",
		"zero_width":               "a width of 0",
		"zero_height":              "a height of 0",
		"zero_depth":               "a 3D image with a depth of 0",
		"zero_array_size":          "an array of 0 layers",
		"pitch_without_host_ptr":   "a row pitch without a host pointer",
		"short_row_pitch":          "a row pitch below the size of a row",
		"row_pitch_splits_a_pixel": "a row pitch that is no multiple of a pixel's size",
		"short_slice_pitch":        "a slice pitch below the size of a slice",
		"samples":                  "a num_samples of 2",
		"null_format":              "a null format",
		"null_descriptor":          "a null descriptor",

		"buffer/writes_read_only":     "CL_MEM_WRITE_ONLY over a CL_MEM_READ_ONLY buffer",
		"buffer/reads_write_only":     "CL_MEM_READ_ONLY over a CL_MEM_WRITE_ONLY buffer",
		"buffer/host_reads_no_access": "CL_MEM_HOST_READ_ONLY over a CL_MEM_HOST_NO_ACCESS buffer",
		"buffer/alloc_host_ptr":       "CL_MEM_ALLOC_HOST_PTR over a buffer",
		"buffer/too_small":            "a buffer that is a pixel too small",

		"unknown_query":    "a query that does not exist",
		"short_value":      "room for only 1 byte of the answer",
		"formats/buffer":   "the type CL_MEM_OBJECT_BUFFER",
		"no_entries":       "a list with room for 0 formats",
		"reads_write_only": "a CL_MEM_WRITE_ONLY image as a read_only argument",
		"writes_read_only": "a CL_MEM_READ_ONLY image as a write_only argument",
		"short":            "2 bytes for an image's handle",

		"null_image":             "a null image",
		"buffer":                 "a buffer in place of an image",
		"past_the_width":         "a box that runs past the width",
		"past_the_height":        "a box that runs past the height",
		"past_the_layers":        "a box that runs past the last layer of a 1D array",
		"origin_z_of_2d":         "an origin[2] of 1 in a 2D image",
		"region_z_of_2d":         "a region[2] of 2 in a 2D image",
		"empty_region":           "a region with a width of 0",
		"read/host_access":       "a CL_MEM_HOST_WRITE_ONLY image",
		"write/host_access":      "a CL_MEM_HOST_READ_ONLY image",
		"map/host_access":        "a CL_MEM_HOST_NO_ACCESS image",
		"null_ptr":               "a null host pointer",
		"slice_pitch_of_2d":      "a slice pitch with a 2D image",
		"past_the_buffer":        "a range that runs past the end of the buffer",
		"copy_from/other_format": "images of different formats",
		"copy_from/overlap":      "boxes of one image that overlap",

		"unknown_addressing": "an addressing mode that does not exist",
		"unknown_filter":     "a filter mode that does not exist",
		"null_sampler":       "a null sampler",
		"unknown_property":   "a property that does not exist",
		"unknown_value":      "a filter mode that does not exist",
		"repeated_property":  "a property that is given twice",
	}
})
