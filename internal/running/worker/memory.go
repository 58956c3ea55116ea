package worker

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/sys"
)

// workerMemory is the size past which a worker is replaced. Some drivers never free what they compile.
const workerMemory = 768 << 20

// SpareMemory returns how many bytes the large cases of so many workers may hold together. That is what the machine has
// free less the workers' own, and at most half of what it has free.
func (p *Pool) SpareMemory(jobs int) uint64 {
	free := p.config.FreeMemory
	if free == 0 {
		free = sys.FreeMemory()
	}
	return min(free/2, free-min(free, uint64(jobs)*workerMemory))
}

// A memoryBudget shares the spare memory among the cases that say how much they need.
type memoryBudget struct {
	spare uint64
	held  *semaphore.Weighted
}

// lazyBudget asks the machine only when a case needs memory.
func (p *Pool) lazyBudget(jobs int) func() memoryBudget {
	return sync.OnceValue(func() memoryBudget {
		spare := p.SpareMemory(jobs)
		return memoryBudget{spare, semaphore.NewWeighted(int64(spare))}
	})
}

// A memoryShortage is the reason to skip a case that could not run even alone.
type memoryShortage struct{ need, spare uint64 }

func (m memoryShortage) Error() string {
	const mib = 1 << 20
	return fmt.Sprintf("needs %d MiB of the machine's memory, which can spare %d", (m.need+mib-1)/mib, m.spare/mib)
}

// reserve waits until the other workers' cases leave room for this one. Its error is a memoryShortage or the context's.
func (p *Pool) reserve(ctx context.Context, c *registry.Case) (release func(), err error) {
	var need uint64
	if c.Memory != nil {
		need = c.Memory(p.Caps)
	}
	if need == 0 {
		return func() {}, nil
	}
	budget := p.budget()
	if need > budget.spare {
		return nil, memoryShortage{need, budget.spare}
	}
	return func() { budget.held.Release(int64(need)) }, budget.held.Acquire(ctx, int64(need))
}
