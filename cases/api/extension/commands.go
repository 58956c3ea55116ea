package extension

import (
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// This file has a case for each command that can be recorded.

func recordedCopy(t *utest.T) {
	r, src, dst := newRecorder(t, 0), newMirrored(t), newMirrored(t)
	utest.Call(t, r.CopyBuffer(r.next(), src.Mem(), dst.Mem(), 13, 41, 701))
	r.replay(func() { copy(bytesOf(dst.model)[41:], bytesOf(src.model)[13:][:701]) }, src, dst)
}

// copyRows copies a rectangle between two arrays whose rows have these lengths.
func copyRows[E any](dst []E, dstRow int, src []E, srcRow, width, height int) {
	for y := range height {
		copy(dst[y*dstRow:], src[y*srcRow:][:width])
	}
}

func recordedRectangle(t *utest.T) {
	r, src, dst := newRecorder(t, 0), newMirrored(t, utest.NoGuards), newMirrored(t, utest.NoGuards)
	utest.Call(t, r.CopyBufferRect(r.next(), src.Mem(), dst.Mem(), cl.Rect{
		Origin: [3]int{3, 1, 1}, OtherOrigin: [3]int{5, 2, 0}, Region: [3]int{11, 4, 2},
		RowPitch: 20, SlicePitch: 200, OtherRowPitch: 32, OtherSlicePitch: 256,
	}))
	r.replay(func() {
		for z := range 2 {
			copyRows(bytesOf(dst.model)[5+2*32+z*256:], 32, bytesOf(src.model)[3+20+(1+z)*200:], 20, 11, 4)
		}
	}, src, dst)
}

func recordedFill(t *utest.T) {
	r, m := newRecorder(t, 0), newMirrored(t)
	var effects []func()
	for size := 128; size >= 1; size /= 2 {
		pattern := bytesOf(batch.Words(t, 32))[:size]
		filled := slices.Repeat(pattern, 3)
		utest.Call(t, r.FillBuffer(r.next(), m.Mem(), pattern, 2*size, len(filled)))
		clear(pattern) // the call has made its copy
		effects = append(effects, func() { copy(bytesOf(m.model)[2*size:], filled) })
	}
	r.replay(inTurn(effects), m)
}

// recordedImages takes pixels from a buffer through two images to another buffer.
func recordedImages(t *utest.T) {
	const side = 16
	r, src, dst := newRecorder(t, 0), newMirrored(t), newMirrored(t)
	first, second := batch.Words(t, items), batch.Words(t, items)
	format, desc := cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: side, Height: side}
	a, b := utest.CreateImageFrom(t, cl.MemReadWrite, format, desc, bytesOf(first)), utest.CreateImageFrom(t, cl.MemReadWrite, format, desc, bytesOf(second))
	at := func(x, y int) [3]int { return [3]int{x, y, 0} }
	size := func(width, height int) [3]int { return [3]int{width, height, 1} }
	color := [4]uint32{1, 2, 3, 4}
	utest.Call(t, r.CopyBufferToImage(r.next(), src.Mem(), a.Mem(), 4*7, at(1, 2), size(13, 11)))
	utest.Call(t, r.FillImage(r.next(), a.Mem(), &color, at(4, 5), size(3, 2)))
	color = [4]uint32{} // the call has made its copy
	utest.Call(t, r.CopyImage(r.next(), a.Mem(), b.Mem(), at(2, 3), at(5, 1), size(9, 8)))
	utest.Call(t, r.CopyImageToBuffer(r.next(), b.Mem(), dst.Mem(), at(3, 0), size(12, 10), 4*5))
	r.replay(func() {
		copyRows(first[2*side+1:], side, src.model[7:], 13, 13, 11)
		copyRows(first[5*side+4:], side, slices.Repeat([]uint32{0x04030201}, 3), 0, 3, 2)
		copyRows(second[side+5:], side, first[3*side+2:], side, 9, 8)
		copyRows(dst.model[5:], 12, second[3:], side, 12, 10)
	}, src, dst)
	utest.Compare(t, "the first image", utest.ReadImage(t, a), bytesOf(first))
	utest.Compare(t, "the second image", utest.ReadImage(t, b), bytesOf(second))
}

// recordedImageBuffer copies into a 1D image over a buffer, which a driver may treat as that buffer.
func recordedImageBuffer(t *utest.T) {
	r, src, dst := newRecorder(t, 0), newMirrored(t), newMirrored(t, utest.NoGuards)
	desc := cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: items, Buffer: dst.Mem()}
	image := utest.CreateImage[uint8](t, cl.MemReadWrite, cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}, desc)
	utest.Call(t, r.CopyBufferToImage(r.next(), src.Mem(), image.Mem(), 4*7, [3]int{3, 0, 0}, [3]int{100, 1, 1}))
	r.replay(func() { copy(dst.model[3:], src.model[7:][:100]) }, src, dst)
}

