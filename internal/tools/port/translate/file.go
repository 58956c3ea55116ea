package translate

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
)

// A chunk is a top-level declaration, at the place in the source that it comes from.
type chunk struct {
	offset, order int
	text          string
	isComment     bool
	endLine       int // of a comment: a declaration on the next line is what it describes
}

func (x *translator) addChunk(n *node, text string) *chunk {
	at := n.Range.Begin.Expanded()
	// The comment on a template stands above the word "template". The parent may also be an earlier declaration of it.
	if isFunction(n) && n.Parent.Kind == "FunctionTemplateDecl" && n.Parent.Range.End.Expanded().Offset > at.Offset {
		at = n.Parent.Range.Begin.Expanded()
	}
	return x.addChunkAt(at, n, text)
}

func (x *translator) addChunkAt(at *clang.Loc, n *node, text string) *chunk {
	c := &chunk{offset: at.Offset, order: n.Seq, text: mark(n) + text}
	if outer := enclosingFunction(n); outer != nil && !isFunction(n) && outer.Range.Begin.Expanded().Offset <= at.Offset {
		at = outer.Range.Begin.Expanded()
		c.offset, c.order = at.Offset, outer.Seq-1
	}
	if at.File != x.Unit.Path {
		c.offset = -1
	}
	x.chunks = append(x.chunks, c)
	return c
}

// file translates the cases and all that they use.
func (x *translator) file() {
	x.sharing.buffers, x.sharing.sizes = x.sharers(true), x.sharers(false)
	var registrations []string
	if len(x.facts.stubs) > 1 {
		for x.family = "family"; x.words[x.family]; {
			x.family += "_"
		}
		registrations = append(registrations, fmt.Sprintf("%s := utest.Family(%q)", x.family, x.stem))
	}

	for _, stub := range x.facts.stubs {
		registrations = append(registrations, mark(stub)+x.register(stub))
	}
	x.keepUncalled()
	for _, decl := range x.own {
		switch f := x.functions[decl]; {
		case f == nil:
		case f.failure != "":
			x.keepAsComment(decl, f.failure)
		default:
			body := slices.DeleteFunc([]string{f.head, f.preface}, func(line string) bool { return line == "" })
			f.chunk = x.addChunk(decl, strings.Join(slices.Concat(body, f.body, []string{mark(decl) + "}"}), "\n"))
		}
	}
	for n := range x.Unit.Root.All() {
		if n.Kind == "StringLiteral" {
			x.out.Strings = append(x.out.Strings, x.literalText(n))
		} else if n.Kind == "CompoundStmt" && isFunction(n.Parent) {
			x.commentsOf(n) // those of a function that no case calls go with it
		}
	}
	x.header = x.placeComments()
	slices.SortStableFunc(x.chunks, func(a, b *chunk) int { return cmp.Or(a.offset-b.offset, a.order-b.order) })
	x.chunks = append(x.chunks, &chunk{offset: math.MaxInt - 1, text: "func init() {\n" + strings.Join(registrations, "\n") + "\n}"})
}

// goText returns the file, with marks and without its imports.
func (x *translator) goText() string {
	var text strings.Builder
	text.WriteString(x.header + commentLine("Ported from "+filepath.Base(x.Unit.Path)+".") + "\n\npackage main\n\n" + importsHere + "\n\n")
	source := x.source(x.Unit.Path)
	chunks := slices.DeleteFunc(slices.Clone(x.chunks), func(c *chunk) bool { return c.text == "" })
	for i, c := range chunks {
		text.WriteString(c.text + "\n")
		if i+1 < len(chunks) && !adjoins(source, c, chunks[i+1]) {
			text.WriteString("\n")
		}
	}
	return text.String()
}

// adjoins reports whether a chunk needs no empty line after it: it describes the next, or both are single lines.
func adjoins(source *clang.Source, c, next *chunk) bool {
	if c.isComment {
		return source.Line(next.offset) <= c.endLine+1
	}
	return !strings.Contains(c.text+next.text, "\n") && !next.isComment && source.Line(next.offset) <= source.Line(c.offset)+1
}

// describesNothing reports whether a comment stands directly above code, such as a macro, that has left no Go.
func (x *translator) describesNothing(source *clang.Source, c clang.Comment) bool {
	first := source.Line(c.End) + 1
	last, hasCode := first, false
	for ; strings.TrimSpace(source.LineText(last)) != ""; last++ {
		hasCode = hasCode || source.HasCode(last)
	}
	return hasCode && !strings.Contains(strings.ToLower(strings.Join(c.Lines, " ")), "copyright") &&
		!slices.ContainsFunc(x.chunks, func(other *chunk) bool {
			return !other.isComment && first <= source.Line(other.offset) && source.Line(other.offset) < last
		})
}

// placeComments makes chunks of the comments between declarations. It returns those that begin the file: its licence.
func (x *translator) placeComments() (header string) {
	source := x.source(x.Unit.Path)
	end := 0
	for _, c := range source.Comments {
		text := strings.Join(commentLines(c), "\n")
		switch {
		case end >= 0 && strings.Trim(source.Text[end:c.Begin], " \t\r\n\ufeff") == "":
			header += text + "\n"
			if source.LineText(source.Line(c.End)+1) == "" {
				header += "\n"
			}
			end = c.End
			continue
		case x.inside[place{x.Unit.Path, c.Begin}] || text == "" || x.isStale(x.Unit.Path, c):
		case !c.Trailing && x.describesNothing(source, c):
		case !c.Trailing:
			x.chunks = append(x.chunks, &chunk{offset: c.Begin, text: text, isComment: true, endLine: source.Line(c.End)})
		case len(c.Lines) == 1:
			for _, declaration := range x.chunks {
				if source.Line(declaration.offset) == source.Line(c.Begin) && !strings.Contains(declaration.text, "\n") {
					declaration.text += " " + text
					break
				}
			}
		}
		end = -1
	}
	if header != "" {
		header += "\n"
	}
	return header
}
