package api

import (
	"context"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest/cl"
)

// A reducer cuts a sequence down for as long as it still fails. The model checks each candidate afresh, so none is invalid.
type reducer struct {
	history []*model
	avoid   []fuzz.Signature
	tried   map[string]bool
	// firstFailing returns the index of the first candidate that fails, or -1.
	firstFailing func([]*model) (int, error)
}

func (r *reducer) best() *model { return r.history[len(r.history)-1] }

// cost orders sequences: by their steps, and then by all that is in those.
func (m *model) cost() []int {
	var things, digits, sum int
	for _, s := range m.steps {
		things += len(s.Forms) + len(s.Wait) + len(s.List) + len(s.Code.Params) + len(lo.Compact([]ID{s.Queue, s.Into}))
		things += lo.Ternary(s.Op == "marker", 0, 1)
		things += len(lo.Compact(s.Launch.Local[:])) + len(lo.Compact(s.Launch.Args))
		if s.Image.Type != 0 {
			things += lo.Count([]bool{s.Image.Format != plainFormat, s.Image.Type != imageTypes[0]}, true)
		}
		for _, n := range s.numbers() {
			digits, sum = digits+bits.Len(uint(*n)), sum+*n
		}
	}
	return []int{len(m.steps), things, digits, sum}
}

// attempt runs candidates until one fails, and reports whether one did.
func (r *reducer) attempt(ctx context.Context, candidates iter.Seq[[]Step]) (bool, error) {
	const atOnce = 8
	best, waiting := r.best(), []*model{}
	run := func() (bool, error) {
		first, err := r.firstFailing(waiting)
		for i, m := range waiting {
			r.tried[fmt.Sprint(m.steps)] = first < 0 || i <= first
		}
		if first >= 0 {
			r.history = append(r.history, waiting[first])
		}
		waiting = nil
		return first >= 0, err
	}
	for steps := range candidates {
		if ctx.Err() != nil {
			return false, nil
		}
		m := modelOf(best.Limits, steps)
		gains := slices.ContainsFunc(r.avoid, func(s fuzz.Signature) bool { return m.hasAll(s) && !best.hasAll(s) })
		if gains || slices.Compare(m.cost(), best.cost()) >= 0 || r.tried[fmt.Sprint(m.steps)] {
			continue
		}
		r.tried[fmt.Sprint(m.steps)] = true
		if waiting = append(waiting, m); len(waiting) < atOnce {
			continue
		}
		if failed, err := run(); failed || err != nil {
			return failed, err
		}
	}
	if len(waiting) == 0 {
		return false, nil
	}
	return run()
}

// repeat attempts the candidates of each new best, until none fails.
func (r *reducer) repeat(ctx context.Context, candidates func([]Step) iter.Seq[[]Step]) error {
	for {
		if failed, err := r.attempt(ctx, candidates(r.best().steps)); !failed || err != nil {
			return err
		}
	}
}

