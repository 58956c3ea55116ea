package sys

import (
	"encoding/binary"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/ebitengine/purego"
	"github.com/samber/lo"
)

// What the signal handler reads. It cannot be Go, since a driver also faults on threads of its own.
var (
	backtraceFunction, symbolsFunction, goHandler, traceFile uintptr //nolint:unused // the assembly reads them
	traceFrames                                              [32]uintptr
)

// TraceCrashes has each fatal signal write the native stack to a file, at its present position.
func TraceCrashes(file *os.File) {
	backtraceFunction, symbolsFunction = Process.Symbol("backtrace"), Process.Symbol("backtrace_symbols_fd")
	unwinder, err := OpenLibrary("libgcc_s.so.1")
	if traceHandler == 0 || backtraceFunction == 0 || symbolsFunction == 0 || err != nil {
		return
	}
	var register func(*byte)
	purego.RegisterLibFunc(&register, uintptr(unwinder), "__register_frame")
	handlerFrame = describeHandlerFrame()
	register(&handlerFrame[0])
	// The first call allocates, which a signal handler must not do.
	libcFunction[func(*[32]uintptr, int32) int32]("backtrace")()(&traceFrames, 1)

	traceFile = file.Fd()
	for _, action := range savedState().handlers {
		goHandler, action[0] = action[0], traceHandler
	}
	RestoreProcessState()
}

// handlerFrame is held for the unwinder, which keeps its address.
var handlerFrame []byte

// describeHandlerFrame returns the .eh_frame entries that Go's assembler does not write, and without which a trace would
// end at the handler: it takes 32 bytes of stack, the highest word of which is its return address.
func describeHandlerFrame() []byte {
	stackPointer, returnAddress := byte(7), byte(16) // DWARF's numbers
	if runtime.GOARCH == "arm64" {
		stackPointer, returnAddress = 31, 30
	}
	const defineFrame, savedAt, minusEight = 0x0c, 0x80, 0x78
	common := []byte{1, 0, 1, minusEight, returnAddress, defineFrame, stackPointer, 32, savedAt | returnAddress, 1, 15: 0}
	entries, _ := binary.Append(nil, binary.NativeEndian, struct { // it fails only for a type of no fixed size
		Length, ID           uint32
		Common               [16]byte
		EntryLength, ToStart uint32
		First, Size, End     uint64
	}{20, 0, [16]byte(common), 20, 28, uint64(traceHandler), 64, 0})
	return entries
}

// CrashSite returns where the last crash in the text of [TraceCrashes] happened. A crash in the C library, as in abort or
// memcpy, is laid at the code that called that.
func CrashSite(traces string) (site Frame, found bool) {
	lines := strings.Split(strings.TrimSpace(traces), "\n")
	// Each trace begins with the handler's own line.
	start := lo.LastIndexOf(lines, lines[0])
	program := parseFrame(lines[0]).Library
	for _, line := range lines[start+1:] {
		frame := parseFrame(line)
		if frame.Library == program {
			break
		}
		if !slices.Contains([]string{"libc.so.6", "libstdc++.so.6", "libgcc_s.so.1", "linux-vdso.so.1"}, frame.Library) {
			return frame, true
		}
	}
	return Frame{}, false
}

// parseFrame reads "/lib/name.so(symbol+0x12)[0x7f00]", or "[0x7f00]".
func parseFrame(line string) Frame {
	line, _, _ = strings.Cut(line, "[0x")
	open := strings.LastIndexByte(line, '(')
	if open < 0 {
		return Frame{Library: line[strings.LastIndexByte(line, '/')+1:]}
	}
	return Frame{Library: path.Base(line[:open]), Offset: strings.Trim(line[open:], "() ")}
}
