package generate

import (
	"math/rand/v2"
	"slices"
)

// A theme is a part of the language that a kernel may dwell on.
type theme uint8

const (
	integers theme = 1 << iota
	floats
	control
	barriers
	memory
	loops
	// paths is control flow round barriers, and little else. A compiler's time for that grows steeply with a kernel's
	// size, so these kernels are small.
	paths
)

// A feature is something that a policy may allow. Where a construct has the same name, leaving that out turns the
// feature off.
type feature struct {
	names   []string
	weight  int   // against the other features of one choice
	percent int   // of the policies that allow it
	themes  theme // under which most policies allow it, and give it more weight
}

func named(names ...string) []string { return names }

// features is the one place for how often the generator writes each thing.
var features = []feature{
	// Types.
	{named("char", "short", "long"), 1, 45, integers},
	{named("vector"), 1, 45, integers | floats},
	{named("float"), 3, 15, floats},
	{named("double", "half"), 2, 10, floats},
	{named("bool", "volatile"), 1, 12, 0},
	{named("array"), 2, 25, memory | loops},
	{named("struct"), 2, 15, memory},
	{named("union", "packed"), 1, 8, memory},

	// The kernel's parameters and launch.
	{named("constant", "restrict", "local-argument", "reqd_work_group_size", "offset", "dimensions"), 1, 20, 0},
	{named("struct-argument", "struct-buffer"), 1, 8, memory},
	{named("large-group"), 1, 4, 0},
	{named("small-inputs"), 1, 35, loops},
	{named("local-memory"), 1, 10, barriers | memory},
	{named("global-memory"), 1, 20, 0},

	// Expressions.
	{named("arithmetic"), 12, 100, 0},
	{named("bitwise", "shift", "choose", "convert"), 6, 70, integers},
	{named("divide", "unary", "truth", "widened", "mixed", "pattern", "logic"), 4, 45, integers},
	{named("swizzle", "compose"), 4, 60, integers},
	{named("abs", "abs_diff", "clz", "ctz", "popcount", "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "mad_hi", "mad_sat",
		"rotate", "bitselect", "mul24", "mad24", "upsample", "convert_sat", "any", "all"), 2, 12, integers},
	{named("shuffle", "shuffle2"), 4, 25, integers},
	{named("min", "max", "clamp", "select"), 2, 25, integers | floats | loops},
	{named("from-float", "from-integer"), 5, 100, 0},
	{named("float-bits", "convert_rounded", "fabs", "floor", "ceil", "trunc", "round", "rint", "sign", "step", "fmin", "fmax",
		"fmod", "maxmag", "minmag", "copysign", "fdim", "ldexp", "relational"), 2, 25, floats},
	{named("fma"), 6, 50, floats},
	{named("work-item"), 1, 40, 0},
	{named("pure-function", "vload"), 3, 20, memory},

	// Statements.
	{named("assign"), 12, 100, 0},
	{named("declare"), 4, 70, integers | floats},
	{named("if", "loop"), 5, 55, control | barriers | paths},
	{named("switch", "skip", "jump"), 3, 20, control | paths},
	{named("guard"), 4, 35, control | barriers | paths},
	{named("dead"), 5, 35, control | barriers | paths},
	{named("dead-jump"), 8, 100, paths},
	{named("break", "continue", "goto", "return"), 2, 50, paths},
	{named("endless-loop", "printf"), 2, 20, paths},
	{named("unroll", "noinline", "always_inline"), 1, 25, 0},
	{named("function"), 3, 25, memory | control},
	{named("pointer", "copy", "swap", "vstore"), 3, 15, memory},
	{named("generic"), 1, 50, memory},
	{named("array-loop"), 6, 10, loops},
	{named("pointer-walk", "dot-product"), 3, 8, loops},
	{named("barrier"), 5, 12, barriers | paths},
	{named("exchange"), 5, 60, barriers},
	{named("reduction", "scan", "tile", "broadcast"), 1, 20, 0},
	{named("atomic"), 2, 15, 0},
	{named("collective", "sub-group"), 4, 30, 0},
}

