package accuracy

import (
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A lane takes one batch at a time through the device, on a queue of its own. There are more lanes than cores, so that
// while some wait for a kernel or a transfer the rest check their results.
type lane struct {
	*subject
	queue    cl.Queue
	operands []cl.Mem
	outputs  []output // one for each width
	inputs   []input  // the batch's, unless the kernel makes them
	judge    *judge
	undo     []func() error
}

type output struct {
	kernel cl.Kernel
	mem    cl.Mem
	staged []byte // pinned memory that the results are read into; nil where they are mapped
}

// poison is what every byte of a result holds before its launch. It makes a finite, unlikely number of each type.
const poison byte = 0xdb

func own[H interface{ Release() error }](l *lane, handle H) H {
	l.undo = append(l.undo, handle.Release)
	return handle
}

// sharesMemory reports whether mapping a device's buffer costs no copy.
func sharesMemory(caps *cl.Caps) bool { return caps.Kind&cl.DeviceTypeCPU != 0 }

// open creates the lane's objects. Like every method here, it stops the case if a call fails.
func (l *lane) open(c *harness.Case, program cl.Program, mapResults bool) {
	l.queue = own(l, c.NewQueue())
	buffer := func(flags cl.MemFlag, elementSize int) cl.Mem {
		return own(l, utest.Must(cl.CreateBuffer(c.Context(), flags, l.capacity()*elementSize, nil)))
	}
	if !l.sweepsFloats() {
		l.inputs = make([]input, l.capacity())
		for _, o := range l.form.Operands {
			l.operands = append(l.operands, buffer(cl.MemReadOnly, o.Kind.Size()))
		}
	}
	for _, width := range l.Widths {
		o := output{kernel: own(l, utest.Must(cl.CreateKernel(program, kernelName(width)))), mem: buffer(cl.MemReadWrite, l.Kind.Size())}
		for i, mem := range append([]cl.Mem{o.mem}, l.operands...) {
			c.Must(cl.SetKernelArg(o.kernel, i, mem))
		}
		if !mapResults {
			// A driver's own host memory is the only kind that a GPU can write at the full speed of its bus.
			pinned := buffer(cl.MemReadWrite|cl.MemAllocHostPtr, l.Kind.Size())
			o.staged = utest.Must(cl.EnqueueMapBuffer(l.queue, pinned, true, cl.MapRead|cl.MapWrite, 0, l.capacity()*l.Kind.Size(), nil, nil))
			l.undo = append(l.undo, func() error { return cl.EnqueueUnmapMemObject(l.queue, pinned, o.staged, nil, nil) })
		}
		l.outputs = append(l.outputs, o)
	}
}

func (l *lane) release() {
	for _, undo := range slices.Backward(l.undo) {
		_ = cl.Finish(l.queue) // the lane's cases have ended, so none can be failed
		_ = undo()
	}
}

// upload gives the device the inputs of a batch.
func (l *lane) upload(c *harness.Case, b batch) {
	if l.sweepsFloats() {
		for _, o := range l.outputs {
			c.Must(cl.SetKernelArg(o.kernel, 1, uint32(l.swept(b.first)[0])))
			c.Must(cl.SetKernelArg(o.kernel, 2, l.Stride))
		}
		return
	}
	l.generate(l.inputs[:b.size], b.first, c.Session().Rand(l.seedName(b)))
	for j, mem := range l.operands {
		kind := l.form.Operands[j].Kind
		data := make([]byte, len(l.inputs)*kind.Size())
		for i := range l.inputs {
			kind.Store(data[i*kind.Size():], l.inputs[i][j])
		}
		c.Must(cl.EnqueueWriteBuffer(l.queue, mem, true, 0, data, nil, nil))
	}
}

// run returns a tally for each width, for each stretch of a batch.
func (l *lane) run(c *harness.Case, b batch) [][]tally {
	l.upload(c, b)
	size := b.size * l.Kind.Size()
	results := make([][]byte, len(l.outputs))
	for i, o := range l.outputs {
		c.Must(cl.EnqueueFillBuffer(l.queue, o.mem, []byte{poison}, 0, size, nil, nil))
		c.Must(cl.EnqueueNDRangeKernel(l.queue, o.kernel, nil, []int{l.capacity() / l.Widths[i]}, nil, nil, nil))
		if o.staged != nil {
			results[i] = o.staged[:size]
			c.Must(cl.EnqueueReadBuffer(l.queue, o.mem, false, 0, results[i], nil, nil))
		} else {
			results[i] = utest.Must(cl.EnqueueMapBuffer(l.queue, o.mem, false, cl.MapRead, 0, size, nil, nil))
			defer func() { c.Tidy(cl.EnqueueUnmapMemObject(l.queue, o.mem, results[i], nil, nil)) }()
		}
	}
	c.Must(cl.Finish(l.queue))
	return l.judge.batch(b, l.inputs, results)
}
