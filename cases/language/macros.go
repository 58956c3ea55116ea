package language

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.RegisterLazily(registerMacros, "language") }

func registerMacros() {
	register := func(name, checks, rule string, facts func(*utest.T) []fact, latest bool, needs ...utest.Requirement) {
		utest.Helper()
		utest.Register("language/macro/"+name, func(t *utest.T) { checkFacts(t, facts(t), lo.Ternary(latest, t.Caps().Std(), "")) },
			utest.Needs(needs...), utest.DescribedBy(func() utest.About {
				return utest.About{Checks: checks, Rule: spec.C(rule), Kernel: utest.GeneratedKernel("language/shapes")}
			}))
	}
	const preprocessor, floats = "preprocessor-directives-and-macros", "floating-point-macros-and-pragmas"
	register("limits", "CHAR_BIT, INT_MAX, FLT_DIG and the other limits of the device's types have their values, in #if too", "integer-macros", limitFacts, false)
	register("half", "the limits and the mathematical constants of half have their values", floats, halfFacts, false, utest.FP16)
	register("language", "__func__, kernel_exec, NULL and the macros of the versions are as the latest OpenCL C has them", preprocessor,
		languageFacts, true, utest.CVersion(1, 2))
	register("extensions", "an extension of the language has its macro just if the device lists it", "preprocessor-directives-for-optional-extensions", extensionFacts, true)
	register("features", "a feature of OpenCL C 3.0 has its macro just if the device lists it", "features", featureFacts, true, utest.CVersion(3, 0))
}

// A fact is something that must hold of a macro: an expression that #if can evaluate, or else one for a kernel.
type fact struct {
	macro, condition string
	inKernel         bool
}

func equals(macro string, value any) fact {
	return fact{macro: macro, condition: fmt.Sprintf("defined(%s) && %[1]s == %v", macro, value)}
}

func holds(macro, condition string) fact { return fact{macro, condition, true} }

func definedIf(macro string, listed bool) fact {
	return fact{macro: macro, condition: lo.Ternary(listed, "", "!") + "defined(" + macro + ")"}
}

// checkFacts has a part for each macro. One that is missing fails its part, and not the build.
func checkFacts(t *utest.T, facts []fact, options string) {
	utest.SkipVia(t, utest.ViaSPIRV)
	var text strings.Builder
	text.WriteString(batch.Pragmas(t) + "kernel void facts(global uint *out) {\n")
	for i, f := range facts {
		switch {
		case f.macro == "__func__": // which is an identifier
			fmt.Fprintf(&text, "  out[%d] = %s;\n", i, f.condition)
		case f.inKernel:
			fmt.Fprintf(&text, "#ifdef %s\n  out[%d] = %s;\n#endif\n", f.macro, i, f.condition)
		default:
			fmt.Fprintf(&text, "#if %s\n  out[%d] = 1;\n#endif\n", f.condition, i)
		}
	}
	utest.CreateKernelFromSource(t, text.String()+"}\n", "facts", options)
	out := batch.Mutable(t, make([]uint32, len(facts)))
	batch.Grid{Global: 1}.Launch(t, out)
	for i, got := range utest.ReadBuffer(t, out) {
		t.Part(facts[i].macro, func() { utest.Equal(t, "the truth of "+facts[i].condition, got, 1) })
	}
}

// floatLimits takes the values of …_DIG, _MANT_DIG, _MAX_10_EXP, _MAX_EXP, _MIN_10_EXP and _MIN_EXP.
func floatLimits(prefix string, values ...int) []fact {
	return lo.Map([]string{"DIG", "MANT_DIG", "MAX_10_EXP", "MAX_EXP", "MIN_10_EXP", "MIN_EXP"}, func(name string, i int) fact {
		return equals(prefix+"_"+name, values[i])
	})
}

