package repro

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// runC returns what some statements print.
func runC(t *testing.T, statements string) string {
	t.Helper()
	dir := t.TempDir()
	source, program := filepath.Join(dir, "a.c"), filepath.Join(dir, "a")
	lo.Must0(os.WriteFile(source, []byte("#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl.h>\n#include <math.h>\n#include <stdio.h>\n"+
		"int main(void) {\n"+statements+"}\n"), 0o666))
	if out, err := exec.Command("cc", "-std=c99", "-Werror", source, "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(lo.Must(exec.Command(program).Output()))
}

func TestAnyTextStaysTextInC(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var code, want strings.Builder
	for range 300 {
		text := strings.Join(lo.Times(rng.IntN(12), func(int) string {
			return lo.SampleBy([]string{"?", "??", "/", "*", `\`, `"`, "\n", "\r", "\x00", "\xff", "7", "é", "%s"}, rng.IntN)
		}), "")
		fmt.Fprintf(&code, "/* %s\n*/ fwrite(%s, 1, %d, stdout);\n", comment(text), quoteLines(text), len(text))
		want.WriteString(text)
	}
	if got := runC(t, code.String()); got != want.String() {
		t.Errorf("got %q\nwant %q", got, want.String())
	}
}

func TestArraysHoldTheSameBytesInC(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var code, want strings.Builder
	for k := range cltype.Double + 1 {
		edges := cltype.Edges(k)
		for _, values := range [][]uint64{
			edges, edges[:len(edges)-1], {0}, append(make([]uint64, 200), edges[:len(edges)-1]...), // the last of a float's is NaN
			lo.Times(50, func(int) uint64 { return cltype.Random(k, rng) }),
		} {
			data := make([]byte, len(values)*k.Size())
			for i, v := range values {
				k.Store(data[i*k.Size():], v)
			}
			fmt.Fprintf(&code, "{ %s fwrite(a, sizeof a, 1, stdout); }\n", array("a", k, data))
			want.Write(data)
		}
	}
	if runC(t, code.String()) != want.String() {
		t.Error("the bytes differ")
	}
}

func TestTheConditionInCIsTheReplaysVerdict(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var code, want strings.Builder
	for k := range cltype.Double + 1 {
		edge := func() uint64 { return lo.SampleBy(cltype.Edges(k), rng.IntN) }
		for range 100 {
			a, b := k.Rank(edge()), k.Rank(edge())
			f := wrongValue{Kind: k, Answers: check.Answers{AnyNaN: k.IsFloat() && rng.IntN(4) == 0, Intervals: []check.Interval{{Low: k.FromRank(min(a, b)), High: k.FromRank(max(a, b))}}}}
			got, held := lo.SampleBy([]uint64{edge(), edge(), k.FromRank(a)}, rng.IntN), lo.Ternary(k.IsFloat(), k.AsUnsigned(), k)
			fmt.Fprintf(&code, "{ cl_%v got = %s; puts(%s ? \"true\" : \"false\"); }\n", held, literal(held, got), f.condition())
			fmt.Fprintln(&want, f.Answers.Hold(k, got))
		}
	}
	if runC(t, code.String()) != want.String() {
		t.Error("the verdicts differ")
	}
}
