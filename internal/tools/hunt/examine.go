package hunt

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A failure is a test that has failed, on its way to a finding.
type failure struct {
	*hunt
	worker  *worker.Worker
	batch   batch
	draw    fuzz.Draw
	inBatch []*registry.Case // those of its batch, as far as its own

	// The smallest test so far that has failed alone, and how. At first the test is nil, and the result is from the batch.
	test    fuzz.Test
	result  result.Result
	symptom symptom

	reducing time.Duration // how long that has taken
	cutShort bool
}

// examine finds the finding that explains a failure, or makes one.
func (f *failure) examine(ctx context.Context) error {
	f.symptom = symptomOf(f.result)
	if f.countUnreduced() {
		return nil
	}
	test, err := f.batch.Test(f.draw)
	if err != nil {
		f.locked(func() {
			f.Console.Notice(fmt.Sprintf("oclutest has a bug, so %s is not examined: %v", f.result.Name, err))
		})
		return nil
	}
	test, explained, err := f.excludeFindings(ctx, test)
	if err != nil || explained {
		return err
	}
	if f.ReduceTime > 0 && f.overtime() > f.ReduceTime/2 {
		return f.reportUnexamined()
	}
	if err := f.confirmAlone(ctx, test); err != nil {
		return err
	}
	if f.test == nil {
		return f.examineInBatch(ctx)
	}
	if err := f.reduce(ctx); err != nil {
		return err
	}
	return f.recordReduced(ctx)
}

// overtime says for how long the hunt's time has been up. A reduction that is under way then may go on for a while.
func (h *hunt) overtime() time.Duration {
	if h.Time == 0 {
		return 0
	}
	return h.elapsed() - h.Time
}

// countUnreduced adds the failure to a finding for which its symptom is enough: one with a site, or hangs that could not
// be reduced. Ever fewer of those are reduced all the same, for one more example to steer round.
func (f *failure) countUnreduced() (counted bool) {
	f.locked(func() {
		known := f.findingOf(f.batch.Name(), f.symptom, example{Signature: unreduced})
		if known == nil || f.symptom.Site == "" && f.symptom.Word != "hang" {
			return
		}
		if counted = bits.OnesCount(uint(known.Failures+1)) > 1; counted {
			known.Failures++
		}
	})
	return counted
}

// runAlone returns the result of a test in a program of its own.
func (f *failure) runAlone(ctx context.Context, test fuzz.Test) (result.Result, error) {
	c, err := test.Case()
	if err != nil {
		return result.Result{}, err
	}
	results, err := f.worker.Run(ctx, []*registry.Case{withLimit(c, f.cpuLimit(f.batch.series))}, nil)
	return lo.FirstOrEmpty(results), err
}

// excludeFindings takes out of a test the constructs of each finding that was made after the test was drawn. If it then
// passes, that finding explains it.
func (f *failure) excludeFindings(ctx context.Context, test fuzz.Test) (rest fuzz.Test, explained bool, err error) {
	var findings []*finding
	var signatures []fuzz.Signature
	f.locked(func() {
		for _, known := range f.Findings {
			if known.Kind == f.batch.Name() && known.Symptom == f.symptom {
				findings = append(findings, slices.Repeat([]*finding{known}, len(known.Examples))...)
				signatures = append(signatures, known.leftOut()...)
			}
		}
	})
	for i, signature := range signatures {
		if len(signature) == 0 || !test.Has(signature) {
			continue
		}
		without, ok := test.Without(signature)
		if !ok {
			continue
		}
		r, err := f.runAlone(ctx, without)
		if err != nil {
			return nil, false, err
		}
		if symptomOf(r) != f.symptom {
			f.locked(func() { findings[i].Failures++ })
			return nil, true, nil
		}
		test = without
	}
	return test, false, nil
}

// attempts is how often a test is run before a failure counts as gone. Miscompiled code often reads stale memory.
const attempts = 3

