// Package builtin registers a case for each built-in function and operator at each of its types: builtin/FUNCTION/TYPE
// and operator/OP/TYPE. Each is a row of a table; package internal/sources/builtin does the rest.
package builtin

import (
	"path"
	"slices"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
)

type (
	kind     = cltype.Kind
	form     = engine.Form
	spelling = engine.Spelling
	want     = check.Want
	device   = check.Arithmetic
)

var (
	signedKinds = []kind{cltype.Char, cltype.Short, cltype.Int, cltype.Long}
)

// functions holds every function by its family, such as builtin/sin.
var functions = map[string]*engine.Function{}

// The tables are registered together, since several may add types to one function, and its types share a program.
func init() {
	utest.RegisterLazily(func() {
		registerArithmetic()
		registerBitfield()
		registerConvert()
		registerGeometric()
		registerInteger()
		registerMath()
		registerMoves()
		registerOptions()

		registerRelational()
		registerShaping()
	}, "builtin", "operator")
}

// register adds a family's cases for some types.
func register(family string, kinds []kind, forms func(device, kind) []*form, options ...utest.Option) {
	fn := functions[family]
	if fn == nil {
		fn = &engine.Function{Name: path.Base(family)}
		functions[family] = fn
	}
	for _, k := range kinds {
		overload := engine.Overload{Kind: k, Forms: func(d device) []*form { return forms(d, k) }}
		fn.Overloads = append(fn.Overloads, overload)
		described := utest.DescribedBy(func() utest.About { return about(family, k, forms) })
		utest.Register(family+"/"+k.String(), func(t *utest.T) { fn.Check(t, overload) }, append(slices.Clip(options), described)...)
	}
}

// registerOne is register for a function with one form.
func registerOne(family string, kinds []kind, only func(device, kind) *form) {
	register(family, kinds, func(d device, k kind) []*form { return []*form{only(d, k)} })
}

// lanewise makes a form with one result, at every width.
func lanewise(call string, result kind, operands []kind, reference func(in []uint64) want) *form {
	return &form{
		Operands:  engine.Operands(operands...),
		Results:   []engine.Result{{Kind: result}},
		Widths:    cltype.Widths,
		Spellings: []spelling{{Call: call}},
		Want:      func(in []uint64, _ int) want { return reference(in) },
	}
}

// whole makes a form of whole vectors, with operands of one type and width.
func whole(call string, k kind, width, operands int, result engine.Result, reference func(in []uint64, lane int) want) *form {
	f := &form{
		Operands:  engine.Operands(repeat(k, operands)...),
		Results:   []engine.Result{result},
		Widths:    []int{width},
		Spellings: []spelling{{Call: call}},
		Want:      reference,
		Whole:     true,
	}
	for j := range f.Operands {
		f.Operands[j].Lanes = width
	}
	return f
}

func repeat(k kind, n int) []kind { return slices.Repeat([]kind{k}, n) }

// at narrows a form to some widths.
func at(widths []int, f *form) *form {
	f.Widths = widths
	return f
}

// also adds spellings.
func also(f *form, more ...spelling) *form {
	f.Spellings = append(f.Spellings, more...)
	return f
}

// value decodes a float.
func value(k kind, bits uint64) float64 { return k.Format().FromBits(bits) }
