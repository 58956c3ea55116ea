package cli

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A hunt passes over a signature with a name that its kind does not know.
func TestTheBundledBaselinesSteerByRealConstructs(t *testing.T) {
	var checked int
	for _, file := range lo.Must(fs.Glob(baselines.FS, "*/*.csv")) {
		for line := range strings.Lines(string(lo.Must(fs.ReadFile(baselines.FS, file)))) {
			row, _, _ := strings.Cut(line, ",")
			for _, kind := range fuzzKinds {
				names := kind.Known(row)
				if rest, ok := strings.CutPrefix(row, "fuzz/"+kind.Name()+"/"); ok {
					_, constructs, _ := strings.Cut(rest, "/")
					names = lo.Without(fuzz.ParseSignature(strings.ReplaceAll(constructs, "/", "+")), "unreduced", "beside-other-tests", "anything")
				}
				checked += len(names)
				if err := checkConstructs(names, []fuzz.Kind{kind}); err != nil {
					t.Errorf("%s: %s: %v", file, row, err)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no row steers a hunt")
	}
}
