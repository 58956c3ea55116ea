package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// syncInterval spaces the flushes to the disk, which cost more than a small case does.
const syncInterval = 2 * time.Second

// A Journal is a Reporter that writes JSON results so that a run can go on after a kill at any moment. It takes the runs
// of several devices, one after another.
type Journal struct {
	path   string
	stdout io.Writer
	file   *os.File
	json   result.Reporter
	synced time.Time

	// While a run that is resumed is being written again:
	drafting bool
	others   []*Run // the runs of the other devices
	kept     int    // how many more results come from the old file
}

// NewJournal returns a journal for a path, or for standard output if that is "-".
func NewJournal(path string, stdout io.Writer) *Journal { return &Journal{path: path, stdout: stdout} }

// Resume says that the next run goes on with one that the file holds, of which it keeps some results. Until those, and
// the runs of the other devices, are all written again, the journal is a new file beside the old.
func (j *Journal) Resume(next result.Run, kept int) error {
	if len(next.Devices) > 1 {
		runs, err := Load(j.path)
		if err != nil {
			return err
		}
		j.others = lo.Reject(runs, func(r *Run, _ int) bool { return identity(r) == identity(&Run{Run: next}) })
	}
	j.kept, j.drafting = kept, kept+len(j.others) > 0
	if real, err := filepath.EvalSymlinks(j.path); err == nil && j.drafting {
		j.path = real
	}
	return nil
}

func (j *Journal) draft() string { return j.path + ".resuming" }

// Start creates the file, or goes on after the last run.
func (j *Journal) Start(run result.Run) error {
	var err error
	switch {
	case j.path == "-":
		j.json = result.NewJSONWriter(j.stdout)
	case j.drafting:
		err = j.open(j.draft())
	case j.file == nil:
		err = j.open(j.path)
	}
	if err == nil {
		err = j.json.Start(run)
	}
	if err == nil {
		err = j.settle()
	}
	return failedReport(err)
}

func (j *Journal) open(path string) error {
	file, err := create(path)
	if err != nil {
		return err
	}
	err = j.Close()
	j.file, j.json, j.synced = file, result.NewJSONWriter(file), time.Now()
	return errors.Join(err, WriteJSON(file, j.others))
}

// Result writes one line.
func (j *Journal) Result(r result.Result) error {
	err := j.json.Result(r)
	if j.kept--; err == nil {
		err = j.settle()
	}
	return failedReport(err)
}

// settle puts a draft that is whole in the old file's place, and flushes the file when that is due.
func (j *Journal) settle() error {
	switch {
	case j.drafting && j.kept == 0:
		return j.replaceOld()
	case j.file != nil && time.Since(j.synced) > syncInterval:
		return j.sync()
	}
	return nil
}

// replaceOld closes the draft for the while, since Windows renames no open file.
func (j *Journal) replaceOld() error {
	err := errors.Join(j.sync(), j.file.Close())
	j.file, j.drafting, j.others = nil, false, nil
	j.json = result.NewJSONWriter(io.Discard) // an error here ends the run, and Finish must not hide it with another
	if err != nil {
		return err
	}
	if err := os.Rename(j.draft(), j.path); err != nil {
		return err
	}
	file, err := reopen(j.path)
	if err == nil {
		j.file, j.json = file, result.NewJSONWriter(file)
	}
	return err
}

func (j *Journal) sync() error {
	j.synced = time.Now()
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return j.file.Sync()
}

// Finish writes the summary.
func (j *Journal) Finish(s result.Summary) error {
	err := j.json.Finish(s)
	if j.file != nil {
		err = errors.Join(err, j.sync())
	}
	return failedReport(err)
}

// Close closes the file, after the last run.
func (j *Journal) Close() error {
	if j.file == nil {
		return nil
	}
	return failedReport(j.file.Close())
}

func failedReport(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write a report: %w", err)
}

// LoadForResume reads the run in a file. It returns nil if there is no file yet, or not one whole record in it, so that
// one command serves for the first attempt and for every later one. For a command with several devices, see [Run.OnDevice].
func LoadForResume(path string) (*Run, error) {
	if path == "-" {
		return nil, errors.New("--resume takes a file, not standard input")
	}
	runs, err := Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNoRun):
		return nil, nil
	case err != nil:
		return nil, err
	case len(runs) > 1 && !ofOneCommand(runs):
		return nil, fmt.Errorf("%s holds %d runs, and only one can be resumed", path, len(runs))
	}
	runs[0].siblings = runs
	return runs[0], nil
}

// CheckResume returns an error unless next is the same run as r.
func (r *Run) CheckResume(next result.Run) error {
	shard := func(s result.Shard) string {
		return "shard " + result.Shard{Index: max(s.Index, 1), Count: max(s.Count, 1)}.String()
	}
	device := func(d result.Device, _ int) string {
		return "device " + OneLine(d.String()+labelled(" from ", d.Library))
	}
	devices := func(run result.Run) string {
		return strings.Join(lo.Map(lo.CoalesceSliceOrEmpty(run.Devices, []result.Device{run.Device}), device), " and ")
	}
	for _, pair := range [][2]string{
		{devices(r.Run), devices(next)},
		{fmt.Sprint("seed ", r.Seed), fmt.Sprint("seed ", next.Seed)},
		{shard(r.Shard), shard(next.Shard)},
	} {
		if pair[0] != pair[1] {
			return fmt.Errorf("cannot resume %s: it has %s, and this run has %s", r.Source, pair[0], pair[1])
		}
	}
	if r.Selection != "" && r.Selection != next.Selection {
		return fmt.Errorf("cannot resume %s: it selected other cases; give the selectors and flags that began it", r.Source)
	}
	return nil
}
