// Package legacy holds the parts of C and of beignet's helpers that a ported test needs and Go lacks.
// `utest_run port` writes calls of it. A new case has no use for it.
//
// A C pointer is a slice from the element that it points at to the end of the object, so a stray index is a panic
// that fails the case.
package legacy

import (
	"bytes"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
)

// View is a cast of a pointer. Unlike utest.View it takes handles too, and checks nothing, so that it costs nothing
// in a loop. Neither type may hold a pointer.
func View[To, From any](s []From) []To { return icd.View[To](s) }

// Ptr is &x where C goes on to use it as an array: a slice of that one value.
func Ptr[V any](p *V) []V { return icd.View[V](icd.BytesOf(p)) }

// As reads or writes a value as another type, which is no larger: a member of a union.
func As[To, From any](p *From) *To { return &icd.View[To](icd.BytesOf(p))[0] }

// Address is a pointer's numeric value. Go does not keep that of a pointer past the end of its object.
func Address[E any](s []E) uint64 { return uint64(icd.Slice(s).Value()) }

// Same is p == q.
func Same[E any](p, q []E) bool {
	if len(p) == 0 || len(q) == 0 {
		return len(p) == len(q) && (p == nil) == (q == nil)
	}
	return &p[0] == &q[0]
}

// Aligned is memalign.
func Aligned(alignment, size int) []byte {
	block := make([]byte, size+alignment)
	return block[-Address(block)%uint64(alignment):][:size:size]
}

// Resize is the resize of a std::vector, and realloc.
func Resize[E any](s []E, n int, fill E) []E {
	for len(s) < n {
		s = append(s, fill)
	}
	return s[:n]
}

// Fill is std::fill, and memset for bytes.
func Fill[E any](s []E, value E) {
	for i := range s {
		s[i] = value
	}
}

// CString returns s and a zero after it, as an array of char.
func CString(s string) []int8 { return icd.View[int8](append([]byte(s), 0)) }

// GoString returns the text of an array of char, up to its first zero.
func GoString(s []int8) string {
	text, _, _ := bytes.Cut(icd.View[byte](s), []byte{0})
	return string(text)
}

// Prefix returns a source text with the length that clCreateProgramWithSource was given. That may count the zero at
// its end, and 0 stands for the whole.
func Prefix(s string, length uint64) string {
	if length == 0 || length > uint64(len(s)) {
		return s
	}
	return s[:length]
}

// Strcpy is strcpy.
func Strcpy(dst []int8, s string) { copy(dst[:len(s)+1], CString(s)) }

// Int is a truth value as a number.
func Int[N constraints.Integer | constraints.Float](b bool) N {
	if b {
		return 1
	}
	return 0
}

// If is C's ?: for operands that are both safe to evaluate.
func If[V any](condition bool, then, otherwise V) V {
	if condition {
		return then
	}
	return otherwise
}

// NotPorted fails the case at a statement that the porter could not translate.
func NotPorted(what string) { harness.Stopf("not ported yet: %s", what) }
