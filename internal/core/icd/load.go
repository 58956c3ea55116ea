// Package icd is the lower half of the OpenCL binding: it finds the library, resolves entry points and calls them.
package icd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Errors of Call.
var (
	ErrNoLibrary = errors.New("no OpenCL library (libOpenCL.so.1) is installed")
	ErrMissing   = errors.New("the driver has no such entry point")
)

// resolver finds entry points. A zero address in known marks one that is missing.
type resolver struct {
	sync.Mutex
	loaded    bool
	library   uintptr // the ICD loader, or a driver that is called without one
	preloaded bool    // symbols that are already in the process come first
	direct    bool    // library is an ICD, to be called through its dispatch table
	known     map[string]uintptr
}

var entries = resolver{known: map[string]uintptr{}}

// open keeps a library's symbols local: global ones would bypass LD_PRELOAD, and crash under Oclgrind.
func open(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_LAZY|purego.RTLD_LOCAL)
}

func symbol(library uintptr, name string) uintptr {
	address, _ := purego.Dlsym(library, name) // zero where it is missing
	return address
}

func (r *resolver) openLoader() bool {
	for _, name := range []string{"libOpenCL.so.1", "libOpenCL.so"} {
		if library, err := open(name); err == nil {
			r.library, r.loaded, r.preloaded = library, true, true
			return true
		}
	}
	r.preloaded = symbol(purego.RTLD_DEFAULT, "clGetPlatformIDs") != 0
	r.loaded = r.preloaded
	return r.loaded
}

// UseDriver makes one driver library the only one that later calls reach, and returns its full path.
// An ICD goes through the loader where there is one, so that OPENCL_LAYERS keeps working.
func UseDriver(name string) (string, error) {
	library, err := open(name)
	if err != nil {
		return "", err
	}
	lookUp := symbol(library, "clGetExtensionFunctionAddress")
	platforms := symbol(library, "clIcdGetPlatformIDsKHR")
	if platforms == 0 && lookUp != 0 {
		platforms = Invoke(lookUp, String("clIcdGetPlatformIDsKHR"))
	}
	plain := symbol(library, "clGetPlatformIDs")
	if platforms == 0 && plain == 0 {
		return "", fmt.Errorf("%s is not an OpenCL driver: it has neither clIcdGetPlatformIDsKHR nor clGetPlatformIDs", name)
	}
	path := libraryPath(library, name)

	entries.Lock()
	defer entries.Unlock()
	if platforms != 0 && lookUp != 0 {
		// ocl-icd takes a library in the first variable. Khronos's loader finds no folder there, and reads the second.
		if err := errors.Join(os.Setenv("OCL_ICD_VENDORS", path), os.Setenv("OCL_ICD_FILENAMES", path)); err != nil {
			return "", err
		}
		if symbol(purego.RTLD_DEFAULT, "clGetPlatformIDs") == 0 && entries.openLoader() {
			return path, nil
		}
	}
	entries.library, entries.loaded, entries.preloaded = library, true, false
	var platform uintptr
	if platforms != 0 && int32(Invoke(platforms, Word(1), Pointer(&platform), Word(0))) == 0 && platform != 0 {
		entries.direct = true
		for i, address := range dispatchTable(platform, len(slots)) {
			entries.known[slots[i]] = address
		}
		entries.known["clGetPlatformIDs"] = platforms
	}
	return path, nil
}

// libraryPath asks the dynamic linker where it found a library.
func libraryPath(library uintptr, fallback string) string {
	const linkMapRequest = 2 // RTLD_DI_LINKMAP
	var linkMap *struct {
		base uintptr
		name *byte
	}
	dlinfo := symbol(purego.RTLD_DEFAULT, "dlinfo")
	if dlinfo == 0 || int32(Invoke(dlinfo, Word(library), Word(linkMapRequest), Pointer(&linkMap))) != 0 {
		return fallback
	}
	return GoString(uintptr(unsafe.Pointer(linkMap.name)))
}

func dispatchTable(platform uintptr, length int) []uintptr {
	return Memory[uintptr](Memory[uintptr](platform, 1)[0], length)
}

// Restrict marks as missing each entry that is null in an ICD platform's dispatch table, or lies beyond the table
// of its version ("1.2"). The loader would jump there regardless.
func Restrict(platform uintptr, version string) {
	length := len(slots)
	if last, ok := lastSlot[version]; ok {
		length = slices.Index(slots, last) + 1
	}
	table := dispatchTable(platform, length)
	entries.Lock()
	defer entries.Unlock()
	for i, name := range slots {
		servedByLoader := name == "clGetPlatformIDs" || name == "clGetExtensionFunctionAddress" || name == "clUnloadCompiler"
		switch {
		case i >= length, table[i] == 0 && !servedByLoader:
			entries.known[name] = 0
		case entries.direct && !servedByLoader:
			entries.known[name] = table[i]
		}
	}
}

func (r *resolver) resolve(name string) (uintptr, error) {
	r.Lock()
	defer r.Unlock()
	if !r.loaded && !r.openLoader() {
		return 0, ErrNoLibrary
	}
	address, ok := r.known[name]
	if !ok {
		if r.preloaded {
			address = symbol(purego.RTLD_DEFAULT, name)
		}
		if address == 0 && r.library != 0 {
			address = symbol(r.library, name)
		}
		r.known[name] = address
	}
	if address == 0 {
		return 0, ErrMissing
	}
	return address, nil
}
