package api

import (
	"fmt"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerPipe, "api") }

func registerPipe() {
	pipes := utest.Needs(utest.Feature("__opencl_c_pipes"))
	utest.Register("api/pipe/info", pipeInfo, pipes)
	utest.Register("api/pipe/errors", pipeErrors, pipes)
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
		batch.Refused(t, name, err, want)
	}
	create("empty_packets", 0, 0, 16, cl.InvalidPipeSize)
	create("no_packets", 0, 4, 0, cl.InvalidPipeSize)
	create("large_packets", 0, int(utest.Must(cl.Info(t.Device(), cl.DevicePipeMaxPacketSize)))+1, 1, cl.InvalidPipeSize)
	create("use_host_ptr", cl.MemUseHostPtr, 4, 16, cl.InvalidValue)

	_, err := cl.Info(cl.Pipe(utest.CreatePipe[int32](t, 16)), cl.Query[cl.Pipe, uint32](1))
	batch.Refused(t, "unknown_query", err, cl.InvalidValue)
}
