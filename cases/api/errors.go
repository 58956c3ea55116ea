package api

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A flaw is a way to spoil a valid call, with each status that the specification then allows. The only invalid handle
// that a flaw uses is null, since no driver can be asked to recognise the others.
type flaw struct {
	name      string
	arguments with
	allowed   []cl.Status
	row       utest.Row
	about     utest.About // what its entry point's description does not say
}

func bad(name string, arguments with, allowed ...cl.Status) flaw {
	return flaw{name: name, arguments: arguments, allowed: allowed, row: utest.CallerRow()}
}

// needing names what the flaw's arguments skip without.
func (f flaw) needing(needs ...string) flaw {
	f.about.Needs = needs
	return f
}

// inOwnKernel is for a flaw whose kernel is not from probe.cl.
func (f flaw) inOwnKernel() flaw {
	f.about.Kernel = utest.InlineKernel()
	return f
}

func invalidValue(name string, arguments with) flaw {
	utest.Helper()
	return bad(name, arguments, cl.InvalidValue)
}

var (
	commands    = slices.Concat(bufferCommands, executionCommands, imageCommands, svmCommands, []entryPoint{nativeCommand})
	entryPoints = slices.Concat(commands, contextCalls, memoryCalls, programCalls, kernelCalls, eventCalls, queryCalls,
		imageCalls, svmCalls, optionalCalls)
)

func init() { utest.RegisterLazily(registerErrors, "api") }

// Each flaw is a case of its own, since a bad argument is what most often crashes a driver.
func registerErrors() {
	register := func(name string, body func(*utest.T), needs ...utest.Requirement) {
		utest.Register("api/error/"+name, body, utest.Needs(needs...), utest.Group("api/error"))
	}
	for _, e := range entryPoints {
		if e.command != 0 {
			e.flaws = slices.Concat(e.flaws, waitListFlaws)
		}
		if len(e.flaws) > 0 && !e.alwaysFails {
			register(e.name+"/none", e.ifPresent(e.succeeds), e.requirements()...)
		}
		for _, f := range e.flaws {
			register(e.name+"/"+f.name, e.ifPresent(func(t *utest.T) { e.refuses(newCallObjects(t), f) }), e.requirements()...)
		}
	}
	register("null_object", nullObjects, openCL12)
	register("other_context/event", foreignEvents, openCL12)
	register("other_context/object", foreignObjects, openCL12)
}

func (e entryPoint) requirements() []utest.Requirement { return append(slices.Clip(e.needs), openCL12) }

func (e entryPoint) availableTo(t *utest.T) bool { return lo.EveryBy(e.needs, t.Has) }

func (e entryPoint) ifPresent(body func(*utest.T)) func(*utest.T) {
	return func(t *utest.T) {
		if e.has != nil && !e.has(t) {
			t.Skipf("needs %s", e.skips[0])
		}
		body(t)
	}
}

// succeeds is the control of an entry point's flaws: it shows that each error is due to the flaw alone.
func (e entryPoint) succeeds(t *utest.T) {
	s := newCallObjects(t)
	err := s.call(e, nil)
	utest.Assertf(t, err == nil, "a valid call failed: %v", err)
	s.checkLaunched(e)
}

func (e entryPoint) refuses(s *callObjects, f flaw) {
	s.t.InRow(f.row, func() {
		if utest.ExpectError(s.t, e.name+" with "+strings.ReplaceAll(f.name, "_", " "), s.call(e, f.arguments), f.allowed...) {
			s.checkUntouched()
		}
	})
}

var waitListFlaws = []flaw{
	bad("count_without_wait_list", with{"num_events": word(1)}, cl.InvalidEventWaitList),
	bad("wait_list_without_count", with{"wait_list": listOf("event")}, cl.InvalidEventWaitList),
	bad("null_in_wait_list", with{"num_events": word(1), "wait_list": list[cl.Event](0)}, cl.InvalidEventWaitList),
}

// invalidObject is the status for a null in place of each kind of first argument.
var invalidObject = map[string]cl.Status{
	"device": cl.InvalidDevice, "context": cl.InvalidContext, "command_queue": cl.InvalidCommandQueue,
	"buffer": cl.InvalidMemObject, "program": cl.InvalidProgram, "kernel": cl.InvalidKernel, "event": cl.InvalidEvent,
	"image": cl.InvalidMemObject, "sampler": cl.InvalidSampler,
}

// nullObjects is one case for all entry points, since an ICD loader answers for the driver.
func nullObjects(t *utest.T) {
	for _, e := range entryPoints {
		first := e.parameterNames()[0]
		if status, ok := invalidObject[first]; ok && e.availableTo(t) {
			t.IndependentPart(e.name, func() { e.refuses(newCallObjects(t), bad("null_"+first, with{first: null}, status)) })
		}
	}
}

func foreignEvents(t *utest.T) {
	foreign := completeEvent(t, hostapi.NewContext(t))
	for _, e := range commands {
		// The specification has no such error for clEnqueueSVMFree.
		if !e.availableTo(t) || e.command == cl.CommandSVMFree {
			continue
		}
		t.IndependentPart(e.name, func() {
			e.refuses(newCallObjects(t),
				bad("an_event_of_another_context", with{"num_events": word(1), "wait_list": list(foreign)}, cl.InvalidContext))
		})
	}
	t.IndependentPart("clWaitForEvents", func() {
		err := cl.WaitForEvents(completeEvent(t, t.Context()), foreign)
		utest.ExpectError(t, "events of two contexts", err, cl.InvalidContext)
	})
}

func foreignObjects(t *utest.T) {
	foreign := queueIn(t, hostapi.NewContext(t), t.Device())
	for _, e := range slices.Concat(bufferCommands, executionCommands, imageCommands) {
		if !e.availableTo(t) {
			continue
		}
		arguments := with{"command_queue": word(uint64(foreign))}
		switch e.command {
		case cl.CommandMarker, cl.CommandBarrier:
			continue
		case cl.CommandNDRangeKernel, cl.CommandTask:
			// If it does run, it must not follow a pointer into the wrong context.
			arguments["kernel"] = func(s *callObjects) cl.Arg { return cl.Word(s.bareKernel("idle")) }
		}
		t.IndependentPart(e.name, func() {
			e.refuses(newCallObjects(t), bad("a_queue_of_another_context", arguments, cl.InvalidContext))
		})
	}
}
