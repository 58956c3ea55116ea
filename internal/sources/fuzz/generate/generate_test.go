package generate

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

var kernelCount = flag.Int("kernels", 300, "how many kernels to draw")

var everything = Target{Version: 30, GroupSize: 1024, LocalMemory: 32 << 10}

func draw(t testing.TB, target Target, index int) (*tree.Test, *eval.Result) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, uint64(index)))
	test, result, err := Kernel(rng, target, Options(rng, target))
	if err != nil {
		t.Fatalf("kernel %d: %v", index, err)
	}
	return test, result
}

// What is printed must be valid with no overflow allowed, and have the answers that the tree had before those were
// rewritten.
func TestKernelsAreValidAsPrintedAndHaveEverything(t *testing.T) {
	seen := construct.Set{}
	var dimensions [4]bool
	for i := range *kernelCount {
		test, result := draw(t, everything, i)
		text := test.Text("")
		var err error
		if test.Program, err = tree.Parse(text); err != nil {
			t.Fatalf("kernel %d: %v\n%s", i, err, text)
		}
		strict, err := eval.Run(test, eval.Options{Budget: 2 * eval.DefaultBudget})
		if err != nil {
			t.Fatalf("kernel %d: %v\n%s", i, err, text)
		}
		if !slices.EqualFunc(result.Args, strict.Args, func(a, b eval.Arg) bool { return bytes.Equal(a.After, b.After) }) {
			t.Errorf("kernel %d has other answers as it is printed", i)
		}
		for name, uses := range construct.Of(test) {
			seen[name] = uses
		}
		dimensions[len(test.Launch.Local)] = true
	}
	for _, name := range named(
		"fma.float", "fma.double", "mul.half", "function", "pointer", "generic", "constant", "array", "struct", "union", "packed",
		"struct-argument", "struct-parameter", "switch", "goto", "return", "endless-loop", "printf", "unroll", "vload", "atomic",
		"barrier-in-if-in-loop", "barrier-in-loop-in-if", "barrier-in-function", "work_group_scan", "via_sub_group_scan", "cl-opt-disable",
	) {
		if seen[name] == nil {
			t.Errorf("no kernel has %s", name)
		}
	}
	for name := range seen {
		if !construct.IsName(name) || construct.IsName(name+"q") {
			t.Errorf("--without refuses %s, or takes it with a letter more", name)
		}
	}
	if dimensions != [4]bool{1: true, 2: true, 3: true} {
		t.Errorf("the launches have these dimensions: %v", dimensions)
	}
}

// A driver that runs a work-group as loops takes seconds over a large kernel with barriers, at each step of a reduction too.
func TestManyKernelsAreSmallAndHaveBarriersInBranches(t *testing.T) {
	const kernels, fewLines = 100, 50
	var small int
	for i := range kernels {
		test, _ := draw(t, everything, i)
		if construct.Of(test)["barrier-in-if"] != nil && strings.Count(test.Text(""), "\n") <= fewLines {
			small++
		}
	}
	if small < kernels/10 {
		t.Errorf("only %d of %d are", small, kernels)
	}
}

func TestOneSeedGivesOneKernel(t *testing.T) {
	for i := range 20 {
		first, _ := draw(t, everything, i)
		second, _ := draw(t, everything, i)
		if first.Text("") != second.Text("") {
			t.Errorf("kernel %d has two texts", i)
		}
	}
}

func TestOneConstructOfEachSignatureIsLeftOut(t *testing.T) {
	target := everything
	target.Without = [][]string{{"barrier-in-loop"}, {"min", "if"}, {"xor.ushort"}}
	var mins, branches int
	for i := range 100 {
		test, _ := draw(t, target, i)
		set := construct.Of(test)
		if set.HasAny(target.Without) {
			t.Fatalf("kernel %d has what is left out:\n%s", i, test.Text(""))
		}
		if set["min"] != nil {
			mins++
		}
		if set["if"] != nil {
			branches++
		}
	}
	if mins == 0 || branches == 0 {
		t.Errorf("%d kernels have min, and %d an if; either alone is allowed", mins, branches)
	}
}

// A conversion that overflows is rewritten after the kernel has been drawn, which must not let half a kernel through.
func TestAKernelHasAnOutputWhateverIsLeftOut(t *testing.T) {
	target := everything
	target.Without = [][]string{{"convert.char"}, {"convert.short"}, {"convert.charn"}, {"convert.shortn"}, {"convert.intn"}}
	for i := range 150 {
		if test, _ := draw(t, target, i); !slices.ContainsFunc(test.Kernel().Params, eval.IsOutput) {
			t.Fatalf("kernel %d checks nothing:\n%s", i, test.Text(""))
		}
	}
}

func TestASmallDeviceIsAskedForNoMoreThanItHas(t *testing.T) {
	target := Target{Version: 11, GroupSize: 1, LocalMemory: 1 << 10}
	for _, name := range Optional {
		target.Without = append(target.Without, named(name))
	}
	for i := range 100 {
		test, result := draw(t, target, i)
		if needs := result.Needs; needs.Version > 11 || len(needs.Kinds)+len(needs.Features)+len(needs.Extensions) > 0 || test.Launch.GroupSize() > 1 {
			t.Fatalf("kernel %d needs %+v, and has the launch %v", i, needs, test.Launch)
		}
	}
}

func BenchmarkKernel(b *testing.B) {
	target := everything
	target.Without = [][]string{{"mad_sat"}}
	for i := 0; b.Loop(); i++ {
		test, _ := draw(b, target, i)
		test.Text("")
	}
}
