package texel

import (
	"math"

	"github.com/oclutest/oclutest/utest/cl"
)

// A Sampler is the state of a sampler_t.
type Sampler struct {
	Normalized bool
	Addressing cl.AddressingMode
	Filter     cl.FilterMode
}

// An Image is the host's copy of an image.
type Image struct {
	*Codec
	Extent [3]int // in pixels, as the region of a transfer
	Axes   int    // how many coordinates a sampler addresses; the next, if there is one, chooses a layer
	Data   []byte // tightly packed
}

// Pixels returns the number of pixels.
func (m *Image) Pixels() int { return m.Extent[0] * m.Extent[1] * m.Extent[2] }

// Place returns the coordinates of the i-th pixel.
func (m *Image) Place(i int) [3]int {
	return [3]int{i % m.Extent[0], i / m.Extent[0] % m.Extent[1], i / m.Extent[0] / m.Extent[1]}
}

// At returns the bytes of a pixel, or nil outside the image.
func (m *Image) At(place [3]int) []byte {
	index := 0
	for axis := 2; axis >= 0; axis-- {
		if place[axis] < 0 || place[axis] >= m.Extent[axis] {
			return nil
		}
		index = index*m.Extent[axis] + place[axis]
	}
	return m.Data[index*m.Size:][:m.Size]
}

// taps returns the two pixels along an axis that a coordinate selects, and the weight of the second.
func (s Sampler) taps(coordinate float64, size int) (first, second int, weight float64) {
	u := coordinate
	switch s.Addressing {
	case cl.AddressRepeat:
		u -= math.Floor(u)
	case cl.AddressMirroredRepeat:
		u = math.Abs(u - 2*math.RoundToEven(u/2))
	}
	if s.Normalized {
		u *= float64(size)
	}
	if s.Filter == cl.FilterLinear {
		u -= 0.5
		weight = u - math.Floor(u)
	}
	address := func(i int) int {
		switch s.Addressing {
		case cl.AddressRepeat:
			return (i + size) % size
		case cl.AddressClampToEdge, cl.AddressMirroredRepeat:
			return min(max(i, 0), size-1)
		}
		return i
	}
	return address(int(math.Floor(u))), address(int(math.Floor(u)) + 1), weight
}

// filterSlack is the error allowed to a linear filter of values between 0 and 1. The specification gives the
// formula and no bound, so this is several times what weights and results of 8 bits lose. A wrong pixel or weight is
// off by far more.
const filterSlack = 1.0 / 32

// Sample returns what read_image may give at some coordinates. Unless the sampler is unnormalized and takes the
// nearest pixel, the specification does not say how precise addressing is: stay away from where the pixel changes.
func (m *Image) Sample(s Sampler, coordinates [3]float64, p Precision) Ranges {
	var taps [2][3]int
	var weights [3]float64
	for axis, x := range coordinates {
		if axis < m.Axes {
			taps[0][axis], taps[1][axis], weights[axis] = s.taps(x, m.Extent[axis])
		} else {
			taps[0][axis] = min(max(int(math.RoundToEven(x)), 0), m.Extent[axis]-1)
		}
	}
	if s.Filter == cl.FilterNearest {
		if pixel := m.At(taps[0]); pixel != nil {
			return m.Read(pixel, p)
		}
		return Ranges{3: m.border}
	}

	var sum Ranges
	for corner := range 1 << m.Axes {
		place, weight := taps[0], 1.0
		for axis := range m.Axes {
			if corner>>axis&1 == 0 {
				weight *= 1 - weights[axis]
			} else {
				place[axis], weight = taps[1][axis], weight*weights[axis]
			}
		}
		color, spread := [4]float64{3: m.border.Lo}, m.border.Hi-m.border.Lo
		if pixel := m.At(place); pixel != nil {
			color, spread = m.Value(pixel), 0
		}
		for lane, v := range color {
			sum[lane].Lo += float64(weight * v)
			sum[lane].Hi += float64(weight * v)
		}
		sum[3].Hi += float64(weight * spread)
	}
	slack := m.slack()
	for lane, r := range sum {
		sum[lane] = Range{Lo: r.Lo - slack, Hi: r.Hi + slack}
	}
	return sum
}

// slack is filterSlack for the values of [Codec.Plain], or a step of the coarsest channel if that is more.
func (c *Codec) slack() float64 {
	slack := filterSlack
	for _, ch := range c.channels {
		switch ch.encoding {
		case floating, snorm:
			return 2 * filterSlack
		case unorm:
			slack = max(slack, ch.value(1))
		}
	}
	return slack
}
