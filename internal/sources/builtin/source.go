package builtin

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A job is a row of work-items that all make one site's call. Its fields are uints in a buffer, so that the text does
// not depend on how many inputs there are. The offsets are in bytes.
type job struct {
	Site     uint32 // counted from 1: a job of zeros does nothing
	Calls    uint32
	Results  [2]uint32
	Scratch  uint32 // what a global pointer points at
	Operands [4]uint32
}

const (
	jobSize = 64 // work-items
	// mostCases limits a switch. Mesa makes it a chain of nested ifs, and llvmpipe runs only 80 levels of those right.
	mostCases = 64

	jobMacros = `typedef struct { uint site, calls, results[2], scratch, operands[4]; } Job;
#define OPERAND(type, j) ((global const type *)(in + job.operands[j]))
#define RESULT(type, out, r) ((global type *)(out + job.results[r]))
`
)

// resultVariables hold a call's results. Their types have the same names, in capitals.
var resultVariables = [...]string{"r", "s"}

// preamble is how every program begins.
func preamble() string { return cltype.Pragmas() + jobMacros }

// literal writes a value in OpenCL C, with exactly its type.
func literal(k cltype.Kind, bits uint64) string {
	if !k.IsFloat() {
		text := strconv.FormatUint(bits, 10) + "U"
		if k.IsSigned() {
			text = strconv.FormatInt(k.Signed(bits), 10)
		}
		long := lo.Ternary(k.Size() == 8, "L", "")
		if k.IsSigned() && bits == k.TopBit() { // its magnitude would be a wider type's
			return fmt.Sprintf("((%v)(%d%s - 1))", k, k.Signed(bits)+1, long)
		}
		return fmt.Sprintf("((%v)%s%s)", k, text, long)
	}
	switch x := k.Format().FromBits(bits); {
	case math.IsNaN(x), k == cltype.Half && k.Format().IsSubnormal(x): // NAN has any sign, and a cast may flush
		return fmt.Sprintf("as_%v(%s)", k, literal(k.AsUnsigned(), bits))
	case math.IsInf(x, 0):
		return fmt.Sprintf("((%v)%sINFINITY)", k, lo.Ternary(x < 0, "-", ""))
	default:
		return fmt.Sprintf("((%v)%x%s)", k, x, lo.Ternary(k == cltype.Double, "", "f"))
	}
}

func vectorOf(k cltype.Kind, width int, lanes ...string) string {
	if width == 1 {
		return lanes[0]
	}
	return fmt.Sprintf("((%s)(%s))", k.Vector(width), strings.Join(lanes, ", "))
}

// load reads the vector at an index. Three lanes are packed like the others, and go one by one, so that no case depends
// on vload3.
func load(k cltype.Kind, width int, area func(typeName string) string, index string) string {
	if width != 3 {
		return fmt.Sprintf("%s[%s]", area(k.Vector(width).String()), index)
	}
	return vectorOf(k, 3, lo.Times(3, func(lane int) string { return fmt.Sprintf("%s[3 * %s + %d]", area(k.String()), index, lane) })...)
}

func store(k cltype.Kind, width int, area func(typeName string) string, index, value string) string {
	if width != 3 {
		return fmt.Sprintf("%s = %s;", load(k, width, area, index), value)
	}
	return strings.Join(lo.Times(3, func(lane int) string {
		return fmt.Sprintf("%s[3 * %s + %d] = %s.s%d;", area(k.String()), index, lane, value, lane)
	}), " ")
}

// expand fills in a spelling's placeholders.
func (s *site) expand(text, pointer string, operand func(j int) string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "#", cltype.Suffix(s.width)), "$p", pointer)
	for j := range s.form.Operands {
		text = strings.ReplaceAll(text, "$"+strconv.Itoa(j), operand(j))
	}
	return text
}

// label names the call in a message, as in max(int4, literal int4).
func (s *site) label() string {
	last := len(s.form.Results) - 1
	pointer := fmt.Sprintf("%s %s *", s.spelling.Pointer, s.form.Results[last].Kind.Vector(s.resultWidth(last)).String())
	return s.expand(s.spelling.Call, pointer, func(j int) string {
		typ := s.form.Operands[j].Kind.Vector(s.operandWidth(j)).String()
		switch {
		case s.literal.has(j):
			return "literal " + typ
		case s.uniform.has(j):
			return "uniform " + typ
		}
		return typ
	})
}

// A uniform is an argument of the kernel that stands for an operand.
type uniform struct {
	*site
	operand int
}

func (u uniform) name() string { return fmt.Sprintf("uniform%d_%d", u.number, u.operand) }

// passedAs is the argument's type. A half goes as its bits, since not every compiler takes it as an argument.
func (u uniform) passedAs() cltype.Type {
	o := u.form.Operands[u.operand]
	if o.Kind == cltype.Half {
		return cltype.Ushort.Vector(o.lanes())
	}
	return o.Kind.Vector(o.lanes())
}

func uniformsOf(sites []*site) (uniforms []uniform) {
	for _, s := range sites {
		for j := range s.form.Operands {
			if s.uniform.has(j) {
				uniforms = append(uniforms, uniform{s, j})
			}
		}
	}
	return lo.UniqBy(uniforms, uniform.name)
}

