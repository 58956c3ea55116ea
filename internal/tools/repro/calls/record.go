package calls

import (
	"cmp"
	"encoding/gob"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// Recording stops at these.
const (
	mostCalls = 100_000
	mostData  = 256 << 20
)

// A Recorder watches a case in its worker, and writes the journal. It makes no call of its own.
type Recorder struct {
	mu      sync.Mutex
	journal *gob.Encoder
	err     error // the first in writing that

	Log
	written  int // how many of the objects the journal has
	size     int // of their data
	underWay int

	handles map[uint64]ID     // by address: the last that was made there
	limits  map[uint64]uint32 // by value: the last query of the device that gave it
	blocks  []*block          // those that the driver writes, the newest last
	pending map[ID][]int      // each queue's commands that are not known to have ended

	failure    result.Failure  // the case's last
	hasSymptom map[string]bool // by part
}

// NewRecorder returns one for a case that has made no call yet.
func NewRecorder(journal io.Writer, s *harness.Session) *Recorder {
	r := &Recorder{
		journal: gob.NewEncoder(journal), Log: newLog(), pending: map[ID][]int{}, hasSymptom: map[string]bool{},
		handles: map[uint64]ID{uint64(s.Caps.Platform): Platform, uint64(s.Device): Device},
		limits:  map[uint64]uint32{s.Caps.MaxAllocation: uint32(cl.DeviceMaxMemAllocSize)},
	}
	r.written = len(r.objects)
	return r
}

// Setup returns that with which to run the case.
func (r *Recorder) Setup() harness.Setup {
	return harness.Setup{Watch: r.watch, OnFailure: r.addFailure, OnSighting: r.addSighting}
}

// Err returns the first error in writing the journal.
func (r *Recorder) Err() error { return r.err }

func (r *Recorder) write(e entry) {
	e.Objects, r.written = r.objects[r.written:], len(r.objects)
	r.add(e)
	r.err = cmp.Or(r.err, r.journal.Encode(e))
}

func (r *Recorder) watch(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	// No lock is held in the call, which may wait for another thread of the case, or call back into it.
	index, ok := r.begin(name, args)
	returned, err := proceed()
	if ok {
		r.end(index, args, returned)
	}
	return returned, err
}

func (r *Recorder) begin(name string, args []icd.Arg) (index int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	size := r.size
	for _, a := range args {
		size += len(a.Bytes())
	}
	if r.stopped == "" && (len(r.calls) >= mostCalls || size > mostData) {
		r.write(entry{Stopped: fmt.Sprintf("the case makes over %d calls, or moves over %d MiB", mostCalls, mostData>>20)})
	}
	if r.stopped != "" {
		return 0, false
	}
	r.size = size
	c := r.describe(name, args)
	r.write(entry{Begin: &c, Overlap: r.underWay > 0})
	r.underWay++
	return len(r.calls) - 1, true
}

func (r *Recorder) newObject(o Object) ID {
	o.Maker = len(r.calls)
	r.objects = append(r.objects, o)
	return ID(len(r.objects) - 1)
}

func (r *Recorder) describe(name string, args []icd.Arg) Call {
	c := Call{Name: name}
	s := c.Signature()
	if s == nil || len(args) != len(s.Params) {
		c.Obstacle = "is no call of the core API"
		return c
	}
	for i, v := range s.Decode(args) {
		c.Args = append(c.Args, r.argument(&c, v, args[i].Bytes()))
	}
	if s.Returns != clcall.ReturnsStatus && s.Returns != clcall.ReturnsNothing {
		c.Makes = r.newObject(Object{Type: s.Returns})
	}
	const programBinaries = 0x1166
	switch {
	case name == "clEnqueueUnmapMemObject":
		r.unmap(&c)
	case name == "clGetProgramInfo" && c.Arg("param_name").Word == programBinaries:
		c.Obstacle = "asks for a program's binaries"
	case name == "clSetKernelExecInfo" && cl.ExecInfo(c.Arg("param_name").Word) == cl.KernelExecInfoSVMPtrs &&
		slices.ContainsFunc(icd.View[uint64]([]byte(c.Arg("param_value").Data)), isAddress):
		c.Obstacle = "gives a kernel shared virtual memory"
	}
	return c
}

// isAddress tells one from a small number that a case gives in its place, to see it refused.
func isAddress(word uint64) bool { return word >= 1<<16 }

// argument puts objects in the place of a value's addresses. data is the memory that it points to.
func (r *Recorder) argument(c *Call, v clcall.Value, data []byte) Arg {
	a := Arg{Value: v}
	a.Value.Items = nil
	for _, item := range v.Items {
		a.Items = append(a.Items, r.argument(c, item, nil))
	}
	if v.IsNull() {
		return a
	}
	var known bool
	switch v.Kind {
	case clcall.Number:
		a.Beyond, known = r.limits[v.Word-1], true
	case clcall.Handle:
		a.Object = r.handles[v.Word]
	case clcall.Results:
		if clcall.Noun(v.Type) == "" {
			a.Object = r.newBlock(Answer, data).id
			break
		}
		for range icd.View[uint64](data) {
			a.Items = append(a.Items, Arg{Value: clcall.Value{Kind: clcall.Handle, Type: v.Type}, Object: r.newObject(Object{Type: v.Type})})
		}
	case clcall.Bytes:
		if c.Name == "clSetKernelArg" && len(data) == 8 {
			a.Object = r.handles[icd.View[uint64](data)[0]]
		}
		known = len(data) > 0
	case clcall.Input, clcall.Output, clcall.Address:
		r.locate(c, &a, data)
	case clcall.String, clcall.Binary, clcall.Callback, clcall.UserData, clcall.ErrorCode:
		known = true
	}
	if !known && a.Object == 0 && a.Items == nil && isAddress(v.Word) {
		c.Obstacle = fmt.Sprintf("takes an address, %s, that means nothing in another process", cmp.Or(v.Name, "in a list"))
	}
	return a
}

func (r *Recorder) end(index int, args []icd.Arg, returned uintptr) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.underWay--
	c := r.calls[index]
	if c.Args == nil {
		r.write(entry{End: &end{Call: index}})
		return
	}
	status := cl.Status(c.Signature().Status(args, returned))
	r.write(entry{End: &end{index, status}})
	if c.Makes != 0 && returned != 0 {
		r.noteMade(c, returned)
	}
	if status != cl.Success {
		r.settle(index)
		return
	}
	for i, a := range c.Args {
		if a.Kind == clcall.Results && a.Items != nil {
			for n, handle := range icd.View[uint64](args[i].Bytes()) {
				// The recorded device stays the reproducer's device, wherever a list has it.
				if id := r.handles[handle]; handle != 0 && id != Platform && id != Device {
					r.handles[handle] = a.Items[n].Object
				}
			}
		}
	}
	r.follow(index)
	if answer := r.block(c.Arg("param_value").Object); c.Name == "clGetDeviceInfo" && answer != nil && len(answer.live) == 8 {
		const leastLimit = 64 // below which a number may be one more than an answer by chance
		if limit := icd.View[uint64](answer.live)[0]; limit >= leastLimit {
			r.limits[limit] = uint32(c.Arg("param_name").Word)
		}
	}
}

