// Package report turns results into JUnit XML, deqp-runner's files and an HTML page, and merges and compares runs.
package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// Run is a whole run in memory.
type Run struct {
	result.Run
	Results  []*result.Result
	Findings []result.Finding // these are not read from a file, but made afresh
	Finished bool             // it ended with a summary, and with no case left
	Excused  int              // how many unexpected results are less severe than the --fail-on of a merge
	Source   string           // the file that it came from
	Problems []string         // why a merged run is not whole

	siblings []*Run // for --resume: all the runs in its file
}

// Summary counts the results.
func (r *Run) Summary() result.Summary {
	s := result.Summary{Unfinished: !r.Finished, Findings: r.Findings, Excused: r.Excused}
	for _, res := range r.Results {
		s.Add(*res)
	}
	return s
}

// Accuracy folds the chunks in which each function was measured.
func (r *Run) Accuracy() []result.Accuracy {
	return result.FoldAccuracy(lo.FlatMap(r.Results, func(res *result.Result, _ int) []result.Accuracy { return res.Accuracy }))
}

// caseResults counts the results that are no incidents.
func (r *Run) caseResults() int {
	return lo.CountBy(r.Results, func(res *result.Result) bool { return !res.Incident })
}

// Shortcomings says why the run is not whole, if it is not.
func (r *Run) Shortcomings() []string {
	if !r.Finished && len(r.Problems) == 0 {
		return []string{"the run is unfinished: " + r.progress()}
	}
	return r.Problems
}

func (r *Run) sort() {
	slices.SortStableFunc(r.Results, func(a, b *result.Result) int { return strings.Compare(a.Name, b.Name) })
}

// Replay sends the run to a reporter.
func (r *Run) Replay(to result.Reporter) error {
	if err := to.Start(r.Run); err != nil {
		return err
	}
	for _, res := range r.Results {
		if err := to.Result(*res); err != nil {
			return err
		}
	}
	return to.Finish(r.Summary())
}

// ErrNoRun is the error for a file without one whole record.
var ErrNoRun = errors.New("holds no run: it is empty, or its writer was stopped at the very start")

// Load reads the runs in a file of JSON results. The path "-" is standard input.
func Load(path string) ([]*Run, error) {
	if path == "-" {
		return Read(os.Stdin, "standard input")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(f, path)
}

// Read reads the runs in a stream of JSON results: at least one, and several if files were joined.
func Read(in io.Reader, name string) ([]*Run, error) {
	var runs []*Run
	var run *Run
	for reader := result.NewReader(in, name); ; {
		record, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && run == nil:
			return nil, fmt.Errorf("%s %w", name, ErrNoRun)
		case errors.Is(err, io.EOF):
			return runs, nil
		case err != nil:
			return nil, err
		case record.Run != nil:
			run = &Run{Run: *record.Run, Source: name}
			runs = append(runs, run)
		case record.Result != nil:
			run.Results, run.Finished = append(run.Results, record.Result), false
		default:
			run.Finished = !record.Summary.Unfinished && len(run.Results) >= record.Summary.Total() && run.caseResults() >= run.Cases
		}
	}
}
