package api

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A runner makes the calls of a model.
type runner struct {
	c       *harness.Case
	m       *model
	now     *call
	context cl.Context
	device  cl.Device

	lent      [][]byte // to the next call, for as long as that takes
	pinned    runtime.Pinner
	threads   sync.WaitGroup
	callbacks []*callback
	output    *output

	mu     sync.Mutex
	failed bool
}

// run does the steps of a model as far as the first thing that is wrong, and reports whether nothing was.
func (m *model) run(c *harness.Case) (passed bool) {
	if !m.since(1, 2) {
		c.Skipf("needs OpenCL 1.2")
	}
	m.requireExtensions(c)
	m.end()
	r := &runner{c: c, m: m, device: c.Session().Device}
	defer r.cleanUp()
	if shared := r.sharedPrograms(); len(shared) > mostSharedPrograms {
		r.must(shared.Release())
	}
	if m.context == nil {
		r.open(c.Context())
	}
	for _, r.now = range m.calls {
		r.do(r.now)
	}
	r.checkOutputEnds()
	r.awaitCallbacks(ofEvent)
	r.releaseAll(r.must)
	r.awaitCallbacks(ofMemory)
	r.noteKeptMemory()
	c.Checked()
	return !r.hasFailed()
}

func (r *runner) open(context cl.Context) {
	r.context = context
	r.createQueue(r.m.firstQueue, false)
}

// pause is long enough for a driver to run a small command that it should hold back, or to return from a wait too soon.
const pause = time.Millisecond

func (r *runner) do(c *call) {
	for _, q := range c.flushes {
		r.call("clFlush", cl.Word(q.handle))
	}
	if len(c.setByThread) > 0 {
		r.threads.Go(func() { r.setMeanwhile(c.setByThread) })
	}
	c.run(r)
	if v, ok := c.made.(*view); ok {
		v.hold(1)
	}
	for _, user := range c.setByThread {
		if c.awaited.has(user.index) && !user.isSet.Load() {
			r.wrong(c, "the wait", "a return before user event "+user.id.String()+" was set", "it to block")
		}
	}
	// The memory comes first, since a query gives a late command the time to catch up.
	for _, e := range slices.Backward(c.nowDone) {
		if e.whenDone != nil {
			e.whenDone()
			e.whenDone = nil
		}
	}
	for _, e := range slices.Backward(c.nowComplete) {
		if e.handle != 0 && r.m.constructs[statuses.name] {
			expectAny(r, "it has waited for "+e.id.String(), cl.Event(e.handle), cl.EventCommandExecutionStatus, cl.Complete)
		}
	}
	r.threads.Wait()
	r.stopIfFailed()
}

func (r *runner) setMeanwhile(events []*command) {
	for i, e := range events {
		if i == 0 || i == len(events)-1 {
			time.Sleep(pause)
		}
		r.setAside(e)
	}
}

// setAside sets a user event, on any thread, unless that has been done.
func (r *runner) setAside(e *command) {
	if e.isSet.Swap(true) {
		return
	}
	if err := cl.SetUserEventStatus(cl.Event(e.handle), cl.Complete); err != nil {
		r.fail(harness.FailureOf(err))
	}
}

// failFirst lets record report a failure, on any thread, if that is the sequence's first.
func (r *runner) failFirst(record func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.failed {
		record()
	}
	r.failed = true
}

func (r *runner) fail(f result.Failure) { r.failFirst(func() { r.c.Fail(f) }) }

// failAt is fail for a byte of the host's memory, which a reproducer then checks.
func (r *runner) failAt(f result.Failure, host []byte, offset int, want byte) {
	f.Kind, f.Got, f.Want = result.WrongValue, fmt.Sprintf("%#02x", host[offset]), fmt.Sprintf("%#02x", want)
	r.failFirst(func() {
		r.c.Fail(f)
		r.c.Sight(harness.Sighting{All: host, Offset: offset, Size: 1, Allowed: [][]byte{{want}}})
	})
}

func (r *runner) hasFailed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failed
}

// stopped is the panic that ends a run whose failure has been recorded.
type stopped struct{}

func (r *runner) stopIfFailed() {
	if r.hasFailed() {
		panic(stopped{})
	}
}

func (c *call) about(what string) string { return fmt.Sprintf("%v %s: %s", c.ID, c.Op, what) }

