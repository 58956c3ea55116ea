package builtin

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

func registerConvert() {
	for _, to := range cltype.Kinds {
		register("builtin/convert_"+to.String(), cltype.Kinds, func(d device, from kind) []*form { return conversions(d, to, from) })
	}
}

// conversions has each saturation and rounding mode. The modes that cannot differ share a form, and with it the reference's
// work. The default mode also covers casts and implicit conversions, which exist only for a scalar.
func conversions(d device, to, from kind) (forms []*form) {
	usual := engine.DefaultRounding(d, to)
	for _, saturation := range lo.Ternary(to.IsFloat(), []string{""}, []string{"", "_sat"}) {
		spell := func(mode string) spelling {
			return spelling{Call: fmt.Sprintf("convert_%v#%s%s($0)", to, saturation, mode)}
		}
		c := engine.Conversion{To: to, From: from, Saturate: saturation != "", Mode: usual}
		plain := c.Form(d, spell(""))
		forms = append(forms, plain)
		for mode, suffix := range engine.RoundingSuffixes {
			c.Mode = ref.Rounding(mode)
			if c.Mode == usual || !c.Rounds() {
				also(plain, spell(suffix))
			} else {
				forms = append(forms, c.Form(d, spell(suffix)))
			}
		}
	}
	also(forms[0],
		spelling{Call: fmt.Sprintf("(%v)$0", to), Widths: cltype.ScalarWidth},
		spelling{Call: fmt.Sprintf("%v r = $0", to), Code: "r = $0;", Widths: cltype.ScalarWidth},
		spelling{Call: fmt.Sprintf("(%v#)$0", to), Scalars: 1, Widths: []int{4}})
	return forms
}