// confirmAlone sets f.test, if the test fails in a program of its own.
func (f *failure) confirmAlone(ctx context.Context, test fuzz.Test) error {
	for range attempts {
		r, err := f.runAlone(ctx, test)
		if err != nil {
			return err
		}
		if s := symptomOf(r); s != (symptom{}) {
			f.test, f.result, f.symptom = test, r, s
			return nil
		}
	}
	return nil
}

// timeOf returns what a result counts against the time for a reduction. That is processor time where it can be, so that
// a busy machine reduces as far as an idle one.
func timeOf(r result.Result, limit time.Duration) time.Duration {
	if r.CPU == 0 || r.Status == result.Timeout && r.CPU < limit {
		return time.Duration(r.Seconds * float64(time.Second))
	}
	return r.CPU
}

// candidateLimit returns the processor time for a candidate of a reduction, given that for a test. Most candidates that
// hang would never end, so they get less; what comes out is confirmed with the full limit. Each step of a hang's
// reduction uses all of it, so that gets still less, if it leaves a new process time to start.
func candidateLimit(s symptom, full time.Duration) time.Duration {
	if s.Word == "hang" {
		return min(full/4, max(full/10, leastCPULimit/2))
	}
	return full / 4
}

func (f *failure) reduce(ctx context.Context) error {
	limit := candidateLimit(f.symptom, f.cpuLimit(f.batch.series))
	same := func(r result.Result) bool { return symptomOf(r) == f.symptom }
	limited, stop := context.WithCancel(ctx)
	defer stop()
	oracle := func(candidates []*registry.Case) (int, error) {
		for _, c := range candidates {
			c.CPULimit, c.Timeout = cmp.Or(c.CPULimit, limit), cmp.Or(c.Timeout, registry.DefaultTimeout/4)
		}
		results, err := f.worker.Run(ctx, candidates, same)
		for _, r := range results {
			f.reducing += timeOf(r, limit)
		}
		if f.ReduceTime > 0 && max(f.reducing, f.overtime()) > f.ReduceTime {
			f.cutShort = true
			stop()
		}
		return slices.IndexFunc(results, same), err
	}
	var avoid []fuzz.Signature
	f.locked(func() { avoid = f.leftOut(f.batch.series) })
	history, err := f.test.Reduce(limited, oracle, avoid)
	if err != nil {
		return err
	}
	// A candidate may have failed by chance, or only beside others. Go back until one fails alone, in a new process.
	for back := 1; back < len(history); back *= 2 {
		test := history[len(history)-back]
		f.worker.Renew(ctx)
		r, err := f.runAlone(ctx, test)
		if err != nil {
			return err
		}
		if same(r) {
			f.test, f.result = test, r
			break
		}
		f.cutShort = true
	}
	return nil
}

// repeatCommand returns the command that draws some of the batch's tests again.
func (f *failure) repeatCommand(first, count int) string {
	words := []string{"fuzz", f.batch.Name(), "--first", strconv.Itoa(first), "--count", strconv.Itoa(count), "--baseline", "none"}
	if len(f.draw.Without) > 0 {
		words = append(words, "--without", joined(f.draw.Without, ","))
	}
	return f.Repeat(f.stream.Record, words...)
}

// recordReduced records the test as it has been reduced.
func (f *failure) recordReduced(ctx context.Context) error {
	const manyConstructs, manyLines = 4, 15
	e := example{f.test.Signature(), f.test.Details()}
	if f.cutShort && (len(e.Signature) >= manyConstructs || strings.Count(f.test.Text(), "\n") > manyLines) {
		e = e.asUnreduced(f.symptom)
	}
	c, err := f.test.Case()
	if err != nil {
		return err
	}
	r := f.result
	r.Repeat = f.repeatCommand(f.draw.Index, 1)
	r.Notes = []string{fmt.Sprintf("test %d, reduced in %.0f s to:\n%s", f.draw.Index, f.reducing.Seconds(), f.test.Text())}
	return f.record(ctx, e, r, c, f.test.Files())
}

