// Package layer builds the loader layers (OPENCL_LAYERS) with which the tests change a real driver. The head of each
// source file says how it is steered; in a folder, that is the file with the folder's name.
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

// Build compiles one of the layers, by the name of its file or its folder, and returns the library's path.
func Build(t testing.TB, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, sources); err != nil {
		t.Fatal(err)
	}
	library := filepath.Join(dir, "layer.so")
	files := []string{filepath.Join(dir, "sources", name)}
	if inFolder, _ := filepath.Glob(filepath.Join(files[0], "*.c")); len(inFolder) > 0 {
		files = inFolder
	}
	cc := exec.Command("cc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", library)
	cc.Args = append(append(cc.Args, files...), "-lm", "-lpthread")
	if out, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return library
}
