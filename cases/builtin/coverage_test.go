package builtin

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	_ "github.com/oclutest/oclutest/cases/builtin/loadstore"
	_ "github.com/oclutest/oclutest/cases/builtin/workitem"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/registry"
)

func names(kinds []kind) []string {
	return lo.Map(kinds, func(k kind, _ int) string { return k.String() })
}

// specified lists the cases that testdata/specified.txt asks for. A name that ends in a slash is any case under it.
func specified(t *testing.T) (cases []string) {
	text, err := os.ReadFile("testdata/specified.txt")
	if err != nil {
		t.Fatal(err)
	}
	shorthand := map[string][]string{"integer": names(cltype.Integers), "real": names(cltype.Floats), "some": {""}}
	for line := range strings.Lines(string(text)) {
		head, list, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(head)
		types := lo.FlatMap(words[1:], func(word string, _ int) []string { return lo.ValueOr(shorthand, word, []string{word}) })
		for _, name := range strings.Fields(list) {
			for _, target := range names(cltype.Kinds) {
				for _, typeName := range types {
					cases = append(cases, words[0]+"/"+strings.ReplaceAll(name, "%", target)+"/"+typeName)
				}
			}
		}
	}
	return lo.Uniq(cases)
}

func TestEverySpecifiedBuiltinHasACase(t *testing.T) {
	if err := registry.Check(registry.All()); err != nil {
		t.Fatal(err)
	}
	all := registry.All()
	for _, name := range specified(t) {
		if registry.Lookup(name) == nil && !slices.ContainsFunc(all, func(c *registry.Case) bool {
			return strings.HasSuffix(name, "/") && strings.HasPrefix(c.Name, name)
		}) {
			t.Errorf("there is no case %s", name)
		}
	}
}

func TestEveryCaseIsSpecified(t *testing.T) {
	known := lo.Keyify(specified(t))
	for family, fn := range functions {
		for _, o := range fn.Overloads {
			if name := family + "/" + o.Kind.String(); !lo.HasKey(known, name) && family != "operator/div_unspecified" {
				t.Errorf("%s is not in the specification's list", name)
			}
		}
	}
}

func TestEveryCaseHasEveryWidthThatItsFunctionTakes(t *testing.T) {
	for family, fn := range functions {
		name := strings.TrimPrefix(strings.TrimPrefix(family, "builtin/"), "fast_")
		for _, o := range fn.Overloads {
			want := cltype.Widths
			switch {
			case name == "cross":
				want = []int{3, 4}
			case strings.Contains(name, "4x8packed"):
				want = []int{1}
			case strings.HasPrefix(name, "dot") && !o.Kind.IsFloat():
				want = []int{4}
			case slices.Contains([]string{"dot", "distance", "length", "normalize"}, name):
				want = []int{1, 2, 3, 4}
			case strings.HasPrefix(name, "shuffle"):
				want = cltype.EvenWidths
			}
			got := lo.Uniq(lo.FlatMap(o.Forms(device{}), func(f *form, _ int) []int { return f.Widths }))
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("%s/%v has the widths %v, want %v", family, o.Kind, got, want)
			}
		}
	}
}
