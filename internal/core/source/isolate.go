package source

import (
	"regexp"
	"strings"
)

// A unit is the text of a kernel: its definition, or a macro call at file scope whose first argument names it.
type unit struct {
	name       string
	start, end int
}

var (
	// inert matches what has no bearing on a program's structure: comments, literals and directives.
	inert = regexp.MustCompile(
		`(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?m:^)[ \t]*#(?:\\.|[^\\\n])*`)
	kernelHead = regexp.MustCompile(`(?s)\b(?:__)?kernel\b.*?\bvoid\s+(?:__attribute__\s*\(\(.*?\)\)\s*)*(\w+)\s*\(`)
	macroCall  = regexp.MustCompile(`^\s*[A-Z][A-Z0-9_]*\s*\(\s*(\w+)\s*[,)]`)
)

// Isolate returns a program without its other kernels, so that one which breaks the compiler does not take the rest
// with it. Lines keep their numbers. It reports false if it cannot find the kernel, or finds no other.
func Isolate(text, kernel string) (string, bool) {
	code := inert.ReplaceAllStringFunc(text, blank)
	var out strings.Builder
	var found, removed bool
	copied := 0
	for _, u := range units(code) {
		if u.name == kernel {
			found = true
			continue
		}
		removed = true
		out.WriteString(text[copied:u.start])
		out.WriteString(strings.Repeat("\n", strings.Count(text[u.start:u.end], "\n")))
		copied = u.end
	}
	return out.String() + text[copied:], found && removed
}

func blank(s string) string { return strings.Repeat(" ", len(s)) }

// units splits code, whose inert text is blank, at the end of each declaration.
func units(code string) []unit {
	var found []unit
	start, depth := 0, 0
	for i := range len(code) {
		var match []string
		switch c := code[i]; c {
		case '(', '{':
			depth++
			continue
		case ')', '}':
			depth--
			if depth != 0 {
				continue
			}
			if c == '}' {
				head, _, _ := strings.Cut(code[start:i], "{")
				match = kernelHead.FindStringSubmatch(head)
			} else if match = macroCall.FindStringSubmatch(code[start:min(i+1, start+4096)]); match == nil {
				continue
			}
		case ';':
			if depth != 0 {
				continue
			}
		default:
			continue
		}
		if match != nil {
			first := i + 1 - len(strings.TrimSpace(code[start:i+1]))
			found = append(found, unit{match[1], first, i + 1})
		}
		start = i + 1
	}
	return found
}
