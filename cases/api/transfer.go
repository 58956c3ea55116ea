package api

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A transfer enqueues one command with drawn arguments on m, does the same to m.want, and describes it.
// other is a second buffer of the same storage.
type transfer struct {
	name   string
	rounds int
	needs  utest.Requirement
	run    func(t *utest.T, m, other *mirror) string
}

var linearTransfers = []transfer{
	{"read", 40, openCL11, readRange},
	{"write", 40, openCL11, writeRange},
	{"copy", 150, openCL11, copyRange},
	{"copy_within", 40, openCL11, copyWithin},
	{"fill", 80, openCL12, fillRange},
	{"map", 40, openCL12, mapRange},
	{"migrate", 8, openCL12, migrate},
	{"kernel", 2, openCL11, advanceMirror},
}

var otherTransfers = []transfer{
	{"read_rect", 60, openCL11, readRect},
	{"write_rect", 60, openCL11, writeRect},
	{"copy_rect", 60, openCL11, copyRect},
	{"mixed", 12, openCL12, mixTransfers},
}

func init() { utest.RegisterLazily(registerTransfer, "api") }

func registerTransfer() {
	for _, x := range slices.Concat(linearTransfers, otherTransfers) {
		for _, s := range storages {
			utest.Register("api/buffer/"+x.name+"/"+s.name, func(t *utest.T) {
				m, other := s.create(t), s.create(t)
				for range x.rounds {
					m.verify(t, x.run(t, m, other))
				}
				other.verify(t, "commands that only read it")
			}, utest.Needs(x.needs), utest.Group("api/buffer"))
		}
	}
}

func coin(t *utest.T) bool { return t.Rand().IntN(2) == 0 }

// complete enqueues a command that is blocking or, as often, one that is not, and then waits for its event.
func complete(t *utest.T, enqueue func(blocking bool, event *cl.Event) error) {
	if coin(t) {
		utest.Call(t, enqueue(true, nil))
		return
	}
	utest.Call(t, cl.WaitForEvents(eventOf(t, func(e *cl.Event) error { return enqueue(false, e) })))
}

func readRange(t *utest.T, m, _ *mirror) string {
	offset, size := span(t, 1)
	what := fmt.Sprintf("a read of %d bytes at %d", size, offset)
	// The bytes around the destination must stay, whatever its alignment.
	margin := 16 + t.Rand().IntN(16)
	got := randomBytes(t, size+2*margin)
	want := slices.Clone(got)
	copy(want[margin:], m.want[offset:][:size])
	complete(t, func(blocking bool, e *cl.Event) error {
		return cl.EnqueueReadBuffer(t.Queue(), m.mem, blocking, offset, got[margin:][:size], nil, e)
	})
	utest.Compare(t, fmt.Sprintf("the host's memory after %s to [%d]", what, margin), got, want)
	return what
}

func writeRange(t *utest.T, m, _ *mirror) string {
	offset, size := span(t, 1)
	data := randomBytes(t, size+16)[t.Rand().IntN(16):][:size]
	copy(m.want[offset:], data)
	blocking := coin(t)
	utest.Call(t, cl.EnqueueWriteBuffer(t.Queue(), m.mem, blocking, offset, data, nil, nil))
	if blocking {
		clear(data) // the memory is the application's again
	}
	return fmt.Sprintf("a write of %d bytes at %d", size, offset)
}

func copyBetween(t *utest.T, src, dst *mirror, from, to, size int) string {
	copy(dst.want[to:], src.want[from:][:size])
	utest.Call(t, cl.EnqueueCopyBuffer(t.Queue(), src.mem, dst.mem, from, to, size, nil, nil))
	return fmt.Sprintf("a copy of %d bytes from %d to %d", size, from, to)
}

func copyRange(t *utest.T, m, other *mirror) string {
	to, size := span(t, 1)
	from := position(t, mirrorSize-size)
	if t.Rand().IntN(4) == 0 { // the same misalignment on both sides allows a path of its own
		from = to % 16
	}
	return copyBetween(t, other, m, from, to, size)
}

// copyWithin copies between ranges of one buffer that may touch, but do not overlap.
func copyWithin(t *utest.T, m, _ *mirror) string {
	size := 1 + t.Rand().IntN(mirrorSize/4)
	from := position(t, mirrorSize-2*size)
	to := from + size + position(t, mirrorSize-2*size-from)
	if coin(t) {
		from, to = to, from
	}
	return copyBetween(t, m, m, from, to, size)
}

func fillRange(t *utest.T, m, _ *mirror) string {
	pattern := randomBytes(t, 1<<t.Rand().IntN(8))
	offset, size := span(t, len(pattern))
	copy(m.want[offset:], slices.Repeat(pattern, size/len(pattern)))
	utest.Call(t, cl.EnqueueFillBuffer(t.Queue(), m.mem, pattern, offset, size, nil, nil))
	clear(pattern) // the driver must have its copy by now
	return fmt.Sprintf("a fill of %d bytes at %d with a pattern of %d", size, offset, len(pattern))
}

func mapRange(t *utest.T, m, _ *mirror) string {
	offset, size := span(t, 1)
	flags := []cl.MapFlags{cl.MapRead, cl.MapWrite, cl.MapRead | cl.MapWrite, cl.MapWriteInvalidateRegion}[t.Rand().IntN(4)]
	what := fmt.Sprintf("a map of %d bytes at %d with flags %d", size, offset, flags)
	var mapped []byte
	complete(t, func(blocking bool, e *cl.Event) (err error) {
		mapped, err = cl.EnqueueMapBuffer(t.Queue(), m.mem, blocking, flags, offset, size, nil, e)
		return err
	})
	if m.host != nil {
		utest.Expectf(t, hostapi.AddressOf(mapped) == hostapi.AddressOf(m.host[offset:]), "%s gave host_ptr%+d, want host_ptr%+d",
			what, int(hostapi.AddressOf(mapped)-hostapi.AddressOf(m.host)), offset)
	}
	// What a plain map for writing leaves alone must stay, so half of it is written.
	written := size / 2
	if flags == cl.MapWriteInvalidateRegion {
		written = size
	} else {
		utest.Compare(t, what, mapped, m.want[offset:][:size])
	}
	if flags != cl.MapRead {
		copy(mapped, randomBytes(t, written))
		copy(m.want[offset:], mapped[:written])
	}
	utest.Call(t, cl.EnqueueUnmapMemObject(t.Queue(), m.mem, mapped, nil, nil))
	return what
}

func migrate(t *utest.T, m, other *mirror) string {
	flags := cl.MigrationFlags(t.Rand().IntN(2)) * cl.MigrateMemObjectHost
	utest.Call(t, cl.EnqueueMigrateMemObjects(t.Queue(), []cl.Mem{m.mem, other.mem}, flags, nil, nil))
	return fmt.Sprintf("a migration with flags %d", flags)
}

func advanceMirror(t *utest.T, m, _ *mirror) string {
	key := t.Rand().Uint32()
	utest.CreateKernel(t, "api/advance")
	utest.SetArgs(t, m.mem, key)
	utest.NDRange(t, utest.Range{items}, nil)
	batch.Advance(utest.View[uint32](m.want)[:items], key)
	return "a kernel"
}

// mixTransfers enqueues every kind of command with no read between them, which would hide a stale copy of the buffer.
func mixTransfers(t *utest.T, m, other *mirror) string {
	var history []string
	for _, i := range t.Rand().Perm(len(linearTransfers)) {
		history = append(history, linearTransfers[i].run(t, m, other))
	}
	return fmt.Sprintf("%q", history)
}
