package reduce

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/generate"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

var failuresOfEach = flag.Int("failures", 2, "how many kernels to reduce for each planted bug")

// A bug is a compiler that sees another text. The evaluator stands in for the rest of it.
type bug struct{ pattern, replacement string }

func (b bug) shows(c Candidate) bool {
	text := c.Text("")
	wrong := regexp.MustCompile(b.pattern).ReplaceAllString(text, b.replacement)
	if wrong == text {
		return false
	}
	t, err := reread(c.Test, wrong)
	if err != nil {
		return false
	}
	got, err := eval.Run(t, eval.Options{Wrap: true, Budget: 4*c.Result.Work + 10_000})
	return err == nil && !slices.EqualFunc(got.Args, c.Result.Args, func(x, y eval.Arg) bool { return bytes.Equal(x.After, y.After) })
}

// failures returns the first few generated kernels that show a bug.
func (b bug) failures(t *testing.T, n int) (found []Candidate) {
	target := generate.Target{Version: 30, GroupSize: 16, LocalMemory: 32 << 10}
	for index := uint64(0); len(found) < n; index++ {
		rng := rand.New(rand.NewPCG(2, index))
		test, result, err := generate.Kernel(rng, target, generate.Options(rng, target))
		if err != nil || index > 1000*uint64(n) {
			t.Fatalf("kernel %d: %v", index, err)
		}
		if b.shows(Candidate{test, result}) {
			c, err := Evaluate(test)
			if err != nil {
				t.Fatal(err)
			}
			found = append(found, c)
		}
	}
	return found
}

func (b bug) reduce(t *testing.T, original Candidate, avoid [][]string) (best Candidate, questions int) {
	history, err := Reduce(t.Context(), original, func(candidates []Candidate) (int, error) {
		questions++
		for _, c := range candidates {
			if _, err := Evaluate(c.Test); err != nil {
				t.Fatalf("the driver was given an invalid kernel: %v\n%s", err, c.Text(""))
			}
		}
		return slices.IndexFunc(candidates, b.shows), nil
	}, avoid)
	if err != nil {
		t.Fatal(err)
	}
	return history[len(history)-1], questions
}

func TestPlantedBugsReduceToTheirConstructs(t *testing.T) {
	for signature, b := range map[string]bug{
		"rotate":   {`\brotate\(`, "hadd("},
		"fma":      {`\bfma\(`, "fma(-"},
		"continue": {`continue;`, "break;"},
		"atomic":   {`atomic_(xor|or|and)`, "atomic_max"},
		"union":    {`typedef union`, "typedef struct"},
		"vload":    {`(vload\d+\()`, "${1}0 * "},
	} {
		t.Run(signature, func(t *testing.T) {
			for _, original := range b.failures(t, *failuresOfEach) {
				best, questions := b.reduce(t, original, nil)
				text := best.Text("")
				t.Logf("%d lines became %d, with %d questions", strings.Count(original.Text(""), "\n"), strings.Count(text, "\n"), questions)
				if got := construct.Of(best.Test).Signature(); !slices.Equal(got, []string{signature}) || strings.Count(text, "\n") > 15 {
					t.Errorf("the signature is %v, and the kernel\n%v\n%s", got, best.Launch, text)
				}
			}
		})
	}
}

func parse(t *testing.T, body string) Candidate {
	program, err := tree.Parse("kernel void test(global uint *out, uint x) {" + body + "}")
	if err != nil {
		t.Fatal(err)
	}
	c, err := Evaluate(&tree.Test{
		Program: program, Launch: tree.Launch{Groups: []int{1}, Local: []int{2}, Offset: []int{0}},
		Inputs: map[string]tree.Input{"out": {Count: 2, Values: []uint64{0}}, "x": {Values: []uint64{5}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAReductionDoesNotSlideIntoAKnownBug(t *testing.T) {
	original := parse(t, "for (uint i = 0; i < x; i++) out[get_global_id(0)] ^= i;")
	twoBugs := func(candidates []Candidate) (int, error) {
		bugs := [][]string{{"loop", "xor.uint"}, {"if", "xor.uint"}}
		return slices.IndexFunc(candidates, func(c Candidate) bool { return construct.Of(c.Test).HasAny(bugs) }), nil
	}
	for want, avoid := range map[string][][]string{"if": nil, "loop": {{"if"}}} {
		history, err := Reduce(t.Context(), original, twoBugs, avoid)
		if best := history[len(history)-1]; err != nil || construct.Of(best.Test)[want] == nil {
			t.Errorf("avoiding %v: got %v, want a kernel with %s:\n%s", avoid, err, want, best.Text(""))
		}
	}
}

func TestABuiltinThatOnlyBoundsAValueIsNotBlamed(t *testing.T) {
	original := parse(t, "out[get_global_id(0)] = (min((uint2)(x), (uint2)(6u)) % (uint2)(3u)).x;")
	history, err := Reduce(t.Context(), original, func(candidates []Candidate) (int, error) {
		return slices.IndexFunc(candidates, func(c Candidate) bool {
			return construct.Of(c.Test).HasAny([][]string{{"rem.uintn", "min"}, {"rem.uintn", "and.uintn"}})
		}), nil
	}, nil)
	best := history[len(history)-1]
	if got := construct.Of(best.Test).Signature(); err != nil || !slices.Equal(got, []string{"vector-division"}) {
		t.Errorf("got %v and %v:\n%s", got, err, best.Text(""))
	}
}

func TestAReductionEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var questions int
	history, err := Reduce(ctx, bug{`\brotate\(`, "hadd("}.failures(t, 1)[0], func([]Candidate) (int, error) {
		questions++
		cancel()
		return 0, nil
	}, nil)
	if err != nil || questions != 1 || len(history) != 2 {
		t.Errorf("%d questions gave %d tests, and the error %v", questions, len(history), err)
	}
}

func TestWithoutTakesOutOneConstructAndLeavesTheRest(t *testing.T) {
	original := parse(t, "uint a = rotate(x, x); if (x > 1) a += clz(x); out[get_global_id(0)] = a + popcount(x);")
	c, ok := Without(original, []string{"clz", "if"})
	set := construct.Of(c.Test)
	if !ok || set["clz"] != nil || !set.HasAll([]string{"rotate", "popcount"}) {
		t.Errorf("got %v:\n%s", ok, c.Text(""))
	}
}

// Each question is a build, and most of a reduction's time.
func TestARunOfCutsTakesFewQuestions(t *testing.T) {
	const cuts = 40
	original := parse(t, "if (x > 1) { out[get_global_id(0)] = clz(x);"+strings.Repeat("out[get_global_id(0)] += x;", cuts)+"}")
	var questions int
	history, err := Reduce(t.Context(), original, func(candidates []Candidate) (int, error) {
		questions++
		return slices.IndexFunc(candidates, func(c Candidate) bool { return construct.Of(c.Test).HasAll([]string{"if", "clz"}) }), nil
	}, nil)
	if text := history[len(history)-1].Text(""); err != nil || questions > cuts/2 || strings.Contains(text, "+=") {
		t.Errorf("%d questions, and the error %v, gave\n%s", questions, err, text)
	}
}
