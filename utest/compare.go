package utest

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
)

// Compare checks got against want, lane by lane, exactly or within one tolerance, and lets the case go on. On a
// device without subnormals of a type, a zero passes for one. what names the values in the message.
//
// Under finite-only maths an expected NaN or infinity is not checked. If --build-options allows unsafe maths, a wrong
// floating-point value is a note.
func Compare[E any](t *T, what string, got, want []E, tolerance ...Tolerance) bool {
	return Comparison[E]{What: what, Got: got, Want: want, Tolerance: onlyOne(tolerance)}.Check(t)
}

func onlyOne(tolerances []Tolerance) Tolerance {
	if len(tolerances) > 1 {
		harness.Stopf("a comparison takes one tolerance, not %d", len(tolerances))
	}
	return lo.FirstOrEmpty(tolerances)
}

// CheckBuffer reads a buffer and calls [Compare], without the lanes of [IgnoreLanes].
func CheckBuffer[E any](t *T, what string, b *Buffer[E], want []E, tolerance ...Tolerance) bool {
	c := Comparison[E]{What: what, Got: ReadBuffer(t, b), Want: want, Tolerance: onlyOne(tolerance)}
	if layout, ignored := b.raw.Layout, b.raw.Ignored; ignored != nil {
		c.Ignore = func(element, lane int) bool { return ignored(element*layout.Size + layout.Lanes[lane].Offset) }
	}
	return c.Check(t)
}

// An Input is one of the values from which a result was made, as a failure shows it.
type Input struct{ Name, Value string }

// A Comparison is [Compare] with more to say. A lane is a scalar of an element: a vector's, an array's or a struct's.
type Comparison[E any] struct {
	What string // names the values in the message
	Got  []E
	// Function is the built-in under test, if there is one. Its failures in several cases may then be one finding.
	Function string

	// Either Want holds the expected values,
	Want      []E
	Tolerance Tolerance
	// or Allowed gives the right answers for each lane.
	Allowed func(element, lane int) Allowed

	// The rest may be nil.
	Ignore func(element, lane int) bool // the lanes that are not compared
	Inputs func(element int) []Input    // what an element was made from; it is asked only about a wrong one

	otherAnswers func(element int) []E            // those for flushed operands
	operands     func(element int) []harness.Span // where an element's inputs are on the device
}

// Check compares, and lets the case go on. It reports whether every value is right.
func (c Comparison[E]) Check(t *T) bool {
	layout := layoutOf[E]()
	if c.Allowed == nil && len(c.Got) != len(c.Want) {
		t.Errorf("%s: got %d elements, want %d", c.What, len(c.Got), len(c.Want))
		return false
	}
	if len(c.Got) == 0 || len(layout.Lanes) == 0 {
		return true
	}
	t.harness().Checked()
	got, expected := View[byte](c.Got), View[byte](c.Want)
	if c.Allowed == nil && bytes.Equal(got, expected) {
		return true
	}

	arithmetic := t.harness().ArithmeticOfResults()
	m := check.Mismatch{What: c.What, Function: c.Function, Total: len(c.Got) * len(layout.Lanes)}
	var worst int
	var worstLane cltype.Lane
	for i := range c.Got {
		for l, lane := range layout.Lanes {
			k, at := lane.Kind, i*layout.Size+lane.Offset
			bits := k.Load(got[at:])
			var want check.Want
			switch {
			case c.Allowed == nil && bits == k.Load(expected[at:]), c.Ignore != nil && c.Ignore(i, l):
				continue
			case c.Allowed == nil:
				want = c.Tolerance.rule.Want(k, k.Load(expected[at:]))
			default:
				want = c.Allowed(i, l).want(k)
			}
			if !c.accepts(arithmetic, i, lane, &want, bits) && m.Count(k, bits, &want, want.IsPoison(k, bits)) {
				worst, worstLane = i, lane
			}
		}
	}
	if m.Wrong == 0 {
		return true
	}
	// Without a launch, the results' arithmetic has no options.
	if why := m.Doubt(t.harness().Session().Arithmetic()); why != "" && arithmetic.Unsafe {
		t.Advisory(why, func() { c.report(t, &m, worst, worstLane) })
		return true
	}
	c.report(t, &m, worst, worstLane)
	return false
}

func (c *Comparison[E]) accepts(a check.Arithmetic, element int, lane cltype.Lane, want *check.Want, got uint64) bool {
	if a.Accepts(lane.Kind, want, got) {
		return true
	}
	if c.otherAnswers == nil {
		return false
	}
	return slices.ContainsFunc(c.otherAnswers(element), func(answer E) bool {
		other := c.Tolerance.rule.Want(lane.Kind, lane.Kind.Load(icd.BytesOf(&answer)[lane.Offset:]))
		return a.Accepts(lane.Kind, &other, got)
	})
}

func (c *Comparison[E]) report(t *T, m *check.Mismatch, element int, lane cltype.Lane) {
	h := t.harness()
	m.Place = fmt.Sprintf("[%d]%s", element, lane.Path)
	if c.Inputs != nil {
		m.Inputs = lo.Map(c.Inputs(element), func(in Input, _ int) result.Input { return result.Input(in) })
	}
	h.Fail(m.Failure())

	arithmetic := h.ArithmeticOfResults()
	accepts := func(bits uint64) bool { return c.accepts(arithmetic, element, lane, &m.Want, bits) }
	h.SightValue(m, View[byte](c.Got), element*icd.SizeOf[E]()+lane.Offset, accepts)
	span, onDevice := h.Locate(icd.BytesOf(&c.Got[element])[lane.Offset:][:lane.Kind.Size()])
	if !onDevice || !h.WantsEvidence() {
		return
	}
	evidence := harness.Evidence{Result: span}
	if c.operands != nil {
		evidence.Operands = c.operands(element)
	}
	h.AddEvidence(m, evidence, accepts)
}
