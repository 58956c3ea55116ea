package worker

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

const gib = 1 << 30

func poolWith(free uint64, jobs int) *Pool {
	p := &Pool{config: Config{FreeMemory: free}}
	p.budget = p.lazyBudget(jobs)
	return p
}

func needing(bytes uint64) *registry.Case {
	return &registry.Case{Name: "large", Memory: func(*cl.Caps) uint64 { return bytes }}
}

func TestALargeCaseSkipsOnASmallMachine(t *testing.T) {
	s := &slot{Pool: poolWith(2*gib, 2)}
	r, err := s.run(t.Context(), needing(gib), false)
	const want = "needs 1024 MiB of the machine's memory, which can spare 512"
	if err != nil || r.Status != result.Skip || r.Message != want {
		t.Errorf("got %v, %q and %v", r.Status, r.Message, err)
	}
}

func TestLargeCasesWaitForEachOther(t *testing.T) {
	p := poolWith(8*gib, 2)
	release, err := p.reserve(t.Context(), needing(3*gib))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := p.reserve(ctx, needing(2*gib)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("5 GiB of the 4 that can be spared: got %v", err)
	}
	if _, err := p.reserve(t.Context(), needing(gib)); err != nil {
		t.Errorf("what still fits: %v", err)
	}
	release()
	if _, err := p.reserve(t.Context(), needing(2*gib)); err != nil {
		t.Errorf("after the release: %v", err)
	}
}
