package run

import (
	"context"
	"errors"
	"sync"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// A Stream is a run whose cases are made as it goes. Its methods may be called by several goroutines at once.
type Stream struct {
	Record result.Run
	Kept   []*result.Result // of the run that is resumed, which the reports have been given again

	mu sync.Mutex
	e  *execution
}

// Stream starts the reports of a batch without cases, calls work, and finishes the reports whatever stops that.
func (s *Session) Stream(b Batch, work func(*Stream) error) (result.Summary, error) {
	s.expected.bind(s.settings, b)
	e := &execution{Session: s, batch: b, incidents: map[string]bool{}}
	if _, err := e.begin(); err != nil {
		e.summary.Unfinished = true
		return e.finish(err)
	}
	stream := &Stream{Record: e.record, e: e}
	if s.settings.Resumed != nil {
		stream.Kept = s.settings.Resumed.Results
	}
	stopped := work(stream)
	e.summary.Unfinished = stopped != nil && !errors.Is(stopped, errFailFast)
	return e.finish(stopped)
}

// Each calls work for each worker of the run, all at once; see [worker.Pool.Each].
func (s *Stream) Each(ctx context.Context, work func(context.Context, *worker.Worker) error) error {
	incident := func(r result.Result, _ *registry.Case) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.e.incident(r, nil)
	}
	return s.e.Each(ctx, worker.Plan{Jobs: int(min(s.e.settings.Jobs, 1<<16)), Incident: incident}, work)
}

// Baseline returns the entries of the one in force.
func (s *Stream) Baseline() []expect.Entry {
	if b := s.e.expected.baseline; b != nil {
		return b.Entries
	}
	return nil
}

// Skipped reports whether the skip list matches a name.
func (s *Stream) Skipped(name string) bool {
	_, listed := s.e.expected.skips.Match(name)
	return listed
}

// Judge gives a result its verdict.
func (s *Stream) Judge(r result.Result) result.Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.e.expected.Judge.Judge(r)
}

// Report hands a result to the reports. Its error, as under --fail-fast, must end the work.
func (s *Stream) Report(r result.Result) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.e.complete(nil, r)
}
