package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/result"
)

// maxPoints is the most points in one plot.
const maxPoints = 2048

// plot is the accuracy of one function, type and width on one device.
type plot struct {
	Title  string              `json:"title"`
	Device int                 `json:"device"`
	Inputs string              `json:"inputs"` // JavaScript's numbers cannot hold every count
	Bound  *float64            `json:"bound,omitempty"`
	Worst  result.ErrorPoint   `json:"worst"`
	Points []result.ErrorPoint `json:"points"`
}

// plots folds the chunks in which each function was measured.
func plots(run *Run, device int) []plot {
	chunks := lo.FilterMap(run.Results, func(r *result.Result, _ int) (*result.Accuracy, bool) {
		return r.Accuracy, r.Accuracy != nil
	})
	title := func(a *result.Accuracy) string {
		return OneLine(fmt.Sprintf("%s(%s%s)", a.Function, a.Type, lo.Ternary(a.Width > 1, fmt.Sprint(a.Width), "")))
	}
	return lo.Map(lo.PartitionBy(chunks, title), func(chunks []*result.Accuracy, _ int) plot {
		var points []result.ErrorPoint
		for _, chunk := range chunks {
			points = append(append(points, chunk.Points...), chunk.Worst)
		}
		slices.SortFunc(points, func(a, b result.ErrorPoint) int { return cmp.Compare(a.X, b.X) })
		points = lo.Map(lo.Chunk(points, (len(points)+maxPoints-1)/maxPoints), worstOf)
		return plot{
			Title: title(chunks[0]), Device: device, Bound: chunks[0].Bound, Points: points, Worst: worstOf(points, 0),
			Inputs: fmt.Sprint(lo.SumBy(chunks, func(a *result.Accuracy) uint64 { return a.Inputs })),
		}
	})
}

func worstOf(points []result.ErrorPoint, _ int) result.ErrorPoint {
	worst := slices.MaxFunc(points, func(a, b result.ErrorPoint) int { return cmp.Compare(a.ULP, b.ULP) })
	worst.Input = OneLine(worst.Input)
	return worst
}
