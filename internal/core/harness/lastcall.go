package harness

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A madeCall is one that has returned.
type madeCall struct {
	name     string
	args     []icd.Arg
	returned uintptr
	status   cl.Status
}

// recentCalls are those that a failure may be about. Their arguments are worded only if one is.
type recentCalls struct{ last, lastFailed madeCall }

func (c *Case) noteCall(name string, args []icd.Arg, returned uintptr) {
	call := madeCall{name: name, args: args, returned: returned}
	if s := clcall.Lookup(name); s != nil {
		call.status = cl.Status(s.Status(args, returned))
	}
	c.update(func() {
		if call.status != cl.Success {
			c.recent.lastFailed = call
		}
		if !call.follows(c.recent.last) {
			c.recent.last = call
		}
	})
}

// follows reports whether a call only sees to what the one before has made. The binding makes some of those, and a case
// releases what a driver should have refused to make.
func (call madeCall) follows(before madeCall) bool {
	switch {
	case len(call.args) == 0:
		return false
	case before.name == "clEnqueueMapImage":
		return call.name == "clGetImageInfo" || call.name == "clGetMemObjectInfo"
	case call.name == "clEnqueueUnmapMemObject" && len(call.args) > 2:
		return before.returned != 0 && call.args[2].Value() == before.returned
	case before.returned == 0 || call.args[0].Value() != before.returned:
		return false
	case call.name == "clSetMemObjectDestructorCallback":
		return call.args[1].Value() != 0
	}
	return strings.HasPrefix(call.name, "clRelease")
}

// withArguments adds those of the call that a failure is about. A call that has wrongly succeeded gives no error that
// could name it, and is the case's last.
func (c *Case) withArguments(f result.Failure) result.Failure {
	recent := locked(c, func() recentCalls { return c.recent })
	call := recent.lastFailed
	switch {
	case f.Kind == result.WrongStatus && f.Got == result.Success && recent.last.status == cl.Success &&
		(f.Call == "" || f.Call == recent.last.name):
		call = recent.last
	case f.Call == "" || f.Call != call.name || f.Got != call.status.String():
		return f
	}
	f.Call, f.Arguments, f.Query = call.name, clcall.Arguments(call.name, call.args), clcall.Query(call.name, call.args)
	return f
}
