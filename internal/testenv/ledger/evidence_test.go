package ledger

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/utest/cl"
)

// foreignStatus is in no specification. A case that is given it for each error has to say which status it wanted.
const foreignStatus cl.Status = -9999

// aimed marks the evidence of a case that is about the item, and does not only use it.
const aimed = "!"

var (
	macroCases = []string{"language/macro/", "language/constants/", "compiler_math_constants", "compiler_preprocessor_macros"}
	optionForm = regexp.MustCompile(`-D \w+=?\S*|-I "[^"]*"|-I \S+|\S+`)
	identifier = regexp.MustCompile(`\w+`)
)

// A witness gathers the items that one case is seen to check.
type witness struct {
	sync.Mutex
	name    string
	about   registry.About
	running *harness.Case
	text    string // of the last program
	seen    map[string]bool
}

// testify runs a case inside another, whose notes are then the evidence.
func testify(outer *harness.Case, c *registry.Case, run func(*harness.Case)) {
	w := &witness{name: c.Name, about: c.About(), seen: map[string]bool{}}
	// A build that an earlier case has made would not be seen. The invalid calls are many, and share one plain program.
	if !w.isUnder("api/error/") {
		outer.Session().ReleasePrograms()
	}
	outcome := outer.Session().Run(c.Name, func(inner *harness.Case) {
		w.running = inner
		run(inner)
	}, harness.Setup{Watch: w.watch})
	if outcome.Status == result.Skip {
		outer.Skipf("%s", outcome.Message)
	}
	w.Lock()
	defer w.Unlock()
	for _, f := range outcome.Failures {
		// Of several statuses that a case allows, the first is the one that it is about.
		wanted, _, _ := strings.Cut(f.Want, " or ")
		if f.Kind == result.WrongStatus && f.Call != "" && wanted != result.Success && wanted != "" {
			w.seen["error "+f.Call+" "+wanted] = strings.Contains(c.Name, f.Call+"/")
		}
	}
	outer.Checked()
	outer.Attach(func(r *result.Result) {
		r.Notes = lo.MapToSlice(w.seen, func(item string, isAimed bool) string { return item + lo.Ternary(isAimed, aimed, "") })
	})
}

func (w *witness) isUnder(prefix string) bool { return strings.HasPrefix(w.name, prefix) }

func (w *witness) note(item string, isAimed bool) { w.seen[item] = w.seen[item] || isAimed }

func (w *witness) watch(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	r, err := proceed()
	if err != nil {
		return r, err
	}
	status := cl.Success
	switch signature := clcall.Lookup(name); {
	case signature == nil, signature.Returns == clcall.ReturnsAllocation, signature.Returns == clcall.ReturnsNothing:
	case signature.Returns == clcall.ReturnsStatus:
		status = cl.Status(r)
		r = uintptr(garbled(status))
	default:
		stored := icd.Memory[cl.Status](args[len(args)-1].Value(), 1)
		status, stored[0] = stored[0], garbled(stored[0])
	}
	part := w.running.CurrentPart()
	w.Lock()
	defer w.Unlock()
	w.noteOptions(name, args)
	if status == cl.Success {
		w.note("call "+name, strings.HasSuffix(w.about.Rule.URL, "#"+name) && w.about.TopicOf(part) != registry.InvalidCall && !w.isUnder("api/error/"))
		w.noteQuery(name, args, part)
		w.noteMacros(name, args)
	}
	return r, nil
}

func garbled(status cl.Status) cl.Status {
	return lo.Ternary(status == cl.Success, status, foreignStatus)
}

func (w *witness) noteOptions(call string, args []icd.Arg) {
	if call != "clBuildProgram" && call != "clCompileProgram" && call != "clLinkProgram" {
		return
	}
	for _, option := range optionForm.FindAllString(icd.GoString(args[3].Value()), -1) {
		switch {
		case strings.HasPrefix(option, "-D "):
			option = lo.Ternary(strings.Contains(option, "="), "-D name=definition", "-D name")
		case strings.HasPrefix(option, "-I "):
			option = lo.Ternary(strings.Contains(option, `"`), `-I "dir"`, "-I dir")
		}
		w.note("option "+call+" "+option, w.isUnder("api/option/") || w.isUnder("api/build/"))
	}
}

func (w *witness) noteQuery(call string, args []icd.Arg, part string) {
	if !strings.HasSuffix(call, "Info") || !strings.HasPrefix(call, "clGet") {
		return
	}
	query := args[len(args)-lo.Ternary(call == "clGetKernelSubGroupInfo", 6, 4)]
	for _, item := range inventory().askedBy[fmt.Sprintf("%s %#x", call, uint32(query.Value()))] {
		kind, name, _ := strings.Cut(item, " ")
		if kind == "query" {
			w.note(item, strings.Contains(part, name) || w.about.TopicOf(part) == registry.Query)
		} else if w.usesInFull(name) {
			w.note(item, true)
		}
	}
}

// usesInFull reports whether a case that asks for a limit does so in order to reach it. The harness asks for the sizes of
// images in any case that makes one.
func (w *witness) usesInFull(limit string) bool {
	switch {
	case limit == "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE":
		return w.name == "api/limit/reported/image_buffer_size"
	case strings.HasPrefix(limit, "CL_DEVICE_IMAGE"):
		return w.isUnder("api/image/largest/")
	}
	return w.isUnder("api/limit/reported/") || w.name == "api/pipe/info"
}

// noteMacros takes the names in a kernel's text, without the other kernels of its file.
func (w *witness) noteMacros(call string, args []icd.Arg) {
	switch {
	case !slices.ContainsFunc(macroCases, w.isUnder):
	case call == "clCreateProgramWithSource":
		w.text = icd.GoString(icd.Memory[uintptr](args[2].Value(), 1)[0])
	case call == "clCreateKernel":
		text, isolated := source.Isolate(w.text, icd.GoString(args[1].Value()))
		for _, name := range identifier.FindAllString(lo.Ternary(isolated, text, w.text), -1) {
			if inventory().has["macro "+name] {
				w.note("macro "+name, w.isUnder("language/macro/"))
			}
		}
	}
}
