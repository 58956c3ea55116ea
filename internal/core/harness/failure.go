package harness

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// unwinding is the panic that ends a case, or a part of one, once its failure or its skip has been recorded. A case
// that recovers from it has failed or skipped all the same.
type unwinding struct{}

// running is the case that this process runs now, for the helpers that take no T.
var running atomic.Pointer[Case]

// Record adds a failure as it is.
func (c *Case) Record(f result.Failure) {
	// A case that fails in a loop must not fill the memory.
	const keptOfEachPart, keptInFull = 5, 300
	f.Text, f.Got, f.Want, f.Log = clip(f.Text), clip(f.Got), clip(f.Want), clip(f.Log)
	c.Checked()
	if c.noteInstead(f) {
		return
	}
	if c.setup.OnFailure != nil {
		c.setup.OnFailure(f)
	}
	var kept []result.Failure
	c.update(func() {
		before := len(c.failures)
		defer func() { kept = c.failures[before:] }()
		c.failuresOf[f.Part]++
		tooMany := c.failuresOf[f.Part] > keptOfEachPart || len(c.failures) >= keptInFull
		kind := partAndKind{f.Part, f.Kind, f.IsTrivial()}
		seenBefore := c.kindsSeen[kind]
		c.kindsSeen[kind] = true
		switch {
		case tooMany && seenBefore: // the first of each kind stays, since baselines and --fail-on go by the kind
			c.omitted++
		case len(c.failures) >= keptInFull:
			c.failures = append(c.failures, result.Failure{
				Kind: f.Kind, Part: f.Part, Call: f.Call, Function: f.Function, Wrong: f.Wrong, Trivial: f.Trivial,
			})
		default:
			c.failures = append(c.failures, f)
		}
	})
	if len(kept) > 0 && !c.nested && c.session.Observer != nil {
		c.session.Observer.Failed(kept[0])
	}
}

type partAndKind struct {
	part    string
	kind    result.FailureKind
	trivial bool
}

// Fail records a failure of the current part, at the author's line, and lets the case go on.
func (c *Case) Fail(f result.Failure) {
	f.Part, f.At = c.CurrentPart(), cmp.Or(f.At, c.line(here()))
	c.Record(c.withArguments(f))
}

// line returns the author's line in a stack. Where there is none, that is the line which registered the case.
func (c *Case) line(s Site) string {
	if row := c.row.Load(); row != nil {
		return row.String()
	}
	if at := s.String(); at != "" || c.registered == nil {
		return at
	}
	return c.registered.String()
}

// InRow runs f, in which every failure belongs to a row of a table.
func (c *Case) InRow(row Site, f func()) {
	defer c.row.Store(c.row.Swap(&row))
	f()
}

// Stop is Fail that ends the case, or its part.
func (c *Case) Stop(f result.Failure) {
	c.Fail(f)
	panic(unwinding{})
}

// Explain adds a line to the last failure.
func (c *Case) Explain(line string) {
	c.update(func() {
		last := &c.failures[len(c.failures)-1]
		last.Log = strings.TrimPrefix(last.Log+"\n"+line, "\n")
	})
}

// Suspect names what is responsible for the failures of the current part so far.
func (c *Case) Suspect(what string) {
	c.update(func() {
		for i, f := range c.failures {
			if f.Part == c.part && f.Suspect == "" {
				c.failures[i].Suspect = what
			}
		}
	})
}

// Failed reports whether the case has failed so far.
func (c *Case) Failed() bool { return locked(c, func() bool { return len(c.failures) > 0 }) }

// Failuref makes a failure of the case's own words. If an error of the binding is among the arguments, the record has
// its call and status too.
func Failuref(format string, args ...any) result.Failure {
	f := result.Failure{Kind: result.WrongValue}
	for _, arg := range args {
		if err, ok := arg.(error); ok && errors.As(err, new(*cl.CallError)) {
			f = FailureOf(err)
		}
	}
	// Only the words say what was wanted, and they hold the log.
	f.Text, f.Want, f.Log = cmp.Or(fmt.Sprintf(format, args...), "failed"), "", ""
	return f
}

