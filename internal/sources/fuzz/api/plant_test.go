package api

import (
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestMain(m *testing.M) {
	pocl.Use()
	os.Exit(m.Run())
}

type device struct {
	*harness.Session
	limits Limits
}

func openDevice(t *testing.T) device {
	d := device{Session: pocl.Session(t, nil)}
	d.Run("probe", func(c *harness.Case) { d.limits = limitsOf(c) }, harness.Setup{})
	return d
}

func (d device) run(steps []Step, bug plant.Bug) result.Result {
	return d.Run("sequence", func(c *harness.Case) { modelOf(d.limits, steps).run(c) }, harness.Setup{Watch: bug}).Result
}

// numbered gives steps the IDs that id(1), id(2) and so on name.
func numbered(steps ...Step) []Step {
	for i := range steps {
		steps[i].ID = id(i + 1)
	}
	return steps
}

func id(n int) ID { return ID(n * mostRepetitions) }

func succeeds([]icd.Arg, func() uintptr) uintptr { return 0 }

// TestEachPromiseIsChecked has the shortest sequence for each check.
func TestEachPromiseIsChecked(t *testing.T) {
	defer func(before time.Duration) { patience = before }(patience)
	var (
		buffer, read = Step{Op: "buffer", Size: [3]int{64}}, Step{Op: "read-buffer", On: id(1), Size: [3]int{64}}
		user, marker = Step{Op: "user-event"}, Step{Op: "marker", Forms: []Form{withEvent}}
		held         = Step{Op: "marker", Forms: []Form{withEvent}, Wait: []ID{id(1)}}
		printing     = numbered(Step{Op: "kernel", Code: Code{Output: Param{Kind: printfParam}}}, Step{Op: "launch", From: id(1), Size: [3]int{3}})
		launch       = func(kernel, value int) Step {
			return Step{Op: "launch", From: id(kernel), On: id(1), Forms: []Form{accumulates}, Launch: Launch{Args: []Argument{{Value: value}}}}
		}
		code       = Code{Params: []Param{{Kind: valueParam, Lane: 4, Lanes: 1}}}
		setsOnce   atomic.Bool
		builds     atomic.Bool
		misreports = func(query uint32, value byte) plant.FaultyCall {
			return plant.Misreports(query, func(answer []byte) { fill(answer, []byte{0}); answer[0] = value })
		}
	)
	once := func(done *atomic.Bool, applies func([]icd.Arg) bool) plant.FaultyCall {
		return func(args []icd.Arg, proceed func() uintptr) uintptr {
			if applies(args) && done.Swap(true) {
				return 0
			}
			return proceed()
		}
	}
	d := openDevice(t)
	for name, f := range map[string]struct {
		steps []Step
		bug   plant.Bug
		says  string
	}{
		"a blocking write keeps the host's pointer": {
			numbered(buffer, user, Step{Op: "write-buffer", On: id(1), Size: [3]int{64}, Wait: []ID{id(2)}, Forms: []Form{setByThread}}, read),
			plant.In("clEnqueueWriteBuffer", func(args []icd.Arg, proceed func() uintptr) uintptr {
				return plant.Zeroes(2)(args, proceed)
			}), "0xee",
		},
		"a read stores past its end": {
			numbered(buffer, Step{Op: "read-buffer", On: id(1), Size: [3]int{8}}),
			plant.In("clEnqueueReadBuffer", plant.Passes(cl.Word(9), 4)), "outside the region",
		},
		"a wait returns early": {
			numbered(user, held, Step{Op: "finish", Forms: []Form{setByThread}}),
			plant.In("clFinish", succeeds), "clFinish|a return before|CL_COMPLETE",
		},
		"a status lags behind a wait": {
			numbered(marker, Step{Op: "finish"}, Step{Op: "statuses"}),
			plant.In("clGetEventInfo", misreports(uint32(cl.EventCommandExecutionStatus), byte(cl.Submitted))), "it has waited for",
		},
		"a wait list is ignored": {
			numbered(user, held, Step{Op: "set-user-event", On: id(1), Forms: []Form{afterPause}}),
			plant.In("clEnqueueMarkerWithWaitList", func(args []icd.Arg, proceed func() uintptr) uintptr {
				defer func() { lo.Must0(cl.Finish(cl.Queue(args[0].Value()))) }()
				return plant.Zeroes(1, 2)(args, proceed)
			}), "not yet set",
		},
		"a command ends only when it is waited for": {
			numbered(marker, Step{Op: "poll", On: id(1)}),
			plant.In("clGetEventInfo", misreports(uint32(cl.EventCommandExecutionStatus), byte(cl.Submitted))), "until it is waited for",
		},
		"the times are out of order": {
			numbered(Step{Op: "queue", Forms: []Form{profiling}}, Step{Op: "marker", Queue: id(1)}, Step{Op: "wait", On: id(2)}, Step{Op: "profile", On: id(2)}),
			plant.In("clGetEventProfilingInfo", misreports(uint32(cl.ProfilingCommandEnd), 0)), "ns earlier",
		},
		"a query is wrong": {
			numbered(buffer, Step{Op: "query", On: id(1)}), plant.In("clGetMemObjectInfo", misreports(uint32(cl.MemSize), 1)), "CL_MEM_SIZE",
		},
		"a callback is lost": {numbered(marker, Step{Op: "callback", On: id(1)}), plant.In("clSetEventCallback", succeeds), "no call"},
		"a destructor is lost": {
			numbered(buffer, Step{Op: "destructor", On: id(1)}), plant.In("clSetMemObjectDestructorCallback", succeeds), "no call",
		},
		"a mapping is not in place": {
			numbered(Step{Op: "buffer", Size: [3]int{64}, Forms: []Form{useHostPtr}}, Step{Op: "map-buffer", On: id(1), At: Place{Origin: [3]int{8}}}),
			plant.In("clEnqueueMapBuffer", plant.Zeroes(4)), "host_ptr + 8",
		},
		"an argument keeps its first value": {
			numbered(buffer, Step{Op: "kernel", Code: code}, launch(2, 1), launch(2, 2), read),
			plant.In("clSetKernelArg", once(&setsOnce, func(args []icd.Arg) bool { return args[1].Value() == 2 })), "the bytes",
		},
		"a second build does nothing": {
			numbered(buffer, Step{Op: "program", Code: code}, Step{Op: "build", On: id(2), Again: 1}, Step{Op: "kernel", From: id(2)}, launch(4, 0), read),
			plant.In("clBuildProgram", once(&builds, func([]icd.Arg) bool { return true })), "the bytes",
		},
		"a line is not printed": {printing, plant.In("clEnqueueNDRangeKernel", plant.Passes(cl.Slice([]int{2}), 4)), "work-item 2"},
		"a line too many":       {printing, plant.In("clEnqueueNDRangeKernel", plant.Passes(cl.Slice([]int{4}), 4)), "+1"},
		"a dependant of a failed event runs": {
			numbered(Step{Op: "failed-event"}), plant.In("clSetUserEventStatus", plant.Zeroes(1)), "not to run",
		},
	} {
		t.Run(name, func(t *testing.T) {
			patience = time.Minute
			if m := modelOf(d.limits, f.steps); len(m.steps) != len(f.steps) {
				t.Fatalf("the model keeps only:\n%s", m.text())
			}
			if r := d.run(f.steps, nil); r.Status != result.Pass {
				t.Fatalf("without the bug: %v: %s", r.Status, r.Message)
			}
			patience = time.Second / 2
			// A fault that is a race shows only if the driver's threads are the slower, which under load they may not be.
			var r result.Result
			for try := 0; try < 5 && r.Status != result.Fail; try++ {
				r = d.run(f.steps, f.bug)
			}
			if !lo.SomeBy(strings.Split(f.says, "|"), func(words string) bool { return strings.Contains(r.Message, words) }) {
				t.Errorf("with the bug: %v: %s\nwant a failure that says %q", r.Status, r.Message, f.says)
			}
		})
	}
}

// past makes a call faulty only if one of its arguments is over a threshold.
func past(position, threshold int, faulty plant.FaultyCall) plant.FaultyCall {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		if int(args[position].Value()) > threshold {
			return faulty(args, proceed)
		}
		return proceed()
	}
}

