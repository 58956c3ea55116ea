package wording

import "testing"

func TestPhrases(t *testing.T) {
	items := []string{"a", "b", "c"}
	for got, want := range map[string]string{
		Counted(0, "case"): "0 cases",
		Counted(1, "case"): "1 case",
		Some(items, 3):     "a, b, c",
		Some(items, 2):     "a, b and 1 more",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