func limitFacts(t *utest.T) []fact {
	facts := append(floatLimits("FLT", 6, 24, 38, 128, -37, -125),
		equals("FLT_RADIX", 2), equals("CHAR_BIT", 8),
		equals("CHAR_MAX", 127), equals("CHAR_MIN", -128), equals("SCHAR_MAX", 127), equals("SCHAR_MIN", -128), equals("UCHAR_MAX", 255),
		equals("SHRT_MAX", 32767), equals("SHRT_MIN", -32768), equals("USHRT_MAX", 65535),
		equals("INT_MAX", 2147483647), equals("INT_MIN", "-2147483647 - 1"), equals("UINT_MAX", "0xffffffffU"),
		holds("FP_ILOGB0", "FP_ILOGB0 == INT_MIN || FP_ILOGB0 == -INT_MAX"),
		holds("FP_ILOGBNAN", "FP_ILOGBNAN == INT_MIN || FP_ILOGBNAN == INT_MAX"))
	if t.Has(utest.Int64) {
		facts = append(facts, equals("LONG_MAX", "0x7fffffffffffffffL"), equals("LONG_MIN", "-0x7fffffffffffffffL - 1"),
			equals("ULONG_MAX", "0xffffffffffffffffUL"))
	}
	if t.Has(utest.FP64) {
		facts = append(facts, floatLimits("DBL", 15, 53, 308, 1024, -307, -1021)...)
	}
	return facts
}

func halfFacts(*utest.T) []fact {
	facts := append(floatLimits("HALF", 3, 11, 4, 16, -4, -13), equals("HALF_RADIX", 2))
	for _, c := range []struct {
		macro string
		value float32
	}{
		{"HALF_MAX", 65504}, {"HALF_MIN", 0x1p-14}, {"HALF_EPSILON", 0x1p-10},
		{"M_E_H", math.E}, {"M_LOG2E_H", math.Log2E}, {"M_LOG10E_H", math.Log10E}, {"M_LN2_H", math.Ln2}, {"M_LN10_H", math.Ln10},
		{"M_PI_H", math.Pi}, {"M_PI_2_H", math.Pi / 2}, {"M_PI_4_H", math.Pi / 4}, {"M_1_PI_H", 1 / math.Pi}, {"M_2_PI_H", 2 / math.Pi},
		{"M_2_SQRTPI_H", 2 / math.SqrtPi}, {"M_SQRT2_H", math.Sqrt2}, {"M_SQRT1_2_H", 1 / math.Sqrt2},
	} {
		facts = append(facts, holds(c.macro, fmt.Sprintf("sizeof(%s) == 2 && as_ushort((half)%[1]s) == %#x", c.macro, cl.HalfOf(c.value).Bits)))
	}
	return facts
}

func languageFacts(t *utest.T) []fact {
	facts := []fact{
		holds("__func__", "sizeof(__func__) == sizeof(\"facts\") && __func__[0] == 'f' && __func__[4] == 's'"),
		definedIf("kernel_exec", true),
	}
	if t.Has(utest.CVersion(2, 0)) {
		facts = append(facts, equals("CL_VERSION_2_0", 200), holds("NULL", "out != NULL"))
	}
	if t.Has(utest.CVersion(3, 0)) {
		facts = append(facts, equals("CL_VERSION_3_0", 300))
	}
	if t.Has(utest.CVersion(3, 1)) {
		facts = append(facts, equals("CL_VERSION_3_1", 310))
	}
	return facts
}

// extensionFacts has extensions that add to the language.
func extensionFacts(t *utest.T) []fact {
	return lo.Map(strings.Fields(`cl_khr_fp16 cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_3d_image_writes
		cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics
		cl_khr_local_int32_extended_atomics cl_khr_byte_addressable_store cl_khr_mipmap_image cl_khr_mipmap_image_writes
		cl_khr_srgb_image_writes cl_khr_gl_msaa_sharing cl_khr_subgroup_extended_types cl_khr_subgroup_ballot
		cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative
		cl_khr_subgroup_clustered_reduce cl_khr_subgroup_rotate cl_khr_extended_bit_ops cl_khr_integer_dot_product`),
		func(name string, _ int) fact { return definedIf(name, t.Caps().HasExtension(name)) })
}

func featureFacts(t *utest.T) []fact {
	listed := lo.Map(utest.Must(cl.Info(t.Device(), cl.DeviceOpenCLCFeatures)), func(n cl.NameVersion, _ int) string { return n.Name() })
	return lo.Map(strings.Fields(`3d_image_writes atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices
		device_enqueue generic_address_space fp64 images int64 pipes program_scope_global_variables read_write_images subgroups
		work_group_collective_functions integer_dot_product_input_4x8bit integer_dot_product_input_4x8bit_packed`), func(name string, _ int) fact {
		return definedIf("__opencl_c_"+name, slices.Contains(listed, "__opencl_c_"+name))
	})
}
