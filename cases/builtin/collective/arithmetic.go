package collective

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// An operator is what a reduction or a scan folds with.
type operator struct {
	name    string
	takes   func(cltype.Kind) bool
	values  values
	fold    func(kind cltype.Kind, xs []uint64) uint64 // of none, the identity
	logical bool                                       // any result but zero stands for true
}

func folding(identity int64, integers func(a, b uint64) uint64, floats func(a, b float64) float64) func(cltype.Kind, []uint64) uint64 {
	return func(kind cltype.Kind, xs []uint64) uint64 {
		if f := kind.Format(); kind.IsFloat() {
			return f.Bits(lo.Reduce(xs, func(a float64, x uint64, _ int) float64 { return floats(a, f.FromBits(x)) }, float64(identity)))
		}
		return lo.Reduce(xs, func(a, x uint64, _ int) uint64 { return integers(a, x) }, uint64(identity))
	}
}

// extreme is max, or with a negative sign min.
func extreme(sign int) func(cltype.Kind, []uint64) uint64 {
	return func(kind cltype.Kind, xs []uint64) uint64 {
		best := kind.FromRank(lo.Ternary(sign > 0, 0, kind.Mask()))
		if kind.IsFloat() {
			best = kind.Format().Bits(math.Inf(-sign))
		}
		for _, x := range xs {
			if kind.Rank(x) > kind.Rank(best) == (sign > 0) {
				best = x
			}
		}
		return best
	}
}

func logical(name string, holds func(trues, all int) bool) operator {
	return operator{name, isInt, predicates, func(kind cltype.Kind, xs []uint64) uint64 {
		return truth(kind, holds(len(xs)-lo.Count(xs, 0), len(xs)))
	}, true}
}

var (
	allHold  = logical("logical_and", func(trues, all int) bool { return trues == all })
	anyHolds = logical("logical_or", func(trues, _ int) bool { return trues > 0 })

	coreOperators = []operator{
		{name: "add", values: summands, fold: folding(0, func(a, b uint64) uint64 { return a + b }, func(a, b float64) float64 { return a + b })},
		{name: "min", values: comparands, fold: extreme(-1)},
		{name: "max", values: comparands, fold: extreme(1)},
	}
	allOperators = slices.Concat(coreOperators, []operator{
		{name: "mul", values: factors, fold: folding(1, func(a, b uint64) uint64 { return a * b }, func(a, b float64) float64 { return a * b })},
		{name: "and", takes: isInteger, values: oneBitFrom(math.MaxUint64), fold: folding(-1, func(a, b uint64) uint64 { return a & b }, nil)},
		{name: "or", takes: isInteger, values: oneBitFrom(0), fold: folding(0, func(a, b uint64) uint64 { return a | b }, nil)},
		{name: "xor", takes: isInteger, values: anything, fold: folding(0, func(a, b uint64) uint64 { return a ^ b }, nil)},
		allHold, anyHolds, logical("logical_xor", func(trues, _ int) bool { return trues%2 == 1 }),
	})
)

// A span returns the lanes whose operands a work-item's result folds.
type span func(m member) (start, end int)

func wholeTeam(m member) (int, int) { return 0, m.size() }

func (op operator) call(part, text string, lanes span) call {
	return call{part: part, text: text + lo.Ternary(op.logical, " != 0", ""), eitherZero: true, want: func(m member) (uint64, bool) {
		return op.fold(m.kind, m.between(lanes(m))), true
	}}
}

// function gives a logical operator 0 and 1 in one part, and other true values in another: drivers forget those.
func (op operator) function(name string, lanes span) function {
	if op.logical {
		return function{name, op.takes, op.values, fixed(op.call("plain", name+"(x != 0)", lanes), op.call("nonzero", name+"(x)", lanes))}
	}
	return function{name, op.takes, op.values, fixed(op.call("plain", name+"(x)", lanes))}
}

// folds returns the reduction and the two scans of each operator.
func folds(prefix string, operators []operator) (functions []function) {
	for _, op := range operators {
		functions = append(functions,
			op.function(prefix+"_reduce_"+op.name, wholeTeam),
			op.function(prefix+"_scan_inclusive_"+op.name, func(m member) (int, int) { return 0, m.lane + 1 }),
			op.function(prefix+"_scan_exclusive_"+op.name, func(m member) (int, int) { return 0, m.lane }))
	}
	return functions
}

func votes(prefix string) []function {
	return []function{allHold.function(prefix+"_all", wholeTeam), anyHolds.function(prefix+"_any", wholeTeam)}
}

// inClusters makes a call for each of a few cluster sizes. One above the largest sub-group is undefined, so the kernel
// does not make that call.
func inClusters(makeCall func(size int) call) []call {
	return lo.Map([]int{2, 8}, func(size, _ int) call {
		c := makeCall(size)
		want := c.want
		c.part, c.text = fmt.Sprint("cluster_", size), fmt.Sprintf("most < %d ? x : %s", size, c.text)
		c.want = func(m member) (uint64, bool) {
			if m.most < size {
				return 0, false
			}
			return want(m)
		}
		return c
	})
}

func clustered(op operator, _ int) function {
	name := "sub_group_clustered_reduce_" + op.name
	return function{name, op.takes, op.values, func(cltype.Kind) []call {
		over := func(operand string) func(size int) call {
			return func(size int) call {
				return op.call("", fmt.Sprintf("%s(%s, %d)", name, operand, size), func(m member) (int, int) {
					return m.lane / size * size, m.lane/size*size + size
				})
			}
		}
		if !op.logical {
			return inClusters(over("x"))
		}
		nonzero := inClusters(over("x"))[0]
		nonzero.part = "nonzero"
		return append(inClusters(over("x != 0")), nonzero)
	}}
}

func arithmeticFamilies() []*family {
	core := slices.Concat(folds("sub_group", coreOperators), votes("sub_group"), []function{broadcast("sub_group_broadcast")})
	intels := append(folds("intel_sub_group", coreOperators), broadcast("intel_sub_group_broadcast"))
	return []*family{
		{"sub_group", inSubGroup, subGroups, regular, false, core},
		{"sub_group", inSubGroup, coreSince31("cl_khr_subgroup_extended_types"), small, false, core},
		{"intel_sub_group", inSubGroup, utest.Extension(intel + "_char"), small[:2], false, intels},
		{"intel_sub_group", inSubGroup, utest.Extension(intel + "_short"), small[2:], false, intels},
		{
			"sub_group_non_uniform", inSubGroup, utest.Extension("cl_khr_subgroup_non_uniform_arithmetic"), every, true,
			folds("sub_group_non_uniform", allOperators),
		},
		{"sub_group_clustered", inSubGroup, utest.Extension("cl_khr_subgroup_clustered_reduce"), every, true, lo.Map(allOperators, clustered)},
		{
			"work_group", inWorkGroup, utest.Feature("__opencl_c_work_group_collective_functions"), regular, false,
			slices.Concat(folds("work_group", coreOperators), votes("work_group"), []function{workGroupBroadcast}),
		},
	}
}
