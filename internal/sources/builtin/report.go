package builtin

import (
	"fmt"
	"math"
	"strings"

	"github.com/samber/lo"
)

// report fails each part that has findings. The first site's worst result is shown, and the other sites are named.
func (t *tally) report() {
	shown := map[string]bool{}
	for _, findings := range lo.PartitionBy(t.findings, func(f *finding) string { return f.part }) {
		first := findings[0]
		text, details := first.headline(), first.details()
		if shown[details] {
			text, details = strings.TrimSuffix(text, ":"), " is as above"
		}
		shown[details] = true
		text += details
		const most = 8
		if others := lo.UniqMap(findings, func(f *finding, _ int) string { return f.worst.pass.site.label() })[1:]; len(others) > 0 {
			text += "\n  also wrong: " + strings.Join(others[:min(most, len(others))], "; ")
			if len(others) > most {
				text += fmt.Sprintf("; and %d more", len(others)-most)
			}
		}
		t.c.FailPart(first.part, text)
	}
	if t.unbounded != nil {
		t.c.Note("the specification gives no bound; the worst error is " + t.unbounded.measured())
	}
	if t.moderate != nil {
		t.c.Note(fmt.Sprintf("with operands from 1/%g to %[1]g in size it is %s", moderateSize, t.moderate.measured()))
	}
}

func (o *outcome) measured() string {
	return fmt.Sprintf("%.3g ulp, in %s at %s", o.error, o.pass.site.label(), strings.Join(o.operandTexts(), ", "))
}

// place names the call, and the result and lane if it has several.
func (o *outcome) place() string {
	s := o.pass.site
	text := s.label()
	if name := s.form.Results[o.result].Name; name != "" {
		text += ", " + name
	}
	if width := s.resultWidth(o.result); width > 1 {
		text += fmt.Sprintf(", lane %d", o.index%width)
	}
	return text
}

func (f *finding) headline() string {
	o := &f.worst
	total := lo.SumBy(o.pass.site.sets, func(s *set) int {
		return s.len() * lo.SumBy(s.form.Results, Result.lanes)
	})
	verdict := lo.Ternary(o.want.Rule >= WithinULP, "out of bounds", "wrong")
	return fmt.Sprintf("%s: %d of %d results are %s; the %s:", o.place(), f.wrong, total, verdict,
		lo.Ternary(o.want.Rule == SameBits, "first", "worst"))
}

// operandTexts shows each operand's value: the one lane that matters, or all lanes in a function of whole vectors.
func (o *outcome) operandTexts() []string {
	f := o.pass.site.form
	return lo.Map(f.Operands, func(operand Operand, j int) string {
		lanes := lo.Map(f.operand(o.operands(), j), func(bits uint64, _ int) string { return operand.Kind.Text(bits) })
		if len(lanes) == 1 {
			return lanes[0]
		}
		return "{" + strings.Join(lanes, ", ") + "}"
	})
}

func (f *finding) details() string {
	o, k := &f.worst, f.worst.kind()
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "\n  %-5s %s", label, value) }
	for j, value := range o.operandTexts() {
		line(o.pass.site.form.Operands[j].Name, value)
	}
	got, want := o.want.ValueText(k, o.got), o.want.Text(k)
	if o.error > 0 && !math.IsInf(o.error, 0) {
		want += fmt.Sprintf(", off by %.3g%s", o.error, lo.Ternary(o.want.Rule == Rounded, " ulp", ""))
	}
	line("got", got)
	line("want", want)
	if 2*f.unwritten > f.wrong {
		fmt.Fprintf(&text, "\n  %d of them still hold the poison, so they may never have been written", f.unwritten)
	}
	return text.String()
}

// summary is the outcome in one line.
func (o *outcome) summary() string {
	text := o.place()
	for j, value := range o.operandTexts() {
		text += fmt.Sprintf(", %s %s", o.pass.site.form.Operands[j].Name, value)
	}
	return text + ", want " + o.want.Text(o.kind())
}
