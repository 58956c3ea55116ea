package api

import (
	"fmt"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerArgument, "api") }

func registerArgument() {
	byValue[int8]("char")
	byValue[uint8]("uchar")
	byValue[int16]("short")
	byValue[uint16]("ushort")
	byValue[int32]("int")
	byValue[uint32]("uint")
	byValue[int64]("long")
	byValue[uint64]("ulong")
	byValue[float32]("float")
	byValue[float64]("double")
	utest.Register("api/argument/null", nullArguments)
	utest.Register("api/argument/unused", unusedArguments)
	utest.Register("api/argument/local", localArguments)
	utest.Register("api/argument/empty_local", emptyLocalArgument, utest.Needs(openCL31))
	utest.Register("api/argument/captured", capturedArguments, utest.Needs(openCL11))

	needs := utest.Needs(conformant, openCL11)
	utest.Register("api/limit/parameter_size", fullParameters, needs)
	utest.Register("api/limit/constant_args", allConstantArguments, needs)
	utest.Register("api/limit/constant_buffer_size", fullConstantBuffer, needs)
	utest.Register("api/limit/local_mem_size", fullLocalMemory, needs)
}

// byValue passes a scalar and each vector of a type, with a char before each.
func byValue[E constraints.Integer | constraints.Float](name string) {
	utest.Register("api/argument/by_value/"+name, func(t *utest.T) {
		utest.CreateKernelFromFile(t, "api/arguments", "by_value_"+name)
		var want []E
		for i, width := range cltype.Widths {
			c := int8(t.Rand().Uint32())
			lanes := lo.Times(cltype.Room(width), func(int) E { return E(int64(t.Rand().Uint64())) })
			want = append(append(want, E(c)), lanes[:width]...)
			raw := utest.View[byte](lanes)
			utest.SetArg(t, 1+2*i, c)
			utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), 2+2*i, len(raw), raw))
			clear(raw) // the driver must have its copy by now
		}
		dst := utest.CreateOutput(t, want)
		utest.SetArg(t, 0, dst)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "the arguments", dst, want)
	}, utest.Needs(utest.Type(name)), utest.Group("api/argument"))
}

// launchOnce runs one work-item of the current kernel, which stores want in the argument with this index.
func launchOnce(t *utest.T, what string, index int, want ...uint32) {
	dst := utest.CreateOutput(t, want)
	utest.SetArg(t, index, dst)
	utest.NDRange(t, utest.Range{1}, nil)
	utest.CheckBuffer(t, what, dst, want)
}

// nullArguments sets pointers to null in both ways that are allowed, each time in place of a buffer.
func nullArguments(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/arguments", "read_unless_null")
	buffer := utest.CreateBufferFrom(t, cl.MemReadOnly, []uint32{77})
	for _, way := range []struct {
		name  string
		value []byte
	}{{"null_handle", make([]byte, 8)}, {"null_value", nil}} {
		t.Part(way.name, func() {
			utest.SetArg(t, 1, buffer)
			utest.SetArg(t, 2, buffer)
			launchOnce(t, "with buffers", 0, 77, 77)
			utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), 1, 8, way.value))
			launchOnce(t, "with a null global pointer", 0, 1, 77)
			utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), 2, 8, way.value))
			launchOnce(t, "with both pointers null", 0, 1, 2)
		})
	}
}

// unusedArguments checks that the arguments which a compiler can drop do not move the others.
func unusedArguments(t *utest.T) {
	values := randomWords(t, 2)
	utest.CreateKernelFromFile(t, "api/arguments", "skip_unused")
	utest.SetArgs(t, utest.CreateBuffer[uint32](t, cl.MemReadWrite, 1), values[0], utest.Local[uint32](3),
		cl.Vec4[uint32]{1, 2, 3, 4}, utest.Null, values[1])
	launchOnce(t, "the used arguments", 4, values...)
}

// localArguments gives one kernel object local memory of several sizes, odd ones that need padding among them.
func localArguments(t *utest.T) {
	const local, groups = 8, 3
	utest.CreateKernelFromFile(t, "api/arguments", "share_local")
	for _, n := range []uint32{1, 13, 47, 3} {
		want := lo.Times(local*groups, func(global int) (sum uint32) {
			id, group := uint32(global%local), uint32(global/local)
			for i := range n {
				sum = sum*31 + 6*(i+group) + 1000 + i + 77*((i+id)%5) + group
			}
			return sum
		})
		dst := utest.CreateOutput(t, want)
		utest.SetArgs(t, dst, utest.Local[uint8](int(n)), utest.Local[cl.Vec4[uint32]](int(n)), utest.Local[uint16](int(n)), n)
		utest.NDRange(t, utest.Range{len(want)}, utest.Range{local})
		utest.CheckBuffer(t, fmt.Sprintf("with %d elements in each", n), dst, want)
	}
}

