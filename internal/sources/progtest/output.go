package progtest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// output is an argument that has been read back and compared.
type output struct {
	bound
	rule rule

	wrong, unwritten int // counts of lanes
	worst            int // the first of the lanes that are furthest off
	got, want        uint64

	piglitRejects bool
	laxities      []string // why piglit accepts lanes that are wrong
}

func (l launch) compare(a bound) *output {
	o := &output{bound: a, rule: l.rule(a.Out)}
	r, lax := o.rule, rule{Piglit, o.rule.kind, o.rule.Tolerance}
	data, furthest := a.read(), -1.0
	for n := range a.Out.Lanes() {
		got, want := r.kind.Load(data[a.Out.Type.Offset(n):]), a.Out.Lane(n)
		if got == want || r.accepts(got, want) || r.mode != Piglit && cltype.Flushed(l.t().Caps(), r.kind, got, want) {
			continue
		}
		o.wrong++
		if distance := r.distance(got, want); distance > furthest {
			o.worst, o.got, o.want, furthest = n, got, want, distance
		}
		switch {
		case r.mode != Piglit && a.In == nil && got == r.poison(want):
			if o.unwritten++; lax.accepts(lax.poison(want), want) {
				o.excuse("does not poison its outputs (unless its fresh memory is other than zero)")
			} else {
				o.piglitRejects = true
			}
		case !lax.accepts(got, want):
			o.piglitRejects = true
		case !o.piglitRejects:
			o.excuse(r.laxity(got, want))
		}
	}
	return o
}

func (o *output) excuse(laxity string) {
	if !slices.Contains(o.laxities, laxity) {
		o.laxities = append(o.laxities, laxity)
	}
}

func (o *output) heading(l launch) string {
	return fmt.Sprintf("%s: argument %d (%s[%d])", l.at(o.Out.Line), o.index, o.Out.Type, o.Out.Count)
}

// place names the nth lane of some data as a kernel would.
func place(d *testfile.Data, n int) string {
	if d.Type.Width == 1 {
		return fmt.Sprintf("[%d]", n)
	}
	return fmt.Sprintf("[%d].s%x", n/d.Type.Width, n%d.Type.Width)
}

func (o *output) describe(l launch, args []bound) string {
	kind := o.rule.kind
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d of %d values are wrong; the worst is %s:",
		o.heading(l), o.wrong, o.Out.Lanes(), place(o.Out, o.worst))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	// What a work-item reads is not known. Values, and the same place in inputs of the same shape, are the likely ones.
	const mostInputs = 8
	for _, a := range args[:min(len(args), mostInputs)] {
		switch {
		case a.Kind == testfile.KindValue:
			fmt.Fprintf(table, "\n  arg %d\t%s", a.index, layoutOf(a.In.Type).Text(a.input))
		case a.input != nil && a.In.Lanes() == o.Out.Lanes():
			in := a.In.Type
			fmt.Fprintf(table, "\n  arg %d%s\t%s", a.index, place(a.In, o.worst),
				in.Kind.Text(in.Kind.Load(a.input[in.Offset(o.worst):])))
		}
	}
	fmt.Fprintf(table, "\n  got\t%s\n  want\t%s", kind.Text(o.got), o.rule.text(o.want))
	if distance := o.rule.distance(o.got, o.want); distance > 0 && !math.IsInf(distance, 0) && o.rule.Tolerance != (testfile.Tolerance{}) {
		fmt.Fprintf(table, ", off by %.3g", distance)
	}
	_ = table.Flush() // into memory
	if o.unwritten > 0 {
		fmt.Fprintf(&text, "\n  %d of them still hold the poison, so they were never written", o.unwritten)
	}
	return text.String()
}

// witness records the worst lane, for the repro command.
func (o *output) witness(l launch) {
	kind := o.rule.kind
	isNaN := func(bits uint64) bool { return kind.IsFloat() && math.IsNaN(kind.Format().FromBits(bits)) }
	w := harness.Witness{
		Result:  harness.Span{Mem: o.mem, Offset: o.Out.Type.Offset(o.worst), Size: kind.Size()},
		Kind:    kind,
		NaN:     isNaN(o.want),
		Summary: fmt.Sprintf("%s, argument %d%s, want %s", l.test.Kernel, o.index, place(o.Out, o.worst), o.rule.text(o.want)),
	}
	if !w.NaN {
		accepts := func(bits uint64) bool { return !isNaN(bits) && o.rule.accepts(bits, o.want) }
		w.Accept = []cltype.Interval{cltype.Around(kind, o.want, accepts)}
	}
	l.c.Witness(w)
}
