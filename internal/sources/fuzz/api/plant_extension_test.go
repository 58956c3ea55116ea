package api

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestASequenceSkipsOnADeviceThatLacksItsExtension(t *testing.T) {
	d := openDevice(t)
	d.Caps.Extensions = lo.Without(d.Caps.Extensions, clext.USMName)
	d.Caps.ExtensionVersions = map[string]cl.Version{clext.CommandBuffers.Name: clext.Revision(0)}
	d.Run("probe", func(c *harness.Case) { d.limits = limitsOf(c) }, harness.Setup{})
	if d.limits.CommandBuffers != (clext.CommandBufferLimits{}) || d.limits.USM != (clext.USMLimits{}) {
		t.Errorf("the device is taken to have %+v and %+v", d.limits.CommandBuffers, d.limits.USM)
	}
	d.limits = extendedLimits(8)
	skips := func(op, want string) {
		if r := d.run(numbered(Step{Op: op}), nil); r.Status != result.Skip || !strings.Contains(r.Message, want) {
			t.Errorf("%s: got %v: %s\nwant a skip that says %q", op, r.Status, r.Message, want)
		}
	}
	skips("command-buffer", "the device has 0.9.0")
	skips("usm-alloc", "needs cl_intel_unified_shared_memory")
	d.Caps.ExtensionVersions = map[string]cl.Version{clext.CommandBuffers.Name: clext.Revision(5)}
	skips("command-buffer", "that the sequence was drawn for")
}

// An extendedDevice is PoCL behind a translation of the calls that it lacks into those that it has.
type extendedDevice struct{ device }

func openExtendedDevice(t *testing.T) extendedDevice {
	d := extendedDevice{openDevice(t)}
	caps := *d.Caps
	caps.ExtensionVersions = maps.Clone(caps.ExtensionVersions)
	caps.ExtensionVersions[clext.CommandBuffers.Name] = clext.Revision(5)
	caps.ExtensionVersions[clext.MutableDispatch.Name] = clext.Revision(2)
	caps.Extensions = append(slices.Clip(caps.Extensions), clext.MutableDispatch.Name, clext.USMName)
	d.Caps = &caps
	d.Run("probe", func(c *harness.Case) { d.limits = limitsOf(c) }, harness.Setup{Watch: d.translation(nil)})
	return d
}

func (d extendedDevice) run(steps []Step, bug plant.Bug) result.Result {
	return d.device.run(steps, d.translation(bug))
}

func (d extendedDevice) translation(bug plant.Bug) plant.Bug {
	var (
		queues  []icd.Arg
		updated mutableBuffer
	)
	return plant.AsFirstRevision(d.Caps.Platform, func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		translated := func() (uintptr, error) {
			switch {
			case name == "clGetExtensionFunctionAddressForPlatform":
				address, err := proceed()
				return max(address, 1), err // what PoCL lacks is never called
			case name == "clGetDeviceInfo":
				return answerOfExtension(args, proceed)
			case strings.HasSuffix(name, "INTEL"):
				return usmAsSVM(name, args, &queues)
			}
			return updated.call(name, args, proceed)
		}
		if bug == nil {
			return translated()
		}
		return bug(name, args, translated)
	})
}

func answerOfExtension(args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	answer, ok := map[uintptr]uint64{
		uintptr(clext.DeviceMutableFields):         uint64(clext.Arguments),
		uintptr(clext.DeviceHostMemCapabilities):   clext.CanAccess | clext.CanAccessConcurrently,
		uintptr(clext.DeviceDeviceMemCapabilities): clext.CanAccess,
		uintptr(clext.DeviceSharedMemCapabilities): clext.CanAccess,
	}[args[1].Value()]
	if !ok {
		return proceed()
	}
	copy(args[3].Bytes(), icd.BytesOf(&answer))
	copy(args[4].Bytes(), icd.BytesOf(new(8)))
	return 0, nil
}

// usmAsSVM keeps the queues that a blocking free must finish.
func usmAsSVM(name string, args []icd.Arg, queues *[]icd.Arg) (uintptr, error) {
	switch name {
	case "clEnqueueMemcpyINTEL", "clEnqueueMemFillINTEL":
		*queues = append(*queues, args[0])
		return icd.Call(lo.Ternary(name == "clEnqueueMemcpyINTEL", "clEnqueueSVMMemcpy", "clEnqueueSVMMemFill"), args...)
	case "clSetKernelArgMemPointerINTEL":
		return icd.Call("clSetKernelArgSVMPointer", args...)
	case "clMemBlockingFreeINTEL":
		for _, q := range *queues {
			lo.Must(icd.Call("clFinish", q))
		}
		fallthrough
	case "clMemFreeINTEL":
		_, err := icd.Call("clSVMFree", args...)
		return 0, err
	}
	size, alignment, status := args[len(args)-3], args[len(args)-2], args[len(args)-1]
	clear(status.Bytes())
	return icd.Call("clSVMAlloc", args[0], cl.Word(cl.MemReadWrite|cl.MemSVMFineGrainBuffer), size, alignment)
}

