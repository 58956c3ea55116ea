package accuracy

import (
	"fmt"
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// A mathFunction is measured against a row of the math table.
type mathFunction struct {
	row *builtin.Math
	// call, if not empty, is in place of the row's own. In it, other is a variable of the result's type.
	call string
}

func mathFunctions() map[string]function {
	all := map[string]function{
		"sincos.sin": mathFunction{builtin.LookupMath("sin"), "sincos(%s, &other)"},
		"sincos.cos": mathFunction{builtin.LookupMath("cos"), "(sincos(%s, &other), other)"},
	}
	for _, m := range builtin.MathFunctions() {
		all[m.Name] = mathFunction{row: m}
	}
	return all
}

func (f mathFunction) kinds() (all, usual []cltype.Kind) {
	return f.row.Kinds(), []cltype.Kind{cltype.Float}
}

func (f mathFunction) arity() int { return f.row.Ref.Arity }

func (f mathFunction) about(k cltype.Kind) utest.About {
	about := f.row.About(k)
	about.Checks, about.Needs = f.row.Accuracy(k), utest.NamesOf(utest.Type(k.String()))
	return about
}

func (f mathFunction) on(d check.Arithmetic, k cltype.Kind) definition {
	form := f.row.Form(d, k).Under(d)
	bound, bounded := f.row.Bound(d, k)
	def := definition{form: form, bound: lo.Ternary(bounded, bound, math.Inf(1)), errorOf: mathError, counts: form.Defined}
	def.measuresInDoubt = d.Finite
	def.code = func(width int, operands []string) string {
		if f.call != "" {
			return fmt.Sprintf("%v# other;\n    %s", k, store(width, fmt.Sprintf(f.call, operands[0])))
		}
		return store(width, f.row.Call(operands...))
	}
	if !d.Finite { // which inputs count, and under fast maths the bound too, then differs from one to the next
		def.newScreen = f.newScreen
	}
	return def
}

func (f mathFunction) newScreen(s *subject) screen.Screen {
	fails := s.bound
	if s.device.Lacks(cltype.Float, cl.FPRoundToNearest) {
		fails = max(fails, 1) // a correctly rounded function may round toward zero
	}
	var in input
	return screen.OfMath(screen.Function{
		Name: f.row.Name, Passes: s.bound, Fails: fails,
		Ref: func(x float64) ref.Real { return f.row.Ref.Eval(ref.Float, builtin.Point{x}) },
		Accepts: func(x, got float64) bool {
			in[0] = ref.Float.Bits(x)
			want := s.form.Want(s.operands(&in), 0)
			return s.accepts(&in, &want, ref.Float.Bits(got))
		},
	})
}

// mathError is the distance from the unrounded value.
func mathError(s *subject, want *check.Want, got uint64, _ bool) float64 {
	return s.Kind.Format().Error(s.Kind.Value(got), want.Real)
}
