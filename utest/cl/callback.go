package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// objectCallback returns the pfn_notify and user_data of a callback that receives a handle.
func objectCallback[H ~uintptr](f func(H)) (function, key Arg) {
	if f == nil {
		return Arg{}, Arg{}
	}
	return icd.Callback(1, func(object, _ uintptr) { f(H(object)) })
}

func setObjectCallback[H ~uintptr](name string, object H, f func(H)) error {
	function, key := objectCallback(f)
	return Call(name, Word(object), function, key)
}
