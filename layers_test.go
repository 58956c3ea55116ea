package oclutest

import (
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers are the project's folders, the lowest first. A package imports only from its own layer and those below.
var layers = []string{
	"internal/core/sys", "internal/core/icd", "utest/cl", "utest/ref", "utest/spec", "internal/core", "utest", "internal/sources",
	"internal/running", "kernels", "baselines", "internal/tools", "", "utest/cli", "utest/gotest", "cases", "cmd",
	"internal/tools/bugpage", // a program, as those of cmd are
	"internal/testenv",
}

const module = "github.com/oclutest/oclutest"

// layerOf returns the index of the longest of the layers that holds a package.
func layerOf(pkg string) int {
	folder := strings.Trim(strings.TrimPrefix(pkg, module), "/")
	for !slices.Contains(layers, folder) {
		folder = strings.Trim(path.Dir(folder), ".")
	}
	return slices.Index(layers, folder)
}

// owners lists the only packages that may import some others.
var owners = map[string][]string{
	"syscall":                {"internal/core/sys"},
	"golang.org/x/sys/unix":  {"internal/core/sys"},
	"unsafe":                 {"internal/core/icd", "internal/testenv/mpfr"},
	"github.com/spf13/cobra": {"utest/cli"},
}

func TestImportsRespectTheLayers(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, "./...")
	if err != nil || len(loaded) < len(layers) {
		t.Fatalf("%d packages: %v", len(loaded), err)
	}
	for _, p := range loaded {
		folder := strings.TrimPrefix(p.PkgPath, module+"/")
		for imported := range p.Imports {
			if allowed, owned := owners[imported]; owned && !slices.Contains(allowed, folder) {
				t.Errorf("%s imports %s, which is for %v", folder, imported, allowed)
			}
			if strings.HasPrefix(imported, module) && layerOf(imported) > layerOf(p.PkgPath) {
				t.Errorf("%s imports %s, from a higher layer", folder, imported)
			}
			if strings.HasPrefix(folder, "cases") && imported == module+"/internal/core/harness" {
				t.Errorf("%s imports the harness; what a case needs belongs in package utest", folder)
			}
		}
	}
}
