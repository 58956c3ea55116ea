// Package tidy makes Go that was translated from C++, statement by statement, read as if it had been written in Go.
//
// Each rule finds its places in the type-checked file and edits the text there, so comments stay where they are. No rule
// changes what a case does. The file is checked again after each, and edits that Go refuses are undone.
package tidy

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

const (
	// MarkStart begins a comment that traces its line to the source. A number and the comment's end follow.
	MarkStart = "/*\x01"
	// Dropped stands in for a statement that has no effect. The comments that are about it alone go with it.
	Dropped = "/*\x03*/"
	// merged stands in for a statement whose work another now does.
	merged = "/*\x04*/"
)

// A Job is a file that compiles, but for imports that it does not use. Those are its first declaration.
type Job struct {
	Text      string
	Importer  types.Importer
	Templates []*Template
	// Wanted holds the source's name for each declaration that had to take another, to be unique in its package.
	Wanted map[string]string
}

// A Result is a tidy file, without marks.
type Result struct {
	Text     string
	Dropped  []string // the mark of each line that was dropped
	Unfolded []string // of each template that is still written more than twice, one copy's name
}

// Tidy folds copies into generic functions, applies the rules until none finds anything, and words the assertions.
func Tidy(job Job) Result {
	f := load(job.Text, &job)
	var r Result
	f, r.Unfolded = foldAll(f)
	f = f.settle(dropBlankUses, splitAssertions)
	f = f.settle(dropUnusedVariables, dropDeadStores, checkStatuses, checkHandles, dropSureAssertions, localize, passBuffers, ownCounters,
		dropSecondZeroing, gatherLiterals, declareAtFirstStore, dropAliases, chooseInPlace, dropEmptyChoices, widenCounters,
		useRange, countInInt, dropConversions, dropBitCasts, dropViews, dropWholeSlicing, indexDirectly,
		keepStrings, dropIndirection, dropNullGuards, straighten, mergeFailures)
	wordAssertions(f)
	f = cmp.Or(f.apply(), f).settle(keepUnusedVariables)
	r.Text, r.Dropped = sweep(f.text)
	return r
}

// settle applies rules in turn, until a whole round changes nothing.
func (f *file) settle(rules ...func(*file)) *file {
	const mostRounds = 30
	for range mostRounds {
		before := f
		for _, rule := range rules {
			rule(f)
			if next := f.apply(); next != nil {
				f = next
			}
		}
		if f == before {
			break
		}
	}
	return f
}

var (
	markPattern   = regexp.MustCompile(`/\*\x01\d+\*/`)
	markerPattern = regexp.MustCompile(`/\*(?:\x01\d+|\x03|\x04)\*/`)
)

func withoutMarkers(text string) string { return markerPattern.ReplaceAllString(text, "") }

// marksIn returns the marks in a node's text, for what takes its place.
func (f *file) marksIn(n ast.Node) string {
	return strings.Join(markPattern.FindAllString(f.source(n), -1), "")
}

func hasComment(text string) bool { return strings.Contains(withoutMarkers(text), "//") }

// sweep removes the markers, the lines that held nothing else, and the comments that were about dropped lines alone.
func sweep(text string) (swept string, dropped []string) {
	var lines []string
	var orphans int // how many of the last lines are comments on what has been dropped
	for line := range strings.SplitSeq(text, "\n") {
		code := strings.TrimSpace(withoutMarkers(line))
		isComment := strings.HasPrefix(code, "//")
		if (code == "" || isComment) && (strings.Contains(line, Dropped) || strings.Contains(line, merged)) {
			if strings.Contains(line, Dropped) {
				dropped, code = append(dropped, markPattern.FindAllString(line, -1)...), ""
			}
			for orphans = 0; orphans < len(lines) && strings.HasPrefix(lines[len(lines)-1-orphans], "//"); {
				orphans++
			}
			if code != "" {
				lines, orphans = append(lines, code), 0
			}
			continue
		}
		if code == "" || isComment || strings.HasPrefix(code, "}") {
			lines = lines[:len(lines)-orphans]
		}
		orphans = 0
		last := len(lines) - 1
		switch {
		case code == "" && last >= 0 && (lines[last] == "" || strings.HasSuffix(lines[last], "{") && !strings.HasPrefix(lines[last], "//")):
		case strings.HasPrefix(code, "}") && last >= 0 && lines[last] == "":
			lines[last] = code
		default:
			lines = append(lines, code)
		}
	}
	return strings.Join(slices.Clip(lines), "\n"), dropped
}
