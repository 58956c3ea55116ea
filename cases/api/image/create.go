package image

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerCreate, "api/image", "api/sampler") }

func registerCreate() {
	for _, k := range hostKinds {
		k.register("api/image/formats", k.requiredFormats)
		k.register("api/image/info", k.info)
		k.register("api/image/largest", k.largest)
		if k != image1DBuffer {
			k.register("api/image/copy_host_pointer", k.copyHostPointer)
			k.register("api/image/use_host_pointer", k.useHostPointer)
		}
		if !k.sliced() {
			k.register("api/image/map_pitch", func(t *utest.T) {
				m := k.plain(t, cl.MemReadOnly, texel.For(texel.RGBA8))
				pitch := m.mapBox(m.inner(), cl.MapRead, true).SlicePitch
				check := func() { utest.Equal(t, "image_slice_pitch", pitch, 0) }
				if k == image1DBuffer {
					t.Advisory(`clEnqueueMapImage gives zero "for a 1D and 2D image", and does not name a 1D image buffer`, check)
				} else {
					check()
				}
			})
		}
	}
	image1DBuffer.register("api/image/over_buffer", func(t *utest.T) {
		image1DBuffer.eachFormat(t, func(c *texel.Codec) {
			m := image1DBuffer.plain(t, cl.MemReadOnly, c)
			defer m.release()
			m.sharesBuffer(pitches{})
		})
	})
	image2D.register("api/image/over_buffer", func(t *utest.T) {
		image2D.sweep(t, cl.MemReadOnly, image2D.fits, func(c *texel.Codec) {
			m := image2D.model(t, c, image2D.extent, c.Plain)
			p := m.overBuffer(0)
			defer m.release()
			m.sharesBuffer(p)
		})
	}, texel.FromBuffer)
}

// requiredFormats checks the device's list against the specification's minimum for the full profile.
func (k kind) requiredFormats(t *utest.T) {
	utest.Require(t, utest.Condition("the full profile", func(c *cl.Caps) bool { return !c.Embedded }))
	common := []cl.ChannelType{
		cl.UnormInt8, cl.SignedInt8, cl.SignedInt16, cl.SignedInt32, cl.UnsignedInt8, cl.UnsignedInt16, cl.UnsignedInt32,
		cl.HalfFloat, cl.Float,
	}
	cross := func(types []cl.ChannelType, orders ...cl.ChannelOrder) (formats []cl.Format) {
		for _, order := range orders {
			for _, channel := range types {
				formats = append(formats, cl.Format{Order: order, Type: channel})
			}
		}
		return formats
	}
	require := func(access cl.MemFlag, formats []cl.Format) {
		listed := k.formats(t, access)
		missing := slices.DeleteFunc(slices.Clone(formats), func(f cl.Format) bool { return slices.Contains(listed, f) })
		utest.Expectf(t, len(missing) == 0, "clGetSupportedImageFormats does not list %v", missing)
	}
	either := cross(append(common, cl.UnormInt16), cl.RGBA)
	if t.Caps().Version.Major() == 2 {
		either = cross(append(common, cl.UnormInt16, cl.SnormInt8, cl.SnormInt16), cl.R, cl.RG, cl.RGBA)
	}
	either = append(either, cl.Format{Order: cl.BGRA, Type: cl.UnormInt8})
	t.Part("read_only", func() { require(cl.MemReadOnly, either) })
	t.Part("write_only", func() {
		utest.Require(t, k.writes())
		require(cl.MemWriteOnly, either)
	})
	t.Part("kernel_read_and_write", func() {
		utest.Require(t, k.writes(), utest.Feature("__opencl_c_read_write_images"))
		require(cl.MemKernelReadAndWrite, cross(common, cl.R, cl.RGBA))
	})
}

// expectInfo checks one query in a part of its own.
func expectInfo[O cl.Object, V comparable](t *utest.T, name string, object O, query cl.Query[O, V], want V) {
	t.Part(name, func() { utest.ExpectAnswer(t, query, utest.Must(cl.Info(object, query)), want) })
}

func (k kind) info(t *utest.T) {
	for _, format := range k.formats(t, cl.MemReadOnly) {
		c := codecOf(t, format)
		if c == nil {
			continue
		}
		m := k.plain(t, cl.MemReadOnly, c)
		image, desc := cl.Image(m.mem()), k.desc(k.extent)
		if m.buffer != nil {
			desc.Buffer = m.buffer.Mem()
		}
		expectInfo(t, "format", image, cl.ImageFormat, format)
		expectInfo(t, "element_size/"+c.Name(), image, cl.ImageElementSize, c.Size)
		expectInfo(t, "width", image, cl.ImageWidth, desc.Width)
		expectInfo(t, "height", image, cl.ImageHeight, desc.Height)
		expectInfo(t, "depth", image, cl.ImageDepth, desc.Depth)
		expectInfo(t, "array_size", image, cl.ImageArraySize, desc.ArraySize)
		expectInfo(t, "buffer", image, cl.ImageBuffer, desc.Buffer)
		expectInfo(t, "num_mip_levels", image, cl.ImageNumMipLevels, 0)
		expectInfo(t, "num_samples", image, cl.ImageNumSamples, 0)
		expectInfo(t, "mem_type", m.mem(), cl.MemType, k.object)
		expectInfo(t, "mem_context", m.mem(), cl.MemContext, t.Context())
		expectInfo(t, "mem_associated_memobject", m.mem(), cl.MemAssociatedMemobject, desc.Buffer)
		if !k.sliced() {
			expectInfo(t, "slice_pitch", image, cl.ImageSlicePitch, 0)
		}
		m.release()
	}
	if c := texel.For(texel.RGBA8); k != image1DBuffer {
		m := k.model(t, c, k.extent, c.Plain)
		p := m.padded(m.Extent)
		m.createPitched(cl.MemReadOnly|cl.MemUseHostPtr, p)
		expectInfo(t, "given_row_pitch", cl.Image(m.mem()), cl.ImageRowPitch, p.row)
		expectInfo(t, "given_slice_pitch", cl.Image(m.mem()), cl.ImageSlicePitch, p.slice)
	}
}

