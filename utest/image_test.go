package utest_test

import (
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var (
	rgba8 = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}
	flat  = cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 3, Height: 2}
)

func sixPixels(t *utest.T) *utest.Image[uint32] {
	return utest.CreateImageFrom(t, cl.MemReadWrite, rgba8, flat, []uint32{1, 2, 3, 4, 5, 6})
}

func paintImage(t *utest.T, m *utest.Image[uint32]) {
	utest.CreateKernelFromSource(t, `kernel void paint(write_only image2d_t m) {
		write_imageui(m, (int2)(get_global_id(0), get_global_id(1)), (uint4)(7, 0, 0, 0));
	}`, "paint", "")
	utest.SetArg(t, 0, m)
	utest.NDRange(t, utest.Range{3, 2}, utest.Range{1, 1})
}

func TestImageHelpers(t *testing.T) {
	painted := func(t *utest.T) {
		m := utest.CreateImage[uint32](t, cl.MemWriteOnly, rgba8, flat)
		paintImage(t, m)
		utest.Compare(t, "pixels", utest.MapImage(t, m), slices.Repeat([]uint32{7}, 6))
	}
	create := func(format cl.Format, desc cl.ImageDesc, data []uint32) func(*utest.T) {
		return func(t *utest.T) { utest.CreateImageFrom(t, cl.MemReadOnly, format, desc, data) }
	}
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"a kernel's pixels are seen": {body: painted, want: result.Pass},
		"a kernel that never ran leaves poison": {
			painted, result.Fail, "6 of 6 values", harness.Setup{Fault: harness.Fault{Kind: harness.DropLaunches}},
		},
		"a changed bit is seen": {
			painted, result.Fail, "1 of 6 values", harness.Setup{Fault: harness.Fault{Kind: harness.ChangeBit, SelfCheck: true}},
		},
		"regions are packed": {want: result.Pass, body: func(t *utest.T) {
			m := sixPixels(t)
			utest.WriteImageRegion(t, m, [3]int{1, 0, 0}, [3]int{1, 2, 1}, []uint32{8, 9})
			utest.Compare(t, "region", utest.ReadImageRegion(t, m, [3]int{1, 0, 0}, [3]int{2, 2, 1}), []uint32{8, 3, 9, 6})
		}},
		"a mapping has no gaps and is stored": {want: result.Pass, body: func(t *utest.T) {
			desc := cl.ImageDesc{Type: cl.MemObjectImage3D, Width: 1, Height: 2, Depth: 2, RowPitch: 8, SlicePitch: 24}
			m := utest.CreateImageFrom(t, cl.MemUseHostPtr, rgba8, desc, lo.RangeFrom[uint32](0, 12))
			pixels := utest.MapImage(t, m)
			utest.Compare(t, "mapped", pixels, []uint32{0, 2, 6, 8})
			pixels[3] = 99
			utest.UnmapImage(t, m)
			utest.Compare(t, "read", utest.ReadImage(t, m), []uint32{0, 2, 6, 99})
		}},
		"a mapped image is not launched": {want: result.Fail, says: "argument 0 is still mapped", body: func(t *utest.T) {
			m := sixPixels(t)
			utest.MapImage(t, m)
			paintImage(t, m)
		}},
		"a region outside is refused": {want: result.Fail, says: "is not inside the image", body: func(t *utest.T) {
			utest.ReadImageRegion(t, sixPixels(t), [3]int{2, 0, 0}, [3]int{2, 1, 1})
		}},
		"a short write is refused": {want: result.Fail, says: "the data has 4", body: func(t *utest.T) {
			utest.WriteImage(t, sixPixels(t), []uint32{1})
		}},
		"data beside a buffer is refused": {want: result.Fail, says: "cannot have data too", body: func(t *utest.T) {
			buffer := utest.CreateBuffer[uint32](t, cl.MemReadOnly, 1, utest.NoGuards)
			create(rgba8, cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: 1, Buffer: buffer.Mem()}, []uint32{1})(t)
		}},
		"short data is refused": {body: create(rgba8, flat, []uint32{1}), want: result.Fail, says: "takes 24 bytes"},
		"an element larger than a pixel is refused": {
			body: create(cl.Format{Order: cl.R, Type: cl.UnormInt8}, flat, nil), want: result.Fail, says: "do not divide",
		},
		"an unlisted format is a skip": {
			body: create(cl.Format{Order: cl.Intensity, Type: cl.SignedInt32}, flat, nil), want: result.Skip, says: "CL_INTENSITY",
		},
		"too wide an image is a skip": {
			body: create(rgba8, cl.ImageDesc{Type: cl.MemObjectImage1D, Width: 1 << 30}, nil), want: result.Skip, says: "the device allows",
		},
	})
}
