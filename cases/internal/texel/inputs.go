package texel

import (
	"math"
	"math/rand/v2"

	"github.com/oclutest/oclutest/utest/ref"
)

// pixels makes n pixels from the bits of each channel k of each pixel i.
func (c *Codec) pixels(n int, bits func(ch channel, i, k int) uint64) []byte {
	data := make([]byte, n*c.Size)
	for i := range n {
		for k, ch := range c.channels {
			ch.store(data[i*c.Size:], bits(ch, i, k))
		}
	}
	return data
}

// Plain returns random pixels that survive a conversion to a colour and back, which is how a device may copy them.
// Floating channels lie between -2 and 2.
func (c *Codec) Plain(rng *rand.Rand, n int) []byte {
	return c.pixels(n, func(ch channel, _, _ int) uint64 {
		bits := rng.Uint64() & ch.mask()
		switch {
		case ch.encoding == floating: // any sign and fraction, in one of the four binades below 2
			f := ch.format()
			fraction := f.Precision() - 1
			return bits&^(ch.mask()/2>>fraction<<fraction) | uint64(f.MaxExp()-rng.IntN(4))<<fraction
		case ch.encoding == snorm && bits == ch.mask()/2+1:
			return bits + 1
		}
		return bits
	})
}

// Hard returns pixels that try a read: every value of a channel if there are pixels enough, else its edge values and
// then random bits.
func (c *Codec) Hard(rng *rand.Rand, n int) []byte {
	edges := make([][]uint64, len(c.channels))
	for k, ch := range c.channels {
		edges[k] = ch.edges()
	}
	return c.pixels(n, func(ch channel, i, k int) uint64 {
		switch {
		case uint64(n) > ch.mask():
			return uint64(i*(2*k+1) + 85*k) // an odd multiple permutes the values
		case i < len(edges[k]):
			return edges[k][(i+k)%len(edges[k])]
		}
		return rng.Uint64()
	})
}

func (ch channel) edges() []uint64 {
	top := ch.mask()/2 + 1
	edges := []uint64{0, 1, 2, top - 2, top - 1, top, top + 1, top + 2, ch.mask() - 1, ch.mask()}
	if f := ch.format(); ch.encoding == floating {
		for _, x := range []float64{1, f.Max(), f.MinNormal(), f.MinNormal() - f.MinSubnormal(), math.Inf(1)} {
			edges = append(edges, f.Bits(x), f.Bits(-x))
		}
	}
	return edges
}

var edgeColors = map[Class][]float64{
	Signed:   {0, 1, -1, 127, 128, -128, -129, 255, 256, 32767, 32768, -32768, -32769, 65536, math.MaxInt32, math.MinInt32},
	Unsigned: {0, 1, 127, 128, 255, 256, 32767, 32768, 65535, 65536, math.MaxInt32, 1 << 31, math.MaxUint32},
	Float: {
		0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 1.5, -1.5, 1 - 0x1p-24, 1 + 0x1p-23, 0x1p-14, 0x1p-15, 0x1p-24, 0x1p-126,
		0x1p-140, 65504, 65519, 65520, -65520, 0x1p31, -0x1p32, math.MaxFloat32, math.Inf(1), math.Inf(-1),
	},
}

// Colors returns colours that try a write: edge values, then random ones in and around the channels' range. A float
// colour is rounded to f. Where one channel stands for several lanes, those are equal.
func (c *Codec) Colors(rng *rand.Rand, n int, f ref.Format) [][4]float64 {
	edges := edgeColors[c.Class]
	colors := make([][4]float64, n)
	for i := range colors {
		color := &colors[i]
		for lane := range color {
			color[lane] = c.randomLane(rng)
			if i < len(edges) {
				color[lane] = edges[(i+3*lane)%len(edges)]
			}
			if c.Class == Float {
				color[lane] = f.FromBits(f.Bits(color[lane]))
			}
		}
		for _, lane := range c.channels[0].lanes {
			color[lane] = color[c.channels[0].lanes[0]]
		}
	}
	return colors
}

// Unambiguous returns a colour that becomes a plain pixel whether a conversion rounds it or cuts it short.
func (c *Codec) Unambiguous(pixel []byte) [4]float64 {
	color := [4]float64{3: 1}
	for _, ch := range c.channels {
		number := ch.number(pixel)
		if _, hi := ch.limits(); ch.encoding <= srgb && math.Abs(number) < hi {
			number += math.Copysign(0.25, number)
		}
		for _, lane := range ch.lanes {
			color[lane] = ch.value(number)
		}
	}
	return color
}

func (c *Codec) randomLane(rng *rand.Rand) float64 {
	// The shift leaves about half of the integers in the channel's range.
	ch := c.channels[0]
	shift := max(0, 32-ch.bits-1)
	switch ch.encoding {
	case signed:
		return float64(int32(rng.Uint32()) >> shift)
	case unsigned:
		return float64(rng.Uint32() >> shift)
	case floating:
		return math.Ldexp(float64(2*float64(rng.Float64()))-1, rng.IntN(40)-22)
	case snorm:
		return float64(2.2*rng.Float64()) - 1.1
	}
	return float64(1.1*rng.Float64()) - 0.05
}
