package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestEvidenceBecomesARowOfPlainText(t *testing.T) {
	text, err := page(fstest.MapFS{
		"x-1/match": {Data: []byte("title: X 1\nplatform: X")},
		"x-1/a.csv": {Data: []byte("# __local add_sat(a|b, *p) <b>\na,Fail\nb,Crash\nc,Fail\nd,Fail\n")},
	})
	for _, want := range []string{"| X 1 | 1 | 4 |", "| \\_\\_local add_sat(a\\|b, \\*p) \\<b> | `a`, `b` (crash), `c` and 1 more |"} {
		if !strings.Contains(text, want) {
			t.Errorf("%v: no %s in\n%s", err, want, text)
		}
	}
}
