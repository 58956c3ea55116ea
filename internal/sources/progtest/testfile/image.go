package testfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// Image is the shape and format of a 2D image. Its Data has an element for each pixel, as memory holds it.
type Image struct {
	Width, Height int
	Format        cl.Format
}

// Sampler is how a sampler reads an image.
type Sampler struct {
	Normalized bool
	Addressing cl.AddressingMode
	Filter     cl.FilterMode
}

var (
	channelCounts = map[cl.ChannelOrder]int{
		cl.R: 1, cl.A: 1, cl.Intensity: 1, cl.Luminance: 1, cl.Depth: 1,
		cl.RG: 2, cl.RA: 2, cl.Rx: 2,
		cl.RGB: 3, cl.RGx: 3, cl.SRGB: 3,
		cl.RGBA: 4, cl.BGRA: 4, cl.ARGB: 4, cl.ABGR: 4, cl.RGBx: 4, cl.SRGBA: 4, cl.SBGRA: 4, cl.SRGBx: 4,
	}
	channelSizes = map[cl.ChannelType]int{
		cl.SnormInt8: 1, cl.UnormInt8: 1, cl.SignedInt8: 1, cl.UnsignedInt8: 1,
		cl.SnormInt16: 2, cl.UnormInt16: 2, cl.SignedInt16: 2, cl.UnsignedInt16: 2, cl.HalfFloat: 2,
		cl.SignedInt32: 4, cl.UnsignedInt32: 4, cl.Float: 4,
	}
	packedPixelSizes = map[cl.ChannelType]int{
		cl.UnormShort565: 2, cl.UnormShort555: 2, cl.UnormInt101010: 4, cl.UnormInt101010x2: 4,
	}

	channelOrders   = byWord("CL_", lo.Keys(channelCounts)...)
	channelTypes    = byWord("CL_", append(lo.Keys(channelSizes), lo.Keys(packedPixelSizes)...)...)
	filterModes     = byWord("CL_FILTER_", cl.FilterNearest, cl.FilterLinear)
	addressingModes = byWord("CL_ADDRESS_",
		cl.AddressNone, cl.AddressClampToEdge, cl.AddressClamp, cl.AddressRepeat, cl.AddressMirroredRepeat)
)

// byWord indexes OpenCL's constants by the words that a file has for them.
func byWord[C fmt.Stringer](prefix string, constants ...C) map[string]C {
	return lo.KeyBy(constants, func(c C) string { return strings.ToLower(strings.TrimPrefix(c.String(), prefix)) })
}

// A property reads the word after its name.
type property func(e *entry, name string) error

func oneOf[V any](into *V, choices map[string]V) property {
	return func(e *entry, name string) (err error) {
		*into, err = choose(e, name, choices)
		return err
	}
}

func extent(into *int) property {
	return func(e *entry, name string) (err error) {
		*into, err = e.count(name, 1, MaxBufferBytes)
		return err
	}
}

// readProperties reads each property once, in any order.
func readProperties(e *entry, missing map[string]property) error {
	for len(missing) > 0 {
		name := e.peek()
		if name == "" || name == "tolerance" {
			return e.errorf("%s lacks %s; add each with its value, after a backslash if on another line",
				e.key, strings.Join(slices.Sorted(maps.Keys(missing)), ", "))
		}
		read, err := choose(e, "or repeated word", missing)
		if err != nil {
			return err
		}
		if err := read(e, name); err != nil {
			return err
		}
		delete(missing, name)
	}
	return nil
}

func (s *Sampler) read(e *entry) error {
	return readProperties(e, map[string]property{
		"normalized_coords": oneOf(&s.Normalized, booleans),
		"addressing_mode":   oneOf(&s.Addressing, addressingModes),
		"filter_mode":       oneOf(&s.Filter, filterModes),
	})
}

func (i *Image) read(e *entry, d *Data, output bool) error {
	if err := d.readType(e); err != nil {
		return err
	}
	repeated, err := d.readContents(e, output)
	if err != nil {
		return err
	}
	if d.Fill == Null {
		return e.errorf("an image cannot be NULL; write repeat 0 or random")
	}
	err = readProperties(e, map[string]property{
		"image_type":              oneOf(new(bool), map[string]bool{"2d": true}),
		"image_width":             extent(&i.Width),
		"image_height":            extent(&i.Height),
		"image_channel_order":     oneOf(&i.Format.Order, channelOrders),
		"image_channel_data_type": oneOf(&i.Format.Type, channelTypes),
	})
	if err != nil {
		return err
	}
	if i.Width > MaxBufferBytes/d.Type.Size()/i.Height {
		return errorAt(e.line, "%d × %d pixels of %s exceed the limit of %d MiB for an image; use fewer",
			i.Width, i.Height, d.Type, MaxBufferBytes>>20)
	}
	pixel, packed := packedPixelSizes[i.Format.Type]
	if !packed {
		pixel = channelCounts[i.Format.Order] * channelSizes[i.Format.Type]
	}
	if pixel != d.Type.Size() {
		return errorAt(e.line, "a pixel of %v, %v takes %d bytes and %s takes %d; use the type that holds one pixel",
			i.Format.Order, i.Format.Type, pixel, d.Type, d.Type.Size())
	}
	d.Count = i.Width * i.Height
	return d.checkLength(e, repeated)
}
