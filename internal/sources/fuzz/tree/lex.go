package tree

import (
	"math"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

type token struct {
	text string
	line int
	hole int // in a template: one more than the index of the argument that stands here
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return isDigit(c) || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWord(text string) bool { return text != "" && isWordByte(text[0]) && !isDigit(text[0]) }

// lex splits a text. A directive is one token.
func lex(text string) []token {
	tokens := make([]token, 0, len(text)/2)
	line := 1
	for text != "" {
		n := tokenLength(text)
		switch {
		case text[0] == '\n':
			line++
		case text[0] > ' ' && !strings.HasPrefix(text, "//"):
			tokens = append(tokens, token{text: text[:n], line: line})
		}
		text = text[n:]
	}
	return tokens
}

func tokenLength(text string) int {
	n := 1
	switch c := text[0]; {
	case c == '#', strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case c == '"':
		return 2 + strings.IndexByte(text[1:], '"')
	case isDigit(c):
		for n < len(text) && (isWordByte(text[n]) || text[n] == '.' || text[n-1] == 'p' && strings.Contains("+-", text[n:n+1])) {
			n++
		}
		return n
	case isWordByte(c), c == '$':
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
		return n
	case len(text) == 1:
		return 1
	}
	switch text[:2] {
	case "<<", ">>":
		if strings.HasPrefix(text[2:], "=") {
			return 3
		}
		return 2
	case "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
		return 2
	}
	return 1
}

// parseNumber reads a literal as the printer writes it: the suffix gives the type, which must hold the value.
func parseNumber(text string) (e *Expr, ok bool) {
	if strings.ContainsAny(text, ".p") {
		kind := cltype.Double
		digits, single := strings.CutSuffix(text, "f")
		if single {
			kind = cltype.Float
		}
		x, err := strconv.ParseFloat(digits, 64)
		bits := kind.Format().Bits(x)
		return literal(kind, bits), err == nil && !math.IsInf(x, 0) && kind.Value(bits) == x
	}
	digits := strings.TrimRight(text, "uUL")
	for _, kind := range []cltype.Kind{cltype.Int, cltype.Uint, cltype.Long, cltype.Ulong} {
		if literalSuffixes[kind] == text[len(digits):] {
			bits, err := strconv.ParseUint(digits, 0, 8*kind.Size())
			return literal(kind, bits), err == nil && (!kind.IsSigned() || bits < kind.TopBit())
		}
	}
	return nil, false
}
