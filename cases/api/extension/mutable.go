package extension

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var mutableDispatch = utest.Extension(clext.MutableDispatch.Name)

func registerMutableDispatch() {
	for name, body := range map[string]func(*utest.T){
		"arguments": newArguments, "local_argument": newLocalArgument, "svm_argument": newSVMArgument,
		"global_offset":     resizing(clext.GlobalOffset, clext.Update{Offset: []int{40}}, clext.Update{Offset: []int{0}}),
		"global_size":       resizing(clext.GlobalSize, clext.Update{Global: []int{192}}, clext.Update{Global: []int{16}}),
		"local_size":        resizing(clext.LocalSize, clext.Update{Local: []int{8}}, clext.Update{Local: []int{1}}),
		"chosen_local_size": chosenLocalSize,
		"info":              dispatchInfo, "errors": updateErrors,
	} {
		register("mutable_dispatch/"+name, body, commandBuffers, mutableDispatch)
	}
}

// newMutable skips a device that cannot update the fields.
func newMutable(t *utest.T, fields clext.Fields) *recorder {
	requireKnown(t, clext.CommandBuffers)
	requireKnown(t, clext.MutableDispatch)
	for bit, name := range []string{"global offset", "global size", "local size", "arguments"} {
		if (fields&^hostapi.DeviceInfo(t, clext.DeviceMutableFields))>>bit&1 != 0 {
			t.Skipf("needs updates of a dispatch's %s", name)
		}
	}
	return newRecorder(t, 0, clext.CommandBufferFlags, clext.Mutable)
}

// dispatch records the current kernel with fields that can be updated, and returns the command.
func (r *recorder) dispatch(fields clext.Fields, offset, global, local []int) uintptr {
	if local != nil && !r.t.Fits(local) {
		r.t.Skipf("needs work-groups of %d", local[0])
	}
	recording := r.next()
	recording.Properties, recording.Handle = []uint64{clext.UpdatableFields, uint64(fields)}, new(uintptr)
	utest.Call(r.t, r.NDRangeKernel(recording, r.t.Kernel(), offset, global, local))
	return *recording.Handle
}

// A stamping is a recorded launch of the kernel stamp, with what it should now do.
type stamping struct {
	*recorder
	command               uintptr
	out                   *utest.Buffer[cl.Vec4[uint32]]
	key                   uint32
	offset, global, local int
}

func newStamps(t *utest.T) *utest.Buffer[cl.Vec4[uint32]] {
	return utest.CreateBufferFrom(t, cl.MemReadWrite, make([]cl.Vec4[uint32], items))
}

func (r *recorder) stamp(fields clext.Fields) *stamping {
	s := &stamping{recorder: r, out: newStamps(r.t), key: r.t.Rand().Uint32(), offset: 8, global: 64, local: 4}
	utest.CreateKernelFromFile(r.t, kernels, "stamp")
	utest.SetArgs(r.t, s.out, s.key)
	s.command = r.dispatch(fields, []int{s.offset}, []int{s.global}, []int{s.local})
	return s
}

// check compares the stamps, and clears them for the next run.
func (s *stamping) check(when string) {
	s.t.Helper()
	want := make([]cl.Vec4[uint32], items)
	for i := range s.global {
		want[s.offset+i] = cl.Vec4[uint32]{s.key, uint32(s.offset), uint32(s.global), uint32(s.local)}
	}
	utest.CheckBuffer(s.t, "each work-item's key, offset, global size and local size "+when, s.out, want)
	utest.WriteBuffer(s.t, s.out, make([]cl.Vec4[uint32], items))
}

func (s *stamping) update(u clext.Update) error {
	u.Command = s.command
	return s.Update(u)
}

// resizing makes each update in turn, in both ways of saying that the dimensions stay as they are.
func resizing(field clext.Fields, updates ...clext.Update) func(*utest.T) {
	return func(t *utest.T) {
		newMutable(t, field) // the whole case skips, and not each part
		for dimensions, part := range []string{"work_dim_0", "work_dim_1"} {
			t.IndependentPart(part, func() {
				s := newMutable(t, field).stamp(field)
				s.finalize()
				s.run()
				s.check("before any update")
				for n, u := range updates {
					if u.Local != nil && !t.Fits(u.Local) {
						continue
					}
					u.Dimensions = dimensions
					utest.Call(t, s.update(u))
					s.offset = lo.FirstOr(u.Offset, s.offset)
					s.global = lo.FirstOr(u.Global, s.global)
					s.local = lo.FirstOr(u.Local, s.local)
					s.run()
					s.check(fmt.Sprint("after update ", n+1))
				}
			})
		}
	}
}

// chosenLocalSize leaves the local size to the driver, which may choose again for a global size that is prime, or refuse that.
func chosenLocalSize(t *utest.T) {
	const localLane = 3
	s := &stamping{recorder: newMutable(t, clext.GlobalSize), out: newStamps(t), key: t.Rand().Uint32(), global: items}
	utest.IgnoreLanes(t, s.out, func(_, lane int) bool { return lane == localLane })
	utest.CreateKernelFromFile(t, kernels, "stamp")
	utest.SetArgs(t, s.out, s.key)
	s.command = s.dispatch(clext.GlobalSize, nil, []int{s.global}, nil)
	s.finalize()
	s.run()
	s.check("before the update")
	s.global = 37
	err := s.update(clext.Update{Dimensions: 1, Global: []int{s.global}})
	if err != nil {
		utest.ExpectError(t, "an update that the recorded local size may not divide", err, cl.InvalidOperation, cl.InvalidWorkGroupSize)
		return
	}
	s.run()
	s.check("after the update")
}

