package harness

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
)

// CurrentPart returns the name of the part that is running, or "".
func (c *Case) CurrentPart() string { return locked(c, func() string { return c.part }) }

// DeclarePart notes that the case checks a part whose failures it names itself.
func (c *Case) DeclarePart(name string) { c.update(func() { c.parts = append(c.parts, name) }) }

func (c *Case) fullName(part string) string {
	if outer := c.CurrentPart(); outer != "" {
		return outer + "/" + part
	}
	return part
}

// Part runs f as a named part of the case. What stops or skips f ends only the part. A case whose parts all skip is
// a skip.
func (c *Case) Part(name string, f func()) {
	outer, name := c.CurrentPart(), c.fullName(name)
	c.update(func() { c.part = name })
	c.DeclarePart(name)
	defer c.update(func() { c.part = outer })
	c.Protect(f)
	if c.omissions.abandoned.Load() {
		panic(unwinding{})
	}
}

// IndependentPart is Part for one on which nothing else in the case depends, so that a run of other parts can omit it,
// and the case can go on after a crash in it.
func (c *Case) IndependentPart(name string, f func()) {
	full, o := c.fullName(name), &c.omissions
	o.met++
	switch {
	case c.setup.Parts.Excludes(full):
	case !c.setup.Parts.Needs(full) && o.met > o.runFirst:
		o.drawsMissed = true
	default:
		c.SurvivablePart(name, f)
		return
	}
	c.update(func() { c.record.OmittedParts = append(c.record.OmittedParts, full) })
}

// An Omissible is the innermost piece of a case that another attempt could leave out.
type Omissible struct {
	Name  string // a part's, [AllParts], or "" for none
	Ended int    // how many such pieces have run to their end so far
}

// AllParts names what [Case.Together] runs. No part has that name, since a selector could not give it.
const AllParts = "*"

// SurvivablePart is Part for one without which the case can go on, after a crash in it.
func (c *Case) SurvivablePart(name string, f func()) {
	c.unlessCrashed(c.fullName(name), func() { c.Part(name, f) })
}

// Together runs f, which does the work of several parts at once, unless an earlier attempt has crashed in it. It reports
// whether it did. If not, the case should run its parts one by one, to tell which of them crash.
func (c *Case) Together(f func()) bool { return c.unlessCrashed(AllParts, f) }

func (c *Case) unlessCrashed(name string, f func()) bool {
	if slices.Contains(c.setup.Crashed, name) {
		c.Checked() // the crash is its result
		return false
	}
	outer := locked(c, func() string { return c.omissible.Name })
	c.update(func() { c.omissible.Name = name })
	defer c.update(func() { c.omissible = Omissible{outer, c.omissible.Ended + 1} })
	f()
	return true
}

// Needs reports whether a run has to compute a part that the case declares itself.
func (c *Case) Needs(part string) bool { return c.setup.Parts.Needs(part) }

// Excludes reports whether the user has asked that a part be left out.
func (c *Case) Excludes(part string) bool { return c.setup.Parts.Excludes(part) }

// omissions follows the independent parts that an attempt at a case omits. All parts draw from one generator, so the inputs
// after an omission may not be those of a whole run. An attempt that draws then is abandoned.
type omissions struct {
	runFirst    int // how many of the independent parts run, chosen or not
	met         int
	drawsMissed bool
	abandoned   atomic.Bool
}

// nextRunFirst has a second attempt run the parts up to where the first was abandoned, and a third run them all.
func (o *omissions) nextRunFirst() int {
	if o.runFirst > 0 {
		return math.MaxInt
	}
	return o.met
}

// A guardedSource abandons the attempt at the first draw after an omission.
type guardedSource struct {
	rand.Source
	omissions *omissions
}

func (s guardedSource) Uint64() uint64 {
	if s.omissions.drawsMissed {
		s.omissions.abandoned.Store(true)
		panic(unwinding{})
	}
	return s.Source.Uint64()
}