// createPitched gives the model an image made from memory with gaps, and returns that.
func (m *modelledImage) createPitched(flags cl.MemFlag, p pitches) []byte {
	desc, host := m.kind.desc(m.Extent), m.export(m.whole(), p)
	desc.RowPitch, desc.SlicePitch = p.row, p.slice
	m.device = utest.CreateImageFrom(m.t, flags, m.Format, desc, host)
	return host
}

func (k kind) copyHostPointer(t *utest.T) {
	k.eachFormat(t, func(c *texel.Codec) {
		for _, flags := range []cl.MemFlag{cl.MemCopyHostPtr, cl.MemCopyHostPtr | cl.MemAllocHostPtr} {
			m := k.model(t, c, k.extent, c.Plain)
			p := m.padded(m.Extent)
			if flags&cl.MemAllocHostPtr != 0 {
				p.slice = 0
			}
			clear(m.createPitched(cl.MemReadOnly|flags, p))
			m.agrees("an image made with the flags %#x and the pitches %v", flags, p)
			m.agreesMapped("its mapping")
			m.release()
		}
	})
}

func (k kind) useHostPointer(t *utest.T) {
	k.eachFormat(t, func(c *texel.Codec) {
		m := k.model(t, c, k.extent, c.Plain)
		p := m.padded(m.Extent)
		host := m.createPitched(cl.MemReadOnly|cl.MemUseHostPtr, p)
		defer m.release()
		m.agrees("an image made with the pitches %v", p)
		m.hostWrite(m.inner(), pitches{}, true)
		for _, b := range m.boxes() {
			m.mapsTo(host, b, p)
		}
	})
}

// mapsTo checks that mapping a box gives the host's own memory, with the latest pixels in it.
func (m *modelledImage) mapsTo(host []byte, b box, p pitches) {
	dy, dz := m.steps(p, m.Extent)
	offset := b.origin[0]*m.Size + b.origin[1]*dy + b.origin[2]*dz
	mapping := m.mapBox(b, cl.MapRead, true)
	utest.Equal(m.t, fmt.Sprintf("the distance from host_ptr to the mapping of %v", b),
		int(cl.Slice(mapping.Data).Value()-cl.Slice(host).Value()), offset)
}

// overBuffer makes the model's 2D image from a buffer, and returns its pitches.
func (m *modelledImage) overBuffer(flags cl.MemFlag) pitches {
	var desc cl.ImageDesc
	m.buffer, desc = texel.OverBuffer(m.t, cl.MemReadOnly|flags, m.Format, m.kind.desc(m.Extent), m.Data)
	m.device = utest.CreateImage[byte](m.t, cl.MemReadOnly, m.Format, desc)
	return pitches{row: desc.RowPitch}
}

// sharesBuffer checks that a write to the image or to its buffer shows in the other.
func (m *modelledImage) sharesBuffer(p pitches) {
	m.agrees("the image of a buffer")
	m.hostWrite(m.inner(), pitches{}, true)
	m.holds("the buffer, after a write to its image", utest.ReadBuffer(m.t, m.buffer), m.whole(), p)
	m.repaint(m.whole())
	utest.WriteBuffer(m.t, m.buffer, m.export(m.whole(), p))
	m.agrees("the image, after a write to its buffer")
}

// limits returns the queries for the kind's greatest size along each axis.
func (k kind) limits() []cl.Query[cl.Device, int] {
	list := []cl.Query[cl.Device, int]{cl.DeviceImage2DMaxWidth, cl.DeviceImage2DMaxHeight}[:min(k.axes, 2)]
	switch {
	case k == image1DBuffer:
		list[0] = cl.DeviceImageMaxBufferSize
	case k == image3D:
		list = []cl.Query[cl.Device, int]{cl.DeviceImage3DMaxWidth, cl.DeviceImage3DMaxHeight, cl.DeviceImage3DMaxDepth}
	case k.layered():
		list = append(list, cl.DeviceImageMaxArraySize)
	}
	return list
}

// largest makes an image as long as the device allows along one axis at a time, and has a kernel read its far end.
func (k kind) largest(t *utest.T) {
	const longest = 1 << 20 // a 1D image buffer may be as large as the device's memory
	p := k.program(t, "", "")
	for axis, query := range k.limits() {
		t.Part(axisNames[axis], func() {
			extent := [3]int{min(k.extent[0], 3), min(k.extent[1], 2), min(k.extent[2], 2)}
			limit := utest.Must(cl.Info(t.Device(), query))
			extent[axis] = max(1, min(limit, longest)) // the helper judges a limit of 0
			m := k.sized(t, cl.MemReadOnly, texel.RGBA8, extent)
			defer m.release()
			m.agrees("an image of %v", extent)
			places := make([][3]int, samples)
			for i := range places {
				places[i] = m.Place(m.Pixels() - 1 - i*(m.Pixels()-1)/(samples-1))
			}
			m.readPlaces(p, places, ref.Float)
		})
	}
}
