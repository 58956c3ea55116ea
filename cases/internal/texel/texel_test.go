package texel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

var full = Precision{ref.Float, 1.5}

func codec(order cl.ChannelOrder, channel cl.ChannelType) *Codec {
	return For(cl.Format{Order: order, Type: channel})
}

func everyCodec() (codecs []*Codec) {
	for order := range orders {
		for channel := range types {
			if c := codec(order, channel); !c.IsSRGB() || channel == cl.UnormInt8 {
				codecs = append(codecs, c)
			}
		}
	}
	return append(codecs, codec(cl.RGB, cl.UnormShort565), codec(cl.RGBx, cl.UnormShort555),
		codec(cl.RGB, cl.UnormInt101010), codec(cl.RGBA, cl.UnormInt101010x2))
}

func TestChannelsLieWhereTheSpecificationSays(t *testing.T) {
	for _, c := range []struct {
		*Codec
		pixel []byte
		want  [4]float64
	}{
		{codec(cl.BGRA, cl.UnsignedInt8), []byte{1, 2, 3, 4}, [4]float64{3, 2, 1, 4}},
		{codec(cl.ARGB, cl.SignedInt8), []byte{1, 2, 3, 0xff}, [4]float64{2, 3, -1, 1}},
		{codec(cl.RA, cl.SnormInt16), []byte{0, 0x80, 0xff, 0x7f}, [4]float64{-1, 0, 0, 1}},
		{codec(cl.Luminance, cl.HalfFloat), []byte{0, 0xc0}, [4]float64{-2, -2, -2, 1}},
		{codec(cl.Intensity, cl.UnormInt8), []byte{51}, [4]float64{0.2, 0.2, 0.2, 0.2}},
		{codec(cl.RGB, cl.UnormShort565), []byte{0xe0, 0x07}, [4]float64{0, 1, 0, 1}},
		{codec(cl.RGBx, cl.UnormShort555), []byte{0x00, 0xfc}, [4]float64{1, 0, 0, 1}},
		{codec(cl.RGB, cl.UnormInt101010), []byte{0xff, 0x03, 0, 0xc0}, [4]float64{0, 0, 1, 1}},
		{codec(cl.RGBA, cl.UnormInt101010x2), []byte{0, 0, 0xc0, 0xff}, [4]float64{1, 0, 0, 0}},
	} {
		if got := c.Value(c.pixel); got != c.want {
			t.Errorf("%v, % x: got %v, want %v", c.Format, c.pixel, got, c.want)
		}
	}
}

func TestAPlainPixelSurvivesAReadAndAWrite(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range everyCodec() {
		for range 200 {
			pixel := c.Plain(rng, 1)
			read := c.Read(pixel, full)
			if !read.Holds(c.Value(pixel)) || !bytes.Equal(c.ClearPadding(bytes.Clone(pixel)), pixel) {
				t.Fatalf("%v, % x: reads as %v, and is worth %v", c.Format, pixel, read, c.Value(pixel))
			}
			for _, color := range [][4]float64{c.Value(pixel), c.Unambiguous(pixel)} {
				if written := c.Write(color); !written.Holds(c.Stored(pixel)) {
					t.Fatalf("%v, % x: %v is written as %v", c.Format, pixel, color, written)
				}
			}
		}
	}
}

func TestHardPixelsHaveEveryValueOfAByte(t *testing.T) {
	data := codec(cl.RGBA, cl.UnormInt8).Hard(rand.New(rand.NewPCG(1, 2)), 256)
	seen := map[[2]int]bool{}
	for i, b := range data {
		seen[[2]int{i % 4, int(b)}] = true
	}
	if len(seen) != 4*256 {
		t.Errorf("the channels have %d values in all", len(seen))
	}
}

