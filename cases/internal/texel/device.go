package texel

import (
	"bytes"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// FromBuffer is what a 2D image of a buffer needs.
var FromBuffer = utest.AnyOf(utest.Extension("cl_khr_image2d_from_buffer"),
	utest.Condition("OpenCL 2.x", func(c *cl.Caps) bool { return c.Version.Major() == 2 }))

// Writes is what a kernel needs to write to a type of image.
func Writes(object cl.MemObjectType) utest.Requirement {
	if object == cl.MemObjectImage3D {
		return utest.Extension("cl_khr_3d_image_writes")
	}
	if object != cl.MemObjectImage2DArray {
		return utest.Images
	}
	return utest.Condition("the full profile or cles_khr_2d_image_array_writes", func(c *cl.Caps) bool {
		return !c.Embedded || c.HasExtension("cles_khr_2d_image_array_writes")
	})
}

// Gap is what the host's memory holds between rows.
const Gap = 0xa5

// OverBuffer returns a buffer for a 2D image of some pixels, aligned as the device asks and with a gap after each row.
// The description that it returns has the buffer and its row pitch.
func OverBuffer(t *utest.T, flags cl.MemFlag, format cl.Format, desc cl.ImageDesc, pixels []byte) (*utest.Buffer[byte], cl.ImageDesc) {
	pitch := max(1, int(utest.Must(cl.Info(t.Device(), cl.DeviceImagePitchAlignment))))
	desc.RowPitch = (desc.Width/pitch + 1) * pitch * format.Size()
	size := desc.RowPitch * desc.Height

	alignment := max(1, int(utest.Must(cl.Info(t.Device(), cl.DeviceImageBaseAddressAlignment)))) * format.Size()
	room := bytes.Repeat([]byte{Gap}, size+alignment)
	host := room[alignment-int(cl.Slice(room).Value()%uintptr(alignment)):][:size]
	row := desc.Width * format.Size()
	for y := range desc.Height {
		copy(host[y*desc.RowPitch:], pixels[y*row:][:row])
	}
	buffer := utest.CreateBufferFrom(t, flags, host, utest.NoGuards)
	desc.Buffer = buffer.Mem()
	return buffer, desc
}

// The formats of the cases in which the format matters little.
var (
	RGBA8     = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}
	RGBAUnorm = cl.Format{Order: cl.RGBA, Type: cl.UnormInt8}
)

// NearestSampler returns the plainest sampler.
func NearestSampler(t *utest.T) cl.Sampler {
	return utest.CreateSampler(t, false, cl.AddressClampToEdge, cl.FilterNearest)
}
