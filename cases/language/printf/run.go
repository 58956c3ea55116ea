package printf

import (
	"encoding/binary"
	"fmt"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func (s sweep) kernel() string { return "print_" + strings.ReplaceAll(s.name, "/", "_") }

// source is the one program of the sweeps. Each line that it prints begins with the number of its statement.
var source = sync.OnceValue(func() string {
	var text strings.Builder
	for _, s := range sweeps {
		e := s.element
		if e.Extension() != "" {
			text.WriteString("#ifdef " + e.Extension() + "\n" + e.Pragma())
		}
		fmt.Fprintf(&text, "kernel void %s(global const %s *in, int n) {\n  for (; n > 0; n--, in++) {\n", s.kernel(), e.String())
		for i, st := range s.statements(e) {
			argument := "*in"
			if !st.signed() {
				argument = "*(global const u" + e.String() + " *)in"
			}
			if st.lanes > 0 {
				argument = fmt.Sprintf("vload%d(0, %s)", st.lanes, argument[1:])
			}
			fmt.Fprintf(&text, "    printf(\"%d [%v]\\n\", %s);\n", i, st.conversion, argument)
		}
		text.WriteString("  }\n}\n")
		if e.Extension() != "" {
			text.WriteString("#endif\n")
		}
	}
	return text.String()
})

func (s sweep) run(t *utest.T) {
	values := s.values(s.element, t.Rand())
	if k := s.element.Kind; k.IsFloat() && !lo.EveryBy(values, k.IsFinite) {
		batch.RequireNonFinite(t)
	}
	n := len(values)
	var data []byte
	for i := range n + 15 { // a vector takes the values that follow its first
		data = binary.LittleEndian.AppendUint64(data, values[i%n])[:(i+1)*s.element.Size()]
	}
	utest.CreateKernelFromSource(t, source(), s.kernel(), "")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, data), int32(n))
	s.judge(t, values, utest.CapturePrintf(t, func() { utest.NDRange(t, utest.Range{1}, utest.Range{1}) }))
}

func (s sweep) judge(t *utest.T, values []uint64, output string) {
	statements := s.statements(s.element)
	all := strings.SplitAfter(output, "\n")
	printed := lo.GroupBy(lo.Range(len(all)), func(line int) string {
		number, _, _ := strings.Cut(all[line], " ")
		return number
	})
	wrongPlainly := map[byte]bool{} // by verb, whose plain statement comes first
	for i, st := range statements {
		number := fmt.Sprint(i)
		lines := printed[number]
		delete(printed, number)
		t.Part(st.part, func() {
			utest.Assertf(t, len(lines) == len(values), "%v printed %d lines, want %d", st.conversion, len(lines), len(values))
			var wrong []wrongLine
			for k, line := range lines {
				if right, operands := s.rightLine(st.conversion, number, values, k, all[line]); all[line] != right {
					wrong = append(wrong, wrongLine{line, operands, right})
				}
			}
			if first, ok := lo.First(wrong); ok {
				t.Errorf("%v: %d of %d lines are wrong; the first is for %s:\n  got   %q\n  want  %q", st.conversion, len(wrong),
					len(lines), first.operands, all[first.line], first.right)
				utest.BlameLine(t, first.line, first.right)
			}
			_, styleName, _ := strings.Cut(st.part, "/")
			if wrong != nil && styleName == plain.name {
				wrongPlainly[st.verb] = true
			}
			t.Suspect(s.suspect(st.conversion, styleName, wrongPlainly[st.verb]))
		})
	}
	stray := lo.SumBy(lo.Flatten(lo.Values(printed)), func(line int) int { return len(all[line]) })
	utest.Expectf(t, stray == 0, "%d bytes of the output belong to no statement", stray)
}

// suspect blames a conversion's flags only if it is right without them.
func (s sweep) suspect(c conversion, styleName string, wrongPlainly bool) string {
	switch {
	case c.lanes > 0 && styleName == "":
		return "printf of a vector"
	case wrongPlainly && s.element == double:
		return "printf of a double"
	case wrongPlainly:
		return fmt.Sprintf("printf's %%%s%c", c.length, c.lower())
	case !c.signed() && (c.has("+") || c.has(" ")):
		return "printf's sign of an unsigned value"
	}
	return fmt.Sprintf("printf's style %s for %s", styleName, lo.Ternary(s.element.IsFloat(), "floats", "integers"))
}

type wrongLine struct {
	line            int
	operands, right string
}

// rightLine mends the line that a conversion printed for the values from the k-th on, and words those values.
func (s sweep) rightLine(c conversion, number string, values []uint64, k int, line string) (right, inputs string) {
	e := s.element
	got := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, number+" ["), "]\n"), ",")
	want := make([]string, max(1, c.lanes))
	var operands []string
	for lane := range want {
		bits := values[(k+lane)%len(values)]
		text, _ := lo.Nth(got, lane) // a missing lane is wrong as it is
		var ok bool
		if want[lane], ok = c.judge(e, bits, text); ok {
			want[lane] = text
		}
		operands = append(operands, lo.Ternary(e.IsFloat(), fmt.Sprint(e.Format().FromBits(bits)),
			conversion{flags: "#", precision: -1, verb: 'x'}.integer(bits, e.Size())))
	}
	return number + " [" + strings.Join(want, ",") + "]\n", strings.Join(operands, ", ")
}