func (r *runner) wrong(c *call, what, got, want string) {
	r.fail(result.Failure{Kind: result.WrongValue, What: c.about(what), Got: got, Want: want})
}

func (r *runner) platform() cl.Platform { return r.c.Session().Caps.Platform }

func (r *runner) must(err error) {
	if err == nil {
		return
	}
	const muchMemory, manyCalls = 16 << 20, 200
	large := r.m.allocated > muchMemory || len(r.m.calls) > manyCalls
	if large && harness.IsShortage(err) || errors.Is(err, cl.ErrMissing) && r.now != nil && r.now.has(deprecated) {
		r.c.Skipf("%v", err)
	}
	f := harness.FailureOf(err)
	if r.now != nil {
		f.What = fmt.Sprint(r.now.ID, " ", r.now.Op)
	}
	r.fail(f)
	r.stopIfFailed()
}

func ask[O cl.Object, V any](r *runner, object O, q cl.Query[O, V]) V {
	v, err := cl.Info(object, q)
	r.must(err)
	return v
}

// expect checks the answer to a query.
func expect[O cl.Object, V comparable](r *runner, object O, q cl.Query[O, V], want V) {
	expectAny(r, "", object, q, want)
}

func expectAny[O cl.Object, V comparable](r *runner, about string, object O, q cl.Query[O, V], allowed ...V) {
	if got := ask(r, object, q); !slices.Contains(allowed, got) {
		r.failFirst(func() {
			utest.ExpectAnswer((*utest.T)(r.c), q, got, allowed...)
			r.c.Explain(strings.TrimSuffix(r.now.about(about), ": "))
		})
	}
}

// The host's memory holds poison before a command writes it, and garbage once the driver has no more right to it.
const poison, garbage = 0xA5, 0xEE

func overwrite(data []byte) { fill(data, []byte{garbage}) }

// lend passes a copy of a list, which is overwritten when the call returns.
func lend[E any](r *runner, list ...E) cl.Arg { return cl.Slice(lendSlice(r, list)) }

// lendSlice is lend for a call of a typed binding.
func lendSlice[E any](r *runner, list []E) []E {
	list = slices.Clone(list)
	r.lent = append(r.lent, icd.View[byte](list))
	return list
}

func (r *runner) returned(err error) {
	r.must(err)
	for _, data := range r.lent {
		overwrite(data)
	}
	r.lent = r.lent[:0]
}

func (r *runner) call(name string, args ...cl.Arg) { r.returned(cl.Call(name, args...)) }

func (r *runner) create(name string, args ...cl.Arg) uintptr {
	handle, err := cl.Create[uintptr](name, args...)
	r.returned(err)
	return handle
}

func handles(events []*command) []uintptr {
	return lo.Map(events, func(e *command, _ int) uintptr { return e.handle })
}

// eventResult is where the current command's event goes, if it has one.
func (r *runner) eventResult() *uintptr {
	if e := r.now.command; e.hasEvent {
		return &e.handle
	}
	return nil
}

// commandArgs puts the current command's queue before its own arguments, and its wait list and event after them.
func (r *runner) commandArgs(args ...cl.Arg) []cl.Arg {
	c := r.now
	return slices.Concat([]cl.Arg{cl.Word(c.command.queue.handle)}, args,
		[]cl.Arg{cl.Word(len(c.waitList)), lend(r, handles(c.waitList)...), cl.Pointer(r.eventResult())})
}

// enqueue gives the current command to its queue, or to its command buffer.
func (r *runner) enqueue(name string, args ...cl.Arg) {
	if r.now.recorded != nil {
		r.record(name, args)
		return
	}
	r.call(name, r.commandArgs(args...)...)
	r.checkEvent()
}

// enqueueWith is enqueue for a call of a typed binding.
func (r *runner) enqueueWith(call func(q cl.Queue, wait []cl.Event, event *cl.Event) error) {
	e := r.now.command
	wait := lo.Map(r.now.waitList, func(earlier *command, _ int) cl.Event { return cl.Event(earlier.handle) })
	var event *cl.Event
	if e.hasEvent {
		event = new(cl.Event)
	}
	r.returned(call(cl.Queue(e.queue.handle), lendSlice(r, wait), event))
	e.handle = uintptr(lo.FromPtr(event))
	r.checkEvent()
}

func (r *runner) checkEvent() {
	if e := r.now.command; e.hasEvent && e.handle == 0 {
		r.wrong(r.now, "the event", "null", "an event")
		r.stopIfFailed()
	}
}

