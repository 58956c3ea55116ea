package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// Failed is what was unexpected in stored results.
type Failed struct {
	Cases   []*registry.Case
	Seed    uint64   // that of the first run with such a result
	Devices []string // those that have such a result
	Notices []string
}

// NoticesOn returns the notices for a run on a device. A pass on another says nothing of the stored failures.
func (f Failed) NoticesOn(d result.Device) []string {
	if len(f.Devices) == 0 || slices.Contains(f.Devices, d.String()) {
		return f.Notices
	}
	return append(slices.Clone(f.Notices), "the results of --failed are of another device or driver: "+strings.Join(f.Devices, "; "))
}

// ReadFailed reads the file of --failed, for a run with these flags.
func ReadFailed(path string, flags map[string]string) (failed Failed, err error) {
	runs, err := report.Load(path)
	if err != nil {
		return failed, err
	}
	notice := func(format string, args ...any) {
		failed.Notices = lo.Union(failed.Notices, []string{fmt.Sprintf(format, args...)})
	}
	var unexpected []*result.Result
	for _, r := range runs {
		if !r.Finished {
			notice("%s is unfinished, and the cases that it did not come to are not selected", r.Source)
		}
		own := lo.Filter(r.Results, func(res *result.Result, _ int) bool { return res.Judged().Unexpected() })
		switch {
		case len(own) == 0:
			continue
		case len(unexpected) == 0:
			failed.Seed = r.Seed
		case r.Seed != failed.Seed:
			notice("%s has the seed %d too, whose failures may need --seed %[2]d", r.Source, r.Seed)
		}
		for _, flag := range lo.Without(report.DifferingFlags(r.Flags, flags), "repeat") {
			notice("%s has --%s=%q, and this run has %q", r.Source, flag, r.Flags[flag], flags[flag])
		}
		failed.Devices = lo.Union(failed.Devices, []string{r.Device.String()})
		unexpected = append(unexpected, own...)
	}
	if len(unexpected) == 0 {
		return failed, fmt.Errorf("nothing in %s was unexpected, so no case is selected", runs[0].Source)
	}

	cases := selection.CasesOf(unexpected)
	if first := lo.IndexOf(cases, nil); first >= 0 {
		notice("%s has %s, which is no case that can be selected here (results like this: %d)",
			runs[0].Source, unexpected[first].Name, lo.Count(cases, nil))
	}
	if failed.Cases = lo.Compact(cases); len(failed.Cases) == 0 {
		return failed, errors.New(lo.LastOrEmpty(failed.Notices))
	}
	return failed, nil
}