// FailureOf returns the failure that an unexpected error is.
func FailureOf(err error) result.Failure {
	call, ok := errors.AsType[*cl.CallError](err)
	if !ok {
		return result.Failure{Kind: result.BrokenCase, Text: err.Error()}
	}
	f := result.Failure{Kind: result.WrongStatus, Call: call.Call, Got: call.Err.Error(), Want: result.Success, Log: call.Log, Query: call.Query}
	status, _ := errors.AsType[cl.Status](call.Err)
	if slices.Contains([]cl.Status{cl.BuildProgramFailure, cl.CompileProgramFailure, cl.LinkProgramFailure}, status) {
		f.Kind = result.FailedBuild
	}
	if err != error(call) { //nolint:errorlint // a wrapped error has more to say
		f.Text, f.Log = err.Error(), ""
	}
	return f
}

// Must stops the running case on an error.
func Must(err error) {
	if err != nil {
		stopRunning(FailureOf(err))
	}
}

// MustDo is Must with what the call was for.
func MustDo(what string, err error) {
	if err == nil {
		return
	}
	f := FailureOf(err)
	if f.Text != "" {
		f.Text = what + ": " + f.Text
	}
	f.What = what
	stopRunning(f)
}

// Stopf stops the running case for a mistake of its own, such as the misuse of a helper.
func Stopf(format string, args ...any) {
	stopRunning(result.Failure{Kind: result.BrokenCase, Text: fmt.Sprintf(format, args...)})
}

func stopRunning(f result.Failure) {
	c := running.Load()
	if c == nil {
		panic("outside any case: " + f.String())
	}
	c.Stop(f)
}

// Skipf ends the case, or its part, as a skip.
func (c *Case) Skipf(format string, args ...any) {
	reason := cmp.Or(fmt.Sprintf(format, args...), "skipped")
	c.skips.Add(1)
	c.update(func() {
		skipped := result.SkippedPart{Part: c.part, Reason: reason}
		switch {
		case c.part == "":
			c.skipped = reason
		case !slices.Contains(c.record.SkippedParts, skipped):
			c.record.SkippedParts = append(c.record.SkippedParts, skipped)
		}
	})
	panic(unwinding{})
}

// Protect runs f until it returns, stops or skips, and makes a failure of its panic. Each goroutine of a case needs it.
func (c *Case) Protect(f func()) {
	// The memory of a buffer that is no longer mapped may be gone.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil && p != (unwinding{}) {
			c.Fail(result.Failure{Kind: result.BrokenCase, Text: fmt.Sprint("panic: ", p), Log: here().trace()})
		}
	}()
	f()
}

// Parallel runs f(0) to f(n-1) on threads of their own. A skip in one of them ends the case, or its part, once all
// have returned.
func (c *Case) Parallel(n int, f func(i int)) {
	skips := c.skips.Load()
	var threads sync.WaitGroup
	for i := range n {
		threads.Go(func() { c.Protect(func() { f(i) }) })
	}
	threads.Wait()
	if c.skips.Load() > skips {
		panic(unwinding{})
	}
}

// ReportCleanupError takes the error of a call that the harness made in cleaning up. The case did not ask for that call,
// so a missing entry point does not fail it, and neither does what may only follow from an earlier failure.
func (c *Case) ReportCleanupError(err error) {
	if err != nil && !errors.Is(err, cl.ErrMissing) && !c.Failed() {
		f := FailureOf(err)
		f.What = "in cleaning up"
		c.Fail(f)
	}
}

// clip keeps a text, which may be a driver's build log, to a size that a person would read. A compiler may give
// the cause first, or last, after many remarks.
func clip(text string) string {
	const most = 8 << 10
	if len(text) <= most {
		return text
	}
	const last = 1 << 10
	clipped := fmt.Sprintf("%s… (%d more bytes)\n…%s", text[:most-last], len(text)-most, text[len(text)-last:])
	return strings.ToValidUTF8(clipped, "\ufffd")
}

// Shortages are the statuses of a driver that has run out of something, or has lost its device.
var Shortages = []cl.Status{cl.OutOfHostMemory, cl.OutOfResources, cl.MemObjectAllocationFailure, cl.DeviceNotAvailable}

// IsShortage reports whether an error is one of [Shortages].
func IsShortage(err error) bool {
	return slices.ContainsFunc(Shortages, func(s cl.Status) bool { return errors.Is(err, s) })
}

// goOnWithout tells of a driver's error that the case can survive, as a half-written driver needs it to.
func (c *Case) goOnWithout(what string, err error) {
	text := fmt.Sprintf("the harness goes on without %s: %v", what, err)
	c.Note(text)
	c.session.OnNotice(text)
}
