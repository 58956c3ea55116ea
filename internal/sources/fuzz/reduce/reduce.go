// Package reduce cuts a failing kernel down to a few lines. Each candidate is printed, read back and evaluated afresh
// before a driver sees it. So a cut need not keep the kernel's meaning, and cannot make it invalid.
package reduce

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A Candidate is a valid test, with what it must do.
type Candidate struct {
	*tree.Test
	Result *eval.Result
}

// An Oracle returns the index of the first candidate that fails in the same way as the original, or -1.
type Oracle func(candidates []Candidate) (first int, err error)

// batchSize is how many candidates the oracle gets at once. A compiler takes little longer over several small kernels
// than over one.
const batchSize = 8

// An edit changes the reducer's draft, through [set].
type edit func()

type reducer struct {
	ctx    context.Context
	oracle Oracle
	avoid  [][]string
	err    error

	history []Candidate // each fails, and costs less than the one before
	cost    cost        // of the last
	// draft is the tree that a pass edits. It starts as the best candidate, and its nodes stay the same ones throughout
	// the pass, so that one edit does not outdate the others.
	draft   *tree.Test
	traced  *eval.Result // of the draft, at the start of the pass
	undo    []func()
	pruning pruning
	seen    map[uint64]bool
	seed    maphash.Seed
	names   int
}

// set changes part of the draft, in a way that can be undone.
func set[T any](r *reducer, place *T, value T) {
	old := *place
	r.undo = append(r.undo, func() { *place = old })
	*place = value
}

// Evaluate returns a copy of a test as its text has it, with what it must do.
func Evaluate(t *tree.Test) (Candidate, error) {
	copied, err := reread(t, t.Text(""))
	if err != nil {
		return Candidate{}, err
	}
	result, err := eval.Run(copied, eval.Options{Budget: 2 * eval.DefaultBudget})
	return Candidate{copied, result}, err
}

func reread(t *tree.Test, text string) (*tree.Test, error) {
	program, err := tree.Parse(text)
	return &tree.Test{Program: program, Launch: t.Launch, Options: t.Options, Inputs: maps.Clone(t.Inputs)}, err
}

// Reduce returns ever smaller tests that fail, from the original to the best that it finds before the context ends.
// None gains one of the signatures to avoid, which are those of other bugs. The error is the oracle's.
func Reduce(ctx context.Context, original Candidate, oracle Oracle, avoid [][]string) ([]Candidate, error) {
	r := &reducer{
		ctx: ctx, oracle: oracle, history: []Candidate{original}, cost: costOf(original.Test),
		avoid: slices.DeleteFunc(slices.Clone(avoid), construct.Of(original.Test).HasAll),
		seen:  map[uint64]bool{}, seed: maphash.MakeSeed(),
	}
	r.converge()
	r.tryUnoptimised()
	r.run(r.rename)
	return r.history, r.err
}

// converge runs the passes that cut most for each question first, and the fine ones only when those can do no more.
func (r *reducer) converge() {
	for r.repeat(r.coarse) && r.improves(r.fine) && r.improves(r.coarse) {
	}
}

// tryUnoptimised goes on without the optimiser, if the test fails then too. Some of its constructs may be there only to
// keep that from hiding the bug, and would make another signature of it.
func (r *reducer) tryUnoptimised() {
	const option = "-cl-opt-disable"
	kept, best := len(r.history), r.best()
	before := construct.Of(best.Test).Signature()
	if len(before) < 2 || slices.Contains(best.Options, option) || slices.ContainsFunc(before, construct.IsAboutBarriers) {
		return
	}
	r.cost.code = math.MaxInt
	if r.improves(func() { r.run(func() []edit { return []edit{r.addOption(option)} }) }) {
		r.converge()
	}
	after := construct.Of(r.best().Test).Signature()
	if len(after) >= len(before) || !lo.Every(before, after) {
		r.history = r.history[:kept]
	}
	r.cost = costOf(r.best().Test)
}

func (r *reducer) best() Candidate { return r.history[len(r.history)-1] }

func (r *reducer) stopped() bool { return r.err != nil || r.ctx.Err() != nil }

func (r *reducer) improves(passes func()) bool {
	before := len(r.history)
	passes()
	return len(r.history) > before
}

// repeat reports whether there is time left.
func (r *reducer) repeat(passes func()) bool {
	for r.improves(passes) {
	}
	return !r.stopped()
}