// record adds an example to its finding, or makes a new one. It reports the example, unless the hunt already leaves out
// the like.
func (f *failure) record(ctx context.Context, e example, r result.Result, c *registry.Case, files map[string]string) error {
	kind := f.batch.Name()
	entry, isListed := listed(f.stream.Baseline(), kind, f.symptom, e, f.test)
	var fresh bool
	f.locked(func() {
		found := f.findingOf(kind, f.symptom, e)
		if found == nil {
			found = &finding{Kind: kind, Symptom: f.symptom}
			f.Findings = append(f.Findings, found)
		} else {
			r.Reason = "one more example of " + found.name()
		}
		found.Failures++
		fresh = !slices.ContainsFunc(found.Examples, func(earlier example) bool {
			return slices.Equal(earlier.Signature, e.Signature) && len(earlier.Details) == 0 ||
				len(earlier.constructs()) > 0 && lo.Every(e.constructs(), earlier.constructs())
		})
		if len(found.Examples) >= mostExamples-1 {
			e.Details = nil
		}
		if fresh {
			found.Examples = append(found.Examples, e)
		}
		r.Failures = blame(r, found.name())
	})
	if !fresh {
		return nil
	}
	reason := r.Reason
	r.Name = resultName(kind, f.symptom, e)
	r = f.stream.Judge(r)
	r.Reason = cmp.Or(r.Reason, reason)
	if isListed && r.Verdict.Unexpected() {
		r.Verdict, r.Reason = result.VerdictExpectedFail, fmt.Sprintf("%s:%d lists the same bug as %s", entry.File, entry.Line, entry.Name)
	}
	return f.announce(ctx, r, c, files)
}

// blame returns those of a result's failures that give its symptom, each put down to a finding.
func blame(r result.Result, suspect string) []result.Failure {
	kind := worst(r).Kind
	return lo.FilterMap(r.Failures, func(f result.Failure, _ int) (result.Failure, bool) {
		f.Suspect = suspect
		return f, f.Kind == kind
	})
}

// report hands over a result, and a checkpoint after it, so that a resumed hunt does not find the same again.
func (f *failure) report(r result.Result) error {
	for i := range r.Failures {
		r.Failures[i].At = "" // in a file that only the worker has seen
	}
	r.SetFailures(r.Failures, 0)
	stop := f.stream.Report(r)
	if err := f.checkpoint(); err != nil {
		return err
	}
	return stop
}

// examineInBatch takes a test that passes alone. If it fails again after the tests before it, in a new process, that is
// a finding all the same.
func (f *failure) examineInBatch(ctx context.Context) error {
	f.worker.Renew(ctx)
	for _, c := range f.inBatch {
		c.CPULimit = max(c.CPULimit, f.cpuLimit(f.batch.series))
	}
	results, err := f.worker.Run(ctx, f.inBatch, func(result.Result) bool { return false })
	if err != nil {
		return err
	}
	r := f.result
	r.Repeat = f.repeatCommand(f.batch.draw.Index, f.batch.count)
	switch {
	case f.symptom.Word == "hang": // several builds in one may be slow for no fault of the driver's
		return nil
	case symptomOf(lo.LastOrEmpty(results)) != f.symptom:
		r.Verdict, r.Reason = result.VerdictFlake, "it did not fail again, alone or in its batch"
		return f.reportFew(&f.Unrepeated, r)
	}
	r.Notes = []string{fmt.Sprintf("test %d passes alone, and fails in its batch; it is not reduced", f.draw.Index)}
	return f.record(ctx, example{Signature: besideOthers}, r, lo.LastOrEmpty(f.inBatch), nil)
}

func (f *failure) reportUnexamined() error {
	r := f.stream.Judge(f.result)
	r.Repeat, r.Reason = f.repeatCommand(f.draw.Index, 1), "the time was up before it could be confirmed and reduced"
	return f.reportFew(&f.Unexamined, r)
}

// reportFew counts a failure that is no finding, and reports the first few.
func (f *failure) reportFew(count *int, r result.Result) error {
	const most = 20
	var n int
	f.locked(func() {
		*count++
		n = *count
	})
	if n > most {
		return nil
	}
	return f.report(r)
}
