package report

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// Paths says where the reports go. An empty path asks for none, and "-" is standard output.
type Paths struct {
	JSON, JUnit, HTML string
	Output            string // the folder for results.csv and failures.csv
}

// UsesStdout reports whether a report goes to standard output.
func (p Paths) UsesStdout() bool {
	return slices.ContainsFunc(p.targets(), func(t target) bool { return t.path == "-" })
}

// A target is a report that is written whole, at the end.
type target struct {
	path  string
	write func(io.Writer, []*Run) error
}

func (p Paths) targets() (list []target) {
	all := []target{{p.JSON, WriteJSON}, {p.JUnit, WriteJUnit}, {p.HTML, WriteHTML}}
	if p.Output != "" {
		all = append(all,
			target{filepath.Join(p.Output, "results.csv"), WriteResultsCSV},
			target{filepath.Join(p.Output, "failures.csv"), WriteFailuresCSV})
	}
	for _, t := range all {
		if t.path != "" {
			list = append(list, t)
		}
	}
	return list
}

// WriteJSON writes the runs one after another.
func WriteJSON(w io.Writer, runs []*Run) error {
	for _, run := range runs {
		if err := run.Replay(result.NewJSONWriter(w)); err != nil {
			return err
		}
	}
	return nil
}

// Check returns an error if a report could not be written, or would replace one of the files that the command reads. It
// leaves every existing file as it is.
func (p Paths) Check(inputs ...string) error {
	if p.Output == "-" {
		return errors.New("--output takes a folder, not standard output")
	}
	if p.Output != "" {
		if err := os.MkdirAll(p.Output, 0o777); err != nil {
			return failedReport(err)
		}
	}
	taken := map[string]bool{}
	for _, t := range p.targets() {
		path, _ := filepath.Abs(t.path)
		if taken[path] && path != os.DevNull {
			return fmt.Errorf("two reports would go to %s", t.path)
		}
		taken[path] = true
		if err := refuseInput(t.path, inputs); err != nil {
			return err
		}
		if err := probe(t.path); err != nil {
			return failedReport(err)
		}
	}
	return nil
}

func refuseInput(path string, inputs []string) error {
	existing, err := os.Stat(path)
	if err != nil || !existing.Mode().IsRegular() || path == "-" {
		return nil
	}
	// "--json *.cl" makes the first of the tests the report.
	if testfile.HasExtension(path) {
		return fmt.Errorf("a report would overwrite %s, which is a program test or a kernel", path)
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
			return fmt.Errorf("a report would overwrite %s, which this command reads", input)
		}
	}
	return nil
}

// create opens a report for this process alone, and empties it.
func create(path string) (*os.File, error) {
	return openAlone(path, func(f *os.File) error { return f.Truncate(0) })
}

// reopen is create that goes on at the file's end.
func reopen(path string) (*os.File, error) {
	return openAlone(path, func(f *os.File) error {
		_, err := f.Seek(0, io.SeekEnd)
		return err
	})
}

// openAlone locks and prepares a plain file. A pipe or a device is only opened.
func openAlone(path string, prepare func(*os.File) error) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	switch {
	case err != nil || !info.Mode().IsRegular():
	case !sys.TryLock(f):
		err = fmt.Errorf("%s: another run is writing it", path)
	default:
		err = prepare(f)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func probe(path string) error {
	info, missing := os.Stat(path)
	// Opening a pipe and closing it would send its reader an end of file.
	if path == "-" || missing == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if missing != nil {
		defer textfile.Discard(path) // once it is closed: Windows removes no open file
	} else if info.Mode().IsRegular() && !sys.TryLock(f) {
		err = fmt.Errorf("%s: another run is writing it", path)
	}
	return errors.Join(err, f.Close())
}

// Write writes every report, and goes on after one that fails.
func (p Paths) Write(stdout io.Writer, runs []*Run) error {
	errs := []error{p.write(stdout, runs)}
	if ofSeveralDevices(runs) {
		for i, number := range folderNumbers(runs) {
			own := p.ForDevice(number)
			errs = append(errs, cmp.Or(own.Check(), own.write(stdout, runs[i:i+1])))
		}
	}
	return errors.Join(errs...)
}

func (p Paths) write(stdout io.Writer, runs []*Run) error {
	var errs []error
	for _, t := range p.targets() {
		if err := t.save(stdout, runs); err != nil {
			errs = append(errs, failedReport(err))
		}
	}
	return errors.Join(errs...)
}

func (t target) save(w io.Writer, runs []*Run) (err error) {
	if t.path != "-" {
		f, createErr := create(t.path)
		if createErr != nil {
			return createErr
		}
		defer func() {
			if err = errors.Join(err, f.Close()); err != nil {
				textfile.Discard(t.path) // half a report must not pass for a whole one
			}
		}()
		w = f
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := t.write(buffered, runs); err != nil {
		return err
	}
	return buffered.Flush()
}

// A Collector is a Reporter that keeps the live runs of a command, and writes their reports at the end.
type Collector struct {
	paths  Paths
	stdout io.Writer
	runs   []*Run
}

// Collect returns a Reporter for all the reports but the JSON results, which a Journal writes as the run goes.
func (p Paths) Collect(stdout io.Writer) *Collector {
	p.JSON = ""
	return &Collector{paths: p, stdout: stdout}
}

// Start begins a run.
func (c *Collector) Start(run result.Run) error {
	c.runs = append(c.runs, &Run{Run: run})
	// If this run is killed, an earlier run's reports must not pass for its own.
	stale := c.paths.targets()
	for _, d := range run.Devices {
		stale = append(stale, c.paths.ForDevice(d.Index).targets()...)
	}
	for _, t := range stale {
		if t.path != "-" {
			textfile.Discard(t.path)
		}
	}
	return nil
}

// Result keeps a result, if any report needs it.
func (c *Collector) Result(r result.Result) error {
	if run := c.runs[len(c.runs)-1]; c.paths != (Paths{}) {
		r.Output = shortOutput(&r)
		run.Results = append(run.Results, &r)
	}
	return nil
}

// Finish ends a run.
func (c *Collector) Finish(s result.Summary) error {
	run := c.runs[len(c.runs)-1]
	run.Finished, run.Findings = !s.Unfinished, s.Findings
	run.sort()
	return nil
}

// Close writes the reports, if a run has begun.
func (c *Collector) Close() error {
	if len(c.runs) == 0 {
		return nil
	}
	return c.paths.Write(c.stdout, withAbsentDevices(c.runs))
}
