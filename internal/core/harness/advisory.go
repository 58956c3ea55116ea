package harness

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/result"
)

// Advisory runs f, and makes a note of each wrong value, wrong status or failed build in it. why says what leaves the
// matter open. What stops f ends only f.
func (c *Case) Advisory(why string, f func()) {
	if why == "" {
		Stopf("an advisory check must say why the specification does not require it")
	}
	outer := locked(c, func() string { return c.advisory })
	c.update(func() { c.advisory = why })
	defer c.update(func() { c.advisory = outer })
	c.Protect(f)
}

// noteInstead makes a note of a failure in an advisory check, and reports whether it did. Damaged memory and a mistake
// of the case are failures anywhere, and so is a fault that a self-check has planted.
func (c *Case) noteInstead(f result.Failure) bool {
	why := locked(c, func() string { return c.advisory })
	open := f.Kind == result.WrongValue || f.Kind == result.WrongStatus || f.Kind == result.FailedBuild
	if why == "" || !open || c.setup.Fault.Kind != NoFault {
		return false
	}
	text := f.String()
	if f.Part != "" {
		text = "[" + f.Part + "] " + text
	}
	c.Note("not required, since " + why + ":\n  " + strings.ReplaceAll(text, "\n", "\n  "))
	return true
}