// recordedSampler reads past the end of a row, where the sampler decides the pixel.
func recordedSampler(t *utest.T) {
	const width = 16
	r, out, pixels := newRecorder(t, 0), newMirrored(t), batch.Words(t, width)
	desc := cl.ImageDesc{Type: cl.MemObjectImage2D, Width: width, Height: 1}
	image := utest.CreateImageFrom(t, cl.MemReadOnly, cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}, desc, bytesOf(pixels))
	utest.CreateKernel(t, "extension/sample_row")
	utest.SetArgs(t, out.Buffer, image, utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest))
	utest.Call(t, r.NDRangeKernel(r.next(), t.Kernel(), nil, []int{items}, nil))
	r.replay(func() {
		for i := range out.model {
			out.model[i] = pixels[min(i, width-1)]
		}
	}, out)
}

// sharedWords returns shared virtual memory that is not mapped, with its addresses.
func sharedWords(t *utest.T, model []uint32) (*utest.SVM[uint32], []byte) {
	svm := utest.CreateSVM(t, cl.MemReadWrite, model)
	defer utest.UnmapSVM(t, svm)
	return svm, bytesOf(utest.MapSVM(t, svm))
}

func recordedSVM(t *utest.T) {
	requireKnown(t, clext.CommandBuffers)
	srcModel, dstModel := batch.Words(t, items), batch.Words(t, items)
	_, src := sharedWords(t, srcModel)
	svm, dst := sharedWords(t, dstModel)
	r, pattern, key := newRecorder(t, 0), batch.Words(t, 2), t.Rand().Uint32()
	filled := slices.Repeat(pattern, 9)
	utest.Call(t, r.SVMMemFill(r.next(), src[4*10:][:4*len(filled)], bytesOf(pattern)))
	clear(pattern) // the call has made its copy
	utest.Call(t, r.SVMMemcpy(r.next(), dst[4*3:], src[4*5:][:4*100]))
	utest.CreateKernel(t, "api/advance")
	utest.SetArgs(t, svm, key)
	utest.Call(t, r.NDRangeKernel(r.next(), t.Kernel(), nil, []int{items}, nil))
	r.finalize()
	for _, when := range []string{"first", "second"} {
		r.run()
		copy(srcModel[10:], filled)
		copy(dstModel[3:], srcModel[5:][:100])
		batch.Advance(dstModel, key)
		utest.Compare(t, "the memory after the "+when+" run", utest.MapSVM(t, svm), dstModel)
		utest.UnmapSVM(t, svm)
	}
}

// recordedKernel records one kernel object twice, and changes it again afterwards.
func recordedKernel(t *utest.T) {
	r, a, b, bystander := newRecorder(t, 0), newMirrored(t), newMirrored(t), newMirrored(t)
	utest.CreateKernel(t, "api/advance")
	keys, offset, global := batch.Words(t, 3), []int{24}, []int{200}
	utest.SetArgs(t, a.Buffer, keys[0])
	utest.Call(t, r.NDRangeKernel(r.next(), t.Kernel(), offset, global, []int{1}))
	offset[0], global[0] = 0, items // the call has made its copy
	utest.SetArgs(t, b.Buffer, keys[1])
	utest.Call(t, r.NDRangeKernel(r.next(), t.Kernel(), nil, global, nil))
	utest.SetArgs(t, bystander.Buffer, keys[2])
	r.replay(func() {
		batch.Advance(a.model[24:][:200], keys[0])
		batch.Advance(b.model, keys[1])
	}, a, b, bystander)
}

func recordedPrintf(t *utest.T) {
	r := newRecorder(t, 0)
	if hostapi.DeviceInfo(t, clext.DeviceCommandBufferCapabilities)&clext.CanPrintf == 0 {
		t.Skipf("needs printf in command buffers")
	}
	utest.CreateKernel(t, "extension/print")
	for n := range int32(2) {
		utest.SetArg(t, 0, n)
		utest.Call(t, r.NDRangeKernel(r.next(), t.Kernel(), nil, []int{1}, nil))
	}
	r.finalize()
	for _, when := range []string{"first", "second"} {
		utest.Equal(t, "the output of the "+when+" run", utest.CapturePrintf(t, r.run), "recorded 0\nrecorded 1\n")
	}
}
