package expect

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A Catalogue is all that the bundles know: the bugs, and where each driver fails.
type Catalogue struct {
	Bugs    []Bug
	Drivers []Driver

	byName map[string][]KnownFailure // by an entry's name, in lower case
}

// A Driver is a bundle with the entries that expect a failure.
type Driver struct {
	Bundle
	Failures []Entry
}

// ShortTitle is the title up to its first comma.
func (b Bundle) ShortTitle() string {
	title, _, _ := strings.Cut(b.Title, ",")
	return title
}

// A KnownFailure is one that a bundled baseline expects of a case.
type KnownFailure struct {
	*Entry
	Driver *Bundle
	Part   string // "" for the whole case
}

// ReadCatalogue reads all the bundles. files may be nil.
func ReadCatalogue(files fs.FS) (*Catalogue, error) {
	c := &Catalogue{byName: map[string][]KnownFailure{}}
	if files == nil {
		return c, nil
	}
	bundles, err := Bundles(files)
	if err != nil {
		return nil, err
	}
	if c.Bugs, err = readBugs(files); err != nil {
		return nil, err
	}
	for _, bundle := range bundles {
		baseline, err := bundle.read(c.Bugs)
		if err != nil {
			return nil, err
		}
		failures := slices.DeleteFunc(baseline.Entries, func(e Entry) bool {
			return e.Status == result.VerdictPass || e.Status == result.VerdictSkip
		})
		c.Drivers = append(c.Drivers, Driver{bundle, failures})
		for i, e := range failures {
			if name := strings.ToLower(e.Name); e.Option == "" {
				c.byName[name] = append(c.byName[name], KnownFailure{Entry: &failures[i], Driver: &bundle})
			}
		}
	}
	return c, nil
}

// ByCase returns the failures of each case, by its name. names are those of all the cases.
func (c *Catalogue) ByCase(names []string) map[string][]KnownFailure {
	known := map[string][]KnownFailure{}
	for _, driver := range c.Drivers {
		for _, entries := range lo.PartitionBy(driver.Failures, func(e Entry) string { return e.Option }) {
			for name, e := range bind(entries, names).expected {
				known[name] = append(known[name], e.failures(&driver.Bundle)...)
			}
		}
	}
	return known
}

func (e expectation) failures(driver *Bundle) []KnownFailure {
	return lo.FilterMap(append([]partEntry{{"", e.whole}}, e.parts...), func(p partEntry, _ int) (KnownFailure, bool) {
		return KnownFailure{p.Entry, driver, p.part}, p.Entry != nil
	})
}

// SeenOn returns the drivers whose baselines would expect a failure of a case, with the default options.
func (c *Catalogue) SeenOn(name string, f result.Failure) (drivers []string) {
	name = strings.ToLower(result.CSVName(name))
	for listed := range prefixes(name + "/" + strings.ToLower(result.CSVName(f.PartName()))) {
		for _, known := range c.byName[listed] {
			if _, other := known.otherKind([]result.Failure{f}); len(listed) >= len(name) && known.accepts(f.Kind.Status()) && !other {
				drivers = append(drivers, known.Driver.ShortTitle())
			}
		}
	}
	return drivers
}
