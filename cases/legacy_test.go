package cases

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/selection"
)

var updateLegacyPage = flag.Bool("update-legacy-page", false, "rewrite the table in docs/legacy-names.md")

// legacyNames returns the names of each of beignet's source files.
func legacyNames(t *testing.T) map[string][]string {
	text, err := os.ReadFile("testdata/legacy-names.txt")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			files[words[0]] = append(files[words[0]], words[1:]...)
		}
	}
	return files
}

func TestEveryLegacyNameSelectsItsCase(t *testing.T) {
	if err := registry.Check(registry.All()); err != nil {
		t.Fatal(err)
	}
	all, count := registry.All(), 0
	for file, names := range legacyNames(t) {
		if len(selection.Filter{}.Match(all, file)) == 0 {
			t.Errorf("the file name %s selects nothing", file)
		}
		family := selection.Filter{Benchmarks: true}.Match(all, file+"/")
		for _, marked := range names {
			count++
			name, issue := strings.CutSuffix(marked, "!")
			switch c := registry.Lookup(name); {
			case c == nil:
				t.Errorf("%s, of %s, is not registered", name, file)
			case c.Issue != issue:
				t.Errorf("%s: registered with a known issue is %v, want %v", name, c.Issue, issue)
			case !slices.Contains(family, c):
				t.Errorf("%s/ does not select %s", file, name)
			}
		}
	}
	if count != 1066 {
		t.Errorf("the list has %d names, want 1066", count)
	}
}

func TestThePageListsWhatIsNotImplemented(t *testing.T) {
	const page, header = "../docs/legacy-names.md", "| Names | Why |\n|---|---|\n"
	missing := lo.Filter(registry.All(), func(c *registry.Case, _ int) bool { return c.Missing != "" })
	byReason := lo.GroupByMap(missing, func(c *registry.Case) (string, string) { return c.Missing, "`" + c.Name + "`" })
	rows := lo.Map(slices.Collect(maps.Keys(byReason)), func(why string, _ int) string {
		return fmt.Sprintf("| %s | %s |\n", strings.Join(byReason[why], ", "), why)
	})
	slices.Sort(rows)

	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	prose, table, _ := strings.Cut(string(text), header)
	if want := strings.Join(rows, ""); *updateLegacyPage {
		if err := os.WriteFile(page, []byte(prose+header+want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, table); diff != "" {
		t.Errorf("%s is out of date; run go test ./cases -run ThePageLists -update-legacy-page\n%s", page, diff)
	}
}
