package builtin

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	"github.com/samber/lo"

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
	want   Want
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
	switch {
	case o.pass.site.literal != 0:
		return literalPart
	case o.want.Special:
		return specialPart
	}
	return strconv.Itoa(o.pass.site.width)
}

// A finding is the wrong results of one site, in one part.
type finding struct {
	part             string
	wrong, unwritten int
	worst            outcome
}

// A tally gathers the verdicts of a case.
type tally struct {
	c        *harness.Case
	device   Device
	findings []*finding
	// The worst errors where there is no bound: over all inputs, and over those of moderate size.
	unbounded, moderate *outcome
}

func newTally(c *harness.Case, d Device) *tally { return &tally{c: c, device: d} }

func (t *tally) judge(b *batch) {
	known := len(t.findings)
	for _, p := range b.passes {
		for r, result := range p.site.form.Results {
			t.judgeArea(p, r, b.output(result.Kind).data[p.results[r]:])
		}
	}
	for _, f := range lo.UniqBy(t.findings[known:], func(f *finding) string { return f.part }) {
		t.witness(b, f)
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
	unwritten := o.got == k.Load(o.pass.set.poison[o.result][o.index*k.Size():])
	if o.want.Rule == Unbounded && !unwritten {
		t.measure(&o)
		return true
	}
	if o.want.Rule != Unbounded && t.device.Accepts(f, in, lane, &o.want, o.got) {
		return true
	}

	o.error = o.want.Error(k, o.got)
	part := o.part()
	i := slices.IndexFunc(t.findings, func(f *finding) bool { return f.worst.pass.site == o.pass.site && f.part == part })
	if i < 0 {
		i, t.findings = len(t.findings), append(t.findings, &finding{part: part, worst: o})
	}
	found := t.findings[i]
	if found.wrong++; unwritten {
		found.unwritten++
	}
	if o.error > found.worst.error {
		found.worst = o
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

// witness records a finding for the repro command, which repeats the last launch: so that launch is made again.
func (t *tally) witness(b *batch, f *finding) {
	o := &f.worst
	p, k := o.pass, o.kind()
	i, lane := o.input()
	b.launch(p.round)
	w := harness.Witness{
		Part: f.part, Kind: k, Summary: o.summary(), Alone: b.alone(p.site),
		Result: harness.Span{Mem: b.output(k).buffer.Mem, Offset: p.results[o.result] + o.index*k.Size(), Size: k.Size()},
	}
	best := o.want.Bits & k.Mask()
	if w.NaN = IsNaN(k, best) && o.want.Rule != SameBits; !w.NaN {
		accepts := func(bits uint64) bool {
			return bits != o.got && t.device.Accepts(p.site.form, o.operands(), lane, &o.want, bits)
		}
		// The NaNs of the two signs lie at opposite ends of the order, with every number between them.
		centres := lo.Ternary(IsNaN(k, best) && accepts(best^k.TopBit()), []uint64{best, best ^ k.TopBit()}, []uint64{best})
		w.Accept = lo.Map(centres, func(centre uint64, _ int) cltype.Interval {
			return cltype.Around(k, centre, func(bits uint64) bool {
				return accepts(bits) && (!IsNaN(k, centre) || (bits^centre)&k.TopBit() == 0)
			})
		})
	}
	call, jobBytes := i/p.site.packing(), binary.Size(job{})
	w.Operands = []harness.Span{{Mem: b.jobBuffer.Mem(), Offset: (p.firstJob + call/jobSize) * jobBytes, Size: jobBytes}}
	for j, operand := range p.site.form.Operands {
		w.OperandKind = max(w.OperandKind, operand.Kind)
		size := p.site.packing() * operand.lanes() * operand.Kind.Size()
		w.Operands = append(w.Operands, harness.Span{Mem: b.inputBuffer.Mem, Offset: p.set.columns[j] + call*size, Size: size})
	}
	t.c.Witness(w)
}
