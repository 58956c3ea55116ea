package repro

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// quote returns a C string literal of any bytes. An octal escape ends after three digits, as a hexadecimal one does not,
// and two question marks could begin a trigraph.
func quote(text string) string {
	var b strings.Builder
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			b.WriteString(`\n`)
		case c == '\t':
			b.WriteString(`\t`)
		case c == '"', c == '\\', c == '?' && i > 0 && text[i-1] == '?':
			b.WriteString(`\` + string(c))
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// quoteLines is quote with a literal for each line.
func quoteLines(text string) string {
	lines := lo.Map(slices.Collect(strings.Lines(text)), func(line string, _ int) string { return quote(line) })
	return lo.CoalesceOrEmpty(strings.Join(lines, "\n    "), `""`)
}

// comment makes text safe inside a C comment, on one line.
func comment(text string) string {
	text = strings.Map(func(r rune) rune { return lo.Ternary(strconv.IsPrint(r), r, ' ') }, text)
	for _, pair := range []string{"*/", "/*", "??", "??"} { // the second pass is for three in a row
		text = strings.ReplaceAll(text, pair, pair[:1]+" "+pair[1:])
	}
	return text
}

// literal returns a constant that is exact when it is converted to a type other than half. It must not be a NaN.
func literal(k cltype.Kind, bits uint64) string {
	switch {
	case k.IsFloat():
		x := k.Format().FromBits(bits)
		if math.IsInf(x, 0) {
			return lo.Ternary(x > 0, "INFINITY", "-INFINITY")
		}
		return lo.Ternary(x == 0, fmt.Sprintf("%.1f", x), fmt.Sprintf("%x", x))
	case k == cltype.Long && bits == k.TopBit():
		return "CL_LONG_MIN" // C has no negative literals, and this one's magnitude fits no signed type
	case k.IsSigned():
		return strconv.FormatInt(k.Signed(bits), 10)
	}
	return fmt.Sprintf(lo.Ternary(bits < 1<<16, "%d", "%#x"), bits)
}

// array returns the definition of an array that holds data, with only the elements that are not zero if those are few.
func array(name string, k cltype.Kind, data []byte) string {
	values := lo.Times(len(data)/k.Size(), func(i int) uint64 { return k.Load(data[i*k.Size():]) })
	written, remark := k, ""
	if k == cltype.Half || slices.ContainsFunc(values, func(v uint64) bool { return k.IsNaN(v) }) {
		written, remark = k.AsUnsigned(), fmt.Sprintf(" /* the bits of each %v */", k)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "static cl_%v %s[%d]", written, name, len(values))
	nonzero := len(values) - lo.Count(values, 0)
	if nonzero == 0 {
		return text.String() + ";\n"
	}
	text.WriteString(" = {" + remark + "\n")
	if 4*nonzero > len(values) {
		for row := range slices.Chunk(values, min(16, 32/k.Size())) {
			fmt.Fprintf(&text, "    %s,\n", strings.Join(lo.Map(row, func(v uint64, _ int) string { return literal(written, v) }), ", "))
		}
		return text.String() + "};\n"
	}
	for i, v := range values {
		if v == 0 {
			continue
		}
		fmt.Fprintf(&text, "    [%d] = %s,", i, literal(written, v))
		if k.IsFloat() {
			fmt.Fprintf(&text, " /* %s */", strconv.FormatFloat(k.Format().FromBits(v), 'g', -1, max(32, 8*k.Size())))
		}
		text.WriteString("\n")
	}
	return text.String() + "};\n"
}

// condition returns a C expression that holds if got is a right answer. got is an integer, or the bits of a float.
func (f wrongValue) condition() string {
	k, written := f.Kind, lo.Ternary(f.Kind.IsFloat(), f.Kind.AsUnsigned(), f.Kind)
	var terms []string
	between := func(low, high uint64) {
		if low == high {
			terms = append(terms, "got == "+literal(written, low))
		} else {
			terms = append(terms, fmt.Sprintf("(got >= %s && got <= %s)", literal(written, low), literal(written, high)))
		}
	}
	for _, i := range f.Answers.Intervals {
		// The bits of negative floats run the other way.
		switch negative := func(bits uint64) bool { return k.IsFloat() && bits&k.TopBit() != 0 }; {
		case negative(i.High):
			between(i.High, i.Low)
		case negative(i.Low):
			between(k.TopBit(), i.Low)
			between(0, i.High)
		default:
			between(i.Low, i.High)
		}
	}
	if f.Answers.AnyNaN {
		terms = append(terms, fmt.Sprintf("(got & %#x) > %#x", k.TopBit()-1, k.Format().Bits(math.Inf(1))))
	}
	return lo.CoalesceOrEmpty(strings.Join(terms, " || "), "0")
}

// want words the right answers.
func (f wrongValue) want() string {
	answers := lo.Map(f.Answers.Intervals, func(i check.Interval, _ int) string {
		return f.Kind.Text(i.Low) + lo.Ternary(i.Low == i.High, "", " to "+f.Kind.Text(i.High))
	})
	if f.Answers.AnyNaN {
		answers = append(answers, "NaN")
	}
	return strings.Join(answers, ", or ")
}
