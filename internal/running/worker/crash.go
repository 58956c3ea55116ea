package worker

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/utest/cl"
)

// Go's runtime prints these when a driver faults on one of its threads.
var (
	faultDump  = regexp.MustCompile(`(?m)^(SIG[A-Z]+): (.*)\n(PC=\S+).*\nsignal arrived during cgo execution\n`)
	stackFrame = regexp.MustCompile(`(?m)^(\S+)\(.*\n\t(\S+):(\d+)`)
)

// crashOf returns the record of a worker's death, and what is left of its output. Where the driver faulted on a thread
// of Go's, that ends in pages of goroutines and registers, of which only the signal and the case's line are of use.
func crashOf(ending sys.Ending, output string) (f result.Failure, rest string) {
	f = result.Failure{Kind: result.Crashed, Signal: ending.Signal}
	if match := faultDump.FindStringSubmatch(output); match != nil {
		rest, stacks, _ := strings.Cut(output, match[0])
		f.Signal = match[1]
		f.Text = fmt.Sprintf("the worker died of %s: %s, in the driver at %s", match[1], match[2], match[3])
		var function string
		function, f.At = interruptedCall(stacks)
		if function != "" {
			f.Text += ", in " + function
		}
		return f, rest
	}
	switch {
	case ending.Signal == "SIGKILL":
		f.Text = "the worker was killed (SIGKILL), perhaps for lack of memory"
	case ending.Signal != "":
		f.Text = fmt.Sprintf("the worker died of %s: %s", ending.Signal, ending.Description)
	case ending.Description != "":
		f.Text = "the worker is lost: " + ending.Description
	case ending.Status == 0:
		f.Text = "the worker exited in the middle of the case"
	default:
		f.Text = fmt.Sprintf("the worker exited with status %d", ending.Status)
	}
	return f, output
}

// interruptedCall reads the first goroutine of a dump: the function of the binding, and the case's line.
func interruptedCall(stacks string) (call, at string) {
	_, stack, _ := strings.Cut(stacks, "goroutine ")
	stack, _, _ = strings.Cut(stack, "\n\n")
	binding := reflect.TypeFor[cl.Status]().PkgPath() + "."
	var frames []runtime.Frame
	for _, match := range stackFrame.FindAllStringSubmatch(stack, -1) {
		line, _ := strconv.Atoi(match[3]) // the pattern takes only digits
		frames = append(frames, runtime.Frame{Function: match[1], File: match[2], Line: line})
		if strings.HasPrefix(match[1], binding) {
			call = strings.TrimSuffix(path.Base(match[1]), "[...]")
		}
	}
	if authors := harness.AuthorFrames(frames); len(authors) > 0 {
		at = harness.Position(authors[0])
	}
	return call, at
}
