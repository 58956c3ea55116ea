package image

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.HelperFile() }

// A color holds the four lanes of any class exactly.
type color = [4]float64

// colorBuffers take colours to and from the device in the type of one class.
type colorBuffers interface {
	// input sets an argument to a buffer of colours, and returns what releases it.
	input(t *utest.T, index int, colors []color) (release func())
	// output sets an argument to a buffer of n colours, and returns what reads it.
	output(t *utest.T, index, n int) (read func() readout)
	fill(t *utest.T, image cl.Mem, c color, b box) error
}

var buffersOfClass = map[texel.Class]colorBuffers{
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
	return func() readout { return readoutOf[E]{utest.ReadBuffer(t, buffer), buffer} }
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

// judgeReads checks colours that were read from some places of the model.
func (m *modelledImage) judgeReads(what string, got readout, places [][3]int, result ref.Format) {
	p := precision(m.t, result)
	got.compare(m.t, what, expectedColors{
		ranges: func(i int) texel.Ranges { return m.Read(m.At(places[i]), p) },
		origin: func(i int) string {
			return fmt.Sprintf("the pixel at %v, whose bytes are % x", places[i], m.At(places[i]))
		},
	})
}

// judgeWrites reads the image, and checks that some places hold colours and that the rest is as it was. The model
// then has what the device stored.
func (m *modelledImage) judgeWrites(what string, places [][3]int, colors []color) {
	after := m.Image
	after.Data = m.ClearPadding(utest.ReadImage(m.t, m.device))
	stored := lo.Map(places, func(p [3]int, _ int) color { return m.Stored(after.At(p)) })
	right := compareColors(m.t, what+"'s channels", stored, expectedColors{
		ranges: func(i int) texel.Ranges { return m.Write(colors[i]) },
		origin: func(i int) string { return fmt.Sprintf("the colour %.10g, written at %v", colors[i], places[i]) },
	})
	for i := 0; !right && i < len(places); i++ {
		if got, allowed := m.WrongChannel(after.At(places[i]), m.Write(colors[i])); allowed != nil {
			utest.Blame(m.t, got, allowed...)
			break
		}
	}
	for _, p := range places {
		copy(m.At(p), after.At(p))
	}
	m.holds(what+", in the pixels that it should leave alone", after.Data, m.whole(), pitches{})
	copy(m.Data, after.Data)
}
