package report

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// maxPoints is the most points in one plot.
const maxPoints = 2048

// plot is the accuracy of one function, type and width on one device.
type plot struct {
	Title    string              `json:"title"`
	Device   int                 `json:"device"`
	Inputs   uint64              `json:"inputs,string"` // JavaScript's numbers cannot hold every count
	Failures uint64              `json:"failures,omitempty,string"`
	Bound    *float64            `json:"bound,omitempty"`
	Worst    result.ErrorPoint   `json:"worst"`
	Points   []result.ErrorPoint `json:"points"`
}

func plots(run *Run, device int) []plot {
	return lo.Map(run.Accuracy(), func(a result.Accuracy, _ int) plot {
		points := a.Points
		slices.SortFunc(points, func(a, b result.ErrorPoint) int { return cmp.Compare(a.X, b.X) })
		points = lo.Map(lo.Chunk(points, (len(points)+maxPoints-1)/maxPoints), worstOf)
		a.Worst.Input = OneLine(a.Worst.Input)
		return plot{
			Title: OneLine(a.Title()), Device: device, Bound: a.Bound, Points: points, Worst: a.Worst,
			Inputs: a.Inputs, Failures: a.Failures,
		}
	})
}

func worstOf(points []result.ErrorPoint, _ int) result.ErrorPoint {
	worst := slices.MaxFunc(points, func(a, b result.ErrorPoint) int { return cmp.Compare(a.ULP, b.ULP) })
	worst.Input = OneLine(worst.Input)
	return worst
}
