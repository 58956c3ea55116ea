package cl

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// A Query asks an object of type O for a value of type V. One that this package lacks is written
// cl.Query[cl.Device, uint32](0x4000).
type Query[O Object, V any] uint32

// String returns the CL_ name, or the number of a query that has none here.
func (q Query[O, V]) String() string { return icd.QueryName(uint32(q)) }

// An Object is what a clGet…Info function is asked about.
type Object interface {
	// query makes the call; tail is the size, the value and the place for the size.
	query(name Arg, tail []Arg) error
}

// The objects of queries that take more than a handle, or share a handle's type
// with other queries.
type (
	// Image is the object of clGetImageInfo.
	Image Mem
	// Pipe is the object of clGetPipeInfo.
	Pipe Mem
	// Profiling is the object of clGetEventProfilingInfo.
	Profiling Event
	// ProgramBuild is the object of clGetProgramBuildInfo.
	ProgramBuild struct {
		Program Program
		Device  Device
	}
	// KernelArg is the object of clGetKernelArgInfo.
	KernelArg struct {
		Kernel Kernel
		Index  int
	}
	// KernelWorkGroup is the object of clGetKernelWorkGroupInfo.
	KernelWorkGroup struct {
		Kernel Kernel
		Device Device
	}
	// KernelSubGroup is the object of clGetKernelSubGroupInfo. Input is the local size or the count of sub-groups.
	KernelSubGroup struct {
		Kernel Kernel
		Device Device
		Input  []int
	}
	// ExtensionObject is the object of an extension's own clGet…Info call. Args are those before the query's name.
	ExtensionObject struct {
		Platform Platform
		Call     string
		Args     []Arg
	}
)

func ask(entry string, tail []Arg, head ...Arg) error { return Call(entry, append(head, tail...)...) }

func (p Platform) query(n Arg, t []Arg) error  { return ask("clGetPlatformInfo", t, Word(p), n) }
func (d Device) query(n Arg, t []Arg) error    { return ask("clGetDeviceInfo", t, Word(d), n) }
func (c Context) query(n Arg, t []Arg) error   { return ask("clGetContextInfo", t, Word(c), n) }
func (q Queue) query(n Arg, t []Arg) error     { return ask("clGetCommandQueueInfo", t, Word(q), n) }
func (m Mem) query(n Arg, t []Arg) error       { return ask("clGetMemObjectInfo", t, Word(m), n) }
func (i Image) query(n Arg, t []Arg) error     { return ask("clGetImageInfo", t, Word(i), n) }
func (p Pipe) query(n Arg, t []Arg) error      { return ask("clGetPipeInfo", t, Word(p), n) }
func (s Sampler) query(n Arg, t []Arg) error   { return ask("clGetSamplerInfo", t, Word(s), n) }
func (p Program) query(n Arg, t []Arg) error   { return ask("clGetProgramInfo", t, Word(p), n) }
func (k Kernel) query(n Arg, t []Arg) error    { return ask("clGetKernelInfo", t, Word(k), n) }
func (e Event) query(n Arg, t []Arg) error     { return ask("clGetEventInfo", t, Word(e), n) }
func (p Profiling) query(n Arg, t []Arg) error { return ask("clGetEventProfilingInfo", t, Word(p), n) }

func (b ProgramBuild) query(n Arg, t []Arg) error {
	return ask("clGetProgramBuildInfo", t, Word(b.Program), Word(b.Device), n)
}

func (a KernelArg) query(n Arg, t []Arg) error {
	return ask("clGetKernelArgInfo", t, Word(a.Kernel), Word(a.Index), n)
}

func (g KernelWorkGroup) query(n Arg, t []Arg) error {
	return ask("clGetKernelWorkGroupInfo", t, Word(g.Kernel), Word(g.Device), n)
}

func (g KernelSubGroup) query(n Arg, t []Arg) error {
	return ask("clGetKernelSubGroupInfo", t, Word(g.Kernel), Word(g.Device), n, byteSize(g.Input), Slice(g.Input))
}

func (o ExtensionObject) query(n Arg, t []Arg) error {
	return CallExtension(o.Platform, o.Call, slices.Concat(o.Args, []Arg{n}, t)...)
}

// InfoInto makes one clGet…Info call as C code would: it fills dst, which may be empty, and returns the size of the
// whole answer in bytes.
func InfoInto[O Object, V, E any](object O, q Query[O, V], dst []E) (size int, err error) {
	err = object.query(Word(q), []Arg{byteSize(dst), Slice(dst), Pointer(&size)})
	if failed, ok := errors.AsType[*CallError](err); ok {
		failed.Query = q.String()
	}
	return size, err
}

// Info returns the answer to a query. An answer whose size does not fit the query's type is an error.
func Info[O Object, V any](object O, q Query[O, V]) (V, error) {
	var v V
	var err error
	switch p := any(&v).(type) {
	case *bool:
		var b uint32
		b, err = Info(object, Query[O, uint32](q))
		*p = b != 0
	case *string:
		var text []byte
		text, err = variableInfo(object, q, 1)
		*p = cString(text)
	default:
		if t := reflect.TypeFor[V](); t.Kind() == reflect.Slice {
			var raw []byte
			size := int(t.Elem().Size())
			raw, err = variableInfo(object, q, size)
			items := reflect.MakeSlice(t, len(raw)/size, len(raw)/size)
			copy(icd.BytesOfValue(items), raw)
			reflect.ValueOf(p).Elem().Set(items)
			break
		}
		var size int
		if size, err = InfoInto(object, q, icd.BytesOf(&v)); err == nil && size != icd.SizeOf[V]() {
			err = q.badAnswer("the answer has %d bytes, want %d", size, icd.SizeOf[V]())
		}
	}
	return v, err
}

func variableInfo[O Object, V any](object O, q Query[O, V], elementSize int) ([]byte, error) {
	const limit = 1 << 30
	size, err := InfoInto(object, q, []byte(nil))
	if err != nil || size == 0 {
		return nil, err
	}
	if size < 0 || size > limit || size%elementSize != 0 {
		return nil, q.badAnswer("the answer has %d bytes, for elements of %d", uint(size), elementSize)
	}
	raw := make([]byte, size)
	if _, err := InfoInto(object, q, raw); err != nil {
		return nil, err
	}
	return raw, nil
}

func cString(b []byte) string {
	text, _, _ := bytes.Cut(b, []byte{0})
	return string(text)
}

func (q Query[O, V]) badAnswer(format string, args ...any) error {
	return &CallError{Call: "query " + q.String(), Query: q.String(), Err: fmt.Errorf(format, args...)}
}
