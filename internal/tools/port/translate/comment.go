package translate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/tools/port/clang"
)

// comments hands out, in order, the comments inside one function or type.
type comments struct {
	source      *clang.Source
	file        string
	first, last int // the offsets of its text
	pending     []clang.Comment
	stale       map[int]bool // the lines that hold only a comment which is left out
	placed      int          // the line of the latest statement
}

// commentLine writes a Go comment. The space after the slashes keeps any text from being a directive.
func commentLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\t' || r == '\u200d' || unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
	return strings.TrimSpace("// " + strings.ReplaceAll(text, "+build", "+ build"))
}

func commentLines(c clang.Comment) (lines []string) {
	for _, line := range c.Lines {
		lines = append(lines, commentLine(line))
	}
	return lines
}

// isStale reports whether a comment is C++ that was commented out, or lies in what the preprocessor leaves out.
func (x *translator) isStale(file string, c clang.Comment) bool {
	line := x.source(file).Line(c.Begin)
	return c.IsCode() || file == x.Unit.Path && slices.ContainsFunc(x.disabled, func(r clang.Lines) bool { return r.Holds(line) })
}

// commentsOf finds the comments in a node's text, which for one that a macro stamps out is in the macro.
func (x *translator) commentsOf(n *node) *comments {
	begin, end := n.Range.Begin.Spelled(), n.Range.End.Spelled()
	c := &comments{source: x.source(begin.File), file: begin.File, first: begin.Offset, last: end.Offset, stale: map[int]bool{}}
	if x.IsSystem(begin.File) || begin.File != end.File {
		return &comments{}
	}
	all := c.source.Comments
	i, _ := slices.BinarySearchFunc(all, c.first, func(comment clang.Comment, offset int) int { return comment.Begin - offset })
	for ; i < len(all) && all[i].Begin < c.last; i++ {
		if !x.isStale(c.file, all[i]) {
			c.pending = append(c.pending, all[i])
		} else if !all[i].Trailing {
			for line := c.source.Line(all[i].Begin); line <= c.source.Line(all[i].End); line++ {
				c.stale[line] = true
			}
		}
		x.inside[place{c.file, all[i].Begin}] = true
	}
	return c
}

// span returns the first and last offsets of a node's tokens that lie in the text, or -1.
func (c *comments) span(n *node) (first, last int) {
	first, last = -1, -1
	for m := range n.All() {
		for _, l := range []*clang.Loc{m.Range.Begin.Expanded(), m.Range.End.Expanded(), m.Range.Begin.Spelled(), m.Range.End.Spelled()} {
			if l.File == c.file && c.first <= l.Offset && l.Offset <= c.last && l.Col != 0 {
				if first < 0 || l.Offset < first {
					first = l.Offset
				}
				last = max(last, l.Offset)
			}
		}
	}
	return first, last
}

func (c *comments) end(n *node) int {
	_, last := c.span(n)
	return last
}

// blankAbove reports whether an offset's line comes after an empty one.
func (c *comments) blankAbove(offset int) bool {
	line := c.source.Line(offset)
	above := line - 1
	for c.stale[above] {
		above--
	}
	return line != c.placed && strings.Trim(c.source.LineText(above), " \t\\") == ""
}

// before takes the comments that begin before an offset. spaced keeps an empty line above the first.
func (c *comments) before(offset int, spaced bool) (lines []string) {
	for len(c.pending) > 0 && c.pending[0].Begin < offset {
		if (spaced || len(lines) > 0) && c.blankAbove(c.pending[0].Begin) {
			lines = append(lines, "")
		}
		lines, c.pending = append(lines, commentLines(c.pending[0])...), c.pending[1:]
	}
	return lines
}

// above takes the comments and the empty line above a statement.
func (c *comments) above(n *node, spaced bool) []string {
	first, _ := c.span(n)
	if first < 0 {
		return nil
	}
	lines := c.before(first, spaced)
	if (spaced || len(lines) > 0) && c.blankAbove(first) {
		lines = append(lines, "")
	}
	c.placed = c.source.Line(first)
	return lines
}

// trailing takes the comment at the end of a node's last line.
func (c *comments) trailing(n *node) string {
	if len(c.pending) == 0 {
		return ""
	}
	last := c.end(n)
	i := slices.IndexFunc(c.pending, func(next clang.Comment) bool { return next.Begin > last })
	if last < 0 || i < 0 || len(c.pending[i].Lines) != 1 || c.source.Line(c.pending[i].Begin) != c.source.Line(last) {
		return ""
	}
	text := " " + commentLine(c.pending[i].Lines[0])
	c.pending = slices.Delete(c.pending, i, i+1)
	return text
}

// whereIs returns the file and the lines that a person would look at for a node.
func (x *translator) whereIs(n *node) (file string, first, last int) {
	c := x.fn.comments
	if begin, end := c.span(n); begin >= 0 {
		return c.file, c.source.Line(begin), c.source.Line(end)
	}
	begin, end := n.Range.Begin.Expanded(), n.Range.End.Expanded()
	source := x.source(begin.File)
	return begin.File, source.Line(begin.Offset), source.Line(end.Offset)
}

func (x *translator) problemAt(n *node, why string) Problem {
	file, line, _ := x.whereIs(n)
	return Problem{File: filepath.Base(file), Line: line, Why: why}
}

// quote returns a node's C++ as a comment.
func (x *translator) quote(n *node) []string {
	file, first, last := x.whereIs(n)
	x.fn.comments.before(x.fn.comments.end(n), false)
	source := x.source(file)
	margin := source.LineText(first)
	margin = margin[:len(margin)-len(strings.TrimLeft(margin, " \t"))]
	lines := []string{commentLine(fmt.Sprintf("%s:%d", filepath.Base(file), first))}
	for line := first; line <= last; line++ {
		lines = append(lines, commentLine(textfile.Decode([]byte(strings.TrimPrefix(source.LineText(line), margin)))))
	}
	return lines
}
