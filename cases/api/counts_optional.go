package api

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerOptionalCounts, "api") }

// These are the cases of counts.go for the objects that a device may lack.
func registerOptionalCounts() {
	images, kernel := utest.Needs(utest.Images), withKernel(utest.InlineKernel())
	declare("count/images", manyImages, "clCreateImage", "a kernel reads the right pixel from each of 300 images", images, kernel)
	declare("count/samplers", manySamplers, "clCreateSampler", "each of 300 samplers keeps its own addressing mode in a kernel", images, kernel)
	declare("count/svm_alignment", manyAlignments, "clSVMAlloc",
		"each of 1,100 allocations of shared virtual memory, small or large, is aligned as asked", skipsWithout(sharedMemory))
	declare("count/svm_free_callback", manyFreedByCallback, "clEnqueueSVMFree",
		"the callback of clEnqueueSVMFree is given all of up to 1,100 pointers", skipsWithout(sharedMemory))
}

// readLeft reads just left of the image, where the sampler chooses between the border and the first pixel.
const readLeft = `kernel void read_left(global uint *dst, read_only image2d_t image, sampler_t sampler) {
  dst[0] = read_imageui(image, sampler, (int2)(-1, 0)).x;
}
`

// readWithEach launches read_left for each of many images or samplers, in a random order.
func readWithEach(t *utest.T, want []uint32, setArgument func(i int)) {
	dst, got := newBuffer(t, 0, 4, nil), make([]uint32, len(want))
	utest.SetArg(t, 0, dst)
	for _, i := range t.Rand().Perm(len(want)) {
		setArgument(i)
		launchAndRead(t, t.Kernel(), dst, got[i:])
	}
	utest.Finish(t)
	utest.Compare(t, "the read with each object", got, want)
}

func manyImages(t *utest.T) {
	utest.CreateKernelFromSource(t, readLeft, "read_left", "")
	utest.SetArg(t, 2, utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest))
	words := randomWords(t, many)
	images := lo.Map(words, func(w uint32, _ int) *utest.Image[cl.Vec4[uint32]] { return newWordImage(t, cl.MemReadOnly, w) })
	readWithEach(t, words, func(i int) { utest.SetArg(t, 1, images[i]) })
}

func manySamplers(t *utest.T) {
	utest.CreateKernelFromSource(t, readLeft, "read_left", "")
	edge := t.Rand().Uint32() | 1
	utest.SetArg(t, 1, newWordImage(t, cl.MemReadOnly, edge, 0))
	want := make([]uint32, many)
	samplers := lo.Times(many, func(i int) cl.Sampler {
		addressing := cl.AddressClamp
		if coin(t) {
			addressing, want[i] = cl.AddressClampToEdge, edge
		}
		sampler, err := cl.CreateSampler(t.Context(), false, addressing, cl.FilterNearest)
		utest.CallOrSkip(t, err)
		return utest.Own(t, sampler)
	})
	readWithEach(t, want, func(i int) { utest.SetArg(t, 2, samplers[i]) })
}

// manyAlignments takes the default alignment, which is that of the largest type, for half of the allocations.
func manyAlignments(t *utest.T) {
	if !hasSVM(t) {
		t.Skipf("needs %s", sharedMemory)
	}
	largest := batch.LargestType(t)
	for i := range 1100 {
		size, asked := 1+t.Rand().IntN(1<<t.Rand().IntN(13)), largest>>t.Rand().IntN(4)
		want := asked
		if coin(t) {
			asked, want = 0, largest
		}
		if i%100 == 0 {
			size *= 64
		}
		memory := utest.Must(cl.SVMAlloc(t.Context(), cl.MemReadWrite, size, asked))
		if memory == nil && asked != 0 {
			continue // a driver need not support every alignment
		}
		utest.Assertf(t, memory != nil, "clSVMAlloc gives null for allocation %d, of %d bytes", i, size)
		t.Cleanup(func() { utest.Call(t, cl.SVMFree(t.Context(), memory)) })
		utest.Assertf(t, hostapi.AddressOf(memory)%uintptr(want) == 0,
			"allocation %d, of %d bytes with an alignment of %d, is at %#x", i, size, asked, hostapi.AddressOf(memory))
	}
}

// manyFreedByCallback has a callback that frees nothing, so the allocations last until the case ends.
func manyFreedByCallback(t *utest.T) {
	all := lo.Times(1100, func(int) uintptr { return hostapi.AddressOf(newSVM(t, 16)) })
	for _, count := range []int{1, 40, len(all)} {
		t.IndependentPart(fmt.Sprint(count), func() {
			calls := make(chan []uintptr, 1)
			function, data := icd.Callback(3, func(count, pointers uintptr) {
				calls <- slices.Clone(icd.Memory[uintptr](pointers, int(uint32(count))))
			})
			utest.Call(t, cl.Call("clEnqueueSVMFree", cl.Word(t.Queue()), cl.Word(count), cl.Slice(all), function, data,
				cl.Word(0), cl.Arg{}, cl.Arg{}))
			utest.Finish(t)
			got := receive(t, "the callback", calls, overdue)
			utest.Expectf(t, len(got) == count && len(lo.Without(all[:count], got...)) == 0,
				"the callback was given %d pointers, which are not the %d of the command", len(got), count)
		})
	}
}
