package eval

import (
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
	"github.com/oclutest/oclutest/utest/ref"
)

// A signature returns the type of a call, if the function takes arguments of exactly these types.
type signature func(args []tree.Type) (result tree.Type, ok bool)

// A runner returns the value of a call for some work-items.
type runner func(m *machine, call *tree.Expr, items []int32) []uint64

type builtin struct {
	signature signature
	run       runner
	effects   bool // it stores, or involves other work-items
	syncs     bool // all the work-items of a group must reach it together

	unchecked int                          // how many of the first arguments are no values
	syntax    func(args []*tree.Expr) bool // checks those

	version            int // of OpenCL C, times ten
	feature, extension string
	definition         string // in OpenCL C, of a function that is ours
}

var builtins struct {
	sync.Once
	table map[string]*builtin
}

func lookUp(name string) *builtin {
	builtins.Do(func() {
		table := map[string]*builtin{}
		addIntegerFunctions(table)
		addFloatFunctions(table)
		addCommonFunctions(table)
		addConversions(table)
		addWorkItemFunctions(table)
		addMemoryFunctions(table)
		addGroupFunctions(table)
		builtins.table = table
	})
	return builtins.table[name]
}

// Syncs reports whether a built-in must be reached by all the work-items of a group.
func Syncs(name string) bool { return lookUp(name) != nil && lookUp(name).syncs }

// HasEffects reports whether a built-in stores, or involves other work-items.
func HasEffects(name string) bool { return lookUp(name) != nil && lookUp(name).effects }

// IsBuiltin reports whether a kernel may call a function without defining it.
func IsBuiltin(name string) bool { return lookUp(name) != nil }

func isNumber(t tree.Type) bool  { return t.Class == tree.Number }
func isInteger(t tree.Type) bool { return t.Class == tree.Number && !t.IsFloat() }

// alike takes n arguments of one type, and returns that type.
func alike(n int, allowed func(tree.Type) bool) signature {
	return func(args []tree.Type) (tree.Type, bool) {
		if len(args) != n {
			return tree.Type{}, false
		}
		return args[0], allowed(args[0]) && !slices.ContainsFunc(args, func(t tree.Type) bool { return t != args[0] })
	}
}

// returning changes the result of a signature.
func (s signature) returning(result func(tree.Type) tree.Type) signature {
	return func(args []tree.Type) (tree.Type, bool) {
		t, ok := s(args)
		if !ok {
			return t, false
		}
		return result(t), true
	}
}

// orScalarBounds lets all the arguments after the first be scalars.
func (s signature) orScalarBounds() signature {
	return func(args []tree.Type) (tree.Type, bool) {
		if len(args) > 1 && !slices.ContainsFunc(args[1:], func(t tree.Type) bool { return t != args[0].Wide(1) }) {
			args = slices.Repeat(args[:1], len(args))
		}
		return s(args)
	}
}

// eachLane runs a function of each lane. A scalar beside a vector counts for every lane.
func eachLane(f laneFunc) runner {
	return func(m *machine, call *tree.Expr, items []int32) []uint64 {
		operands := make([][]uint64, len(call.Args))
		for i, arg := range call.Args {
			operands[i] = m.valueAs(arg.Type.Wide(call.Type.Width), arg, items)
		}
		return m.lanewise(f, call.Args[0].Type.Kind, operands...)
	}
}

type integerFunc = func(x, y, z uint64) uint64

func integerFunctionsOf[T, U constraints.Integer]() map[string]integerFunc {
	unary := func(f func(T) T) integerFunc {
		return func(x, _, _ uint64) uint64 { return uint64(f(T(x))) }
	}
	binary := func(f func(T, T) T) integerFunc {
		return func(x, y, _ uint64) uint64 { return uint64(f(T(x), T(y))) }
	}
	return map[string]integerFunc{
		"clz": unary(ref.Clz[T]), "ctz": unary(ref.Ctz[T]), "popcount": unary(ref.Popcount[T]),
		"add_sat": binary(ref.AddSat[T]), "sub_sat": binary(ref.SubSat[T]), "hadd": binary(ref.Hadd[T]),
		"rhadd": binary(ref.Rhadd[T]), "mul_hi": binary(ref.MulHi[T]), "rotate": binary(ref.Rotate[T]),

		"abs":      func(x, _, _ uint64) uint64 { return uint64(ref.Abs[T, U](T(x))) },
		"abs_diff": func(x, y, _ uint64) uint64 { return uint64(ref.AbsDiff[T, U](T(x), T(y))) },
		"mad_sat":  func(x, y, z uint64) uint64 { return uint64(ref.MadSat(T(x), T(y), T(z))) },
	}
}

