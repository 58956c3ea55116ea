// Package plant lets a test put a wrong built-in before a kernel file, to see that a case notices.
package plant

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/oclutest/oclutest/kernels"
)

// A Fault is some OpenCL C, the case to run with it, and a pattern for what the run must print.
type Fault struct {
	Name, Code, Case, Output string
}

// Try runs utest_run, which clitest.Main provides, once for each fault.
func Try(t *testing.T, file string, faults ...Fault) {
	t.Helper()
	text, err := kernels.FS.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range faults {
		t.Run(f.Name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, file)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, append([]byte(f.Code+"\n"), text...), 0o666); err != nil {
				t.Fatal(err)
			}
			out, err := exec.Command("utest_run", "-j", "1", "--baseline", "none", "--kernels", dir, f.Case).CombinedOutput()
			if !regexp.MustCompile("(?s)" + f.Output).Match(out) {
				t.Errorf("the output does not match %q (%v):\n%s", f.Output, err, out)
			}
		})
	}
}
