package baseline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// ofOneDevice returns the runs that the baseline is for.
func (q Request) ofOneDevice() ([]*report.Run, error) {
	groups := lo.PartitionBy(q.Runs, (*report.Run).DeviceName)
	var survey device.Survey
	var list strings.Builder
	for _, runs := range groups {
		survey.Devices = append(survey.Devices, device.Info{Device: runs[0].Device})
		fmt.Fprintf(&list, "\n  %d: %v, in %s", runs[0].Device.Index, runs[0].Device, runs[0].Source)
	}
	if q.Device != "" {
		chosen, err := survey.PickAll(q.Device)
		if err != nil {
			return nil, fmt.Errorf("--device %q is none of the devices in the results:%s", q.Device, &list)
		}
		groups = lo.Filter(groups, func(runs []*report.Run, _ int) bool {
			return slices.ContainsFunc(chosen, func(d device.Info) bool { return d.Device == runs[0].Device })
		})
	}
	if len(groups) > 1 {
		return nil, fmt.Errorf("a baseline is for one device and driver; choose one with --device, or give only its results:%s", &list)
	}
	runs, first := groups[0], groups[0][0]
	for _, r := range runs {
		for _, flag := range lo.Without(report.DifferingFlags(first.Flags, r.Flags), "repeat") {
			return nil, fmt.Errorf("%s has --%s=%q, and %s has %q", first.Source, flag, first.Flags[flag], r.Source, r.Flags[flag])
		}
		if !r.Finished {
			q.Notice(r.Source + " is unfinished, and says nothing of the cases that it did not come to")
		}
	}
	return runs, nil
}

// observe returns one result for each case of the runs, and the names of the timeouts that could not be confirmed. What
// differs from run to run becomes a flaky part.
func (q Request) observe(ctx context.Context, runs []*report.Run, old *expect.Judge) (all []*result.Result, unconfirmed []string, err error) {
	each := lo.Map(runs, func(r *report.Run, _ int) []*result.Result { return resultsOf(r) })
	timeouts := newTimeouts(q, old, lo.Flatten(each))
	for i := range each {
		if each[i], err = timeouts.confirm(ctx, runs[i].Run, each[i]); err != nil {
			return nil, nil, err
		}
	}
	for _, ofCase := range lo.PartitionBy(lo.Flatten(each), func(r *result.Result) string { return r.Name }) {
		all = append(all, join(ofCase))
	}
	if retried := lo.Filter(all, func(r *result.Result, _ int) bool { return r.Retries > 0 && r.Status == result.Pass }); len(retried) > 0 {
		q.Notice(fmt.Sprintf("%s passed on a retry, and is taken for a pass; results of --repeat show which parts are flaky "+
			"(cases like this: %d)", retried[0].Name, len(retried)))
	}
	return all, lo.Uniq(timeouts.unconfirmed), nil
}

// join makes one result of those that a case has in several runs.
func join(results []*result.Result) *result.Result {
	ran := lo.Reject(results, func(r *result.Result, _ int) bool { return r.Status == result.Skip })
	if len(ran) == 0 {
		return lo.FindOrElse(results, results[0], func(r *result.Result) bool { return r.Verdict.Unexpected() })
	}
	joined := *ran[0]
	for _, r := range ran[1:] {
		joined = result.Join(joined, *r)
	}
	// What is joined no longer says how far each run came, so each is compared with the whole.
	for _, r := range ran[:len(ran)-1] {
		joined.FlakyParts = result.Join(joined, *r).FlakyParts
	}
	return &joined
}

// resultsOf returns copies of a run's results, and those of the cases that ran only under an alias. A skip is unexpected
// if a baseline has to list it.
func resultsOf(stored *report.Run) (results []*result.Result) {
	var unfolded []*result.Result
	for _, r := range stored.Results {
		if run.IsUnrepeated(r) {
			continue
		}
		mark := func(own result.Result) *result.Result {
			switch {
			case own.Status == result.Skip && run.RefusesSkips(stored.Run) && !run.MayBeFromSkipList(stored.Run, r):
				own.Verdict = result.VerdictFail
			case r.Verdict == result.VerdictKnownFlake:
				own.FlakyParts = lo.Union(own.FlakyParts, own.FailedParts())
			}
			return &own
		}
		results = append(results, mark(*r))
		if len(r.AliasOf) == 0 {
			continue
		}
		for _, target := range selection.Unfold(*r) {
			if target.Status != result.Skip || r.Status == result.Skip {
				unfolded = append(unfolded, mark(target))
			}
		}
	}
	// A merged file has each name once, and so has a run. A case that ran under several names still ran only once.
	return lo.UniqBy(append(results, unfolded...), func(r *result.Result) string { return r.Name })
}

// markKnownFlakes takes the word of the device's bundled baseline for what comes and goes, which one run cannot show.
// A file that exists gains such an entry only for a failure.
func (q Request) markKnownFlakes(stored result.Run, results []*result.Result, names []string, onlyFailed bool) error {
	if q.Bundled == nil {
		return nil
	}
	bundled, err := expect.Bundled(q.Bundled, stored.Device, stored.Flags["build-options"], stored.Via)
	if bundled == nil || err != nil {
		return err
	}
	var judge expect.Judge
	judge.Bind(bundled, func() []string { return names })
	for _, r := range results {
		if parts, evidence := judge.FlakyParts(r); len(parts) > 0 && (r.Status.Failed() || !onlyFailed) {
			r.FlakyParts, r.Reason = lo.Union(r.FlakyParts, parts), evidence
		}
	}
	return nil
}
