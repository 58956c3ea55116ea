package accuracy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
	"github.com/oclutest/oclutest/utest/spec"
)

// A conversion is a convert_ function of a 32-bit type, or a vstore_half of a float.
type conversion struct {
	to               cltype.Kind
	saturate, stores bool
	rounding         string // the name's suffix; empty for the default mode
}

func conversions() map[string]function {
	all := map[string]function{}
	add := func(c conversion) { all[c.name("")] = c }
	for _, rounding := range append([]string{""}, builtin.RoundingSuffixes...) {
		add(conversion{to: cltype.Half, stores: true, rounding: rounding})
		for _, to := range cltype.Kinds {
			add(conversion{to: to, rounding: rounding})
		}
		for _, to := range cltype.Integers {
			add(conversion{to: to, saturate: true, rounding: rounding})
		}
	}
	return all
}

// namesConversions reports whether a name or a glob begins as those of the conversions do.
func namesConversions(text string) bool {
	return strings.HasPrefix(text, "convert") || strings.HasPrefix(text, "vstore")
}

// name returns the function's name in OpenCL C, with a width's suffix.
func (c conversion) name(width string) string {
	stem := lo.Ternary(c.stores, "vstore_", "convert_")
	return stem + c.to.String() + width + lo.Ternary(c.saturate, "_sat", "") + c.rounding
}

func (c conversion) kinds() (all, usual []cltype.Kind) {
	all = []cltype.Kind{cltype.Int, cltype.Uint, cltype.Float}
	if c.stores {
		all = []cltype.Kind{cltype.Float}
	}
	return all, all
}

func (conversion) arity() int { return 1 }

func (c conversion) about(cltype.Kind) utest.About {
	if c.stores {
		return utest.About{Checks: "rounds correctly", Rule: spec.C("vector-data-load-and-store-functions")}
	}
	return utest.About{
		Checks: "gives the result that the specification prescribes, where it prescribes one",
		Rule:   spec.C("explicit-conversions"),
		Needs:  utest.NamesOf(utest.Type(c.to.String())),
	}
}

func (c conversion) mode(d check.Arithmetic) ref.Rounding {
	switch {
	case c.rounding != "":
		return ref.Rounding(slices.Index(builtin.RoundingSuffixes, c.rounding))
	case c.stores:
		return builtin.DefaultStoreRounding(d)
	}
	return builtin.DefaultRounding(d, c.to)
}

func (c conversion) on(d check.Arithmetic, k cltype.Kind) definition {
	exact := builtin.Conversion{To: c.to, From: k, Saturate: c.saturate, Mode: c.mode(d)}
	form := exact.Form(d, builtin.Spelling{})
	if c.stores {
		form = builtin.StoreHalf(d, k, exact.Mode)
	}
	form = form.Under(d)
	return definition{
		form: form, code: c.code, errorOf: conversionError,
		counts: func(in []uint64) bool {
			return (form.Defined == nil || form.Defined(in)) && form.Want(in, 0).Rule != check.Unspecified
		},
		newScreen: func(*subject) screen.Screen { return screen.OfConversion(screen.Conversion(exact)) },
	}
}

func (c conversion) code(width int, operands []string) string {
	if c.stores {
		return fmt.Sprintf("%s(%s, i, results);", c.name("#"), operands[0])
	}
	return store(width, fmt.Sprintf("%s(%s)", c.name("#"), operands[0]))
}

// conversionError is how many of its type's values a wrong result is from the right one.
func conversionError(s *subject, want *check.Want, got uint64, ok bool) float64 {
	k, best := s.result, want.Best(s.result)
	switch {
	case ok:
		return 0
	case k.IsNaN(got) || k.IsNaN(best):
		return math.Inf(1)
	}
	return float64(max(k.Rank(got), k.Rank(best)) - min(k.Rank(got), k.Rank(best)))
}
