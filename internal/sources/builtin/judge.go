package builtin

import (
	"bytes"
	"math"
	"strconv"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
)

// The parts of a case, besides its widths.
const (
	literalPart = "literal"
	specialPart = "special"
)

// An outcome is one result of one call.
type outcome struct {
	pass   *pass
	result int
	index  int // among the scalars of that result
	got    uint64
	want   check.Want
	error  float64
}

func (o *outcome) kind() cltype.Kind { return o.pass.site.form.Results[o.result].Kind }

// input returns the number of the input that the outcome came from, and the number by which Want knows its lane.
func (o *outcome) input() (i, lane int) {
	f := o.pass.site.form
	lanes := f.Results[o.result].lanes()
	return o.index / lanes, f.firstLane(o.result) + o.index%lanes
}

func (o *outcome) operands() []uint64 {
	i, _ := o.input()
	return o.pass.set.at(i)
}

func (o *outcome) part() string {
	if o.want.Special && o.pass.site.literal == 0 {
		return specialPart
	}
	return o.pass.site.part()
}

// part is that of the site's results, but for the special values.
func (s *site) part() string {
	if s.literal != 0 {
		return literalPart
	}
	return strconv.Itoa(s.width)
}

// needed reports whether the site's calls are made, in a run that may have selected some parts.
func (s *site) needed(c *harness.Case) bool {
	return c.Needs(s.part()) || s.literal == 0 && c.Needs(specialPart) && !c.Excludes(s.part())
}

// A wrongSite is the wrong results of one site, in one part. Those that are only advisory are kept apart.
type wrongSite struct {
	check.Mismatch
	group wrongGroup
	worst outcome
}

// A wrongGroup is what makes one failure, or one note.
type wrongGroup struct{ part, advisory string }

// A tally gathers the verdicts of a case.
type tally struct {
	c        *harness.Case
	device   check.Arithmetic
	function string
	wrong    []*wrongSite // of the workload in hand
	// The worst errors where there is no bound: over all inputs, and over those of moderate size.
	unbounded, moderate *outcome
}

// judge fails each part that has wrong results.
func (t *tally) judge(work *workload) {
	t.wrong = nil
	if len(work.kernels) > 0 {
		t.c.DeclarePart(specialPart)
	}
	for _, p := range work.passes {
		made := work.made(p.site)
		if made || !p.site.needed(t.c) {
			t.c.DeclarePart(p.site.part())
		}
		if !made {
			continue
		}
		for r, result := range p.site.form.Results {
			t.judgeArea(p, r, work.output(result.Kind).data[p.results[r]:])
		}
	}
	for _, sites := range lo.PartitionBy(t.wrong, func(w *wrongSite) wrongGroup { return w.group }) {
		// The one site that is shown gives the failure its severity.
		shown := lo.FindOrElse(sites, sites[0], func(w *wrongSite) bool { return w.Trivial < w.Wrong })
		t.report(work, shown, lo.Without(sites, shown))
	}
}

// judgeArea judges one result of a pass. The widths of a function mostly agree to the bit, so only a result that
// differs from the last accepted one needs the reference again.
func (t *tally) judgeArea(p *pass, result int, got []byte) {
	const stretch = 64
	k, accepted := p.site.form.Results[result].Kind, p.set.accepted[result]
	if bytes.Equal(got[:len(accepted)], accepted) {
		return
	}
	for start := 0; start < len(accepted); start += stretch {
		end := min(start+stretch, len(accepted))
		if bytes.Equal(got[start:end], accepted[start:end]) {
			continue
		}
		for at := start; at < end; at += k.Size() {
			bits := k.Load(got[at:])
			if bits != k.Load(accepted[at:]) && t.accepts(outcome{pass: p, result: result, index: at / k.Size(), got: bits}) {
				k.Store(accepted[at:], bits)
			}
		}
	}
}

func (t *tally) accepts(o outcome) bool {
	f, k, in := o.pass.site.form, o.kind(), o.operands()
	_, lane := o.input()
	o.want = f.Want(in, lane)
	if f.conforms(t.device, in, lane, &o.want, o.got) {
		if o.want.Rule == check.Unbounded {
			t.measure(&o)
		}
		return true
	}
	if f.returnsFlushedOperand(t.device, in, lane, &o.want, o.got) {
		o.want.Advisory = unflushedOperand
	}
	group := wrongGroup{o.part(), o.want.Advisory}
	site, ok := lo.Find(t.wrong, func(w *wrongSite) bool { return w.worst.pass.site == o.pass.site && w.group == group })
	if !ok {
		site = &wrongSite{group: group}
		t.wrong = append(t.wrong, site)
	}
	unwritten := o.got == k.Load(o.pass.set.poison[o.result][o.index*k.Size():])
	if site.Count(k, o.got, &o.want, unwritten) {
		site.worst = o
	}
	return false
}

// measure keeps the worst error of a function without a bound, wherever its exact result is a normal number.
func (t *tally) measure(o *outcome) {
	format := o.kind().Format()
	if size := math.Abs(o.want.Real.Float64()); !(format.MinNormal() <= size && size <= format.Max()) {
		return
	}
	o.error = o.want.Error(o.kind(), o.got)
	keep := func(worst **outcome) {
		if *worst == nil || o.error > (*worst).error {
			*worst = new(*o)
		}
	}
	keep(&t.unbounded)
	for i, bits := range o.operands() {
		if size := math.Abs(o.pass.set.kinds[i].Format().FromBits(bits)); size < 1/moderateSize || size > moderateSize {
			return
		}
	}
	keep(&t.moderate)
}

// moderateSize bounds the operands on which even a native_ function is likely to be meant to work.
const moderateSize = 8.0
