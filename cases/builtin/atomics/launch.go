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

// A launch holds the calls of one run of the kernel. Call j is made by work-item j/rounds.
type launch struct {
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

func newLaunch(f function, kind cltype.Kind, inLocal bool, v variant, p pattern, rng *rand.Rand) *launch {
	items := p.groups * groupSize
	l := &launch{
		function: f, pattern: p, kind: kind, inLocal: inLocal, variant: v,
		calls: make([][]int, items), where: make([]uint32, items*p.rounds),
	}
	for j := range l.where {
		item := j / p.rounds
		own := p.cell(item%groupSize, j%p.rounds)
		cell := item/groupSize*l.share() + own
		l.calls[cell], l.where[j] = append(l.calls[cell], j), uint32(lo.Ternary(inLocal, own, cell))
	}
	draw := func(int) uint64 { return f.op.draw(kind, rng) }
	l.initial, l.operands, l.guesses = column.Of(kind, items, draw), column.Of(kind, len(l.where), draw), column.Of(kind, items, draw)
	if p.alone {
		l.crossEdges(rng)
		return l
	}
	for cell, calls := range l.calls {
		if f.op.start != nil {
			l.initial.Set(cell, f.op.start(kind))
		}
		for i, j := range calls {
			if f.op.contend != nil {
				l.operands.Set(j, f.op.contend(kind, i, len(calls), rng))
			}
			l.guesses.Set(j/p.rounds, l.initial.At(cell))
		}
	}
	return l
}

// share returns the distance between the cells of one group and the next.
func (l *launch) share() int { return lo.Ternary(l.shared, 0, groupSize) }

// crossEdges pairs the edge values, for cells with one call each. A guess is right, or wrong only in its top or its
// lowest bit.
func (l *launch) crossEdges(rng *rand.Rand) {
	edges := l.op.edges(l.kind)
	for j := range l.where {
		if j < len(edges)*len(edges) {
			l.initial.Set(j, edges[j/len(edges)])
			l.operands.Set(j, edges[j%len(edges)])
		}
		wrong := []uint64{0, 0, l.kind.TopBit(), 1}
		if l.kind.IsFloat() {
			wrong = wrong[:3] // the neighbour of zero is subnormal, and that of infinity signals
		}
		l.guesses.Set(j, l.initial.At(j)^wrong[rng.IntN(len(wrong))])
	}
}

func (l *launch) run(t *utest.T) {
	cells, olds := l.initial.Upload(t, cl.MemReadWrite), l.operands.Complement().Upload(t, cl.MemWriteOnly)
	operands, guesses := l.operands.Upload(t, cl.MemReadOnly), l.guesses.Upload(t, cl.MemReadOnly)
	claims := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, len(l.where))
	where := utest.CreateBufferFrom(t, cl.MemReadOnly, l.where)
	inLocal := lo.Ternary[int32](l.inLocal, 1, 0)
	times := lo.Ternary[int32](l.form == discarded, repeats, 1)
	utest.SetArgs(t, cells.Arg, cells.Arg, where, operands.Arg, guesses.Arg, olds.Arg, claims,
		inLocal, l.form, l.variant.id, int32(l.rounds), times, int32(l.share()))
	utest.NDRange(t, utest.Range{l.groups * groupSize}, utest.Range{groupSize})

	what := l.function.name + ", " + l.pattern.name
	if l.form == discarded {
		column.Compare(t, what+": cells", cells.Read(), l.totals())
		return
	}
	final, returned := cells.Read(), olds.Read()
	var claimed []uint32
	if l.call == "COMPARE" {
		claimed = utest.ReadBuffer(t, claims)
	}
	var h history
	var err error
	for cell, calls := range l.calls {
		h = history{kind: l.kind, initial: l.initial.At(cell), final: final.At(cell), updates: h.updates[:0]}
		for _, j := range calls {
			h.updates = append(h.updates, l.update(t, j, returned, claimed))
		}
		if err = h.check(l.op.blind); err != nil {
			what += fmt.Sprint(", cell ", cell)
			break
		}
	}
	utest.Assertf(t, err == nil, "%s: %v", what, err)
	if l.alone && strings.HasSuffix(l.function.name, "_weak") {
		utest.Assertf(t, lo.Contains(claimed, 1), "%s: not one of %d calls succeeded", what, len(claimed))
	}
}

// update works out what call j must have left in its cell, given what it found there.
func (l *launch) update(t *utest.T, j int, returned column.Column, claimed []uint32) update {
	u := update{item: j / l.rounds, operand: l.operands.At(j), found: returned.At(j)}
	u.left = l.op.apply(l.kind, u.found, u.operand) & l.kind.Mask()
	if !l.op.compares {
		return u
	}
	// After its first call a work-item guesses by turns what it last found, and what it last offered.
	guess := l.guesses.At(u.item)
	if round := j % l.rounds; round > 0 {
		guess = lo.Ternary(round%2 == 1, returned, l.operands).At(j - 1)
	}
	swapped := u.found == guess
	if claimed != nil {
		// The weak form may fail although the guess is right.
		swapped = swapped && (claimed[j] != 0 || !strings.HasSuffix(l.function.name, "_weak"))
		if claimed[j] != lo.Ternary[uint32](swapped, 1, 0) {
			t.Fatalf("%s, %s: work-item %d expected %s and found %s, but the call returned %d", l.function.name,
				l.pattern.name, u.item, l.kind.Text(guess), l.kind.Text(u.found), claimed[j])
		}
	}
	if !swapped {
		u.left = u.found
	}
	return u
}

// totals returns the final values of an operation that commutes.
func (l *launch) totals() column.Column {
	return column.Of(l.kind, len(l.calls), func(cell int) uint64 {
		value := l.initial.At(cell)
		for _, j := range l.calls[cell] {
			x := l.operands.At(j)
			for range repeats {
				value = l.op.apply(l.kind, value, x) & l.kind.Mask()
			}
		}
		return value
	})
}
