package repro

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A recorder watches a case's OpenCL calls, in its worker, and writes the journal.
type recorder struct {
	c       *harness.Case
	journal *gob.Encoder
	err     error // the first in writing that

	mu       sync.Mutex
	sources  map[cl.Program]string
	built    map[cl.Program]int
	kernels  map[cl.Kernel]*kernel
	objects  map[cl.Mem]*object
	samplers map[cl.Sampler]bool
	// stopped is why no more launches are recorded.
	stopped error

	programs, memories, launches, size int
}

type kernel struct {
	program   cl.Program
	name      string
	arguments map[int]argument
	opaque    bool // it was given something other than by clSetKernelArg
}

func newRecorder(journal *gob.Encoder) *recorder {
	return &recorder{
		journal: journal, sources: map[cl.Program]string{}, built: map[cl.Program]int{}, kernels: map[cl.Kernel]*kernel{},
		objects: map[cl.Mem]*object{}, samplers: map[cl.Sampler]bool{},
	}
}

func (r *recorder) write(e entry) { r.err = cmp.Or(r.err, r.journal.Encode(e)) }

// A call is an intercepted one.
type call struct {
	name    string
	args    []icd.Arg
	proceed func() (uintptr, error)
}

func (c call) word(i int) uintptr { return c.args[i].Value() }

// failure words a status as the binding does, or returns "".
func (c call) failure(status uintptr) string {
	if cl.Status(status) == cl.Success {
		return ""
	}
	return fmt.Sprintf("%s: %v", c.name, cl.Status(status))
}

// handlers go by the start of a call's name. The recorder itself makes none of these calls.
var handlers = []struct {
	prefixes []string
	handle   func(*recorder, call) (uintptr, error)
}{
	{[]string{"clCreateProgram", "clLinkProgram"}, (*recorder).createProgram},
	{[]string{"clBuildProgram"}, (*recorder).build},
	{[]string{"clCreateKernel", "clCloneKernel"}, (*recorder).createKernel},
	{[]string{"clSetKernel"}, (*recorder).setArgument},
	{[]string{"clCreateBuffer", "clCreateSubBuffer", "clCreateImage", "clCreatePipe", "clCreateSampler"}, (*recorder).createObject},
	{[]string{"clEnqueueWrite", "clEnqueueCopy", "clEnqueueFill"}, (*recorder).transfer},
	{[]string{"clEnqueueNDRangeKernel", "clEnqueueTask"}, (*recorder).launch},
	{[]string{"clCreateUserEvent"}, func(r *recorder, c call) (uintptr, error) {
		r.stopped = errors.New("it holds commands back with a user event") // reading an argument could wait for ever
		return c.proceed()
	}},
}

// watch is an icd.Interceptor.
func (r *recorder) watch(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	for _, h := range handlers {
		if slices.ContainsFunc(h.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			r.mu.Lock()
			defer r.mu.Unlock()
			return h.handle(r, call{name, args, func() (uintptr, error) {
				// A call may block on another thread of the case, or call back into it.
				r.mu.Unlock()
				defer r.mu.Lock()
				return proceed()
			}})
		}
	}
	return proceed()
}

func (r *recorder) createProgram(c call) (uintptr, error) {
	handle, err := c.proceed()
	p := cl.Program(handle) // perhaps the address of one since released
	delete(r.sources, p)
	delete(r.built, p)
	if n := int(uint32(c.word(1))); handle != 0 && c.name == "clCreateProgramWithSource" {
		lengths := icd.Memory[int](c.word(3), n)
		for i, text := range icd.Memory[uintptr](c.word(2), n) {
			if lengths != nil && lengths[i] != 0 {
				r.sources[p] += string(icd.Memory[byte](text, lengths[i]))
			} else {
				r.sources[p] += icd.GoString(text)
			}
		}
	}
	return handle, err
}

func (r *recorder) build(c call) (uintptr, error) {
	p := cl.Program(c.word(0))
	source, ok := r.sources[p]
	if !ok {
		r.write(entry{UnrecordedBuild: true})
		return c.proceed()
	}
	r.beginBuild(p, program{Source: source, Options: icd.GoString(c.word(3))})
	status, err := c.proceed()
	r.write(entry{End: &end{Error: c.failure(status)}})
	return status, err
}

func (r *recorder) beginBuild(handle cl.Program, p program) {
	r.built[handle] = r.programs
	r.programs++
	r.write(entry{Build: &p})
}

// addRouted is told of a program once its whole route has succeeded. A failure on the way is left to the record of calls.
func (r *recorder) addRouted(handle cl.Program, text, options string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.beginBuild(handle, program{text, options, r.c.Session().Route})
	r.write(entry{End: &end{}})
}

func (r *recorder) createKernel(c call) (uintptr, error) {
	handle, err := c.proceed()
	switch c.name {
	case "clCreateKernel":
		k := &kernel{program: cl.Program(c.word(0)), name: icd.GoString(c.word(1)), arguments: map[int]argument{}}
		r.kernels[cl.Kernel(handle)] = k
		if status := icd.Memory[int32](c.word(2), 1); handle == 0 && status != nil {
			r.refused(k, c.failure(uintptr(status[0])))
		}
	case "clCloneKernel":
		delete(r.kernels, cl.Kernel(handle))
	default:
		for _, k := range icd.Memory[cl.Kernel](c.word(2), int(uint32(c.word(1)))) {
			delete(r.kernels, k)
		}
	}
	return handle, err
}

