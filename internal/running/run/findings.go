package run

import (
	"io/fs"
	"slices"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/finding"
)

// Findings groups the failures among some results, and says of each finding which of the bundled drivers have it.
func Findings(results []*result.Result, bundled fs.FS, notice func(string)) []result.Finding {
	if !slices.ContainsFunc(results, func(r *result.Result) bool { return r.Status.Failed() }) {
		return nil
	}
	catalogue, err := expect.ReadCatalogue(bundled)
	if err != nil {
		notice("no finding says where it has been seen: " + err.Error())
		catalogue = new(expect.Catalogue)
	}
	return finding.Group(results, catalogue)
}
