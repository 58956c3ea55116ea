package opencl2

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// run is how many packets a work-item moves.
const run = 4

type record struct {
	Tag   uint8
	_     uint8
	Code  uint16
	Value uint32
	Tail  [4]uint8
}

var pipes = utest.Needs(utest.Feature("__opencl_c_pipes"))

func init() { utest.RegisterLazily(registerPipe, "language") }

func registerPipe() {
	registerPipes("int", "int", func(w uint32) int32 { return int32(w) })
	registerPipes("struct", "record", func(w uint32) record {
		return record{Tag: uint8(w >> 3), Code: uint16(w >> 9), Value: w, Tail: [4]uint8{1, uint8(w), 3, uint8(w >> 24)}}
	})
	registerPipes("uchar", "uchar", func(w uint32) uint8 { return uint8(w) })
	registerPipes("uint16", "uint16", func(w uint32) cl.Vec16[uint32] { return cl.Vec16[uint32]{0: w, 7: ^w, 15: w * 3} })
	utest.Register("language/pipe/query", pipeQueries, pipes, utest.Group("language/pipe/int"))
	for _, access := range []string{"plain", "reserved", "work_group"} {
		for end, full := range map[string]bool{"empty": false, "full": true} {
			utest.Register("language/pipe/"+access+"/"+end, func(t *utest.T) { pipeEnds(t, access, full) },
				pipes, utest.Group("language/pipe/int"))
		}
	}

}

// A typedPipe is a pipe with the kernels for its packets.
type typedPipe[E comparable] struct {
	t      *utest.T
	packet string // the type in OpenCL C
	pipe   cl.Mem
}

func newTypedPipe[E comparable](t *utest.T, packet string, capacity int) typedPipe[E] {
	return typedPipe[E]{t, packet, utest.CreatePipe[E](t, capacity)}
}

func (c typedPipe[E]) use(kernel string) {
	utest.KernelInit(c.t, "opencl2/pipe", kernel, c.t.Caps().Std()+" -D PACKET="+c.packet)
}

// move runs a kernel on a buffer of packets, and checks how many each work-item moved.
func (c typedPipe[E]) move(kernel string, data *utest.Buffer[E], each int32) {
	want := slices.Repeat([]int32{each}, data.Len()/run)
	moved := utest.CreateOutput(c.t, want)
	c.use(kernel)
	utest.SetArgs(c.t, c.pipe, data, moved)
	utest.NDRange(c.t, utest.Range{len(want)}, utest.Range{min(len(want), groupSize)})
	utest.CheckBuffer(c.t, "the packets that each work-item of "+kernel+" moved", moved, want)
}

func (c typedPipe[E]) write(access string, packets []E) {
	c.move("write_"+access, utest.CreateBufferFrom(c.t, cl.MemReadOnly, packets), run)
}

func (c typedPipe[E]) read(access string, n int) []E {
	out := utest.CreateBuffer[E](c.t, cl.MemReadWrite, n)
	c.move("read_"+access, out, run)
	return utest.ReadBuffer(c.t, out)
}

func registerPipes[E comparable](name, packet string, from func(uint32) E) {
	// What one reservation writes stays together and in order. Reservations, and plain packets, come in any order.
	for access, together := range map[string]int{"plain": 1, "reserved": run, "work_group": run * groupSize} {
		utest.Register("language/pipe/"+access+"/"+name, func(t *utest.T) {
			// The capacity is no multiple of a round, so that later rounds wrap around a ring.
			c := newTypedPipe[E](t, packet, items+items/2+1)
			for round := range 3 {
				packets := lo.Map(batch.Words(t, items), func(w uint32, _ int) E { return from(w) })
				c.write(access, packets)
				expectRuns(t, round, lo.Chunk(c.read(access, items), together), lo.Chunk(packets, together))
			}
		}, pipes, utest.Group("language/pipe/"+name))
	}
}

// expectRuns checks that got holds the runs of want, in any order.
func expectRuns[E comparable](t *utest.T, round int, got, want [][]E) {
	for i, read := range got {
		at := slices.IndexFunc(want, func(written []E) bool { return slices.Equal(read, written) })
		utest.Assertf(t, at >= 0, "in round %d, the %d packets read from [%d] on were not written, or not so often: %v",
			round, len(read), i*len(read), read[:min(len(read), run)])
		want = slices.Delete(want, at, at+1)
	}
}

func pipeQueries(t *utest.T) {
	const capacity = 100
	c := newTypedPipe[uint32](t, "int", capacity)
	expect := func(held uint32) {
		for _, kernel := range []string{"query_reader", "query_writer"} {
			want := []uint32{held, capacity}
			out := utest.CreateOutput(t, want)
			c.use(kernel)
			utest.SetArgs(t, c.pipe, out)
			utest.NDRange(t, utest.Range{1}, utest.Range{1})
			utest.CheckBuffer(t, "the current and the greatest number of packets in "+kernel, out, want)
		}
	}
	expect(0)
	c.write("plain", batch.Words(t, run*groupSize))
	expect(run * groupSize)
	c.move("read_plain", utest.CreateBuffer[uint32](t, cl.MemReadWrite, run), run)
	expect(run*groupSize - run)
}

// pipeEnds has one work-item meet an empty pipe or a full one. A reservation that is refused must leave the pipe usable.
func pipeEnds(t *utest.T, access string, full bool) {
	c := newTypedPipe[uint32](t, "int", run)
	spare, packets := utest.CreateBufferFrom(t, cl.MemReadWrite, batch.Words(t, run)), batch.Words(t, run)
	if full {
		c.write(access, packets)
	}
	c.move(lo.Ternary(full, "write_", "read_")+access, spare, 0)
	if access == "plain" {
		return
	}
	if !full {
		c.write(access, packets)
	}
	utest.Compare(t, "the packets", c.read(access, run), packets)
}
