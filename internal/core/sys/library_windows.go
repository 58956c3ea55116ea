package sys

import (
	"fmt"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/windows"
)

// LoaderNames are the names of the ICD loader, in the order in which to try them.
var LoaderNames = []string{"OpenCL.dll"}

// LoaderTakesOneDriver says that variables can make the loader use one library, and no other. Here it adds those of the
// registry regardless.
const LoaderTakesOneDriver = false

// Process has no symbols, since Windows keeps each library's to itself.
const Process Library = 0

// OpenLibrary looks for the libraries that a driver needs beside it.
func OpenLibrary(name string) (Library, error) {
	startFolder()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer ResetFloatingPointMode() // a library may change it as it loads
	var flags uintptr
	if path, err := filepath.Abs(name); err == nil && filepath.Base(name) != name {
		name, flags = path, windows.LOAD_WITH_ALTERED_SEARCH_PATH
	}
	handle, err := windows.LoadLibraryEx(name, 0, flags)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return Library(handle), nil
}

// Symbol returns the address of a function, or zero.
func (l Library) Symbol(name string) uintptr {
	if l == Process {
		return 0
	}
	address, _ := windows.GetProcAddress(windows.Handle(l), name) // zero where it is missing
	return address
}

// Path asks the system where it found the library.
func (l Library) Path() (path string, ok bool) {
	name := make([]uint16, windows.MAX_LONG_PATH)
	n, err := windows.GetModuleFileName(windows.Handle(l), &name[0], uint32(len(name)))
	return windows.UTF16ToString(name[:n]), err == nil
}

func function[F any](l Library, name string) (f F) {
	purego.RegisterFunc(&f, l.Symbol(name))
	return f
}

// kernel32 returns what finds a function of that library at its first use.
func kernel32[F any](name string) func() F {
	return sync.OnceValue(func() F { return function[F](Library(windows.NewLazySystemDLL("kernel32.dll").Handle()), name) })
}
