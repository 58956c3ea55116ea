package progtest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// launch is one [test] section, within a running case.
type launch struct {
	program
	test *testfile.Test
}

// bound is an argument that the kernel has been given.
type bound struct {
	testfile.Arg
	index  int
	input  []byte // what the kernel was given, if the argument has an input
	mem    cl.Mem
	read   func() []byte
	buffer *harness.Buffer
}

func (l launch) at(line int) string { return fmt.Sprintf("%s:%d", l.file.Path, line) }

func (l launch) run(read testfile.ReadFunc) {
	t, test := l.t(), l.test
	l.c.RegisteredAt(position(l.at(test.Line)))
	l.createKernel(test.Kernel)
	// If the query fails, the launch notes that.
	if n, err := cl.Info(t.Kernel(), cl.KernelNumArgs); err == nil && int(n) != len(test.Args) {
		harness.Stopf("kernel %s takes %d arguments, and the test gives %d", test.Kernel, n, len(test.Args))
	}
	loaded, err := test.Load(read)
	if fault, ok := errors.AsType[*testfile.Error](err); ok { // the file has changed since it was checked
		l.c.Stop(result.Failure{Kind: result.BrokenCase, At: l.at(fault.Line), Text: fault.Cause})
	}
	args := make([]bound, len(loaded))
	for i, arg := range loaded {
		args[i] = bound{Arg: arg, index: i}
		if err := l.bind(&args[i]); err != nil {
			harness.MustDo(fmt.Sprintf("the kernel does not take argument %d as it is given", i), err)
		}
	}
	if !l.launchBeyondKernelLimit() {
		utest.NDRange(t, test.Global, test.Local, utest.Offset(test.Offset...))
	}
	l.check(args)
}

// launchBeyondKernelLimit follows piglit, which holds a local size against the device's limits and not against
// CL_KERNEL_WORK_GROUP_SIZE. It reports whether it made the launch. A driver that refuses is within its rights.
func (l launch) launchBeyondKernelLimit() bool {
	t, test := l.t(), l.test
	if l.mode() != Piglit || t.Fits(test.Local) || !l.c.FitsDevice(test.Local) {
		return false
	}
	if err := cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), test.Offset, test.Global, test.Local, nil, nil); err != nil {
		t.Logf("%v", err)
		return false
	}
	t.Logf("work-groups of %v are above CL_KERNEL_WORK_GROUP_SIZE, and were launched as piglit would", test.Local)
	return true
}

// isOpen returns what tells a self-check whether the scalar at an offset of an argument may hold anything.
func (l launch) isOpen(a *bound) func(offset int) bool {
	return func(offset int) bool {
		if l.test.ExpectFail || a.Out == nil {
			return true
		}
		typ := a.Out.Type
		return l.rule(a.Out).anyValue(a.Out.Lane(offset/typ.Size()*typ.Width + offset%typ.Size()/typ.Kind.Size()))
	}
}

func (l launch) rule(d *testfile.Data) rule { return rule{l.mode(), d.Type.Kind, d.Tolerance} }

func (l launch) bind(a *bound) error {
	kernel := l.c.Kernel()
	switch {
	case a.Kind == testfile.KindSampler:
		sampler := utest.CreateSampler(l.t(), a.Sampler.Normalized, a.Sampler.Addressing, a.Sampler.Filter)
		return cl.SetKernelArg(kernel, a.index, sampler)
	case a.In != nil && a.In.Fill == testfile.Null:
		return l.bindNull(a)
	}
	data, shape := l.contents(a)
	switch a.Kind {
	case testfile.KindValue:
		return cl.SetKernelArgBytes(kernel, a.index, len(data), data)
	case testfile.KindImage:
		utest.Require(l.t(), utest.Images)
		spec := harness.ImageSpec{
			Flags: cl.MemReadOnly, Format: a.Image.Format, Layout: shape.Type.Layout(), Data: data,
			Desc: cl.ImageDesc{Type: cl.MemObjectImage2D, Width: a.Image.Width, Height: a.Image.Height},
		}
		if a.Out != nil {
			spec.Flags = cl.MemWriteOnly
		}
		image := l.c.NewImage(spec)
		image.Ignored = l.isOpen(a)
		a.mem, a.read = image.Mem, func() []byte { return image.Read([3]int{}, image.Region) }
	default:
		// Some of piglit's own kernels store a little past a small buffer. Without guard zones, that would damage the
		// heap of a worker that has other files to run. A large buffer may be at a limit of the device, and stays exact.
		const small, slack = 16 << 10, 256
		if l.mode() == Piglit && !l.c.Session().NoGuards && len(data) <= small {
			data = append(slices.Clip(data), make([]byte, slack)...)
		}
		a.buffer = l.c.NewBuffer(harness.BufferSpec{
			Flags: cl.MemReadWrite, Layout: shape.Type.Layout(), Size: len(data), Data: data, NoGuards: l.mode() == Piglit,
			Name: fmt.Sprintf("argument %d: the buffer", a.index), At: l.at(shape.Line),
		})
		a.buffer.Ignored = l.isOpen(a)
		a.mem, a.read = a.buffer.Mem, func() []byte {
			got := make([]byte, a.Size())
			a.buffer.Read(got)
			return got
		}
	}
	return cl.SetKernelArg(kernel, a.index, a.mem)
}

// bindNull gives local memory to a __local parameter, and a null pointer to any other. The call is the same but for
// the size. A driver that will not say which the parameter is must still refuse a value for local memory. Probing with
// a size other than a handle's would overrun the heap in NVIDIA's driver.
func (l launch) bindNull(a *bound) error {
	kernel, handle := l.c.Kernel(), icd.SizeOf[cl.Mem]()
	space, err := cl.Info(cl.KernelArg{Kernel: kernel, Index: a.index}, cl.KernelArgAddressQualifier)
	local := space == cl.KernelArgAddressLocal
	if err != nil {
		local = cl.SetKernelArgBytes(kernel, a.index, handle, make([]byte, handle)) != nil
	}
	if !local || a.Size() <= handle {
		return cl.SetKernelArgBytes(kernel, a.index, handle, nil)
	}
	return cl.SetKernelArgBytes(kernel, a.index, a.Size(), nil)
}

// contents returns what an argument holds before the launch, and the data whose type it is read as afterwards.
func (l launch) contents(a *bound) (data []byte, shape *testfile.Data) {
	if a.In == nil {
		return a.Out.Map(l.rule(a.Out).poison).Bytes(), a.Out
	}
	if a.In.Fill != testfile.Random {
		a.input = a.In.Bytes()
	} else {
		a.input = make([]byte, 0, a.Size()+8)
		for len(a.input) < a.Size() {
			a.input = binary.LittleEndian.AppendUint64(a.input, l.c.Rand().Uint64())
		}
		a.input = a.input[:a.Size()]
	}
	if a.Out != nil {
		return a.input, a.Out
	}
	return a.input, a.In
}
