package image

import (
	"testing"

	"github.com/oclutest/oclutest/cases/internal/miswire"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestEachKindOfCheckNoticesAFault(t *testing.T) {
	miswire.Check(t, map[string]miswire.Fault{
		"a read that is 2 ulp off": {
			Case: "api/image/read_every_value/2d", Says: "read_image:",
			File: "image/access.cl", Old: "convert_##type(value)", New: "as_##type(as_int4(value) + 2)",
		},
		"a write that is a step low": {
			Case: "api/image/write/2d", Part: "rgba/unorm_int8", Says: "write_image:",
			File: "image/access.cl", Old: "convert_##type(color)", New: "convert_##type(convert_float4(color) - 0.002f)",
		},
		"a filter that takes the nearest pixel": {
			Case: "api/sampler/normalized/repeat/linear/2d", Says: "read_image:",
			Call: "clCreateSampler", Spoil: miswire.Argument(3, cl.Word(cl.FilterNearest)),
		},
		"a mirror that repeats": {
			Case: "api/sampler/normalized/mirrored_repeat/nearest/2d", Says: "read_image:",
			Call: "clCreateSampler", Spoil: miswire.Argument(2, cl.Word(cl.AddressRepeat)),
		},
		"a border that is the edge": {
			Case: "api/sampler/integer/clamp/2d", Says: "read_image:",
			Call: "clCreateSampler", Spoil: miswire.Argument(2, cl.Word(cl.AddressClampToEdge)),
		},
		"a read that ignores its row pitch": {
			Case: "api/image/host_read_pitched/2d", Says: "pixels are wrong",
			Call: "clEnqueueReadImage", Spoil: miswire.Argument(5, cl.Word(0)),
		},
		"a read that writes between the rows": {
			Case: "api/image/host_read_pitched/2d", Says: "outside the region", Call: "clEnqueueReadImage",
			Spoil: func(args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
				pitch := int(args[5].Value())
				icd.Memory[byte](args[7].Value(), pitch)[pitch-1] = 0
				return proceed()
			},
		},
		"a fill that does nothing": {
			Case: "api/image/fill/3d", Says: "after clEnqueueFillImage", Call: "clEnqueueFillImage", Spoil: miswire.Succeed,
		},
		"a copy from the wrong place": {
			Case: "api/image/copy/2d/3d", Says: "after clEnqueueCopyImage",
			Call: "clEnqueueCopyImage", Spoil: miswire.Argument(3, cl.Pointer(new([3]int))),
		},
		"a mapping of the wrong place": {
			Case: "api/image/use_host_pointer/2d", Says: "the distance from host_ptr",
			Call: "clEnqueueMapImage", Spoil: miswire.Argument(4, cl.Pointer(new([3]int))),
		},
		"a bad call that succeeds": {
			Case: "api/image/errors/fill/past_the_width", Says: "got CL_SUCCESS, want CL_INVALID_VALUE",
			Call: "clEnqueueFillImage", Spoil: miswire.Succeed,
		},
	})
}
