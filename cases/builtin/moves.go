package builtin

import (
	"fmt"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
)

// What is here moves bits and computes nothing, so a float must come through unchanged, on any device.
func registerMoves() {
	register("builtin/select", cltype.Kinds, selections)
	register("operator/conditional", cltype.Kinds, conditionals)
	registerOne("builtin/bitselect", cltype.Kinds, func(_ device, k kind) *form {
		return lanewise("bitselect($0, $1, $2)", k, repeat(k, 3), func(in []uint64) want {
			return check.Bits(in[0]&^in[2] | in[1]&in[2])
		}).Named("a", "b", "c")
	})
	register("builtin/shuffle", cltype.Kinds, func(_ device, k kind) []*form { return shuffles("shuffle", k, 1) })
	register("builtin/shuffle2", cltype.Kinds, func(_ device, k kind) []*form { return shuffles("shuffle2", k, 2) })
	for _, to := range cltype.Kinds {
		register("builtin/as_"+to.String(), lo.Filter(cltype.Kinds, func(from kind, _ int) bool { return from.Size() == to.Size() }),
			func(_ device, from kind) []*form { return reinterpretations(to, from) })
	}
	registerOne("operator/assign", cltype.Kinds, func(_ device, k kind) *form {
		return identity(k, spelling{Call: "r = $0", Code: "R t; r = t = $0;"}).Mixed(0b1)
	})
	registerOne("operator/indirection", cltype.Kinds, func(_ device, k kind) *form {
		return identity(k, spelling{Call: "*&$0", Code: "R t[3], *p = &t[1]; *p = $0; p[1] = *&t[1]; r = *(t + 2);"})
	})
	registerOne("operator/comma", cltype.Kinds, func(_ device, k kind) *form {
		f := lanewise("($0, $1)", k, repeat(k, 2), func(in []uint64) want { return check.Bits(in[1]) })
		f.Spellings[0].Code, f.NoLiterals = "r = (s = $0, $1);", true
		return withSecond(f, "the left operand's effect", k, func(in []uint64) want { return check.Bits(in[0]) })
	})
	register("operator/sizeof", cltype.Kinds, func(_ device, k kind) []*form { return measures("sizeof", k, k.Size()) })
	register("builtin/vec_step", cltype.Kinds, func(_ device, k kind) []*form { return measures("vec_step", k, 1) })
}

func identity(k kind, s spelling) *form {
	f := lanewise("", k, []kind{k}, func(in []uint64) want { return check.Bits(in[0]) })
	f.Spellings[0] = s
	return f
}

// choice picks its second operand where the third has one of the deciding bits. Those are all bits of a scalar, and
// only the top one of a vector's lane.
func choice(call string, k kind, widths []int, deciding uint64) *form {
	return at(widths, lanewise(call, k, []kind{k, k, k.AsSigned()}, func(in []uint64) want {
		return check.Bits(lo.Ternary(in[2]&deciding != 0, in[1], in[0]))
	})).Named("a", "b", "c")
}

func selections(_ device, k kind) []*form {
	const call = "select($0, $1, $2)"
	unsigned := spelling{Call: fmt.Sprintf("select($0, $1, as_%v#($2))", k.AsUnsigned())}
	return []*form{
		also(choice(call, k, cltype.ScalarWidth, k.Mask()), unsigned),
		also(choice(call, k, cltype.VectorWidths, k.TopBit()), unsigned),
	}
}

func conditionals(_ device, k kind) []*form {
	const call = "$2 ? $1 : $0"
	// A scalar condition picks one whole vector.
	scalar := choice(call, k, cltype.Widths, k.Mask()).Mixed(0b100)
	scalar.Spellings[0].Widths = cltype.ScalarWidth
	scalar.NoLiterals = true
	return []*form{choice(call, k, cltype.VectorWidths, k.TopBit()).Mixed(0b001, 0b010), scalar}
}

// shuffles has a form for each width of source and each width of mask. Only the low bits of a mask's lane count.
func shuffles(name string, k kind, sources int) (forms []*form) {
	widths := cltype.EvenWidths
	for _, from := range widths {
		for _, to := range widths {
			lanes := from * sources
			f := whole(engine.CallOf(name, sources+1), k, from, sources+1, engine.Result{Kind: k, Lanes: to},
				func(in []uint64, lane int) want { return check.Bits(in[in[lanes+lane]%uint64(lanes)]) })
			f.Operands[sources] = engine.Operand{Name: "mask", Kind: k.AsUnsigned(), Lanes: to}
			f.Widths, f.Needs = []int{to}, []utest.Requirement{utest.CVersion(1, 1)}
			f.NoLiterals = from != 4 || to != 4
			f.Hard = func(rng *rand.Rand, in []uint64) {
				for lane := range in {
					in[lane] = rng.Uint64() // lanes that all differ show which was taken
				}
			}
			forms = append(forms, f)
		}
	}
	return forms
}

// reinterpretations covers what the specification defines: the same number of lanes, or four of them as three.
func reinterpretations(to, from kind) []*form {
	reference := func(in []uint64, lane int) want { return check.Bits(in[lane]) }
	same := lanewise(fmt.Sprintf("as_%v#($0)", to), to, []kind{from}, nil)
	same.Want = reference
	three := whole(fmt.Sprintf("as_%v3($0)", to), from, 4, 1, engine.Result{Kind: to, Lanes: 3}, reference)
	three.Widths, three.NoLiterals = []int{3}, true
	return []*form{same, three}
}

// measures is sizeof or vec_step, of a value and of a type. Three lanes take the room of four.
func measures(name string, k kind, perLane int) []*form {
	return lo.Map(cltype.Widths, func(width, _ int) *form {
		f := whole(name+"($0)", k, width, 1, engine.Result{Kind: cltype.Int}, func([]uint64, int) want {
			return check.Bits(uint64(perLane * cltype.Room(width)))
		})
		f.NoLiterals = true
		return also(f, spelling{Call: fmt.Sprintf("%s(type %v#)", name, k), Code: fmt.Sprintf("r = %s(%v#);", name, k)})
	})
}
