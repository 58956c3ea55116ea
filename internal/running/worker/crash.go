package worker

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/setting"
)

// lastWords matches what C, C++, LLVM and Rust print as they abort.
var lastWords = regexp.MustCompile(`(?im)^.*(assert|panicked at|LLVM ERROR|UNREACHABLE executed|terminate called|corrupt|free\(\): |malloc\(\): ).*$`)

// crash returns the record of a worker's death, and its output without Go's part.
func (e Ending) crash(output string) (f result.Failure, rest string) {
	if fault, before, found := sys.RuntimeFault(output); found {
		e.Ending, output = fault, before
	}
	f = e.failure(result.Crashed)
	switch {
	case e.Garbled:
		f.Text = "the driver wrote into a pipe of the worker's, which it had not opened"
		return f, output
	case e.Signal == "SIGKILL":
		f.Text = "the worker was killed (SIGKILL), perhaps for lack of memory"
	case e.Signal != "":
		f.Text = fmt.Sprintf("the worker died of %s: %s", e.Signal, e.Description)
		f.Library, f.Offset = e.CrashSite.Library, e.CrashSite.Offset
	case e.Description != "":
		f.Text = "the worker is lost: " + e.Description
	case e.Status == 0:
		f.Text = "the worker exited in the middle of its work"
	default:
		f.Text = fmt.Sprintf("the worker exited with status %d", e.Status)
	}
	f.Signal = e.Signal
	if e.Signal == "SIGABRT" {
		f.Assertion = lo.Ellipsis(strings.TrimSpace(lo.LastOrEmpty(lastWords.FindAllString(output, -1))), 300)
	}
	return f, output
}

// hang returns the record of a worker that was killed at its time limit.
func (e Ending) hang(limit time.Duration) result.Failure {
	f := e.failure(result.Hung)
	f.Text = fmt.Sprintf("no result after %v; %s sets the limit", limit, setting.Name("timeout"))
	return f
}

func (e Ending) failure(kind result.FailureKind) result.Failure {
	a := e.Activity
	f := result.Failure{Kind: kind, Part: a.Part, At: a.At}
	// Between two calls, only a kernel can still be at work.
	if e.InCall || a.During == result.Launching {
		f.During = a.During
	}
	if e.InCall {
		f.Call = a.Call
		// A call that only waits has nothing to do with what a kernel does meanwhile.
		if a.During != result.Launching || a.Call == "clEnqueueNDRangeKernel" || a.Call == "clEnqueueTask" {
			f.Arguments = a.Arguments
		}
	}
	return f
}
