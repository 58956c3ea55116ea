package image

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// A color holds the four lanes of any class exactly.
type color = [4]float64

// A carrier takes colours to and from the device in the type of one class.
type carrier interface {
	// input sets an argument to a buffer of colours, and returns what releases it.
	input(t *utest.T, index int, colors []color) (release func())
	// output sets an argument to a buffer of n colours, and returns what reads it.
	output(t *utest.T, index, n int) (read func() readout)
	fill(t *utest.T, image cl.Mem, c color, b box) error
}

var carriers = map[texel.Class]carrier{
	texel.Float: lanes[float32]{}, texel.Signed: lanes[int32]{}, texel.Unsigned: lanes[uint32]{},
}

type lanes[E float32 | int32 | uint32] struct{}

func (lanes[E]) narrow(c color, _ int) cl.Vec4[E] {
	return cl.Vec4[E]{E(c[0]), E(c[1]), E(c[2]), E(c[3])}
}

func (l lanes[E]) input(t *utest.T, index int, colors []color) func() {
	buffer := utest.CreateBufferFrom(t, cl.MemReadOnly, lo.Map(colors, l.narrow))
	utest.SetArg(t, index, buffer)
	return func() { utest.ReleaseBuffer(t, buffer) }
}

func (lanes[E]) output(t *utest.T, index, n int) func() readout {
	buffer := utest.CreateBuffer[cl.Vec4[E]](t, cl.MemWriteOnly, n)
	utest.SetArg(t, index, buffer)
	return func() readout {
		colors := lo.Map(utest.ReadBuffer(t, buffer), func(v cl.Vec4[E], _ int) color {
			return color{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
		})
		return readout{colors, buffer.Mem(), 0, func() { utest.ReleaseBuffer(t, buffer) }}
	}
}

func (l lanes[E]) fill(t *utest.T, image cl.Mem, c color, b box) error {
	return cl.EnqueueFillImage(t.Queue(), image, [4]E(l.narrow(c, 0)), b.origin, b.region, nil, nil)
}

// groupSize is the one local size of the sweeps, since a driver may compile a kernel again for each.
const groupSize = 16

func launch(t *utest.T, n int) { utest.NDRange(t, utest.Range{n}, utest.Range{groupSize}) }

// coordinates turns places into a kernel's int4 or float4.
func coordinates[N int | float64](places [][3]N) []color {
	return lo.Map(places, func(p [3]N, _ int) color { return color{float64(p[0]), float64(p[1]), float64(p[2])} })
}

// precision returns the bound on reading a normalized channel into a float or a half.
func precision(t *utest.T, result ref.Format) texel.Precision {
	return texel.Precision{Result: result, ULP: lo.Ternary(t.Caps().Embedded, 2, 1.5)}
}

// judge checks each result against its ranges. describe says what result i was made from.
func judge(t *utest.T, what string, got []color, want func(i int) texel.Ranges, describe func(i int) string) bool {
	var wrong int
	var first string
	for i, g := range got {
		if w := want(i); !w.Holds(g) {
			if wrong++; wrong == 1 {
				first = fmt.Sprintf("%s:\n  got   %.10g\n  want  %v", describe(i), g, w)
			}
		}
	}
	return utest.Expectf(t, wrong == 0, "%s: %d of %d results are wrong; the first is %s", what, wrong, len(got), first)
}

// judgeReads checks colours that were read from some places of the model.
func (m *twin) judgeReads(what string, got readout, places [][3]int, result ref.Format) {
	p := precision(m.t, result)
	m.judgeReadout(what, got,
		func(i int) texel.Ranges { return m.Read(m.At(places[i]), p) },
		func(i int) string { return fmt.Sprintf("from %v, whose bytes are % x", places[i], m.At(places[i])) })
}

// judgeWrites reads the image, and checks that some places hold colours and that the rest is as it was. The model
// then has what the device stored.
func (m *twin) judgeWrites(what string, places [][3]int, colors []color) {
	after := m.Image
	after.Data = m.ClearPadding(utest.ReadImage(m.t, m.device))
	judge(m.t, what, lo.Map(places, func(p [3]int, _ int) color { return m.Stored(after.At(p)) }),
		func(i int) texel.Ranges { return m.Write(colors[i]) },
		func(i int) string {
			return fmt.Sprintf("the channels at %v, for the colour %.10g", places[i], colors[i])
		})
	for _, p := range places {
		copy(m.At(p), after.At(p))
	}
	m.holds(what+", in the pixels that it should leave alone", after.Data, m.whole(), pitches{})
	copy(m.Data, after.Data)
}
