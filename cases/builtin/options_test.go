package builtin

import (
	"testing"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
)

func TestBoundsFollowTheBuildOptions(t *testing.T) {
	for _, c := range []struct {
		name, options, function, body string
		want                          result.Status
	}{
		{"relaxed/sinpi", "", "sinpi", "ok + 0x1p-12f", result.Pass},
		{"relaxed/sinpi", "", "sinpi", "ok + 0x1p-10f", result.Fail},
		{"correctly_rounded/sqrt", "", "sqrt", "nextafter(ok, ok * 2)", result.Fail},
		{"sqrt", "-cl-finite-math-only", "sqrt", "x < 0 ? 7 : ok", result.Pass},
		{"sqrt", "-cl-no-signed-zeros", "sqrt", "x == 0 ? -ok : ok", result.Pass},
		{"sqrt", "-cl-fast-relaxed-math", "sqrt", "x == 0 ? 7 : ok", result.Pass},
		// The table has no row for sqrt, so its usual bound holds.
		{"sqrt", "-cl-unsafe-math-optimizations", "sqrt", "ok * 1.00001f", result.Fail},
	} {
		s := pocl.Session(t, nil)
		s.BuildOptions = c.options
		mistake := wrongBuiltin{name: c.function + "/float", arity: 1, body: c.body}
		r := plant.Run(s, "builtin/"+c.name+"/float", plant.Prelude(mistake.prelude()))
		if r.Status != c.want || r.Status == result.Fail && r.Failures[0].Kind != result.WrongValue {
			t.Errorf("%+v: got %v: %s", c, r.Status, r.Message)
		}
	}
}
