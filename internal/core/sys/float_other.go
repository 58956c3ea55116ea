//go:build !amd64 && !arm64

package sys

// ResetFloatingPointMode does nothing on this processor.
func ResetFloatingPointMode() (changed bool) { return false }
