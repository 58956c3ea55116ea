package clang

import (
	"regexp"
	"slices"
	"strings"
)

// Source is what the dump leaves out of a file: its comments, and the names of its macros.
type Source struct {
	Text     string
	Comments []Comment
	// Defines holds each one-line macro without parameters, by the offset at which its body begins.
	Defines map[int]Define

	lineStarts []int
}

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
	for _, m := range commentOrLiteral.FindAllStringIndex(text, -1) {
		if text[m[0]] == '/' {
			before := text[s.lineStarts[s.Line(m[0])-1]:m[0]]
			trailing := strings.Trim(before, " \t\ufeff") != ""
			s.Comments = append(s.Comments, Comment{m[0], m[1], commentLines(text[m[0]:m[1]]), trailing})
		}
	}
	return s
}

func commentLines(comment string) (lines []string) {
	body := comment[2:]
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
