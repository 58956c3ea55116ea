package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Options change what [Run] tolerates and records.
type Options struct {
	// Wrap lists the places of Overflow and Narrowing in the result, and goes on as if the value had wrapped.
	Wrap bool
	// Trace records what each statement and expression did.
	Trace bool
	// Budget is about how many lanes may be computed. Zero stands for DefaultBudget.
	Budget int
}

// DefaultBudget takes about a tenth of a second.
const DefaultBudget = 10_000_000

// A Result is what a valid test does.
type Result struct {
	Needs
	Args    []Arg // one for each of the kernel's parameters
	Work    int   // how much of the budget it took
	Wrapped []*Fault

	// Only with Trace:
	Executed map[*tree.Stmt]bool
	Values   map[*tree.Expr]*Values // of the arithmetic expressions that were evaluated
}

// An Arg is a parameter's memory.
type Arg struct {
	Before []byte // nil for local memory, and for an output that is written in full before it is read
	After  []byte // nil but for an output
	Used   int    // how many elements a buffer needs
}

// Values are the results of one expression, as the bits of each lane.
type Values struct {
	First  []uint64   // the first of all
	ByItem [][]uint64 // each work-item's first, or nil; the work-items of a group are together
	Varies bool       // not all are the same
}

// A machine runs one work-group at a time.
type machine struct {
	*tree.Test
	options Options
	result  *Result
	size    int // of a work-group
	group   int

	objects   []*object
	variables map[*tree.Var]*object
	shapes    map[*tree.Record]*shape
	epochs    [tree.Generic]int32 // for each address space, how many barriers have fenced it
	scratch   []uint64            // the values of one statement
	wrapped   map[*tree.Expr]bool

	jumps
	split int // how many of the enclosing switches the work-items have entered at different cases
	stmt  *tree.Stmt
	expr  *tree.Expr
}

// Run checks a test and runs it. Its error is a *[Fault].
func Run(t *tree.Test, options Options) (result *Result, err error) {
	needs, err := Check(t)
	if err != nil {
		return nil, err
	}
	defer catch(&err)
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	m := &machine{
		Test: t, options: options, result: &Result{Needs: needs}, size: t.Launch.GroupSize(),
		variables: map[*tree.Var]*object{}, shapes: map[*tree.Record]*shape{}, wrapped: map[*tree.Expr]bool{},
	}
	if options.Trace {
		m.result.Executed, m.result.Values = map[*tree.Stmt]bool{}, map[*tree.Expr]*Values{}
	}
	m.spend(t.Launch.Items())
	m.run()
	return m.result, nil
}

func (m *machine) fail(rule Rule) { panic(&Fault{Rule: rule, Expr: m.expr, Stmt: m.stmt}) }

// judge returns a lane, unless it comes with a broken rule.
func (m *machine) judge(lane uint64, rule Rule) uint64 {
	if rule != "" {
		m.tolerate(rule)
	}
	return lane
}

func (m *machine) tolerate(rule Rule) {
	if !m.options.Wrap || m.expr == nil || rule != Overflow && rule != Narrowing {
		m.fail(rule)
	}
	if !m.wrapped[m.expr] {
		m.wrapped[m.expr] = true
		m.result.Wrapped = append(m.result.Wrapped, &Fault{Rule: rule, Expr: m.expr, Stmt: m.stmt})
	}
}

func exactLane(k cltype.Kind, lane uint64) (uint64, Rule) {
	return exact(k, math.Float64frombits(lane))
}

func (m *machine) spend(work int) {
	m.result.Work += work
	if m.result.Work > m.options.Budget {
		m.fail(TooLong)
	}
}

// lanes returns room for a value, which lasts until the end of the statement.
func (m *machine) lanes(n int) []uint64 {
	const overhead = 8 // of a node, in lanes
	m.spend(n + overhead)
	used := len(m.scratch)
	if used+n > cap(m.scratch) {
		m.scratch = make([]uint64, used, 2*(used+n)) // the values so far keep the old array
	}
	m.scratch = m.scratch[:used+n]
	return m.scratch[used : used+n : used+n]
}

