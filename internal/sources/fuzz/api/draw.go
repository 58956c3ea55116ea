package api

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A generator draws steps, and keeps those that the model accepts.
type generator struct {
	dice
	policy
	palette
	m       *model
	last    ID
	builds  int
	favored []ID               // the objects of the step that is being varied
	windows map[*memory][]span // the parts of a very large buffer that are used
}

func diceFor(seed uint64, index int) dice { return dice{rand.New(rand.NewPCG(seed, uint64(index)))} }

// draw returns a seed's sequence, which has none of some signatures.
func draw(l Limits, seed uint64, index int, without []fuzz.Signature) *model {
	g := &generator{dice: diceFor(seed, index), m: newModel(l, without), windows: map[*memory][]span{}}
	g.policy = g.dice.policy(g.dice.size(l), l)
	g.addExtensions(diceFor(^seed, index), l, without)
	g.palette = newPalette(diceFor(seed, ^(index/sequencesPerPalette)), l)
	g.m.mostWork, g.m.mostAllocated = g.mostWork(), min(l.Memory, g.mostAllocated())

	if g.chance(0.02) {
		g.try("context")
	}
	for range oneOf(g.dice, 0, 0, 1, 1, 2, 3) {
		g.try("queue")
	}
	for range g.steps {
		if g.chance(g.varies) {
			g.vary()
		} else {
			g.try(operations()[g.weighted(g.weights...)].name)
		}
	}
	g.end()
	g.add(Step{Op: statuses.name})
	return g.m
}

// end reads all that the sequence still holds.
func (g *generator) end() {
	g.isHeld, g.repeats, g.isRead = 0, 0, 0
	g.m.mostWork += g.mostWork() / 2
	g.settle()
	for _, m := range choices(g, func(*mapping) bool { return true }) {
		g.try("unmap", func(s *Step) { g.favored, s.Again = []ID{m.id}, mostRepetitions })
	}
	g.favored = nil
	for _, v := range choices(g, func(v *view) bool { return v.parent == nil || v.parent.released }) {
		g.check(v, v.id.first(), mostRepetitions)
	}
}

// settle sets every user event.
func (g *generator) settle() {
	for _, e := range g.m.commandsIn(g.m.unset) {
		if g.m.unset.has(e.index) {
			s := g.begin("set-user-event")
			s.On, s.Again = e.id, mostRepetitions
			g.add(s)
		}
	}
}

// finish has the host wait for some commands.
func (g *generator) finish(commands []*command) {
	g.settle()
	for _, e := range commands {
		if !g.m.done.has(e.index) {
			g.add(Step{Op: "finish", Queue: e.queue.id})
		}
	}
}

// begin returns a step with the forms, the queue and the repetitions that the policy gives it.
func (g *generator) begin(name string) Step {
	op, s := operationNamed(name), Step{Op: name}
	for _, i := range g.Perm(len(op.forms)) {
		f := op.forms[i]
		excluded := slices.ContainsFunc(exclusiveForms, func(group []Form) bool { return slices.Contains(group, f) && lo.Some(group, s.Forms) })
		if g.chance(g.forms[f]) && !excluded {
			s.set(f)
		}
	}
	if op.isCommand() {
		drawQueue(g, &s)
	}
	if g.chance(g.repeats) {
		s.Again = min(g.nearly(g.count), op.mostAgain)
	}
	if s.Again == 0 {
		s.unset(advancing)
	} else if slices.Contains(op.forms, advancing) && g.chance(0.7) {
		s.set(advancing)
	}
	return s
}

// try draws a step of an operation, after some edits of its beginning. It returns zero if the model refuses it.
func (g *generator) try(name string, edits ...func(*Step)) ID {
	op, s := operationNamed(name), g.begin(name)
	for _, edit := range edits {
		edit(&s)
	}
	if !unlessRefused(func() { op.draw(g, &s) }) {
		return 0
	}
	return g.addDrawn(s)
}

