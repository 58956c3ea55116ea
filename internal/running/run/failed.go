package run

import (
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// Failed is what was unexpected in stored results.
type Failed struct {
	Cases   []*registry.Case
	Seed    uint64 // that of the first run with such a result
	Notices []string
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
		if len(unexpected) == 0 {
			failed.Seed = r.Seed
		}
		for _, flag := range report.DifferingFlags(r.Flags, flags) {
			if len(own) > 0 && flag != "repeat" {
				notice("%s has --%s=%q, and this run has %q", r.Source, flag, r.Flags[flag], flags[flag])
			}
		}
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
