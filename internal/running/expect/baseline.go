// Package expect reads baselines, skip lists and flake lists in deqp-runner's formats, and judges results by them.
package expect

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

// The limits on a file of expectations, in bytes.
const (
	MaxFile = 64 << 20
	MaxLine = 16 << 10
)

// Entry is one line of a baseline.
type Entry struct {
	Name     string // a case, or a case, a slash and a part
	Status   result.Verdict
	Evidence string               // the comment above its block
	Kinds    []result.FailureKind // from a line "# kind: …" of that comment; without any, every kind but FailedSetUp
	Option   string               // from a line "# option: …": the build option or the route without which a bundle does not expect it
	OnlyWith string               // in a bundle, from a line "# only with: …": what a machine needs to show the failure, which may therefore pass
	Bug      string               // in a bundle: the bug that the comment names, whose text is then the evidence

	File        string
	Line        int
	CommentLine int  // where the comment above its block begins; 0 without one
	Separator   rune // between the fields of its line
}

// Baseline lists what is expected of cases.
type Baseline struct {
	Name    string
	Entries []Entry
	Notices []string // what was passed over, for the user to see

	index     map[entryKey]int
	ofABundle bool // which may list a name once for each option
}

type entryKey struct{ name, option string }

// ReadBaseline reads a baseline from a file.
func ReadBaseline(path string) (*Baseline, error) {
	text, err := textfile.Read(path, MaxFile)
	if err != nil {
		return nil, err
	}
	b := &Baseline{Name: path}
	return b, b.Parse(path, text)
}

// Parse adds the entries in the text of a file.
func (b *Baseline) Parse(file, text string) error {
	if b.index == nil {
		b.index = map[entryKey]int{}
	}
	var above comment
	first := true
	return eachLine(file, text, func(number int, line string) error {
		if text, ok := commentOf(line); ok {
			above.add(number, text)
			return nil
		}
		if isBlank(line) {
			above = comment{}
			return nil
		}
		wasFirst := first
		first = false
		entry, err := parseEntry(line)
		switch {
		case err != nil && wasFirst && baselineHeader.MatchString(line):
			if !patternHeader.MatchString(strings.TrimPrefix(line, `"`)) {
				b.Notices = append(b.Notices, fmt.Sprintf("%s:%d: took %.80q for a header; as an entry, it has an %v", file, number, line, err))
			}
			return nil
		case err != nil:
			return err
		}
		key := entryKey{name: entry.Name}
		if b.ofABundle {
			key.option = above.option
			entry.OnlyWith = above.onlyWith
		}
		if i, twice := b.index[key]; twice {
			return fmt.Errorf("%q is given twice; the first is at %s:%d", entry.Name, b.Entries[i].File, b.Entries[i].Line)
		}
		entry.Evidence, entry.Kinds, entry.Option = above.evidence(), above.kinds, above.option
		entry.File, entry.Line, entry.CommentLine = file, number, above.first
		b.index[key] = len(b.Entries)
		b.Entries = append(b.Entries, entry)
		return nil
	})
}

var baselineHeader = regexp.MustCompile(`(?i)^[^,;\t]*[,;\t][ "]*(status|result|verdict|outcome|expect)`)

// statuses maps the lower case of each status to what it expects. Those of results.csv are here too, so that such a
// file can serve as a baseline.
var statuses = map[string]result.Verdict{
	"pass": result.VerdictPass, "warn": result.VerdictPass, "skip": result.VerdictSkip,
	"fail": result.VerdictFail, "crash": result.VerdictCrash, "timeout": result.VerdictTimeout,
	"missing": result.VerdictMissing, "expectedfail": result.VerdictExpectedFail,
	"flake": result.VerdictFlake, "knownflake": result.VerdictFlake,
	"unexpectedpass":                 result.VerdictPass,
	"unexpectedimprovement(pass)":    result.VerdictPass,
	"unexpectedimprovement(skip)":    result.VerdictSkip,
	"unexpectedimprovement(fail)":    result.VerdictFail,
	"unexpectedimprovement(crash)":   result.VerdictCrash,
	"unexpectedimprovement(timeout)": result.VerdictTimeout,
}

// parseEntry takes the first separator that puts a status in the second field, since a name may hold the others.
func parseEntry(line string) (Entry, error) {
	var problem error
	for _, separator := range ",;\t" {
		fields := splitFields(line, separator)
		if len(fields) < 2 {
			continue
		}
		word, _, _ := strings.Cut(fields[1], "#")
		status, ok := statuses[strings.ToLower(strings.TrimSpace(word))]
		switch {
		case ok && fields[0] == "":
			return Entry{}, errors.New("the name is empty")
		case ok && len(fields) > 2 && word == fields[1] && !isSeconds(fields[2]):
			return Entry{}, fmt.Errorf("the third field is %.60q, not a number of seconds", fields[2])
		case ok:
			return Entry{Name: result.CSVName(fields[0]), Status: status, Separator: separator}, nil
		case problem == nil && fields[1] != "": // else it may be a title, in a spreadsheet's first cell
			problem = fmt.Errorf("unknown status %.60q: want Pass, Fail, Crash, Timeout, Skip or Flake "+
				"(and - for a comma in a name)", fields[1])
		}
	}
	if problem == nil {
		problem = fmt.Errorf("want name,Status or a # comment, not %.80q", line)
	}
	return Entry{}, problem
}

func isSeconds(field string) bool {
	field, _, _ = strings.Cut(field, "#")
	field = strings.TrimSpace(field)
	_, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
	return field == "" || err == nil
}

func splitFields(line string, separator rune) []string {
	fields := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) {
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, true
		fields, _ = r.Read() // with lazy quotes, one line cannot be malformed
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}
