//go:build !linux

package sys

import "os"

// TraceCrashes does nothing on this system.
func TraceCrashes(*os.File) {}

// CrashSite finds none on this system.
func CrashSite(string) (site Frame, found bool) { return Frame{}, false }