// A mutableBuffer is a sequence's one mutable command buffer, of one launch. The kernel stands for the command: an update
// sets its arguments, and a submission enqueues it.
type mutableBuffer struct {
	handle uintptr
	launch []icd.Arg // of clEnqueueNDRangeKernel, up to its wait list
}

func (b *mutableBuffer) call(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	switch name {
	case "clCreateCommandBufferKHR":
		if properties := icd.View[uint64](args[2].Bytes()); len(properties) > 0 && properties[1]&clext.Mutable != 0 {
			properties[1] &^= clext.Mutable
			b.launch = []icd.Arg{cl.Word(icd.View[uintptr](args[1].Bytes())[0])}
			b.handle = lo.Must(proceed())
			return b.handle, nil
		}
	case "clEnqueueCommandBufferKHR":
		if args[2].Value() == b.handle {
			return icd.Call("clEnqueueNDRangeKernel", slices.Concat(b.launch, args[3:])...)
		}
	case "clCommandNDRangeKernelKHR":
		if args[0].Value() == b.handle {
			b.launch = append(b.launch, args[3], args[4])
			for _, sizes := range args[5:8] {
				b.launch = append(b.launch, cl.Slice(slices.Clone(sizes.Bytes())))
			}
		}
		handle := &args[len(args)-1]
		copy(handle.Bytes(), icd.BytesOf(new(args[3].Value())))
		args[2], *handle = icd.Arg{}, icd.Arg{}
	case "clUpdateMutableCommandsKHR":
		config := icd.Memory[uintptr](icd.View[uintptr](args[3].Bytes())[0], 4)
		for _, a := range icd.Memory[clext.Argument](config[3], int(uint32(config[1]))) {
			lo.Must0(cl.Call("clSetKernelArg", cl.Word(config[0]), cl.Word(a.Index), cl.Word(a.Size), cl.Pointer(a.Value)))
		}
		return 0, nil
	}
	return proceed()
}

// submitsAfterUpdate is a driver that reads a submission's arguments only when that starts, which is after the next update.
func submitsAfterUpdate() plant.Bug {
	var submit func() (uintptr, error)
	return func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		switch name {
		case "clEnqueueCommandBufferKHR":
			args[3], args[4] = icd.Arg{}, icd.Arg{} // the wait list, which will be gone
			submit = proceed
			return 0, nil
		case "clUpdateMutableCommandsKHR":
			defer func() { lo.Must(submit()) }()
		}
		return proceed()
	}
}

