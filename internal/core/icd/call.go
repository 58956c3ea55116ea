package icd

import (
	"reflect"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// Arg is one argument of a C call: a machine word, or a pointer that the garbage collector can see.
type Arg struct {
	pointer unsafe.Pointer
	word    uintptr
	size    int // how many bytes the pointer is to
}

// Word passes an integer or a handle.
func Word[I constraints.Integer](v I) Arg { return Arg{word: uintptr(v)} }

// Pointer passes an address, which may be nil.
func Pointer[V any](p *V) Arg {
	if p == nil {
		return Arg{}
	}
	return Arg{pointer: unsafe.Pointer(p), size: SizeOf[V]()}
}

// Slice passes the address of the first element, or null for an empty slice.
func Slice[E any](s []E) Arg {
	if len(s) == 0 {
		return Arg{}
	}
	return Arg{pointer: unsafe.Pointer(&s[0]), size: len(s) * SizeOf[E]()}
}

// String passes a copy of s that ends in a zero byte.
func String(s string) Arg { return Slice(append([]byte(s), 0)) }

// Value returns the word that the callee receives.
func (a Arg) Value() uintptr { return uintptr(a.pointer) + a.word }

// Bytes views the memory that a pointer was made from. A word has none.
func (a Arg) Bytes() []byte { return unsafe.Slice((*byte)(a.pointer), a.size) }

// heapSink is never set. That Invoke might store its arguments there moves what they point to off the Go stack,
// which can be relocated during a callback.
var (
	heapSink   unsafe.Pointer
	sinkIsOpen bool
)

var modeChanged atomic.Bool

// ChangedFloatingPointMode reports whether a call has ever left its thread in another floating-point mode.
func ChangedFloatingPointMode() bool { return modeChanged.Load() }

// Invoke calls the C function at an address.
func Invoke(function uintptr, args ...Arg) uintptr {
	words := make([]uintptr, len(args))
	for i, a := range args {
		if sinkIsOpen {
			heapSink = a.pointer
		}
		words[i] = a.Value()
	}
	// The references need Go's floating-point mode, on the thread that the driver had.
	runtime.LockOSThread()
	r, _, _ := purego.SyscallN(function, words...)
	if sys.ResetFloatingPointMode() {
		modeChanged.Store(true)
	}
	runtime.UnlockOSThread()
	runtime.KeepAlive(args)
	runtime.KeepAlive(heapSink)
	return r
}

// An Interceptor stands between the binding and the driver. It calls proceed to let a call through.
type Interceptor func(name string, args []Arg, proceed func() (uintptr, error)) (uintptr, error)

var interceptor atomic.Pointer[Interceptor]

// Intercept sends every later call through f, until it is called with nil.
func Intercept(f Interceptor) {
	if f == nil {
		interceptor.Store(nil)
		return
	}
	interceptor.Store(&f)
}

// startsUp holds the calls in which a driver or its compiler sets itself up, and may change the state of the process.
var startsUp = map[string]bool{
	"clGetPlatformIDs": true, "clGetDeviceIDs": true, "clCreateContext": true, "clCreateContextFromType": true,
	"clBuildProgram": true, "clCompileProgram": true, "clLinkProgram": true,
}

// Call calls an entry point by its name.
func Call(name string, args ...Arg) (uintptr, error) {
	function, err := entries.resolve(name)
	if err != nil {
		return 0, err
	}
	return CallAt(function, name, args...)
}

// CallAt is Call for an entry point whose address the caller has found.
func CallAt(function uintptr, name string, args ...Arg) (uintptr, error) {
	if startsUp[name] {
		defer sys.RestoreProcessState()
	}
	if f := interceptor.Load(); f != nil {
		return (*f)(name, args, func() (uintptr, error) { return Invoke(function, args...), nil })
	}
	return Invoke(function, args...), nil
}

// Memory views n elements at an address that C code gave us.
func Memory[E any](address uintptr, n int) []E {
	if address == 0 {
		return nil
	}
	return unsafe.Slice(*(**E)(unsafe.Pointer(&address)), n)
}

// GoString copies the C string at an address.
func GoString(address uintptr) string {
	n := 0
	for address != 0 && Memory[byte](address+uintptr(n), 1)[0] != 0 {
		n++
	}
	return string(Memory[byte](address, n))
}

// SizeOf is the size of an E in bytes.
func SizeOf[E any]() int {
	var p *E
	return int(unsafe.Sizeof(*p))
}

// View gives the memory of a slice another element type. Bytes that make no whole element are left out.
func View[To, From any](s []From) []To {
	if len(s) == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&s[0])), len(s)*SizeOf[From]()/SizeOf[To]())
}

// BytesOf views the memory of one value.
func BytesOf[V any](p *V) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), SizeOf[V]()) }

// BytesOfValue views the memory of an addressable value, or of a slice's elements.
func BytesOfValue(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}