func (r *reducer) coarse() {
	r.choosePruning()
	r.runInChunks(r.deleteOutermost)
	// A large launch is slow for the evaluator. Any other can wait until the text is quick to compile.
	const manyItems = 64
	if r.best().Launch.Items() > manyItems {
		r.run(r.shrinkLaunch)
	}
	r.run(r.deleteNested)
	r.run(r.dropOptions)
	r.run(r.unwrapStatements)
	r.repeat(func() { r.run(r.shrinkLaunch) })
	r.run(r.inlineCalls)
	r.run(r.observeEarlier)
	r.run(r.simplifyExpressions)
	r.runInChunks(r.inlineVariables)
	r.run(r.simplifyVariables)
	r.repeat(func() { r.run(r.narrowTypes) })
}

func (r *reducer) fine() {
	r.run(r.deleteDeclarations)
	r.run(r.simplifyRecords)
	r.runInChunks(r.simplifyValues)
	r.run(r.simplifyInputs)
}

// start makes a draft of the best candidate, and returns a pass's edits of it.
func (r *reducer) start(pass func() []edit) []edit {
	if r.stopped() {
		return nil
	}
	best := r.best().Test
	r.draft, r.err = reread(best, best.Text(""))
	if r.err == nil {
		r.traced, r.err = eval.Run(r.draft, eval.Options{Trace: true, Budget: 8 * eval.DefaultBudget})
	}
	if r.err != nil {
		return nil
	}
	return pass()
}

// run tries each edit of a pass by itself.
func (r *reducer) run(pass func() []edit) { r.try(r.start(pass), 1) }

// runInChunks tries many edits at once, and then fewer and fewer, until one question holds all that are left.
func (r *reducer) runInChunks(pass func() []edit) {
	edits := r.start(pass)
	for size := len(edits) / 2; size > 1 && len(edits) > batchSize; size = min(size, len(edits)) / 2 {
		edits = r.try(edits, size)
	}
	r.try(edits, 1)
}

// A trial is the candidate that some chunks of edits make.
type trial struct {
	Candidate
	key    uint64
	chunks []int
}

// try keeps each chunk of edits with which the test still fails, and returns the other edits.
func (r *reducer) try(edits []edit, size int) (left []edit) {
	chunks := slices.Collect(slices.Chunk(edits, size))
	// Each question costs a build. So while the first cuts that are offered are kept, ever more are offered as one.
	const growth = 3
	var kept int
	for next := 0; next < len(chunks) && !r.stopped(); {
		var trials []trial
		if bold := r.gather(chunks, next, growth*kept); len(bold.chunks) > 1 {
			trials = append(trials, bold)
		}
		firstAlone := len(trials)
		for ; next < len(chunks) && len(trials) < batchSize; next++ {
			c, key, ok := r.candidate(chunks[next])
			if ok && !slices.ContainsFunc(trials, func(t trial) bool { return t.key == key }) {
				trials = append(trials, trial{c, key, []int{next}})
			}
		}
		first := r.ask(trials)
		kept = 0
		if first < 0 {
			continue
		}
		for _, i := range trials[first].chunks {
			r.apply(chunks[i])
			chunks[i], next = nil, i+1
		}
		if first <= firstAlone {
			kept = len(trials[first].chunks)
		}
	}
	return slices.Concat(chunks...)
}

// gather makes one trial of at most so many chunks, from one on. Each improves on those before it.
func (r *reducer) gather(chunks [][]edit, from, most int) (t trial) {
	var edits []edit
	for i := from; i < len(chunks) && len(t.chunks) < most; i++ {
		more := slices.Concat(edits, chunks[i])
		c, key, ok := r.candidate(more)
		if ok && (t.chunks == nil || costOf(c.Test).less(costOf(t.Test))) {
			edits, t = more, trial{c, key, append(t.chunks, i)}
		}
	}
	return t
}

// ask returns the first trial that still fails, which is then the best, or -1.
func (r *reducer) ask(trials []trial) (first int) {
	if len(trials) == 0 {
		return -1
	}
	first, r.err = r.oracle(lo.Map(trials, func(t trial, _ int) Candidate { return t.Candidate }))
	if r.err != nil {
		return -1
	}
	passed := trials
	if first >= 0 {
		passed = trials[:first]
		r.history, r.cost = append(r.history, trials[first].Candidate), costOf(trials[first].Test)
	}
	for _, t := range passed {
		r.seen[t.key] = true
	}
	return first
}

func (r *reducer) apply(edits []edit) {
	r.undo = nil
	for _, e := range edits {
		e()
	}
}

