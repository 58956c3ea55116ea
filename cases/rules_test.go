package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/registry"
)

// longestLine is what --describe can still show as a line.
const longestLine = 160

func TestEveryCaseSaysWhatItChecks(t *testing.T) {
	for _, c := range registry.All() {
		about := c.About()
		switch line := about.Checks; {
		case line == "":
			t.Errorf("%s (%s) does not say what it checks; see rules.go in its folder", c.Name, c.Site.Path())
		case strings.ContainsAny(line, "\n\t$"), strings.Contains(line, "%!"), strings.TrimRight(line, " .") != line:
			t.Errorf("%s: %q is not one finished line", c.Name, line)
		case len(line) > longestLine && len(c.Targets) < 2:
			t.Errorf("%s: %q has more than %d bytes", c.Name, line, longestLine)
		}
		if c.Missing == "" && !about.Rule.Verified() {
			t.Errorf("%s: the rule %q is not in utest/spec/anchors.tsv", c.Name, about.Rule.URL)
		}
		if c.Run != nil && about.Kernel.Source == 0 {
			t.Errorf("%s does not say where its kernel is, or that it has none", c.Name)
		}
		for _, file := range []string{about.Table, about.Kernel.Embedded} {
			if _, err := os.Stat(filepath.Join("..", file)); err != nil {
				t.Errorf("%s: %v", c.Name, err)
			}
		}
	}
	if unused := registry.UnusedDescriptions(); len(unused) > 0 {
		t.Errorf("these descriptions are of no case: %q", unused)
	}
}

// A key such as "compiler_half" is a name and a family too, and a glob may take in more than was meant.
func TestNoTwoCasesShareADescription(t *testing.T) {
	first := map[string]*registry.Case{}
	for _, c := range registry.All() {
		if c.Run == nil || c.Missing != "" || c.File != "" || strings.HasPrefix(c.Name, "compiler_saturate") {
			continue
		}
		line := c.About().Checks
		if other := first[line]; other != nil && !strings.HasPrefix(c.Name, "language/random/") {
			t.Errorf("%s and %s both say %q", other.Name, c.Name, line)
		}
		first[line] = c
	}
}
