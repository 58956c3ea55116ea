package clang

import (
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// Source is what the dump leaves out of a file: its comments, and the names of its macros.
type Source struct {
	Text     string
	Comments []Comment
	// Defines holds each one-line macro without parameters, by the offset at which its body begins.
	Defines map[int]Define

	lineStarts []int
	code       string // Text with its comments blank
}

// Lines are a range of lines, from First to Last.
type Lines struct{ First, Last int }

// Holds reports whether a line is in the range.
func (r Lines) Holds(line int) bool { return r.First <= line && line <= r.Last }

// A Comment is one comment, without its markers.
type Comment struct {
	Begin, End int
	Lines      []string
	// Trailing is set if code comes before it on its line.
	Trailing bool
}

// A Define is a macro's name and the offset at which its body ends.
type Define struct {
	Name string
	End  int
}

var (
	// A literal is matched too, so that a comment's markers inside it are passed over.
	commentOrLiteral = regexp.MustCompile(`(?s)//(?:\\\r?\n|[^\n])*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	defineLine       = regexp.MustCompile(`(?m)^\x{feff}?[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(\S.*?)[ \t\r]*(?:/[/*].*)?$`)
	commentMargin    = regexp.MustCompile(`^\s*(?:\*+(?: |$))?|\s*\\?\s*$`)
)

// lineEnds ends a line at a lone carriage return, as clang does, and moves no offset.
var lineEnds = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// Scan finds the comments and macros in a file's text.
func Scan(text string) *Source {
	text = lineEnds.Replace(text)
	s := &Source{Text: text, Defines: map[int]Define{}, lineStarts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	for _, m := range defineLine.FindAllStringSubmatchIndex(text, -1) {
		s.Defines[m[4]] = Define{Name: text[m[2]:m[3]], End: m[5]}
	}
	code := []byte(text)
	for _, m := range commentOrLiteral.FindAllStringIndex(text, -1) {
		if text[m[0]] == '/' {
			copy(code[m[0]:], strings.Repeat(" ", m[1]-m[0]))
			before := text[s.lineStarts[s.Line(m[0])-1]:m[0]]
			trailing := strings.Trim(before, " \t\ufeff") != ""
			s.Comments = append(s.Comments, Comment{m[0], m[1], commentLines(text[m[0]:m[1]]), trailing})
		}
	}
	s.code = string(code)
	return s
}

// codeOn returns a line without its comments and its margins.
func (s *Source) codeOn(line int) string {
	text := s.LineText(line)
	if text == "" {
		return ""
	}
	return strings.TrimSpace(s.code[s.lineStarts[line-1]:][:len(text)])
}

// HasCode reports whether a line holds more than comments.
func (s *Source) HasCode(line int) bool { return s.codeOn(line) != "" }

var conditional = regexp.MustCompile(`^#\s*(if|el|endif)`)

// Conditional returns the runs of code between the directives of #if and its kin. The tree tells which were compiled.
func (s *Source) Conditional() (runs []Lines) {
	var depth, first int
	var hasCode, inDirective bool
	for line := 1; line <= len(s.lineStarts); line++ {
		code := s.codeOn(line)
		m := conditional.FindStringSubmatch(code)
		inDirective = inDirective || strings.HasPrefix(code, "#")
		hasCode = hasCode || !inDirective && code != ""
		inDirective = inDirective && strings.HasSuffix(code, `\`)
		if m == nil {
			continue
		}
		if depth > 0 && hasCode {
			runs = append(runs, Lines{first, line - 1})
		}
		depth += map[string]int{"if": 1, "endif": -1}[m[1]]
		first, hasCode = line+1, false
	}
	return runs
}

var codeLine = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`#\s*(?:if|el|endif|define|include).*`,
	`(?:for|if|while)\s*\(.*\)\s*\{?`,
	`[{}]|\}?\s*else\s*\{?|break;|continue;|return\b.*;`,
	`\w+\(.*[),"]`, // a call, or its first line
	`.*[(\[=<].*;(?:\s*//.*)?`,
}, "|") + `)$`)

// IsCode reports whether a comment is C++ that was commented out.
func (c Comment) IsCode() bool {
	return len(c.Lines) > 0 && !slices.ContainsFunc(c.Lines, func(line string) bool {
		return line != "" && !codeLine.MatchString(strings.TrimSpace(line))
	})
}

func commentLines(comment string) (lines []string) {
	body := textfile.Decode([]byte(comment))[2:] // an old file may be in Latin-1
	if comment[1] == '*' {
		body = strings.TrimSuffix(body, "*/")
	}
	for line := range strings.SplitSeq(body, "\n") {
		line = commentMargin.ReplaceAllString(line, "")
		if line != "" || len(lines) > 0 {
			lines = append(lines, line)
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Line returns the number of the line that holds an offset, from 1.
func (s *Source) Line(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts, max(offset, 0)+1)
	return line
}

// LineText returns a line without its ending, or "" for one that the file does not have.
func (s *Source) LineText(line int) string {
	if line < 1 || line > len(s.lineStarts) {
		return ""
	}
	text, _, _ := strings.Cut(s.Text[s.lineStarts[line-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}

// Token returns the text of the token at a place, or "" if the file is too short.
func (s *Source) Token(l *Loc) string {
	if l.Offset+l.TokLen > len(s.Text) {
		return ""
	}
	return s.Text[l.Offset:][:l.TokLen]
}
