package cases

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
)

// folders gives the folders of the names that do not begin with their own.
var folders = map[string][]string{"": {"basic", "beignet"}, "operator": {"builtin"}, "program_test": {"programtests"}}

func TestANameTellsItsFolder(t *testing.T) {
	for _, c := range registry.All() {
		top, _, nested := strings.Cut(c.Name, "/")
		if !nested {
			top = ""
		}
		folder := strings.Split(c.Site.Path(), "/")
		if want := lo.ValueOr(folders, top, []string{top}); len(folder) < 3 || folder[0] != "cases" || !slices.Contains(want, folder[1]) {
			t.Errorf("%s is registered at %q, want it under %q", c.Name, c.Site.Path(), want)
		}
	}
}
