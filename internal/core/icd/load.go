// Package icd is the lower half of the OpenCL binding: it finds the library, resolves entry points and calls them.
package icd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// Errors of Call.
var (
	ErrNoLibrary = errors.New("no OpenCL library (" + sys.LoaderNames[0] + ") is installed")
	ErrMissing   = errors.New("the driver has no such entry point")
)

// resolver finds entry points. A zero address in known marks one that is missing.
type resolver struct {
	sync.Mutex
	loaded    bool
	library   sys.Library // the ICD loader, or a driver that is called without one
	preloaded bool        // symbols that are already in the process come first
	direct    bool        // library is an ICD, to be called through its dispatch table
	known     map[string]uintptr
}

var entries = resolver{known: map[string]uintptr{}}

func (r *resolver) openLoader() bool {
	for _, name := range sys.LoaderNames {
		if library, err := sys.OpenLibrary(name); err == nil {
			r.library, r.loaded, r.preloaded = library, true, true
			return true
		}
	}
	r.preloaded = sys.Process.Symbol("clGetPlatformIDs") != 0
	r.loaded = r.preloaded
	return r.loaded
}

// UseDriver makes one driver library the only one that later calls reach, and returns its full path.
// An ICD goes through the loader where there is one, so that OPENCL_LAYERS keeps working.
func UseDriver(name string) (string, error) {
	library, err := sys.OpenLibrary(name)
	if err != nil {
		return "", err
	}
	lookUp := library.Symbol("clGetExtensionFunctionAddress")
	platforms := library.Symbol("clIcdGetPlatformIDsKHR")
	if platforms == 0 && lookUp != 0 {
		platforms = Invoke(lookUp, String("clIcdGetPlatformIDsKHR"))
	}
	plain := library.Symbol("clGetPlatformIDs")
	if platforms == 0 && plain == 0 {
		return "", fmt.Errorf("%s is not an OpenCL driver: it has neither clIcdGetPlatformIDsKHR nor clGetPlatformIDs", name)
	}
	path, found := library.Path()
	if !found {
		path = name
	}

	entries.Lock()
	defer entries.Unlock()
	addressFor := ownDispatch(platforms, lookUp)
	if sys.LoaderTakesOneDriver && platforms != 0 && lookUp != 0 && addressFor == 0 {
		// ocl-icd takes a library in the first variable. Khronos's loader finds no folder there, and reads the second.
		if err := errors.Join(os.Setenv("OCL_ICD_VENDORS", path), os.Setenv("OCL_ICD_FILENAMES", path)); err != nil {
			return "", err
		}
		if sys.Process.Symbol("clGetPlatformIDs") == 0 && entries.openLoader() {
			return path, nil
		}
	}
	entries.library, entries.loaded, entries.preloaded = library, true, false
	var platform uintptr
	if platforms != 0 && int32(Invoke(platforms, Word(1), Pointer(&platform), Word(0))) == 0 && platform != 0 {
		entries.direct = true
		for i, address := range dispatchTable(platform, len(slots)) {
			if addressFor != 0 {
				address = Invoke(addressFor, Word(platform), String(slots[i]))
			}
			entries.known[slots[i]] = address
		}
		entries.known["clGetPlatformIDs"] = platforms
	}
	return path, nil
}

// loaderManaged stands in the first entry of the table of a driver for cl_khr_icd 2.0, whose loader makes the real table.
const loaderManaged = 0x4F50454E434C3331

func isLoaderManaged(platform uintptr) bool {
	return uint64(dispatchTable(platform, 1)[0]) == loaderManaged
}

// ownDispatch returns clIcdGetFunctionAddressForPlatformKHR of a driver whose table holds nothing but that tag, or else
// zero. A loader from before cl_khr_icd 2.0 would crash on such a driver, so it is called without one.
func ownDispatch(platforms, lookUp uintptr) uintptr {
	if platforms == 0 || lookUp == 0 {
		return 0
	}
	addressFor := Invoke(lookUp, String("clIcdGetFunctionAddressForPlatformKHR"))
	var platform uintptr
	if addressFor == 0 || int32(Invoke(platforms, Word(1), Pointer(&platform), Word(0))) != 0 || platform == 0 {
		return 0
	}
	if !isLoaderManaged(platform) || dispatchTable(platform, 2)[1] != 0 {
		return 0
	}
	return addressFor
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
		case i >= length:
			entries.known[name] = 0
		case servedByLoader, table[i] == 0 && isLoaderManaged(platform):
		case table[i] == 0, entries.direct, name == newerThanLoaders && !isLoaderManaged(platform):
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
			address = sys.Process.Symbol(name)
		}
		if address == 0 && r.library != 0 {
			address = r.library.Symbol(name)
		}
		r.known[name] = address
	}
	if address == 0 {
		return 0, ErrMissing
	}
	return address, nil
}
