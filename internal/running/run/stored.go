package run

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// A Recall returns a command's settings, with the seed and the options of a stored run.
type Recall func(result.Run) (Settings, error)

// Rejudge gives stored results the verdicts that they would have had under another baseline and flake list.
func Rejudge(runs []*report.Run, recall Recall) error {
	var given *expectations // read once, since a file may be a pipe
	for _, stored := range runs {
		s, err := recall(stored.Run)
		if err == nil && given == nil {
			given, err = readExpectations(s)
		}
		if err != nil {
			return err
		}
		e := *given
		e.NoSkips = RefusesSkips(stored.Run)
		if err := e.takeBundled(s, stored.Device); err != nil {
			return err
		}
		if flakes := stored.Flags["flakes"]; flakes != "" && s.Flakes == "" {
			s.Notice(stored.Source + " was judged with the flake list " + flakes + ", which holds here only if --flakes gives it again")
		}
		e.bind(s, Batch{Cases: StoredCases(stored), Selectors: stored.Selectors})
		for _, r := range stored.Results {
			if !MayBeFromSkipList(stored.Run, r) && !IsUnrepeated(r) {
				*r = e.rejudge(*r, s.Notice)
			}
		}
		stored.Findings = Findings(stored.Results, s.Bundled, s.Notice)
		stored.Baseline = ""
		if e.baseline != nil {
			stored.Baseline = e.baseline.Name
		}
		stored.Flags = lo.OmitByValues(lo.Assign(stored.Flags, map[string]string{"baseline": s.Baseline, "flakes": s.Flakes}), []string{""})
	}
	return nil
}

func (e *expectations) rejudge(r result.Result, notice func(string)) result.Result {
	if len(r.AliasOf) == 0 {
		return e.judge(r, notice)
	}
	return e.judgeSelected(selection.JudgeAlias(r, e.Judge.Judge))
}

// StoredCases stands in for the cases of a stored run, which this binary may not have. They hold only names and files.
func StoredCases(stored *report.Run) (cases []*registry.Case) {
	for _, r := range stored.Results {
		if r.Incident || strings.HasPrefix(r.Name, result.GeneratedPrefix) {
			continue
		}
		cases = append(cases, &registry.Case{Name: r.Name, File: r.File})
		for _, target := range r.AliasOf {
			cases = append(cases, &registry.Case{Name: target})
		}
	}
	return cases
}

// RefusesSkips reports whether a run had --no-skips.
func RefusesSkips(stored result.Run) bool { return stored.Flags["no-skips"] == "true" }

// MayBeFromSkipList reports whether a result is a skip that --skips may have asked for, which no baseline has to allow.
func MayBeFromSkipList(stored result.Run, r *result.Result) bool {
	return r.Status == result.Skip && stored.Flags["skips"] != "" && !r.Judged().Unexpected()
}

// IsUnrepeated reports whether a result is that of a generated test which failed once and never again.
func IsUnrepeated(r *result.Result) bool {
	return r.Status.Failed() && r.Verdict == result.VerdictFlake
}
