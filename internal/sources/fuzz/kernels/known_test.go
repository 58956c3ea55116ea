package kernels

import (
	"os"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

func TestAFoundTestHasWhatIsLeftOutForIt(t *testing.T) {
	for _, bug := range knownBugs {
		name, found := strings.CutPrefix(bug[0], foundPrefix)
		if !found {
			continue
		}
		text := lo.Must(os.ReadFile("../../../../cases/programtests/found/" + name))
		file := lo.Must(testfile.Read(name, func(string, int64) ([]byte, error) { return text, nil }))
		_, source, _ := strings.Cut(string(text), "!*/")
		test := &tree.Test{
			Program: lo.Must(tree.Parse(source)), Options: strings.Fields(file.BuildOptions), Inputs: map[string]tree.Input{},
			Launch: tree.Launch{Groups: []int{1}, Local: []int{1}, Offset: []int{0}},
		}
		for _, param := range test.Kernel().Params {
			test.Inputs[param.Name] = tree.Input{Count: 1, Values: []uint64{0}}
		}
		lo.Must(eval.Check(test))
		if set := construct.Of(test); !set.HasAll(Kind{}.Known(bug[0] + "/run")) {
			t.Errorf("%s lacks one of %s; it has %v", name, bug[1], lo.Keys(set))
		}
	}
}

func TestWhatABaselinesRowLeavesOut(t *testing.T) {
	for name, want := range map[string]string{
		"builtin/mad_sat/long/2": "mad_sat.long", "builtin/sin/float": "", "builtin/get_group_id/index_3_or_more": "any-dimension",
		"language/layout/packed/copy": "packed", "language/layout/packed_inside": "",
	} {
		if got := (Kind{}).Known(name).String(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
