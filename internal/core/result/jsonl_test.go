package result

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const (
	runText    = `{"type":"run","format":1,"seed":1,"device":{"name":"d","platform":"p","driver":"1"}}` + "\n"
	resultText = `{"type":"result","name":"a","status":"pass","seconds":0.12}` + "\n"
)

func readResults(text string) (results []Result, torn bool, err error) {
	for r := NewReader(strings.NewReader(text), "in.json"); ; {
		record, err := r.Next()
		if errors.Is(err, io.EOF) {
			return results, r.Torn(), nil
		} else if err != nil {
			return nil, false, err
		}
		if record.Result != nil {
			results = append(results, *record.Result)
		}
	}
}

func TestAFileCutAnywhereKeepsItsWholeRecords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var file bytes.Buffer
		w := NewJSONWriter(&file)
		lo.Must0(w.Start(Run{Seed: math.MaxUint64}))
		var written []Result
		var ends []int
		for _, text := range rapid.SliceOf(rapid.StringN(1, 20, -1)).Draw(t, "texts") {
			r := Result{Name: text, Status: Fail, Message: text}
			lo.Must0(w.Result(r))
			written, ends = append(written, r), append(ends, file.Len()-1)
		}
		cut := rapid.IntRange(0, file.Len()).Draw(t, "cut")
		zeros := strings.Repeat("\x00", rapid.IntRange(0, 3).Draw(t, "zeros"))
		got, _, err := readResults(file.String()[:cut] + zeros)
		want := append([]Result(nil), written[:lo.CountBy(ends, func(end int) bool { return end <= cut })]...)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestReaderAcceptsWhatEditorsAndLaterReleasesWrite(t *testing.T) {
	clean := runText + resultText
	for name, text := range map[string]string{
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"UTF-16":          lo.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"no last newline": strings.TrimSpace(clean),
		"unknown type":    `{"name":7,"type":"later","status":{}}` + "\n" + clean,
		"unknown field":   strings.ReplaceAll(clean, `{"type"`, `{"later":[1],"type"`),
	} {
		got, torn, err := readResults(text)
		if diff := cmp.Diff([]Result{{Name: "a", Status: Pass, Seconds: 0.12}}, got); err != nil || torn || diff != "" {
			t.Errorf("%s: %v, torn %v\n%s", name, err, torn, diff)
		}
	}
}

func TestReaderNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		resultText:                     `in.json:1: expected a record of type "run"`,
		"a,Fail":                       "in.json:1: not a record",
		runText + "{\"ty\n" + runText:  "in.json:2: not a record",
		`{"type":"run","format":2}`:    "in.json:1: the results are in format 2",
		`{"type":"run","format":"1"}`:  "in.json:1: json: cannot unmarshal string",
		"{}\r{}\r":                     "in.json:1: the lines end in a carriage return",
		runText + `{"type":"result"}`:  "in.json:2: the result has no name",
		strings.Repeat(" ", MaxLine+1): "in.json:1: the line is longer than the limit",
		runText + `{"type":"result","name":"a","status":"ok"}`:    `in.json:2: the status of "a" is "ok"`,
		`{"type":"run","format":1,"shard":{"index":5,"count":4}}`: "in.json:1: there is no shard 5/4",
	} {
		if _, _, err := readResults(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnInfiniteMeasurementDoesNotLoseTheResult(t *testing.T) {
	file := bytes.NewBufferString(runText)
	lo.Must0(NewJSONWriter(file).Result(Result{Name: "a", Status: Pass, Benchmark: &Measurement{math.Inf(1), "GB/s"}}))
	if got, _, err := readResults(file.String()); err != nil || got[0].Notes[0] != "measured +Inf GB/s" {
		t.Error(got, err)
	}
}

func TestCSVNamesAreUniqueAndPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfDistinct(rapid.StringOfN(rapid.RuneFrom([]rune("a,-~2#= \n")), 1, 4, -1), rapid.ID).Draw(t, "names")
		spelled := CSVNames(names)
		if len(lo.Invert(spelled)) != len(names) {
			t.Fatalf("not unique: %q", spelled)
		}
		for _, s := range spelled {
			if strings.ContainsAny(s, ",\n") || strings.ContainsAny(s[:1], "#=- ") || CSVName(s) != s {
				t.Fatalf("not plain: %q", s)
			}
		}
	})
}

func FuzzReader(f *testing.F) {
	f.Add(runText + resultText + `{"type":"summary","pass":1}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, _, err := readResults(text); err != nil && !strings.HasPrefix(err.Error(), "in.json:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func BenchmarkRefusingALongLine(b *testing.B) {
	line := strings.Repeat("x", MaxLine+1)
	for b.Loop() {
		if _, err := NewReader(strings.NewReader(line), "in").Next(); err == nil {
			b.Fatal("it was accepted")
		}
	}
}
