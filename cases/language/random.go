package language

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/synth"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerRandom, "language") }

// The kernels and their inputs are the same under every seed. A deep expression meets a driver's bug only for rare
// inputs, so a verdict would otherwise change from run to run, and no baseline could hold it.
func registerRandom() {
	randomKernels("expression", synth.Expressions, 16)
	randomKernels("in_place", synth.InPlace, 12)
	randomKernels("control_flow", synth.ControlFlow, 16)
	randomKernels("barrier", synth.Barriers, 16)
}

func randomKernels(family string, style synth.Style, count int) {
	kernels := sync.OnceValue(func() []*synth.Kernel {
		return lo.Times(count, func(i int) *synth.Kernel { return synth.New(fmt.Sprintf("%s_%02d", family, i), style) })
	})
	for i := range count {
		utest.Register(fmt.Sprintf("language/random/%s/%02d", family, i), func(t *utest.T) {
			texts := lo.Map(kernels(), func(k *synth.Kernel, _ int) string { return k.Text })
			utest.CreateKernelFromSource(t, batch.Pragmas(t)+strings.Join(texts, "\n"), kernels()[i].Name, "-w")
			checkRandom(t, kernels()[i])
		}, utest.Needs(utest.Int64, utest.CVersion(1, 2)))
	}
}

func pack(columns []synth.Column, values [][]synth.Value) []byte {
	buffer := make([]byte, synth.Bytes(columns))
	for i, c := range columns {
		c.Pack(buffer, values[i])
	}
	return buffer
}

func checkRandom(t *utest.T, k *synth.Kernel) {
	inputs := k.Sample()
	want := pack(k.Outputs, k.Run(inputs))
	out := utest.CreateOutput(t, want)
	grid := batch.Grid{Global: synth.Items, Local: synth.GroupSize}
	// Without barriers, a part of a group does as well as the whole.
	if !strings.Contains(k.Text, "barrier(") && !t.Fits(utest.Range{grid.Local}) {
		grid.Local /= 3
	}
	grid.Launch(t, batch.Input(t, pack(k.Inputs, inputs)), out)
	got := utest.ReadBuffer(t, out)

	for i, c := range k.Outputs {
		got, want := got[c.Offset:][:c.Size()], want[c.Offset:][:c.Size()]
		what := fmt.Sprintf("%v %s", c.Type, c.Name)
		if size := c.Size() / synth.Items; !bytes.Equal(got, want) {
			id := 0
			for bytes.Equal(got[id*size:][:size], want[id*size:][:size]) {
				id++
			}
			what += fmt.Sprintf(" of work-item %d", id)
			t.Logf("%s", describeItem(k, inputs, i, id))
			got, want = got[id*size:][:size], want[id*size:][:size]
		}
		if k.Formulas != nil {
			t.Part(c.Name, func() { compareAs[c.Kind](t, what, got, want) })
		} else if !compareAs[c.Kind](t, what, got, want) {
			return // the variables feed each other, so the rest would only repeat it
		}
	}
}

// describeItem shows how a work-item comes by an output.
func describeItem(k *synth.Kernel, inputs [][]synth.Value, output, id int) string {
	code, text := k.Text, fmt.Sprintf("--dump DIR saves the kernel, %s. Work-item %d starts with", k.Name, id)
	if k.Formulas != nil {
		code = k.Formulas[output]
		text = fmt.Sprintf("%s = %s, where work-item %d has", k.Outputs[output].Name, code, id)
	}
	words := strings.FieldsFunc(code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, c := range k.Inputs {
		if slices.Contains(words, c.Name) {
			text += fmt.Sprintf("\n  %v %s = %s;", c.Type, c.Name, c.Text(inputs[i][id]))
		}
	}
	return text
}

func compareBytes[E any](t *utest.T, what string, got, want []byte) bool {
	return utest.Compare(t, what, utest.View[E](got), utest.View[E](want))
}

// compareAs compares memory as scalars of a kind.
var compareAs = map[cltype.Kind]func(t *utest.T, what string, got, want []byte) bool{
	cltype.Char: compareBytes[int8], cltype.Uchar: compareBytes[uint8],
	cltype.Short: compareBytes[int16], cltype.Ushort: compareBytes[uint16],
	cltype.Int: compareBytes[int32], cltype.Uint: compareBytes[uint32],
	cltype.Long: compareBytes[int64], cltype.Ulong: compareBytes[uint64],
	cltype.Half: compareBytes[cl.Half], cltype.Float: compareBytes[float32], cltype.Double: compareBytes[float64],
}