func (r *Recorder) noteMade(c Call, address uintptr) {
	switch kind := r.objects[c.Makes].Type; kind {
	case Mapping, Allocation:
		r.addDriversBlock(c, address)
	default:
		r.handles[uint64(address)] = c.Makes
	}
}

// follow works out which commands have ended, now that a call has succeeded.
func (r *Recorder) follow(index int) {
	c := r.calls[index]
	if c.isCommand() {
		r.pending[c.queue()] = append(r.pending[c.queue()], index)
		r.markPending(index)
	}
	switch {
	case c.isQuery():
		r.settle(index)
	case c.Has("blocking"):
		r.ended(index)
	case c.Name == "clWaitForEvents":
		r.eventsEnded(c.Arg("event_list"))
	case c.Name == "clFinish":
		for _, command := range slices.Clone(r.pending[c.queue()]) {
			r.ended(command)
		}
	}
}

func (r *Recorder) eventsEnded(list Arg) {
	for _, event := range list.Items {
		if event.Object != 0 {
			r.ended(r.objects[event.Object].Maker)
		}
	}
}

// ended notes the end of a command, and of all that it waited for.
func (r *Recorder) ended(command int) {
	queue := r.calls[command].queue()
	commands := r.pending[queue]
	at, ok := slices.BinarySearch(commands, command)
	if !ok {
		return
	}
	first := at
	if r.isInOrder(queue) {
		first = 0
	}
	over := slices.Clone(commands[first : at+1])
	r.pending[queue] = slices.Delete(commands, first, at+1)
	for _, i := range over {
		r.settle(i)
		r.eventsEnded(r.calls[i].Arg("event_wait_list"))
	}
}
