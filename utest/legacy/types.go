package legacy

import (
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// Integer is any of C's integer types, as the parameter of a template.
type Integer interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

// Number is [Integer], float or double.
type Number interface{ Integer | float32 | float64 }

// SizeOf is sizeof.
func SizeOf[V any]() int { return icd.SizeOf[V]() }

// IsInteger is std::numeric_limits::is_integer.
func IsInteger[N Number]() bool { return N(1)/2 == 0 }

// IsSigned is std::is_signed.
func IsSigned[N Number]() bool { return N(0)-N(1) < 0 }

// Sizes returns an array of size_t as the binding takes it.
func Sizes[I constraints.Integer](s []I) []int {
	sizes := make([]int, len(s))
	for i, size := range s {
		sizes[i] = int(size)
	}
	return sizes
}