// outputsOf lists the types of the results. Each has a buffer of its own.
func outputsOf(sites []*site) []cltype.Kind {
	return lo.Uniq(lo.FlatMap(sites, func(s *site, _ int) []cltype.Kind {
		return lo.Map(s.form.Results, func(r Result, _ int) cltype.Kind { return r.Kind })
	}))
}

// operandText is the expression for operand j. A folded site makes several calls, of which this is the given one.
func (s *site) operandText(j, call int) string {
	o, width := s.form.Operands[j], s.operandWidth(j)
	var values []uint64
	switch {
	case s.folded():
		for i := range s.packing() {
			values = append(values, s.form.operand(s.literals.at(call*s.packing()+i), j)...)
		}
	case s.literal.has(j):
		values = s.form.operand(s.literals.at(s.held), j)
	default:
		return "x" + strconv.Itoa(j)
	}
	return vectorOf(o.Kind, width, lo.Map(values, func(v uint64, _ int) string { return literal(o.Kind, v) })...)
}

func (s *site) writeOperands(b *strings.Builder) {
	for j, o := range s.form.Operands {
		width, index := s.operandWidth(j), "i"
		if s.spelling.Scalars.has(j) {
			index = fmt.Sprintf("%d * i", s.packing())
		}
		value := load(o.Kind, width, func(typeName string) string { return fmt.Sprintf("OPERAND(%s, %d)", typeName, j) }, index)
		if s.uniform.has(j) {
			value = uniform{s, j}.name()
			if o.Kind == cltype.Half {
				value = fmt.Sprintf("as_%s(%s)", o.Kind.Vector(o.lanes()), value)
			}
		}
		if !s.literal.has(j) {
			fmt.Fprintf(b, "    const %s x%d = %s;\n", o.Kind.Vector(width), j, value)
		}
	}
}

func (s *site) writeCall(b *strings.Builder, call int, index string) {
	results := s.form.Results
	area := func(r int) func(string) string {
		return func(typeName string) string {
			return fmt.Sprintf("RESULT(%s, out_%v, %d)", typeName, results[r].Kind, r)
		}
	}
	code := lo.CoalesceOrEmpty(s.spelling.Code, "r = "+s.spelling.Call+";")
	code = s.expand(code, "p", func(j int) string { return s.operandText(j, call) })
	b.WriteString("    { R r; ")
	if len(results) > 1 {
		b.WriteString("S s; ")
	}
	if space := s.spelling.Pointer; space != "" {
		target := "&s"
		switch space {
		case "local":
			target = "(local S *)scratch + get_local_id(0)"
		case "global":
			target = fmt.Sprintf("(global S *)(out_%v + job.scratch) + %s", results[1].Kind, index)
		}
		// The target starts as the result's poison, so that a function which stores nothing fails.
		code = fmt.Sprintf("%s S *p = %s; *p = %s; %s s = *p;", lo.Ternary(space == "generic", "", space), target,
			load(results[1].Kind, s.resultWidth(1), area(1), index), code)
	}
	b.WriteString(code)
	for r, result := range results {
		b.WriteString(" " + store(result.Kind, s.resultWidth(r), area(r), index, resultVariables[r]))
	}
	b.WriteString(" }\n")
}

// writeKernel writes a kernel of the case that has these sites. Each job is a work-group or several, so none diverges.
func writeKernel(b *strings.Builder, k kernel, sites []*site, groupSize int) {
	fmt.Fprintf(b, "\nkernel void %s(global const Job *jobs, uint first, global const uchar *in", k.name)
	for _, kind := range outputsOf(sites) {
		fmt.Fprintf(b, ", global uchar *out_%v", kind)
	}
	for _, u := range uniformsOf(sites) {
		fmt.Fprintf(b, ", %s %s", u.passedAs(), u.name())
	}
	b.WriteString(")\n{\n")
	if kind, needed := scratchKind(k.sites); needed {
		fmt.Fprintf(b, "  local %v16 scratch[%d];\n", kind, groupSize)
	}
	b.WriteString("  const Job job = jobs[first + get_global_id(1)];\n  size_t i = get_global_id(0);\n")
	for n, s := range sites {
		if n%mostCases == 0 {
			b.WriteString(lo.Ternary(n > 0, "  }\n", "") + "  switch (i < job.calls ? job.site : 0) {\n")
		}
		if !slices.Contains(k.sites, s) {
			continue
		}
		fmt.Fprintf(b, "  case %d: { /* %s */\n   ", n+1, s.label())
		for r, result := range s.form.Results {
			fmt.Fprintf(b, " typedef %s %s;", result.Kind.Vector(s.resultWidth(r)), strings.ToUpper(resultVariables[r]))
		}
		b.WriteString("\n")
		s.writeOperands(b)
		if s.folded() {
			for call := range literalCount / s.packing() {
				s.writeCall(b, call, strconv.Itoa(call))
			}
		} else {
			s.writeCall(b, 0, "i")
		}
		b.WriteString("    break;\n  }\n")
	}
	b.WriteString("  }\n}\n")
}
