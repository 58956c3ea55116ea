// Package generate draws random kernels with their inputs and launches. Each seed draws a policy first, which leaves most
// features out and gives the others their weights.
//
// A kernel is valid by construction, but for signed overflow, which is found by running it and then rewritten. Package
// eval checks every kernel all the same.
package generate

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Optional are the features that a device may lack.
var Optional = named("long", "double", "half", "atomic64", "generic", "sub-group", "collective")

// A Target is what kernels may ask of a device, and what they must leave out.
type Target struct {
	Version     int // of OpenCL C, times ten
	GroupSize   int // the largest
	LocalMemory int // in bytes
	// Without holds signatures: no kernel has all the constructs of one. It has each Optional feature that the device
	// lacks as a signature of its own.
	Without [][]string
}

// A generator holds what the pieces of one kernel share.
type generator struct {
	*policy
	target  Target
	rng     *rand.Rand
	version int // of the OpenCL C that the kernel is built as
	launch  tree.Launch
	options []string

	widths     []int // of the vectors
	idType     tree.Type
	maxRepeats int // of any statement in one work-item

	names, written, started int // how many names, statements and helpers there are
	lastRead                *variable
	draft
}

// A draft is what a kernel has besides its statements.
type draft struct {
	records   []*tree.Record
	constants block
	helpers   []*helper
	params    []*tree.Var
	inputs    map[string]tree.Input
	locals    block // the declarations of local memory
	counters  []counter
}

func (g *generator) has(optional string) bool {
	return !slices.ContainsFunc(g.target.Without, func(signature []string) bool { return slices.Equal(signature, named(optional)) })
}

// Options draws the build options of a program, which may hold several kernels. None relaxes floating-point arithmetic.
func Options(rng *rand.Rand, target Target) (options []string) {
	g := &generator{target: target}
	if rng.IntN(6) == 0 && g.has("cl-opt-disable") {
		options = append(options, "-cl-opt-disable")
	}
	if rng.IntN(12) == 0 && g.has("cl-denorms-are-zero") {
		options = append(options, "-cl-denorms-are-zero") // no value is subnormal
	}
	if rng.IntN(12) == 0 && target.Version >= 12 && g.has("cl-kernel-arg-info") {
		options = append(options, "-cl-kernel-arg-info")
	}
	if rng.IntN(5) < 2 && target.Version >= 20 {
		options = append(options, fmt.Sprintf("-cl-std=CL%d.0", min(target.Version/10, 3)))
	}
	return options
}

// ErrNoKernel says that too much has to be left out.
var ErrNoKernel = errors.New("no kernel can be written without what is left out")

// Kernel draws a test, and returns it with what it must do. Any error but [ErrNoKernel] is a bug in this package.
func Kernel(rng *rand.Rand, target Target, options []string) (*tree.Test, *eval.Result, error) {
	const attempts = 20
	for range attempts {
		t := newGenerator(rng, target, options).kernel()
		if t == nil {
			continue
		}
		result, err := eval.Run(t, eval.Options{Wrap: true})
		if fault, ok := errors.AsType[*eval.Fault](err); ok && fault.Rule == eval.TooLong {
			continue
		}
		if err != nil {
			return t, nil, err
		}
		wrapOverflows(result.Wrapped)
		if result.Needs, err = eval.Check(t); err != nil {
			return t, nil, err
		}
		if !construct.Of(t).HasAny(target.Without) && suits(result.Needs, target) {
			return t, result, nil
		}
	}
	return nil, nil, ErrNoKernel
}

// suits reports whether a device has a kernel's types. A comparison of doubles, for one, gives longs.
func suits(needs eval.Needs, target Target) bool {
	g := &generator{target: target}
	return !slices.ContainsFunc(needs.Kinds, func(k cltype.Kind) bool { return !g.has(strings.TrimPrefix(k.String(), "u")) })
}

func newGenerator(rng *rand.Rand, target Target, options []string) *generator {
	g := &generator{target: target, rng: rng, options: options, version: min(target.Version, 12)}
	g.version = max(g.version, eval.Standard(options))
	// To leave out one construct of a signature is enough, and another seed leaves out another.
	var without []string
	for _, signature := range target.Without {
		if len(signature) > 0 && !lo.Some(without, signature) {
			without = append(without, pick(rng, signature...))
		}
	}
	if g.version < 20 {
		without = append(without, "ctz", "generic", "sub-group", "collective")
	}
	if g.version < 12 {
		without = append(without, "popcount", "printf")
	}
	g.policy = drawPolicy(rng, without)

	g.widths = []int{1}
	if g.on("vector") {
		g.widths = append(pick(rng, []int{1}, []int{1, 1}, []int{1, 1, 1, 1}), pick(rng, cltype.VectorWidths...), pick(rng, 2, 3, 4, 4, 8))
	}
	g.idType = pick(rng, tree.Uint, tree.Uint, tree.Int, tree.SizeType)
	g.launch = g.drawLaunch()
	const statementsRun = 1024 // by all the work-items together
	g.maxRepeats = max(2, min(statementsRun/g.launch.Items(), 80))
	g.inputs = map[string]tree.Input{}
	return g
}