func addIntegerFunctions(table map[string]*builtin) {
	byKind := []map[string]integerFunc{
		integerFunctionsOf[int8, uint8](), integerFunctionsOf[uint8, uint8](),
		integerFunctionsOf[int16, uint16](), integerFunctionsOf[uint16, uint16](),
		integerFunctionsOf[int32, uint32](), integerFunctionsOf[uint32, uint32](),
		integerFunctionsOf[int64, uint64](), integerFunctionsOf[uint64, uint64](),
	}
	reference := func(name string) laneFunc {
		var functions []integerFunc
		for _, ofKind := range byKind {
			functions = append(functions, ofKind[name])
		}
		return func(k cltype.Kind, x, y, z uint64) (uint64, Rule) { return functions[k](x, y, z), "" }
	}
	for name, arity := range map[string]int{
		"abs": 1, "clz": 1, "ctz": 1, "popcount": 1,
		"abs_diff": 2, "add_sat": 2, "sub_sat": 2, "hadd": 2, "rhadd": 2, "mul_hi": 2, "rotate": 2, "mad_sat": 3,
	} {
		table[name] = &builtin{signature: alike(arity, isInteger), run: eachLane(reference(name))}
	}
	table["abs"].signature = table["abs"].signature.returning(tree.Type.Unsigned)
	table["abs_diff"].signature = table["abs_diff"].signature.returning(tree.Type.Unsigned)
	table["popcount"].version = 12
	table["ctz"].version = 20

	is32 := func(t tree.Type) bool { return isInteger(t) && t.Kind.Size() == 4 }
	table["mul24"] = &builtin{signature: alike(2, is32), run: eachLane(mul24)}
	table["mad24"] = &builtin{signature: alike(3, is32), run: eachLane(thenAdd(mul24))}
	table["mad_hi"] = &builtin{signature: alike(3, isInteger), run: eachLane(thenAdd(reference("mul_hi")))}
	table["bitselect"] = &builtin{
		signature: alike(3, isInteger),
		run:       eachLane(func(_ cltype.Kind, x, y, z uint64) (uint64, Rule) { return x&^z | y&z, "" }),
	}
	table["upsample"] = &builtin{
		signature: func(args []tree.Type) (tree.Type, bool) {
			if len(args) != 2 || !isInteger(args[0]) || args[0].Kind >= cltype.Long {
				return tree.Type{}, false
			}
			return args[0].With(args[0].Kind + 2), args[1] == args[0].Unsigned() // the kinds come in pairs of one size
		},
		run: eachLane(func(k cltype.Kind, high, low, _ uint64) (uint64, Rule) { return high<<(8*k.Size()) | low, "" }),
	}
}

// mul24 asks that the product fit too, since the specification does not say what becomes of one that does not.
func mul24(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	var bias uint64
	if k.IsSigned() {
		bias = 1 << 23
	}
	if x+bias >= 1<<24 || y+bias >= 1<<24 || wrap(k, x*y) != x*y {
		return 0, Unspecified
	}
	return x * y, ""
}

func thenAdd(multiply laneFunc) laneFunc {
	return func(k cltype.Kind, x, y, z uint64) (uint64, Rule) {
		p, rule := multiply(k, x, y, 0)
		if rule != "" {
			return 0, rule
		}
		return sum(k, p, z, 0)
	}
}

