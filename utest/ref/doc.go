// Package ref holds CPU references for arithmetic, and measures a result's distance from them in ulp.
//
// Integer references are exact. A floating-point reference takes float64 operands, which hold every half and float
// exactly, and returns a [Real]: the result before any rounding, good to far less than 0.01 ulp of a double. A [Format]
// then rounds it, or judges a result against it:
//
//	want := ref.Exp(float64(x))
//	if ref.Float.Error(float64(got), want) > 3 { ... }
//
// Zeros, infinities and NaN follow Annex F of C99 and, for the functions that C99 lacks, OpenCL C. Every reference
// gives the same bits on every host, but for the sign and payload of a NaN: none calls an approximate function of
// package math, and none lets the compiler fuse a product into a sum.
package ref
