package accuracy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/builtin"
)

// A subject is a measurement's function as the specification defines it for one device.
type subject struct {
	Measurement
	math   *builtin.Math
	device check.Arithmetic
	form   *builtin.Form
	bound  float64 // infinite where there is none
}

func (j Measurement) on(d check.Arithmetic) *subject {
	m := mathOf(j.Function)
	bound, bounded := m.Bound(d, j.Kind)
	return &subject{j, m, d, m.Form(d, j.Kind).Under(d), lo.Ternary(bounded, bound, math.Inf(1))}
}

// An input holds the bits of each operand.
type input [3]uint64

func (s *subject) operands(in *input) []uint64 { return in[:len(s.form.Operands)] }

func (s *subject) defines(in *input) bool {
	return s.form.Defined == nil || s.form.Defined(s.operands(in))
}

// swept returns the i-th input of a sweep.
func (s *subject) swept(i uint64) input { return input{i * uint64(s.Stride)} }

// generate fills in the inputs from the first-th on. Samples begin with the edge values, crossed.
func (s *subject) generate(inputs []input, first uint64, rng *rand.Rand) {
	edges := lo.Map(s.form.Operands, func(o builtin.Operand, _ int) []uint64 { return slices.Concat(cltype.Edges(o.Kind), o.Edges) })
	for i := range inputs {
		in, rest := &inputs[i], first+uint64(i)
		if s.Stride != 0 {
			*in = s.swept(rest)
			continue
		}
		for j, values := range edges {
			in[j], rest = values[rest%uint64(len(values))], rest/uint64(len(values))
		}
		for drawn := rest == 0; !drawn || !s.defines(in); drawn = true {
			for j, o := range s.form.Operands {
				in[j] = cltype.Random(o.Kind, rng)
			}
			if s.form.Hard != nil && rng.IntN(2) == 0 {
				s.form.Hard(rng, s.operands(in))
			}
		}
	}
}

// verdict judges one result, and gives its error in ulp. One that is right and that flushing may have touched has none:
// its distance from the reference says nothing of the function.
func (s *subject) verdict(in *input, want *check.Want, got uint64) (ulp float64, ok bool) {
	ulp, ok = want.Error(s.Kind, got), s.form.Accepts(s.device, s.operands(in), 0, want, got)
	if want.Rule == check.Within {
		ulp = s.Kind.Format().Error(s.Kind.Value(got), want.Real)
	}
	ok = ok || s.device.Unsafe && want.Advisory != ""
	flushedResult := s.Kind.IsFloatZero(got) && s.form.Arithmetic(s.device).MayFlushResult(s.Kind, want)
	if ok && (flushedResult || s.form.MayFlushOperand(s.device, s.operands(in))) {
		return 0, true
	}
	return ulp, ok
}

// source returns a program with a kernel for each width.
func (s *subject) source() string {
	var text strings.Builder
	text.WriteString(s.Kind.Pragma())
	for _, width := range s.Widths {
		text.WriteString(s.kernel(width))
	}
	return text.String()
}

func kernelName(width int) string { return fmt.Sprint("measure", width) }

// kernel writes one that takes the results' buffer, then either a buffer for each operand or the bits of the first
// input. A # stands for the width's suffix.
func (s *subject) kernel(width int) string {
	load, store := "vload#(i, %s)", "vstore#(%s, i, results)"
	if width == 1 {
		load, store = "%s[i]", "results[i] = %s"
	}
	var parameters string
	var operands []string
	for _, o := range s.form.Operands {
		parameters += fmt.Sprintf(", __global const %v *%s", o.Kind, o.Name)
		operands = append(operands, fmt.Sprintf(load, o.Name))
	}
	if s.sweepsFloats() {
		// The stride is an argument, so that the compiler knows nothing of the inputs' low bits.
		lanes := strings.Join(lo.Times(width, func(lane int) string { return fmt.Sprint(lane) }), ", ")
		parameters = ", uint first, uint stride"
		operands[0] = fmt.Sprintf("as_float#(first + stride * (%du * (uint)i + (uint#)(%s)))", width, lanes)
	}
	call, variables := s.math.Call(operands...), ""
	if half, ok := halves[s.Function]; ok {
		call, variables = fmt.Sprintf(half.call, operands[0]), fmt.Sprintf("    %v# other;\n", s.Kind)
	}
	text := fmt.Sprintf("__kernel void %s(__global %v *results%s)\n{\n    size_t i = get_global_id(0);\n%s    %s;\n}\n",
		kernelName(width), s.Kind, parameters, variables, fmt.Sprintf(store, call))
	return strings.ReplaceAll(text, "#", cltype.Suffix(width))
}
