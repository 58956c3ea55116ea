// Package layer builds the loader layers (OPENCL_LAYERS) with which the tests change a real driver. The head of each
// source file says how it is steered.
package layer

import (
	"embed"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

//go:embed sources
var sources embed.FS

// Build compiles one of the layers, by its file's name, and returns the library's path.
func Build(t testing.TB, file string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, sources); err != nil {
		t.Fatal(err)
	}
	library := filepath.Join(dir, "layer.so")
	cc := exec.Command("cc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", library, filepath.Join(dir, "sources", file), "-lm", "-lpthread")
	if out, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", file, err, out)
	}
	return library
}