func TestWritesRoundAndSaturate(t *testing.T) {
	for _, c := range []struct {
		channel      cl.ChannelType
		x            float64
		right, wrong []float64
	}{
		{cl.UnormInt8, 0.5, []float64{127, 128}, []float64{126, 129}},
		{cl.UnormInt8, 100.7 / 255, []float64{101}, []float64{100}},
		{cl.UnormInt16, -3, []float64{0}, []float64{1, 65535}},
		{cl.UnormInt8, math.NaN(), []float64{0}, []float64{255}},
		{cl.SnormInt8, -2, []float64{-128, -127}, []float64{-126}},
		{cl.SignedInt8, 128, []float64{127}, []float64{-128}},
		{cl.UnsignedInt16, 1 << 31, []float64{65535}, []float64{0}},
		{cl.HalfFloat, 65520, []float64{65504, math.Inf(1)}, []float64{65472}},
		{cl.HalfFloat, 1 + 0x1p-12, []float64{1}, []float64{1 + 0x1p-10}},
		{cl.HalfFloat, 0x1p-20, []float64{0x1p-20, 0}, []float64{0x1p-14}},
		{cl.Float, math.Copysign(0, -1), []float64{math.Copysign(0, -1)}, []float64{0}},
	} {
		r := codec(cl.R, c.channel).Write([4]float64{c.x})[0]
		for i, stored := range append(c.right, c.wrong...) {
			if r.Holds(stored) != (i < len(c.right)) {
				t.Errorf("%v of %v: the range is %v, which misjudges %v", c.channel, c.x, r, stored)
			}
		}
	}
}

func TestSamplersTakeThePixelsOfTheFormulas(t *testing.T) {
	row := Image{codec(cl.R, cl.UnormInt8), [3]int{4, 2, 1}, 1, []byte{51, 102, 153, 255, 0, 0, 0, 0}}
	for _, c := range []struct {
		Sampler
		x, layer, want float64
	}{
		{Sampler{false, cl.AddressClampToEdge, cl.FilterNearest}, 9, 0.5, 1},
		{Sampler{false, cl.AddressClamp, cl.FilterNearest}, -0.01, -7, 0},
		{Sampler{false, cl.AddressNone, cl.FilterNearest}, 1, 0.51, 0},
		{Sampler{false, cl.AddressClamp, cl.FilterLinear}, 4.25, 0, 0.25},
		{Sampler{true, cl.AddressRepeat, cl.FilterNearest}, -0.3, 0, 0.6},
		{Sampler{true, cl.AddressRepeat, cl.FilterLinear}, 3, 0, 0.6},
		{Sampler{true, cl.AddressMirroredRepeat, cl.FilterNearest}, -0.3, 0, 0.4},
		{Sampler{true, cl.AddressMirroredRepeat, cl.FilterLinear}, 1.25, 0, 0.8},
	} {
		if red := row.Sample(c.Sampler, [3]float64{c.x, c.layer}, full)[0]; !red.Holds(c.want) || red.Holds(c.want+0.04) {
			t.Errorf("%v at %v in layer %v: got %v, want %v", c.Sampler, c.x, c.layer, red, c.want)
		}
	}
}

func TestALinearFilterGivesThePixelAtItsCentre(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, c := range everyCodec() {
		m := Image{c, [3]int{3, 4, 5}, 3, c.Plain(rng, 60)}
		place := m.Place(rng.IntN(m.Pixels()))
		var centre [3]float64
		for axis, i := range place {
			centre[axis] = (float64(i)+0.5)/float64(m.Extent[axis]) + 2*float64(rng.IntN(5)-2)
		}
		for _, addressing := range []cl.AddressingMode{cl.AddressRepeat, cl.AddressMirroredRepeat} {
			got := m.Sample(Sampler{true, addressing, cl.FilterLinear}, centre, full)
			if want := c.Value(m.At(place)); c.Class == Float && !got.Holds(want) {
				t.Errorf("%v, %v at %v: got %v, want %v", c.Format, addressing, centre, got, want)
			}
		}
	}
}

func (r Range) Holds(x float64) bool {
	w := check.Between(cltype.Double, r.Lo, r.Hi)
	w.OrZero = r.OrZero
	return w.Allows(cltype.Double, math.Float64bits(x))
}

func (r Ranges) Holds(x [4]float64) bool {
	return r[0].Holds(x[0]) && r[1].Holds(x[1]) && r[2].Holds(x[2]) && r[3].Holds(x[3])
}
