package baseline

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
)

// A document is the text of a baseline, which is changed only where it has to be.
type document struct {
	// lines has what stands in the place of each line of the old text. Index 0 is before the first.
	lines     [][]string
	entries   []expect.Entry
	orphans   map[int]bool // the first line of each comment that stays without its entries
	appended  []string
	separator rune
}

func newDocument(text string, entries []expect.Entry) *document {
	d := &document{lines: [][]string{nil}, entries: entries, orphans: map[int]bool{}, separator: ','}
	for line := range strings.Lines(text) {
		d.lines = append(d.lines, []string{strings.TrimSuffix(line, "\n")})
	}
	if len(entries) > 0 {
		d.separator = entries[0].Separator
	}
	return d
}

func (d *document) heading(text string) { d.lines[0] = []string{commentLine(text)} }

// revise drops and narrows entries, and returns the rows that need a new comment.
func (d *document) revise(r expect.Revision) (added []expect.Row) {
	added = slices.Clone(r.Added)
	for _, entry := range slices.Concat(r.Fixed, r.Changed) {
		d.lines[entry.Line] = nil
	}
	for entry, rows := range r.Narrowed {
		remark := remarkOf(d.lines[entry.Line][0], entry.Name)
		d.lines[entry.Line] = nil
		if entry.CommentLine == 0 && remark == "" {
			added = append(added, rows...)
			continue
		}
		for _, line := range d.format(rows) {
			d.lines[entry.Line] = append(d.lines[entry.Line], line+remark)
		}
	}
	for _, entries := range d.commented() {
		if !slices.ContainsFunc(entries, d.holds) {
			d.dropComment(entries[0].CommentLine, entries[0].Line)
		}
	}
	return added
}

// remarkOf returns the comment at the end of an entry's line. The name may have a # too.
func remarkOf(line, name string) string {
	inName := strings.Count(name, "#")
	if pieces := strings.SplitN(line, "#", inName+2); len(pieces) == inName+2 {
		return " #" + pieces[inName+1]
	}
	return ""
}

// commented returns the old entries under each comment.
func (d *document) commented() [][]expect.Entry {
	entries := lo.Filter(d.entries, func(e expect.Entry, _ int) bool { return e.CommentLine > 0 })
	return lo.PartitionBy(entries, func(e expect.Entry) int { return e.CommentLine })
}

func (d *document) holds(e expect.Entry) bool { return d.lines[e.Line] != nil }

// dropComment takes out what this tool has written of a comment that has lost its entries. A person's words stay, with a
// blank line after them, so that they do not become the evidence for the next entry.
func (d *document) dropComment(first, end int) {
	ours := false
	for i := first; i < end; i++ {
		line := d.lines[i][0]
		if firstLine().MatchString(line) || ours && laterLine().MatchString(line) {
			ours, d.lines[i] = true, nil
		}
	}
	if kept := slices.IndexFunc(d.lines[first:end], func(lines []string) bool { return lines != nil }); kept >= 0 {
		d.orphans[first+kept] = true
		d.lines[end-1] = append(d.lines[end-1], "")
	}
}

// add puts each block's rows under its finding's comment if the file has that, and else at the end.
func (d *document) add(blocks []*block) {
	lastOf := map[string]expect.Entry{}
	for _, entries := range d.commented() {
		for _, line := range lo.Flatten(d.lines[entries[0].CommentLine:entries[0].Line]) {
			lastOf[findingIn(line)] = lo.LastOrEmpty(entries)
		}
	}
	for _, b := range blocks {
		finding := findingIn(b.comment[0])
		if last, ok := lastOf[finding]; ok && finding != "" && lo.Every(last.Kinds, b.kinds) && (len(b.kinds) > 0 || len(last.Kinds) == 0) {
			d.lines[last.Line] = append(d.lines[last.Line], d.format(b.rows)...)
			continue
		}
		d.appended = append(append(d.appended, ""), b.comment...)
		if len(b.kinds) > 0 {
			words := lo.Map(b.kinds, func(kind result.FailureKind, _ int) string { return string(kind) })
			d.appended = append(d.appended, fmt.Sprint("# kind: ", strings.Join(words, " ")))
		}
		d.appended = append(d.appended, d.format(b.rows)...)
	}
}

func (d *document) format(rows []expect.Row) []string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = d.separator
	// This fails only for a separator that no entry can have had.
	lo.Must0(w.WriteAll(lo.Map(rows, func(row expect.Row, _ int) []string { return []string{row.Name, string(row.Status)} })))
	return lo.Compact(strings.Split(text.String(), "\n"))
}

// text returns the new text, and the lines in it of the comments that have lost their entries.
func (d *document) text() (text string, orphans []int) {
	var all []string
	edited := false // since the last line that is not blank
	for i, lines := range append(d.lines, d.appended) {
		if d.orphans[i] {
			orphans = append(orphans, len(all)+1)
		}
		edited = edited || len(lines) != 1 && i > 0
		for _, line := range lines {
			if line == "" && edited && lo.LastOrEmpty(all) == "" {
				continue
			}
			all, edited = append(all, line), edited && line == ""
		}
	}
	if text = strings.TrimRight(strings.Join(all, "\n"), "\n"); text != "" {
		text += "\n"
	}
	return text, orphans
}
