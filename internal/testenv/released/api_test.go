package released

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/samber/lo"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

var recordAPI = flag.Bool("record-api", false, "store the exported API as the released one")

// publicPackages loads all that a suite can import.
func publicPackages(t *testing.T) []*packages.Package {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../../.."}
	loaded, err := packages.Load(config, "./utest/...", "./baselines", "./kernels", "./cases")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	return loaded
}

func exportFile(pkg string) string { return filepath.Join("testdata", "api", path.Base(pkg)+".export") }

func releasedAPI(t *testing.T, file, pkg string) *types.Package {
	data := lo.Must(os.ReadFile(file))
	old, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, pkg)
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return old
}

// harmless matches the changes that no suite can see.
var harmless = regexp.MustCompile(
	// Option's parameter has no exported name, so its fields are out of reach.
	`^settings\.|^\S+/internal/registry\.` +
		// cl.Arg stands for a type of an internal package, which has moved.
		`|^Arg: changed from \S+/icd.Arg to \S+/icd.Arg$`)

var changedType = regexp.MustCompile(`: changed from (.*\bArg\b.*) to (.*)`)

func incompatibleChanges(old, current *types.Package) []string {
	return lo.FilterMap(apidiff.Changes(old, current).Changes, func(c apidiff.Change, _ int) (string, bool) {
		sides := changedType.FindStringSubmatch(c.Message)
		onlyArgMoved := sides != nil && sides[1] == sides[2]
		return c.Message, !c.Compatible && !onlyArgMoved && !harmless.MatchString(c.Message)
	})
}

func TestTheExportedAPIOnlyGrows(t *testing.T) {
	current := lo.KeyBy(publicPackages(t), func(p *packages.Package) string { return exportFile(p.PkgPath) })
	if *recordAPI {
		for file, p := range current {
			var data bytes.Buffer
			lo.Must0(gcexportdata.Write(&data, nil, p.Types))
			lo.Must0(os.WriteFile(file, data.Bytes(), 0o666))
		}
	}
	for _, file := range lo.Must(filepath.Glob(exportFile("*"))) {
		p := current[file]
		if p == nil {
			t.Errorf("the package of %s is gone", file)
			continue
		}
		for _, change := range incompatibleChanges(releasedAPI(t, file, p.PkgPath), p.Types) {
			t.Errorf("%s: %s", p.PkgPath, change)
		}
	}
}

func TestARemovedNameIsNoticed(t *testing.T) {
	emptied := types.NewPackage("gotest", "gotest")
	changes := incompatibleChanges(releasedAPI(t, exportFile("gotest"), "gotest"), emptied)
	if !lo.Contains(changes, "Run: removed") {
		t.Errorf("the changes are %q", changes)
	}
}