// layOut returns the memory of so many elements of an input.
func layOut(t tree.Type, count int, values []uint64) []byte {
	memory := make([]byte, count*t.Size())
	if t.Class == tree.Compound {
		for i := range memory {
			memory[i] = byte(values[i%len(values)])
		}
		return memory
	}
	for i := range count * t.Width {
		t.Kind.Store(memory[t.Plain().Offset(i):], values[i%len(values)])
	}
	return memory
}

func (m *machine) run() {
	all := make([]int32, m.size)
	for i := range all {
		all[i] = int32(i)
	}
	for _, s := range m.Constants {
		m.declare(s, all[:1])
	}
	kernel := m.Kernel()
	m.result.Args = make([]Arg, len(kernel.Params))
	memories := make([]*object, len(kernel.Params))
	for i, param := range kernel.Params {
		memories[i] = m.argument(param)
		if memories[i].space != tree.Local {
			m.result.Args[i].Before = slices.Clone(memories[i].data)
		}
	}
	for m.group = range m.Launch.GroupCount() {
		m.epochs[tree.Local]++
		m.epochs[tree.Global]++
		for i, param := range kernel.Params {
			m.pass(param, memories[i], all)
		}
		m.body(kernel, all)
	}
	m.stmt, m.expr = nil, nil
	for i, param := range kernel.Params {
		m.conclude(param, memories[i], &m.result.Args[i])
	}
}

// argument returns the memory that the host gives for a parameter.
func (m *machine) argument(param *tree.Var) *object {
	input, elem, q := m.Inputs[param.Name], param.Type, tree.Qualifiers{Space: tree.Constant}
	if elem.Class == tree.Pointer {
		elem, q = *param.Type.Elem, param.Type.To
	} else {
		input.Count = 1
	}
	o := m.newObject(tree.ArrayOf(elem, input.Count), q)
	if q.Space != tree.Local {
		o.data = layOut(elem, input.Count, input.Values)
		fill(o.states, given)
	}
	return o
}

// pass gives each work-item its copy of an argument.
func (m *machine) pass(param *tree.Var, memory *object, items []int32) {
	value := make([]uint64, lanesOf(param.Type))
	if param.Type.Class == tree.Pointer {
		memory.whole().put(value)
	} else {
		m.load(memory.whole(), 0, &param.Type, value)
	}
	if memory.space == tree.Local {
		fill(memory.states, indeterminate)
	}
	o := m.create(param, items)
	for _, item := range items {
		m.store(o.whole(), item, &param.Type, value)
	}
}

func (m *machine) conclude(param *tree.Var, memory *object, arg *Arg) {
	if param.Type.Class != tree.Pointer {
		return
	}
	elem := *param.Type.Elem
	arg.Used = (memory.end + elem.Size() - 1) / elem.Size()
	if !IsOutput(param) {
		return
	}
	needed := memory.givenRead
	for n := range m.Inputs[param.Name].Count * elem.Width {
		state := memory.states[elem.Plain().Offset(n)>>memory.shift]
		if state == indeterminate {
			m.fail(Uninitialised)
		}
		needed = needed || state == given
	}
	arg.After = memory.data
	if !needed {
		arg.Before = nil
	}
}

func (m *machine) trace(e *tree.Expr, items []int32, value []uint64) {
	v := m.result.Values[e]
	if v == nil {
		v = &Values{ByItem: make([][]uint64, m.Launch.Items())}
		m.result.Values[e] = v
	}
	width := e.Type.Width
	stored := make([]uint64, len(value))
	for i, lane := range value {
		stored[i] = toBits(e.Type.Kind, lane)
	}
	for i, item := range items {
		lanes := stored[i*width:][:width]
		if v.First == nil {
			v.First = lanes
		}
		v.Varies = v.Varies || !slices.Equal(v.First, lanes)
		if id := m.group*m.size + int(item); v.ByItem[id] == nil {
			v.ByItem[id] = lanes
		}
	}
}
