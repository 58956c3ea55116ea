//go:build amd64 || arm64

package sys

// ResetFloatingPointMode gives the calling thread the mode that Go's code assumes: rounding to nearest, with subnormals,
// and no traps. It reports whether the thread had another.
func ResetFloatingPointMode() (changed bool)
