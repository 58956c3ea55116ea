package api

import (
	"slices"

	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerErrorsExecution, "api") }

func registerErrorsExecution() {
	utest.Register("api/error/null_callback", nullCallbacks, utest.Needs(openCL12), utest.Group("api/error"))
}

// nullCallbacks covers the calls whose valid form needs a function, which a table of raw arguments cannot hold.
func nullCallbacks(t *utest.T) {
	s := newCallObjects(t)
	refused := func(name string, err error) {
		t.InRow(utest.CallerRow(), func() {
			t.Part(name, func() { utest.ExpectError(t, name, err, cl.InvalidValue) })
		})
	}
	refused("clSetMemObjectDestructorCallback", cl.SetMemObjectDestructorCallback(s.buffer(), nil))
	refused("clSetEventCallback", cl.SetEventCallback(completeEvent(t, t.Context()), cl.Complete, nil))
	refused("clSetEventCallback_for_CL_QUEUED",
		cl.SetEventCallback(completeEvent(t, t.Context()), cl.Queued, func(cl.Event, cl.ExecutionStatus) {}))
	if t.Has(openCL30) {
		refused("clSetContextDestructorCallback", cl.SetContextDestructorCallback(t.Context(), nil))
	}
}

func kernelNamed(name string) argument {
	return func(s *callObjects) cl.Arg { return cl.Word(s.newKernel(name)) }
}

func kernelForPairs(s *callObjects) cl.Arg {
	utest.CreateKernelFromSource(s.t, "__attribute__((reqd_work_group_size(2, 1, 1))) "+emptyKernel, "empty", "")
	return cl.Word(s.t.Kernel())
}

const (
	onlyAllocatedSVM   = "shared virtual memory that is not fine-grained system memory"
	takesSystemPointer = "a driver that takes a system pointer until the launch"
)

// kernelWithSystemPointer does not follow its pointer, in case it is launched.
func kernelWithSystemPointer(s *callObjects) cl.Arg {
	t := s.t
	if !hasSVM(t) || hostapi.DeviceInfo(t, cl.DeviceSVMCapabilities)&cl.DeviceSVMFineGrainSystem != 0 {
		t.Skipf("needs %s", onlyAllocatedSVM)
	}
	utest.CreateKernelFromSource(t, "kernel void ignore(global uint *unused) {}\n", "ignore", "")
	if cl.SetKernelArgSVMPointer(t.Kernel(), 0, hostMemory(t, page, 0)) != nil {
		t.Skipf("needs %s", takesSystemPointer)
	}
	return cl.Word(t.Kernel())
}

func partlySetKernel(s *callObjects) cl.Arg {
	kernel := s.bareKernel("probe")
	utest.SetArgs(s.t, s.buffer(), utest.Local[uint32](1))
	return cl.Word(kernel)
}

// hugeGroup is within the device's limit in each of two dimensions, but not within the kernel's in all.
func hugeGroup(s *callObjects) cl.Arg {
	s.get("kernel")
	sizes := s.t.Caps().MaxWorkItemSizes
	if sizes[0]*sizes[1] <= kernelLimit(s.t) {
		s.t.Skipf("needs a limit on a work-group that is below those of its dimensions")
	}
	return cl.Slice(sizes)
}

func longGroup(s *callObjects) cl.Arg { return cl.Slice([]int{1, s.t.Caps().MaxWorkItemSizes[1] + 1}) }

func oneDimensionMore(s *callObjects) cl.Arg { return cl.Word(len(s.t.Caps().MaxWorkItemSizes) + 1) }

var (
	ones        = list(1, 1, 1, 1, 1, 1, 1, 1)
	launchFlaws = []flaw{
		bad("null_kernel", with{"kernel": null}, cl.InvalidKernel),
		bad("unset_argument", with{"kernel": partlySetKernel}, cl.InvalidKernelArgs),
		bad("system_pointer", with{"kernel": kernelWithSystemPointer}, cl.InvalidOperation).needing(onlyAllocatedSVM, takesSystemPointer).inOwnKernel(),
	}
	before21     = utest.Condition("a device before OpenCL 2.1", func(c *cl.Caps) bool { return c.Version < cl.MakeVersion(2, 1) })
	groupsOfFour = utest.Condition("work-groups of 4", func(c *cl.Caps) bool { return c.MaxWorkGroupSize >= 4 })
)

