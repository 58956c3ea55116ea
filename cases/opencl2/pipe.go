package opencl2

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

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

func init() {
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
	utest.Register("api/pipe/info", pipeInfo, pipes)
	utest.Register("api/pipe/errors", pipeErrors, pipes)

	family := utest.Family("compiler_pipe_builtin")
	for old, access := range map[string]string{"convenience": "plain", "reserve": "reserved", "workgroup": "work_group"} {
		utest.Alias("compiler_pipe_"+old+"_int", []string{"language/pipe/" + access + "/int"}, family)
		utest.Alias("compiler_pipe_"+old+"_mystruct", []string{"language/pipe/" + access + "/struct"}, family)
	}
	utest.Alias("compiler_pipe_query", []string{"language/pipe/query"}, family)
	utest.Alias("runtime_pipe_query", []string{"api/pipe/info"})
}

// A conduit is a pipe with the kernels for its packets.
type conduit[E comparable] struct {
	t      *utest.T
	packet string // the type in OpenCL C
	pipe   cl.Mem
}

func newConduit[E comparable](t *utest.T, packet string, capacity int) conduit[E] {
	return conduit[E]{t, packet, utest.CreatePipe[E](t, capacity)}
}

func (c conduit[E]) use(kernel string) {
	utest.KernelInit(c.t, "opencl2/pipe", kernel, c.t.Caps().Std()+" -DPACKET="+c.packet)
}

// move runs a kernel on a buffer of packets, and checks how many each work-item moved.
func (c conduit[E]) move(kernel string, data *utest.Buffer[E], each int32) {
	want := slices.Repeat([]int32{each}, data.Len()/run)
	moved := utest.CreateOutput(c.t, want)
	c.use(kernel)
	utest.SetArgs(c.t, c.pipe, data, moved)
	utest.NDRange(c.t, utest.Range{len(want)}, utest.Range{min(len(want), groupSize)})
	utest.CheckBuffer(c.t, "the packets that each work-item of "+kernel+" moved", moved, want)
}

func (c conduit[E]) write(access string, packets []E) {
	c.move("write_"+access, utest.CreateBufferFrom(c.t, cl.MemReadOnly, packets), run)
}

func (c conduit[E]) read(access string, n int) []E {
	out := utest.CreateBuffer[E](c.t, cl.MemReadWrite, n)
	c.move("read_"+access, out, run)
	return utest.ReadBuffer(c.t, out)
}

func registerPipes[E comparable](name, packet string, from func(uint32) E) {
	// What one reservation writes stays together and in order. Reservations, and plain packets, come in any order.
	for access, together := range map[string]int{"plain": 1, "reserved": run, "work_group": run * groupSize} {
		utest.Register("language/pipe/"+access+"/"+name, func(t *utest.T) {
			// The capacity is no multiple of a round, so that later rounds wrap around a ring.
			c := newConduit[E](t, packet, items+items/2+1)
			for round := range 3 {
				packets := lo.Map(randomWords(t, items), func(w uint32, _ int) E { return from(w) })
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
	c := newConduit[uint32](t, "int", capacity)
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
	c.write("plain", randomWords(t, run*groupSize))
	expect(run * groupSize)
	c.move("read_plain", utest.CreateBuffer[uint32](t, cl.MemReadWrite, run), run)
	expect(run*groupSize - run)
}

// pipeEnds has one work-item meet an empty pipe or a full one. A reservation that is refused must leave the pipe usable.
func pipeEnds(t *utest.T, access string, full bool) {
	c := newConduit[uint32](t, "int", run)
	spare, packets := utest.CreateBufferFrom(t, cl.MemReadWrite, randomWords(t, run)), randomWords(t, run)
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

func pipeInfo(t *utest.T) {
	largest := int(utest.Must(cl.Info(t.Device(), cl.DevicePipeMaxPacketSize)))
	for _, size := range [][2]int{{8, 16}, {1, 1}, {12, 1001}, {largest, 3}} {
		pipe := utest.Own(t, utest.Must(cl.CreatePipe(t.Context(), 0, size[0], size[1])))
		of := fmt.Sprintf(" of a pipe of %d packets of %d bytes", size[1], size[0])
		utest.Equal(t, "CL_PIPE_PACKET_SIZE"+of, int(utest.Must(cl.Info(cl.Pipe(pipe), cl.PipePacketSize))), size[0])
		utest.Equal(t, "CL_PIPE_MAX_PACKETS"+of, int(utest.Must(cl.Info(cl.Pipe(pipe), cl.PipeMaxPackets))), size[1])
		utest.Equal(t, "CL_MEM_TYPE"+of, utest.Must(cl.Info(pipe, cl.MemType)), cl.MemObjectPipe)
	}
}

func pipeErrors(t *utest.T) {
	create := func(name string, flags cl.MemFlag, size, packets int, want cl.Status) {
		pipe, err := cl.CreatePipe(t.Context(), flags, size, packets)
		if err == nil {
			utest.Own(t, pipe)
		}
		refuse(t, name, err, want)
	}
	create("empty_packets", 0, 0, 16, cl.InvalidPipeSize)
	create("no_packets", 0, 4, 0, cl.InvalidPipeSize)
	create("large_packets", 0, int(utest.Must(cl.Info(t.Device(), cl.DevicePipeMaxPacketSize)))+1, 1, cl.InvalidPipeSize)
	create("use_host_ptr", cl.MemUseHostPtr, 4, 16, cl.InvalidValue)

	_, err := cl.Info(cl.Pipe(utest.CreatePipe[int32](t, 16)), cl.Query[cl.Pipe, uint32](1))
	refuse(t, "unknown_query", err, cl.InvalidValue)
}

// refuse checks the error of one bad call in a part of its own.
func refuse(t *utest.T, name string, err error, want cl.Status) {
	t.Part(name, func() { utest.ExpectError(t, name, err, want) })
}
