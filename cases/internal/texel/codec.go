// Package texel is the CPU reference for images: how a format lays out a pixel, what reading and writing one may
// give, and which pixels a sampler takes.
package texel

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Class is the type in which a kernel sees a format's colours. It is spelled as the suffix of read_image.
type Class string

// The classes.
const (
	Float    Class = "f"
	Signed   Class = "i"
	Unsigned Class = "ui"
)

type encoding uint8

const (
	unorm encoding = iota // the normalized ones come first
	snorm
	srgb
	signed
	unsigned
	floating
)

// A channel is a run of bits in a little-endian pixel.
type channel struct {
	encoding    encoding
	first, bits int
	lanes       []int // of a colour
}

// A Codec describes the pixels of one format.
type Codec struct {
	Format cl.Format
	Class  Class
	Size   int // of a pixel, in bytes

	channels []channel
	border   Range // the alpha outside the image
}

// orders spells each order's channels as they lie in memory.
var orders = map[cl.ChannelOrder]string{
	cl.R: "r", cl.A: "a", cl.RG: "rg", cl.RA: "ra", cl.RGB: "rgb", cl.RGBA: "rgba", cl.BGRA: "bgra", cl.ARGB: "argb",
	cl.ABGR: "abgr", cl.Intensity: "i", cl.Luminance: "l", cl.Rx: "rx", cl.RGx: "rgx", cl.RGBx: "rgbx", cl.Depth: "r",
	cl.SRGB: "rgb", cl.SRGBx: "rgbx", cl.SRGBA: "rgba", cl.SBGRA: "bgra",
}

var lanesOf = map[rune][]int{'r': {0}, 'g': {1}, 'b': {2}, 'a': {3}, 'l': {0, 1, 2}, 'i': {0, 1, 2, 3}}

var types = map[cl.ChannelType]channel{
	cl.UnormInt8: {encoding: unorm, bits: 8}, cl.UnormInt16: {encoding: unorm, bits: 16},
	cl.SnormInt8: {encoding: snorm, bits: 8}, cl.SnormInt16: {encoding: snorm, bits: 16},
	cl.SignedInt8: {encoding: signed, bits: 8}, cl.UnsignedInt8: {encoding: unsigned, bits: 8},
	cl.SignedInt16: {encoding: signed, bits: 16}, cl.UnsignedInt16: {encoding: unsigned, bits: 16},
	cl.SignedInt32: {encoding: signed, bits: 32}, cl.UnsignedInt32: {encoding: unsigned, bits: 32},
	cl.HalfFloat: {encoding: floating, bits: 16}, cl.Float: {encoding: floating, bits: 32},
}

// packed holds the first bit and the width of red, green, blue and alpha.
var packed = map[cl.ChannelType][][2]int{
	cl.UnormShort565:    {{11, 5}, {5, 6}, {0, 5}},
	cl.UnormShort555:    {{10, 5}, {5, 5}, {0, 5}},
	cl.UnormInt101010:   {{20, 10}, {10, 10}, {0, 10}},
	cl.UnormInt101010x2: {{22, 10}, {12, 10}, {2, 10}, {0, 2}},
}

// For returns the codec of a format, or nil for one that the core specification does not lay out.
func For(format cl.Format) *Codec {
	c := &Codec{Format: format, Class: Float, Size: format.Size(), border: Exactly(1)}
	order := orders[format.Order]
	if order == "" {
		return nil
	}
	for lane, field := range packed[format.Type] {
		c.channels = append(c.channels, channel{unorm, field[0], field[1], []int{lane}})
	}
	for i, letter := range order {
		ch, ok := types[format.Type]
		if !ok || letter == 'x' {
			continue
		}
		ch.first, ch.lanes = i*ch.bits, lanesOf[letter]
		if c.IsSRGB() && letter != 'a' {
			ch.encoding = srgb
		}
		c.channels = append(c.channels, ch)
	}
	if len(c.channels) == 0 {
		return nil
	}
	switch c.channels[0].encoding {
	case signed:
		c.Class = Signed
	case unsigned:
		c.Class = Unsigned
	}
	if strings.ContainsAny(order, "aix") {
		c.border = Exactly(0)
	} else if format.Order == cl.SRGB { // the specification's list of border colours leaves it out
		c.border = Range{Lo: 0, Hi: 1}
	}
	return c
}