func (c *call) blocking() cl.Arg { return cl.Word(lo.Ternary(c.has(nonBlocking), 0, 1)) }

// hostMemory returns memory that lasts until the sequence ends, and begins some bytes past a multiple of alignment.
func (r *runner) hostMemory(size, alignment, past int) []byte {
	data := make([]byte, size+alignment+past)
	r.pinned.Pin(&data[0])
	skip := alignment - int(cl.Slice(data).Value()%uintptr(alignment))
	return data[skip+past:][:size:size]
}

// compare checks a box of the host's memory against the model's values.
func (r *runner) compare(c *call, host []byte, b box, want values) {
	got := b.pack(host)
	if bytes.Equal(got, want.data) {
		return
	}
	f, first := result.Failure{What: c.about("the bytes"), Total: len(got)}, 0
	for i := range got {
		if got[i] == want.data[i] || want.undefined != nil && want.undefined[i] != 0 {
			continue
		}
		if f.Wrong++; f.Wrong == 1 {
			f.Place, first = fmt.Sprint("byte ", i), i
		}
	}
	if f.Wrong > 0 {
		row := first / b.extent[0]
		r.failAt(f, host, b.offset+row/b.extent[1]*b.slicePitch+row%b.extent[1]*b.rowPitch+first%b.extent[0], want.data[first])
	}
}

// checkUntouched checks that the host's memory still holds poison outside a box.
func (r *runner) checkUntouched(c *call, host []byte, b box) {
	check := func(from, to int) {
		if gap := host[from:to]; bytes.Count(gap, []byte{poison}) != len(gap) {
			at := from + slices.IndexFunc(gap, func(b byte) bool { return b != poison })
			what := c.about(fmt.Sprintf("byte %d of the host's memory, which is outside the region", at))
			r.failAt(result.Failure{What: what}, host, at, poison)
		}
	}
	end := 0
	for _, offset := range b.rows() {
		check(end, offset)
		end = offset + b.extent[0]
	}
	check(end, len(host))
}

// cleanUp ends a run. After a failure or a skip, commands may still be using the host's memory.
func (r *runner) cleanUp() {
	p := recover()
	r.threads.Wait()
	if p != nil {
		r.failFirst(func() {}) // what goes wrong from here on says nothing new
		r.drain()
		r.releaseAll(func(error) {})
	}
	r.output.close(r.c)
	for _, waiting := range r.callbacks {
		if !waiting.wasCalled() {
			r.c.Session().Taint() // it may yet be called, in the middle of another case
		}
	}
	r.pinned.Unpin()
	if p != nil && p != (stopped{}) {
		panic(p)
	}
}

func (r *runner) drain() {
	for _, e := range r.m.commands {
		if e.queue == nil && e.handle != 0 {
			r.setAside(e)
		}
	}
	held := lo.Filter(r.m.queues, func(q *queue, _ int) bool { return q.handle != 0 })
	for _, q := range held {
		_ = cl.Flush(cl.Queue(q.handle))
	}
	for _, q := range held {
		_ = cl.Finish(cl.Queue(q.handle))
	}
	for _, e := range r.m.commands {
		if e.queue != nil && e.queue.handle == 0 && e.handle != 0 {
			_ = cl.WaitForEvents(cl.Event(e.handle))
		}
	}
}

func (ref *reference) release() error {
	handle := ref.handle
	if handle == 0 || ref.noun == "" {
		return nil
	}
	ref.handle = 0
	return ref.call("clRelease", handle)
}

// call makes the call that retains or releases a handle.
func (ref *reference) call(verb string, handle uintptr) error {
	if ref.platform != 0 {
		return cl.CallExtension(ref.platform, verb+ref.noun, cl.Word(handle))
	}
	return cl.Call(verb+ref.noun, cl.Word(handle))
}

// releaseAll releases what the steps have not, the newest first.
func (r *runner) releaseAll(report func(error)) {
	for _, e := range r.m.commands {
		report(e.release())
	}
	for _, b := range r.m.commandBuffers { // before the arguments of their kernels
		report(b.release())
	}
	for _, o := range slices.Backward(r.m.made) {
		if v, ok := o.(*view); ok && v.kind.isBlock() && v.handle != 0 {
			report(r.free(v))
		}
		report(release(o))
	}
	report(r.m.firstQueue.release())
}
