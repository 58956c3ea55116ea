package translate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
	"github.com/oclutest/oclutest/internal/tools/port/tidy"
)

// Nothing of a test vanishes without a word. This file finds each function and statement that has left no Go.

// A Note is a remark on some places in a file. It asks for no hand work.
type Note struct {
	File  string
	Lines []clang.Lines
	Text  string
}

func (n Note) String() string {
	var places []string
	for _, r := range n.Lines {
		place := strconv.Itoa(r.First)
		if r.Last > r.First {
			place += "-" + strconv.Itoa(r.Last)
		}
		places = append(places, place)
	}
	return fmt.Sprintf("%s:%s: %s", n.File, strings.Join(places, ","), n.Text)
}

func (x *translator) noteLines(file string, lines clang.Lines, text string) {
	file = filepath.Base(file)
	i := slices.IndexFunc(x.out.Notes, func(n Note) bool { return n.File == file && n.Text == text })
	if i < 0 {
		i, x.out.Notes = len(x.out.Notes), append(x.out.Notes, Note{File: file, Text: text})
	}
	n := &x.out.Notes[i]
	at, found := slices.BinarySearchFunc(n.Lines, lines, func(a, b clang.Lines) int { return cmp.Or(a.First-b.First, a.Last-b.Last) })
	if !found {
		n.Lines = slices.Insert(n.Lines, at, lines)
	}
}

func (x *translator) note(n *node, text string) {
	file, first, last := x.whereIs(n)
	x.noteLines(file, clang.Lines{First: first, Last: last}, text)
}

// keepUncalled translates the functions of the file that no translated statement calls. A template that has no
// instance has no types either, and stays as a comment.
func (x *translator) keepUncalled() {
	reached := map[*node]bool{}
	for _, stub := range x.facts.stubs {
		for _, decl := range x.reachable(stub) {
			reached[decl] = true
		}
	}
	for _, decl := range x.own {
		if x.functions[decl] != nil || !x.inFile(decl) || slices.Contains(x.facts.stubs, decl) {
			continue
		}
		// One that has no translation is kept as a comment, like any other.
		if why := try(func() { x.function(decl) }); why == "" && !reached[decl] {
			x.note(decl, "translated, though no case calls it")
		}
	}
	reported := map[Problem]bool{}
	for _, c := range x.out.Cases {
		for _, problem := range c.Problems {
			reported[problem] = true
		}
	}
	for _, f := range x.finished {
		for _, problem := range f.effects.problems {
			if !reported[problem] {
				x.noteLines(problem.File, clang.Lines{First: problem.Line, Last: problem.Line}, "kept as a comment: "+problem.Why)
			}
		}
	}
	translated := map[int]bool{}
	for _, decl := range x.own {
		translated[bodyOf(decl).Range.Begin.Expanded().Offset] = x.inFile(decl)
	}
	for n := range x.Unit.Root.All() {
		isOwn := strings.HasSuffix(n.Kind, "Decl") && !n.IsImplicit && bodyOf(n) != nil && x.inFile(n) && enclosingFunction(n.Parent) == nil
		if isOwn && !translated[bodyOf(n).Range.Begin.Expanded().Offset] {
			translated[bodyOf(n).Range.Begin.Expanded().Offset] = true
			x.keepAsComment(n, "no case uses it")
		}
	}
}

func (x *translator) inFile(n *node) bool { return n.Range.Begin.Expanded().File == x.Unit.Path }

func (x *translator) keepAsComment(decl *node, why string) {
	if decl.Parent.Kind == "FunctionTemplateDecl" && isPattern(decl) {
		decl = decl.Parent
	}
	x.addChunk(decl, "").text = strings.Join(x.quote(decl), "\n")
	x.note(decl, "kept as a comment: "+why)
}

// disabledLines returns the runs of the file's code that #if leaves out.
func (x *translator) disabledLines() []clang.Lines {
	source, compiled := x.source(x.Unit.Path), map[int]bool{}
	for n := range x.Unit.Root.All() {
		for _, at := range []*clang.Loc{n.Range.Begin.Expanded(), n.Range.End.Expanded()} {
			if at.File == x.Unit.Path {
				compiled[source.Line(at.Offset)] = true
			}
		}
	}
	return slices.DeleteFunc(source.Conditional(), func(r clang.Lines) bool {
		for line := r.First; line <= r.Last; line++ {
			if compiled[line] {
				return true
			}
		}
		return false
	})
}

// substatements returns the statements directly inside a statement.
func substatements(n *node) []*node {
	switch {
	case n.Kind == "CompoundStmt":
		return n.Inner
	case n.Kind == "IfStmt" && n.HasElse:
		return n.Inner[len(n.Inner)-2:]
	case n.Kind == "DoStmt":
		return n.Inner[:1]
	case isLoop(n), slices.Contains([]string{"IfStmt", "SwitchStmt", "CaseStmt", "DefaultStmt", "LabelStmt"}, n.Kind):
		return n.Inner[len(n.Inner)-1:]
	}
	return nil
}

// An omission is a statement of the source that one copy of its function has no Go for.
type omission struct {
	file  string
	lines clang.Lines
	why   string
}

// account notes the statements that no copy of their function has Go for. It goes by the marks in the text, so it finds
// them however they were lost. dropped holds the marks of the lines that were then found to be needless.
func (x *translator) account(text string, dropped []string) {
	written, visited := map[string]int{}, map[string]bool{}
	for line := range strings.Lines(text) {
		for _, m := range markPattern.FindAllString(line, -1) {
			visited[m] = true
			if !strings.Contains(line, tidy.Dropped) {
				written[m]++
			}
		}
	}
	// Copies that were folded share their lines, so one that is dropped is gone from all.
	needless := map[string]bool{}
	for _, m := range dropped {
		written[m]--
		needless[m] = needless[m] || written[m] == 0
	}
	type span struct {
		file        string
		first, last int
	}
	translated := map[span]bool{}
	var omissions []omission
	var spans []span
	var walk func(n *node)
	walk = func(n *node) {
		first, last := x.fn.comments.span(n)
		at := span{x.fn.comments.file, first, last}
		if n.Kind == "NullStmt" || x.absorbed[n] {
			translated[at] = true
			return
		}
		if n.Kind == "CompoundStmt" || n.Has(func(m *node) bool { return written[mark(m)] > 0 || x.absorbed[m] }) {
			translated[at] = true
			for _, inner := range substatements(n) {
				walk(inner)
			}
			return
		}
		why := "it is never reached"
		if visited[mark(n)] || x.reasons[n] != "" {
			why = cmp.Or(x.reasons[n], "it has no effect")
		}
		file, firstLine, lastLine := x.whereIs(n)
		if needless[mark(n)] {
			at.first = -1
		}
		omissions, spans = append(omissions, omission{file, clang.Lines{First: firstLine, Last: lastLine}, why}), append(spans, at)
	}
	outer := x.fn
	for _, x.fn = range x.finished {
		if x.fn.failure == "" {
			walk(bodyOf(x.fn.decl))
		}
	}
	x.fn = outer
	for i, o := range omissions {
		if !translated[spans[i]] || spans[i].first < 0 {
			x.noteLines(o.file, o.lines, "left out: "+o.why)
		}
	}
	for _, lines := range x.disabled {
		x.noteLines(x.Unit.Path, lines, "left out: #if disables it")
	}
	source := x.source(x.Unit.Path)
	for _, c := range source.Comments {
		if c.IsCode() {
			x.noteLines(x.Unit.Path, clang.Lines{First: source.Line(c.Begin), Last: source.Line(c.End - 1)}, "left out: it is commented out")
		}
	}
}
