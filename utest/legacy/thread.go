package legacy

import (
	"runtime"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
)

// A Thread is a pthread_t.
type Thread struct {
	done   chan struct{}
	result []byte
}

// StartThread is pthread_create. A failure in the thread fails the case and ends only the thread. The case waits for
// a thread that it has not joined.
func StartThread(t *utest.T, f func(*utest.T, []byte) []byte, arg []byte) *Thread {
	t.Queue() // so that two threads do not each create one
	thread := &Thread{done: make(chan struct{})}
	t.Cleanup(func() { thread.Join() })
	go func() {
		// The test is of calls from different threads, and a goroutine may otherwise run on any.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(thread.done)
		(*harness.Case)(t).Protect(func() { thread.result = f(t, arg) })
	}()
	return thread
}

// Join is pthread_join. It returns what the thread's function did.
func (thread *Thread) Join() []byte {
	<-thread.done
	return thread.result
}
