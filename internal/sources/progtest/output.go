package progtest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest"
)

// output is an argument that has been read back and compared.
type output struct {
	bound
	check.Mismatch
	rule  rule
	worst int // the first of the lanes that are furthest off

	piglitRejects bool
	laxities      []string // why piglit accepts lanes that are wrong
}

func (l launch) compare(a bound) *output {
	o := &output{bound: a, rule: l.rule(a.Out)}
	o.What, o.Total = fmt.Sprintf("argument %d (%s[%d])", a.index, a.Out.Type, a.Out.Count), a.Out.Lanes()
	r, data, arithmetic := o.rule, a.read(), l.arithmetic()
	for n := range a.Out.Lanes() {
		got, expected := r.kind.Load(data[a.Out.Type.Offset(n):]), a.Out.Lane(n)
		if got == expected || r.accepts(arithmetic, got, expected) {
			continue
		}
		unwritten := r.mode != Piglit && a.In == nil && got == r.poison(expected)
		if want := r.want(expected); o.Count(r.kind, got, &want, unwritten) {
			o.worst = n
		}
		if laxity := r.laxity(got, expected, unwritten); laxity == "" {
			o.piglitRejects = true
		} else if !slices.Contains(o.laxities, laxity) {
			o.laxities = append(o.laxities, laxity)
		}
	}
	return o
}

// place names the nth lane of some data as a kernel would.
func place(d *testfile.Data, n int) string {
	if d.Type.Width == 1 {
		return fmt.Sprintf("[%d]", n)
	}
	return fmt.Sprintf("[%d].s%x", n/d.Type.Width, n%d.Type.Width)
}

// failure returns the record of the output's wrong values, and gives the repro command the worst.
func (o *output) failure(l launch, args []bound) result.Failure {
	o.Place = place(o.Out, o.worst)
	// What a work-item reads is not known. Values, and the same place in inputs of the same shape, are the likely ones.
	const mostInputs = 8
	for _, a := range args[:min(len(args), mostInputs)] {
		name := fmt.Sprint("arg ", a.index)
		switch {
		case a.Kind == testfile.KindValue:
			o.Inputs = append(o.Inputs, result.Input{Name: name, Value: a.In.Type.Layout().Text(a.input)})
		case a.input != nil && a.In.Lanes() == o.Out.Lanes():
			kind := a.In.Type.Kind
			value := kind.Load(a.input[a.In.Type.Offset(o.worst):])
			o.Inputs = append(o.Inputs, result.Input{Name: name + place(a.In, o.worst), Value: kind.Text(value)})
		}
	}
	where := harness.Span{Mem: o.mem, Offset: o.Out.Type.Offset(o.worst), Size: o.rule.kind.Size()}
	arithmetic := l.arithmetic()
	ofKernel := o.Mismatch
	ofKernel.What = l.test.Kernel + ", " + o.What
	l.c.AddEvidence(&ofKernel, harness.Evidence{Result: where}, func(bits uint64) bool {
		return o.rule.accepts(arithmetic, bits, o.Out.Lane(o.worst))
	})
	f := o.Failure()
	f.At = l.at(o.Out.Line)
	return f
}

// doubt says why the run's build options leave the output's verdict open, if they do.
func (o *output) doubt(l launch, args []bound) string {
	if l.mode() == Piglit {
		return ""
	}
	ofRun := l.c.Session().Arithmetic()
	// Which results come of which input is not known.
	excluded := slices.ContainsFunc(args, func(a bound) bool { return a.input != nil && ofRun.ExcludesAny(a.In.Type.Layout(), a.input) })
	switch {
	case excluded, l.test.ExpectFail && ofRun.ExcludesAny(o.Out.Type.Layout(), o.Out.Bytes()):
		return "the run's build options rule out NaN and infinities, and the test has them"
	case l.test.ExpectFail:
		return ""
	}
	return o.Doubt(ofRun)
}

// check judges the outputs and the guard zones. Where only our strictness fails the test, it says so.
func (l launch) check(args []bound) {
	var failures []result.Failure
	var laxities []string
	piglitFails := false
	outputs := lo.Filter(args, func(a bound, _ int) bool { return a.Out != nil })
	for _, a := range outputs {
		o := l.compare(a)
		piglitFails = piglitFails || o.piglitRejects != l.test.ExpectFail
		var f result.Failure
		switch {
		case l.test.ExpectFail && o.Wrong == 0:
			text := o.What + " holds its values, and expect_test_fail says that it must not"
			f = result.Failure{Kind: result.WrongValue, At: l.at(a.Out.Line), Text: text}
		case !l.test.ExpectFail && o.Wrong > 0:
			f = o.failure(l, args)
		default:
			continue
		}
		if why := o.doubt(l, args); why != "" {
			l.c.Advisory(why, func() { l.c.Record(f) })
			continue
		}
		failures = append(failures, f)
		laxities = append(laxities, o.laxities...)
	}
	if len(outputs) == 0 {
		utest.Finish(l.t())
	}
	if len(outputs) == 0 && l.mode() != Piglit {
		const text = "the test has no arg_out, so it checks nothing"
		failures = append(failures, result.Failure{Kind: result.BrokenCase, At: l.at(l.test.Line), Text: text})
		laxities = append(laxities, "asks only that the kernel run")
	}
	l.c.Checked()

	for _, a := range args {
		if a.buffer != nil {
			a.buffer.Release()
		}
	}
	if l.c.Failed() {
		laxities = append(laxities, "has no guard zones")
	}
	for _, f := range failures {
		l.c.Record(f)
	}
	if len(laxities) > 0 && !piglitFails {
		slices.Sort(laxities)
		l.c.Explain(wouldPass + strings.Join(slices.Compact(laxities), ", and "))
	}
}
