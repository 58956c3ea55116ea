package harness

import (
	"fmt"
	"path"
	"regexp"
	"runtime"
	"strings"
)

// A site is a call stack, from which a message takes the line that the case's author wrote.
type site []uintptr

func here() site {
	var stack [48]uintptr
	return stack[:runtime.Callers(2, stack[:])]
}

// Here returns the author's file and line that led to the present call, or "".
func Here() string { return here().String() }

// Mark is Here for a line that may never be shown. The work is left until it is.
// Thousands of registrations call it at each start, so it looks at only three frames, from its caller's caller on.
func Mark() fmt.Stringer {
	var stack [3]uintptr
	return site(stack[:runtime.Callers(3, stack[:])])
}

const module = "github.com/oclutest/oclutest/"

// root is the framework's folder, as stacks spell it.
var root = func() string {
	_, file, _, _ := runtime.Caller(0)
	return strings.TrimSuffix(file, "internal/core/harness/site.go")
}()

var helperFile = regexp.MustCompile(`^(utest|internal|cases/internal/(batch|column))/`)

func byAuthor(f runtime.Frame) bool {
	if strings.HasSuffix(f.File, "_test.go") {
		return true
	}
	// A helper's closure that was inlined into a case has the case's package in its name, so the file decides.
	if file, ours := strings.CutPrefix(f.File, root); ours && helperFile.MatchString(file) {
		return false
	}
	for _, prefix := range []string{"runtime.", "runtime/", "reflect.", "sync.", "github.com/samber/lo."} {
		if strings.HasPrefix(f.Function, prefix) {
			return false
		}
	}
	return true
}

// authorFrames lists the author's frames, innermost first, up to where the case began.
func (s site) authorFrames() []runtime.Frame {
	var found []runtime.Frame
	frames := runtime.CallersFrames(s)
	for more := len(s) > 0; more; {
		var f runtime.Frame
		if f, more = frames.Next(); f.Function == module+"internal/core/harness.(*Session).Run" {
			break
		}
		if byAuthor(f) {
			found = append(found, f)
		}
	}
	return found
}

func position(f runtime.Frame) string {
	dir, file := path.Split(f.File)
	return fmt.Sprintf("%s:%d", path.Join(path.Base(dir), file), f.Line)
}

func (s site) String() string {
	if frames := s.authorFrames(); len(frames) > 0 {
		return position(frames[0])
	}
	return ""
}

func (s site) prefix() string {
	if at := s.String(); at != "" {
		return at + ": "
	}
	return ""
}

// trace shows where a panic came from: the author's frames or, where there is none, the harness's own.
func (s site) trace() string {
	frames := s.authorFrames()
	if len(frames) == 0 {
		all := runtime.CallersFrames(s)
		for f, more := all.Next(); more && len(frames) < 10; f, more = all.Next() {
			frames = append(frames, f)
		}
	}
	var text strings.Builder
	for _, f := range frames {
		fmt.Fprintf(&text, "\n  in %s, %s", path.Base(f.Function), position(f))
	}
	return text.String()
}