func (r *reducer) key(t *tree.Test, text string) uint64 {
	var h maphash.Hash
	h.SetSeed(r.seed)
	fmt.Fprint(&h, text, t.Launch, t.Options)
	for _, param := range t.Kernel().Params {
		input := t.Inputs[param.Name]
		maphash.WriteComparable(&h, input.Count)
		for _, value := range input.Values {
			maphash.WriteComparable(&h, value)
		}
	}
	return h.Sum64()
}

// candidate returns the draft with some edits, if that is new, valid and better than the best.
func (r *reducer) candidate(edits []edit) (c Candidate, key uint64, ok bool) {
	r.apply(edits)
	text := r.draft.Text("")
	unpruned := r.key(r.draft, text) + uint64(r.pruning)
	var t *tree.Test
	var err error
	if !r.seen[unpruned] {
		t, err = reread(r.draft, text)
	}
	for _, undo := range slices.Backward(r.undo) {
		undo()
	}
	if t == nil || err != nil {
		return c, 0, false
	}
	if c, key, ok = r.judge(t); !ok {
		r.seen[unpruned] = true
	}
	return c, key, ok
}

func (r *reducer) judge(t *tree.Test) (c Candidate, key uint64, ok bool) {
	prune(t, r.pruning)
	text := t.Text("")
	key = r.key(t, text)
	if r.seen[key] || !slices.ContainsFunc(t.Kernel().Params, eval.IsOutput) {
		return c, 0, false
	}
	t, err := reread(t, text)
	if err != nil || !costOf(t).less(r.cost) {
		return c, 0, false
	}
	// A cut may make a loop endless.
	options := eval.Options{Budget: 4*r.traced.Work + 10_000}
	result, err := eval.Run(t, options)
	if err == nil && r.pruning > pruneNothing && trimBuffers(t, result) {
		result, err = eval.Run(t, options)
	}
	if err != nil || len(r.avoid) > 0 && construct.Of(t).HasAny(r.avoid) {
		return c, 0, false
	}
	return Candidate{t, result}, key, true
}

// fresh returns a name that no test has had.
func (r *reducer) fresh(prefix string) string {
	r.names++
	return fmt.Sprintf("%s_%d", prefix, r.names)
}

// Without returns a test that lacks one of a signature's constructs, if deleting statements can make a valid one.
func Without(original Candidate, signature []string) (Candidate, bool) {
	for _, name := range signature {
		for _, whole := range []bool{false, true} {
			c, err := Evaluate(original.Test)
			if err != nil {
				return c, false
			}
			deleteUses(c.Test, construct.Of(c.Test)[name], whole)
			c.Options = slices.DeleteFunc(slices.Clone(c.Options), func(option string) bool { return option == "-"+name })
			prune(c.Test, pruneUnreferenced)
			if c, err = Evaluate(c.Test); err == nil && !construct.Of(c.Test).HasAll(signature) {
				return c, true
			}
		}
	}
	return original, false
}

// deleteUses deletes the statements that have a construct or, if whole is set, the outermost ones that hold those. In a
// declaration, which others need, it makes the value zero.
func deleteUses(t *tree.Test, uses *construct.Uses, whole bool) {
	has := map[*tree.Stmt]bool{}
	for _, site := range uses.Sites {
		has[site.Stmt] = true
	}
	tree.Walk(t.Statements(), func(s *tree.Stmt) bool {
		found := has[s]
		if whole {
			tree.EachStmt([]*tree.Stmt{s}, func(inner *tree.Stmt) { found = found || has[inner] })
		}
		switch {
		case found && s.Kind == tree.Return && s.Value != nil && s.Value.Type.IsArithmetic():
			s.Value = zero(s.Value.Type)
		case found && s.Kind != tree.Declare:
			*s = tree.Stmt{}
		case found && s.Var.Type.Class != tree.Pointer && s.Value != nil:
			s.Value = zero(s.Var.Type)
		}
		return !found
	})
}

// zero returns the shortest initialiser of a type.
func zero(t tree.Type) *tree.Expr {
	switch t.Class {
	case tree.Array:
		return &tree.Expr{Op: tree.List, Args: []*tree.Expr{zero(*t.Elem)}}
	case tree.Compound:
		return &tree.Expr{Op: tree.List, Args: []*tree.Expr{zero(t.Record.Fields[0].Type)}}
	case tree.Number:
		return tree.Value(t, 0)
	}
	return tree.Integer(0)
}
