package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// Visible spells out what a terminal would obey, what XML cannot hold, and what would reorder text on a page.
// Tabs and line ends stay.
func Visible(s string) string {
	hidden := func(r rune) bool {
		return r != '\n' && r != '\t' && unicode.IsControl(r) ||
			r > unicode.MaxLatin1 && (unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff)
	}
	if utf8.ValidString(s) && !strings.ContainsFunc(s, hidden) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || hidden(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case hidden(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// OneLine is Visible for a name, which must not break its line.
func OneLine(s string) string { return strings.ReplaceAll(Visible(s), "\n", `\n`) }

// clip keeps the two ends of a text of more than limit bytes.
func clip(s string, limit int) string {
	// The slack keeps a text from being cut twice.
	if len(s) <= limit+64 {
		return s
	}
	head, tail := s[:limit/2], s[len(s)-limit/2:]
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[%d bytes left out]\n%s", head, len(s)-len(head)-len(tail), tail), "")
}

// shortOutput is what the driver printed, cut to the size that a report shows. The JSON results have all of it.
func shortOutput(r *result.Result) string {
	return clip(r.Output, lo.Ternary(r.Judged().Unexpected(), 16<<10, 1<<10))
}

func joinLines(lines ...string) string { return strings.Join(lo.Compact(lines), "\n") }

func labelled(label, text string) string { return lo.Ternary(text == "", "", label+text) }

// headline is the first line of what a result has to say.
func headline(r *result.Result) string {
	text := r.Message
	if text == "" || r.Judged() == result.VerdictImprovement {
		text = r.Reason
	}
	line, _, _ := strings.Cut(text, "\n")
	return Visible(lo.Ellipsis(line, 200))
}
