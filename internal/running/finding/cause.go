package finding

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A cause is what the failures of one finding have in common. It follows from one case's result alone, so that it does
// not depend on what else a run selects. Two bugs in one finding are worse than one bug in two, since the second is then
// hidden, so where the records leave doubt, the cause is the case itself.
type cause struct {
	kind    result.FailureKind
	subject string // what is at fault: a built-in, a call, a family of cases
	way     string // what tells this bug from others of the subject
	detail  string // more of that, which is too long to read in an id
	title   func([]failure) string
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9_.]+`)

// id can be read, and be a file's name. A digest keeps it apart from others where it has lost something.
func (c cause) id() string {
	const longest = 90
	whole := strings.Join(lo.Compact([]string{c.subject, strings.ReplaceAll(string(c.kind), "_", "-"), c.way}), "-")
	plain := strings.NewReplacer("/", ".", " ", "-").Replace(whole)
	id := strings.Trim(notInID.ReplaceAllString(plain, "-"), "-.")
	if id == plain && len(id) <= longest && c.detail == "" {
		return id
	}
	digest := fnv.New32a()
	fmt.Fprint(digest, whole, "\x00", c.detail)
	return fmt.Sprintf("%.*s-%08x", longest, id, digest.Sum32())
}

// causes returns the cause of each failure of one case.
func causes(failures []failure) []cause {
	// The wrong values of an operation are judged together, since the parts in which they are tell of the cause.
	type symptom struct {
		function, channels string
		unwritten          bool
	}
	symptomOf := func(f failure) symptom {
		return symptom{f.Function, channelsOf(f.Part), f.Function != "" && f.Wrong > 0 && f.Unwritten == f.Wrong}
	}

	wrongValues := lo.Filter(failures, func(f failure, _ int) bool { return f.Kind == result.WrongValue && f.Suspect == "" })
	reaches := lo.MapValues(lo.GroupBy(wrongValues, symptomOf), func(alike []failure, _ symptom) reach { return reachOf(alike) })

	return lo.Map(failures, func(f failure, _ int) (c cause) {
		switch {
		case strings.HasPrefix(f.name, result.GeneratedPrefix):
			c = generatedCause(f)
		case f.Kind == result.Crashed:
			c = crashCause(f)
		case f.Kind == result.WrongValue && f.Suspect != "":
			c = cause{subject: f.Suspect, title: fixed(f.Suspect + " is wrong")}
		case f.Kind == result.WrongValue && f.Function != "":
			c = functionCause(f, reaches[symptomOf(f)], symptomOf(f).unwritten)
		case f.Kind == result.WrongValue:
			c = valueCause(f, reaches[symptomOf(f)])
		case f.Kind == result.WrongStatus, f.Kind == result.FailedSetUp:
			c = statusCause(f)
		default:
			c = caseCause(f)
		}
		c.kind = f.Kind
		return c
	})
}

// caseCause takes the part of the case, in all its types, for the cause.
func caseCause(f failure) cause {
	subject := f.subjectWithPart()
	return cause{subject: subject, way: string(f.During), title: fixed(subject + " " + f.verb())}
}

// generatedCause is the one that a hunt has found by reducing the test, which tells more than any record.
func generatedCause(f failure) cause {
	subject := cmp.Or(f.Suspect, f.name)
	return cause{subject: subject, title: fixed(subject + " " + f.verb())}
}

// ownWords matches a message that the driver gives at one place. One of a damaged heap, or of an exception that nothing
// catches, may follow from any fault.
var ownWords = regexp.MustCompile(`(?i)assert|panicked at|LLVM ERROR|UNREACHABLE executed`)

// varyingNumbers matches what differs from run to run: an address, or a long number that is no line of a source file.
var varyingNumbers = regexp.MustCompile(`(\.\w+:\d+)|0x[0-9a-f]+|\d{3,}`)

// InDriver reports whether the place of a crash tells its cause. Many things go wrong before the same call of abort, and
// a kernel's own code is no one place.
func InDriver(f result.Failure) bool {
	return f.Library != "" && f.Signal != "SIGABRT" && (f.During != result.Launching || strings.HasPrefix(f.Library, "lib"))
}

func crashCause(f failure) cause {
	switch {
	case ownWords.MatchString(f.Assertion):
		return cause{subject: "assertion", detail: varyingNumbers.ReplaceAllString(f.Assertion, "$1"), title: crashTitle}
	case InDriver(f.Failure):
		library, _, _ := strings.Cut(f.Library, ".")
		return cause{subject: library, way: strings.TrimPrefix(strings.ReplaceAll(f.Offset, "+", " "), " "), title: crashTitle}
	}
	return caseCause(f)
}

// vagueStatuses may come from any call once something has gone wrong, such as a kernel's fault.
var vagueStatuses = append([]cl.Status{cl.ExecStatusErrorForEventsInWaitList, cl.InvalidCommandQueue}, harness.Shortages...)

func statusCause(f failure) cause {
	isStatus := strings.HasPrefix(f.Got, "CL_")
	vague := slices.ContainsFunc(vagueStatuses, func(s cl.Status) bool { return s.String() == f.Got })
	switch {
	case f.Call == "", f.Kind != result.FailedSetUp && f.Want == result.Success && (vague || !isStatus && f.Got != cl.ErrMissing.Error()):
		return caseCause(f)
	case f.Want == result.Success && f.Query != "" && isStatus: // a driver has other code for each query
		return cause{subject: f.Call, way: f.Query + " " + f.Got, title: fixed(fmt.Sprintf("%s refuses %s: %s", f.Call, f.Query, f.Got))}
	case f.Want == result.Success:
		return cause{subject: f.Call, way: f.Got, title: fixed(fmt.Sprintf("%s refuses a valid call: %s", f.Call, f.Got))}
	case f.Want == "": // only the case's words say what it wanted
		c := caseCause(f)
		c.way = f.Call
		return c
	case f.Got == result.Success:
		return missingCheck(f)
	}
	title := fmt.Sprintf("%s gives %s in place of %s", f.Call, f.Got, f.Want)
	return cause{subject: f.Call, way: f.Got + " for " + firstWord(f.Want), title: fixed(title)}
}

// missingCheck is for an invalid call that succeeds. A driver has a check for each condition, though many share a status.
func missingCheck(f failure) cause {
	// The specification defines the one call by the other.
	call := strings.Replace(f.Call, "clEnqueueTask", "clEnqueueNDRangeKernel", 1)
	way, title := "no "+firstWord(f.Want), fmt.Sprintf("%s accepts what must get %s", call, f.Want)
	if condition := f.condition(); condition != "" {
		way, title = way+" "+condition, fmt.Sprintf("%s: %s", title, strings.ReplaceAll(condition, "_", " "))
	}
	return cause{subject: call, way: way, title: fixed(title)}
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

// functionCause is for a built-in that is wrong, on whatever types.
func functionCause(f failure, r reach, unwritten bool) cause {
	switch {
	case unwritten && (r.overloads == literalPart || r.overloads == specialPart):
		// So peculiar a symptom is one bug, whichever built-ins have it. Those of floats and integers share little code.
		domain := lo.Ternary(f.onFloats(), "floats", "integers")
		return cause{subject: "unwritten", way: r.overloads + " " + domain, title: unwrittenTitle(r.overloads)}
	case r.formats != "":
		return cause{subject: f.Function, detail: r.formats, title: formatsTitle(f.Function)}
	case r.overloads == "":
		return valueCause(f, r)
	}
	return cause{subject: f.Function, way: strings.TrimPrefix(r.overloads, everywhere), title: functionTitle(f.Function, r.overloads)}
}

// valueCause is for a wrong value of which only the case and the part are known.
func valueCause(f failure, r reach) cause {
	if r.formats != "" {
		subject := withoutImageTypes(f.subject())
		return cause{subject: subject, detail: r.formats, title: formatsTitle(subject)}
	}
	subject := f.subjectWithPart()
	return cause{subject: subject, title: fixed(subject + " " + f.verb())}
}
