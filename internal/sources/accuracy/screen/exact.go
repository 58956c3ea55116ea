package screen

import (
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// exactScreen is the screen of a conversion, whose results are Ts. It clears those that have the predicted bits.
type exactScreen[T uint8 | uint16 | uint32 | uint64] struct {
	to        cltype.Kind
	predict   prediction
	monotonic bool

	picks []Pick
	want  [block]T
}

// OfConversion returns a screen for a conversion from a 32-bit type.
func OfConversion(c Conversion) Screen {
	predict, monotonic := c.prediction(), c.Saturate || c.From.IsFloat() || c.To.IsFloat()
	switch c.To.Size() {
	case 1:
		return &exactScreen[uint8]{to: c.To, predict: predict, monotonic: monotonic}
	case 2:
		return &exactScreen[uint16]{to: c.To, predict: predict, monotonic: monotonic}
	case 4:
		return &exactScreen[uint32]{to: c.To, predict: predict, monotonic: monotonic}
	}
	return &exactScreen[uint64]{to: c.To, predict: predict, monotonic: monotonic}
}

func (s *exactScreen[T]) Pick(sweep Sweep, results [][]byte) []Pick {
	// A binade's first may be a zero among subnormals, or an infinity among NaNs.
	s.picks = append(s.picks[:0], Pick{0, Every, 1})
	columns := distinct[T](results)
	for from, n := 1, len(columns[0].got); from < n; from += block {
		want := s.want[:min(block, n-from)]
		s.fill(Sweep{sweep.bits(from), sweep.Stride}, want)
		for _, c := range columns {
			if got := c.got[from:][:len(want)]; !sameBits(got, want) {
				s.pickDifferences(from, got, want, c.widths)
			}
		}
	}
	return inOrder(s.picks)
}

func (s *exactScreen[T]) fill(sweep Sweep, want []T) {
	want[0] = T(s.predict(sweep.First))
	if s.monotonic && want[0] == T(s.predict(sweep.bits(len(want)-1))) {
		for known := 1; known < len(want); known *= 2 {
			copy(want[known:], want[:known])
		}
		return
	}
	for i := range want {
		want[i] = T(s.predict(sweep.bits(i)))
	}
}

// pickDifferences picks the results that are not as predicted. Within a binade the verdict depends only on the prediction and
// the result, so neighbours that share both are one pick.
func (s *exactScreen[T]) pickDifferences(from int, got, want []T, widths Columns) {
	for i := 0; i < len(want); {
		first := i
		for i < len(want) && got[i] == got[first] && want[i] == want[first] {
			i++
		}
		if got[first] != want[first] && (!s.to.IsNaN(uint64(got[first])) || !s.to.IsNaN(uint64(want[first]))) {
			s.picks = append(s.picks, Pick{from + first, widths, i - first})
		}
	}
}
