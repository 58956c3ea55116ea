package sys

import (
	"runtime"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// LoaderNames are the names of the ICD loader, in the order in which to try them.
var LoaderNames = []string{"libOpenCL.so.1", "libOpenCL.so"}

// A Library is a shared library that has been loaded.
type Library uintptr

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

// Path asks the dynamic linker where it found the library.
func (l Library) Path() (path string, ok bool) {
	const linkMapRequest = 2 // RTLD_DI_LINKMAP
	type linkMap struct {
		_    uintptr // the base address
		name *byte
	}
	if Process.Symbol("dlinfo") == 0 {
		return "", false
	}
	var found *linkMap
	dlinfo := libcFunction[func(Library, int32, **linkMap) int32]("dlinfo")
	if dlinfo()(l, linkMapRequest, &found) != 0 {
		return "", false
	}
	return unix.BytePtrToString(found.name), true
}
