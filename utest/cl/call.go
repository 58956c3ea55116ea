package cl

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// ErrMissing is the error of a call whose entry point the driver lacks.
var ErrMissing = icd.ErrMissing

// Error returns the CL_ name.
func (v Status) Error() string { return v.String() }

func nameOf[V constraints.Integer](typeName string, v V) string {
	if c, ok := icd.ConstantOf(typeName, int64(v)); ok {
		return c.Name
	}
	return fmt.Sprintf("unknown value %d", int64(v))
}

// Arg is a raw argument for [Call] and [Create]. The zero Arg is a null pointer.
type Arg = icd.Arg

// Word makes an argument of an integer, a flag or a handle.
func Word[I constraints.Integer](v I) Arg { return icd.Word(v) }

// Pointer makes an argument of an address, which stays valid until the call returns.
func Pointer[V any](p *V) Arg { return icd.Pointer(p) }

// Slice makes an argument of the address of a slice's first element, or of null if it is empty.
func Slice[E any](s []E) Arg { return icd.Slice(s) }

// String makes an argument of a C string.
func String(s string) Arg { return icd.String(s) }

// Call calls an entry point that returns a status. It serves for arguments that the typed functions cannot express,
// such as a count without a list.
func Call(name string, args ...Arg) error {
	r, err := icd.Call(name, args...)
	return failure(name, Status(r), err)
}

// Create calls an entry point that returns a handle or an address. It adds the last argument, errcode_ret, itself.
func Create[H ~uintptr](name string, args ...Arg) (H, error) {
	return create[H](icd.Call, name, args)
}

type caller func(name string, args ...Arg) (uintptr, error)

func create[H ~uintptr](call caller, name string, args []Arg) (H, error) {
	// No status is positive, so this shows a driver that stores none.
	const unset Status = 1
	status := unset
	r, err := call(name, append(args[:len(args):len(args)], Pointer(&status))...)
	switch {
	case err != nil:
	case status == unset:
		err = errors.New("errcode_ret was not set")
	case status == Success && r == 0:
		err = errors.New("returned null with CL_SUCCESS")
	}
	return H(r), failure(name, status, err)
}

// CallExtension is [Call] for a function that clGetExtensionFunctionAddressForPlatform finds.
func CallExtension(p Platform, name string, args ...Arg) error {
	r, err := p.callExtension(name, args...)
	return failure(name, Status(r), err)
}

// CreateExtension is [Create] for such a function.
func CreateExtension[H ~uintptr](p Platform, name string, args ...Arg) (H, error) {
	return create[H](p.callExtension, name, args)
}

func (p Platform) callExtension(name string, args ...Arg) (uintptr, error) {
	function := GetExtensionFunctionAddressForPlatform(p, name)
	if function == 0 {
		return 0, ErrMissing
	}
	return icd.CallAt(function, name, args...)
}

// A CallError is the error of a call that failed.
type CallError struct {
	Call string // the entry point
	Err  error  // a [Status], [ErrMissing], or what else was wrong with the answer
	Log  string // the build log of a build, a compilation or a link

	Query string // the CL_ name of what a query asked
}

func (e *CallError) Error() string {
	switch {
	case e.Query != "" && !strings.HasSuffix(e.Call, e.Query):
		return fmt.Sprintf("%s: %v, for %s", e.Call, e.Err, e.Query)
	case e.Log != "":
		return fmt.Sprintf("%s: %v\n%s", e.Call, e.Err, e.Log)
	}
	return fmt.Sprintf("%s: %v", e.Call, e.Err)
}

// Unwrap returns the status or the cause.
func (e *CallError) Unwrap() error { return e.Err }

func failure(name string, status Status, err error) error {
	if err == nil && status != Success {
		err = status
	}
	if err != nil {
		return &CallError{Call: name, Err: err}
	}
	return nil
}

func boolean(b bool) Arg {
	if b {
		return Word(1)
	}
	return Word(0)
}

func byteSize[E any](s []E) Arg { return Word(len(s) * icd.SizeOf[E]()) }

func properties(list []Property) Arg {
	if list == nil {
		return Arg{}
	}
	return Slice(append(list[:len(list):len(list)], 0))
}

// list makes the two calls of an entry point whose last arguments are a capacity, an array and the count.
func list[E any](name string, args ...Arg) ([]E, error) {
	var n uint32
	args = args[:len(args):len(args)]
	if err := Call(name, append(args, Word(0), Arg{}, Pointer(&n))...); err != nil || n == 0 {
		return nil, err
	}
	items := make([]E, n)
	if err := Call(name, append(args, Word(n), Slice(items), Arg{})...); err != nil {
		return nil, err
	}
	return items, nil
}

// enqueue calls an entry point whose last arguments are a wait list and an event.
func enqueue(name string, wait []Event, event *Event, args ...Arg) error {
	return Call(name, append(args, Word(len(wait)), Slice(wait), Pointer(event))...)
}
