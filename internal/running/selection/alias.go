package selection

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// Work returns the cases that run for a case or an alias.
func Work(c *registry.Case) []*registry.Case {
	if c.Run != nil || len(c.Targets) == 0 {
		return []*registry.Case{c}
	}
	return lo.Map(lo.Uniq(c.Targets), func(name string, _ int) *registry.Case { return registry.Lookup(name) })
}

// A Ledger runs each case once, however many of the selected names stand for it.
type Ledger struct {
	Work    []*registry.Case
	waiting map[string][]*account // by the name of a case that runs
}

type account struct {
	selected *registry.Case
	needed   int
	results  []result.Result
}

// NewLedger plans the work for a selection.
func NewLedger(selected []*registry.Case) *Ledger {
	l := &Ledger{waiting: map[string][]*account{}}
	for _, s := range selected {
		work := Work(s)
		a := &account{selected: s, needed: len(work)}
		for _, c := range work {
			if l.waiting[c.Name] == nil {
				l.Work = append(l.Work, c)
			}
			l.waiting[c.Name] = append(l.waiting[c.Name], a)
		}
	}
	return l
}

// Settle takes the judged result of a case that ran, and reports each selected name that is then complete.
func (l *Ledger) Settle(r result.Result, report func(*registry.Case, result.Result) error) error {
	accounts := l.waiting[r.Name]
	delete(l.waiting, r.Name)
	for _, a := range accounts {
		if a.results = append(a.results, r); len(a.results) < a.needed {
			continue
		}
		settled := r
		if a.selected.Name != r.Name {
			settled = fold(a.selected.Name, a.results)
		}
		if err := report(a.selected, settled); err != nil {
			return err
		}
	}
	return nil
}

// gravity orders results by which should speak for an alias.
func gravity(r result.Result) int {
	status := slices.Index([]result.Status{result.Skip, result.Pass, result.Fail, result.Timeout, result.Crash}, r.Status)
	if r.Judged().Unexpected() && r.Status != result.Skip {
		return 10 + status
	}
	return status
}

func fold(alias string, results []result.Result) result.Result {
	slices.SortFunc(results, func(a, b result.Result) int { return strings.Compare(a.Name, b.Name) })
	worst := slices.MaxFunc(results, func(a, b result.Result) int { return gravity(a) - gravity(b) })
	all := result.Result{Name: alias, Status: worst.Status, Verdict: worst.Verdict, Reason: worst.Reason, Retries: worst.Retries}
	var messages []string
	for _, r := range results {
		all.AliasOf, all.Notes, all.Images = append(all.AliasOf, r.Name), append(all.Notes, r.Notes...), append(all.Images, r.Images...)
		all.Seconds, all.Launches, all.Output = all.Seconds+r.Seconds, all.Launches+r.Launches, all.Output+r.Output
		switch {
		case r.Status.Failed():
			messages = append(messages, r.Name+": "+r.Message)
			all.Parts = append(all.Parts, partsUnder(r, len(results) > 1)...)
		case r.Status == result.Skip && all.Status == result.Skip:
			messages = append(messages, r.Message)
		case r.Status == result.Skip:
			all.Notes = append(all.Notes, r.Name+" skipped: "+r.Message)
		}
	}
	all.Message = strings.Join(lo.Uniq(messages), "\n")
	return all
}

// partsUnder names the failed parts of one of an alias's cases.
func partsUnder(r result.Result, several bool) []string {
	switch {
	case !several:
		return r.Parts
	case len(r.Parts) == 0:
		return []string{r.Name}
	}
	return lo.Map(r.Parts, func(part string, _ int) string { return r.Name + "/" + part })
}
