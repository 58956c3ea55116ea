//go:build !amd64 && !arm64

package sys

// ResetFloatingPointMode does nothing on this processor.
func ResetFloatingPointMode() (changed bool) { return false }

// Without a handler for this processor, a crash has no trace.
var traceHandler uintptr
