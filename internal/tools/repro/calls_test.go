package repro_test

import (
	"bytes"
	"strings"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// These cases pass on a right driver. The layer wrong.c, or the macro BUG, fails each.
func init() {
	for name, body := range map[string]func(*utest.T){
		"copy": copyAfterMap, "relay": relay, "own_code": judgeInOwnCode, "status": unevenFill, "answer": contextOfABuffer,
		"event": heldMarker, "link": linkOneObject, "crash": migrateNothing, "printf": printTwice, "overrun": overrun,
		"parts": afterACrash, "callback": afterACallback, "extension": afterAnExtensionsCall,
		"extension_status": bufferWithoutQueues,
	} {
		utest.Register("calls/"+name, body)
	}
}

func bytesBuffer(t *utest.T, text string) *utest.Buffer[byte] {
	return utest.CreateBufferFrom(t, cl.MemReadWrite, []byte(text))
}

func copied(t *utest.T, from *utest.Buffer[byte]) *utest.Buffer[byte] {
	to := bytesBuffer(t, strings.Repeat("-", from.Len()))
	utest.Call(t, cl.EnqueueCopyBuffer(t.Queue(), from.Mem(), to.Mem(), 0, 0, from.Len(), nil, nil))
	return to
}

func copyAfterMap(t *utest.T) {
	utest.CheckBuffer(t, "an unrelated buffer", bytesBuffer(t, "unrelated"), []byte("unrelated"))
	from := bytesBuffer(t, "abcd")
	mapped := utest.Must(cl.EnqueueMapBuffer(t.Queue(), from.Mem(), true, cl.MapWrite, 1, 3, nil, nil))
	mapped[2] = 'z'
	utest.Call(t, cl.EnqueueUnmapMemObject(t.Queue(), from.Mem(), mapped, nil, nil))
	utest.CheckBuffer(t, "the copy", copied(t, from), []byte("abcz"))
}

// relay takes the wrong bytes through the host, where a reproducer must not take them for its own data.
func relay(t *utest.T) {
	last := bytesBuffer(t, "....")
	utest.WriteBuffer(t, last, utest.ReadBuffer(t, copied(t, bytesBuffer(t, "abcd"))))
	utest.CheckBuffer(t, "the end of the relay", last, []byte("abcd"))
}

func judgeInOwnCode(t *utest.T) {
	got := utest.ReadBuffer(t, copied(t, bytesBuffer(t, "abcd")))
	t.Part("blamed", func() {
		if !utest.Expectf(t, bytes.HasSuffix(got, []byte("cd")), "the copy ends badly") {
			utest.Blame(t, got[2:], []byte("cd"))
		}
	})
	t.Part("changed", func() {
		copy(got, bytes.ToUpper(got))
		utest.Compare(t, "the copy in capitals", got, []byte("ABCD"))
	})
}

func unevenFill(t *utest.T) {
	err := cl.EnqueueFillBuffer(t.Queue(), bytesBuffer(t, "abcdefgh").Mem(), []uint32{7}, 0, 6, nil, nil)
	utest.ExpectError(t, "a fill of one and a half patterns", err, cl.InvalidValue)
}

func contextOfABuffer(t *utest.T) {
	utest.ExpectAnswer(t, cl.MemContext, utest.Must(cl.Info(bytesBuffer(t, "abcd").Mem(), cl.MemContext)), t.Context())
}

func heldMarker(t *utest.T) {
	var marker cl.Event
	utest.Call(t, cl.EnqueueMarkerWithWaitList(t.Queue(), []cl.Event{utest.CreateUserEvent(t)}, &marker))
	status := utest.Must(cl.Info(utest.Own(t, marker), cl.EventCommandExecutionStatus))
	utest.ExpectAnswer(t, cl.EventCommandExecutionStatus, status, cl.Queued, cl.Submitted)
}

// afterACallback is in order only because it waits for the callback.
func afterACallback(t *utest.T) {
	var marker cl.Event
	utest.Call(t, cl.EnqueueMarkerWithWaitList(t.Queue(), nil, &marker))
	called := make(chan struct{})
	utest.Call(t, cl.SetEventCallback(utest.Own(t, marker), cl.Complete, func(cl.Event, cl.ExecutionStatus) { close(called) }))
	utest.Call(t, cl.Flush(t.Queue()))
	<-called
	heldMarker(t)
}

// afterAnExtensionsCall wants what only a command buffer has written. PoCL 3.1 has the first revision of those.
func afterAnExtensionsCall(t *utest.T) {
	from := bytesBuffer(t, "....")
	b := utest.Must(clext.CreateCommandBuffer(t.Platform(), []cl.Queue{t.Queue()}, nil))
	t.Cleanup(func() { utest.Call(t, b.Release()) })
	var none cl.Arg
	source := bytesBuffer(t, "abcd")
	utest.Call(t, b.Call("clCommandCopyBufferKHR", none, cl.Word(source.Mem()), cl.Word(from.Mem()), none, none, cl.Word(4), none, none, none, none))
	utest.Call(t, b.Finalize())
	utest.Call(t, b.Enqueue(nil, nil, nil))
	utest.Finish(t)
	utest.CheckBuffer(t, "the copy", copied(t, from), []byte("abcd"))
}

// bufferWithoutQueues fails on any driver.
func bufferWithoutQueues(t *utest.T) { utest.Must(clext.CreateCommandBuffer(t.Platform(), nil, nil)) }

func linkOneObject(t *utest.T) {
	devices := []cl.Device{t.Device()}
	object := utest.Own(t, utest.Must(cl.CreateProgramWithSource(t.Context(), "kernel void nothing(void) {}")))
	compiled := make(chan struct{})
	utest.Call(t, cl.CompileProgram(object, devices, "", nil, func(cl.Program) { close(compiled) }))
	<-compiled
	utest.Assert(t, utest.Own(t, utest.Must(cl.LinkProgram(t.Context(), devices, "", []cl.Program{object}, nil))) != 0)
}

func migrateNothing(t *utest.T) {
	utest.ExpectError(t, "a migration of nothing", cl.EnqueueMigrateMemObjects(t.Queue(), nil, 0, nil, nil), cl.InvalidValue)
}

func afterACrash(t *utest.T) {
	t.IndependentPart("crash", func() { migrateNothing(t) })
	t.IndependentPart("status", func() { unevenFill(t) })
}

func printTwice(t *utest.T) {
	utest.CreateKernelFromSource(t, `kernel void say(int n) { printf("first\n%d\n", n + n * BUG); }`, "say", "")
	for n, want := range []string{"0\n", "1\n"} {
		utest.SetArg(t, 0, int32(n))
		got := utest.CapturePrintf(t, func() { utest.NDRange(t, utest.Range{1}, nil) })
		if !utest.Expectf(t, got == "first\n"+want, "the kernel printed %q", got) {
			utest.BlameLine(t, 1, want)
		}
	}
}

func overrun(t *utest.T) {
	utest.CreateKernelFromSource(t, "kernel void store(global int *p) { p[0] = p[BUG] = 7; }", "store", "")
	out := utest.CreateOutput(t, []int32{7})
	utest.SetArg(t, 0, out)
	utest.NDRange(t, utest.Range{1}, nil)
	utest.CheckBuffer(t, "out", out, []int32{7})
}
