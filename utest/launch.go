package utest

import (
	"fmt"
	"reflect"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// An argument is a value that sets itself as a kernel's argument.
type argument interface {
	setArg(kernel cl.Kernel, index int) error
}

// LocalMemory is the argument for a __local pointer: its size in bytes.
type LocalMemory int

// Local returns the argument for a __local pointer to n elements.
func Local[E any](n int) LocalMemory { return LocalMemory(n * layoutOf[E]().Size) }

func (size LocalMemory) setArg(kernel cl.Kernel, index int) error {
	return cl.SetKernelArgBytes(kernel, index, int(size), nil)
}

// Null is the argument for a __global or __constant pointer that points nowhere.
const Null cl.Mem = 0

// SetArg is OCL_SET_ARG. The value is a buffer, an image, a sampler or another handle, [Local] memory, [Null], or
// anything that can be a [Buffer]'s element. Go's int has no equal in a kernel: write int32(n).
//
// A value that does not suit the kernel's parameter gets a warning, and is passed all the same.
func SetArg[V any](t *T, index int, value V) {
	t.harness().CheckArgument(t.Kernel(), index, func() harness.Argument { return describeArgument(t, value) })
	var err error
	switch v := any(value).(type) {
	case nil:
		err = cl.SetKernelArg(t.Kernel(), index, Null)
	case argument:
		err = v.setArg(t.Kernel(), index)
	case cl.Mem, cl.Sampler, cl.Queue:
		err = cl.SetKernelArg(t.Kernel(), index, uintptr(reflect.ValueOf(v).Uint()))
	default:
		var layout *cltype.Layout
		if layout, err = cltype.LayoutOf(reflect.TypeOf(v)); err == nil {
			copied := reflect.New(reflect.TypeOf(v)).Elem()
			copied.Set(reflect.ValueOf(v))
			err = cl.SetKernelArgBytes(t.Kernel(), index, layout.Size, icd.BytesOfValue(copied))
		}
	}
	if err != nil {
		harness.MustDo(fmt.Sprint("argument ", index), err)
	}
}

func describeArgument(t *T, value any) harness.Argument {
	switch v := value.(type) {
	case nil, cl.Queue:
		return harness.Argument{}
	case cl.Mem:
		return t.harness().ArgumentOf(v)
	case interface{ Mem() cl.Mem }:
		return t.harness().ArgumentOf(v.Mem())
	case interface{ layout() *cltype.Layout }:
		return harness.Argument{Class: harness.MemoryArgument, Layout: v.layout()}
	case LocalMemory:
		return harness.Argument{Class: harness.LocalArgument}
	case cl.Sampler:
		return harness.Argument{Class: harness.SamplerArgument}
	}
	layout, err := cltype.LayoutOf(reflect.TypeOf(value))
	if err != nil {
		return harness.Argument{} // which SetArg refuses
	}
	return harness.Argument{Class: harness.ValueArgument, Layout: layout}
}

// SetArgs calls [SetArg] for each value, from index 0.
func SetArgs(t *T, values ...any) {
	for i, v := range values {
		SetArg(t, i, v)
	}
}

// A Range holds a size or an offset for each of one to three dimensions.
type Range []int

// Items returns the product of the sizes.
func (r Range) Items() int {
	n := 1
	for _, size := range r {
		n *= size
	}
	return n
}

// A LaunchOption changes a launch.
type LaunchOption func(*launch)

type launch struct {
	queue  cl.Queue
	offset Range
	wait   []cl.Event
	event  *cl.Event
}

// Offset starts the global ids there instead of at zero.
func Offset(offset ...int) LaunchOption { return func(l *launch) { l.offset = offset } }

// OnQueue launches on a queue other than [T.Queue].
func OnQueue(q cl.Queue) LaunchOption { return func(l *launch) { l.queue = q } }

// After makes the launch wait for events.
func After(events ...cl.Event) LaunchOption { return func(l *launch) { l.wait = events } }

// Signal stores the launch's event, which is released when the case ends.
func Signal(event *cl.Event) LaunchOption { return func(l *launch) { l.event = event } }

// NDRange is OCL_NDRANGE: it launches the current kernel. With a nil local size the driver chooses one. A launch
// beyond one of the device's limits skips the case, or its part: the size of a work-group, local or constant memory, or
// the arguments.
func NDRange(t *T, global, local Range, options ...LaunchOption) {
	l := launch{queue: t.Queue()}
	for _, option := range options {
		option(&l)
	}
	dims := len(global)
	if dims < 1 || dims > 3 || len(local) != 0 && len(local) != dims || len(l.offset) != 0 && len(l.offset) != dims {
		harness.Stopf("a launch has 1 to 3 dimensions, the same for all of global size %v, local size %v and offset %v",
			global, local, l.offset)
	}
	t.harness().CheckSizes(t.Kernel(), global, local)
	t.harness().CheckLaunch(t.Kernel(), local)
	if err := cl.EnqueueNDRangeKernel(l.queue, t.Kernel(), l.offset, global, local, l.wait, l.event); err != nil {
		harness.MustDo(fmt.Sprintf("global size %v, local size %v", global, local), err)
	}
	if l.event != nil {
		Own(t, *l.event)
	}
}

// Flush is OCL_FLUSH.
func Flush(t *T) { Call(t, cl.Flush(t.Queue())) }

// Finish is OCL_FINISH.
func Finish(t *T) { Call(t, cl.Finish(t.Queue())) }
