// Package hunt runs generated tests until its time is up, and turns their failures into findings. docs/fuzzing.md is its
// manual, and package fuzz says what a kind of test must give it.
//
// Each worker takes a batch of tests, runs it, and examines the batch's failures before it takes another. So nothing
// queues up, and all that a hunt remembers is its findings and a few counts.
package hunt

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// Settings say what to hunt with, and for how long.
type Settings struct {
	Kinds      []fuzz.Kind
	Time       time.Duration // zero for no limit
	Count      int           // of each kind's tests, in all the shards together; zero for no limit
	First      int           // the index of the first test
	Without    []fuzz.Signature
	ReduceTime time.Duration // for each failure
	Out        string        // the folder for the findings; may be empty

	Console *console.Console
	// Repeat returns the command that runs this program with some words, as this run did.
	Repeat func(run result.Run, words ...string) string
	// Version is this program's, for bug reports.
	Version string
}

// A hunt is one run.
type hunt struct {
	Settings
	session *run.Session
	stream  *run.Stream
	started time.Time
	before  time.Duration // that the run had taken when it was resumed

	probing   sync.Once
	groupSize int

	mu sync.Mutex // for all below, and for the console
	state
	series   []*series
	reported struct { // at the last checkpoint
		time   time.Time
		passed int
	}
}

// state is what --resume needs. Each checkpoint holds it.
type state struct {
	Elapsed     time.Duration
	Checkpoints int
	Progress    map[string]*progress // by kind
	Findings    []*finding

	Passed, Failed int
	Skipped        map[string]int // by reason
	Unrepeated     int            // failures that did not come again
	Unexamined     int            // failures for which no time was left
}

// progress says which of a kind's batches are done: all before Next, but for those that are Pending.
type progress struct {
	Next    int
	Pending []int
}

// A series is the tests of one kind.
type series struct {
	fuzz.Kind
	*progress
	running map[int]bool  // the pending batches that a worker has
	spent   time.Duration // by all the workers
	known   []fuzz.Signature
	times   cpuTimes
	facts   string
}

// Run hunts. [run.Conclude] turns the summary into an exit status.
func Run(ctx context.Context, session *run.Session, batch run.Batch, settings Settings) (result.Summary, error) {
	h := &hunt{Settings: settings, session: session}
	batch.Reporters = append(batch.Reporters, screen{h})
	return session.Stream(batch, func(stream *run.Stream) error {
		h.stream, h.started = stream, time.Now()
		if err := h.begin(); err != nil {
			return err
		}
		stopShowing := h.showProgress()
		err := stream.Each(ctx, h.work)
		stopShowing()
		return cmp.Or(err, h.checkpoint())
	})
}

func (h *hunt) begin() error {
	h.state = state{Progress: map[string]*progress{}, Skipped: map[string]int{}}
	if last, _, ok := lo.FindLastIndexOf(h.stream.Kept, func(r *result.Result) bool { return r.Hunt != nil }); ok {
		if err := json.Unmarshal(last.Hunt, &h.state); err != nil || !h.valid() {
			return fmt.Errorf("cannot resume: the record %s is damaged", last.Name)
		}
	}
	h.before, h.reported.time, h.reported.passed = h.Elapsed, h.started, h.Passed
	for _, kind := range h.Kinds {
		if h.Progress[kind.Name()] == nil {
			h.Progress[kind.Name()] = &progress{Next: h.First / kind.BatchSize()}
		}
		s := &series{Kind: kind, progress: h.Progress[kind.Name()], running: map[int]bool{}}
		s.known = h.knownSignatures(kind)
		h.series = append(h.series, s)
	}
	return h.showStart()
}

func (s state) valid() bool {
	progressValid := func(p *progress) bool {
		return p != nil && p.Next >= 0 && (len(p.Pending) == 0 || slices.Min(p.Pending) >= 0)
	}
	return s.Progress != nil && s.Skipped != nil && lo.EveryBy(lo.Values(s.Progress), progressValid) && !slices.Contains(s.Findings, nil)
}