// emptyLocalArgument takes a kernel's local memory away and gives it back. The argument's neighbours must stay apart.
func emptyLocalArgument(t *utest.T) {
	const local, groups = 8, 3
	utest.CreateKernelFromFile(t, "api/arguments", "optional_local")
	for _, n := range []uint32{0, local, 0} {
		want := lo.Times(local*groups, func(global int) uint32 {
			opposite := uint32(global ^ (local - 1))
			return opposite*(1+1000) + n*opposite
		})
		dst := utest.CreateOutput(t, want)
		utest.SetArgs(t, dst, utest.Local[uint32](local), utest.Local[uint32](int(n)), utest.Local[uint32](local), n)
		utest.NDRange(t, utest.Range{len(want)}, utest.Range{local})
		utest.CheckBuffer(t, fmt.Sprintf("with %d elements", n), dst, want)
	}
}

// capturedArguments changes a kernel's arguments while its earlier launches have not started.
func capturedArguments(t *utest.T) {
	first, second, gate := newTrackedBuffer(t), newTrackedBuffer(t), utest.CreateUserEvent(t)
	second.kernel = first.kernel
	utest.UseKernel(t, first.kernel)
	var held []cl.Event
	for _, l := range []*trackedBuffer{first, second, second, first} {
		utest.SetArg(t, 0, l.buffer)
		held = append(held, l.advance(t.Queue(), gate))
	}
	utest.SetArgs(t, utest.Null, uint32(0))
	openGate(t, gate, held...)
	first.check("the first buffer")
	second.check("the second buffer")
}

func fold(words []uint32) uint32 {
	return lo.Reduce(words, func(sum, w uint32, _ int) uint32 { return sum*31 + w }, 0)
}

// createFoldKernel makes a kernel that folds the words of n arguments, each declared and read by a format of its index.
func createFoldKernel(t *utest.T, n int, declare string, read ...string) {
	var parameters, body strings.Builder
	for i := range n {
		fmt.Fprintf(&parameters, ", "+declare, i)
		for _, word := range read {
			fmt.Fprintf(&body, "  sum = sum * 31 + "+word+";\n", i)
		}
	}
	utest.CreateKernelFromSource(t, fmt.Sprintf(
		"kernel void fold(global uint *dst%s) {\n  uint sum = 0;\n%s  dst[0] = sum;\n}\n", &parameters, &body), "fold", "")
}

// fullParameters passes as many bytes of arguments as every device of the profile must take.
func fullParameters(t *utest.T) {
	n := byProfile(t, 1024, 256)/8 - 1
	words := randomWords(t, 2*n)
	createFoldKernel(t, n, "uint2 a%d", "a%d.x", "a%d.y")
	for i, v := range utest.View[cl.Vec2[uint32]](words) {
		utest.SetArg(t, 1+i, v)
	}
	launchOnce(t, "the fold of the arguments", 0, fold(words))
}

func allConstantArguments(t *utest.T) {
	words := randomWords(t, byProfile(t, 8, 4))
	createFoldKernel(t, len(words), "constant uint *a%d", "a%d[0]")
	for i := range words {
		utest.SetArg(t, 1+i, utest.CreateBufferFrom(t, cl.MemReadOnly, words[i:i+1]))
	}
	launchOnce(t, "the fold of the buffers", 0, fold(words))
}

// foldInGroup runs the current kernel, from limits.cl, on n words.
func foldInGroup(t *utest.T, n int) {
	group := min(16, kernelLimit(t))
	words, want := randomWords(t, n), make([]uint32, group)
	for i, w := range words {
		want[i%group] = want[i%group]*31 + w
	}
	dst := utest.CreateOutput(t, want)
	utest.SetArgs(t, dst, utest.CreateBufferFrom(t, cl.MemReadOnly, words, utest.NoGuards), uint32(n))
	utest.NDRange(t, utest.Range{group}, utest.Range{group})
	utest.CheckBuffer(t, fmt.Sprintf("the fold of %d bytes", 4*n), dst, want)
}

func fullConstantBuffer(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/limits", "fold_constant")
	foldInGroup(t, min(byProfile(t, 64*kb, kb), int(t.Caps().MaxConstantBuffer))/4)
}

// fullLocalMemory uses the profile's minimum, or as much of it as the driver leaves to the kernel.
func fullLocalMemory(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/limits", "fold_local")
	used := utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, cl.KernelLocalMemSize))
	n := min(byProfile(t, 32*kb, kb), int(t.Caps().LocalMemory-used)) / 4
	utest.SetArg(t, 3, utest.Local[uint32](n))
	foldInGroup(t, n)
}
