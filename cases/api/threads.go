package api

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerThreads, "api") }

// Since OpenCL 1.1 every call is thread-safe, but for those that change the arguments of one kernel object.
func registerThreads() {
	for name, body := range map[string]func(*utest.T){
		"own_queues":   launchFromThreads(func(t *utest.T) cl.Queue { return newQueue(t, 0) }),
		"shared_queue": launchFromThreads((*utest.T).Queue),
		"objects":      churnObjects,
		"builds":       buildFromThreads,
		"wake/wait":    wakes(func(l *trackedBuffer, e cl.Event) { utest.Call(l.t, cl.WaitForEvents(e)) }),
		"wake/finish":  wakes(func(l *trackedBuffer, _ cl.Event) { utest.Finish(l.t) }),
		"wake/read":    wakes(func(l *trackedBuffer, _ cl.Event) { l.check("a blocking read") }),
	} {
		utest.Register("api/thread/"+name, body, utest.Needs(openCL11), utest.Group("api/thread"))
	}
}

const threads = 4

func launchFromThreads(queue func(*utest.T) cl.Queue) func(*utest.T) {
	return func(t *utest.T) {
		buffers := lo.Times(threads, func(int) *trackedBuffer { return newTrackedBuffer(t) })
		keys := lo.Times(threads, func(int) []uint32 { return randomWords(t, 24) })
		t.Parallel(threads, func(i int) {
			l, q := buffers[i], queue(t)
			for n, key := range keys[i] {
				l.launch(q, key)
				batch.Advance(l.want, key)
				if n%8 == 7 {
					checkMem(t, fmt.Sprintf("thread %d after %d launches", i, n+1), q, l.buffer.Mem(), l.want)
				}
			}
		})
	}
}

// churnObjects has threads create, use and release objects that all hold on to the same context, queue and buffer.
func churnObjects(t *utest.T) {
	shared, c, q := storage{}.create(t), t.Context(), t.Queue()
	t.Parallel(threads, func(i int) {
		for n := range 100 {
			offset := (i*100 + n) % (mirrorSize - 64)
			own := utest.Must(cl.CreateBuffer(c, cl.MemReadWrite, 64, nil))
			var event cl.Event
			utest.Call(t, shared.mem.Retain())
			utest.Call(t, cl.EnqueueCopyBuffer(q, shared.mem, own, offset, 0, 64, nil, &event))
			utest.Call(t, shared.mem.Release())
			utest.Call(t, event.Release())
			checkMem(t, fmt.Sprintf("thread %d, copy %d", i, n), q, own, shared.want[offset:][:64])
			utest.Call(t, own.Release())
		}
	})
	shared.verify(t, "the threads")
}

// buildFromThreads builds one text with a different definition in each thread, and no program may get another's.
func buildFromThreads(t *utest.T) {
	const source = "kernel void which(global uint *dst) { dst[0] = THREAD; }\n"
	programs := make([]cl.Program, threads)
	t.Parallel(threads, func(i int) { programs[i] = buildProgram(t, t.Context(), source, fmt.Sprint("-D THREAD=", i)) })
	for i, program := range lo.Compact(programs) {
		want := []uint32{uint32(i)}
		dst := utest.CreateOutput(t, want)
		utest.CreateKernelFromProgram(t, program, "which")
		utest.SetArg(t, 0, dst)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "the thread that built the program", dst, want)
	}
}

// wakes blocks one thread in a wait for a launch, and sets the user event that holds the launch from another.
func wakes(wait func(*trackedBuffer, cl.Event)) func(*utest.T) {
	return func(t *utest.T) {
		l, gate := newTrackedBuffer(t), utest.CreateUserEvent(t)
		event := l.advance(t.Queue(), gate)
		var opened atomic.Bool
		t.Parallel(2, func(i int) {
			if i == 0 {
				wait(l, event)
				utest.Expectf(t, opened.Load(), "the wait ended before the user event was set")
				return
			}
			time.Sleep(2 * headStart)
			opened.Store(true)
			utest.SetUserEventStatus(t, gate, cl.Complete)
		})
		l.check("the result")
	}
}
