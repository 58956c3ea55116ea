// Package kernels is the kind of generated test that `utest_run fuzz kernels` runs. Each is a program test, so a kernel
// that fails is run, cut and handed over in one form.
package kernels

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/generate"
	"github.com/oclutest/oclutest/internal/sources/fuzz/reduce"
	"github.com/oclutest/oclutest/internal/sources/progtest"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// Kind is a [fuzz.Kind].
type Kind struct{}

// Name implements [fuzz.Kind].
func (Kind) Name() string { return "kernels" }

// batchSize is how many kernels are built as one program. Most of the time for a small program goes into the compiler's
// headers and library.
const batchSize = 8

// BatchSize implements [fuzz.Kind].
func (Kind) BatchSize() int { return batchSize }

// The sources of cases. Their arguments are a batch and some texts, as JSON.
const (
	drawnOrigin = "fuzz-kernels"
	textOrigin  = "fuzz-kernel-texts"
)

func init() {
	registry.RegisterSource(drawnOrigin, func(arg string) ([]*registry.Case, error) {
		var b batch
		err := json.Unmarshal([]byte(arg), &b)
		return b.cases(), err
	})
	registry.RegisterSource(textOrigin, func(arg string) ([]*registry.Case, error) {
		var t texts
		err := json.Unmarshal([]byte(arg), &t)
		return t.cases(), err
	})
}

func load[T batch | texts](kind string, arg T) ([]*registry.Case, error) {
	text, err := json.Marshal(arg)
	if err != nil {
		return nil, err
	}
	return registry.Load(registry.Origin{Kind: kind, Arg: string(text)})
}

func newCase(name string, run func(*harness.Case)) *registry.Case {
	return &registry.Case{Name: name, Run: run, Describe: func() registry.About {
		return registry.About{
			Checks: "a generated kernel, which has no undefined behaviour, leaves the values that the language prescribes",
			Rule:   spec.C("the-opencl-c-programming-language"),
			Kernel: registry.Kernel{Source: registry.Generated},
		}
	}}
}

// A batch is some kernels of one seed.
type batch struct {
	Seed         uint64
	First, Count int
	Target       generate.Target
}

func signatures(list []fuzz.Signature) [][]string {
	return lo.Map(list, func(s fuzz.Signature, _ int) []string { return s })
}

func targetOf(d fuzz.Draw) generate.Target {
	caps := d.Caps
	t := generate.Target{
		Version: 11, GroupSize: max(1, d.GroupSize), LocalMemory: int(min(caps.LocalMemory, 1<<20)), Without: signatures(d.Without),
	}
	if len(caps.MaxWorkItemSizes) > 0 {
		t.GroupSize = max(1, min(t.GroupSize, caps.MaxWorkItemSizes[0]))
	}
	for _, version := range []int{12, 20, 30} {
		if caps.CVersion >= cl.MakeVersion(version/10, version%10) {
			t.Version = version
		}
	}
	present := map[string]bool{
		"long": cltype.Long.Feature().Present(caps), "double": cltype.Double.Feature().Present(caps), "half": cltype.Half.Feature().Present(caps),
		"atomic64": caps.HasExtension(eval.BaseAtomics64) && caps.HasExtension(eval.ExtendedAtomics64),
		"generic":  caps.HasFeature(eval.FeatureGeneric), "sub-group": caps.HasFeature(eval.FeatureSubGroups),
		"collective": caps.HasFeature(eval.FeatureCollectives),
	}
	for _, name := range generate.Optional {
		if !present[name] {
			t.Without = append(t.Without, []string{name})
		}
	}
	return t
}

// draw returns one kernel. All those of a batch have the same build options.
func (b batch) draw(index int) (reduce.Candidate, error) {
	options := generate.Options(rand.New(rand.NewPCG(b.Seed, ^uint64(index/batchSize))), b.Target)
	t, result, err := generate.Kernel(rand.New(rand.NewPCG(b.Seed, uint64(index))), b.Target, options)
	if err != nil && !errors.Is(err, generate.ErrNoKernel) {
		err = fmt.Errorf("oclutest has a bug: kernel %d of seed %d is invalid: %w", index, b.Seed, err)
	}
	return reduce.Candidate{Test: t, Result: result}, err
}

