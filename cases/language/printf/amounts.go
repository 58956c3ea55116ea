package printf

import (
	"fmt"
	"strings"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.RegisterLazily(registerAmounts, "language/printf") }

// A driver may give a conversion, a call, a line or a kernel only so much room. All of this output is far below the
// megabyte of the smallest buffer.
func registerAmounts() {
	register := func(name string, body func(*utest.T), checks, rule string) {
		utest.Helper()
		utest.Register("language/printf/"+name, body, utest.Needs(utest.CVersion(1, 2), fullProfile), utest.DescribedBy(func() utest.About {
			return utest.About{Checks: checks, Rule: spec.C(rule), Kernel: utest.GeneratedKernel()}
		}))
	}
	register("long_lines", longLines, "printf prints a line of 4,000 bytes that comes from many calls, a format, a string or a field's width, or else says that it failed",
		"printf-format-string")
	register("many_launches", manyLaunches, "the output of 1,100 launches of one kernel appears once each, in their order",
		"printf-output-synchronization")
}

// longLines stays within the 4,095 characters that C99 promises for a string literal and for a conversion.
func longLines(t *utest.T) {
	const length = 4000
	digits := strings.Repeat("0123456789", length/10)
	ways := []struct {
		name, arguments string
		calls           int
		want            string
	}{
		{"calls", `"%d", i % 10`, length, digits},
		{"format", `"` + digits + `%d", i`, 1, digits + "0"},
		{"string", `"%s%d", "` + digits + `", i`, 1, digits + "0"},
		{"width", fmt.Sprintf(`"%%%dd", i`, length), 1, fmt.Sprintf("%*d", length, 0)},
	}
	source := "kernel void print(global int *refused, int way, int calls) {\n  for (int i = 0; i < calls; i++) {\n"
	for i, way := range ways {
		source += fmt.Sprintf("    if (way == %d && printf(%s) == -1) *refused = 1;\n", i, way.arguments)
	}
	source += "  }\n  printf(\"[%d]\\n\", way);\n}\n"
	for i, way := range ways {
		t.IndependentPart(way.name, func() {
			utest.CreateKernelFromSource(t, source, "print", "")
			refused := utest.CreateBufferFrom(t, cl.MemReadWrite, []int32{0})
			utest.SetArgs(t, refused, int32(i), int32(way.calls))
			got := capture(t, 1)
			check := func() { utest.Compare(t, "the output", []byte(got), fmt.Appendf(nil, "%s[%d]\n", way.want, i)) }
			if utest.ReadBuffer(t, refused)[0] == 1 {
				t.Advisory("printf returned -1, and OpenCL C does not say how long a call's output may be", check)
			} else {
				check()
			}
		})
	}
}

func manyLaunches(t *utest.T) {
	const launches = 1100
	utest.CreateKernelFromSource(t, `kernel void print(global int *n) { printf("launch %d\n", n[0]++); }`, "print", "")
	utest.SetArg(t, 0, utest.CreateBufferFrom(t, cl.MemReadWrite, []int32{0}))
	got := strings.SplitAfter(capture(t, launches), "\n")
	for i := range launches {
		utest.Assertf(t, got[i] == fmt.Sprintf("launch %d\n", i), "line %d is %q, want that of launch %[1]d", i, got[i])
	}
	utest.Equal(t, "the output after the last launch's", strings.Join(got[launches:], ""), "")
}
