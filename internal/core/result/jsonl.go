package result

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the size of the longest record that a Reader accepts.
const MaxLine = 32 << 20

// The lines of a results file are the records with a type in front.
type (
	runLine struct {
		Type string `json:"type"`
		Run
	}
	resultLine struct {
		Type string `json:"type"`
		Result
	}
	findingLine struct {
		Type string `json:"type"`
		Finding
	}
	summaryLine struct {
		Type string `json:"type"`
		Summary
	}
)

type jsonWriter struct {
	out io.Writer
	enc *json.Encoder
}

// NewJSONWriter returns a Reporter that writes JSON Lines, each record at once and in one Write.
func NewJSONWriter(w io.Writer) Reporter { return jsonWriter{w, newEncoder(w)} }

func newEncoder(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc
}

func (w jsonWriter) Start(run Run) error {
	run.Format = Format
	return w.enc.Encode(runLine{"run", run})
}

func (w jsonWriter) Result(r Result) error {
	// JSON has no NaN or infinity, and the rest of the result is still wanted.
	if m := r.Benchmark; m != nil && (math.IsNaN(m.Value) || math.IsInf(m.Value, 0)) {
		r.Notes = append([]string{fmt.Sprintf("measured %v %s", m.Value, m.Unit)}, r.Notes...)
		r.Benchmark = nil
	}
	return w.enc.Encode(resultLine{"result", r})
}

func (w jsonWriter) Finish(s Summary) error {
	if err := WriteFindings(w.out, s.Findings); err != nil {
		return err
	}
	return w.enc.Encode(summaryLine{"summary", s})
}

// WriteFindings writes a record for each finding.
func WriteFindings(w io.Writer, findings []Finding) error {
	enc := newEncoder(w)
	for _, f := range findings {
		if err := enc.Encode(findingLine{"finding", f}); err != nil {
			return err
		}
	}
	return nil
}

// Record is one line of a results file. Exactly one of its fields is set.
type Record struct {
	Run     *Run
	Result  *Result
	Summary *Summary
}

// A Reader reads JSON Lines. It passes over blank lines, and over fields and types that it does not know.
type Reader struct {
	name    string
	lines   *bufio.Scanner
	line    int
	unended bool // the line just read had no line end
	started bool
	torn    bool
}

// NewReader reads the records in r. Its errors begin with name and the line.
func NewReader(r io.Reader, name string) *Reader {
	reader := &Reader{name: name, lines: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	reader.lines.Buffer(make([]byte, 64<<10), MaxLine)
	searched := 0 // how much of a long line is known to hold no line end
	reader.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		n, line, err := bufio.ScanLines(data, atEOF)
		reader.unended = n > 0 && data[n-1] != '\n'
		return n, line, err
	})
	return reader
}

// Torn reports whether the file ended in part of a record, as it does when its writer was killed.
func (r *Reader) Torn() bool { return r.torn }

// Errorf returns an error about the line that was read last.
func (r *Reader) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", r.name, r.line, fmt.Errorf(format, args...))
}

// Next returns the next record, or io.EOF after the last whole one. The first is always a Run.
func (r *Reader) Next() (Record, error) {
	for r.lines.Scan() {
		r.line++
		// A power cut can leave zeros where the last blocks should be, and joined files have a mark inside.
		line := bytes.Trim(r.lines.Bytes(), " \t\r\x00\ufeff")
		if len(line) == 0 {
			continue
		}
		if r.unended && line[0] == '{' && !json.Valid(line) {
			if bytes.Contains(line, []byte("}\r{")) {
				return Record{}, r.Errorf("the lines end in a carriage return alone; want a line feed")
			}
			r.torn = true
			break
		}
		record, err := decode(line)
		switch {
		case err != nil:
			return Record{}, r.Errorf("%w", err)
		case record == Record{}:
			continue
		case record.Run == nil && !r.started:
			return Record{}, r.Errorf(`expected a record of type "run" first`)
		}
		r.started = true
		return record, nil
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		r.line++
		return Record{}, r.Errorf("the line is longer than the limit of %d bytes", MaxLine)
	case err != nil:
		return Record{}, fmt.Errorf("%s: %w", r.name, err)
	}
	return Record{}, io.EOF
}

func decode(line []byte) (Record, error) {
	// Nearly every line is a result. A field of the wrong type does not keep "type" from being decoded.
	var res resultLine
	err := json.Unmarshal(line, &res)
	switch res.Type {
	case "result":
		if err == nil {
			err = res.validate()
		}
		return Record{Result: &res.Result}, err
	case "run":
		var run Run
		err := json.Unmarshal(line, &run)
		if run.Format != Format && (err == nil || run.Format != 0) {
			err = fmt.Errorf("the results are in format %d, and this release reads format %d", run.Format, Format)
		} else if err == nil && run.Shard != (Shard{}) {
			err = run.Shard.validate()
		}
		return Record{Run: &run}, err
	case "summary":
		var s Summary
		return Record{Summary: &s}, json.Unmarshal(line, &s)
	case "":
		if err == nil {
			err = errors.New(`it has no "type"`)
		}
		return Record{}, fmt.Errorf("not a record of JSON results, which have one object a line: %w", err)
	}
	return Record{}, nil
}

func (r *Result) validate() error {
	if r.Name == "" {
		return errors.New("the result has no name")
	}
	switch r.Status {
	case Pass, Fail, Skip, Crash, Timeout:
		return nil
	}
	return fmt.Errorf("the status of %.200q is %.40q, not pass, fail, skip, crash or timeout", r.Name, r.Status)
}
