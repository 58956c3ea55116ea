package harness

import (
	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
)

// An Activity is the last OpenCL call that a case began. After a crash or a hang, it is all that is known of the case.
type Activity struct {
	Call      string
	Arguments string
	At, Part  string
	During    result.Phase
	Shared    bool // the call builds a program that other cases use too

	Omissible Omissible
}

var buildCalls = map[string]bool{"clBuildProgram": true, "clCompileProgram": true, "clLinkProgram": true}

// An Observer is told what the outermost case does, as it happens, since the process may not live to give a result.
type Observer interface {
	Begin(Activity)
	End() // the call has returned
	Failed(result.Failure)
	Warned(string)
	Offline(running bool) // the offline tools have begun, or have ended
}

// observed makes a call, and tells the session's observer.
func (c *Case) observed(name string, args []icd.Arg, launch bool, call func() (uintptr, error)) (uintptr, error) {
	observer := c.session.Observer
	if observer == nil {
		return call()
	}
	a := Activity{Call: name, At: c.line(here())}
	// Wording the arguments takes about as long as a cheap call, so a case that makes thousands soon goes without.
	const mostWorded = 300
	if c.calls.Add(1) <= mostWorded {
		a.Arguments = clcall.Arguments(name, args)
	}
	c.update(func() { a.Part, a.Shared, a.Omissible = c.part, c.inSharedBuild, c.omissible })
	switch {
	case buildCalls[name]:
		a.During = result.Building
	case launch || c.inFlight.Load():
		a.During = result.Launching
	}
	observer.Begin(a)
	r, err := call()
	observer.End()
	// This follows an in-order queue, which is what nearly every case has.
	switch {
	case launch:
		c.inFlight.Store(true)
	case name == "clFinish" || name == "clEnqueueReadBuffer" || name == "clEnqueueMapBuffer":
		c.inFlight.Store(false)
	}
	return r, err
}
