package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// WriteResultsCSV writes name,Status,seconds for every case.
func WriteResultsCSV(w io.Writer, runs []*Run) error {
	return writeCSV(w, runs, func(name string, r *result.Result) []string {
		return []string{name, result.CSVName(string(r.Judged())), strconv.FormatFloat(r.Seconds, 'f', 6, 64)}
	})
}

// WriteFailuresCSV writes name,Status for every unexpected result.
func WriteFailuresCSV(w io.Writer, runs []*Run) error {
	return writeCSV(w, runs, func(name string, r *result.Result) []string {
		if r.Judged().Unexpected() {
			return []string{name, string(r.Judged())}
		}
		return nil
	})
}

func writeCSV(w io.Writer, runs []*Run, row func(name string, r *result.Result) []string) error {
	results := lo.FlatMap(runs, func(r *Run, _ int) []*result.Result { return r.Results })
	if ofSeveralDevices(runs) {
		results = worstOfEach(results)
	}
	if slices.ContainsFunc(runs, func(r *Run) bool { return !r.Finished }) {
		results = append(results, &result.Result{Name: result.IncidentPrefix + "unfinished", Verdict: result.VerdictMissing})
	}
	// The judge has chosen names that are unique among all cases. Results from elsewhere get theirs here.
	nameOf := func(r *result.Result, _ int) string { return cmp.Or(r.CSVName, r.Name) }
	names := result.CSVNames(lo.Map(results, nameOf))
	rows := lo.FilterMap(results, func(r *result.Result, i int) ([]string, bool) {
		fields := row(names[nameOf(r, i)], r)
		return fields, fields != nil
	})
	slices.SortFunc(rows, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	return csv.NewWriter(w).WriteAll(rows)
}
