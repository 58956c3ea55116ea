package builtin

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// An order is the set of outcomes of a comparison for which a relation holds.
type order uint8

const (
	less order = 1 << iota
	equal
	greater
	unordered
)

func compare(k kind, x, y uint64) order {
	below, same := k.Rank(x) < k.Rank(y), x == y
	if k.IsFloat() {
		if k.IsNaN(x) || k.IsNaN(y) {
			return unordered
		}
		below, same = value(k, x) < value(k, y), value(k, x) == value(k, y)
	}
	switch {
	case below:
		return less
	case same:
		return equal
	}
	return greater
}

// A predicate is true or false of each lane.
type predicate func(k kind, in []uint64) bool

func holdsIf(o order) predicate {
	return func(k kind, in []uint64) bool { return compare(k, in[0], in[1])&o != 0 }
}

func ofValue(is func(k kind, x float64) bool) predicate {
	return func(k kind, in []uint64) bool { return is(k, value(k, in[0])) }
}

func nonzero(k kind, bits uint64) bool { return compare(k, bits, 0) != equal }

var (
	relations = map[string]order{
		"isequal": equal, "isnotequal": ^equal, "isgreater": greater, "isgreaterequal": greater | equal, "isless": less,
		"islessequal": less | equal, "islessgreater": less | greater, "isordered": ^unordered, "isunordered": unordered,
	}
	classes = map[string]predicate{
		"isfinite": ofValue(func(_ kind, x float64) bool { return check.IsFinite(x) }),
		"isinf":    ofValue(func(_ kind, x float64) bool { return math.IsInf(x, 0) }),
		"isnan":    ofValue(func(_ kind, x float64) bool { return math.IsNaN(x) }),
		"isnormal": ofValue(func(k kind, x float64) bool { return check.IsFinite(x) && math.Abs(x) >= k.Format().MinNormal() }),
		"signbit":  func(k kind, in []uint64) bool { return in[0]&k.TopBit() != 0 },
	}
	logicalOperators = []struct {
		name, call string
		holds      predicate
	}{
		{"eq", "$0 == $1", holdsIf(equal)},
		{"ne", "$0 != $1", holdsIf(^equal)},
		{"lt", "$0 < $1", holdsIf(less)},
		{"le", "$0 <= $1", holdsIf(less | equal)},
		{"gt", "$0 > $1", holdsIf(greater)},
		{"ge", "$0 >= $1", holdsIf(greater | equal)},
		{"logical_and", "$0 && $1", func(k kind, in []uint64) bool { return nonzero(k, in[0]) && nonzero(k, in[1]) }},
		{"logical_or", "$0 || $1", func(k kind, in []uint64) bool { return nonzero(k, in[0]) || nonzero(k, in[1]) }},
		{"logical_not", "!$0", func(k kind, in []uint64) bool { return !nonzero(k, in[0]) }},
	}
)

func registerRelational() {
	for name, o := range relations {
		register("builtin/"+name, cltype.Floats, func(_ device, k kind) []*form { return truths(engine.CallOf(name, 2), k, holdsIf(o)) })
	}
	for name, holds := range classes {
		register("builtin/"+name, cltype.Floats, func(_ device, k kind) []*form { return truths(engine.CallOf(name, 1), k, holds) })
	}
	for _, op := range logicalOperators {
		register("operator/"+op.name, cltype.Kinds, func(d device, k kind) []*form {
			forms := truths(op.call, k, op.holds)
			if len(forms[1].Operands) == 2 {
				forms[1].Mixed(0b01, 0b10)
			}
			for _, f := range forms {
				if k.IsFloat() && strings.HasPrefix(op.name, "logical_") { // OpenCL C 1.1 excepts the floating-point types
					f.Needs = append(f.Needs, utest.CVersion(1, 2))
				}
				if d.Lacks(k, cl.FPInfNaN) { // the embedded profile then leaves a comparison with NaN open
					f.Defined = func(in []uint64) bool { return compare(k, in[0], in[len(in)-1]) != unordered }
				}
			}
			return forms
		})
	}
	register("builtin/any", signedKinds, func(_ device, k kind) []*form { return signs("any($0)", k, lo.SomeBy) })
	register("builtin/all", signedKinds, func(_ device, k kind) []*form { return signs("all($0)", k, lo.EveryBy) })
}

// truths returns a predicate's two forms: on scalars true is the int 1, and on vectors a lane with every bit set.
func truths(call string, k kind, holds predicate) []*form {
	describe := func(widths []int, result kind, truth uint64) *form {
		f := at(widths, lanewise(call, result, repeat(k, 1+strings.Count(call, "$1")), func(in []uint64) want {
			return check.Bits(lo.Ternary(holds(k, in), truth, 0)).SpecialIf(anySpecial(k, in))
		}))
		f.Hard = related(k)
		if k.IsFloat() {
			f.DrawFrom(engine.AlikePair)
		}
		return f
	}
	return []*form{describe(cltype.ScalarWidth, cltype.Int, 1), describe(cltype.VectorWidths, k.AsSigned(), math.MaxUint64)}
}

func anySpecial(k kind, in []uint64) bool {
	return k.IsFloat() && slices.ContainsFunc(in, func(bits uint64) bool { return check.IsSpecial(value(k, bits)) })
}

// signs is any or all, which look only at each lane's top bit.
func signs(call string, k kind, fold func([]uint64, func(uint64) bool) bool) []*form {
	return lo.Map(cltype.Widths, func(width, _ int) *form {
		f := whole(call, k, width, 1, engine.Result{Kind: cltype.Int}, func(in []uint64, _ int) want {
			holds := fold(in, func(bits uint64) bool { return bits&k.TopBit() != 0 })
			return check.Bits(lo.Ternary[uint64](holds, 1, 0))
		})
		f.Whole, f.NoLiterals = width > 1, width != 1 && width != 4
		// The answer hangs on one lane only when all the others agree.
		turn := 0
		f.Hard = func(_ *rand.Rand, in []uint64) {
			turn++
			for lane := range in {
				in[lane] &^= k.TopBit()
				if (turn%2 == 0) != (lane == turn/2%(width+1)) {
					in[lane] |= k.TopBit()
				}
			}
		}
		return f
	})
}
