package builtin

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// registerOptions adds a case for each function whose bound a build option changes.
func registerOptions() {
	for _, m := range engine.MathFunctions() {
		if bound, ok := m.RelaxedAccuracy(); ok {
			registerUnder("relaxed", "-cl-fast-relaxed-math", m, bound, spec.C("table-float-ulp-relaxed"), utest.CVersion(2, 0))
		}
	}
	offered := utest.Condition("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", func(c *cl.Caps) bool {
		return c.Single&cl.FPCorrectlyRoundedDivideSqrt != 0
	})
	for _, name := range []string{"div", "sqrt"} {
		const option = "-cl-fp32-correctly-rounded-divide-sqrt"
		registerUnder("correctly_rounded", option, engine.LookupMath(name), "correctly rounded", spec.API("math-intrinsics-options"), offered)
	}
}

func registerUnder(folder, option string, m *engine.Math, bound string, rule spec.Rule, need utest.Requirement) {
	overload := engine.Overload{Kind: cltype.Float, Forms: func(d device) []*form { return []*form{m.Form(d, cltype.Float)} }}
	fn := &engine.Function{Name: m.Name + " under " + option, Options: option, Overloads: []engine.Overload{overload}}
	about := func() utest.About {
		checks := fmt.Sprintf("%s of float is %s, under %s", m.Name, bound, option)
		return utest.About{Checks: checks, Rule: rule, Kernel: utest.GeneratedKernel()}
	}
	utest.Register(fmt.Sprintf("builtin/%s/%s/float", folder, m.Name), func(t *utest.T) { fn.Check(t, overload) },
		utest.Needs(need), utest.DescribedBy(about))
}
