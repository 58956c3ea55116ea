// Package screen picks, from a sweep through a function of one 32-bit operand, the few results that need the full
// reference. Each other result is plainly right and no worse than one that is picked, or plainly shares a picked one's verdict.
package screen

import (
	"bytes"
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// block is how many expected results are made at a time. They stay in the first-level cache.
const block = 1024

// A Screen serves one goroutine.
type Screen interface {
	// Pick takes a column of results for each width, from a sweep that stays in one binade. The picks are in the order
	// of their indices, and are valid until the next call.
	Pick(sweep Sweep, results [][]byte) []Pick
}

// A Pick is a result that needs the full reference.
type Pick struct {
	Index   int
	Columns Columns
	Weight  int // how many results fail if this one does; 0 where another pick counts it
}

// Columns has bit i set for the i-th column of results.
type Columns uint8

// Every stands for all the columns.
const Every Columns = math.MaxUint8

// Has reports whether the i-th column is in the set.
func (c Columns) Has(i int) bool { return c>>i&1 == 1 }

func inOrder(picks []Pick) []Pick {
	slices.SortFunc(picks, func(a, b Pick) int { return cmp.Compare(a.Index, b.Index) })
	return picks
}

// A Sweep is the operands whose bits are First, First+Stride and so on.
type Sweep struct{ First, Stride uint32 }

func (s Sweep) bits(i int) uint32 { return s.First + uint32(i)*s.Stride }

// At returns the i-th operand, as a float.
func (s Sweep) At(i int) float64 { return float64(math.Float32frombits(s.bits(i))) }

// Binades cuts the first n operands into runs that share their top nine bits. For floats, those are the sign and the
// exponent, so that a run is evenly spaced.
func (s Sweep) Binades(n int) iter.Seq2[int, int] {
	const fraction = 1<<23 - 1
	return func(yield func(from, to int) bool) {
		for from := 0; from < n; {
			to := min(n, from+1+int((fraction-s.bits(from)&fraction)/s.Stride))
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// A column is the results that some widths have in common. Most drivers give the same bits at several.
type column[T any] struct {
	got    []T
	widths Columns
}

func distinct[T any](results [][]byte) (columns []column[T]) {
	for i, data := range results {
		got := icd.View[T](data)
		if same := slices.IndexFunc(columns, func(c column[T]) bool { return sameBits(c.got, got) }); same >= 0 {
			columns[same].widths |= 1 << i
		} else {
			columns = append(columns, column[T]{got, 1 << i})
		}
	}
	return columns
}

func sameBits[T any](a, b []T) bool { return bytes.Equal(icd.View[byte](a), icd.View[byte](b)) }

// repeats reports whether each result is the same as the one a period before it.
func repeats[T any](got []T, period int) bool { return sameBits(got[period:], got[:len(got)-period]) }
