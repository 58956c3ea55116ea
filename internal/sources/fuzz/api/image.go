package api

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/oclutest/oclutest/utest/cl"
)

var imageTypes = []cl.MemObjectType{
	cl.MemObjectImage2D, cl.MemObjectImage1D, cl.MemObjectImage3D, cl.MemObjectImage1DArray, cl.MemObjectImage2DArray, cl.MemObjectImage1DBuffer,
}

// typeName is as in the OpenCL C type imageNAME_t.
func typeName(t cl.MemObjectType) string {
	return []string{"2d", "1d", "3d", "1d_array", "2d_array", "1d_buffer"}[slices.Index(imageTypes, t)]
}

// plainFormat is one that every device with images has.
var plainFormat = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}

// exactFormats are those in which each pattern of bits is another value, so that no transfer may change it.
func exactFormats() (formats []cl.Format) {
	for _, order := range []cl.ChannelOrder{cl.RGBA, cl.R, cl.RG, cl.BGRA} {
		for _, channel := range []cl.ChannelType{
			cl.UnsignedInt8, cl.UnsignedInt16, cl.UnsignedInt32, cl.SignedInt8, cl.SignedInt16, cl.SignedInt32, cl.UnormInt8, cl.UnormInt16,
		} {
			formats = append(formats, cl.Format{Order: order, Type: channel})
		}
	}
	return formats
}

func channelSize(f cl.Format) int { return cl.Format{Order: cl.R, Type: f.Type}.Size() }

func hasSlices(t cl.MemObjectType) bool {
	return t == cl.MemObjectImage3D || t == cl.MemObjectImage2DArray
}

// describes gives a view the step's type, format and Size.
func (c *call) describes(v *view, pixels box) cl.ImageDesc {
	kind, extent := c.Image, c.extent()
	v.ImageKind, v.extent, v.pixels = kind, extent, pixels
	require(slices.Contains(c.m.Images, kind))
	for i, size := range extent {
		require(size <= c.m.ImageExtent[kind.Type][i])
	}
	require(kind.Type != cl.MemObjectImage3D || extent[2] > 1 && (v.kernelReads() || c.m.Writes3D))
	c.note("image" + typeName(kind.Type))
	if kind.Format != plainFormat {
		c.note("other-format")
	}
	desc := cl.ImageDesc{Type: kind.Type, Width: extent[0]}
	switch kind.Type {
	case cl.MemObjectImage1DArray:
		desc.ArraySize = extent[1]
	case cl.MemObjectImage2D:
		desc.Height = extent[1]
	case cl.MemObjectImage2DArray:
		desc.Height, desc.ArraySize = extent[1], extent[2]
	case cl.MemObjectImage3D:
		desc.Height, desc.Depth = extent[1], extent[2]
	}
	c.makes(v, "MemObject")
	return desc
}

// hostLayout returns how the step's pixels lie in the host's memory, and the pitches that say so. The layers of a 1D
// array get both pitches, since drivers differ in which they follow.
func (c *call) hostLayout(kind ImageKind) (b box, rowPitch, slicePitch int) {
	padding := c.Other.Padding
	require(padding[1] == 0 || hasSlices(kind.Type))
	b = boxAt(Place{Padding: padding}, c.extent(), kind.Format.Size())
	if padding != [2]int{} {
		c.note("padded")
	}
	if padding[0] > 0 || c.has(explicitPitch) {
		rowPitch = b.rowPitch
	}
	switch {
	case kind.Type == cl.MemObjectImage1DArray:
		slicePitch = rowPitch
	case hasSlices(kind.Type) && (padding[1] > 0 || c.has(explicitPitch)):
		slicePitch = b.slicePitch
	}
	return b, rowPitch, slicePitch
}

func (r *runner) createImage(flags cl.MemFlag, format cl.Format, desc cl.ImageDesc, host cl.Arg) uintptr {
	if r.now.has(withProperties) {
		return r.create("clCreateImageWithProperties", cl.Word(r.context), lend[uint64](r, 0), cl.Word(flags), lend(r, format), lend(r, desc), host)
	}
	return r.create("clCreateImage", cl.Word(r.context), cl.Word(flags), lend(r, format), lend(r, desc), host)
}

