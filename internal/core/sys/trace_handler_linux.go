//go:build amd64 || arm64

package sys

// traceHandler is the address of the signal handler that is written in assembly.
var traceHandler uintptr
