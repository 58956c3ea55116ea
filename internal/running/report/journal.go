package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/oclutest/oclutest/internal/core/result"
)

// syncInterval spaces the flushes to the disk, which cost more than a small case does.
const syncInterval = 2 * time.Second

// A Journal is a Reporter that writes JSON results so that a run can go on after a kill at any moment.
type Journal struct {
	path   string
	stdout io.Writer
	kept   int // how many more results belong to the run that is resumed
	file   *os.File
	json   result.Reporter
	synced time.Time
}

// NewJournal returns a journal for a path, or for standard output if that is "-". The first kept results come from
// the file itself: until they are all written again, the journal is a new file beside it.
func NewJournal(path string, stdout io.Writer, kept int) *Journal {
	if real, err := filepath.EvalSymlinks(path); err == nil && kept > 0 {
		path = real
	}
	return &Journal{path: path, stdout: stdout, kept: kept}
}

func (j *Journal) draft() string { return j.path + ".resuming" }

// Start creates the file.
func (j *Journal) Start(run result.Run) (err error) {
	w := j.stdout
	if j.path != "-" {
		path := j.path
		if j.kept > 0 {
			path = j.draft()
		}
		if j.file, err = create(path); err != nil {
			return failedReport(err)
		}
		w = j.file
	}
	j.json, j.synced = result.NewJSONWriter(w), time.Now()
	return failedReport(j.json.Start(run))
}

// Result writes one line.
func (j *Journal) Result(r result.Result) error {
	err := j.json.Result(r)
	if err != nil || j.file == nil {
		return failedReport(err)
	}
	j.kept--
	if j.kept == 0 {
		if err = j.sync(); err == nil {
			err = os.Rename(j.draft(), j.path)
		}
	} else if time.Since(j.synced) > syncInterval {
		err = j.sync()
	}
	return failedReport(err)
}

func (j *Journal) sync() error {
	j.synced = time.Now()
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return j.file.Sync()
}

// Finish writes the summary and closes the file.
func (j *Journal) Finish(s result.Summary) error {
	err := j.json.Finish(s)
	if j.file != nil {
		err = errors.Join(err, j.sync(), j.file.Close())
	}
	return failedReport(err)
}

func failedReport(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write a report: %w", err)
}

// LoadForResume reads the run in a file. It returns nil if there is no file yet, or not one whole record in it, so that
// one command serves for the first attempt and for every later one.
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
	case len(runs) > 1:
		return nil, fmt.Errorf("%s holds %d runs, and only one can be resumed", path, len(runs))
	}
	return runs[0], nil
}

// CheckResume returns an error unless next is the same run as r.
func (r *Run) CheckResume(next result.Run) error {
	shard := func(s result.Shard) string {
		return "shard " + result.Shard{Index: max(s.Index, 1), Count: max(s.Count, 1)}.String()
	}
	device := func(d result.Device) string { return "device " + OneLine(d.String()+labelled(" from ", d.Library)) }
	for _, pair := range [][2]string{
		{device(r.Device), device(next.Device)},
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