func (g *generator) drawLaunch() tree.Launch {
	size := pick(g.rng, 1, 2, 3, 4, 4, 5, 7, 8, 8, 8, 12, 16, 16, 17, 24, 32, 33, 48, 64)
	groups := pick(g.rng, 1, 1, 2, 2, 3)
	if g.on("large-group") {
		size = pick(g.rng, g.target.GroupSize, 256, 1<<g.rng.IntN(bits.Len(uint(g.target.GroupSize))), 65+g.rng.IntN(192))
		g.statements, g.nesting, g.depth = min(g.statements, 3), min(g.nesting, 2), 1
	}
	size = min(size, g.target.GroupSize)
	if size > 16 {
		groups = min(groups, 2)
	}
	if size > 256 {
		groups = 1
	}
	l := tree.Launch{Groups: []int{groups}, Local: []int{size}, Offset: []int{0}}
	for len(l.Local) < 3 && g.on("dimensions") && (len(l.Local) == 1 || g.oneIn(2)) {
		factor := pick(g.rng, 1, 2, 2, 3, 4)
		if l.Local[0] < factor {
			factor = 1
		}
		l.Local[0] /= factor
		l.Local, l.Groups, l.Offset = append(l.Local, factor), append(l.Groups, 1), append(l.Offset, 0)
		if size <= 16 && g.oneIn(3) {
			l.Groups[len(l.Groups)-1] = 2
		}
	}
	for d := range l.Offset {
		if g.on("offset") {
			l.Offset[d] = pick(g.rng, 0, 1, 5, 64, 1000)
		}
	}
	return l
}

// assemble returns the kernel with a body.
func (g *generator) assemble(body block) *tree.Test {
	kernel := &tree.Function{Name: "test", Params: g.params, Body: slices.Concat(g.locals, body)}
	if g.on("reqd_work_group_size") {
		kernel.Attributes = []string{eval.RequiredSize(g.launch)}
	}
	p := &tree.Program{Records: g.records, Constants: g.constants}
	for _, h := range g.helpers {
		p.Functions = append(p.Functions, h.Function)
	}
	p.Functions = append(p.Functions, kernel)
	return &tree.Test{Program: p, Launch: g.launch, Options: g.options, Inputs: g.inputs}
}

// steersClear reports whether a body has none of the signatures that are left out. If it is ill-formed, the whole
// kernel will be found so.
func (g *generator) steersClear(body block) bool {
	if !slices.ContainsFunc(g.target.Without, func(signature []string) bool { return len(signature) != 1 || !slices.Contains(Optional, signature[0]) }) {
		return true
	}
	t := g.assemble(body)
	_, err := eval.Check(t)
	return err != nil || !construct.Of(t).HasAny(g.target.Without)
}

// kernel returns nil if even the prologue has something that is left out.
func (g *generator) kernel() *tree.Test {
	s := scope{generator: g, repeats: 1}
	body := s.prologue()
	s.together = g.on("barrier") || g.on("sub-group") || g.on("collective")
	s.jumps = []jump{{kind: tree.Return, alone: !s.together}}
	if !g.steersClear(body) {
		return nil
	}
	for kept, tries := 0, 0; kept < g.statements && tries < 3*g.statements; tries++ {
		before, written, longer := g.draft, g.written, s
		more := append(slices.Clip(body), longer.statement(g.nesting)...)
		if g.theme&paths != 0 && g.sometimes("barrier", 3) {
			more = append(more, g.barrier()...)
		}
		if g.steersClear(more) {
			s, body = longer, more
			kept++
		} else {
			g.draft, g.written = before, written
		}
	}
	return g.assemble(append(body, s.epilogue()...))
}

// wrapOverflows rewrites each operation that overflowed, so that it has the value with which the evaluator went on.
func wrapOverflows(faults []*eval.Fault) {
	for _, fault := range faults {
		e := fault.Expr
		t, u := e.Type, e.Type.Unsigned()
		unsigned := func(x *tree.Expr) *tree.Expr {
			switch {
			case x.Type.IsScalar():
				return tree.Make(u.Wide(1), x)
			case x.Type.Kind.Size() == u.Kind.Size():
				return as(u, x)
			}
			return tree.CallOf("convert_"+u.String(), x)
		}
		var wrapped *tree.Expr
		switch {
		case fault.Rule == eval.Narrowing:
			wrapped = unsigned(e.Args[0])
		case e.Op == tree.Unary:
			wrapped = tree.Prefix(e.Text, unsigned(e.Args[0]))
		case e.Op == tree.Binary:
			wrapped = tree.Infix(unsigned(e.Args[0]), e.Text, unsigned(e.Args[1]))
		default: // mad_hi or mad24
			product := tree.CallOf(strings.Replace(e.Text, "mad", "mul", 1), e.Args[:2]...)
			product.Type = t
			wrapped = narrowed(u, tree.Infix(unsigned(product), "+", unsigned(e.Args[2])))
		}
		*e = *as(t, wrapped)
		e.Type = t
	}
}
