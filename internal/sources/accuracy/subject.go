package accuracy

import (
	"fmt"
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
	definition
	device check.Arithmetic
	result cltype.Kind
}

func (j Measurement) on(d check.Arithmetic) *subject {
	def := functions()[j.Function].on(d, j.Kind)
	return &subject{j, def, d, def.form.Results[0].Kind}
}

// An input holds the bits of each operand.
type input [3]uint64

func (s *subject) operands(in *input) []uint64 { return in[:len(s.form.Operands)] }

// judges reports whether the specification says what an input must give.
func (s *subject) judges(in *input) bool { return s.counts == nil || s.counts(s.operands(in)) }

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
		for drawn := rest == 0; !drawn || s.form.Defined != nil && !s.form.Defined(s.operands(in)); drawn = true {
			for j, o := range s.form.Operands {
				in[j] = cltype.Random(o.Kind, rng)
			}
			if s.form.Hard != nil && rng.IntN(2) == 0 {
				s.form.Hard(rng, s.operands(in))
			}
		}
	}
}

// An outcome is the verdict on one result.
type outcome uint8

const (
	right outcome = iota
	wrong
	unadvised // the specification asks for another, but does not require it
)

// accepts reports whether a result is right. An unbounded one always is: the builtin cases refuse only their own poison there.
// So is that of a math function whose bound the build options put in doubt: its error is measured. A wrong conversion or
// edge case gets a note.
func (s *subject) accepts(in *input, want *check.Want, got uint64) bool {
	onlyMeasured := s.measuresInDoubt && want.Advisory != "" && !want.Special
	return want.Rule == check.Unbounded || onlyMeasured || s.form.Accepts(s.device, s.operands(in), 0, want, got)
}

// verdict judges one result, and gives its error in ulp. One that is right and that flushing may have touched has none:
// its distance from the reference says nothing of the function.
func (s *subject) verdict(in *input, want *check.Want, got uint64) (ulp float64, _ outcome) {
	ok := s.accepts(in, want, got)
	flushedResult := s.result.IsFloatZero(got) && s.form.Arithmetic(s.device).MayFlushResult(s.result, want)
	switch {
	case ok && (flushedResult || s.form.MayFlushOperand(s.device, s.operands(in))):
		return 0, right
	case !ok && want.Advisory != "":
		return 0, unadvised
	}
	return s.errorOf(s, want, got, ok), lo.Ternary(ok, right, wrong)
}

// source returns a program with a kernel for each width.
func (s *subject) source() string {
	var text strings.Builder
	text.WriteString(s.Kind.Pragma())
	if s.result != s.Kind && !s.form.InMemory {
		text.WriteString(s.result.Pragma())
	}
	for _, width := range s.Widths {
		text.WriteString(s.kernel(width))
	}
	return text.String()
}

func kernelName(width int) string { return fmt.Sprint("measure", width) }

// kernel writes one that takes the results' buffer, then either a buffer for each operand or the bits of the first
// input. A # stands for the width's suffix.
func (s *subject) kernel(width int) string {
	load := lo.Ternary(width == 1, "%s[i]", "vload#(i, %s)")
	var parameters string
	var operands []string
	for _, o := range s.form.Operands {
		parameters += fmt.Sprintf(", __global const %v *%s", o.Kind, o.Name)
		operands = append(operands, fmt.Sprintf(load, o.Name))
	}
	if s.sweeps32Bits() {
		// The stride is an argument, so that the compiler knows nothing of the inputs' low bits.
		lanes := strings.Join(lo.Times(width, func(lane int) string { return fmt.Sprint(lane) }), ", ")
		parameters = ", uint first, uint stride"
		operands[0] = fmt.Sprintf("as_%v#(first + stride * (%du * (uint)i + (uint#)(%s)))", s.Kind, width, lanes)
	}
	text := fmt.Sprintf("__kernel void %s(__global %v *results%s)\n{\n    size_t i = get_global_id(0);\n    %s\n}\n",
		kernelName(width), s.result, parameters, s.code(width, operands))
	return strings.ReplaceAll(text, "#", cltype.Suffix(width))
}
