package icd

import (
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

var libc = sync.OnceValue(func() (f struct{ fflush, sigaction uintptr }) {
	f.fflush = symbol(purego.RTLD_DEFAULT, "fflush")
	f.sigaction = symbol(purego.RTLD_DEFAULT, "sigaction")
	return f
})

// FlushStdio writes out what a driver has left in libc's buffers, such as a kernel's printf output.
func FlushStdio() { Invoke(libc().fflush, Word(0)) }

// SaveFaultHandlers returns a function that puts the present handlers of memory faults back. Intel's runtime and
// LLVM install their own, after which a nil dereference in Go would kill the process. SIGFPE is left alone: PoCL
// needs its handler.
func SaveFaultHandlers() (restore func()) {
	signals := [...]syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS}
	var saved [len(signals)][32]uint64 // room for a struct sigaction
	for i, s := range signals {
		Invoke(libc().sigaction, Word(s), Word(0), Pointer(&saved[i]))
	}
	return func() {
		for i, s := range signals {
			Invoke(libc().sigaction, Word(s), Pointer(&saved[i]), Word(0))
		}
	}
}

// Exit ends the process as a C program would, so that a driver's exit handlers run: those that write its coverage
// counts or a layer's report, say.
func Exit(status int) { Invoke(symbol(purego.RTLD_DEFAULT, "exit"), Word(status)) }
