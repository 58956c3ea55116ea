package cl

import (
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// purego can make only so many callbacks and never frees one, so there is one for each signature, and its user_data
// is the key of the Go function.
var (
	callbacks    sync.Map // uintptr → func(first, second uintptr)
	lastCallback atomic.Uintptr

	objectTrampoline = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(object, key uintptr) { dispatch(key, object, 0) })
	})
	eventTrampoline = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(event, status, key uintptr) { dispatch(key, event, status) })
	})
	nativeTrampoline = sync.OnceValue(func() uintptr { return purego.NewCallback(dispatchNative) })
)

// dispatch keeps the function for as long as the process lives only if the driver never calls it. A second call,
// which no callback may get, finds nothing.
func dispatch(key, first, second uintptr) {
	if f, ok := callbacks.LoadAndDelete(key); ok {
		f.(func(first, second uintptr))(first, second)
	}
}

func remember(f func(first, second uintptr)) uintptr {
	key := lastCallback.Add(1)
	callbacks.Store(key, f)
	return key
}

// objectCallback returns the pfn_notify and user_data of a callback that receives a handle.
func objectCallback[H ~uintptr](f func(H)) (function, key Arg) {
	if f == nil {
		return Arg{}, Arg{}
	}
	return Word(objectTrampoline()), Word(remember(func(object, _ uintptr) { f(H(object)) }))
}

func setObjectCallback[H ~uintptr](name string, object H, f func(H)) error {
	function, key := objectCallback(f)
	return Call(name, Word(object), function, key)
}