// newArguments changes one of two commands, then the other, and then both in one call. The kernel object keeps its own.
func newArguments(t *utest.T) {
	r := newMutable(t, clext.Arguments)
	first, second := r.stamp(clext.Arguments), r.stamp(clext.Arguments)
	original := *second
	r.finalize()
	rekey := func(s *stamping) clext.Update {
		s.key = t.Rand().Uint32()
		return clext.Update{Command: s.command, Dimensions: 1, Args: []clext.Argument{clext.ArgumentOf(1, s.key)}}
	}
	redirect := func(s *stamping) clext.Update {
		s.out = newStamps(t)
		return clext.Update{Command: s.command, Dimensions: 1, Args: []clext.Argument{clext.ArgumentOf(0, s.out.Mem())}}
	}
	run := func(when string, updates ...clext.Update) {
		t.Helper()
		utest.Call(t, r.Update(updates...))
		for _, u := range updates {
			*u.Args[0].Value ^= 0xff // the call has made its copy
		}
		r.run()
		first.check("in the first command, " + when)
		second.check("in the second command, " + when)
	}
	run("after the first has a new value", rekey(first))
	run("after the second has a new buffer", redirect(second))
	run("after both have changed", redirect(first), rekey(second))

	utest.NDRange(t, utest.Range{original.global}, utest.Range{original.local}, utest.Offset(original.offset))
	original.check("in a plain launch of the kernel")
}

func newLocalArgument(t *utest.T) {
	const group, larger = 4, 128
	r, m := newMutable(t, clext.Arguments), newMirrored(t)
	utest.CreateKernelFromFile(t, kernels, "mirror")
	utest.SetArgs(t, m.Buffer, utest.Local[uint32](group), uint32(group), utest.Local[uint32](group))
	command := r.dispatch(clext.Arguments, nil, []int{items}, []int{group})
	r.finalize()
	for _, words := range []uint32{group, larger} {
		arguments := []clext.Argument{{Index: 1, Size: 4 * int(words)}, clext.ArgumentOf(2, words)}
		utest.Call(t, r.Update(clext.Update{Command: command, Dimensions: 1, Args: arguments}))
		r.run()
		for values := range slices.Chunk(m.model, group) {
			slices.Reverse(values)
			for i := range values {
				values[i] *= words / group
			}
		}
		m.check(t, fmt.Sprintf("the sums over %d words of local memory", words))
	}
}

func newSVMArgument(t *utest.T) {
	const skipped = 16
	newMutable(t, clext.Arguments) // skips before any memory is allocated
	firstModel, secondModel, key := batch.Words(t, items), batch.Words(t, skipped+items), t.Rand().Uint32()
	first, _ := sharedWords(t, firstModel)
	second, memory := sharedWords(t, secondModel)
	r := newMutable(t, clext.Arguments)
	utest.CreateKernel(t, "api/advance")
	utest.SetArgs(t, first, key)
	command := r.dispatch(clext.Arguments, nil, []int{items}, nil)
	r.finalize()
	r.run()
	utest.Call(t, r.Update(clext.Update{Command: command, Dimensions: 1, SVMArgs: []clext.Argument{{Value: &memory[4*skipped]}}}))
	r.run()
	batch.Advance(firstModel, key)
	batch.Advance(secondModel[skipped:], key)
	utest.Compare(t, "the memory that was recorded", utest.MapSVM(t, first), firstModel)
	utest.Compare(t, "the memory of the update", utest.MapSVM(t, second), secondModel)
}

func dispatchInfo(t *utest.T) {
	r := newMutable(t, 0)
	fields := hostapi.DeviceInfo(t, clext.DeviceMutableFields)
	s := r.stamp(fields)
	r.finalize()
	c := r.CommandObject(s.command)
	query.Answers(t, "CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR", c, clext.MutableCommandQueue, r.queue)
	query.Answers(t, "CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR", c, clext.MutableCommandBuffer, r.Handle)
	query.Answers(t, "CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR", c, clext.MutableCommandType, cl.CommandNDRangeKernel)
	query.Answers(t, "CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR", c, clext.MutableCommandProperties, []uint64{clext.UpdatableFields, uint64(fields), 0})
	query.Answers(t, "CL_MUTABLE_DISPATCH_KERNEL_KHR", c, clext.MutableKernel, t.Kernel())
	query.Answers(t, "CL_MUTABLE_DISPATCH_DIMENSIONS_KHR", c, clext.MutableDimensions, 1)
	sizes := func(when string) {
		query.Answers(t, "CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR/"+when, c, clext.MutableGlobalOffset, []int{s.offset})
		query.Answers(t, "CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR/"+when, c, clext.MutableGlobalSize, []int{s.global})
		query.Answers(t, "CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR/"+when, c, clext.MutableLocalSize, []int{s.local})
	}
	sizes("recorded")
	if all := clext.GlobalOffset | clext.GlobalSize | clext.LocalSize; fields&all == all {
		s.offset, s.global, s.local = 3, 32, 2
		utest.Call(t, s.update(clext.Update{Dimensions: 1, Offset: []int{s.offset}, Global: []int{s.global}, Local: []int{s.local}}))
		sizes("updated")
	}
}
