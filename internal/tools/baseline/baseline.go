// Package baseline writes a baseline that expects some stored results, or brings one up to date.
package baseline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

// A Request is the results from which a file is to be made.
type Request struct {
	Runs   []*report.Run
	Device string // chooses among the devices of the runs, as --device does
	Path   string // "-" is Stdout
	Stdout io.Writer

	Bundled fs.FS      // may be nil
	Recall  run.Recall // for running a case again that has timed out
	Notice  func(string)
}

// An Outcome is what has become of the file.
type Outcome struct {
	expect.Revision
	Entries    int      // how many it now has
	Unexpected []string // the results that it still does not expect
}

// Write makes the file, or updates it. After an error it is as it was.
func (q Request) Write(ctx context.Context) (outcome Outcome, err error) {
	runs, err := q.ofOneDevice()
	if err != nil {
		return outcome, err
	}
	data, exists, err := q.read()
	if err != nil {
		return outcome, err
	}
	names, oldText := caseNames(runs), textfile.Decode(data)
	old, judge, err := q.parse(oldText, runs, names)
	if err != nil {
		return outcome, err
	}
	for _, text := range old.Notices {
		q.Notice(text)
	}
	results, unconfirmed, err := q.observe(ctx, runs, judge)
	if err != nil {
		return outcome, err
	}
	if err := q.markKnownFlakes(runs[0].Run, results, names, exists); err != nil {
		return outcome, err
	}

	outcome.Revision = judge.Revise(results)
	doc := newDocument(oldText, old.Entries)
	if !exists {
		doc.heading("What is expected of " + runs[0].Device.String())
	}
	added := doc.revise(outcome.Revision)
	doc.add(blocksOf(added, run.Findings(failedAmong(results, added), nil, q.Notice)))
	text, orphans := doc.text()
	for _, line := range orphans {
		q.Notice(fmt.Sprintf("%s:%d: the entries under this comment are gone", q.Path, line))
	}

	// The file is read as the next run will read it.
	revised, judge, err := q.parse(text, runs, names)
	if err != nil {
		return outcome, fmt.Errorf("cannot list these results: %w", err)
	}
	outcome.Entries, outcome.Unexpected = len(revised.Entries), append(unconfirmed, stillUnexpected(judge, results)...)
	if exists && len(outcome.Added)+len(outcome.Fixed)+len(outcome.Changed)+len(outcome.Narrowed) == 0 {
		return outcome, nil
	}
	return outcome, q.write(text, data)
}

// read returns the file, if there is one. A pipe or a device is only written.
func (q Request) read() (data []byte, exists bool, err error) {
	info, err := os.Stat(q.Path)
	if q.Path == "-" || errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, false, nil
	}
	data, err = textfile.ReadBytes(q.Path, expect.MaxFile)
	return data, true, err
}

// write keeps the old file's line ends, and its byte order mark, without which Excel does not read UTF-8.
func (q Request) write(text string, old []byte) error {
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if mark := "\ufeff"; bytes.HasPrefix(old, []byte(mark)) {
		text = mark + text
	}
	if q.Path == "-" {
		_, err := io.WriteString(q.Stdout, text)
		return err
	}
	return textfile.Replace(q.Path, []byte(text))
}

func (q Request) parse(text string, runs []*report.Run, names []string) (*expect.Baseline, *expect.Judge, error) {
	b := &expect.Baseline{Name: q.Path}
	if err := b.Parse(q.Path, text); err != nil {
		return nil, nil, err
	}
	judge := &expect.Judge{NoSkips: slices.ContainsFunc(runs, func(r *report.Run) bool { return run.RefusesSkips(r.Run) })}
	judge.Bind(b, func() []string { return names })
	return b, judge, nil
}

// caseNames returns those of all the cases that an entry may be about. A run may have taken only some tests of a file.
func caseNames(runs []*report.Run) []string {
	cases := lo.FlatMap(runs, func(r *report.Run, _ int) []*registry.Case { return run.StoredCases(r) })
	for _, file := range lo.Compact(lo.Uniq(lo.Map(cases, func(c *registry.Case, _ int) string { return c.File }))) {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			tests, _ := progtest.Find(file) // of a file that no longer parses, the results' names must do
			cases = append(cases, tests...)
		}
	}
	return lo.Uniq(registry.Names(append(cases, registry.All()...)))
}

// failedAmong returns the results whose findings explain some rows. An alias would only repeat its cases.
func failedAmong(results []*result.Result, rows []expect.Row) []*result.Result {
	hasRow := lo.Keyify(lo.Map(rows, func(row expect.Row, _ int) *result.Result { return row.Result }))
	return lo.Filter(results, func(r *result.Result, _ int) bool {
		return r.Status.Failed() && (len(r.AliasOf) == 0 || lo.HasKey(hasRow, r))
	})
}

func stillUnexpected(judge *expect.Judge, results []*result.Result) []string {
	return lo.FilterMap(results, func(r *result.Result, _ int) (string, bool) {
		judged := (len(r.AliasOf) == 0 || judge.Lists(r.Name)) && (r.Status != result.Skip || r.Verdict.Unexpected())
		return r.Name, judged && judge.Judge(*r).Verdict.Unexpected()
	})
}
