package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// expectations are what the user's files, or the bundled ones, say of a run.
type expectations struct {
	expect.Judge
	baseline *expect.Baseline
	skips    expect.Patterns
}

func (f *runFlags) readExpectations() (e *expectations, err error) {
	e = &expectations{Judge: expect.Judge{NoSkips: f.noSkips}}
	if f.baseline != "" && !strings.EqualFold(f.baseline, "none") {
		e.baseline, err = expect.ReadBaseline(f.baseline)
	}
	if err == nil && f.skips != "" {
		err = e.skips.Read(f.skips)
	}
	if err == nil && f.flakes != "" {
		err = e.Flakes.Read(f.flakes)
	}
	return e, err
}

// bind settles which baseline is in force, and returns a notice about its entries that name no case.
func (e *expectations) bind(a *app, f *runFlags, b batch, d result.Device) (notice string, err error) {
	if f.baseline == "" && f.Driver == "" && a.baselines != nil && !b.unbundled {
		if e.baseline, err = expect.Bundled(a.baselines, d); err != nil {
			return "", err
		}
	}
	strays := e.Bind(e.baseline, namesToTellApart(b))
	if len(strays) > 0 && len(b.selectors) == 0 && f.baseline != "" {
		notice = fmt.Sprintf("%d entries of the baseline name no case; the first is %s, at %s:%d",
			len(strays), strays[0].Name, strays[0].File, strays[0].Line)
	}
	return notice, nil
}

// judgeSelected finishes a result under the name that selected it. An alias has the verdict of its cases, unless the
// baseline or the flakes name the alias itself.
func (e *expectations) judgeSelected(r result.Result) result.Result {
	if len(r.AliasOf) == 0 {
		return r
	}
	own := e.Judge.Judge(r)
	if e.Lists(r.Name) || own.Verdict == result.VerdictKnownFlake {
		return own
	}
	r.CSVName = own.CSVName
	return r
}

// skipped returns the result of a case that --skips keeps from running. --no-skips has no quarrel with that.
func (e *expectations) skipped(c *registry.Case) (result.Result, bool) {
	where, ok := e.skips.Match(c.Name)
	if !ok {
		return result.Result{}, false
	}
	r := e.Judge.Judge(result.Result{Name: c.Name, Status: result.Skip, Message: "listed at " + where, File: c.File, Index: c.Index})
	r.Verdict, r.Reason = result.VerdictSkip, ""
	return r, true
}

// hangLimit is the time limit of a case that the baseline expects to hang, unless --timeout gives another.
const hangLimit = 15 * time.Second

func (e *expectations) limited(c *registry.Case) *registry.Case {
	if !e.ExpectsTimeout(c.Name) {
		return c
	}
	brief := *c
	brief.Timeout = hangLimit
	return &brief
}

// namesToTellApart returns the names that a baseline's entries must be told between. For a few cases, those are their
// own and the longer ones that could pass for their parts; taking all would be most of what such a run costs.
func namesToTellApart(b batch) []string {
	const few = 20
	names := namesOf(slices.Concat(b.cases, selection.NewLedger(b.cases).Work))
	takeAll := len(b.selectors) == 0 || len(b.cases) > few
	stems := lo.Map(names, func(name string, _ int) string { return result.CSVName(name) })
	for name := range registry.Names() {
		if takeAll || slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(name, stem) }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func namesOf(cases []*registry.Case) []string {
	return lo.Map(cases, func(c *registry.Case, _ int) string { return c.Name })
}
