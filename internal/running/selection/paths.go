package selection

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/sources/progtest"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// matchPath returns the cases of a selector that is a path, and an error for each file that does not parse. Where
// there is neither, unmatched says so, with the nearest of the names in the selector's file or else among all.
func matchPath(selector string) (cases []*registry.Case, faults []error, unmatched error) {
	root, test, exists := progtest.Cut(selector)
	if exists {
		cases, faults = progtest.Find(root)
	} else if strings.ContainsAny(selector, "*?") {
		files, _ := filepath.Glob(selector) // a malformed pattern matches nothing
		for _, file := range files {
			if testfile.HasExtension(file) {
				more, moreFaults := progtest.Find(file)
				cases, faults = append(cases, more...), append(faults, moreFaults...)
			}
		}
	}
	switch {
	case len(faults) == 1 && errors.Is(faults[0], progtest.ErrEmptyFolder):
		return nil, nil, faults[0]
	case len(cases)+len(faults) == 0:
		return nil, nil, noMatch(registry.All(), selector)
	case test == "" || len(cases) == 0:
		return cases, faults, nil
	}
	selector = cases[0].File + "/" + test
	if matched := (Filter{}).Match(cases, selector); len(matched) > 0 {
		return matched, nil, nil
	}
	return nil, nil, noMatch(cases, selector)
}