// IsFeature reports whether leaving a name out turns a feature off.
func IsFeature(name string) bool {
	return slices.Contains(Optional, name) || slices.ContainsFunc(features, func(f feature) bool { return slices.Contains(f.names, name) })
}

// A policy gives each feature its weight, which for most is zero.
type policy struct {
	theme   theme
	weights map[string]int

	statements int // at the top of the kernel
	size       int // the number of statements at which a kernel stops growing deeper
	nesting    int // of statements
	depth      int // of expressions
}

func drawPolicy(rng *rand.Rand, without []string) *policy {
	p := &policy{weights: map[string]int{}}
	p.theme = pick(rng, integers, integers, integers, floats, floats, control, barriers, memory, memory, loops, loops, paths, paths, paths, paths, paths)
	if rng.IntN(4) == 0 {
		p.theme |= pick(rng, integers, floats, control, barriers, memory, loops)
	}
	for _, f := range features {
		percent, weight := f.percent, f.weight
		switch {
		case f.themes&p.theme != 0:
			percent, weight = percent+(100-percent)*2/5, 2*weight
		case p.theme&paths != 0 && f.themes != 0 && percent < 100:
			percent /= 3
		}
		for _, name := range f.names {
			if rng.IntN(100) < percent {
				p.weights[name] = weight * (1 + rng.IntN(3))
			}
		}
	}
	if p.theme&paths != 0 { // each of its blocks has one anyway
		p.weights["assign"] = 2
	}
	for t, names := range map[theme][]string{floats: {"float"}, barriers: {"barrier"}, paths: {"barrier"}, loops: {"array", "array-loop"}} {
		for _, name := range names {
			if p.theme&t != 0 {
				p.weights[name] = max(p.weights[name], 8)
			}
		}
	}
	for name := range p.weights {
		if slices.Contains(without, name) {
			delete(p.weights, name)
		}
	}

	p.statements, p.nesting, p.depth = 3+rng.IntN(6), 1+rng.IntN(2), 1+rng.IntN(2)
	p.size = 40 // several small kernels find more than one large one
	switch {
	case p.theme&paths != 0:
		p.statements, p.nesting, p.depth = 2+rng.IntN(3), 2+rng.IntN(2), 0
		p.size = 5 + rng.IntN(6)
	case p.theme&(control|barriers) != 0:
		p.statements, p.nesting, p.depth = 2+rng.IntN(4), 2+rng.IntN(2), 1
		p.size = 20
	case p.theme&(integers|floats) != 0:
		p.statements, p.nesting, p.depth = 6+rng.IntN(8), rng.IntN(2), 2+rng.IntN(3)
	}
	return p
}

func (p *policy) on(name string) bool { return p.weights[name] > 0 }

// choose takes one of some features by weight, until take can write one at this place.
func choose[T any](g *generator, names []string, take func(name string) (T, bool)) (result T, ok bool) {
	weights := make([]int, len(names))
	var total int
	for i, name := range names {
		weights[i] = g.weights[name]
		total += weights[i]
	}
	for total > 0 {
		i := 0
		for n := g.rng.IntN(total); n >= weights[i]; i++ {
			n -= weights[i]
		}
		if result, ok = take(names[i]); ok {
			return result, true
		}
		total -= weights[i]
		weights[i] = 0
	}
	return result, false
}

func pick[E any](rng *rand.Rand, choices ...E) E { return choices[rng.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

// sometimes is true one time in n, if the policy allows a feature.
func (g *generator) sometimes(name string, n int) bool { return g.on(name) && g.oneIn(n) }

// allowed returns one of some features that the policy allows, or "".
func (g *generator) allowed(names ...string) string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !g.on(name) })
	if len(names) == 0 {
		return ""
	}
	return pick(g.rng, names...)
}