var executionCommands = []entryPoint{
	{
		name: "clEnqueueNDRangeKernel", command: cl.CommandNDRangeKernel,
		parameters: "command_queue kernel work_dim offset global local",
		valid:      with{"work_dim": word(2), "global": list(4, 2), "local": ones},
		flaws: append(slices.Clip(launchFlaws),
			bad("work_dim_0", with{"work_dim": word(0)}, cl.InvalidWorkDimension),
			bad("work_dim_above_limit", with{"work_dim": oneDimensionMore, "global": ones}, cl.InvalidWorkDimension),
			bad("global_size_0", with{"global": only(before21, list(0, 2))}, cl.InvalidGlobalWorkSize).needing(utest.NamesOf(before21)...),
			bad("offset_that_wraps", with{"offset": list(-2, 0)}, cl.InvalidGlobalOffset),
			// Without -cl-std a program is OpenCL C 1.x, whose work-groups must be uniform.
			bad("uneven_local_size", with{"local": unevenGroup}, cl.InvalidWorkGroupSize),
			bad("empty_group", with{"local": only(openCL31, list(0, 1))}, cl.InvalidWorkGroupSize).needing(utest.NamesOf(openCL31)...),
			bad("group_above_limit", with{"global": hugeGroup, "local": hugeGroup}, cl.InvalidWorkGroupSize),
			bad("dimension_above_limit", with{"global": longGroup, "local": longGroup},
				cl.InvalidWorkItemSize, cl.InvalidWorkGroupSize),
			bad("other_than_required_size", with{"kernel": kernelNamed("alone"), "local": only(groupsOfFour, list(2, 1))},
				cl.InvalidWorkGroupSize)),
	},
	{name: "clEnqueueTask", command: cl.CommandTask, parameters: "command_queue kernel", flaws: append(slices.Clip(launchFlaws),
		bad("required_size_above_1", with{"kernel": only(groupsOfFour, kernelForPairs)}, cl.InvalidWorkGroupSize).
			needing(utest.NamesOf(groupsOfFour)...).inOwnKernel())},
	{name: "clEnqueueMarkerWithWaitList", command: cl.CommandMarker, parameters: "command_queue"},
	{name: "clEnqueueBarrierWithWaitList", command: cl.CommandBarrier, parameters: "command_queue"},
}

// unevenGroup does not divide the global size.
func unevenGroup(s *callObjects) cl.Arg {
	grouping.RequireUniform(s.t)
	return only(groupsOfFour, list(3, 1))(s)
}

func unsetEvent(s *callObjects) cl.Arg { return cl.Word(utest.CreateUserEvent(s.t)) }

// commandEvent is the event of a finished write, on a queue with these properties.
func commandEvent(flags cl.QueueFlags) argument {
	return func(s *callObjects) cl.Arg {
		q := newQueue(s.t, flags)
		event := eventOf(s.t, func(e *cl.Event) error {
			return cl.EnqueueWriteBuffer(q, newBuffer(s.t, 0, 4, nil), true, 0, []uint32{1}, nil, e)
		})
		utest.Call(s.t, cl.Finish(q))
		return cl.Word(event)
	}
}

// heldEvent is the event of a command on a profiling queue that cannot start.
func heldEvent(s *callObjects) cl.Arg {
	q, gate := newQueue(s.t, cl.QueueProfilingEnable), []cl.Event{utest.CreateUserEvent(s.t)}
	return cl.Word(eventOf(s.t, func(e *cl.Event) error { return cl.EnqueueMarkerWithWaitList(q, gate, e) }))
}

var eventCalls = []entryPoint{
	{name: "clFlush", parameters: "command_queue"},
	{name: "clFinish", parameters: "command_queue"},
	{name: "clCreateUserEvent", release: "clReleaseEvent", parameters: "context"},
	{
		name: "clSetUserEventStatus", parameters: "event status", valid: with{"event": unsetEvent, "status": word(cl.Complete)},
		flaws: []flaw{
			invalidValue("status_running", with{"status": word(cl.Running)}),
			bad("second_status", with{"event": same("event")}, cl.InvalidOperation),
			bad("event_of_a_command", with{"event": commandEvent(0)}, cl.InvalidEvent),
		},
	},
	{
		name: "clWaitForEvents", parameters: "count event_list", valid: with{"event_list": listOf("event")},
		flaws: []flaw{
			invalidValue("count_0", with{"count": word(0)}),
			invalidValue("null_list", with{"event_list": null}),
			bad("null_event", with{"event_list": list[cl.Event](0)}, cl.InvalidEvent),
		},
	},
}