// addFloatFunctions adds those that the specification asks to be exact. No result may depend on the sign of a zero,
// which fmin and others leave open.
func addFloatFunctions(table map[string]*builtin) {
	define := func(name string, arity int, f func(x, y float64) float64) {
		table[name] = &builtin{
			signature: alike(arity, tree.Type.IsFloat),
			run: eachLane(func(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
				return exact(k, f(math.Float64frombits(x), math.Float64frombits(y)))
			}),
		}
	}
	for name, f := range map[string]func(float64) float64{
		"fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "round": math.Round, "rint": math.RoundToEven,
	} {
		define(name, 1, func(x, _ float64) float64 { return f(x) })
	}
	define("sign", 1, func(x, _ float64) float64 { return float64(one(x > 0)) - float64(one(x < 0)) })
	define("step", 2, func(edge, x float64) float64 { return float64(one(x >= edge)) })
	define("fmin", 2, math.Min)
	define("fmax", 2, math.Max)
	define("fmod", 2, math.Mod)
	define("maxmag", 2, func(x, y float64) float64 { return ref.Maxmag(x, y).Float64() })
	define("minmag", 2, func(x, y float64) float64 { return ref.Minmag(x, y).Float64() })
	define("copysign", 2, func(x, y float64) float64 {
		if y == 0 {
			return math.NaN()
		}
		return math.Copysign(x, y)
	})
	table["fmin"].signature = table["fmin"].signature.orScalarBounds()
	table["fmax"].signature = table["fmax"].signature.orScalarBounds()

	table["fma"] = &builtin{signature: alike(3, tree.Type.IsFloat), run: eachLane(thenAdd(product))}
	table["fdim"] = &builtin{
		signature: alike(2, tree.Type.IsFloat),
		run: eachLane(func(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
			d, rule := difference(k, x, y, 0)
			return greater(k, d, 0), rule
		}),
	}
	table["ldexp"] = &builtin{
		signature: func(args []tree.Type) (tree.Type, bool) {
			if len(args) != 2 {
				return tree.Type{}, false
			}
			return args[0], args[0].IsFloat() && (args[1] == tree.Int || args[1] == args[0].With(cltype.Int))
		},
		run: eachLane(func(k cltype.Kind, x, n, _ uint64) (uint64, Rule) {
			return floatProduct(k, math.Float64frombits(x), math.Ldexp(1, int(max(-900, min(int64(n), 900)))))
		}),
	}
	for name, op := range map[string]string{
		"isequal": "==", "isnotequal": "!=", "isless": "<", "islessequal": "<=", "isgreater": ">", "isgreaterequal": ">=",
	} {
		table[name] = &builtin{
			signature: alike(2, tree.Type.IsFloat).returning(tree.Type.Truth),
			run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
				return asTruth(call.Type, eachLane(operator(op))(m, call, items))
			},
		}
	}
}

func lesser(k cltype.Kind, x, y uint64) uint64 {
	if order(k, y, x) < 0 {
		return y
	}
	return x
}

func greater(k cltype.Kind, x, y uint64) uint64 {
	if order(k, x, y) < 0 {
		return y
	}
	return x
}

func minimum(k cltype.Kind, x, y, _ uint64) (uint64, Rule) { return lesser(k, x, y), "" }
func maximum(k cltype.Kind, x, y, _ uint64) (uint64, Rule) { return greater(k, x, y), "" }

func clamp(k cltype.Kind, x, low, high uint64) (uint64, Rule) {
	if order(k, low, high) > 0 {
		return 0, Unspecified
	}
	return lesser(k, greater(k, x, low), high), ""
}

func addCommonFunctions(table map[string]*builtin) {
	table["min"] = &builtin{signature: alike(2, isNumber).orScalarBounds(), run: eachLane(minimum)}
	table["max"] = &builtin{signature: alike(2, isNumber).orScalarBounds(), run: eachLane(maximum)}
	table["clamp"] = &builtin{signature: alike(3, isNumber).orScalarBounds(), run: eachLane(clamp)}
	table["select"] = &builtin{
		signature: func(args []tree.Type) (tree.Type, bool) {
			if len(args) != 3 {
				return tree.Type{}, false
			}
			return args[0], isNumber(args[0]) && args[1] == args[0] && isInteger(args[2]) && args[2].Signed() == args[0].Signed()
		},
		run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
			return eachLane(func(k cltype.Kind, x, y, z uint64) (uint64, Rule) {
				if topBitSet(k, z) || z != 0 && call.Type.IsScalar() {
					return y, ""
				}
				return x, ""
			})(m, call, items)
		},
	}
	signed := alike(1, func(t tree.Type) bool { return isInteger(t) && t.Kind.IsSigned() })
	toInt := func(tree.Type) tree.Type { return tree.Int }
	table["any"] = &builtin{signature: signed.returning(toInt), run: anyOrAll}
	table["all"] = table["any"]
	table["shuffle"] = &builtin{signature: shuffleSignature(1), run: shuffle}
	table["shuffle2"] = &builtin{signature: shuffleSignature(2), run: shuffle}
}

