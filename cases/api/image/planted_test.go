package image

import (
	"testing"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestEachKindOfCheckNoticesAFault(t *testing.T) {
	plant.Check(t, map[string]plant.Fault{
		"a read that is 2 ulp off": {
			Case: "api/image/read_every_value/2d", Says: "read_image:",
			Bug: plant.Replace("convert_##type(value)", "as_##type(as_int4(value) + 2)"),
		},
		"a write that is a step low": {
			Case: "api/image/write/2d", Part: "rgba/unorm_int8", Says: "write_image's channels:",
			Bug: plant.Replace("convert_##type(color)", "convert_##type(convert_float4(color) - 0.002f)"),
		},
		"a filter that takes the nearest pixel": {
			Case: "api/sampler/normalized/repeat/linear/2d", Says: "read_image:",
			Bug: plant.In("clCreateSampler", plant.Passes(cl.Word(cl.FilterNearest), 3)),
		},
		"a mirror that repeats": {
			Case: "api/sampler/normalized/mirrored_repeat/nearest/2d", Says: "read_image:",
			Bug: plant.In("clCreateSampler", plant.Passes(cl.Word(cl.AddressRepeat), 2)),
		},
		"a border that is the edge": {
			Case: "api/sampler/integer/clamp/2d", Says: "read_image:",
			Bug: plant.In("clCreateSampler", plant.Passes(cl.Word(cl.AddressClampToEdge), 2)),
		},
		"a read that ignores its row pitch": {
			Case: "api/image/host_read_pitched/2d", Says: "pixels are wrong",
			Bug: plant.In("clEnqueueReadImage", plant.Passes(cl.Word(0), 5)),
		},
		"a read that writes between the rows": {
			Case: "api/image/host_read_pitched/2d", Says: "outside the region",
			Bug: plant.In("clEnqueueReadImage", func(args []icd.Arg, proceed func() uintptr) uintptr {
				pitch := int(args[5].Value())
				icd.Memory[byte](args[7].Value(), pitch)[pitch-1] = 0
				return proceed()
			}),
		},
		"a fill that does nothing": {
			Case: "api/image/fill/3d", Says: "after clEnqueueFillImage", Bug: plant.In("clEnqueueFillImage", plant.Returns(cl.Success)),
		},
		"a copy from the wrong place": {
			Case: "api/image/copy/2d/3d", Says: "after clEnqueueCopyImage",
			Bug: plant.In("clEnqueueCopyImage", plant.Passes(cl.Pointer(new([3]int)), 3)),
		},
		"a mapping of the wrong place": {
			Case: "api/image/use_host_pointer/2d", Says: "the distance from host_ptr",
			Bug: plant.In("clEnqueueMapImage", plant.Passes(cl.Pointer(new([3]int)), 4)),
		},
		"a bad call that succeeds": {
			Case: "api/image/errors/fill/past_the_width", Says: "got CL_SUCCESS, want CL_INVALID_VALUE",
			Bug: plant.In("clEnqueueFillImage", plant.Returns(cl.Success)),
		},
	})
}

func TestAMisplacedCopyToABufferEndsItsWorker(t *testing.T) {
	const name = "api/image/regions/1d"
	session := pocl.Session(t, kernels.FS)
	if r := plant.Run(session, name, nil); session.Tainted() {
		t.Fatalf("the worker would be replaced without a bug: %v: %s", r.Status, r.Message)
	}
	if r := plant.Run(session, name, plant.In("clEnqueueCopyImageToBuffer", plant.Zeroes(5))); !session.Tainted() {
		t.Errorf("the worker would be kept: %v: %s", r.Status, r.Message)
	}
}
