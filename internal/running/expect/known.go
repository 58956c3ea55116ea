package expect

import (
	"io/fs"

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
