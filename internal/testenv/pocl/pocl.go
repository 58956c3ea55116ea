// Package pocl gives the tests their device. Without one they fail, and never skip.
package pocl

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/running/device"
)

// Use hides the other drivers from this process and its children, unless the user has chosen some. Tests plant
// wild stores and endless kernels, which do not belong on the GPU that draws the desktop.
func Use() {
	registered, _ := filepath.Glob("/etc/OpenCL/vendors/pocl*.icd")
	if _, chosen := os.LookupEnv("OCL_ICD_VENDORS"); !chosen && len(registered) > 0 {
		_ = os.Setenv("OCL_ICD_VENDORS", registered[0]) // it fails only for a malformed name
	}
}

// Find returns PoCL's device, for code that runs cases in its own process.
func Find() (device.Info, error) {
	Use()
	survey, err := device.List("")
	if err != nil {
		return device.Info{}, err
	}
	return survey.Pick("Portable Computing Language")
}

// Device is Find that fails the test without one.
func Device(t testing.TB) device.Info {
	t.Helper()
	d, err := Find()
	if err != nil {
		t.Fatalf("the tests need PoCL: %v", err)
	}
	return d
}

// Session returns a session on that device with the seed 1, which is closed when the test ends.
func Session(t testing.TB, kernels fs.FS) *harness.Session {
	t.Helper()
	d := Device(t)
	s := harness.NewSession(d.Handle(), d.Caps, kernels, harness.Options{Seed: 1})
	t.Cleanup(func() { s.Close() })
	return s
}
