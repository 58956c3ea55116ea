package harness

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/result"
)

type failure struct {
	part, message string
}

// The panics that end a case, or a part of one, on purpose.
type (
	stop struct{ message string }
	skip struct{ reason string }
)

// Fail records a failure at the author's line, and lets the case go on.
func (c *Case) Fail(message string) { c.FailPart(c.CurrentPart(), here().prefix()+message) }

// FailPart records a failure of one part, as it is worded.
func (c *Case) FailPart(part, message string) {
	c.Checked()
	c.update(func() {
		// A case that fails in a loop must not fill the memory. Each part's first failure is kept.
		const kept = 1000
		if len(c.failures) < kept || !slices.ContainsFunc(c.failures, func(f failure) bool { return f.part == part }) {
			c.failures = append(c.failures, failure{part, clip(message)})
		}
	})
}

// Failed reports whether the case has failed so far.
func (c *Case) Failed() bool { return locked(c, func() bool { return len(c.failures) > 0 }) }

// Stopf fails the running case at the author's line, and ends it or its part.
func Stopf(format string, args ...any) { panic(stop{here().prefix() + fmt.Sprintf(format, args...)}) }

// Skipf ends the running case, or its part, as a skip.
func Skipf(format string, args ...any) { panic(skip{fmt.Sprintf(format, args...)}) }

// Blame is to be deferred. It puts a place in front of the message that stops the case.
func (*Case) Blame(at fmt.Stringer) {
	switch p := recover().(type) {
	case nil:
	case stop:
		panic(stop{at.String() + ": " + p.message})
	default:
		panic(p)
	}
}

// Must stops the case on an error.
func (c *Case) Must(err error) {
	if err != nil {
		Stopf("%v", err)
	}
}

// Protect runs f, and turns its panic into the failure or the skip of the case. Each goroutine of a case needs it.
func (c *Case) Protect(f func()) {
	if reason := c.recovering(f); reason != "" {
		c.update(func() { c.skipped = reason })
	}
}

func (c *Case) recovering(f func()) (skipReason string) {
	// The memory of a buffer that is no longer mapped may be gone.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch p := recover().(type) {
		case nil:
		case skip:
			skipReason = cmp.Or(p.reason, "skipped")
		case stop:
			c.FailPart(c.CurrentPart(), p.message)
		default:
			at := here()
			c.FailPart(c.CurrentPart(), fmt.Sprintf("%spanic: %v%s", at.prefix(), p, at.trace()))
		}
	}()
	f()
	return ""
}

// CurrentPart returns the name of the part that is running, or "".
func (c *Case) CurrentPart() string { return locked(c, func() string { return c.part }) }

// Part runs f as a named part of the case. What stops or skips f ends only the part. A case whose parts all skip is
// a skip.
func (c *Case) Part(name string, f func()) {
	outer := c.CurrentPart()
	if outer != "" {
		name = outer + "/" + name
	}
	c.update(func() { c.part = name })
	reason := c.recovering(f)
	c.update(func() {
		c.part = outer
		if reason != "" {
			c.partSkipped = reason
		}
	})
	if reason != "" {
		c.Note(fmt.Sprintf("part %s skipped: %s", name, reason))
	}
}

// summarize words the failures of a case and lists its failed parts. It shows the first few of each part.
func summarize(failures []failure) (message string, parts []string) {
	const perPart, most = 5, 24
	var lines []string
	counts := map[string]int{}
	for _, f := range failures {
		part := cmp.Or(f.part, result.OtherPart)
		if counts[part]++; counts[part] == 1 {
			parts = append(parts, part)
		}
		if counts[part] > perPart || len(lines) >= most {
			continue
		}
		if f.part != "" {
			f.message = "[" + f.part + "] " + f.message
		}
		lines = append(lines, f.message)
	}
	if hidden := len(failures) - len(lines); hidden > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", hidden))
	}
	if slices.Equal(parts, []string{result.OtherPart}) {
		parts = nil
	}
	return strings.Join(lines, "\n"), parts
}

// clip keeps a message, which may hold a driver's build log, to a size that a person would read.
func clip(text string) string {
	const most = 8 << 10
	if len(text) <= most {
		return text
	}
	return fmt.Sprintf("%s… (%d more bytes)", strings.ToValidUTF8(text[:most], "\ufffd"), len(text)-most)
}