func (b batch) cases() []*registry.Case {
	files, errs := make([]*testfile.File, b.Count), make([]error, b.Count)
	shared := sync.OnceValue(func() string {
		var sources []string
		for i := range files {
			var c reduce.Candidate
			if c, errs[i] = b.draw(b.First + i); errs[i] == nil {
				files[i] = programTest(c, fmt.Sprint("_", b.First+i))
				sources = append(sources, files[i].Source)
			}
		}
		return together(sources)
	})
	return lo.Times(b.Count, func(i int) *registry.Case {
		return newCase(fmt.Sprint("fuzz/kernels/", b.First+i), func(c *harness.Case) {
			text := shared()
			if errs[i] != nil {
				c.Skipf("%v", errs[i])
			}
			progtest.RunShared(c, files[i], text)
		})
	})
}

// Cases implements [fuzz.Kind].
func (Kind) Cases(d fuzz.Draw, count int) ([]*registry.Case, error) {
	return load(drawnOrigin, batch{d.Seed, d.Index, count, targetOf(d)})
}

// Test implements [fuzz.Kind]. The kernel is read back from its text and evaluated again, this time with no overflow
// allowed, so that no slip of the generator's or the printer's becomes a finding.
func (Kind) Test(d fuzz.Draw) (fuzz.Test, error) {
	c, err := batch{Seed: d.Seed, Target: targetOf(d)}.draw(d.Index)
	if err == nil {
		c, err = reduce.Evaluate(c.Test)
	}
	return test{c}, err
}

// texts are program tests, each with one kernel.
type texts struct {
	Files  []string
	Shared string // a program with the kernels of them all, or ""
}

func (t texts) cases() []*registry.Case {
	return lo.Map(t.Files, func(text string, i int) *registry.Case {
		return newCase(fmt.Sprint("fuzz/kernels/reduced/", i), func(c *harness.Case) {
			file, err := testfile.Read(fileName, func(string, int64) ([]byte, error) { return []byte(text), nil })
			harness.Must(err)
			progtest.RunShared(c, file, t.Shared)
		})
	})
}

// test is a [fuzz.Test].
type test struct{ candidate reduce.Candidate }

func (t test) file() string {
	file := programTest(t.candidate, "")
	for i := range file.Tests[0].Args {
		fillForPiglit(&file.Tests[0].Args[i])
	}
	return file.Header() + "\n" + file.Source
}

func (t test) Case() (*registry.Case, error) {
	cases, err := load(textOrigin, texts{Files: []string{t.file()}})
	return lo.FirstOrEmpty(cases), err
}

func (t test) Signature() fuzz.Signature { return construct.Of(t.candidate.Test).Signature() }

func (t test) Details() fuzz.Signature { return construct.Of(t.candidate.Test).Details() }

func (t test) Has(s fuzz.Signature) bool { return construct.Of(t.candidate.Test).HasAll(s) }

func (t test) Without(s fuzz.Signature) (fuzz.Test, bool) {
	c, ok := reduce.Without(t.candidate, s)
	return test{c}, ok
}

func (t test) Text() string {
	l := t.candidate.Launch
	about := fmt.Sprintf("// global size %v, local size %v", l.Global(), l.Local)
	if slices.Max(l.Offset) > 0 {
		about += fmt.Sprintf(", offset %v", l.Offset)
	}
	if len(t.candidate.Options) > 0 {
		about += ", " + strings.Join(t.candidate.Options, " ")
	}
	return about + "\n" + programTest(t.candidate, "").Source
}

func (t test) Files() map[string]string { return map[string]string{fileName: t.file()} }

func (t test) Reduce(ctx context.Context, oracle fuzz.Oracle, avoid []fuzz.Signature) ([]fuzz.Test, error) {
	ask := func(candidates []reduce.Candidate) (int, error) {
		var asked texts
		var sources []string
		for i, c := range candidates {
			file := programTest(c, fmt.Sprint("_", i))
			asked.Files, sources = append(asked.Files, file.Header()+file.Source), append(sources, file.Source)
		}
		if lo.EveryBy(candidates, func(c reduce.Candidate) bool { return slices.Equal(c.Options, candidates[0].Options) }) {
			asked.Shared = together(sources)
		}
		cases, err := load(textOrigin, asked)
		if err != nil {
			return -1, err
		}
		return oracle(cases)
	}
	history, err := reduce.Reduce(ctx, t.candidate, ask, signatures(avoid))
	return lo.Map(history, func(c reduce.Candidate, _ int) fuzz.Test { return test{c} }), err
}
