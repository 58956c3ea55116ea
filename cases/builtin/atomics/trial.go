package atomics

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A trial is one launch. Call j is made by work-item j/rounds.
type trial struct {
	function
	pattern
	kind    cltype.Kind
	inLocal bool
	variant variant

	calls             [][]int  // on each cell
	where             []uint32 // each call's cell, as the kernel counts them
	initial, operands column.Column
	guesses           column.Column // each work-item's first
}

func newTrial(f function, kind cltype.Kind, inLocal bool, v variant, p pattern, rng *rand.Rand) *trial {
	items := p.groups * groupSize
	tr := &trial{
		function: f, pattern: p, kind: kind, inLocal: inLocal, variant: v,
		calls: make([][]int, items), where: make([]uint32, items*p.rounds),
	}
	for j := range tr.where {
		item := j / p.rounds
		own := p.cell(item%groupSize, j%p.rounds)
		cell := item/groupSize*tr.share() + own
		tr.calls[cell], tr.where[j] = append(tr.calls[cell], j), uint32(lo.Ternary(inLocal, own, cell))
	}
	draw := func(int) uint64 { return f.op.draw(kind, rng) }
	tr.initial, tr.operands, tr.guesses = column.Of(kind, items, draw), column.Of(kind, len(tr.where), draw), column.Of(kind, items, draw)
	if p.alone {
		tr.crossEdges(rng)
		return tr
	}
	for cell, calls := range tr.calls {
		if f.op.start != nil {
			tr.initial.Set(cell, f.op.start(kind))
		}
		for i, j := range calls {
			if f.op.contend != nil {
				tr.operands.Set(j, f.op.contend(kind, i, len(calls), rng))
			}
			tr.guesses.Set(j/p.rounds, tr.initial.At(cell))
		}
	}
	return tr
}

// share returns the distance between the cells of one group and the next.
func (tr *trial) share() int { return lo.Ternary(tr.shared, 0, groupSize) }

// crossEdges pairs the edge values, for cells with one call each. A guess is right, or wrong only in its top or its
// lowest bit.
func (tr *trial) crossEdges(rng *rand.Rand) {
	edges := tr.op.edges(tr.kind)
	for j := range tr.where {
		if j < len(edges)*len(edges) {
			tr.initial.Set(j, edges[j/len(edges)])
			tr.operands.Set(j, edges[j%len(edges)])
		}
		wrong := []uint64{0, 0, tr.kind.TopBit(), 1}
		if tr.kind.IsFloat() {
			wrong = wrong[:3] // the neighbour of zero is subnormal, and that of infinity signals
		}
		tr.guesses.Set(j, tr.initial.At(j)^wrong[rng.IntN(len(wrong))])
	}
}

func (tr *trial) run(t *utest.T) {
	cells, olds := tr.initial.Upload(t, cl.MemReadWrite), tr.operands.Complement().Upload(t, cl.MemWriteOnly)
	operands, guesses := tr.operands.Upload(t, cl.MemReadOnly), tr.guesses.Upload(t, cl.MemReadOnly)
	claims := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, len(tr.where))
	utest.SetArgs(t, cells.Arg, cells.Arg, utest.CreateBufferFrom(t, cl.MemReadOnly, tr.where), operands.Arg, guesses.Arg,
		olds.Arg, claims, lo.Ternary[int32](tr.inLocal, 1, 0), tr.form, tr.variant.id, int32(tr.rounds), lo.Ternary[int32](tr.form == discarded, repeats, 1),
		int32(tr.share()))
	utest.NDRange(t, utest.Range{tr.groups * groupSize}, utest.Range{groupSize})

	what := tr.function.name + ", " + tr.pattern.name
	if tr.form == discarded {
		column.Compare(t, what+": cells", cells.Read(), tr.totals(), nil)
		return
	}
	final, returned := cells.Read(), olds.Read()
	var claimed []uint32
	if tr.call == "COMPARE" {
		claimed = utest.ReadBuffer(t, claims)
	}
	var h history
	var err error
	for cell, calls := range tr.calls {
		h = history{kind: tr.kind, initial: tr.initial.At(cell), final: final.At(cell), updates: h.updates[:0]}
		for _, j := range calls {
			h.updates = append(h.updates, tr.update(t, j, returned, claimed))
		}
		if err = h.check(tr.op.blind); err != nil {
			what += fmt.Sprint(", cell ", cell)
			break
		}
	}
	utest.Assertf(t, err == nil, "%s: %v", what, err)
	if tr.alone && strings.HasSuffix(tr.function.name, "_weak") {
		utest.Assertf(t, lo.Contains(claimed, 1), "%s: not one of %d calls succeeded", what, len(claimed))
	}
}

// update works out what call j must have left in its cell, given what it found there.
func (tr *trial) update(t *utest.T, j int, returned column.Column, claimed []uint32) update {
	u := update{item: j / tr.rounds, operand: tr.operands.At(j), found: returned.At(j)}
	u.left = tr.op.apply(tr.kind, u.found, u.operand) & tr.kind.Mask()
	if !tr.op.compares {
		return u
	}
	// After its first call a work-item guesses by turns what it last found, and what it last offered.
	guess := tr.guesses.At(u.item)
	if round := j % tr.rounds; round > 0 {
		guess = lo.Ternary(round%2 == 1, returned, tr.operands).At(j - 1)
	}
	swapped := u.found == guess
	if claimed != nil {
		// The weak form may fail although the guess is right.
		swapped = swapped && (claimed[j] != 0 || !strings.HasSuffix(tr.function.name, "_weak"))
		if claimed[j] != lo.Ternary[uint32](swapped, 1, 0) {
			t.Fatalf("%s, %s: work-item %d expected %s and found %s, but the call returned %d", tr.function.name,
				tr.pattern.name, u.item, tr.kind.Text(guess), tr.kind.Text(u.found), claimed[j])
		}
	}
	if !swapped {
		u.left = u.found
	}
	return u
}

// totals returns the final values of an operation that commutes.
func (tr *trial) totals() column.Column {
	return column.Of(tr.kind, len(tr.calls), func(cell int) uint64 {
		value := tr.initial.At(cell)
		for _, j := range tr.calls[cell] {
			x := tr.operands.At(j)
			for range repeats {
				value = tr.op.apply(tr.kind, value, x) & tr.kind.Mask()
			}
		}
		return value
	})
}
