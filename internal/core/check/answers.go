package check

import (
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// An Interval is the values from Low to High, both included, given as bits and ordered by [cltype.Kind.Rank].
type Interval struct{ Low, High uint64 }

// Answers are the right answers for one scalar, in a form that a C program can test.
type Answers struct {
	Intervals []Interval
	AnyNaN    bool
}

// AnswersOf finds the values that accepts holds for, about w's best answer and about zero.
func AnswersOf(k cltype.Kind, w *Want, accepts func(bits uint64) bool) Answers {
	best := w.Best(k)
	if k.IsNaN(best) && w.Rule != SameBits {
		return Answers{AnyNaN: true}
	}
	centres := []uint64{best}
	if k.IsFloat() {
		centres = append(centres, best^k.TopBit(), 0, k.TopBit())
	}
	var a Answers
	for _, centre := range centres {
		if !accepts(centre) || a.Hold(k, centre) {
			continue
		}
		// The NaNs of the two signs lie at opposite ends of the order, with every number between them.
		alike := func(bits uint64) bool {
			return k.IsNaN(bits) == k.IsNaN(centre) && (!k.IsNaN(bits) || (bits^centre)&k.TopBit() == 0)
		}
		a.Intervals = append(a.Intervals, around(k, centre, func(bits uint64) bool { return alike(bits) && accepts(bits) }))
	}
	return a
}

// Hold reports whether a value is among the answers.
func (a Answers) Hold(k cltype.Kind, bits uint64) bool {
	if a.AnyNaN && k.IsNaN(bits) {
		return true
	}
	return slices.ContainsFunc(a.Intervals, func(i Interval) bool {
		return k.Rank(i.Low) <= k.Rank(bits) && k.Rank(bits) <= k.Rank(i.High)
	})
}

// around returns the widest interval about a value in which accepts holds, if that does not hold again once it has
// stopped.
func around(k cltype.Kind, centre uint64, accepts func(bits uint64) bool) Interval {
	edge := func(outer uint64) uint64 {
		inner := k.Rank(centre)
		if accepts(k.FromRank(outer)) {
			return k.FromRank(outer)
		}
		for max(inner, outer)-min(inner, outer) > 1 {
			middle := inner/2 + outer/2 + inner&outer&1
			if accepts(k.FromRank(middle)) {
				inner = middle
			} else {
				outer = middle
			}
		}
		return k.FromRank(inner)
	}
	return Interval{edge(0), edge(k.Mask())}
}
