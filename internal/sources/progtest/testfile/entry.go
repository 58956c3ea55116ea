package testfile

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// An entry is a "key: value" line, joined with the lines that continue it. It is read a word at a time, and its
// errors name the line that the last word stands on.
type entry struct {
	key    string
	text   string // the whole line
	line   int
	breaks []int // the offset in text at which each further line begins

	start, end int // of the last word read
}

// value returns the rest of the entry.
func (e *entry) value() string { return strings.TrimSpace(e.text[e.end:]) }

// next returns the next word, or "" at the end. A square bracket is a word of its own.
func (e *entry) next() string {
	rest := strings.TrimLeftFunc(e.text[e.end:], unicode.IsSpace)
	if rest == "" {
		return ""
	}
	length := strings.IndexFunc(rest, func(r rune) bool { return r == '[' || r == ']' || unicode.IsSpace(r) })
	if length < 0 {
		length = len(rest)
	}
	e.start = len(e.text) - len(rest)
	e.end = e.start + max(length, 1)
	return e.text[e.start:e.end]
}

// peek returns the next word in lower case, and leaves it unread.
func (e *entry) peek() string {
	ahead := *e
	return strings.ToLower(ahead.next())
}

// accept reads the next word if it is this keyword.
func (e *entry) accept(keyword string) bool {
	return e.peek() == keyword && e.next() != ""
}

// finish refuses any further word.
func (e *entry) finish() error {
	if word := e.next(); word != "" {
		return e.errorf("unexpected %s at the end of %s; remove it, or a stray backslash before it", quote(word), e.key)
	}
	return nil
}

// count reads an integer from low to high.
func (e *entry) count(what string, low, high int) (int, error) {
	word := e.next()
	if word == "" {
		return 0, e.errorf("%s is missing; give a number", what)
	}
	n, err := parseCount(what, word, low, high)
	if err != nil {
		return 0, e.errorf("%v", err)
	}
	return n, nil
}

// wordLine returns the line of the last word read.
func (e *entry) wordLine() int { return e.line + sort.SearchInts(e.breaks, e.start+1) }

func (e *entry) errorf(format string, args ...any) error {
	return errorAt(e.wordLine(), format, args...)
}

// choose reads a word that is a key of choices, in any letter case.
func choose[V any](e *entry, what string, choices map[string]V) (V, error) {
	word := e.next()
	value, ok := choices[strings.ToLower(word)]
	if !ok {
		return value, e.errorf("%s", unknown(what, word, choices))
	}
	return value, nil
}

var booleans = map[string]bool{"true": true, "1": true, "false": false, "0": false}

// unknown says that word is not among the keys of choices, and what to write for it.
func unknown[V any](what, word string, choices map[string]V) string {
	names := slices.Sorted(maps.Keys(choices))
	fix := "use one of " + strings.Join(names, ", ")
	if word == "" {
		return fmt.Sprintf("the %s is missing; %s", what, fix)
	}
	if len(word) <= longestQuote {
		distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(word), name) }
		nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
		if distance(nearest) <= (len(nearest)+1)/3 && len(names) > len(booleans) {
			fix = "did you mean " + nearest + "?"
		}
	}
	return fmt.Sprintf("unknown %s %s; %s", what, quote(word), fix)
}

const longestQuote = 60

// quote makes a file's text safe to print, and short.
func quote(text string) string {
	if len(text) > longestQuote {
		return strconv.Quote(strings.ToValidUTF8(text[:longestQuote], "")) + "..."
	}
	return strconv.Quote(text)
}
