package legacy

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// Call calls an entry point that returns a status, with C's arguments: integers, handles, truth values, strings,
// pointers, slices or nil. It is for a call that package cl lacks, or cannot express.
func Call(t *utest.T, name string, args ...any) error {
	if strings.HasSuffix(name, "KHR") {
		return cl.CallExtension(t.Platform(), name, arguments(t, args)...)
	}
	return cl.Call(name, arguments(t, args)...)
}

// Status returns what C would have got from a call. An error that is no status, such as a missing entry point, ends
// the case.
func Status(err error) cl.Status {
	var status cl.Status
	if err != nil && !errors.As(err, &status) {
		harness.Must(err)
	}
	return status
}

// Create is [Call] for an entry point that returns a handle, and stores a status through its last argument.
// Without that argument, as with OCL_CALL2, a failure ends the case.
func Create[H ~uintptr](t *utest.T, name string, status *cl.Status, args ...any) H {
	handle, err := cl.Create[H](name, arguments(t, args)...)
	if status == nil {
		utest.Call(t, err)
	} else {
		*status = Status(err)
	}
	return handle
}

// A Creation is the result of a call that creates something.
type Creation[V any] struct {
	value V
	err   error
}

// Created takes the results of such a call, for a test that goes on even if it fails.
func Created[V any](value V, err error) Creation[V] { return Creation[V]{value, err} }

// WithStatus stores the call's status, unless the pointer is nil, and returns what was created.
func (c Creation[V]) WithStatus(status *cl.Status) V {
	if code := Status(c.err); status != nil {
		*status = code
	}
	return c.value
}

// Info is cl.InfoInto that stores the size of the answer, as C does, unless that pointer is nil.
func Info[O cl.Object, V, E any](object O, query cl.Query[O, V], answer []E, size *uint64) error {
	n, err := cl.InfoInto(object, query, answer)
	if size != nil {
		*size = uint64(n)
	}
	return err
}

// SubGroupInfo is clGetKernelSubGroupInfoKHR, on the case's device. A driver may have that without OpenCL 2.1's call.
func SubGroupInfo(t *utest.T, kernel cl.Kernel, query cl.Query[cl.KernelSubGroup, int], local []int) (answer uint64) {
	utest.Call(t, Call(t, "clGetKernelSubGroupInfoKHR", kernel, t.Device(), query,
		len(local)*SizeOf[uint64](), local, SizeOf[uint64](), &answer, nil))
	return answer
}

// MapRegion is clEnqueueMapImage. It returns the memory up to the region's last pixel.
func MapRegion(t *utest.T, status *cl.Status, queue cl.Queue, image cl.Mem, blocking bool, flags cl.MapFlags,
	origin, region []uint64, rowPitch, slicePitch *uint64, events ...any,
) []byte {
	args := append([]any{queue, image, blocking, flags, origin, region, rowPitch, slicePitch}, events...)
	address := Create[uintptr](t, "clEnqueueMapImage", status, args...)
	if address == 0 {
		return nil
	}
	size := region[0]*uint64(utest.Must(cl.Info(cl.Image(image), cl.ImageElementSize))) + (region[1]-1)**rowPitch
	if slicePitch != nil {
		size += (region[2] - 1) * *slicePitch
	}
	return icd.Memory[byte](address, int(size))
}

// MapRange is clEnqueueMapBuffer.
func MapRange(t *utest.T, status *cl.Status, queue cl.Queue, buffer cl.Mem, blocking bool, flags cl.MapFlags,
	offset, size int, events ...any,
) []byte {
	args := append([]any{queue, buffer, blocking, flags, offset, size}, events...)
	return icd.Memory[byte](Create[uintptr](t, "clEnqueueMapBuffer", status, args...), size)
}

// Map is OCL_MAP_BUFFER or OCL_MAP_BUFFER_GTT for a memory object that no helper made.
func Map(t *utest.T, m cl.Mem) []byte {
	const flags = cl.MapRead | cl.MapWrite
	if utest.Must(cl.Info(m, cl.MemType)) == cl.MemObjectBuffer {
		return MapRange(t, nil, t.Queue(), m, true, flags, 0, utest.Must(cl.Info(m, cl.MemSize)), 0, nil, nil)
	}
	var region []uint64
	for _, side := range []cl.Query[cl.Image, int]{cl.ImageWidth, cl.ImageHeight, cl.ImageDepth} {
		region = append(region, uint64(max(1, utest.Must(cl.Info(cl.Image(m), side)))))
	}
	return MapRegion(t, nil, t.Queue(), m, true, flags, make([]uint64, 3), region, new(uint64), new(uint64), 0, nil, nil)
}

func arguments(t *utest.T, values []any) []cl.Arg {
	args := make([]cl.Arg, len(values))
	for i, v := range values {
		args[i] = argument(t, reflect.ValueOf(v))
	}
	return args
}

func argument(t *utest.T, v reflect.Value) cl.Arg {
	switch {
	case !v.IsValid():
		return cl.Arg{}
	case v.CanInt():
		return cl.Word(v.Int())
	case v.CanUint():
		return cl.Word(v.Uint())
	case v.Kind() == reflect.Bool:
		return cl.Word(Int[int](v.Bool()))
	case v.Kind() == reflect.String:
		return argument(t, reflect.ValueOf(CString(v.String())))
	case v.Kind() != reflect.Pointer && v.Kind() != reflect.Slice:
		panic(fmt.Sprintf("a %v cannot be an argument of a C function", v.Type()))
	}
	if kind := v.Type().Elem().Kind(); !v.IsNil() && (kind == reflect.Slice || kind == reflect.String) {
		return argument(t, reflect.ValueOf(addresses(t, v)))
	}
	// A command may use the memory long after the call.
	t.Cleanup(func() { runtime.KeepAlive(v) })
	return cl.Pointer((*byte)(v.UnsafePointer()))
}

// addresses turns slices or strings into C's array of pointers.
func addresses(t *utest.T, list reflect.Value) (words []uintptr) {
	if list.Kind() == reflect.Pointer {
		return []uintptr{argument(t, list.Elem()).Value()}
	}
	for _, item := range list.Seq2() {
		words = append(words, argument(t, item).Value())
	}
	return words
}

// Beignet is cl_check_beignet.
var Beignet = utest.Condition("the beignet driver", func(c *cl.Caps) bool {
	version, _ := cl.Info(c.Platform, cl.PlatformVersion)
	return strings.Contains(version, "beignet")
})

// ReadBMP is cl_read_bmp.
func ReadBMP(t *utest.T, name string, width, height *int32) []uint32 {
	pixels, w, h := utest.ReadBMP(t, name)
	*width, *height = int32(w), int32(h)
	return pixels
}

// Triple returns an origin or a region as the helpers take it.
func Triple(s []uint64) [3]int { return [3]int{int(s[0]), int(s[1]), int(s[2])} }

// TimeOfDay is gettimeofday.
func TimeOfDay() (seconds, microseconds int64) {
	now := time.Now()
	return now.Unix(), int64(now.Nanosecond() / 1000)
}
