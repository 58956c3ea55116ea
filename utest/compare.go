package utest

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Tolerance says how far a result may be from the expected value. The zero value is exact: the same bits, so that
// the two zeros differ, except that any NaN matches any other. Under every tolerance, a NaN or an infinity is matched
// only by its like.
type Tolerance struct{ rule cltype.Tolerance }

// Absolute allows a difference of at most distance.
func Absolute(distance float64) Tolerance {
	return Tolerance{cltype.Tolerance{Measure: cltype.Absolute, Bound: distance}}
}

// ULP allows n units in the last place of the expected value, in its own type. Integers stay exact.
func ULP(n float64) Tolerance { return Tolerance{cltype.Tolerance{Measure: cltype.ULP, Bound: n}} }

// Compare checks got against want, lane by lane, exactly or within one tolerance, and lets the case go on. On a
// device without subnormals of a type, a zero passes for one. what names the values in the message.
func Compare[E any](t *T, what string, got, want []E, tolerance ...Tolerance) bool {
	c := comparison{what: what, layout: layoutOf[E](), got: View[byte](got), want: View[byte](want)}
	if len(tolerance) > 1 {
		t.Fatalf("Compare takes one tolerance, not %d", len(tolerance))
	} else if len(tolerance) == 1 {
		c.rule = tolerance[0].rule
	}
	return c.run(t)
}

// CheckBuffer reads a buffer and calls [Compare].
func CheckBuffer[E any](t *T, what string, b *Buffer[E], want []E, tolerance ...Tolerance) bool {
	return Compare(t, what, ReadBuffer(t, b), want, tolerance...)
}

type comparison struct {
	what      string
	layout    *cltype.Layout
	got, want []byte
	rule      cltype.Tolerance

	// The rest may be nil.
	inputs       func(i int) []detail       // what element i was made from
	alternatives func(i int) [][]byte       // other right answers for it
	operands     func(i int) []harness.Span // where its inputs are on the device
}

type detail struct{ label, text string }

type mismatch struct {
	index    int
	lane     cltype.Lane
	distance float64
}

func (c *comparison) at(data []byte, m mismatch) uint64 {
	return m.lane.Kind.Load(data[m.index*c.layout.Size+m.lane.Offset:])
}

func (c *comparison) accepts(caps *cl.Caps, k cltype.Kind, got, want uint64) bool {
	return c.rule.Accepts(k, got, want) || cltype.Flushed(caps, k, got, want)
}

func (c *comparison) right(caps *cl.Caps, m mismatch) bool {
	got := c.at(c.got, m)
	if c.accepts(caps, m.lane.Kind, got, c.at(c.want, m)) {
		return true
	}
	if c.alternatives != nil {
		for _, other := range c.alternatives(m.index) {
			if c.accepts(caps, m.lane.Kind, got, m.lane.Kind.Load(other[m.lane.Offset:])) {
				return true
			}
		}
	}
	return false
}

func (c *comparison) run(t *T) bool {
	size := max(1, c.layout.Size)
	n := len(c.want) / size
	if len(c.got) != len(c.want) {
		t.Errorf("%s: got %d elements, want %d", c.what, len(c.got)/size, n)
		return false
	}
	if n > 0 && len(c.layout.Lanes) > 0 {
		t.state().Checked()
	}
	if bytes.Equal(c.got, c.want) {
		return true
	}
	var worst mismatch
	var wrong, unwritten int
	for i := range n {
		for _, lane := range c.layout.Lanes {
			m := mismatch{index: i, lane: lane}
			if c.right(t.Caps(), m) {
				continue
			}
			if c.at(c.got, m) == ^c.at(c.want, m)&lane.Kind.Mask() {
				unwritten++
			}
			m.distance = c.rule.Distance(lane.Kind, c.at(c.got, m), c.at(c.want, m))
			if wrong++; wrong == 1 || m.distance > worst.distance {
				worst = m
			}
		}
	}
	if wrong > 0 {
		c.report(t, worst, wrong, unwritten)
	}
	return wrong == 0
}

func (c *comparison) report(t *T, m mismatch, wrong, unwritten int) {
	kind := m.lane.Kind
	got, want := c.at(c.got, m), c.at(c.want, m)
	var details []detail
	if c.inputs != nil {
		details = c.inputs(m.index)
	}
	details = append(details, detail{"want", kind.Text(want) + c.rule.String()})
	c.witness(t, m, details)
	if !math.IsInf(m.distance, 0) {
		details[len(details)-1].text += fmt.Sprintf(", off by %.3g", m.distance)
	}
	details = append(details[:len(details)-1:len(details)-1], detail{"got", kind.Text(got)}, details[len(details)-1])

	var text strings.Builder
	which := "first"
	if c.rule.Measure != cltype.Exact {
		which = "worst"
	}
	fmt.Fprintf(&text, "%s: %d of %d values are wrong; the %s is [%d]%s:",
		c.what, wrong, len(c.want)/c.layout.Size*len(c.layout.Lanes), which, m.index, m.lane.Path)
	for _, d := range details {
		fmt.Fprintf(&text, "\n  %-5s %s", d.label, d.text)
	}
	if 2*unwritten > wrong {
		fmt.Fprintf(&text, "\n  %d of them still hold the poison, so they were never written", unwritten)
	}
	t.Errorf("%s", text.String())
}

// witness records a wrong value that came from a buffer, for the repro command.
func (c *comparison) witness(t *T, m mismatch, details []detail) {
	kind, want := m.lane.Kind, c.at(c.want, m)
	span, ok := t.state().Locate(c.got[m.index*c.layout.Size+m.lane.Offset:][:kind.Size()])
	if !ok {
		return
	}
	w := harness.Witness{Result: span, Kind: kind, Summary: fmt.Sprintf("%s[%d]%s", c.what, m.index, m.lane.Path)}
	for _, d := range details {
		w.Summary += fmt.Sprintf(", %s %s", d.label, d.text)
	}
	if w.NaN = kind.IsFloat() && math.IsNaN(kind.Format().FromBits(want)); !w.NaN {
		w.Accept = []cltype.Interval{cltype.Around(kind, want, func(v uint64) bool { return c.rule.Accepts(kind, v, want) })}
	}
	if c.operands != nil {
		w.Operands = c.operands(m.index)
	}
	t.state().Witness(w)
}
