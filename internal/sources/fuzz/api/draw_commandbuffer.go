package api

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// queueThat returns a queue that suits, or makes one with what command buffers require.
func (g *generator) queueThat(suits func(*queue) bool) ID {
	all := choices(g, suits)
	if suits(g.m.firstQueue) {
		all = append(all, g.m.firstQueue)
	}
	if len(all) > 0 && g.chance(0.8) {
		return oneOf(g.dice, all...).id
	}
	limits := g.m.CommandBuffers
	s := Step{Op: "queue"}
	flags := limits.Required | limits.Supported&oneOf(g.dice, 0, cl.QueueProfilingEnable, cl.QueueOutOfOrderExecModeEnable)
	if flags&cl.QueueOutOfOrderExecModeEnable != 0 {
		s.set(outOfOrder)
	}
	if flags&cl.QueueProfilingEnable != 0 {
		s.set(profiling)
	}
	return g.need(s)
}

func drawCommandBuffer(g *generator, s *Step) {
	s.Queue = g.queueThat(func(q *queue) bool { return g.m.CommandBuffers.Allow(q.flags) })
	if !g.m.CommandBuffers.Simultaneous {
		s.unset(simultaneous)
	}
	if !g.m.CommandBuffers.Mutable {
		s.unset(mutable)
	}
}

func (g *generator) newCommandBuffer(forms ...Form) ID {
	s := g.begin("command-buffer")
	s.Again = 0
	s.set(forms...)
	drawCommandBuffer(g, &s)
	return g.need(s)
}

// recordSome tries to record some commands: those of the sequence's topics, and a few that any sequence may have.
func (g *generator) recordSome(b *commandBuffer, count int) {
	always := map[string]float64{"copy-buffer": 2, "fill-buffer": 2, "barrier": 1, "launch": 3}
	weights := lo.Map(recordable, func(name string, _ int) float64 {
		return always[name] + g.weights[slices.Index(operations(), operationNamed(name))]
	})
	for range count {
		g.record(b, recordable[g.weighted(weights...)])
	}
}

func (g *generator) record(b *commandBuffer, name string) ID {
	return g.try(name, func(s *Step) {
		s.Into = b.id
		s.unset(queueForms...)
	})
}

// drawSyncPoints may have a recorded command wait for some that it need not. In a mutable buffer that leaves an update
// more to choose from.
func (g *generator) drawSyncPoints(s *Step) {
	s.Queue = 0
	s.unset(queueForms...)
	b, ok := g.m.objects[g.m.resolve(s.Into)].(*commandBuffer)
	if !ok || len(b.commands) == 0 || !b.mutable && !g.chance(g.waits+0.1) {
		return
	}
	for range g.upTo(3) {
		s.Wait = lo.Union(s.Wait, []ID{recent(g, b.commands).id.first()})
	}
}

// drawFinalize first records the last commands.
func drawFinalize(g *generator, s *Step) {
	b := choose(g, func(b *commandBuffer) bool { return !b.finalized }, func() ID { return g.newCommandBuffer() })
	g.recordSome(b, g.upTo(8))
	s.On = g.spread(s, b.id)
}

func drawEnqueueCommandBuffer(g *generator, s *Step) {
	if s.On == 0 {
		s.On = choose(g, func(b *commandBuffer) bool { return b.finalized }, func() ID {
			finalize := Step{Op: "finalize"}
			drawFinalize(g, &finalize)
			require(g.add(finalize) != 0)
			return finalize.On
		}).id
	}
	b := find[*commandBuffer](g.m, s.On)
	s.Queue = b.queue.id
	if b.queue.released || g.chance(0.25) {
		s.Queue = g.queueThat(func(q *queue) bool { return g.m.mayRunOn(b, q) })
	}
	g.finishUnlessMayPend(b)
}

// finishUnlessMayPend has the host wait for a command buffer's submissions, if no call may use it while they are under way.
func (g *generator) finishUnlessMayPend(b *commandBuffer) {
	if g.m.isPending(b) && !g.m.mayPend(b) {
		g.finish(g.m.commandsIn(b.submissions))
	}
}

// replay mostly enqueues a command buffer that is new, or has changed.
func (g *generator) replay(b *commandBuffer) {
	if g.chance(0.8) {
		g.try("enqueue-command-buffer", func(s *Step) { s.On = b.id })
	}
}

// followCommandBuffer may look at what a submission has written, and may release the buffer while that is under way.
func (g *generator) followCommandBuffer(b *commandBuffer, s Step) {
	switch s.Op {
	case "finalize":
		g.replay(b)
	case "enqueue-command-buffer":
		accesses := g.m.calls[len(g.m.calls)-1].accesses
		if g.chance(0.1) {
			g.add(Step{Op: "release", On: b.id})
		}
		for _, a := range lo.Subset(accesses, -8, 8) {
			if a.writes && a.view != nil && !a.view.released && g.chance(g.isRead) {
				g.check(a.view, a.view.id, 0)
			}
		}
	}
}

// drawUpdate changes a few of a recorded launch's arguments.
func drawUpdate(g *generator, s *Step) {
	require(g.m.CommandBuffers.Mutable)
	command := choose(g, func(command *recorded) bool { return command.isMutable() && !command.buffer.released }, func() ID {
		return g.record(find[*commandBuffer](g.m, g.newCommandBuffer(mutable)), "launch")
	})
	b, l := command.buffer, command.launch
	if !b.finalized {
		g.need(Step{Op: "finalize", On: b.id})
	}
	next, code := l.clone(), l.kernel.code
	if code.Output.Kind == globalParam && g.chance(0.5) {
		g.drawOutput(&next, oneOf(g.dice, bufferView, l.output.kind), volume(l.global))
	}
	for range min(len(next.Launch.Args), g.upTo(3)) {
		i := g.gap(len(next.Launch.Args) - 1)
		next.Launch.Args[i] = g.argument(&next, code, code.Params[i])
	}
	s.From, s.On, s.At, s.Other, s.Count, s.Launch.Args = command.id, next.On, next.At, next.Other, next.Count, next.Launch.Args
	s.unset(accumulates)
	if next.has(accumulates) {
		s.set(accumulates)
	}
	if g.m.mayPend(b) && g.chance(0.3) {
		g.holdSubmission(b)
	}
	g.finishUnlessMayPend(b)
	if g.m.isPending(b) && g.m.mayPend(b) && !g.m.holding.common(g.m.unset).isEmpty() {
		s.set(setByThread)
	}
}

// holdSubmission tries to enqueue a command buffer behind a new user event.
func (g *generator) holdSubmission(b *commandBuffer) {
	if gate := g.add(Step{Op: "user-event"}); gate != 0 {
		g.add(Step{Op: "enqueue-command-buffer", On: b.id, Queue: b.queue.id, Wait: []ID{gate}})
	}
}
