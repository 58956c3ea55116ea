package accuracy

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A pipeline takes one batch at a time through the device, on a queue of its own. There are more pipelines than cores, so that
// while some wait for a kernel or a transfer the rest check their results.
type pipeline struct {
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

func own[H interface{ Release() error }](p *pipeline, handle H) H {
	p.undo = append(p.undo, handle.Release)
	return handle
}

// sharesMemory reports whether mapping a device's buffer costs no copy.
func sharesMemory(caps *cl.Caps) bool { return caps.Kind&cl.DeviceTypeCPU != 0 }

// open creates the pipeline's objects. Like every method here, it stops the case if a call fails.
func (p *pipeline) open(c *harness.Case, program cl.Program, mapResults bool) {
	p.queue = own(p, c.NewQueue())
	buffer := func(flags cl.MemFlag, elementSize int) cl.Mem {
		c.RequireAllocation("a buffer", p.capacity()*elementSize)
		return own(p, utest.Must(cl.CreateBuffer(c.Context(), flags, p.capacity()*elementSize, nil)))
	}
	if !p.sweeps32Bits() {
		p.inputs = make([]input, p.capacity())
		for _, o := range p.form.Operands {
			p.operands = append(p.operands, buffer(cl.MemReadOnly, o.Kind.Size()))
		}
	}
	for _, width := range p.Widths {
		o := output{kernel: own(p, utest.Must(cl.CreateKernel(program, kernelName(width)))), mem: buffer(cl.MemReadWrite, p.result.Size())}
		for i, mem := range append([]cl.Mem{o.mem}, p.operands...) {
			harness.Must(cl.SetKernelArg(o.kernel, i, mem))
		}
		if !mapResults {
			// A driver's own host memory is the only kind that a GPU can write at the full speed of its bus.
			pinned := buffer(cl.MemReadWrite|cl.MemAllocHostPtr, p.result.Size())
			o.staged = utest.Must(cl.EnqueueMapBuffer(p.queue, pinned, true, cl.MapRead|cl.MapWrite, 0, p.capacity()*p.result.Size(), nil, nil))
			p.undo = append(p.undo, func() error { return cl.EnqueueUnmapMemObject(p.queue, pinned, o.staged, nil, nil) })
		}
		p.outputs = append(p.outputs, o)
	}
}

func (p *pipeline) release() (err error) {
	for _, undo := range slices.Backward(p.undo) {
		err = cmp.Or(err, cl.Finish(p.queue), undo())
	}
	return err
}

// upload gives the device the inputs of a batch.
func (p *pipeline) upload(c *harness.Case, b batch) {
	if p.sweeps32Bits() {
		for _, o := range p.outputs {
			harness.Must(cl.SetKernelArg(o.kernel, 1, uint32(p.swept(b.first)[0])))
			harness.Must(cl.SetKernelArg(o.kernel, 2, p.Stride))
		}
		return
	}
	p.generate(p.inputs[:b.size], b.first, c.Session().Rand(p.seedName(b)))
	for j, mem := range p.operands {
		kind := p.form.Operands[j].Kind
		data := make([]byte, len(p.inputs)*kind.Size())
		for i := range p.inputs {
			kind.Store(data[i*kind.Size():], p.inputs[i][j])
		}
		harness.Must(cl.EnqueueWriteBuffer(p.queue, mem, true, 0, data, nil, nil))
	}
}

func (p *pipeline) fillWithPoison(caps *cl.Caps, mem cl.Mem, size int) error {
	if caps.Version < cl.MakeVersion(1, 2) {
		return cl.EnqueueWriteBuffer(p.queue, mem, true, 0, bytes.Repeat([]byte{poison}, size), nil, nil)
	}
	return cl.EnqueueFillBuffer(p.queue, mem, []byte{poison}, 0, size, nil, nil)
}

// run returns a tally for each width, for each stretch of a batch.
func (p *pipeline) run(c *harness.Case, b batch) (stretches [][]tally) {
	if p.judge.judgesAny(b) {
		p.upload(c, b)
		p.launch(c, b, func(results [][]byte) { stretches = p.judge.batch(b, p.inputs, results) })
	}
	return stretches
}

// launch computes the results of the uploaded batch at each width, and lends them to a function.
func (p *pipeline) launch(c *harness.Case, b batch, use func(results [][]byte)) {
	size := b.size * p.result.Size()
	results := make([][]byte, len(p.outputs))
	for i, o := range p.outputs {
		harness.Must(p.fillWithPoison(c.Session().Caps, o.mem, size))
		harness.Must(cl.EnqueueNDRangeKernel(p.queue, o.kernel, nil, []int{p.capacity() / p.Widths[i]}, nil, nil, nil))
		if o.staged != nil {
			results[i] = o.staged[:size]
			harness.Must(cl.EnqueueReadBuffer(p.queue, o.mem, false, 0, results[i], nil, nil))
		} else {
			results[i] = utest.Must(cl.EnqueueMapBuffer(p.queue, o.mem, false, cl.MapRead, 0, size, nil, nil))
			defer func() { c.ReportCleanupError(cl.EnqueueUnmapMemObject(p.queue, o.mem, results[i], nil, nil)) }()
		}
	}
	harness.Must(cl.Finish(p.queue))
	use(results)
}
