package expect

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

func TestMesasNamesForProgramTests(t *testing.T) {
	for name, want := range map[string]string{
		"/p/tests/cl/program/execute/Offset.cl/3D, a/b":         "program@execute@offset@3d- a/b",
		"tests/cl/program/execute/builtin/atomic/add.cl/simple": "program@execute@add@simple",
		"tests/cl/program/build/fail/two.cl":                    "program@build@fail@two",
		"generated_tests/cl/builtin/int/abs-1.0.generated.cl/x": "program@execute@builtin@abs-1.0.generated@x",
		"generated_tests/cl/store/s.program_test/-1":            "program@execute@store@s@-1",
		"/elsewhere/mine.cl/uses other.cl":                      "program@execute@mine@uses other.cl",
		"/elsewhere/mine.cl":                                    "program@build@mine",
		"builtin/sin/float":                                     "",
	} {
		if _, got := mesaNames(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestABaselineOfMesas(t *testing.T) {
	for _, c := range []struct {
		baseline string
		a, b     result.Status
		want     string
	}{
		{"@f,Fail @f@A-1,Fail", result.Fail, result.Pass, "ExpectedFail Pass"},
		{"@f,Fail @f@A-1,Fail", result.Pass, result.Fail, "UnexpectedImprovement(Pass) Fail"},
		{"@f,Fail", result.Fail, result.Pass, "ExpectedFail Pass"},
		{"@f,Crash @f@a-1,Fail", result.Fail, result.Crash, "ExpectedFail ExpectedFail"},
		{"@f@b,Fail f.cl/b,Crash", result.Pass, result.Fail, "Pass Fail"},
	} {
		var j Judge
		text := strings.ReplaceAll("\n"+strings.ReplaceAll(c.baseline, " ", "\n"), "\n@", "\nprogram@execute@")
		j.Bind(lo.Must(parse(text)), names("f.cl/a,1", "f.cl/b"))
		a, b := j.Judge(result.Result{Name: "f.cl/a,1", Status: c.a}), j.Judge(result.Result{Name: "f.cl/b", Status: c.b})
		if got := string(a.Verdict + " " + b.Verdict); got != c.want || len(j.Strays()) > 0 {
			t.Errorf("%+v: got %s, and the strays %v", c, got, j.Strays())
		}
	}
}

func TestASkipListOfMesas(t *testing.T) {
	for pattern, want := range map[string]bool{
		"^program@execute@f$": true, "program@execute@f@a- 1": true, "program@execute@f@b": false, "program@build@.*": false, "execute": false,
	} {
		var p Patterns
		lo.Must0(p.Parse("skips", "other@\n"+pattern))
		if _, got := p.Match("f.cl/a, 1"); got != want {
			t.Errorf("%s: got %t", pattern, got)
		}
	}
}
