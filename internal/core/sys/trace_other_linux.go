//go:build !amd64 && !arm64

package sys

// Without a handler for this processor, a crash has no trace.
var traceHandler uintptr
