package atomics

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A function is one overload, in global and in local memory.
type function struct {
	name  string
	op    operation
	call  string // the macro that calls it
	typ   cellType
	needs []string // extensions and features, which are also macros
}

func (f function) caseName() string { return "builtin/" + f.name + "/" + f.typ.name }

// guard is the condition under which the function exists. Those of one type and guard share a kernel.
func (f function) guard() string {
	return strings.Join(append([]string{"1"}, lo.Map(f.needs, func(macro string, _ int) string { return "defined(" + macro + ")" })...), " && ")
}

// A cellType is a type that an atomic object can hold.
type cellType struct {
	name string
	kind cltype.Kind // on a device with 64-bit addresses
}

func (c cellType) pointerSized() bool { return strings.HasSuffix(c.name, "_t") }

func (c cellType) kindOn(caps *cl.Caps) cltype.Kind {
	if c.pointerSized() && caps.AddressBits == 32 {
		return c.kind - cltype.Long + cltype.Int
	}
	return c.kind
}

var (
	words    = []cellType{{"int", cltype.Int}, {"uint", cltype.Uint}}
	longs    = []cellType{{"long", cltype.Long}, {"ulong", cltype.Ulong}}
	floats   = []cellType{{"float", cltype.Float}, {"double", cltype.Double}}
	pointers = []cellType{{"intptr_t", cltype.Long}, {"uintptr_t", cltype.Ulong}, {"size_t", cltype.Ulong}, {"ptrdiff_t", cltype.Long}}
)

// A dialect is a generation of atomic functions. Its cases share a program.
type dialect struct {
	name      string
	c11       bool
	functions []function
}

func legacyDialects() (core, extensions dialect) {
	core.name, extensions.name = "atomic", "atom"
	for _, row := range []struct {
		name, call, extension string
		op                    operation
	}{
		{"add", "UPDATE", "base", add}, {"sub", "UPDATE", "base", sub}, {"xchg", "UPDATE", "base", exchange},
		{"inc", "STEP", "base", inc}, {"dec", "STEP", "base", dec}, {"cmpxchg", "CMPXCHG", "base", compareExchange},
		{"min", "UPDATE", "extended", least}, {"max", "UPDATE", "extended", most},
		{"and", "UPDATE", "extended", and}, {"or", "UPDATE", "extended", or}, {"xor", "UPDATE", "extended", xor},
	} {
		extension := func(kind string) string { return "cl_khr_" + kind + "_" + row.extension + "_atomics" }
		for i := range words {
			core.functions = append(core.functions, function{"atomic_" + row.name, row.op, row.call, words[i], nil})
			extensions.functions = append(extensions.functions,
				function{"atom_" + row.name, row.op, row.call, words[i], []string{extension("global_int32"), extension("local_int32")}},
				function{"atom_" + row.name, row.op, row.call, longs[i], []string{extension("int64")}})
		}
	}
	core.functions = append(core.functions, function{"atomic_xchg", exchange, "UPDATE", floats[0], nil})
	return core, extensions
}

func c11Dialect() dialect {
	d := dialect{name: "atomic_c11", c11: true}
	for _, row := range []struct {
		name, call string
		op         operation
		more       []cellType // than the integers
		feature    string     // of cl_ext_float_atomics
	}{
		{"init", "INIT", initialize, floats, ""}, {"load", "LOAD", load, floats, ""}, {"store", "STORE", store, floats, ""},
		{"exchange", "UPDATE", exchange, floats, ""},
		{"compare_exchange_strong", "COMPARE", compareExchange, floats, ""},
		{"compare_exchange_weak", "COMPARE", compareExchange, floats, ""},
		{"fetch_add", "UPDATE", add, slices.Concat(floats, pointers), "add"},
		{"fetch_sub", "UPDATE", sub, slices.Concat(floats, pointers), "add"},
		{"fetch_min", "UPDATE", least, floats, "min_max"}, {"fetch_max", "UPDATE", most, floats, "min_max"},
		{"fetch_and", "UPDATE", and, nil, ""}, {"fetch_or", "UPDATE", or, nil, ""}, {"fetch_xor", "UPDATE", xor, nil, ""},
	} {
		for _, typ := range slices.Concat(words, longs, row.more) {
			f := function{"atomic_" + row.name, row.op, row.call, typ, nil}
			if typ.kind.Size() == 8 {
				f.needs = append(f.needs, "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics")
			}
			if extension := typ.kind.Extension(); extension != "" {
				f.needs = append(f.needs, extension)
			}
			for _, space := range spaces {
				if typ.kind.IsFloat() && row.feature != "" {
					f.needs = append(f.needs, fmt.Sprintf("__opencl_c_ext_fp%d_%s_atomic_%s", 8*typ.kind.Size(), space, row.feature))
				}
			}
			d.functions = append(d.functions, f)
		}
	}
	return d
}

// source returns a program of some functions, and the kernel and the number that one of them has in it.
func (d dialect) source(t *utest.T, functions []function, wanted function) (text, kernel string, number int) {
	text = utest.Source(t, lo.Ternary(d.c11, "atomics/c11", "atomics/legacy"))
	for _, kin := range lo.PartitionBy(functions, func(f function) string { return f.typ.name + f.guard() }) {
		name, typ := kin[0].name+"_of_"+kin[0].typ.name, kin[0].typ.name
		text += fmt.Sprintf("#if %s\nATOMIC_KERNEL(%s, %s, %s%[3]s,", kin[0].guard(), name, typ, lo.Ternary(d.c11, "atomic_", ""))
		for i, f := range kin {
			text += fmt.Sprintf("\n  FUNCTION(%d, %s, %s, %[3]s_explicit)", i, f.call, f.name)
			if f.caseName() == wanted.caseName() {
				kernel, number = name, i
			}
		}
		text += ")\n#endif\n"
	}
	return text, kernel, number
}

// functionArgument is the kernel's last.
const functionArgument = 13

func (d dialect) check(t *utest.T, f function) {
	kind := f.typ.kindOn(t.Caps())
	for _, name := range f.needs {
		if strings.HasPrefix(name, "cl_") {
			utest.Require(t, utest.Extension(name))
		} else {
			utest.Require(t, utest.Feature(name))
		}
	}
	utest.Require(t, utest.Type(kind.String()))
	options, variants := "", legacyVariants
	utest.Require(t, utest.CVersion(1, 1))
	if d.c11 {
		utest.Require(t, utest.CVersion(2, 0))
		options, variants = t.Caps().Std(), c11Variants
	}
	text, kernel, number := d.source(t, d.functions, f)
	if !utest.BuildsShared(t, text, options) {
		text, kernel, number = d.source(t, []function{f}, f)
	}
	utest.CreateKernelFromSource(t, text, kernel, options)
	utest.SetArg(t, functionArgument, int32(number))
	// USUAL_VARIANT in the kernels.
	usual := lo.Ternary[int32](d.c11 && t.Has(utest.Feature(deviceScope)), 1, 0)
	eachVariant(t, variants, func(inLocal bool, v variant) {
		for _, p := range patterns {
			if p.suits(f.op, inLocal, v, v.id == usual) {
				newLaunch(f, kind, inLocal, v, p, t.Rand()).run(t)
			}
		}
	})
}

func init() { utest.RegisterLazily(registerFunctions, "builtin") }

func registerFunctions() {
	core, extensions := legacyDialects()
	c11 := c11Dialect()
	for _, d := range []dialect{core, extensions, c11} {
		for _, f := range d.functions {
			utest.Register(f.caseName(), func(t *utest.T) { d.check(t, f) }, utest.Group("builtin/"+d.name))
		}
	}
}