func TestABugPastAThresholdIsFoundAndReduced(t *testing.T) {
	d := openDevice(t)
	// Kernels are left out for their cost, an image's copies since a signature would name them, and the rest for PoCL's
	// own bugs.
	leftOut := signatures("kernel program bytes-over-1M size-over-1M times-over-256 copy-image copy-image-to-buffer " +
		"queue-wait image1d_buffer native-kernel failed-event copy-rect+sub-buffer")
	for name, f := range map[string]struct {
		bug               plant.Bug
		signature, detail string
	}{
		"a large copy is cut short": {
			plant.In("clEnqueueCopyBuffer", past(5, 5000, plant.Passes(cl.Word(5000), 5))), "copy-buffer", "bytes-over-4K",
		},
		"a wide pattern is halved": {
			plant.In("clEnqueueFillBuffer", past(3, 32, plant.Passes(cl.Word(32), 3))), "fill-buffer", "pattern-over-16",
		},
		"an image's row pitch is ignored": {plant.In("clEnqueueWriteImage", plant.Zeroes(5, 6)), "write-image", "padded"},
	} {
		t.Run(name, func(t *testing.T) {
			fails := func(m *model) bool { return d.run(m.steps, f.bug).Status == result.Fail }
			r := &reducer{tried: map[string]bool{}, firstFailing: func(candidates []*model) (int, error) {
				_, first, _ := lo.FindIndexOf(candidates, fails)
				return first, nil
			}}
			for index := 0; r.history == nil; index++ {
				if m := draw(d.limits, 1, index, leftOut); fails(m) {
					r.history = []*model{m}
				} else if index == 200 {
					t.Fatal("no sequence shows the bug")
				}
			}
			if err := r.reduce(t.Context()); err != nil {
				t.Fatal(err)
			}
			best := r.best()
			signature, details := best.signature()
			if len(best.calls) > 5 || signature.String() != f.signature || !lo.Contains(details, f.detail) {
				t.Errorf("%v/%v, reduced to:\n%s", signature, details, best.text())
			}
			if outcome := d.run(best.steps, nil); outcome.Status != result.Pass {
				t.Errorf("the reduced sequence fails without the bug: %s", outcome.Message)
			}
		})
	}
}