// planImage makes one of Size pixels, from the host's at Other.
func planImage(c *call) {
	pixels := boxAt(Place{}, c.extent(), c.Image.Format.Size())
	v := c.allocates(imageView, pixels.size())
	v.flags |= c.hostFlags()
	desc := c.describes(v, pixels)
	require(v.Type != cl.MemObjectImage1DBuffer && (!c.has(withProperties) || c.m.since(3, 0)))
	if !c.has(noData) {
		v.inHost, desc.RowPitch, desc.SlicePitch = c.hostLayout(v.ImageKind)
		c.moves(pixels)
		c.work += v.inHost.paddedEnd()
	}
	c.run = func(r *runner) {
		r.createFromHost(v, v.inHost, pixels, func(host cl.Arg) uintptr { return r.createImage(v.flags, v.Format, desc, host) })
	}
}

// planImageOverBuffer makes a 1D or a 2D image that shows the buffer From.
func planImageOverBuffer(c *call) {
	buffer, pixel := c.view(c.From, bufferView), c.Image.Format.Size()
	var rows Place
	if c.Image.Type == cl.MemObjectImage2D {
		require(c.m.PitchAlignment > 0 && buffer.parent == nil && buffer.flags&cl.MemUseHostPtr == 0)
		rows.Padding[0] = roundUp(c.length()+c.At.Padding[0], c.m.PitchAlignment) - c.length()
	} else {
		require(c.Image.Type == cl.MemObjectImage1DBuffer)
	}
	pixels := boxAt(rows, c.extent(), pixel)
	v, flags := c.derives(imageView, buffer, span{0, pixels.paddedEnd()})
	pixels.offset, v.span = buffer.offset, buffer.span
	desc := c.describes(v, pixels)
	if v.Type == cl.MemObjectImage2D {
		desc.RowPitch = pixels.rowPitch
		c.note("image2d-over-buffer")
	}
	c.run = func(r *runner) {
		desc.Buffer = cl.Mem(buffer.handle)
		v.handle = r.createImage(flags, v.Format, desc, cl.Arg{})
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// regionOf returns some of the pixels that a box holds.
func regionOf(pixels box, pixel int, origin, extent [3]int) box {
	pixels.offset += origin[0]*pixel + origin[1]*pixels.rowPitch + origin[2]*pixels.slicePitch
	pixels.extent = [3]int{extent[0] * pixel, extent[1], extent[2]}
	return pixels
}

// region returns the box of Size pixels of an image.
func (c *call) region(v *view, p Place) box {
	for i, size := range c.extent() {
		require(p.Origin[i]+size <= v.extent[i])
	}
	b := regionOf(v.pixels, v.Format.Size(), p.Origin, c.extent())
	c.moves(b)
	return b
}

func (c *call) regionArg(r *runner) cl.Arg {
	extent := c.extent()
	return lend(r, extent[:]...)
}

func (p Place) arg(r *runner) cl.Arg { return lend(r, p.Origin[:]...) }

func (c *call) hostImage(name string, v *view) (box, func(*runner, cl.Arg)) {
	inHost, rowPitch, slicePitch := c.hostLayout(v.ImageKind)
	return inHost, func(r *runner, host cl.Arg) {
		r.enqueue(name, v.arg(), c.blocking(), c.At.arg(r), c.regionArg(r), cl.Word(rowPitch), cl.Word(slicePitch), host)
	}
}

func planReadImage(c *call) {
	v := c.view(c.On, imageView)
	inHost, enqueue := c.hostImage("clEnqueueReadImage", v)
	c.readsToHost(cl.CommandReadImage, v, c.region(v, c.At), inHost, enqueue)
}

func planWriteImage(c *call) {
	v := c.view(c.On, imageView)
	inHost, enqueue := c.hostImage("clEnqueueWriteImage", v)
	c.writesFromHost(cl.CommandWriteImage, v, c.region(v, c.At), inHost, enqueue)
}

func planCopyImage(c *call) {
	to, from := c.view(c.On, imageView), c.view(c.From, imageView)
	require(to.Format == from.Format)
	c.copies(cl.CommandCopyImage, to, c.region(to, c.At), from, c.region(from, c.Other), func(r *runner) {
		r.enqueue("clEnqueueCopyImage", from.arg(), to.arg(), c.Other.arg(r), c.At.arg(r), c.regionArg(r))
	})
}

// packedPixels returns where a region's pixels are in a buffer, and that as an argument. It is a multiple of a pixel's
// size, as CL_DEVICE_MEM_BASE_ADDR_ALIGN asks of data in memory.
func (c *call) packedPixels(buffer *view, p Place, image *view) (box, cl.Arg) {
	pixel := image.Format.Size()
	offset := p.Origin[0] - p.Origin[0]%pixel
	return c.within(buffer, line(offset, volume(c.extent())*pixel)), cl.Word(offset)
}

func planCopyImageToBuffer(c *call) {
	to, from := c.view(c.On, bufferView), c.view(c.From, imageView)
	target, offset := c.packedPixels(to, c.At, from)
	c.copies(cl.CommandCopyImageToBuffer, to, target, from, c.region(from, c.Other), func(r *runner) {
		r.enqueue("clEnqueueCopyImageToBuffer", from.arg(), to.arg(), c.Other.arg(r), c.regionArg(r), offset)
	})
}

func planCopyBufferToImage(c *call) {
	to, from := c.view(c.On, imageView), c.view(c.From, bufferView)
	source, offset := c.packedPixels(from, c.Other, to)
	c.copies(cl.CommandCopyBufferToImage, to, c.region(to, c.At), from, source, func(r *runner) {
		r.enqueue("clEnqueueCopyBufferToImage", from.arg(), to.arg(), offset, c.At.arg(r), c.regionArg(r))
	})
}

func planFillImage(c *call) {
	v := c.view(c.On, imageView)
	pixel := newData(v.Format.Size(), int(c.ID))
	color := colorOf(v.Format, pixel)
	c.fills(cl.CommandFillImage, v, c.region(v, c.At), pixel, func(r *runner) {
		r.enqueue("clEnqueueFillImage", v.arg(), lend(r, color[:]...), c.At.arg(r), c.regionArg(r))
	})
}

// colorOf returns the bits of the four lanes that stand for a pixel.
func colorOf(f cl.Format, pixel []byte) (color [4]uint32) {
	size := channelSize(f)
	for i := range len(pixel) / size {
		value := uint32(unsignedAt(pixel[i*size:], size))
		unused := 32 - 8*size
		switch f.Type {
		case cl.SignedInt8, cl.SignedInt16:
			value = uint32(int32(value<<unused) >> unused)
		case cl.UnormInt8, cl.UnormInt16:
			value = math.Float32bits(float32(value) / float32(uint32(math.MaxUint32)>>unused))
		}
		color[i] = value
	}
	if f.Order == cl.BGRA {
		color[0], color[2] = color[2], color[0]
	}
	return color
}

func unsignedAt(data []byte, size int) uint64 {
	var word [8]byte
	copy(word[:], data[:size])
	return binary.LittleEndian.Uint64(word[:])
}

const normalized Form = "normalized"

type sampler struct {
	reference
	normalized bool
	addressing cl.AddressingMode
}

var addressingModes = []cl.AddressingMode{cl.AddressClampToEdge, cl.AddressClamp, cl.AddressRepeat, cl.AddressMirroredRepeat}

// planSampler makes one with the nearest filter, and the addressing mode at Value.
func planSampler(c *call) {
	require(len(c.m.Images) > 0 && c.Value < len(addressingModes) && (c.Value < 2 || c.has(normalized)))
	require(!c.has(withProperties) || c.m.since(2, 0))
	s := &sampler{normalized: c.has(normalized), addressing: addressingModes[c.Value]}
	c.makes(s, "Sampler")
	c.run = func(r *runner) {
		var coordinates uint64
		if s.normalized {
			coordinates = 1
		}
		if c.has(withProperties) {
			properties := lend(r, uint64(cl.SamplerNormalizedCoords), coordinates, uint64(cl.SamplerAddressingMode), uint64(s.addressing), 0)
			s.handle = r.create("clCreateSamplerWithProperties", cl.Word(r.context), properties)
		} else {
			s.handle = r.create("clCreateSampler", cl.Word(r.context), cl.Word(coordinates), cl.Word(s.addressing), cl.Word(cl.FilterNearest))
		}
	}
}
