package image

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// modes lists the samplers whose results are defined: the repeating ones need normalized coordinates.
func modes(normalized bool, filters ...cl.FilterMode) (list []texel.Sampler) {
	for addressing := cl.AddressNone; addressing <= lo.Ternary(normalized, cl.AddressMirroredRepeat, cl.AddressClamp); addressing++ {
		for _, filter := range filters {
			list = append(list, texel.Sampler{Normalized: normalized, Addressing: addressing, Filter: filter})
		}
	}
	return list
}

func allModes() []texel.Sampler {
	return append(modes(false, cl.FilterNearest, cl.FilterLinear), modes(true, cl.FilterNearest, cl.FilterLinear)...)
}

// modeName returns a name such as normalized/repeat/linear.
func modeName(s texel.Sampler) string {
	return lo.Ternary(s.Normalized, "normalized/", "unnormalized/") + strings.ToLower(
		strings.TrimPrefix(s.Addressing.String(), "CL_ADDRESS_")+"/"+strings.TrimPrefix(s.Filter.String(), "CL_FILTER_"))
}

func init() { utest.RegisterLazily(registerSample, "api/image", "api/sampler") }

func registerSample() {
	for _, k := range kernelKinds {
		if k == image1DBuffer {
			continue
		}
		for _, s := range allModes() {
			k.register("api/sampler/"+modeName(s), func(t *utest.T) { k.sample(t, s, texel.Float, k.points(t, s, fraction), k.typical) })
		}
		for _, s := range modes(false, cl.FilterNearest) {
			k.register("api/sampler/integer/"+strings.Split(modeName(s), "/")[1], func(t *utest.T) {
				t.Part("near", func() { k.sample(t, s, texel.Signed, k.points(t, s, integer), k.typical) })
				if s.Addressing != cl.AddressNone {
					t.Part("far", func() { k.sample(t, s, texel.Signed, k.points(t, s, far), k.typical) })
				}
			})
		}
		if k.layered() {
			k.register("api/sampler/layer", k.chooseLayers)
		}
	}
	// The cases above try typical formats. These try all, in what a format decides: conversion, filter and border.
	for name, s := range map[string]texel.Sampler{
		"nearest": {Addressing: cl.AddressClampToEdge, Filter: cl.FilterNearest},
		"linear":  {Addressing: cl.AddressClampToEdge, Filter: cl.FilterLinear},
		"border":  {Addressing: cl.AddressClamp, Filter: cl.FilterNearest},
	} {
		image2D.register("api/sampler/every_format/"+name, func(t *utest.T) {
			image2D.sample(t, s, texel.Float, image2D.points(t, s, fraction), image2D.fits)
		})
	}
	for name, list := range map[string][]texel.Sampler{
		"unnormalized":       modes(false, cl.FilterNearest, cl.FilterLinear),
		"normalized_nearest": modes(true, cl.FilterNearest),
		"normalized_linear":  modes(true, cl.FilterLinear),
	} {
		utest.Register("api/sampler/declared/"+name, func(t *utest.T) { declared(t, name, list) }, images)
	}
}

const samples = 256

// A chooser returns a coordinate along an axis of some size, in pixels.
type chooser func(rng *rand.Rand, s texel.Sampler, size int) float64

// pixel returns one that is often at the edge of the image or of one of its repetitions.
func pixel(rng *rand.Rand, s texel.Sampler, size int) int {
	if s.Addressing == cl.AddressNone {
		return lo.Ternary(rng.IntN(4) == 0, rng.IntN(2)*(size-1), rng.IntN(size))
	}
	switch rng.IntN(8) {
	case 0, 1, 2:
		return rng.IntN(2)*size - rng.IntN(2)
	case 3:
		return (rng.IntN(7)-3)*size + rng.IntN(4) - 2
	case 4:
		return rng.IntN(5*size) - 2*size
	}
	return rng.IntN(size)
}

func integer(rng *rand.Rand, s texel.Sampler, size int) float64 { return float64(pixel(rng, s, size)) }

func far(rng *rand.Rand, _ texel.Sampler, size int) float64 {
	return []float64{math.MinInt32, math.MaxInt32, -1 << 16, 1 << 16, float64(rng.IntN(size))}[rng.IntN(5)]
}

// margin is how far, in pixels, a point stays from where a sampler moves on to another pixel. The specification leaves the
// precision of such addressing undefined (Image Addressing and Filtering), and Khronos's conformance tests allow 0.1.
const margin = 3.0 / 16

func fraction(rng *rand.Rand, s texel.Sampler, size int) float64 {
	i := float64(pixel(rng, s, size))
	if !s.Normalized && s.Filter == cl.FilterNearest {
		// Only here must addressing be exact, so only here are the pixel's very ends tried.
		last := float64(math.Nextafter32(float32(i+1), float32(i)))
		if i == -1 {
			last = -0x1p-20 // the float next to zero is subnormal
		}
		return []float64{i, last, i + 0.5, i + float64(float64(rng.IntN(256))/256)}[rng.IntN(4)]
	}
	u := i + float64(float64(2*rng.IntN(8)+1)/16)
	switch {
	case s.Filter == cl.FilterNearest:
		u = min(max(u, i+margin), i+1-margin)
	case s.Addressing == cl.AddressNone: // both neighbours must be inside
		u = min(max(u, 0.5+margin), float64(size)-0.5-margin)
	}
	if s.Normalized {
		u /= float64(size)
	}
	return float64(float32(u))
}

