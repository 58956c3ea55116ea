// Package shell writes commands that a POSIX shell reads back as they were meant.
package shell

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"
)

// Quote returns a word that stands for s, on one line of printable text.
func Quote(s string) string {
	special := func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=/.,:@%", r)
	}
	switch {
	case s != "" && !strings.ContainsFunc(s, special):
		return s
	case !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) }):
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	// Not every shell has $'…'. A substitution drops the line ends that its output ends in, so those need it anyway.
	body := strings.TrimRight(s, "\n")
	var format strings.Builder
	for _, b := range []byte(body) {
		if b < ' ' || b > '~' || strings.IndexByte(`'\%-!`, b) >= 0 {
			fmt.Fprintf(&format, `\%03o`, b)
		} else {
			format.WriteByte(b)
		}
	}
	return `"$(printf '` + format.String() + `')"` + strings.Repeat(`$'\n'`, len(s)-len(body))
}

// Join returns a command with these words.
func Join(words ...string) string {
	return strings.Join(lo.Map(words, func(w string, _ int) string { return Quote(w) }), " ")
}
