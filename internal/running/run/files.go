package run

import (
	"errors"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
)

// files are the reports of a command, which the runs of its devices share.
type files struct {
	resume, json *report.Journal // either may be nil
	collector    *report.Collector
}

func newFiles(s Settings) *files {
	f := &files{collector: s.Reports.Collect(s.Stdout)}
	if s.Resume != "" {
		f.resume = report.NewJournal(s.Resume, s.Stdout)
	}
	if s.Reports.JSON != "" && (s.Resume == "" || absolute(s.Reports.JSON) != absolute(s.Resume)) {
		f.json = report.NewJournal(s.Reports.JSON, s.Stdout)
	}
	return f
}

func (f *files) journals() []*report.Journal { return lo.Compact([]*report.Journal{f.resume, f.json}) }

// reporters has the journals first, so that a result is on the disk before anyone has seen it.
func (f *files) reporters() (all []result.Reporter) {
	for _, journal := range f.journals() {
		all = append(all, journal)
	}
	return append(all, f.collector)
}

func (f *files) close() (err error) {
	for _, journal := range f.journals() {
		err = errors.Join(err, journal.Close())
	}
	return errors.Join(err, f.collector.Close())
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
