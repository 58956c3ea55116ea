package expect

import (
	"io/fs"
	"strings"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A KnownFailure is one that a bundled baseline expects of a case.
type KnownFailure struct {
	Driver   string
	Part     string // "" for the whole case
	Status   result.Verdict
	Evidence string
}

// KnownFailures returns what the bundles expect of each case, by its name. names are those of all the cases.
func KnownFailures(files fs.FS, names []string) (map[string][]KnownFailure, error) {
	bundles, err := Bundles(files)
	if err != nil {
		return nil, err
	}
	known := map[string][]KnownFailure{}
	for _, bundle := range bundles {
		baseline, err := bundle.Baseline()
		if err != nil {
			return nil, err
		}
		for name, e := range bind(baseline.Entries, names).expected {
			for _, p := range append([]partEntry{{"", e.whole}}, e.parts...) {
				if p.Entry != nil && p.Status != result.VerdictPass && p.Status != result.VerdictSkip {
					known[name] = append(known[name], KnownFailure{bundle.Title, p.part, p.Status, p.Evidence})
				}
			}
		}
	}
	return known, nil
}

// A Catalogue knows which drivers fail where.
type Catalogue struct {
	entries map[string][]driverEntry // by name, in lower case
}

type driverEntry struct {
	driver string
	Entry
}

// ReadCatalogue reads all the bundles. files may be nil.
func ReadCatalogue(files fs.FS) (*Catalogue, error) {
	c := &Catalogue{entries: map[string][]driverEntry{}}
	if files == nil {
		return c, nil
	}
	bundles, err := Bundles(files)
	if err != nil {
		return nil, err
	}
	for _, bundle := range bundles {
		baseline, err := bundle.Baseline()
		if err != nil {
			return nil, err
		}
		driver, _, _ := strings.Cut(bundle.Title, ",")
		for _, e := range baseline.Entries {
			name := strings.ToLower(e.Name)
			c.entries[name] = append(c.entries[name], driverEntry{driver, e})
		}
	}
	return c, nil
}

// SeenOn returns the drivers whose baselines would expect a failure of a case.
func (c *Catalogue) SeenOn(name string, f result.Failure) (drivers []string) {
	name = strings.ToLower(result.CSVName(name))
	for listed := range prefixes(name + "/" + strings.ToLower(result.CSVName(f.PartName()))) {
		for _, e := range c.entries[listed] {
			if _, other := e.otherKind([]result.Failure{f}); len(listed) >= len(name) && e.accepts(f.Kind.Status()) && !other {
				drivers = append(drivers, e.driver)
			}
		}
	}
	return drivers
}