// points returns coordinates for a sampler. In an array they name each layer exactly.
func (k kind) points(t *utest.T, s texel.Sampler, choose chooser) [][3]float64 {
	return lo.Times(samples, func(int) (p [3]float64) {
		for axis := range k.axes {
			p[axis] = choose(t.Rand(), s, k.extent[axis])
		}
		if k.layered() {
			p[k.axes] = float64(t.Rand().IntN(k.extent[k.axes]))
		}
		return p
	})
}

// filters reports whether the specification defines a sampler's result for a format.
func filters(t *utest.T, s texel.Sampler, c *texel.Codec) bool {
	return s.Filter == cl.FilterNearest || c.Class == texel.Float && (!c.IsFloating() || !t.Caps().Embedded)
}

// sample reads each format at some points, which the kernel takes as floats or as integers.
func (k kind) sample(t *utest.T, s texel.Sampler, as texel.Class, points [][3]float64, takes func(*texel.Codec) bool) {
	p := k.program(t, "", "")
	sampler := utest.CreateSampler(t, s.Normalized, s.Addressing, s.Filter)
	k.sweep(t, cl.MemReadOnly, func(c *texel.Codec) bool { return takes(c) && filters(t, s, c) }, func(c *texel.Codec) {
		m := k.plain(t, cl.MemReadOnly, c)
		defer m.release()
		p.use(lo.Ternary(as == texel.Float, "sample_", "fetch_") + string(c.Class))
		utest.SetArg(t, 0, m.device)
		defer buffersOfClass[as].input(t, 1, coordinates(points))()
		results := buffersOfClass[c.Class].output(t, 2, len(points))
		utest.SetArg(t, 3, sampler)
		launch(t, len(points))
		m.judgeSamples(s, results(), points)
	})
}

func (m *modelledImage) judgeSamples(s texel.Sampler, got readout, points [][3]float64) {
	p := precision(m.t, ref.Float)
	want := expectedColors{
		ranges: func(i int) texel.Ranges { return m.Sample(s, points[i], p) },
		origin: func(i int) string { return fmt.Sprintf("the point %.9g in an image of %v", points[i], m.Extent) },
	}
	if m.kind.layered() {
		want.layerChoice = "the layer that read_image takes at " + lo.Ternary(s.Normalized, "normalized", "unnormalized") + " coordinates"
		want.ofEachLayer = func(i int) []texel.Ranges {
			return lo.Times(m.Extent[m.Axes], func(layer int) texel.Ranges {
				point := points[i]
				point[m.Axes] = float64(layer)
				return m.Sample(s, point, p)
			})
		}
	}
	got.compare(m.t, "read_image", want)
}

// chooseLayers checks that a layer is clamp(rint(coordinate)), whatever the sampler says of the other coordinates.
func (k kind) chooseLayers(t *utest.T) {
	layers := float64(k.extent[k.axes])
	try := func(name string, s texel.Sampler, as texel.Class, choices ...float64) {
		t.Part(name, func() {
			inside := s
			inside.Addressing = cl.AddressNone
			points := k.points(t, inside, lo.Ternary(as == texel.Float, fraction, integer))
			for i := range points {
				points[i][k.axes] = choices[i%len(choices)]
			}
			k.sample(t, s, as, points, k.typical)
		})
	}
	border := texel.Sampler{Addressing: cl.AddressClamp, Filter: cl.FilterNearest}
	repeat := texel.Sampler{Normalized: true, Addressing: cl.AddressRepeat, Filter: cl.FilterLinear}
	try("rounded", border, texel.Float, -0.25, 0.25, 0.75, 1.4375, 1.5625, layers-1.25, layers-0.75)
	try("ties", border, texel.Float, 0.5, 1.5, 2.5, 3.5)
	try("clamped", border, texel.Float, -1, -0.75, -100, layers, layers-0.25, layers+100)
	try("integer", border, texel.Signed, -1, -100, layers, layers+100)
	try("unfiltered", repeat, texel.Float, -1, 0.25, 0.75, 2.25, layers, layers+1)
}

// declared checks the samplers that a kernel has in its source.
func declared(t *utest.T, kernel string, list []texel.Sampler) {
	utest.CreateKernelFromFile(t, "image/declared", kernel)
	m := image2D.plain(t, cl.MemReadOnly, texel.For(texel.RGBAUnorm))
	points := lo.FlatMap(list, func(s texel.Sampler, _ int) [][3]float64 { return image2D.points(t, s, fraction) })
	utest.SetArg(t, 0, m.device)
	buffersOfClass[texel.Float].input(t, 1, coordinates(points))
	results := buffersOfClass[texel.Float].output(t, 2, len(points))
	launch(t, samples)
	got := results()
	for i, s := range list {
		_, name, _ := strings.Cut(modeName(s), "/")
		t.Part(name, func() { m.judgeSamples(s, got.slice(i*samples, samples), points[i*samples:]) })
	}
}