func (r *recorder) setArgument(c call) (uintptr, error) {
	status, err := c.proceed()
	k := r.kernels[cl.Kernel(c.word(0))]
	switch {
	case k == nil:
	case c.name != "clSetKernelArg":
		k.opaque = true
	default:
		a := argument{Index: int(c.word(1)), Size: int(c.word(2))}
		const largest = 1 << 16 // beyond any device's parameters; a case that gives more does so to be refused
		if a.Size < 0 || a.Size > largest && c.word(3) != 0 {
			break
		}
		a.Value = bytes.Clone(icd.Memory[byte](c.word(3), a.Size))
		if failure := c.failure(status); failure == "" {
			k.arguments[a.Index] = a
		} else {
			r.refused(&kernel{program: k.program, name: k.name, arguments: map[int]argument{a.Index: a}}, failure)
		}
	}
	return status, err
}

// refused records a failure to create a kernel or to set an argument, as a launch that never began.
func (r *recorder) refused(k *kernel, failure string) {
	if l, _, err := r.describe(k, r.c.Queue()); err == nil {
		r.begin(l)
		r.write(entry{End: &end{Error: failure}})
	}
}

func (r *recorder) begin(l launch) int {
	r.write(entry{Launch: &l})
	r.launches++
	return r.launches - 1
}

// describe returns a kernel with its arguments as they are now, and the objects among them.
func (r *recorder) describe(k *kernel, queue cl.Queue) (l launch, objects []*object, err error) {
	if k == nil || k.opaque {
		return l, nil, errors.New("its kernel takes shared virtual memory, or was not made by clCreateKernel")
	}
	var recorded bool
	l.Program, recorded = r.built[k.program]
	if !recorded {
		return l, nil, errors.New("the case itself has linked its program, or made it from a binary")
	}
	if r.stopped != nil {
		return l, nil, r.stopped
	}
	l.Kernel = k.name
	for _, index := range slices.Sorted(maps.Keys(k.arguments)) {
		a := k.arguments[index]
		if o := r.objects[cl.Mem(a.handle())]; o != nil {
			if err = r.snapshot(o, queue, objects); err != nil {
				return l, nil, fmt.Errorf("argument %d of its kernel %w", index, err)
			}
			a.IsMemory, a.Memory, a.Value, objects = true, o.memory, nil, append(objects, o)
		} else if s := cl.Sampler(a.handle()); r.samplers[s] {
			if a.Sampler, err = describeSampler(s); err != nil {
				return l, nil, err
			}
		}
		l.Arguments = append(l.Arguments, a)
	}
	return l, objects, nil
}

// handle returns a value that has a handle's size, or zero.
func (a argument) handle() uintptr {
	if len(a.Value) != icd.SizeOf[uintptr]() {
		return 0
	}
	return icd.View[uintptr](a.Value)[0]
}

func (r *recorder) launch(c call) (uintptr, error) {
	queue, k := cl.Queue(c.word(0)), r.kernels[cl.Kernel(c.word(1))]
	l, objects, err := r.describe(k, queue)
	if err != nil {
		// Whichever objects the launch takes, what they hold is no longer a recorded launch's doing.
		for _, o := range r.objects {
			o.unknown = err
		}
		r.write(entry{Unrecorded: true})
		return c.proceed()
	}
	l.Global, l.Local = []int{1}, []int{1}
	if c.name != "clEnqueueTask" {
		sizes := func(i int) []int { return slices.Clone(icd.Memory[int](c.word(i), int(min(c.word(2), 3)))) }
		l.Offset, l.Global, l.Local = sizes(3), sizes(4), sizes(5)
	}
	index := r.begin(l)
	status, err := c.proceed()
	e := end{Error: c.failure(status)}
	if e.Error == "" {
		// Reading waits for the kernel, so that a crash in it comes while it is the journal's last step.
		for _, o := range objects {
			if o.afterLaunch(queue, index) {
				e.Changed = append(e.Changed, o.memory)
			}
		}
	}
	r.write(entry{End: &e})
	return status, err
}

// addFailure is told of each failure as it happens.
func (r *recorder) addFailure(f result.Failure) {
	if f.Kind != result.WrongStatus && f.Kind != result.FailedBuild {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.write(entry{Failure: &f})
}

// addEvidence is told of a wrong result while the case still has its objects.
func (r *recorder) addEvidence(w harness.Evidence) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := r.objects[w.Result.Mem]
	if o == nil || o.unknown != nil {
		return
	}
	f := wrongValue{
		Part: w.Part, Summary: w.Summary, Alone: w.Alone, Launch: o.launch, Kind: w.Kind, Answers: w.Answers,
		Result: span{o.memory, w.Result.Offset, w.Kind.Size()}, OperandKind: w.OperandKind,
	}
	for _, s := range w.Operands {
		if operand := r.objects[s.Mem]; operand != nil && operand.data != nil {
			f.Operands = append(f.Operands, span{operand.memory, s.Offset, s.Size})
		}
	}
	r.write(entry{WrongValue: &f})
}