// addDrawn adds a step, with what the policy puts round it.
func (g *generator) addDrawn(s Step) ID {
	var user ID
	if s.Into != 0 {
		g.drawSyncPoints(&s)
	} else if operationNamed(s.Op).isCommand() && !s.has(deprecated) {
		user = g.drawWaitList(&s)
	}
	id := g.add(s)
	if user != 0 && (id == 0 || g.chance(0.6)) {
		g.try("set-user-event", func(s *Step) { s.On = user })
	}
	if id != 0 {
		g.followUp(g.m.steps[slices.IndexFunc(g.m.steps, func(s Step) bool { return s.ID == id })])
	}
	return id
}

// add gives a step its ID. If the model refuses it, other forms are tried.
func (g *generator) add(s Step) ID {
	g.last += mostRepetitions
	s.ID = g.last
	if g.m.add(s) {
		return s.ID
	}
	for _, f := range oneOf(g.dice, []Form{setByThread, nonBlocking}, []Form{nonBlocking}, []Form{nonBlocking}) {
		other := s
		other.set(f)
		if slices.Contains(operationNamed(s.Op).forms, f) && !s.has(f) && g.m.add(other) {
			return s.ID
		}
	}
	if s.Op == "finish" || s.Op == "wait" {
		s.set(setByThread)
		if g.chance(0.7) && g.m.add(s) {
			return s.ID
		}
		return 0
	}
	for _, f := range s.Forms {
		other := s
		other.unset(f)
		if g.m.add(other) {
			return s.ID
		}
	}
	return 0
}

// need adds a step on which the one that is being drawn depends.
func (g *generator) need(s Step) ID {
	id := g.add(s)
	require(id != 0)
	g.followUp(g.m.steps[len(g.m.steps)-1])
	return id
}

// followUp gives a new object its contents, and may look at what a step has done before another can hide it.
func (g *generator) followUp(s Step) {
	switch made := g.m.objects[s.ID].(type) {
	case *view:
		if s.has(noData) || s.Op == "svm-alloc" || s.Op == "usm-alloc" {
			g.initialize(made, s.Again)
		}
		return
	case *mapping:
		if g.chance(0.5) {
			g.try("unmap", func(unmap *Step) { unmap.On, unmap.Again = s.ID, s.Again })
		}
		return
	case *program:
		g.launchProgram(made)
		return
	case *commandBuffer:
		g.recordSome(made, g.gap(4))
		return
	case *recorded:
		return
	}
	if s.Op == "update" {
		g.replay(find[*recorded](g.m, s.From).buffer)
		return
	}
	switch on := g.m.objects[g.m.resolve(s.On)].(type) {
	case *commandBuffer:
		g.followCommandBuffer(on, s)
	case *program:
		if s.Op == "build" {
			g.launchProgram(on)
		}
	case *mapping:
		if on.writes() && g.chance(g.isRead) {
			g.check(on.view, on.view.id, 0)
		}
	case *view:
		writes := slices.ContainsFunc(g.m.calls[len(g.m.calls)-1].accesses, func(a access) bool { return a.writes })
		if writes && g.chance(g.isRead) {
			g.check(on, s.On, s.Again)
		}
	}
}