func anyOrAll(m *machine, call *tree.Expr, items []int32) []uint64 {
	x, width := m.value(call.Args[0], items), call.Args[0].Type.Width
	value := m.lanes(len(items))
	for i := range value {
		var set int
		for _, lane := range x[i*width:][:width] {
			set += int(lane >> 63)
		}
		value[i] = one(set == width || set > 0 && call.Text == "any")
	}
	return value
}

func shuffleSignature(sources int) signature {
	even := func(t tree.Type) bool { return t.IsVector() && t.Width != 3 }
	return func(args []tree.Type) (tree.Type, bool) {
		if len(args) != sources+1 {
			return tree.Type{}, false
		}
		from, ok := alike(sources, even)(args[:sources])
		mask := args[sources]
		return from.Wide(mask.Width), ok && even(mask) && mask.Kind == from.Kind.AsUnsigned()
	}
}

func shuffle(m *machine, call *tree.Expr, items []int32) []uint64 {
	var operands [][]uint64
	for _, arg := range call.Args {
		operands = append(operands, m.value(arg, items))
	}
	sources, width := len(operands)-1, call.Args[0].Type.Width
	value := m.lanes(len(items) * call.Type.Width)
	for i, mask := range operands[sources] {
		lane := int(mask % uint64(sources*width))
		value[i] = operands[lane/width][i/call.Type.Width*width+lane%width]
	}
	return value
}

func addConversions(table map[string]*builtin) {
	roundings := map[string]func(float64) float64{
		"": math.Trunc, "_rtz": math.Trunc, "_rte": math.RoundToEven, "_rtp": math.Ceil, "_rtn": math.Floor,
	}
	for _, k := range cltype.Kinds {
		for _, width := range cltype.Widths {
			to := tree.Vector(k, width)
			result := func(tree.Type) tree.Type { return to }
			// Between other widths, the result is the implementation's to define.
			sameShape := alike(1, func(t tree.Type) bool { return isNumber(t) && t.Signed() == to.Signed() })
			table["as_"+to.String()] = &builtin{signature: sameShape.returning(result), run: eachLane(reinterpret(k))}

			sameWidth := alike(1, func(t tree.Type) bool { return isNumber(t) && t.Width == width }).returning(result)
			for suffix, round := range roundings {
				table["convert_"+to.String()+suffix] = &builtin{signature: sameWidth, run: conversion(round, false)}
				if !k.IsFloat() {
					table["convert_"+to.String()+"_sat"+suffix] = &builtin{signature: sameWidth, run: conversion(round, true)}
				}
			}
		}
	}
}

// IsConversion reports whether a built-in is named after its result's type.
func IsConversion(name string) bool {
	return strings.HasPrefix(name, "as_") || strings.HasPrefix(name, "convert_")
}

func reinterpret(to cltype.Kind) laneFunc {
	return func(from cltype.Kind, x, _, _ uint64) (uint64, Rule) {
		if from.IsFloat() && math.Float64frombits(x) == 0 {
			return 0, Unspecified // it would show the sign of a zero
		}
		lane := fromBits(to, toBits(from, x))
		if to.IsFloat() {
			return exactLane(to, lane)
		}
		return lane, ""
	}
}

func conversion(round func(float64) float64, saturating bool) runner {
	return func(m *machine, call *tree.Expr, items []int32) []uint64 {
		from, to := &call.Args[0].Type, &call.Type
		return eachLane(func(k cltype.Kind, x, _, _ uint64) (uint64, Rule) {
			switch {
			case k.IsFloat() && !to.Kind.IsFloat():
				lane, inRange := saturateFloat(to.Kind, round(math.Float64frombits(x)))
				if !inRange && !saturating {
					return 0, Unspecified
				}
				return lane, ""
			case saturating:
				return saturate(k, to.Kind, x), ""
			}
			return convertLane(from, to, x)
		})(m, call, items)
	}
}
