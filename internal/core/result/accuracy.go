package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"
)

// Accuracy is the error measured for one function, type and width.
type Accuracy struct {
	Function string       `json:"function"`
	Type     string       `json:"type"`
	Width    int          `json:"width"`
	Inputs   uint64       `json:"inputs"`
	Failures uint64       `json:"failures,omitempty"` // results that the specification does not accept
	Bound    *float64     `json:"bound,omitempty"`    // in ulp; absent where the specification gives none
	Worst    ErrorPoint   `json:"worst"`
	Points   []ErrorPoint `json:"points,omitempty"` // the worst error of each stretch of inputs, for a plot
}

// ErrorPoint is the error at one input.
type ErrorPoint struct {
	Input string  `json:"input"` // the operands, as hexadecimal floats
	X     float64 `json:"x"`     // the first operand, clamped to the finite range, which is all that JSON holds
	ULP   float64 `json:"ulp"`   // math.MaxFloat64 stands for an infinite error
}

// Title names the overload, as in exp(float4).
func (a Accuracy) Title() string {
	return fmt.Sprintf("%s(%s%s)", a.Function, a.Type, lo.Ternary(a.Width > 1, fmt.Sprint(a.Width), ""))
}

func (a Accuracy) String() string {
	worst, bound := fmt.Sprintf("%.3f", a.Worst.ULP), "none"
	switch {
	case a.Worst.ULP == math.MaxFloat64:
		worst = "inf"
	case a.Worst.ULP >= 1e6:
		worst = fmt.Sprintf("%.3g", a.Worst.ULP)
	}
	if a.Bound != nil {
		bound = fmt.Sprint(*a.Bound)
	}
	text := fmt.Sprintf("%-16s worst %s ulp at %s, bound %s, %d inputs", a.Title(), worst, a.Worst.Input, bound, a.Inputs)
	if a.Failures > 0 {
		text += fmt.Sprintf(", %d FAILED", a.Failures)
	}
	return text
}

// FoldAccuracy joins the chunks in which each overload was measured, whatever their order. Each chunk's worst error
// becomes one of the points.
func FoldAccuracy(chunks []Accuracy) []Accuracy {
	folded := lo.Map(lo.PartitionBy(chunks, Accuracy.Title), func(chunks []Accuracy, _ int) Accuracy {
		all := chunks[0]
		all.Inputs, all.Failures, all.Points = 0, 0, nil
		for _, chunk := range chunks {
			all.Inputs += chunk.Inputs
			all.Failures += chunk.Failures
			all.Points = append(all.Points, chunk.Points...)
			if !slices.Contains(chunk.Points, chunk.Worst) {
				all.Points = append(all.Points, chunk.Worst)
			}
		}
		all.Worst = slices.MaxFunc(all.Points, func(a, b ErrorPoint) int {
			return cmp.Or(cmp.Compare(a.ULP, b.ULP), cmp.Compare(math.Abs(b.X), math.Abs(a.X)), cmp.Compare(a.Input, b.Input))
		})
		return all
	})
	slices.SortFunc(folded, func(a, b Accuracy) int {
		return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Width, b.Width))
	})
	return folded
}
