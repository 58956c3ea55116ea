package result

import (
	"strings"
	"testing"
)

func TestOneValueThatEqualsThePoisonIsNotCalledUnwritten(t *testing.T) {
	for wrong, want := range map[int]string{1: "out[3] gives 205, want 7", 2: "out[3] is never written, want 7"} {
		f := Failure{Kind: WrongValue, What: "out[3]", Got: "205", Want: "7", Wrong: wrong, Unwritten: wrong, Total: 64}
		if got := f.Brief(); got != want {
			t.Errorf("with %d wrong: got %q, want %q", wrong, got, want)
		}
		if notes := f.footnotes(); !strings.Contains(notes, "poison") {
			t.Errorf("with %d wrong, the notes are %q", wrong, notes)
		}
	}
}
