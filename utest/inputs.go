package utest

import (
	"iter"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
)

const (
	inputMultiple = 256  // so that any usual local size divides the count
	randomInputs  = 4096 // at least
)

var operandNames = [...]string{"x", "y", "z"}

// inputs are the operands of an element-wise case.
type inputs[A, B, C any] struct {
	layouts []*cltype.Layout
	a       []A
	b       []B
	c       []C
}

type tuple[A, B, C any] struct {
	a A
	b B
	c C
}

func (v *tuple[A, B, C]) operands() [3][]byte {
	return [3][]byte{icd.BytesOf(&v.a), icd.BytesOf(&v.b), icd.BytesOf(&v.c)}
}

func (in inputs[A, B, C]) at(i int) *tuple[A, B, C] {
	return &tuple[A, B, C]{in.a[i], in.b[i], in.c[i]}
}

func (in *inputs[A, B, C]) add(v *tuple[A, B, C]) {
	in.a, in.b, in.c = append(in.a, v.a), append(in.b, v.b), append(in.c, v.c)
}

// columns returns the memory of each operand that the case has.
func (in inputs[A, B, C]) columns() (columns [][]byte) {
	for _, column := range [][]byte{View[byte](in.a), View[byte](in.b), View[byte](in.c)} {
		if len(column) > 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

func (in inputs[A, B, C]) describe(i int) (shown []Input) {
	for k, data := range in.at(i).operands() {
		if len(data) > 0 {
			shown = append(shown, Input{operandNames[k], in.layouts[k].Text(data)})
		}
	}
	return shown
}

// edgeTables returns the edge values of each kind in the operands, and the longest list of each operand. Bytes take
// all their values where there are at most two operands.
func edgeTables(layouts []*cltype.Layout) (edges map[cltype.Kind][]uint64, counts [3]int) {
	edges, counts = map[cltype.Kind][]uint64{}, [3]int{1, 1, 1}
	for k, layout := range layouts {
		for _, lane := range layout.Lanes {
			if edges[lane.Kind] == nil && lane.Kind.Size() == 1 && layouts[2].Size == 0 {
				for v := range uint64(256) {
					edges[lane.Kind] = append(edges[lane.Kind], v)
				}
			} else if edges[lane.Kind] == nil {
				edges[lane.Kind] = cltype.Edges(lane.Kind)
			}
			counts[k] = max(counts[k], len(edges[lane.Kind]))
		}
	}
	return edges, counts
}

// chooseInputs returns inputs that the case defines, and that the run's build options have not excluded.
func chooseInputs[A, B, C any](t *T, layouts []*cltype.Layout, defined func(A, B, C) bool, excluded func(*tuple[A, B, C]) bool) inputs[A, B, C] {
	in := inputs[A, B, C]{layouts: layouts}
	var v tuple[A, B, C]
	anyDefined := false
	offer := func(value func(operand, lane int, kind cltype.Kind) uint64) {
		for k, data := range v.operands() {
			for l, lane := range layouts[k].Lanes {
				lane.Kind.Store(data[lane.Offset:], value(k, l, lane.Kind))
			}
		}
		if !defined(v.a, v.b, v.c) {
			return
		}
		anyDefined = true
		if !excluded(&v) {
			in.add(&v)
		}
	}

	edges, counts := edgeTables(layouts)
	strides := [3]int{counts[1] * counts[2], counts[2], 1}
	for i := range counts[0] * strides[0] {
		// Each lane meets every combination, and its neighbours meanwhile hold others.
		offer(func(k, lane int, kind cltype.Kind) uint64 {
			return edges[kind][(i/strides[k]+lane*(k+1))%counts[k]%len(edges[kind])]
		})
	}

	total := (len(in.a) + randomInputs + inputMultiple - 1) / inputMultiple * inputMultiple
	for tries := 0; len(in.a) < total && tries < 64*randomInputs; tries++ {
		offer(func(_, _ int, kind cltype.Kind) uint64 { return cltype.Random(kind, t.Rand()) })
	}
	if !anyDefined {
		harness.Stopf("the Where option accepts none of the inputs")
	}
	if len(in.a) == 0 {
		t.Skipf(check.AllExcluded)
	}
	for i := 0; len(in.a)%inputMultiple != 0; i++ {
		in.add(in.at(i))
	}
	return in
}

// flushed yields input i with the subnormals of some operands turned to zero, as a device that lacks them may do.
func (in inputs[A, B, C]) flushed(a check.Arithmetic, i int) iter.Seq[*tuple[A, B, C]] {
	const everyOperand = 0b111
	return func(yield func(*tuple[A, B, C]) bool) {
		for chosen := 1; chosen <= everyOperand; chosen++ {
			for _, keepSign := range []bool{true, false} { // the specification leaves the zero's sign open
				if v, changed := in.flush(a, i, chosen, keepSign); changed && !yield(v) {
					return
				}
			}
		}
	}
}

// flush returns input i without the subnormals of those operands that have their bit in chosen.
func (in inputs[A, B, C]) flush(a check.Arithmetic, i, chosen int, keepSign bool) (v *tuple[A, B, C], changed bool) {
	v = in.at(i)
	for k, data := range v.operands() {
		for _, lane := range in.layouts[k].Lanes {
			bits := lane.Kind.Load(data[lane.Offset:])
			if chosen>>k&1 == 0 || !a.MayFlush(lane.Kind, bits) {
				continue
			}
			var zero uint64
			if keepSign {
				zero = bits & lane.Kind.TopBit()
			}
			lane.Kind.Store(data[lane.Offset:], zero)
			changed = true
		}
	}
	return v, changed
}
