package builtin

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
)

// report fails a part. It shows the first site's worst result, and names the other sites.
func (t *tally) report(work *workload, first *wrongSite, others []*wrongSite) {
	m, o := &first.Mismatch, &first.worst
	label := o.pass.site.label()
	m.What, m.Function, m.Place, m.Inputs = label, t.function, o.place(), o.inputs()
	m.Total = lo.SumBy(o.pass.site.sets, func(s *set) int { return s.len() * lo.SumBy(s.form.Results, Result.lanes) })
	m.Also = lo.Without(lo.Uniq(lo.Map(others, func(w *wrongSite, _ int) string { return w.worst.pass.site.label() })), label)

	f := m.Failure()
	f.Part = first.group.part
	if why := first.group.advisory; why != "" {
		t.c.Advisory(why, func() { t.c.Record(f) })
		return
	}
	t.c.Record(f)
	if t.c.WantsEvidence() {
		t.addEvidence(work, first)
	}
}

// addEvidence serves the repro command, which repeats the last launch: so the one that went wrong is made again.
func (t *tally) addEvidence(work *workload, w *wrongSite) {
	o := &w.worst
	p, k := o.pass, o.kind()
	i, lane := o.input()
	work.kernelOf(p.site).use()
	work.launch(p.round)

	call, jobBytes := i/p.site.packing(), binary.Size(job{})
	e := harness.Evidence{
		Part: w.group.part, Alone: work.alone(p.site),
		Result:   harness.Span{Mem: work.output(k).buffer.Mem, Offset: p.results[o.result] + o.index*k.Size(), Size: k.Size()},
		Operands: []harness.Span{{Mem: work.jobBuffer.Mem(), Offset: (p.firstJob + call/jobSize) * jobBytes, Size: jobBytes}},
	}
	for j, operand := range p.site.form.Operands {
		e.OperandKind = max(e.OperandKind, operand.Kind)
		size := p.site.packing() * operand.lanes() * operand.Kind.Size()
		e.Operands = append(e.Operands, harness.Span{Mem: work.inputBuffer.Mem, Offset: p.set.columns[j] + call*size, Size: size})
	}
	t.c.AddEvidence(&w.Mismatch, e, func(bits uint64) bool {
		return p.site.form.Accepts(t.device, o.operands(), lane, &o.want, bits)
	})
}

// noteErrors gives the worst errors of a function that has no bound.
func (t *tally) noteErrors() {
	if t.unbounded != nil {
		t.c.Note("where the specification gives no bound, the worst error is " + t.unbounded.measured())
	}
	if t.moderate != nil {
		t.c.Note(fmt.Sprintf("with operands from 1/%g to %[1]g in size it is %s", moderateSize, t.moderate.measured()))
	}
}

func (o *outcome) measured() string {
	values := lo.Map(o.inputs(), func(in result.Input, _ int) string { return in.Value })
	return fmt.Sprintf("%.3g ulp, in %s at %s", o.error, o.pass.site.label(), strings.Join(values, ", "))
}

// place names the result and the lane, where the call has several.
func (o *outcome) place() string {
	s := o.pass.site
	words := []string{s.form.Results[o.result].Name}
	if width := s.resultWidth(o.result); width > 1 {
		words = append(words, fmt.Sprint("lane ", o.index%width))
	}
	return strings.Join(lo.Compact(words), ", ")
}

// inputs shows each operand's value: the one lane that matters, or all lanes in a function of whole vectors.
func (o *outcome) inputs() []result.Input {
	f := o.pass.site.form
	return lo.Map(f.Operands, func(operand Operand, j int) result.Input {
		lanes := lo.Map(f.operand(o.operands(), j), func(bits uint64, _ int) string { return operand.Kind.Text(bits) })
		if len(lanes) == 1 {
			return result.Input{Name: operand.Name, Value: lanes[0]}
		}
		return result.Input{Name: operand.Name, Value: "{" + strings.Join(lanes, ", ") + "}"}
	})
}
