package harness

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"
)

// A Site is a call stack, from which a message takes the line that the case's author wrote.
type Site []uintptr

func here() Site {
	var stack [48]uintptr
	return stack[:runtime.Callers(2, stack[:])]
}

// Mark returns the author's line that led to the caller. The work of finding it is left until it is shown.
func Mark() Site {
	var stack [6]uintptr
	return Site(stack[:runtime.Callers(3, stack[:])])
}

// helpers holds the name of each function that has called MarkHelper, and helperCalls the addresses of those calls.
var helpers, helperCalls sync.Map

// MarkHelper has messages pass over the caller's caller, and name the line that called that.
func MarkHelper() {
	var stack [1]uintptr
	runtime.Callers(3, stack[:])
	if _, known := helperCalls.Load(stack[0]); !known {
		frame, _ := runtime.CallersFrames([]uintptr{stack[0]}).Next()
		helpers.Store(frame.Function, true)
		helperCalls.Store(stack[0], true)
	}
}

var packagePath = reflect.TypeFor[Case]().PkgPath()

// root is the framework's folder, as stacks spell it.
var root = func() string {
	_, file, _, _ := runtime.Caller(0)
	_, below, _ := strings.Cut(packagePath, "/internal/")
	return strings.TrimSuffix(path.Dir(file), "internal/"+below)
}()

// isAuthors reports whether a frame is of a case, as against the framework, a library or a marked helper.
func isAuthors(f runtime.Frame) bool {
	if _, marked := helpers.Load(f.Function); marked {
		return false
	}
	if strings.HasSuffix(f.File, "_test.go") {
		return true
	}
	// A closure of the framework that was inlined into a case has the case's package in its name, so the file decides.
	if strings.HasPrefix(f.File, root+"utest/") || strings.HasPrefix(f.File, root+"internal/") {
		return false
	}
	libraries := []string{"runtime.", "runtime/", "reflect.", "sync.", "io/fs.", "github.com/samber/lo.", "github.com/ebitengine/purego."}
	return !slices.ContainsFunc(libraries, func(prefix string) bool { return strings.HasPrefix(f.Function, prefix) })
}

// AuthorFrames returns the author's frames of a stack, innermost first, up to where the case began.
func AuthorFrames(stack []runtime.Frame) (found []runtime.Frame) {
	for _, f := range stack {
		if f.Function == packagePath+".(*Session).Run" {
			break
		}
		if isAuthors(f) {
			found = append(found, f)
		}
	}
	return found
}

// Position returns a frame's folder, file and line.
func Position(f runtime.Frame) string {
	dir, file := path.Split(f.File)
	return fmt.Sprintf("%s:%d", path.Join(path.Base(dir), file), f.Line)
}

func (s Site) frames() (all []runtime.Frame) {
	frames := runtime.CallersFrames(s)
	for more := len(s) > 0; more; {
		var f runtime.Frame
		f, more = frames.Next()
		all = append(all, f)
	}
	return all
}

// String returns the folder, the file and the line of the innermost frame that is the author's, or "".
func (s Site) String() string {
	if frames := AuthorFrames(s.frames()); len(frames) > 0 {
		return Position(frames[0])
	}
	return ""
}

// Path is String with the file's whole path, or with its path in the repository if it is one of oclutest's.
func (s Site) Path() string {
	if frames := AuthorFrames(s.frames()); len(frames) > 0 {
		return fmt.Sprintf("%s:%d", strings.TrimPrefix(frames[0].File, root), frames[0].Line)
	}
	return ""
}

// trace shows where a panic came from: the author's frames or, where there is none, the harness's own.
func (s Site) trace() string {
	frames := AuthorFrames(s.frames())
	if len(frames) == 0 {
		frames = lo.Slice(s.frames(), 0, 10)
	}
	return strings.Join(lo.Map(frames, func(f runtime.Frame, _ int) string {
		return fmt.Sprintf("  in %s, %s", path.Base(f.Function), Position(f))
	}), "\n")
}
