//go:build linux || darwin

package sys

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// Process stands for all the symbols that the process has already, such as those of LD_PRELOAD.
const Process Library = purego.RTLD_DEFAULT

// OpenLibrary keeps a library's symbols local: global ones would bypass LD_PRELOAD, and crash under Oclgrind.
func OpenLibrary(name string) (Library, error) {
	savedState()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer ResetFloatingPointMode() // a library that was linked with -ffast-math changes it as it loads
	handle, err := purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
	return Library(handle), err
}

// Symbol returns the address of a function, or zero.
func (l Library) Symbol(name string) uintptr {
	address, _ := purego.Dlsym(uintptr(l), name) // zero where it is missing
	return address
}
