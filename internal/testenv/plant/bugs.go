package plant

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Bug stands between a case and the driver.
type Bug = icd.Interceptor

// A FaultyCall replaces one call. It may change the arguments before it proceeds.
type FaultyCall func(args []icd.Arg, proceed func() uintptr) uintptr

// In returns the bug that puts a faulty call in the place of each call of an entry point.
func In(call string, faulty FaultyCall) Bug {
	return func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		if name != call {
			return proceed()
		}
		return faulty(args, func() uintptr { return lo.Must(proceed()) }), nil
	}
}

// Returns does nothing, and reports a status.
func Returns(status cl.Status) FaultyCall {
	return func([]icd.Arg, func() uintptr) uintptr { return uintptr(status) }
}

// Passes gives the driver another value for some arguments. A negative position counts from the end.
func Passes(value icd.Arg, positions ...int) FaultyCall {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		for _, i := range positions {
			args[(i+len(args))%len(args)] = value
		}
		return proceed()
	}
}

// Zeroes gives the driver zero, or null, for some arguments.
func Zeroes(positions ...int) FaultyCall { return Passes(icd.Arg{}, positions...) }

// Misreports changes the answer to one query.
func Misreports[Q ~uint32](query Q, change func(answer []byte)) FaultyCall {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		status, tail := proceed(), args[len(args)-4:]
		if uint32(tail[0].Value()) == uint32(query) && tail[2].Value() != 0 {
			change(icd.Memory[byte](tail[2].Value(), int(tail[1].Value())))
		}
		return status
	}
}

// UsesLocalMemory says that each kernel takes so many bytes of local memory. Some drivers count none.
func UsesLocalMemory(bytes uint64) Bug {
	return In("clGetKernelWorkGroupInfo", Misreports(cl.KernelLocalMemSize, func(answer []byte) { copy(answer, icd.BytesOf(&bytes)) }))
}

// Rewrite returns the bug of a compiler that sees another text than each program's own.
func Rewrite(edit func(text string) string) Bug {
	return In("clCreateProgramWithSource", func(args []icd.Arg, proceed func() uintptr) uintptr {
		text := []byte(edit(icd.GoString(icd.Memory[uintptr](args[2].Value(), 1)[0])) + "\x00")
		args[2], args[3] = icd.Slice([]*byte{&text[0]}), icd.Arg{}
		return proceed()
	})
}

// Replace is [Rewrite] of each occurrence of a text.
func Replace(old, replacement string) Bug {
	return Rewrite(func(text string) string { return strings.ReplaceAll(text, old, replacement) })
}

// Prelude is [Rewrite] that puts OpenCL C before each program.
func Prelude(code string) Bug { return Rewrite(func(text string) string { return code + "\n" + text }) }

// Define is a [Prelude] that gives a name, such as a built-in's, a new definition: "barrier(flags)", "continue break".
func Define(macro string) Bug {
	name, _, _ := strings.Cut(strings.Fields(macro)[0], "(")
	return Prelude("#undef " + name + "\n#define " + macro)
}
