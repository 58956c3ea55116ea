package hunt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// screen is the reporter that shows a hunt on its console.
type screen struct{ *hunt }

func (s screen) Start(run result.Run) error {
	run.Kept = 0 // a hunt has no number of results to come
	return s.Console.Start(run)
}

func (s screen) Result(r result.Result) (err error) {
	if s.stream != nil && r.Status.Failed() { // those of a run that is resumed come before the stream
		s.locked(func() { err = s.Console.Result(r) })
	}
	return err
}

func (h *hunt) showStart() error {
	var err error
	if h.tests() > 0 {
		err = h.Console.Show("resumed: "+h.progressLine(), "")
	}
	if known := distinct(lo.FlatMap(h.series, func(s *series, _ int) []fuzz.Signature { return s.known })); len(known) > 0 {
		err = cmp.Or(err, h.Console.Show("left out, as the baseline knows bugs in them:", wrap(joined(known, " "))))
	}
	return err
}

// wrap breaks a list of words into lines.
func wrap(text string) string {
	const width = 110
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

func (h *hunt) progressLine() string {
	elapsed := h.elapsed()
	return fmt.Sprintf("%s in %v, %.1f a second; %d failed; %s",
		wording.Counted(h.tests(), "test"), elapsed.Round(time.Second), float64(h.tests())/elapsed.Seconds(), h.Failed, wording.Counted(len(h.Findings), "finding"))
}

// showProgress keeps a line up to date on a terminal. A log gets one now and then.
func (h *hunt) showProgress() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var showing sync.WaitGroup
	showing.Go(func() {
		for logged := time.Now(); ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second / 2):
			}
			h.locked(func() {
				if !h.Console.Status(h.progressLine()) && time.Since(logged) > max(time.Minute, h.elapsed()/20) {
					logged = time.Now()
					_ = h.Console.Show(h.progressLine(), "") // the summary's write reports a broken output
				}
			})
		}
	})
	return func() {
		cancel()
		showing.Wait()
	}
}

func (s screen) Finish(summary result.Summary) error {
	// What did not come again is only counted.
	findings := lo.Reject(summary.Findings, func(f result.Finding, _ int) bool { return f.Places[0].Result.Verdict == result.VerdictFlake })
	var lines []string
	if s.Unrepeated > 0 {
		lines = append(lines, wording.Counted(s.Unrepeated, "failure")+" did not come again")
	}
	if s.Unexamined > 0 {
		lines = append(lines, wording.Counted(s.Unexamined, "failure")+" came too late to be examined")
	}
	for _, reason := range slices.Sorted(maps.Keys(s.Skipped)) {
		lines = append(lines, fmt.Sprintf("%d skipped: %s", s.Skipped[reason], reason))
	}
	err := cmp.Or(s.Console.Show("", ""), s.Console.Show(s.progressLine(), strings.Join(lines, "\n")), s.Console.FindingLines(findings))
	if leftOut := distinct(lo.FlatMap(s.series, func(series *series, _ int) []fuzz.Signature { return s.leftOut(series) })); len(leftOut) > 0 {
		err = cmp.Or(err, s.Console.Show("left out by the end:", wrap(joined(leftOut, " "))))
	}
	if len(s.Findings) > 0 && s.Out == "" {
		err = cmp.Or(err, s.Console.Show("--out DIR saves each finding as a test, a C program and a bug report", ""))
	}
	return err
}
