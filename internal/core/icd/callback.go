package icd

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

	trampolines = [...]func() uintptr{
		1: sync.OnceValue(func() uintptr {
			return purego.NewCallback(func(object, key uintptr) uintptr { return dispatch(key, object, 0) })
		}),
		2: sync.OnceValue(func() uintptr {
			return purego.NewCallback(func(event, status, key uintptr) uintptr { return dispatch(key, event, status) })
		}),
		3: sync.OnceValue(func() uintptr {
			return purego.NewCallback(func(_, count, pointers, key uintptr) uintptr { return dispatch(key, count, pointers) })
		}),
	}
	nativeTrampoline = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(block uintptr) uintptr { return dispatch(Memory[uintptr](block, 1)[0], block, 0) })
	})
)

// dispatch keeps the function for as long as the process lives only if the driver never calls it. A second call,
// which no callback may get, finds nothing. The result is only for Windows, which makes no callback without one.
func dispatch(key, first, second uintptr) uintptr {
	if f, ok := callbacks.LoadAndDelete(key); ok {
		f.(func(first, second uintptr))(first, second)
	}
	return 0
}

func remember(f func(first, second uintptr)) uintptr {
	key := lastCallback.Add(1)
	callbacks.Store(key, f)
	return key
}

// Callback returns the pfn_notify and the user_data of a function that a driver calls once, with one to three words before
// the user's data. Of three, f gets the last two.
func Callback(words int, f func(first, second uintptr)) (function, userData Arg) {
	return Word(trampolines[words]()), Word(remember(f))
}

// NativeKernel returns the user_func of a native kernel, and the word with which its block of arguments must begin.
func NativeKernel(f func(block uintptr)) (function Arg, key uintptr) {
	return Word(nativeTrampoline()), remember(func(block, _ uintptr) { f(block) })
}
