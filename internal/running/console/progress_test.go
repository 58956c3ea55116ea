package console

import (
	"testing"
	"time"
)

func TestTheBarIsRedrawnAfterALineAndNotTooOften(t *testing.T) {
	start := time.Now()
	p := &progress{done: 1, total: 3, start: start}
	later := start.Add(61 * time.Second)
	const want = eraseLine + "[##########                    ] 1/3  1m1s"
	first, second := p.draw(later), p.draw(later)
	p.erase()
	if third := p.draw(later); first != want || second != "" || third != want {
		t.Errorf("%q, %q, %q", first, second, third)
	}
}
