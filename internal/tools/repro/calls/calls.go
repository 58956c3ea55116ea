// Package calls records the OpenCL calls of a case, picks out those that a failure depends on, and makes them again.
//
// The worker that runs the case writes a journal with a [Recorder]. The parent reads it as a [Log], which gives the
// [Sequence]s that may show a failure. Another worker replays each. The types cross between the processes as gob.
package calls

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// An ID numbers an object. Zero is none.
type ID int

// The objects that exist before the first call.
const (
	Platform ID = 1
	Device   ID = 2
)

// An Object is something that a call names by its address: a handle, or a block of memory.
type Object struct {
	Type  string // C's for a handle, or one of those below
	Maker int    // the call that made it, or first took it; -1 for the platform and the device
	Data  []byte // what a block of the host's began with
	// Skew is how far a block that stays a memory object's lies past a multiple of 128 bytes, which a driver may care about.
	Skew    int
	Aligned bool
}

// The types of blocks.
const (
	Host       = "data"
	Answer     = "answer" // of the host's, for a query to fill
	Mapping    = clcall.ReturnsMapping
	Allocation = clcall.ReturnsAllocation
)

// An Arg is an argument, an item of a list or a field of a struct.
type Arg struct {
	clcall.Value // without its items. Its Word counts only where there is no object.

	Items  []Arg // of Results too, where those are handles
	Object ID
	Offset int    // in a block
	Beyond uint32 // the query of a device's limit that a number exceeds by one, if any
}

// A Store is what the host wrote to a mapping.
type Store struct {
	Block  ID
	Offset int
	Data   []byte
}

// A Call is one of an entry point.
type Call struct {
	Name   string
	Args   []Arg
	Before *Store // comes just before the call
	Makes  ID     // what it returns, unless that is a status

	Returned bool
	Status   cl.Status
	Blamed   bool   // the case has failed for its status, so a right driver gives another
	Obstacle string // why it cannot be made again
}

// Signature returns that of the entry point.
func (c Call) Signature() *clcall.Signature { return clcall.Lookup(c.Name) }

// Arg returns an argument by its parameter's name, or else the zero one.
func (c Call) Arg(name string) Arg {
	if i := slices.IndexFunc(c.Args, func(a Arg) bool { return a.Name == name }); i >= 0 {
		return c.Args[i]
	}
	return Arg{}
}

// Has reports whether the call has a parameter, and gives it something other than zero or null.
func (c Call) Has(name string) bool { return !c.Arg(name).IsZero() }

// MustSucceed reports whether the later calls rely on this one's success.
func (c Call) MustSucceed() bool { return c.Returned && c.Status == cl.Success && !c.Blamed }

// IsBuild reports whether the call builds, compiles or links.
func (c Call) IsBuild() bool {
	return c.Name == "clBuildProgram" || c.Name == "clCompileProgram" || c.Name == "clLinkProgram"
}

// EndsInCallback reports whether the call is a build that may go on after it has returned.
func (c Call) EndsInCallback() bool { return c.IsBuild() && c.Has("pfn_notify") }

// Objects returns those that the call takes, and those that it makes through an argument.
func (c Call) Objects() (ids []ID) {
	for _, a := range c.Args {
		for _, item := range append([]Arg{a}, a.Items...) {
			if item.Object != 0 {
				ids = append(ids, item.Object)
			}
		}
	}
	return ids
}

// IsLaunch reports whether the call launches a kernel.
func (c Call) IsLaunch() bool { return c.Name == "clEnqueueNDRangeKernel" || c.Name == "clEnqueueTask" }

func (c Call) isCommand() bool { return strings.HasPrefix(c.Name, "clEnqueue") }
func (c Call) isQuery() bool   { return strings.HasPrefix(c.Name, "clGet") }
func (c Call) queue() ID       { return c.Arg("command_queue").Object }

// A SymptomKind is a way in which a bug shows.
type SymptomKind uint8

// The kinds.
const (
	// WrongStatus: the call's status is none of Statuses, or an error comes with an object, or success with none.
	WrongStatus SymptomKind = iota
	// WrongBytes: the bytes at Offset in Block are none of Allowed, nor of the handles in Objects.
	WrongBytes
	// RefusedBytes: they are still Seen, which broke a rule that only the case can apply.
	RefusedBytes
	// WrongValue: they hold a value of a Type that is none of Answers.
	WrongValue
	// WrongOutput: the Line that the kernels print is still Seen, and not Allowed[0].
	WrongOutput
	Crash
	Hang
)

// A Symptom is how one failure of a case shows in its calls.
type Symptom struct {
	Kind SymptomKind
	Call int // the one with the status, that filled the block, or that was the last
	From int // the first launch whose output counts
	End  int // how many calls had begun

	Part, Summary, Got, Want string // in the case's words

	Statuses []cl.Status
	Block    ID
	Offset   int
	Seen     []byte
	Allowed  [][]byte
	Objects  []ID
	Type     cltype.Kind
	Answers  check.Answers
	Line     int // from zero
}

// A Sequence is some calls that stand on their own, and the symptom to look for after the last.
type Sequence struct {
	Objects map[ID]Object
	Calls   []Call
	Symptom Symptom
}

// MustBeRefused reports whether the call at an index is the symptom's, and should get an error.
func (s Sequence) MustBeRefused(i int) bool {
	return s.Symptom.Kind == WrongStatus && i == s.Symptom.Call && !slices.Contains(s.Symptom.Statuses, cl.Success)
}
