package texel

import (
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Range holds the right answers for one number. A NaN in Lo stands for any NaN.
type Range struct {
	Lo, Hi float64
	OrZero bool // a subnormal, which an image may flush on any device
}

// Exactly returns the range of one value. The two zeros differ.
func Exactly(x float64) Range { return Range{Lo: x, Hi: x} }

// Allowed returns the range as a comparison takes it.
func (r Range) Allowed() utest.Allowed {
	if r.OrZero {
		return utest.Between(r.Lo, r.Hi).OrZero()
	}
	return utest.Between(r.Lo, r.Hi)
}

// Ranges are the right answers for a colour, or for the channels of a pixel.
type Ranges [4]Range

// Precision says how well a read must convert a normalized channel.
type Precision struct {
	Result ref.Format // float for read_imagef, half for read_imageh
	ULP    float64
}

// Read returns what read_image may give for a pixel.
func (c *Codec) Read(pixel []byte, p Precision) Ranges {
	color := Ranges{3: Exactly(1)}
	for _, ch := range c.channels {
		r := ch.read(ch.number(pixel), p)
		for _, lane := range ch.lanes {
			color[lane] = r
		}
	}
	return color
}

func (ch channel) read(number float64, p Precision) Range {
	v := ch.value(number)
	r := Exactly(v)
	switch ch.encoding {
	case srgb: // converted back, it must be within half a step
		r = Range{Lo: ch.value(number - 0.5), Hi: ch.value(number + 0.5)}
	case unorm, snorm:
		if v == 0 || math.Abs(v) == 1 {
			break
		}
		slack := p.ULP * p.Result.ULP(ref.Exact(v))
		if ch.bits < 8 { // the specification sets no bound for these, beyond keeping their precision
			slack = ch.value(0.5)
		}
		r = Range{Lo: v - slack, Hi: v + slack}
	}
	r.OrZero = p.Result.IsSubnormal(v)
	return r
}

// Write returns what [Codec.Stored] may give after write_image has stored a colour.
func (c *Codec) Write(color [4]float64) (numbers Ranges) {
	for i, ch := range c.channels {
		numbers[i] = ch.write(color[ch.lanes[0]])
	}
	return numbers
}

// WrongChannel returns the bytes of a pixel's first channel that is outside its range, and all the bytes that are inside.
// It passes over channels that share a byte, and those that may hold any NaN.
func (c *Codec) WrongChannel(pixel []byte, want Ranges) (got []byte, allowed [][]byte) {
	for i, ch := range c.channels {
		r := want[i]
		inside := func(x float64) bool { return r.Lo <= x && x <= r.Hi || r.OrZero && x == 0 }
		if ch.first%8 != 0 || ch.bits%8 != 0 || math.IsNaN(r.Lo) || inside(ch.number(pixel)) {
			continue
		}
		// A channel of 32 bits is stored exactly, or flushed.
		candidates := []uint64{uint64(int64(r.Lo)), uint64(math.Float32bits(float32(r.Lo))), 0, 1 << 31}
		if ch.bits < 32 {
			candidates = lo.RangeFrom[uint64](0, 1<<ch.bits)
		}
		for _, bits := range lo.Uniq(candidates) {
			other := make([]byte, c.Size)
			ch.store(other, bits)
			if inside(ch.number(other)) {
				allowed = append(allowed, other[ch.first/8:][:ch.bits/8])
			}
		}
		return pixel[ch.first/8:][:ch.bits/8], allowed
	}
	return nil, nil
}

// roundingSlack is how far, in steps, a normalized channel may be from the scaled colour.
const roundingSlack = 0.6

func (ch channel) write(x float64) Range {
	lo, hi := ch.limits()
	switch {
	case ch.encoding == floating:
		return ch.writeFloating(x)
	case ch.encoding == signed || ch.encoding == unsigned:
		return Exactly(min(max(x, lo), hi))
	case math.IsNaN(x): // as in a saturated conversion
		return Exactly(0)
	case ch.encoding == srgb && x < 0.0031308:
		x *= 12.92
	case ch.encoding == srgb:
		x = float64(1.055*ref.Pow(x, 1/2.4).Float64()) - 0.055
	}
	x = min(max(x*hi, lo), hi)
	// Through an integer, since a channel has no negative zero.
	r := Range{Lo: float64(int(math.Ceil(x - roundingSlack))), Hi: float64(int(math.Floor(x + roundingSlack)))}
	if ch.encoding == snorm { // the two lowest numbers both mean -1
		r.Hi = max(r.Hi, -hi)
	}
	return r
}

func (ch channel) writeFloating(x float64) Range {
	f := ch.format()
	if x == 0 || math.IsNaN(x) {
		return Exactly(x)
	}
	nearest, chopped := f.Round(ref.Exact(x), ref.ToNearestEven), f.Round(ref.Exact(x), ref.TowardZero)
	return Range{Lo: min(nearest, chopped), Hi: max(nearest, chopped), OrZero: f.IsSubnormal(x)}
}