// Name returns the format as the name of a part, such as rgba/unorm_int8.
func (c *Codec) Name() string {
	return strings.ToLower(strings.ReplaceAll(c.Format.String(), "CL_", ""))
}

// IsSRGB reports whether the colours are stored in the sRGB space.
func (c *Codec) IsSRGB() bool { return cl.SRGB <= c.Format.Order && c.Format.Order <= cl.SBGRA }

// IsFloating reports whether the channels are floats or halves.
func (c *Codec) IsFloating() bool { return c.channels[0].encoding == floating }

func (ch channel) mask() uint64 { return 1<<ch.bits - 1 }

func (ch channel) load(pixel []byte) uint64 {
	var word uint64
	for i := (ch.first + ch.bits - 1) / 8; i >= ch.first/8; i-- {
		word = word<<8 | uint64(pixel[i])
	}
	return word >> (ch.first % 8) & ch.mask()
}

// store sets the channel's bits, which must be clear.
func (ch channel) store(pixel []byte, bits uint64) {
	word := (bits & ch.mask()) << (ch.first % 8)
	for i := ch.first / 8; word != 0; i, word = i+1, word>>8 {
		pixel[i] |= byte(word)
	}
}

func (ch channel) format() ref.Format {
	if ch.bits == 16 {
		return ref.Half
	}
	return ref.Float
}

// limits returns the least and the greatest integer that the channel holds.
func (ch channel) limits() (lo, hi float64) {
	if ch.encoding == snorm || ch.encoding == signed {
		return -float64(ch.mask()/2 + 1), float64(ch.mask() / 2)
	}
	return 0, float64(ch.mask())
}

// number returns what the channel holds, before any scaling.
func (ch channel) number(pixel []byte) float64 {
	bits := ch.load(pixel)
	switch ch.encoding {
	case floating:
		return ch.format().FromBits(bits)
	case snorm, signed:
		return float64(int64(bits<<(64-ch.bits)) >> (64 - ch.bits))
	}
	return float64(bits)
}

// value returns the exact meaning of a number that the channel holds.
func (ch channel) value(number float64) float64 {
	_, scale := ch.limits()
	switch x := number / scale; ch.encoding {
	case unorm, snorm:
		return max(-1, x)
	case srgb:
		if x <= 0.04045 {
			return x / 12.92
		}
		return ref.Pow((x+0.055)/1.055, 2.4).Float64()
	}
	return number
}

// Stored returns the numbers in a pixel's channels, in the order of the format's name.
func (c *Codec) Stored(pixel []byte) (numbers [4]float64) {
	for i, ch := range c.channels {
		numbers[i] = ch.number(pixel)
	}
	return numbers
}

// Value returns the exact colour of a pixel.
func (c *Codec) Value(pixel []byte) [4]float64 {
	color := [4]float64{3: 1}
	for _, ch := range c.channels {
		v := ch.value(ch.number(pixel))
		for _, lane := range ch.lanes {
			color[lane] = v
		}
	}
	return color
}

// IsPadded reports whether a pixel has bits that belong to no channel.
func (c *Codec) IsPadded() bool {
	return lo.SumBy(c.channels, func(ch channel) int { return ch.bits }) < 8*c.Size
}

// ClearPadding zeroes the bits of some pixels that belong to no channel, and so need not be kept. It returns them.
func (c *Codec) ClearPadding(pixels []byte) []byte {
	used, bits := make([]byte, c.Size), 0
	for _, ch := range c.channels {
		ch.store(used, ch.mask())
		bits += ch.bits
	}
	for i := 0; bits < 8*c.Size && i < len(pixels); i++ {
		pixels[i] &= used[i%c.Size]
	}
	return pixels
}
