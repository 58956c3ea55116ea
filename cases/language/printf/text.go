package printf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// transcripts holds what one work-item of each kernel in printf/text.cl prints.
var transcripts = map[string]string{
	"characters":       "[abZ]\n[   x][y   ]\n[q]\n",
	"strings":          "[one][][with a space]\n[   right][left    ][wide]\n100%d 7 %s\t%%\n",
	"string_precision": "[abc][abc][    ab][ab    ][][]\n",
	"no_arguments":     "a line\nx\nanother line\n!\n",
	"percent":          "%\n50% of %d%3\n",
	"escapes":          "tab\t quote\" backslash\\ AB {braces} a:b;c 1\n",
	"literals": "-12 -2147483648 4294967295 10 0xff ABC\n-128 255 -32768 65535\n-9223372036854775808 18446744073709551615\n" +
		"1.500000 -1.02e+03 0.25\n1,-2,3 1.00,2.00,3.00,4.00 0xfa,0xfb\n",
	"many_arguments": "-1 -2199023255552 -3 4.5 f 51539607552 seven 8 9,-9 a000000000 11 3.00 13,14,15 16 17,-18 19 twenty " +
		"21.0,22.0,23.0,24.0 Z 26\n",
	"excess_arguments": "5\n1\n",
	"result":           "9 and more\ntext\n0 0\n",
	"constant_format":  "declared 4\n",
	"control_flow":     "low 10\n1.0 low 11\n2.0 2.1 high 12\n",
}

func init() { utest.RegisterLazily(registerText, "language/printf") }

func registerText() {
	register := func(kernel string, check func(*utest.T)) {
		utest.Register("language/printf/"+kernel, func(t *utest.T) {
			utest.CreateKernelFromFile(t, "printf/text", kernel)
			utest.SetArg(t, 0, utest.CreateBufferFrom(t, cl.MemReadWrite, lo.RangeFrom[int32](0, 64)))
			check(t)
		}, utest.Needs(utest.CVersion(1, 2), fullProfile), utest.Group("printf/text.cl"))
	}
	for kernel, want := range transcripts {
		register(kernel, func(t *utest.T) { expectText(t, capture(t, 1), want) })
	}
	utest.Register("language/printf/size_t", sizes, utest.Needs(utest.CVersion(3, 1), fullProfile))
	register("work_items", workItems)
	register("pointers", pointers)
	register("launches", func(t *utest.T) { expectText(t, capture(t, 3), "launch 0\nlaunch 1\nlaunch 2\n") })
}

// capture launches one work-item some times, and returns what it printed.
func capture(t *utest.T, launches int) string {
	return utest.CapturePrintf(t, func() {
		for range launches {
			utest.NDRange(t, utest.Range{1}, utest.Range{1})
		}
	})
}

func expectText(t *utest.T, got, want string) {
	if utest.Expectf(t, got == want, "the output differs:\n  got   %q\n  want  %q", got, want) {
		return
	}
	for i, pair := range lo.Zip2(strings.SplitAfter(got, "\n"), strings.SplitAfter(want, "\n")) {
		if pair.A != pair.B {
			utest.BlameLine(t, i, pair.B)
			return
		}
	}
}

// sizes prints values whose upper half matters on a 64-bit device, each followed by an int that shows a wrong width.
func sizes(t *utest.T) {
	utest.KernelInit(t, "printf/sizes", "sizes", t.Caps().Std())
	utest.SetArg(t, 0, uint32(5))
	size := uint64(5) << (t.Caps().AddressBits - 4)
	difference := -int64(size)
	wrapped := uint64(difference) & (1<<t.Caps().AddressBits - 1)
	expectText(t, capture(t, 1), fmt.Sprintf("%d 1 %x 2 %X 3 %o 4 %d 5\n%d 1 %d 2 %x 3 [%22d] [%#x]\n",
		size, size+10, size+11, size, size, difference, difference, wrapped, difference, size))
}

func workItems(t *utest.T) {
	const items, group = 48, 16
	var want []string
	for id := range items {
		if id%3 == 0 {
			want = append(want, fmt.Sprintf("%d is a multiple\n", id))
		}
		for i := range id % 3 {
			want = append(want, fmt.Sprintf("%d step %d\n", id, i))
		}
		if id%group == 0 {
			want = append(want, fmt.Sprintf("group %d\n", id/group))
		}
	}
	got := utest.CapturePrintf(t, func() { utest.NDRange(t, utest.Range{items}, utest.Range{group}) })
	// Work-items may print in any order, and even into each other's lines, so only the characters must agree.
	sorted := func(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
	missing, extra := lo.Difference(want, slices.Collect(strings.Lines(got)))
	utest.Expectf(t, slices.Equal(sorted(got), sorted(strings.Join(want, ""))),
		"the work-items printed %d lines, want %d:\n  missing  %q\n  extra    %q", strings.Count(got, "\n"), len(want), missing, extra)
}

// How a pointer looks is up to the implementation, but it is made of printing characters and depends on the value.
func pointers(t *utest.T) {
	got := capture(t, 1)
	lines := slices.Collect(strings.Lines(got))
	printing := !strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') })
	utest.Expectf(t, printing && len(lines) == 3 && lines[0] == lines[2] && lines[0] != lines[1],
		"p, p + 1 and p again were printed as %q", got)
}