func TestEachPromiseOfAnExtensionIsChecked(t *testing.T) {
	var (
		size         = [3]int{64}
		buffer, read = Step{Op: "buffer", Size: size}, Step{Op: "read-buffer", On: id(1), Size: size}
		open         = Step{Op: "command-buffer"}
		fill         = Step{Op: "fill-buffer", Into: id(2), On: id(1), Size: size}
		finalize     = Step{Op: "finalize", On: id(2)}
		enqueue      = Step{Op: "enqueue-command-buffer", On: id(2)}
		kernel       = Step{Op: "kernel", Code: Code{Params: []Param{{Kind: valueParam, Lane: 4, Lanes: 1}}}}
		launch       = Step{Op: "launch", Into: id(2), From: id(3), On: id(1), Forms: []Form{accumulates}}
		alloc        = Step{Op: "usm-alloc", Size: size, Forms: []Form{hostUSM}}
		write, back  = Step{Op: "write-usm", On: id(1), Size: size}, Step{Op: "read-usm", On: id(1), Size: size}
		submissions  int
	)
	d := openExtendedDevice(t)
	for name, f := range map[string]struct {
		steps []Step
		bug   plant.Bug
		says  string
	}{
		"a recorded fill is cut short": {
			numbered(buffer, open, fill, finalize, enqueue, read), plant.In("clCommandFillBufferKHR", plant.Passes(cl.Word(32), 7)), "the bytes",
		},
		"a command runs when it is recorded": {
			numbered(buffer, open, fill, read),
			plant.In("clCommandFillBufferKHR", func(args []icd.Arg, proceed func() uintptr) uintptr {
				b := clext.CommandBuffer{Platform: d.Caps.Platform, Handle: args[0].Value()}
				defer func() {
					lo.Must0(b.Finalize())
					lo.Must0(b.Enqueue(nil, nil, nil))
				}()
				return proceed()
			}), "the bytes",
		},
		"a second submission does nothing": {
			numbered(buffer, open, kernel, launch, finalize, enqueue, Step{Op: "finish"}, enqueue, read),
			plant.In("clEnqueueCommandBufferKHR", func(_ []icd.Arg, proceed func() uintptr) uintptr {
				if submissions++; submissions > 1 {
					return 0
				}
				return proceed()
			}), "the bytes",
		},
		"a sync-point is another": {
			numbered(buffer, open, fill, fill, finalize, enqueue, read),
			plant.In("clCommandFillBufferKHR", func(args []icd.Arg, proceed func() uintptr) uintptr {
				defer overwrite(args[len(args)-2].Bytes())
				return proceed()
			}), "clCommandFillBufferKHR",
		},
		"a recorded buffer's destructor comes early": {
			numbered(buffer, open, fill, Step{Op: "destructor", On: id(1)}),
			plant.In("clSetMemObjectDestructorCallback", func(args []icd.Arg, _ func() uintptr) uintptr {
				icd.Invoke(args[1].Value(), args[0], args[2])
				return 0
			}), "is held",
		},
		"an update is lost": {
			numbered(buffer, Step{Op: "command-buffer", Forms: []Form{mutable}}, kernel, launch, finalize,
				Step{Op: "update", From: id(4), On: id(1), Launch: Launch{Args: []Argument{{Value: 5}}}}, enqueue, read),
			plant.In("clUpdateMutableCommandsKHR", succeeds), "the bytes",
		},
		"an update reaches a submission that is held back": {
			numbered(buffer, Step{Op: "command-buffer", Forms: []Form{mutable, simultaneous}}, kernel, launch, finalize,
				Step{Op: "user-event"}, Step{Op: "enqueue-command-buffer", On: id(2), Wait: []ID{id(6)}},
				Step{Op: "update", From: id(4), On: id(1), Launch: Launch{Args: []Argument{{Value: 5}}}, Forms: []Form{setByThread}}, read),
			submitsAfterUpdate(), "the bytes",
		},
		"a copy is cut short": {
			numbered(alloc, write, alloc, Step{Op: "copy-usm", On: id(3), From: id(1), Size: size}, Step{Op: "read-usm", On: id(3), Size: size}),
			plant.In("clEnqueueMemcpyINTEL", plant.Passes(cl.Word(63), 4)), "byte 63",
		},
		"the host sees half a pattern": {
			numbered(alloc, Step{Op: "fill-usm", On: id(1), Size: size, Count: 3}, Step{Op: "finish"}, Step{Op: "touch-usm", On: id(1), Size: size}),
			plant.In("clEnqueueMemFillINTEL", plant.Passes(cl.Word(4), 3)), "touch-usm: the bytes",
		},
		"a kernel's pointer moves": {
			numbered(alloc, write, kernel, Step{Op: "launch", From: id(3), On: id(1)}, back),
			plant.In("clSetKernelArgMemPointerINTEL", func(args []icd.Arg, proceed func() uintptr) uintptr {
				args[2] = cl.Slice(args[2].Bytes()[4:])
				return proceed()
			}), "the bytes",
		},
		"a blocking free does not wait": {
			numbered(alloc, Step{Op: "user-event"}, Step{Op: "fill-usm", On: id(1), Wait: []ID{id(2)}},
				Step{Op: "blocking-free-usm", On: id(1), Forms: []Form{setByThread}}),
			plant.In("clMemBlockingFreeINTEL", succeeds), "a return before",
		},
		"an allocation is less aligned than the widest type": {
			numbered(alloc),
			func(name string, _ []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
				if name == "clMemFreeINTEL" {
					return 0, nil
				}
				address, err := proceed()
				return address + lo.Ternary[uintptr](name == "clHostMemAllocINTEL", 16, 0), err
			}, "a multiple of 128",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if m := modelOf(d.limits, f.steps); len(m.steps) != len(f.steps) {
				t.Fatalf("the model keeps only:\n%s", m.text())
			}
			if r := d.run(f.steps, nil); r.Status != result.Pass {
				t.Fatalf("without the bug: %v: %s", r.Status, r.Message)
			}
			// A fault that is a race may not show at once.
			var r result.Result
			for try := 0; try < 5 && r.Status != result.Fail; try++ {
				r = d.run(f.steps, f.bug)
			}
			if r.Status != result.Fail || !strings.Contains(r.Message, f.says) {
				t.Errorf("with the bug: %v: %s\nwant a failure that says %q", r.Status, r.Message, f.says)
			}
		})
	}
}

func TestAnObjectThatACommandBufferKeepsIsOnlyNoted(t *testing.T) {
	defer func(before time.Duration) { patience = before }(patience)
	patience = time.Second / 2
	d, buffer := openExtendedDevice(t), Step{Op: "buffer", Size: [3]int{64}}
	losesDestructor := func(of ID) result.Result {
		steps := numbered(buffer, buffer, Step{Op: "destructor", On: of}, Step{Op: "command-buffer"}, Step{Op: "fill-buffer", Into: id(4), On: id(1)})
		return d.run(steps, plant.In("clSetMemObjectDestructorCallback", succeeds))
	}
	if r := losesDestructor(id(1)); r.Status != result.Pass || !strings.Contains(strings.Join(r.Notes, ""), "should let go") {
		t.Errorf("the recorded buffer: %v: %s, with the notes %q", r.Status, r.Message, r.Notes)
	}
	if r := losesDestructor(id(2)); r.Status != result.Fail || !strings.Contains(r.Message, "no call") {
		t.Errorf("the other buffer: %v: %s", r.Status, r.Message)
	}
}
