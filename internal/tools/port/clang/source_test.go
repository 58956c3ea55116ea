package clang

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = "/*\r\n * Licence\r\n */\n#define N (4 * 2) // lanes\rchar q = '\"', *s = \"// \\\" /* no\"; /* yes */\n"

func TestScanFindsCommentsAndMacrosButNotInLiterals(t *testing.T) {
	s := Scan(sample)
	var got [][]string
	for _, c := range s.Comments {
		got = append(got, c.Lines)
	}
	if diff := cmp.Diff([][]string{{"Licence"}, {"lanes"}, {"yes"}}, got); diff != "" {
		t.Error(diff)
	}
	begin := strings.Index(sample, "(4")
	if d := s.Defines[begin]; d.Name != "N" || sample[begin:d.End] != "(4 * 2)" || s.Line(begin) != 4 {
		t.Errorf("got %+v on line %d", d, s.Line(begin))
	}
}

func TestCodeThatIsCommentedOutIsToldFromProse(t *testing.T) {
	for text, want := range map[string]bool{
		`// printf("%d\n", i);`: true, "// for (int i = 0; i < n; ++i)": true, "/* a = 1;\n b = 2; */": true, "// DEF(long, 2)": true,
		"// so that clCreateBuffer() fails.": false, "// first this;": false, "/* The sizes are\n a = 1; */": false, "// for each (x, y)": false,
	} {
		if got := Scan(text).Comments[0].IsCode(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		s, end := Scan(text), 0
		for _, c := range s.Comments {
			if c.Begin < end || !strings.HasPrefix(text[c.Begin:c.End], "/") || strings.Contains(strings.Join(c.Lines, ""), "\n") {
				t.Errorf("a bad comment: %+v", c)
			}
			end = c.End
			s.LineText(s.Line(end))
		}
		for _, r := range s.Conditional() {
			if r.First < 2 || r.Last < r.First {
				t.Errorf("a bad run: %+v", r)
			}
		}
	})
}
