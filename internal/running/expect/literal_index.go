package expect

import (
	"iter"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// A literalIndex spares a name most of a long list's patterns. Nearly every pattern holds some text that a match must
// hold too, and is filed under a few bytes of that.
type literalIndex struct {
	filed  map[string][]int
	always []int // the patterns that hold no such text
}

// keyLength is long enough to tell names apart that differ in one word.
const keyLength = 6

func (x *literalIndex) add(pattern int, re *syntax.Regexp) {
	pieces := []*syntax.Regexp{re}
	if re.Op == syntax.OpConcat {
		pieces = re.Sub
	}
	var best string
	for _, piece := range pieces {
		if piece.Op != syntax.OpLiteral {
			continue
		}
		for key := range keys(string(piece.Rune)) {
			if best == "" || len(x.filed[key]) < len(x.filed[best]) {
				best = key
			}
		}
	}
	switch {
	case best == "":
		x.always = append(x.always, pattern)
	case x.filed == nil:
		x.filed = map[string][]int{best: {pattern}}
	default:
		x.filed[best] = append(x.filed[best], pattern)
	}
}

// candidates returns, in order, the patterns that may match one of the names.
func (x *literalIndex) candidates(names []string) []int {
	found := slices.Clone(x.always)
	for _, name := range names {
		for key := range keys(name) {
			found = append(found, x.filed[key]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// keys yields each run of keyLength bytes of a text, with its letter case folded as a pattern does.
func keys(text string) iter.Seq[string] {
	text = strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, text)
	return func(yield func(string) bool) {
		for i := range max(0, len(text)-keyLength+1) {
			if !yield(text[i : i+keyLength]) {
				return
			}
		}
	}
}
