// Package api generates sequences of valid calls, and checks a driver's runtime against a model on the host.
// docs/sequences.md is its manual.
//
// The generator (draw*.go, policy.go) proposes steps. The model (model.go, order.go) refuses those that are not valid, and
// adds the events and the flushes that order the others. The runner (run.go) makes the calls, and checks each promise as
// soon as it holds. operations.go lists what a step can do; each operation's rules and calls are together, in the file
// of its objects.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// Kind is a [fuzz.Kind] and a [fuzz.Prober].
type Kind struct{}

// Name implements [fuzz.Kind].
func (Kind) Name() string { return "api" }

// BatchSize implements [fuzz.Kind].
func (Kind) BatchSize() int { return 16 }

// The sources of cases. The arguments of the last two are a batch and a sequence, as JSON.
const (
	probeOrigin    = "fuzz-api-probe"
	batchOrigin    = "fuzz-api"
	sequenceOrigin = "fuzz-api-sequence"
)

func init() {
	registry.RegisterSource(probeOrigin, func(string) ([]*registry.Case, error) {
		return []*registry.Case{{Name: result.GeneratedPrefix + "api/probe", Run: probe}}, nil
	})
	registry.RegisterSource(batchOrigin, casesOf[batch])
	registry.RegisterSource(sequenceOrigin, casesOf[sequence])
}

func casesOf[T interface{ cases() []*registry.Case }](arg string) ([]*registry.Case, error) {
	var t T
	if err := json.Unmarshal([]byte(arg), &t); err != nil {
		return nil, err
	}
	return t.cases(), nil
}

func load[T batch | sequence](kind string, arg T) ([]*registry.Case, error) {
	text, err := json.Marshal(arg)
	if err != nil {
		return nil, err
	}
	return registry.Load(registry.Origin{Kind: kind, Arg: string(text)})
}

func probe(c *harness.Case) {
	text, err := json.Marshal(limitsOf(c))
	harness.Must(err)
	c.Checked()
	c.Attach(func(r *result.Result) { r.Notes = append(r.Notes, string(text)) })
}

// Probe implements [fuzz.Prober].
func (Kind) Probe() (*registry.Case, error) {
	cases, err := registry.Load(registry.Origin{Kind: probeOrigin})
	return lo.FirstOrEmpty(cases), err
}

// newCase returns the case of a sequence that may hold so many bytes. Sequences differ in cost a thousandfold, so each has
// limits of its own, with time for some builds.
func newCase(name string, memory int, sequence func() *model) *registry.Case {
	const large, bytesPerSecond = 128 << 20, 32 << 20
	limit := 30*time.Second + time.Duration(memory/bytesPerSecond)*time.Second
	c := &registry.Case{Name: result.GeneratedPrefix + "api/" + name, CPULimit: limit, Timeout: 4 * limit}
	c.Run = func(running *harness.Case) {
		sequence().run(running)
		if memory > large {
			debug.FreeOSMemory()
		}
	}
	if memory > large {
		c.Memory = func(*cl.Caps) uint64 { return uint64(memory) }
	}
	c.Describe = func() registry.About {
		return registry.About{Checks: Checks, Rule: spec.API("opencl-runtime"), Kernel: registry.Kernel{Source: registry.Generated}}
	}
	return c
}

// Checks says what a sequence checks.
const Checks = "a generated sequence of valid calls leaves the contents, statuses and answers that the specification promises"

// A batch is some sequences of one seed.
type batch struct {
	Limits       Limits
	Seed         uint64
	First, Count int
	Without      []fuzz.Signature
}

func batchOf(d fuzz.Draw, count int) (batch, error) {
	b := batch{Seed: d.Seed, First: d.Index, Count: count, Without: d.Without}
	if err := json.Unmarshal([]byte(d.Facts), &b.Limits); err != nil {
		return b, fmt.Errorf("the device did not give the limits that sequences of calls need; try `utest_run smoke`: %w", err)
	}
	return b, nil
}

func (b batch) cases() []*registry.Case {
	return lo.Times(b.Count, func(i int) *registry.Case {
		index := b.First + i
		memory := diceFor(b.Seed, index).size(b.Limits).memory()
		return newCase(fmt.Sprint(index), memory, func() *model { return draw(b.Limits, b.Seed, index, b.Without) })
	})
}

// Cases implements [fuzz.Kind].
func (Kind) Cases(d fuzz.Draw, count int) ([]*registry.Case, error) {
	b, err := batchOf(d, count)
	if err != nil {
		return nil, err
	}
	return load(batchOrigin, b)
}

// Test implements [fuzz.Kind].
func (Kind) Test(d fuzz.Draw) (fuzz.Test, error) {
	b, err := batchOf(d, 1)
	if err != nil {
		return nil, err
	}
	return test{draw(b.Limits, b.Seed, b.First, b.Without)}, nil
}

// A sequence is a test that has been drawn or cut.
type sequence struct {
	Limits Limits
	Steps  []Step
	Memory int
}

func (s sequence) cases() []*registry.Case {
	return []*registry.Case{newCase("reduced", s.Memory, func() *model { return modelOf(s.Limits, s.Steps) })}
}

// test is a [fuzz.Test]. Its model is never run.
type test struct{ m *model }

func (t test) Case() (*registry.Case, error) {
	cases, err := load(sequenceOrigin, sequence{t.m.Limits, t.m.steps, t.m.allocated + 2*t.m.work})
	return lo.FirstOrEmpty(cases), err
}

func (t test) Signature() fuzz.Signature {
	blamed, _ := t.m.signature()
	return blamed
}

func (t test) Details() fuzz.Signature {
	_, details := t.m.signature()
	return details
}

func (t test) Has(s fuzz.Signature) bool { return t.m.hasAll(s) }

func (t test) Without(s fuzz.Signature) (fuzz.Test, bool) {
	m := newModel(t.m.Limits, []fuzz.Signature{s})
	for _, step := range t.m.steps {
		m.add(step)
	}
	return test{m}, true
}

func (t test) Text() string { return t.m.text() }

func (t test) Files() map[string]string { return map[string]string{"steps.txt": t.Text()} }

func (t test) Reduce(ctx context.Context, oracle fuzz.Oracle, avoid []fuzz.Signature) ([]fuzz.Test, error) {
	r := &reducer{history: []*model{t.m}, avoid: avoid, tried: map[string]bool{}}
	r.firstFailing = func(candidates []*model) (int, error) {
		cases, err := lo.MapErr(candidates, func(m *model, _ int) (*registry.Case, error) { return test{m}.Case() })
		if err != nil {
			return -1, err
		}
		return oracle(cases)
	}
	err := r.reduce(ctx)
	return lo.Map(r.history, func(m *model, _ int) fuzz.Test { return test{m} }), err
}
