package run

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

// expectations are what the user's files, or the bundled ones, say of a run.
type expectations struct {
	expect.Judge
	baseline *expect.Baseline
	skips    expect.Patterns
}

func readExpectations(s Settings) (e *expectations, err error) {
	e = &expectations{Judge: expect.Judge{NoSkips: s.NoSkips}}
	if s.Baseline != "" && !strings.EqualFold(s.Baseline, "none") && !s.asksForBundled() {
		e.baseline, err = expect.ReadBaseline(s.Baseline)
	}
	if err == nil && s.Skips != "" {
		err = e.skips.Read(s.Skips)
	}
	if err == nil && s.Flakes != "" {
		err = e.Flakes.Read(s.Flakes)
	}
	for _, text := range slices.Concat(lo.FromPtr(e.baseline).Notices, e.skips.Notices, e.Flakes.Notices) {
		s.Notice(text)
	}
	return e, err
}

// asksForBundled reports whether the baseline is the word "bundled". A file of that name has always been a baseline.
func (s Settings) asksForBundled() bool {
	if !strings.EqualFold(s.Baseline, "bundled") {
		return false
	}
	info, err := os.Stat(s.Baseline)
	return err != nil || info.IsDir()
}

// takeBundled puts the device's bundled baseline in force, if the user asks for it, or has chosen no other and no driver.
func (e *expectations) takeBundled(s Settings, d result.Device) (err error) {
	asked := s.asksForBundled()
	if (asked || s.Baseline == "" && s.Driver == "") && s.Bundled != nil {
		e.baseline, err = expect.Bundled(s.Bundled, d, s.BuildOptions, string(s.Route))
		// A bundled baseline speaks for the usual kernels, options and route.
		e.MayPass = s.BuildOptions != "" || s.KernelDir != "" || s.NoGuards || s.Route != harness.ViaSource
	}
	if asked && err == nil && e.baseline == nil {
		s.Notice("no bundled baseline applies to this run, so no failure is expected")
	}
	return err
}

// bind ties the baseline's entries to the cases that are registered, and to those of a batch.
func (e *expectations) bind(s Settings, b Batch) {
	e.Bind(e.baseline, func() []string {
		return slices.Compact(slices.Sorted(slices.Values(registry.Names(slices.Concat(b.Cases, registry.All())))))
	})
	if e.baseline == nil || s.Baseline == "" || s.asksForBundled() {
		return
	}
	// A run that has selectors knows nothing of the cases that other selectors would have made.
	strays := lo.Reject(e.Strays(), func(entry expect.Entry, _ int) bool {
		_, _, isFile := progtest.Cut(entry.Name)
		return len(b.Selectors) > 0 && (isFile || expect.IsMesaName(entry.Name) || strings.HasPrefix(entry.Name, "accuracy/"))
	})
	if len(strays) > 0 {
		s.Notice(fmt.Sprintf("the baseline lists %s, at %s:%d, but there is no such case (entries like this: %d)",
			strays[0].Name, strays[0].File, strays[0].Line, len(strays)))
	}
}

// judge gives a case's result its verdict, and tells of entries for parts that the case does not have.
func (e *expectations) judge(r result.Result, notice func(string)) result.Result {
	for _, entry := range e.UnknownParts(r) {
		notice(fmt.Sprintf("%s:%d lists %s, but the case has no such part on this device", entry.File, entry.Line, entry.Name))
	}
	return e.Judge.Judge(r)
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

// skipped returns the result of a case that --skips keeps from running. That is acceptable even under --no-skips.
func (e *expectations) skipped(c *registry.Case) (result.Result, bool) {
	where, ok := e.skips.Match(c.Name)
	if !ok {
		return result.Result{}, false
	}
	r := e.Judge.Judge(result.Result{Name: c.Name, Status: result.Skip, Message: "listed at " + where, File: c.File, Index: c.Index})
	r.Verdict, r.Reason, r.RefusedSkip = result.VerdictSkip, "", false
	return r, true
}

// hangLimit is the time limit of a case that the baseline expects to hang, unless --timeout gives another.
const hangLimit = 15 * time.Second

func (e *expectations) hangs(c *registry.Case) bool { return e.ExpectsTimeout(c.Name, c.Parts) }

// limited returns the case with the time limit that it should get.
func (e *expectations) limited(c *registry.Case) *registry.Case {
	if !e.hangs(c) {
		return c
	}
	brief := *c
	brief.Timeout = hangLimit
	return &brief
}
