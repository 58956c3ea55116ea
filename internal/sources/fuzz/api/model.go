package api

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest/cl"
)

// A model is what the specification says of a sequence so far: which objects exist, what is ordered after what, and
// what the host knows to have ended. It holds the calls that do the steps, and can be run once.
type model struct {
	Limits
	steps []Step
	calls []*call

	objects        map[ID]object
	made           []object   // in order
	repetitions    map[ID]int // of each step
	context        *ownContext
	firstQueue     *queue
	commandBuffers []*commandBuffer
	order

	constructs map[string]bool
	without    []fuzz.Signature

	allocated, mostAllocated int
	work, mostWork           int     // about the bytes that are moved
	printed                  int     // the bytes of printf's buffer that the launches take
	stdout                   *memory // stands for the output, so that the launches which print are ordered
}

// mostCalls keeps the model's sets of commands, which grow with its square, to some tens of megabytes.
const mostCalls = 20_000

func newModel(limits Limits, without []fuzz.Signature) *model {
	m := &model{
		Limits: limits, without: without, mostAllocated: limits.Memory, mostWork: math.MaxInt, stdout: &memory{},
		objects: map[ID]object{}, repetitions: map[ID]int{}, constructs: map[string]bool{},
		firstQueue: &queue{reference: reference{noun: "CommandQueue"}},
	}
	m.events, m.queues = map[ID]*command{}, []*queue{m.firstQueue}
	return m
}

// modelOf leaves out the steps that are not valid.
func modelOf(limits Limits, steps []Step) *model {
	m := newModel(limits, nil)
	for _, s := range steps {
		m.add(s)
	}
	return m
}

// An object is what a step makes, but for an event.
type object interface{ ref() *reference }

// A reference is the sequence's hold on an object or an event.
type reference struct {
	id       ID
	noun     string      // as in clReleaseNOUN; empty if there is no such call
	released bool        // so far in the plan
	handle   uintptr     // in a run, while the sequence holds it
	platform cl.Platform // in a run, if an extension has those calls
}

func (r *reference) ref() *reference { return r }

// A call is one repetition of a step. Planning it changes nothing in the model, since it may yet be refused.
type call struct {
	Step
	m          *model
	repetition int

	constructs      []string
	allocated, work int
	made            object
	recorded        *recorded // what it puts in a command buffer
	changes         []func()  // to the model, once the call is accepted
	ordering

	// run makes the call, and does the same to the model's contents. That may be done at once, even for a command that
	// runs later, since commands that conflict run in the order of their steps.
	run func(r *runner)
}

// refusal is the panic that ends the planning of a call that is not valid.
type refusal struct{}

func require(valid bool) {
	if !valid {
		panic(refusal{})
	}
}

// unlessRefused reports whether f met all that it required.
func unlessRefused(f func()) (valid bool) {
	defer func() {
		if p := recover(); p != nil && p != (refusal{}) {
			panic(p)
		}
	}()
	f()
	return true
}

// add appends a step with as many of its repetitions as are valid, and reports whether any is.
func (m *model) add(s Step) bool {
	op := operationNamed(s.Op)
	if op == nil || m.repetitions[s.ID] > 0 {
		return false
	}
	for i := range min(s.Again, op.mostAgain) + 1 {
		c := &call{Step: s.repetition(i), m: m, repetition: i}
		full := len(m.calls) >= mostCalls && op.name != statuses.name
		if full || !unlessRefused(func() { c.plan(op) }) {
			break
		}
		c.accept()
	}
	if s.Again = m.repetitions[s.ID] - 1; s.Again >= 0 {
		m.steps = append(m.steps, s)
	}
	return s.Again >= 0
}

func (c *call) plan(op *operation) {
	m := c.m
	c.note(op.name)
	for _, f := range c.Forms {
		require(slices.Contains(op.forms, f))
		c.note(string(f))
	}
	c.noteCount("times", c.repetition+1)
	require(c.Into == 0 || c.isRecordable())
	op.plan(c)
	c.planOrder()
	require(m.allocated+c.allocated <= m.mostAllocated && m.work+c.work <= m.mostWork)

	if c.constructs = lo.Reject(c.constructs, func(name string, _ int) bool { return m.constructs[name] }); len(c.constructs) == 0 {
		return
	}
	for _, signature := range m.without {
		has := func(name string) bool { return m.constructs[name] || slices.Contains(c.constructs, name) }
		require(len(signature) == 0 || !lo.EveryBy(signature, has))
	}
}

func (c *call) accept() {
	m := c.m
	m.calls = append(m.calls, c)
	m.repetitions[c.ID.first()]++
	m.allocated, m.work = m.allocated+c.allocated, m.work+c.work
	for _, name := range c.constructs {
		m.constructs[name] = true
	}
	if c.made != nil {
		m.objects[c.ID], m.made = c.made, append(m.made, c.made)
	}
	c.acceptOrder()
	for _, change := range c.changes {
		change()
	}
}

func (c *call) then(change func()) { c.changes = append(c.changes, change) }

// makes gives the call its object.
func (c *call) makes(o object, noun string) {
	require(c.m.context == nil || !c.m.context.released)
	*o.ref() = reference{id: c.ID, noun: noun}
	c.made = o
}

// resolve takes the last repetition of a step for one that it does not have.
func (m *model) resolve(id ID) ID { return min(id, id.first()+ID(m.repetitions[id.first()])-1) }

// withRepetitions returns the IDs of all the repetitions of some steps.
func (m *model) withRepetitions(ids []ID) (all []ID) {
	for _, id := range ids {
		require(m.repetitions[id.first()] > 0)
		for last := m.resolve(id.first() + mostRepetitions - 1); id <= last; id++ {
			all = append(all, id)
		}
	}
	return lo.Uniq(all)
}

// find returns an object that the sequence still holds.
func find[O object](m *model, id ID) O {
	o, ok := m.objects[m.resolve(id)].(O)
	require(ok && !o.ref().released)
	return o
}

// end adds the steps after which every command is known to have ended, and nothing is mapped.
func (m *model) end() {
	m.without, m.mostWork = nil, math.MaxInt
	last := ID(0)
	for _, s := range m.steps {
		last = max(last, s.ID)
	}
	force := func(s Step) {
		last += mostRepetitions
		s.ID = last
		c := &call{Step: s, m: m}
		c.plan(operationNamed(s.Op))
		c.accept()
	}
	drain := func() {
		for _, q := range m.queues {
			pending := lo.Filter(q.commands, func(e *command, _ int) bool { return !m.done.has(e.index) })
			if !q.released && len(pending) > 0 {
				force(Step{Op: "finish", Queue: q.id})
				continue
			}
			for _, e := range slices.Backward(pending) {
				if !m.done.has(e.index) {
					force(Step{Op: "wait", On: e.id})
				}
			}
		}
	}
	for _, e := range m.commandsIn(m.unset) {
		force(Step{Op: "set-user-event", On: e.id})
	}
	drain()
	for _, e := range m.commandsIn(m.setByCallback.without(m.done)) {
		force(Step{Op: "wait", On: e.id})
	}
	for _, o := range m.made {
		if mapped, ok := o.(*mapping); ok && !mapped.released {
			force(Step{Op: "unmap", On: mapped.id})
		}
	}
	drain()
}