// vary adds an earlier step again, with at most one thing changed.
func (g *generator) vary() {
	if len(g.m.steps) == 0 {
		return
	}
	s := g.m.steps[len(g.m.steps)-g.upTo(len(g.m.steps))].clone()
	op := operationNamed(s.Op)
	if op.weight == 0 || op.topic == programs || op.topic == failures || s.length() > g.scale {
		return
	}
	s.Wait = nil
	s.unset(setByThread)
	numbers := lo.Filter(s.numbers(), func(n *int, _ int) bool { return *n > 0 })
	if len(numbers) > 0 && !s.has(noLocalSize) && g.chance(0.4) {
		n := oneOf(g.dice, numbers...)
		*n = oneOf(g.dice, *n-1, *n+1, *n/2, *n*2)
		g.addDrawn(s)
		return
	}
	other := g.begin(s.Op)
	g.favored = []ID{s.From, lo.Ternary(g.chance(0.6), s.On, 0)}
	drawn := unlessRefused(func() { op.draw(g, &other) })
	g.favored = nil
	changes := []func(){
		func() {},
		func() { s.Forms = other.Forms },
		func() { s.Queue = other.Queue },
		func() { s.On = other.On },
		func() { s.From = other.From },
		func() { s.At = other.At },
		func() { s.Other = other.Other },
		func() { s.Size = other.Size },
	}
	if s.Op == "launch" && other.From == s.From {
		changes = append(changes, func() { s.Launch.Local = other.Launch.Local }, func() { s.Launch.Offset = other.Launch.Offset })
		for range min(4, len(s.Launch.Args), len(other.Launch.Args)) {
			i := g.gap(len(s.Launch.Args) - 1)
			changes = append(changes, func() { s.Launch.Args[i] = other.Launch.Args[i] })
		}
	}
	change := oneOf(g.dice, changes...)
	if drawn {
		change()
		g.addDrawn(s)
	}
}

// choices returns the objects of a type that the sequence holds: of each step, the first.
func choices[O object](g *generator, suits func(O) bool) (all []O) {
	for _, s := range g.m.steps {
		if o, ok := g.m.objects[s.ID].(O); ok && !o.ref().released && suits(o) {
			all = append(all, o)
		}
	}
	return all
}

// recent returns one of some things, most likely one of the last.
func recent[E any](g *generator, all []E) E {
	require(len(all) > 0)
	return all[len(all)-g.upTo(len(all))]
}

// choose returns an object that suits. Now and then, or if there is none, it has create make one.
func choose[O object](g *generator, suits func(O) bool, create func() ID) O {
	all := choices(g, suits)
	if o, ok := lo.Find(all, func(o O) bool { return slices.Contains(g.favored, o.ref().id) }); ok {
		return o
	}
	if create != nil && (len(all) == 0 || g.chance(0.2) && g.m.work < g.m.mostWork/2) {
		return find[O](g.m, create())
	}
	return recent(g, all)
}

// spread returns one of a step's repetitions, or has s go through them all.
func (g *generator) spread(s *Step, id ID) ID {
	switch n := g.m.repetitions[id]; {
	case n <= 1:
	case g.chance(0.6):
		s.Again = n - 1
		s.unset(advancing)
	default:
		return id + ID(g.gap(n-1))
	}
	return id
}

func drawNothing(*generator, *Step) {}

func drawQueue(g *generator, s *Step) {
	if queues := choices(g, func(*queue) bool { return true }); len(queues) > 0 && g.chance(0.8) {
		s.Queue = g.spread(s, recent(g, queues).id)
	}
}

func drawObject(g *generator, s *Step) {
	s.Again, s.On = 0, choose(g, func(o object) bool { return o.ref().noun != "" }, nil).ref().id
	s.On = g.spread(s, s.On)
}

func drawRetain(g *generator, s *Step) {
	s.On, s.Count = choose(g, func(o object) bool { return o.ref().noun != "" }, nil).ref().id, g.nearly(g.count)
}

// drawRelease mostly leaves a read of the object under way, and otherwise leaves whatever is.
func drawRelease(g *generator, s *Step) {
	require(g.m.mayRelease())
	drawObject(g, s)
	if v, ok := g.m.objects[s.On].(*view); ok && g.chance(0.7) {
		g.check(v, s.On, s.Again)
	}
}

func drawDestructor(g *generator, s *Step) {
	s.On = g.spread(s, choose(g, func(v *view) bool { return !v.kind.isBlock() }, nil).id)
}

