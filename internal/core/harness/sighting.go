package harness

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A Sighting says which bytes, in the host's memory, the failure that a case has just had is about. A program that
// repeats the case's calls can then check those bytes.
type Sighting struct {
	All          []byte // all that was compared: memory that the driver wrote, or a copy of one whole read
	Offset, Size int    // of the wrong bytes in that

	// What is right: any of Allowed, or a value of a Type among Answers. With neither, only a rule of the case's says.
	Allowed [][]byte
	Type    cltype.Kind
	Answers *check.Answers

	Query   string // if All is a copy of an answer, the query's name
	Handles bool   // that answer is made of handles

	Printed *Printed // if All is a line that kernels printed
}

// Printed says which line of output is meant, and of which launches. Both count from zero.
type Printed struct{ Line, FirstLaunch, Launches int }

// Got returns the wrong bytes.
func (s Sighting) Got() []byte { return s.All[s.Offset:][:s.Size] }

// Sight tells a recorder of calls, if there is one, what the last failure is about.
func (c *Case) Sight(s Sighting) {
	if c.setup.OnSighting != nil && locked(c, func() bool { return c.advisory == "" && len(c.failures) > 0 }) {
		c.setup.OnSighting(s)
	}
}

// SightValue is Sight for the wrong value of a mismatch, at an offset in all that was compared. accepts is the verdict
// on a value in that place.
func (c *Case) SightValue(m *check.Mismatch, all []byte, offset int, accepts func(bits uint64) bool) {
	if c.setup.OnSighting != nil {
		c.Sight(Sighting{All: all, Offset: offset, Size: m.Kind.Size(), Type: m.Kind, Answers: new(answersOf(m, accepts))})
	}
}

// A capture is what some launches printed.
type capture struct {
	text string
	Printed
}

// Capture calls f, which launches kernels and returns what they print, and keeps that for [Case.SightLine].
func (c *Case) Capture(f func() string) string {
	first := int(c.launches.Load())
	text := f()
	c.update(func() {
		c.captured = capture{text, Printed{FirstLaunch: first, Launches: int(c.launches.Load()) - first}}
	})
	return text
}

// SightLine is Sight for a line of the last capture. A line that is missing is empty.
func (c *Case) SightLine(line int, want string) {
	last := locked(c, func() capture { return c.captured })
	last.Line = line
	var got []byte
	if lines := strings.SplitAfter(last.text, "\n"); line >= 0 && line < len(lines) {
		got = []byte(lines[line])
	}
	c.Sight(Sighting{All: got, Size: len(got), Allowed: [][]byte{[]byte(want)}, Printed: &last.Printed})
}