func (h *hunt) locked(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

func (h *hunt) elapsed() time.Duration { return h.before + time.Since(h.started) }

// A batch is some tests that one worker runs.
type batch struct {
	*series
	number int
	draw   fuzz.Draw // of the first test
	count  int
}

// take returns the next batch of the kind that has had the least time, unless the hunt is over.
func (h *hunt) take() (b batch, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.Time > 0 && h.elapsed() >= h.Time {
		return b, false
	}
	for _, s := range slices.SortedStableFunc(slices.Values(h.series), func(a, b *series) int { return cmp.Compare(a.spent, b.spent) }) {
		number, left := lo.Find(s.Pending, func(n int) bool { return !s.running[n] })
		if !left {
			shard := h.stream.Record.Shard
			for number = s.Next; shard.Count > 1 && number%shard.Count != shard.Index-1; {
				number++
			}
		}
		first, end := max(number*s.BatchSize(), h.First), (number+1)*s.BatchSize()
		if h.Count > 0 {
			end = min(end, h.First+h.Count)
		}
		if first >= end {
			continue
		}
		if !left {
			s.Next, s.Pending = number+1, append(s.Pending, number)
		}
		s.running[number] = true
		draw := fuzz.Draw{Seed: h.stream.Record.Seed, Index: first, Without: h.leftOut(s), Caps: h.session.Caps, GroupSize: h.groupSize, Facts: s.facts}
		return batch{s, number, draw, end - first}, true
	}
	return b, false
}

func (h *hunt) work(ctx context.Context, w *worker.Worker) error {
	h.probing.Do(func() { h.probe(ctx, w) })
	for ctx.Err() == nil {
		b, ok := h.take()
		if !ok {
			break
		}
		start := time.Now()
		if err := h.runBatch(ctx, w, b); err != nil {
			return err
		}
		var due bool
		h.locked(func() {
			b.Pending, b.spent = lo.Without(b.Pending, b.number), b.spent+time.Since(start)
			delete(b.running, b.number)
			// They come ever less often, so that a night's hunt writes a few hundred.
			due = time.Since(h.reported.time) > max(10*time.Second, h.elapsed()/50)
		})
		if due {
			if err := h.checkpoint(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (h *hunt) runBatch(ctx context.Context, w *worker.Worker, b batch) error {
	cases, err := b.Cases(b.draw, b.count)
	if err != nil {
		return err
	}
	limit := h.cpuLimit(b.series)
	for _, c := range cases {
		withLimit(c, limit)
	}
	results, err := w.Run(ctx, cases, nil)
	if err != nil {
		return err
	}
	h.locked(func() { b.times.add(results) })
	for i, r := range results {
		results[i] = excuse(r)
		if results[i].Status.Failed() {
			f := &failure{hunt: h, worker: w, batch: b, draw: b.draw, result: r, inBatch: cases[:i+1]}
			f.draw.Index += i
			if err := f.examine(ctx); err != nil {
				return err
			}
		}
	}
	h.locked(func() { h.count(results) })
	return nil
}

func (h *hunt) count(results []result.Result) {
	const mostReasons = 20
	for _, r := range results {
		switch {
		case r.Status == result.Pass:
			h.Passed++
		case r.Status != result.Skip:
			h.Failed++
		case h.Skipped[r.Message] > 0 || len(h.Skipped) < mostReasons:
			h.Skipped[r.Message]++
		default:
			h.Skipped["other reasons"]++
		}
	}
}

func (s state) tests() int { return s.Passed + s.Failed + lo.Sum(lo.Values(s.Skipped)) }

// checkpoint reports the tests that have passed since the last, as one result that also holds the hunt's state.
func (h *hunt) checkpoint() error {
	h.mu.Lock()
	h.Checkpoints++
	h.Elapsed = h.elapsed()
	passed := h.Passed - h.reported.passed
	r := result.Result{
		Name:   fmt.Sprintf("%spassed/%d.%d", result.GeneratedPrefix, max(1, h.stream.Record.Shard.Index), h.Checkpoints),
		Status: result.Pass, Seconds: time.Since(h.reported.time).Seconds(), Notes: []string{fmt.Sprint(passed, " generated tests passed")},
	}
	if passed == 0 {
		r.Status, r.Message, r.Notes = result.Skip, "no generated test has passed since the last such result", nil
	}
	r.Verdict = r.Status.Verdict()
	h.reported.time, h.reported.passed = time.Now(), h.Passed
	var err error
	r.Hunt, err = json.Marshal(h.state)
	h.mu.Unlock()
	if err != nil {
		return err
	}
	return h.stream.Report(r)
}

// cpuTimes holds the processor time for each test of the latest batches.
type cpuTimes struct{ latest []time.Duration }

func (t *cpuTimes) add(results []result.Result) {
	const kept = 101
	if total := lo.SumBy(results, func(r result.Result) time.Duration { return r.CPU }); total > 0 {
		t.latest = append(t.latest[max(0, len(t.latest)+1-kept):], total/time.Duration(len(results)))
	}
}

// leastCPULimit is more than a build that is merely slow could take. Tests lower it.
var leastCPULimit = 5 * time.Second

// cpuLimit returns the processor time after which a test counts as hung: a hundred times the median.
func (h *hunt) cpuLimit(s *series) time.Duration {
	const atFirst = 30 * time.Second
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(s.times.latest) == 0 {
		return atFirst
	}
	sorted := slices.Sorted(slices.Values(s.times.latest))
	return max(leastCPULimit, 100*sorted[len(sorted)/2])
}

func withLimit(c *registry.Case, limit time.Duration) *registry.Case {
	c.CPULimit = cmp.Or(c.CPULimit, limit)
	return c
}

// Environment returns the workers' variables that turn the drivers' caches of compiled programs off, unless the user has
// set them. No program comes twice, and a night's would fill the disk. PoCL leaves files behind after a crash even so,
// which go to a scratch folder.
func Environment(scratch string) []string {
	all := []string{
		"POCL_KERNEL_CACHE=0", "POCL_CACHE_DIR=" + scratch, "CUDA_CACHE_DISABLE=1", "MESA_SHADER_CACHE_DISABLE=true", "NEO_CACHE_PERSISTENT=0",
	}
	return slices.DeleteFunc(all, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return os.Getenv(name) != ""
	})
}
