package utest

import (
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// An Image is an image whose memory the host sees as elements of type E, without gaps between rows or slices. E is
// a pixel or an equal part of one: for CL_RGBA/CL_UNORM_INT8 it may be uint32, cl.Vec4[uint8] or uint8.
type Image[E any] struct{ raw *harness.Image }

// CreateImage is OCL_CREATE_IMAGE without data: an image of poison, or of what desc.Buffer holds. It skips the case,
// or its part, on a device that has no images, does not list the format or does not allow the size.
func CreateImage[E any](t *T, flags cl.MemFlag, format cl.Format, desc cl.ImageDesc) *Image[E] {
	return CreateImageFrom[E](t, flags, format, desc, nil)
}

// CreateImageFrom is OCL_CREATE_IMAGE with data, laid out at the pitches of desc. The data is copied, except with
// [cl.MemUseHostPtr]. It skips as [CreateImage] does.
func CreateImageFrom[E any](t *T, flags cl.MemFlag, format cl.Format, desc cl.ImageDesc, data []E) *Image[E] {
	Require(t, Images)
	spec := harness.ImageSpec{Flags: flags, Format: format, Desc: desc, Layout: layoutOf[E]()}
	if spec.Layout.Size == 0 || format.Size()%spec.Layout.Size != 0 {
		harness.Stopf("a pixel of %v has %d bytes, which elements of %d do not divide", format, format.Size(), spec.Layout.Size)
	}
	if data != nil {
		spec.Data = View[byte](data)
	}
	return &Image[E]{t.harness().NewImage(spec)}
}

func (m *Image[E]) created() *harness.Image {
	if m == nil || m.raw == nil {
		harness.Stopf("the image has not been created")
	}
	return m.raw
}

// Mem returns the handle, for a call that no helper covers.
func (m *Image[E]) Mem() cl.Mem { return m.created().Live() }

func (m *Image[E]) setArg(kernel cl.Kernel, index int) error {
	return cl.SetKernelArg(kernel, index, m.Mem())
}

// ReadImage waits for the queue and returns a copy of the whole image.
func ReadImage[E any](t *T, m *Image[E]) []E {
	return ReadImageRegion(t, m, [3]int{}, m.created().Region)
}

// ReadImageRegion is OCL_READ_IMAGE: [ReadImage] for the pixels of a region.
func ReadImageRegion[E any](_ *T, m *Image[E], origin, region [3]int) []E {
	return View[E](m.created().Read(origin, region))
}

// WriteImage copies data to the whole image.
func WriteImage[E any](t *T, m *Image[E], data []E) {
	WriteImageRegion(t, m, [3]int{}, m.created().Region, data)
}

// WriteImageRegion is OCL_WRITE_IMAGE: [WriteImage] for the pixels of a region.
func WriteImageRegion[E any](_ *T, m *Image[E], origin, region [3]int, data []E) {
	m.created().Write(origin, region, View[byte](data))
}

// MapImage is OCL_MAP_BUFFER_GTT: it waits for the queue and returns the image's pixels, to read and to write. They
// are valid until [UnmapImage] or the end of the case. Where the driver's mapping has gaps they are a copy without
// them, which the unmapping stores.
func MapImage[E any](_ *T, m *Image[E]) []E { return View[E](m.created().Map()) }

// UnmapImage is OCL_UNMAP_BUFFER_GTT. A kernel cannot take an image while it is mapped.
func UnmapImage[E any](t *T, m *Image[E]) { Call(t, m.created().Unmap()) }

// ReleaseImage releases the image now, for a case that makes many.
func ReleaseImage[E any](_ *T, m *Image[E]) { m.created().Release() }

// CreateSampler is OCL_CREATE_SAMPLER. The repeating modes are defined only for normalized coordinates.
func CreateSampler(t *T, normalized bool, addressing cl.AddressingMode, filter cl.FilterMode) cl.Sampler {
	Require(t, Images)
	return Own(t, Must(cl.CreateSampler(t.Context(), normalized, addressing, filter)))
}
