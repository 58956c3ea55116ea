package hunt

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A toy is a kind of test that needs no compiler. A test is some letters, each of which is a construct.
type toy struct {
	Bugs    map[string]string // what a test does if it has all the letters of a key
	Letters []string          // of one test
	Index   int
}

func init() {
	registry.RegisterSource("toy", func(arg string) ([]*registry.Case, error) {
		var tests []toy
		err := json.Unmarshal([]byte(arg), &tests)
		return lo.Map(tests, func(t toy, i int) *registry.Case {
			return &registry.Case{Name: fmt.Sprint("fuzz/toy/", t.Index, ".", i), Run: func(c *harness.Case) { t.run(c, len(tests)) }}
		}), err
	})
}

func load(tests ...toy) ([]*registry.Case, error) {
	return registry.Load(registry.Origin{Kind: "toy", Arg: string(lo.Must(json.Marshal(tests)))})
}

func (t toy) run(c *harness.Case, inBatch int) {
	c.Checked()
	for letters, bug := range t.Bugs {
		if !t.Has(strings.Split(letters, "")) {
			continue
		}
		switch bug {
		case "crash":
			os.Exit(7)
		case "spin":
			for rand.Uint64() != 0 {
			}
		case "broken":
			panic("our own mistake")
		case "wrong in a batch":
			if inBatch == 1 {
				continue
			}
		case "wrong once":
			if os.Mkdir(os.Getenv("ONCE"), 0o777) != nil {
				continue
			}
		}
		c.Fail(result.Failure{Kind: result.WrongValue, Got: "1", Want: "2"})
	}
}

func (toy) Name() string   { return "toy" }
func (toy) BatchSize() int { return 4 }

func (toy) IsConstruct(string) bool { return true }

func (toy) Known(name string) fuzz.Signature {
	if letter, ok := strings.CutPrefix(name, "fixed/"); ok {
		return fuzz.Signature{letter}
	}
	return nil
}

func (t toy) draw(d fuzz.Draw) toy {
	rng := rand.New(rand.NewPCG(d.Seed, uint64(d.Index)))
	for t.Index = d.Index; t.Letters == nil || slices.ContainsFunc(d.Without, t.Has); {
		t.Letters = lo.Filter(strings.Split("abcdefgh", ""), func(string, int) bool { return rng.IntN(3) == 0 })
	}
	return t
}

func (t toy) Cases(d fuzz.Draw, count int) ([]*registry.Case, error) {
	return load(lo.Times(count, func(i int) toy { return t.draw(fuzz.Draw{Seed: d.Seed, Index: d.Index + i, Without: d.Without}) })...)
}

func (t toy) Test(d fuzz.Draw) (fuzz.Test, error) { return t.draw(d), nil }
func (t toy) Signature() fuzz.Signature           { return t.Letters }
func (t toy) Details() fuzz.Signature             { return nil }
func (t toy) Has(s fuzz.Signature) bool           { return lo.Every(t.Letters, s) }
func (t toy) Text() string                        { return strings.Join(t.Letters, "") }
func (t toy) Files() map[string]string            { return map[string]string{"test.txt": t.Text()} }

func (t toy) Case() (*registry.Case, error) {
	cases, err := load(t)
	return cases[0], err
}

func (t toy) Without(s fuzz.Signature) (fuzz.Test, bool) {
	t.Letters = lo.Without(t.Letters, s[0])
	return t, true
}

func (t toy) Reduce(_ context.Context, oracle fuzz.Oracle, _ []fuzz.Signature) ([]fuzz.Test, error) {
	history := []fuzz.Test{t}
	for _, letter := range t.Letters {
		smaller, _ := history[len(history)-1].Without(fuzz.Signature{letter})
		first, err := oracle([]*registry.Case{lo.Must(smaller.Case())})
		if err != nil {
			return history, err
		}
		if first == 0 {
			history = append(history, smaller)
		}
	}
	return history, nil
}