func (r *reducer) reduce(ctx context.Context) error {
	for before := 0; before < len(r.history) && ctx.Err() == nil; {
		before = len(r.history)
		if err := r.cut(ctx); err != nil {
			return err
		}
		if err := r.repeat(ctx, plainer); err != nil {
			return err
		}
		for _, s := range slices.Backward(r.best().steps) {
			if err := r.repeat(ctx, func(steps []Step) iter.Seq[[]Step] { return simpler(steps, s.ID) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// cut removes ever shorter runs of steps, from the end. The model drops what depended on them.
func (r *reducer) cut(ctx context.Context) error {
	for size := max(1, len(r.best().steps)/2); size > 0; size /= 2 {
		err := r.repeat(ctx, func(steps []Step) iter.Seq[[]Step] {
			return func(yield func([]Step) bool) {
				for end := len(steps); end > 0; end -= size {
					if !yield(without(steps, max(0, end-size), end)) {
						return
					}
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// without removes some steps, and lets the others go without their queues, command buffers and events.
func without(steps []Step, from, to int) (rest []Step) {
	gone := func(id ID) bool {
		return slices.ContainsFunc(steps[from:to], func(s Step) bool { return s.ID == id.first() })
	}
	for _, s := range slices.Concat(steps[:from], steps[to:]) {
		s = s.clone()
		s.Wait, s.List = slices.DeleteFunc(s.Wait, gone), slices.DeleteFunc(s.List, gone)
		if gone(s.Queue) {
			s.Queue = 0
		}
		if gone(s.Into) {
			s.Into = 0
		}
		rest = append(rest, s)
	}
	return rest
}

// plainer yields the sequence with one thing simpler in every step, which saves many attempts where that is of no
// importance.
func plainer(steps []Step) iter.Seq[[]Step] {
	return func(yield func([]Step) bool) {
		for _, change := range []func(*Step){
			func(s *Step) { s.Forms, s.Wait, s.Queue, s.Again = nil, nil, 0, 0 },
			func(s *Step) { s.At, s.Other = Place{}, Place{} },
			func(s *Step) { s.Image.Format = lo.Ternary(s.Image.Type == 0, cl.Format{}, plainFormat) },
			func(s *Step) { s.Again = 0 },
			func(s *Step) { s.Again /= 2 },
		} {
			edited := lo.Map(steps, func(s Step, _ int) Step {
				change(&s)
				return s
			})
			if !yield(edited) {
				return
			}
		}
	}
}

// smaller yields numbers below n, the least first.
func smaller(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		power := 1 << bits.Len(uint(n)) >> 1
		for _, m := range lo.Uniq([]int{0, 2, 4, n >> 16, n >> 8, n >> 4, n >> 2, n >> 1, power, power + 1, n - n/4, n - n/16}) {
			if m < n && !yield(m) {
				return
			}
		}
	}
}

// simpler yields the sequence with one thing simpler in one step.
func simpler(steps []Step, id ID) iter.Seq[[]Step] {
	return func(yield func([]Step) bool) {
		at := slices.IndexFunc(steps, func(s Step) bool { return s.ID == id })
		if at < 0 {
			return
		}
		for _, edit := range edits(steps, at) {
			edited := lo.Map(steps, func(s Step, _ int) Step { return s.clone() })
			edit(edited, &edited[at])
			if !yield(edited) {
				return
			}
		}
	}
}

// An edit changes a copy of a sequence, of which s is a step.
type edit func(steps []Step, s *Step)

func edits(steps []Step, at int) (all []edit) {
	step := steps[at]
	add := func(change func(s *Step)) { all = append(all, func(_ []Step, s *Step) { change(s) }) }
	if operationNamed(step.Op).isCommand() { // it may be needed only for its event
		add(func(s *Step) { *s = Step{ID: s.ID, Op: "marker", Again: s.Again, Queue: s.Queue, Wait: s.Wait} })
	}
	add(func(s *Step) { s.Forms, s.Wait, s.Queue, s.Again = nil, nil, 0, 0 })
	add(func(s *Step) { s.At, s.Other = Place{}, Place{} })
	add(func(s *Step) { s.Size = [3]int{} })
	add(func(s *Step) { s.Queue = 0 })
	add(func(s *Step) { s.Into, s.Wait = 0, nil })
	add(func(s *Step) { s.Launch.Local = [3]int{} })
	add(func(s *Step) { s.Launch.Args = nil })
	add(func(s *Step) { s.Wait = nil })
	for _, f := range step.Forms {
		add(func(s *Step) { s.unset(f) })
	}
	for i := range step.Wait {
		add(func(s *Step) { s.Wait = slices.Delete(s.Wait, i, i+1) })
	}
	for i := range step.List {
		add(func(s *Step) { s.List = slices.Delete(s.List, i, i+1) })
	}
	if step.Image.Type != 0 {
		add(func(s *Step) { s.Image.Format = plainFormat })
		add(func(s *Step) { s.Image.Type = imageTypes[0] })
	}
	all = append(all, replacements(steps, at)...)
	for size := len(step.Code.Params); size > 0; size /= 2 {
		for from := 0; from < len(step.Code.Params); from += size {
			all = append(all, func(steps []Step, s *Step) { dropParams(steps, s, from, from+size) })
		}
	}
	for i, n := range step.numbers() {
		for value := range smaller(*n) {
			add(func(s *Step) { *s.numbers()[i] = value })
		}
	}
	return all
}

// replacements remove a step that makes an object, and have the others use an earlier one.
func replacements(steps []Step, at int) (all []edit) {
	step := steps[at]
	others := lo.FilterMap(steps[:at], func(s Step, _ int) (ID, bool) { return s.ID, s.Op == step.Op })
	for _, other := range lo.Compact(append([]ID{step.From}, lo.Subset(others, -3, 3)...)) {
		all = append(all, func(steps []Step, s *Step) {
			s.Op = ""
			for i := range steps {
				for _, id := range steps[i].references() {
					if id.first() == step.ID {
						*id = other
					}
				}
			}
		})
	}
	return all
}

func (s *Step) references() []*ID {
	all := []*ID{&s.Queue, &s.Into, &s.On, &s.From}
	for i := range s.List {
		all = append(all, &s.List[i])
	}
	for i := range s.Launch.Args {
		all = append(all, &s.Launch.Args[i].Object, &s.Launch.Args[i].Sampler)
	}
	return all
}

// dropParams removes some parameters from a step's code, and their arguments from the launches of that.
func dropParams(steps []Step, owner *Step, from, to int) {
	owner.Code.Params = slices.Delete(owner.Code.Params, from, min(to, len(owner.Code.Params)))
	heirs := []ID{owner.ID}
	for i := range steps {
		if s := &steps[i]; slices.Contains(heirs, s.From.first()) {
			heirs = append(heirs, s.ID)
			s.Launch.Args = slices.Delete(s.Launch.Args, min(from, len(s.Launch.Args)), min(to, len(s.Launch.Args)))
		}
	}
}