// eventChoices returns the first command of each step.
func (g *generator) eventChoices(suits func(*command) bool) (all []*command) {
	for _, s := range g.m.steps {
		if e := g.m.events[s.ID]; e != nil && !e.released && suits(e) {
			all = append(all, e)
		}
	}
	return all
}

func anyEvent(*command) bool { return true }

func drawEvent(g *generator, s *Step) { s.On = g.spread(s, recent(g, g.eventChoices(anyEvent)).id) }

func drawRetainEvent(g *generator, s *Step) {
	s.On, s.Count = recent(g, g.eventChoices(anyEvent)).id, g.nearly(g.count)
}

// someEvents returns a list of a few events, or of many.
func (g *generator) someEvents() (list []ID) {
	if g.chance(0.15) {
		many := oneOf(g.dice, Step{Op: "marker"}, Step{Op: "marker"}, Step{Op: "user-event"})
		many.Again = g.nearly(min(g.count, 1200))
		if many.Op == "marker" {
			drawQueue(g, &many)
		}
		if id := g.add(many); id != 0 {
			list = append(list, id)
		}
	}
	if all := g.eventChoices(anyEvent); len(all) > 0 {
		for range g.upTo(4) {
			list = append(list, recent(g, all).id)
		}
	}
	return lo.Uniq(list)
}

// drawWaitList may have a command wait for some events, and for a new user event, which it returns.
func (g *generator) drawWaitList(s *Step) (user ID) {
	if g.chance(g.waits) {
		s.Wait = g.someEvents()
	}
	if g.chance(g.isHeld) {
		user = g.add(Step{Op: "user-event"})
	}
	if user != 0 {
		s.Wait = slices.Insert(s.Wait, oneOf(g.dice, len(s.Wait), g.IntN(len(s.Wait)+1)), user)
		if g.chance(0.7) {
			s.set(withEvent)
		}
	}
	return user
}

func drawQueueWait(g *generator, s *Step) {
	drawQueue(g, s)
	s.Wait = g.someEvents()
	s.set(deprecated)
}

func drawWait(g *generator, s *Step) {
	if g.chance(0.5) {
		drawEvent(g, s)
		return
	}
	s.Again, s.Wait = 0, g.someEvents()
	if g.chance(g.isHeld + 0.2) {
		s.Wait = slices.Insert(s.Wait, g.gap(len(s.Wait)), g.need(Step{Op: "user-event"}))
	}
}

func drawSetUserEvent(g *generator, s *Step) {
	if s.On == 0 {
		s.On = oneOf(g.dice, append(g.m.commandsIn(g.m.unset), &command{})...).id
	}
	s.Again = g.m.repetitions[s.On.first()] - 1 - int(s.On-s.On.first())
}

func drawEventSetByCallback(g *generator, s *Step) {
	s.From = g.spread(s, recent(g, g.eventChoices(anyEvent)).id)
}

func drawProfile(g *generator, s *Step) {
	e := recent(g, g.eventChoices((*command).isProfiled))
	s.On, s.Again = e.id, g.m.repetitions[e.id]-1
	if !g.m.complete.has(e.index + s.Again) {
		g.need(Step{Op: "wait", Wait: []ID{e.id}})
	}
}

func drawFailedEvent(g *generator, s *Step) {
	require(!g.m.constructs["failed-event"]) // a context may be dear
	s.Count = g.upTo(min(g.count, 300))
}

func drawUnmap(g *generator, s *Step) {
	s.On = cmp.Or(s.On, choose(g, func(*mapping) bool { return true }, nil).id)
	s.Again = g.m.repetitions[s.On] - 1
	if last := g.m.events[g.m.resolve(s.On+mostRepetitions-1)]; !g.m.done.has(last.index) || !g.m.done.has(g.m.events[s.On].index) {
		if last.released || g.chance(0.3) {
			g.need(Step{Op: "finish", Queue: last.queue.id})
		} else {
			g.need(Step{Op: "wait", Wait: []ID{s.On}})
		}
	}
}
