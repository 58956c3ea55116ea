package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// Format is cl_image_format.
type Format struct {
	Order ChannelOrder
	Type  ChannelType
}

// String returns the order and the type, as in "CL_RGBA/CL_UNORM_INT8".
func (f Format) String() string { return f.Order.String() + "/" + f.Type.String() }

// Size returns the bytes in a pixel, or 0 if the order or the type is unknown.
func (f Format) Size() int {
	var channels int
	switch f.Order {
	case R, A, Intensity, Luminance, Depth:
		channels = 1
	case RG, RA, Rx:
		channels = 2
	case RGB, RGx, SRGB:
		channels = 3
	case RGBA, BGRA, ARGB, ABGR, RGBx, SRGBx, SRGBA, SBGRA:
		channels = 4
	}
	switch f.Type {
	case SnormInt8, UnormInt8, SignedInt8, UnsignedInt8:
		return channels
	case SnormInt16, UnormInt16, SignedInt16, UnsignedInt16, HalfFloat:
		return 2 * channels
	case SignedInt32, UnsignedInt32, Float:
		return 4 * channels
	case UnormShort565, UnormShort555:
		return 2 * min(1, channels)
	case UnormInt101010, UnormInt101010x2, UnormInt24:
		return 4 * min(1, channels)
	}
	return 0
}

// ImageDesc is cl_image_desc.
type ImageDesc struct {
	Type                     MemObjectType
	Width, Height, Depth     int
	ArraySize                int
	RowPitch, SlicePitch     int
	NumMipLevels, NumSamples uint32
	Buffer                   Mem
}

// Region returns the region of a transfer that covers the whole image.
func (d ImageDesc) Region() [3]int {
	switch d.Type {
	case MemObjectImage1DArray:
		return [3]int{d.Width, d.ArraySize, 1}
	case MemObjectImage2D:
		return [3]int{d.Width, d.Height, 1}
	case MemObjectImage2DArray:
		return [3]int{d.Width, d.Height, d.ArraySize}
	case MemObjectImage3D:
		return [3]int{d.Width, d.Height, d.Depth}
	}
	return [3]int{d.Width, 1, 1}
}

// CreateImage is clCreateImage.
func CreateImage(c Context, flags MemFlag, format Format, desc ImageDesc, host []byte) (Mem, error) {
	return createMem("clCreateImage", flags, host, Word(c), Word(flags), Pointer(&format), Pointer(&desc))
}

// CreateImageWithProperties is clCreateImageWithProperties.
func CreateImageWithProperties(c Context, props []Property, flags MemFlag, format Format, desc ImageDesc,
	host []byte,
) (Mem, error) {
	return createMem("clCreateImageWithProperties", flags, host, Word(c), properties(props), Word(flags),
		Pointer(&format), Pointer(&desc))
}

// GetSupportedImageFormats is clGetSupportedImageFormats.
func GetSupportedImageFormats(c Context, flags MemFlag, kind MemObjectType) ([]Format, error) {
	return list[Format]("clGetSupportedImageFormats", Word(c), Word(flags), Word(kind))
}

// EnqueueReadImage is clEnqueueReadImage.
func EnqueueReadImage[E any](q Queue, m Mem, blocking bool, origin, region [3]int, rowPitch, slicePitch int,
	dst []E, wait []Event, event *Event,
) error {
	return enqueue("clEnqueueReadImage", wait, event, Word(q), Word(m), boolean(blocking), Pointer(&origin),
		Pointer(&region), Word(rowPitch), Word(slicePitch), hostData(q, blocking, dst))
}

// EnqueueWriteImage is clEnqueueWriteImage.
func EnqueueWriteImage[E any](q Queue, m Mem, blocking bool, origin, region [3]int, rowPitch, slicePitch int,
	src []E, wait []Event, event *Event,
) error {
	return enqueue("clEnqueueWriteImage", wait, event, Word(q), Word(m), boolean(blocking), Pointer(&origin),
		Pointer(&region), Word(rowPitch), Word(slicePitch), hostData(q, blocking, src))
}

// EnqueueFillImage is clEnqueueFillImage.
func EnqueueFillImage[E float32 | int32 | uint32](q Queue, m Mem, color [4]E, origin, region [3]int,
	wait []Event, event *Event,
) error {
	return enqueue("clEnqueueFillImage", wait, event, Word(q), Word(m), Pointer(&color), Pointer(&origin),
		Pointer(&region))
}

// EnqueueCopyImage is clEnqueueCopyImage.
func EnqueueCopyImage(q Queue, src, dst Mem, srcOrigin, dstOrigin, region [3]int, wait []Event, event *Event) error {
	return enqueue("clEnqueueCopyImage", wait, event, Word(q), Word(src), Word(dst), Pointer(&srcOrigin),
		Pointer(&dstOrigin), Pointer(&region))
}

// EnqueueCopyImageToBuffer is clEnqueueCopyImageToBuffer.
func EnqueueCopyImageToBuffer(q Queue, src, dst Mem, origin, region [3]int, offset int, wait []Event,
	event *Event,
) error {
	return enqueue("clEnqueueCopyImageToBuffer", wait, event, Word(q), Word(src), Word(dst), Pointer(&origin),
		Pointer(&region), Word(offset))
}

// EnqueueCopyBufferToImage is clEnqueueCopyBufferToImage.
func EnqueueCopyBufferToImage(q Queue, src, dst Mem, offset int, origin, region [3]int, wait []Event,
	event *Event,
) error {
	return enqueue("clEnqueueCopyBufferToImage", wait, event, Word(q), Word(src), Word(dst), Word(offset),
		Pointer(&origin), Pointer(&region))
}

// MappedImage is a mapped region of an image. Data runs from its first pixel to the end of its last.
type MappedImage struct {
	Data                 []byte
	RowPitch, SlicePitch int
}

// EnqueueMapImage is clEnqueueMapImage.
func EnqueueMapImage(q Queue, m Mem, blocking bool, flags MapFlags, origin, region [3]int, wait []Event,
	event *Event,
) (MappedImage, error) {
	var mapped MappedImage
	address, err := Create[uintptr]("clEnqueueMapImage", Word(q), Word(m), boolean(blocking), Word(flags),
		Pointer(&origin), Pointer(&region), Pointer(&mapped.RowPitch), Pointer(&mapped.SlicePitch), Word(len(wait)),
		Slice(wait), Pointer(event))
	if err != nil {
		return mapped, err
	}
	pixel, err := Info(Image(m), ImageElementSize)
	if err != nil {
		return mapped, err
	}
	rowStep := mapped.RowPitch
	if kind, _ := Info(m, MemType); kind == MemObjectImage1DArray {
		rowStep = mapped.SlicePitch // its second coordinate counts slices
	}
	mapped.Data = icd.Memory[byte](address, region[0]*pixel+(region[1]-1)*rowStep+(region[2]-1)*mapped.SlicePitch)
	return mapped, nil
}

// CreateSampler is clCreateSampler.
func CreateSampler(c Context, normalized bool, addressing AddressingMode, filter FilterMode) (Sampler, error) {
	return Create[Sampler]("clCreateSampler", Word(c), boolean(normalized), Word(addressing), Word(filter))
}

// CreateSamplerWithProperties is clCreateSamplerWithProperties.
func CreateSamplerWithProperties(c Context, props []Property) (Sampler, error) {
	return Create[Sampler]("clCreateSamplerWithProperties", Word(c), properties(props))
}
