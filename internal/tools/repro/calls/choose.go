package calls

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// Sequences returns those that may show a failure of a case, the shortest first. In each a right driver would show
// nothing: no call that the symptom depends on is left out. Whether the wrong driver still shows it is for a replay to say.
func (l *Log) Sequences(outcome result.Result, part string) ([]Sequence, error) {
	symptom, err := l.symptom(outcome, part)
	if err != nil {
		return nil, err
	}
	var sequences []Sequence
	for _, extent := range []extent{leastCalls, allCommands, allCalls} {
		s, whyNot := l.choose(symptom, extent)
		err = cmp.Or(err, whyNot)
		if len(s.Calls) > 0 && !slices.ContainsFunc(sequences, func(other Sequence) bool { return reflect.DeepEqual(s, other) }) {
			sequences = append(sequences, s)
		}
	}
	if len(sequences) == 0 {
		return nil, err
	}
	return sequences, nil
}

// symptom returns a crash or a hang, or else the part's first. What a case wants later may follow from a wrong result.
func (l *Log) symptom(outcome result.Result, part string) (Symptom, error) {
	first, found := lo.Find(l.symptoms, func(s Symptom) bool { return part == "" || result.Within(s.Part, part) })
	f, dies := lo.Find(outcome.Failures, func(f result.Failure) bool { return f.Kind.Status() != result.Fail })
	switch {
	case found && (!dies || part != "" && !result.Within(f.Part, part)):
		return first, nil
	case l.stopped != "":
		return first, errors.New(l.stopped)
	case !dies:
		return first, errors.New("the case judges this in its own code: it is no status, no answer to a query, and no data or text as the driver gave it")
	case len(l.calls) == 0:
		return first, errors.New("the case ends before its first call")
	case f.Kind == result.Hung && l.overlapped:
		return first, errors.New("the case makes calls on several threads, and one thread alone might hang on any driver")
	}
	last := len(l.calls) - 1
	where := lo.Ternary(l.calls[last].Returned, "after ", "in ") + l.calls[last].Name
	s := Symptom{Kind: Crash, Call: last, End: last + 1, Part: f.Part, Summary: "a crash " + where, Got: cmp.Or(f.Signal, "an exit"), Want: "that the calls return"}
	if f.Kind == result.Hung {
		s.Kind, s.Summary, s.Got = Hang, "a hang "+where, "no end"
	}
	return s, nil
}

// An extent is how many of the calls to keep.
type extent int

const (
	leastCalls  extent = iota // the symptom's call, and those that it depends on
	allCommands               // also each command and each wait, and those that they depend on
	allCalls
)

// A choice is some of the calls before a symptom.
type choice struct {
	*Log
	kept    map[int]bool
	unseen  []int         // kept calls whose needs are still to be added
	changes map[ID][]int  // the calls that change each object, and that no kept call has asked for yet
	given   map[int][]int // the calls that set the arguments of each launch or clone
}

// choose returns no calls, and no error, where the extent does not suit the symptom.
func (l *Log) choose(s Symptom, e extent) (Sequence, error) {
	end := s.End
	if s.Kind == WrongStatus || l.calls[s.Call].isQuery() {
		end = s.Call + 1
	}
	c := choice{Log: l, kept: map[int]bool{}, changes: map[ID][]int{}, given: map[int][]int{}}
	c.index(l.calls[:end])
	c.keep(s.Call)
	for _, id := range s.Objects {
		c.keep(l.objects[id].Maker)
	}
	if s.Kind == WrongStatus || l.calls[s.Call].isQuery() {
		c.keepHistory(s.Call)
	}
	for i, call := range l.calls[:end] {
		waits := call.Name == "clFinish" || call.Name == "clFlush" || call.Name == "clWaitForEvents" || call.Name == "clSetUserEventStatus"
		switch {
		case s.Kind == WrongOutput && call.IsLaunch() && s.From <= i && i <= s.Call && call.MustSucceed(),
			call.Signature() == nil && call.mayMatter(), // nothing says what an extension's function changes
			e == allCommands && (call.isCommand() || waits) && call.mayMatter(),
			e == allCalls && call.mayMatter():
			c.keep(i)
		}
	}
	c.addNeeds()
	serial := c.isSerial(s)
	dependsOnTiming := s.Block != 0 || s.Kind == WrongOutput || l.calls[s.Call].isQuery()
	if !serial && dependsOnTiming && waitsInOwnCode(l.calls[:s.Call]) {
		return Sequence{}, errors.New("the case waits for a callback or polls an event, and its calls alone might be too early on any driver")
	}
	if !serial && e == leastCalls {
		return Sequence{}, nil
	}
	return c.sequence(s, e == leastCalls || s.Kind == Crash || s.Kind == Hang)
}

// mayMatter reports whether a later call may depend on this one. One that failed may succeed on a right driver.
func (c Call) mayMatter() bool {
	return c.Returned && (c.Obstacle == "" || !c.isQuery() && (c.Status == cl.Success || c.Blamed))
}

// root returns the buffer whose storage a sub-buffer or an image shares, or else the object itself.
func (l *Log) root(id ID) ID {
	if o := l.objects[id]; o.Type == "cl_mem" || o.Type == Mapping {
		if parent, ok := lo.Find(l.calls[o.Maker].Objects(), func(other ID) bool { return l.objects[other].Type == "cl_mem" }); ok {
			return l.root(parent)
		}
	}
	return id
}

// index finds which calls change each object. A map counts, as the host may write, and an unmap needs it.
func (c *choice) index(calls []Call) {
	arguments := map[ID]map[uint64]int{} // by kernel, and then by index
	for i, call := range calls {
		kernel := cmp.Or(call.Arg("kernel").Object, call.Arg("source_kernel").Object)
		if call.IsLaunch() || call.Name == "clCloneKernel" {
			c.given[i] = slices.Collect(maps.Values(arguments[kernel]))
		}
		if !call.mayMatter() || call.Args == nil {
			continue
		}
		switch {
		case call.Name == "clCloneKernel":
			arguments[call.Makes] = maps.Clone(arguments[kernel])
		case strings.HasPrefix(call.Name, "clSetKernelArg") && (call.Status == cl.Success) != call.Blamed:
			arguments[kernel] = lo.Assign(arguments[kernel], map[uint64]int{call.Arg("arg_index").Word: i})
		}
		for _, id := range c.changedBy(i) {
			c.changes[c.root(id)] = append(c.changes[c.root(id)], i)
		}
	}
}

func (c *choice) changedBy(i int) (ids []ID) {
	call := c.calls[i]
	for n, p := range call.Signature().Params {
		switch {
		case p.Effect == clcall.Runs:
			ids = append(ids, c.argumentsOf(i)...)
		case p.Effect != "", p.Kind == clcall.Output:
			ids = append(ids, Call{Args: call.Args[n : n+1]}.Objects()...)
		}
	}
	return ids
}

// argumentsOf returns the objects that a launch's kernel has been given.
func (c *choice) argumentsOf(launch int) []ID {
	return lo.Compact(lo.Map(c.given[launch], func(i, _ int) ID { return c.calls[i].Arg("arg_value").Object }))
}

func (c *choice) keep(i int) {
	if i >= 0 && !c.kept[i] {
		c.kept[i], c.unseen = true, append(c.unseen, i)
	}
}

// addNeeds keeps the calls that made the objects of the kept ones, and those that changed them beforehand.
func (c *choice) addNeeds() {
	for len(c.unseen) > 0 {
		i := c.unseen[0]
		c.unseen = c.unseen[1:]
		for _, setter := range c.given[i] {
			c.keep(setter)
		}
		for _, id := range append(c.calls[i].Objects(), c.argumentsOf(i)...) {
			c.keep(c.objects[id].Maker)
			root := c.root(id)
			for ; len(c.changes[root]) > 0 && c.changes[root][0] < i; c.changes[root] = c.changes[root][1:] {
				c.keep(c.changes[root][0])
			}
		}
	}
}

// keepHistory keeps all that has been done with the objects of a call, since its status or its answer may depend on any
// of it: a program cannot be built again while it has a kernel, say.
func (c *choice) keepHistory(last int) {
	target := c.calls[last]
	subjects := lo.Keyify(lo.Filter(target.Objects(), func(id ID, _ int) bool {
		shared := c.objects[id].Type == "cl_context" || c.objects[id].Type == "cl_command_queue"
		return id > Device && (!shared || target.isQuery())
	}))
	made := map[ID]bool{}
	for i, call := range c.calls[:last] {
		// The binding sets such callbacks for its own ends.
		if call.isQuery() || call.Name == "clSetMemObjectDestructorCallback" || !call.MustSucceed() {
			continue
		}
		counts := strings.HasPrefix(call.Name, "clRetain") || strings.HasPrefix(call.Name, "clRelease")
		if slices.ContainsFunc(call.Objects(), func(id ID) bool { return lo.HasKey(subjects, id) || counts && made[id] }) {
			c.keep(i)
			for _, id := range append(call.Objects(), call.Makes) {
				made[id] = made[id] || c.objects[id].Maker == i
			}
		}
	}
}

func (c *choice) keptCalls() []Call {
	return lo.Map(slices.Sorted(maps.Keys(c.kept)), func(i, _ int) Call { return c.calls[i] })
}

// queues returns those that have commands, and have not been released.
func queues(calls []Call) (ids []ID) {
	for _, call := range calls {
		if call.Name == "clReleaseCommandQueue" {
			ids = lo.Without(ids, call.queue())
		} else if call.isCommand() && call.queue() != 0 && !slices.Contains(ids, call.queue()) {
			ids = append(ids, call.queue())
		}
	}
	return ids
}

// isGated reports whether a user event may still hold commands back after some calls.
func isGated(calls []Call) bool {
	count := func(name string) int {
		return lo.CountBy(calls, func(call Call) bool { return call.Name == name && call.MustSucceed() })
	}
	return count("clCreateUserEvent") > count("clSetUserEventStatus")
}

// isSerial reports whether the kept calls mean the same without the case's waits.
func (c *choice) isSerial(s Symptom) bool {
	calls, target := c.keptCalls(), c.calls[s.Call]
	used := lo.Uniq(lo.FilterMap(calls, func(call Call, _ int) (ID, bool) { return call.queue(), call.isCommand() && call.queue() != 0 }))
	// The host itself uses a mapping or an event's answer only after a wait.
	unawaited := func(call Call) bool {
		return c.objects[call.Makes].Type == Mapping && !call.Has("blocking") ||
			call.isQuery() && call.Arg("event").Object != 0 && call.Arg("param_name").Word != uint64(cl.EventCommandType)
	}
	if len(used) > 1 || len(used) == 1 && (!c.isInOrder(used[0]) || isGated(calls)) {
		return false
	}
	return !unawaited(target) && !slices.ContainsFunc(calls, unawaited)
}

// waitsInOwnCode reports whether a case may have waited for a command with no call that waits.
func waitsInOwnCode(calls []Call) bool {
	const leastPolls = 8 // more than a case asks that only checks a status now and then
	polls := map[ID]int{}
	for _, call := range calls {
		event := call.Arg("event").Object
		if call.Name == "clGetEventInfo" && call.Arg("param_name").Word == uint64(cl.EventCommandExecutionStatus) {
			polls[event]++
		}
		if call.Name == "clSetEventCallback" && call.MustSucceed() || polls[event] >= leastPolls {
			return true
		}
	}
	return false
}

func finish(queue ID) Call {
	arg := Arg{Value: clcall.Value{Kind: clcall.Handle, Type: "cl_command_queue", Name: "command_queue", Word: 1}, Object: queue}
	return Call{Name: "clFinish", Args: []Arg{arg}, Returned: true}
}

// sequence returns the kept calls. With await, it adds the waits that the symptom needs.
func (c *choice) sequence(symptom Symptom, await bool) (Sequence, error) {
	const longest = 5000
	if len(c.kept) > longest {
		return Sequence{}, fmt.Errorf("it takes over %d calls", longest)
	}
	s := Sequence{Objects: map[ID]Object{}, Symptom: symptom}
	wait := func(mustSucceed bool) {
		for _, queue := range lo.Ternary(await && !isGated(s.Calls), queues(s.Calls), nil) {
			call := finish(queue)
			call.Blamed = !mustSucceed
			s.Calls = append(s.Calls, call)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(c.kept)) {
		call := c.calls[i]
		if call.Obstacle != "" {
			return Sequence{}, fmt.Errorf("it depends on %s, which %s", call.Name, call.Obstacle)
		}
		if call.IsLaunch() && slices.ContainsFunc(c.argumentsOf(i), func(id ID) bool { return c.objects[id].Type == Allocation }) {
			return Sequence{}, errors.New("it depends on a kernel that takes shared virtual memory")
		}
		if symptom.Kind == WrongOutput && i == symptom.From {
			wait(true)
			s.Symptom.From = len(s.Calls)
		}
		if i == symptom.Call {
			s.Symptom.Call = len(s.Calls)
		}
		s.Calls = append(s.Calls, call)
		for _, id := range slices.Concat(call.Objects(), []ID{call.Makes}, symptom.Objects) {
			s.Objects[id] = c.objects[id]
		}
	}
	dies, last := symptom.Kind == Crash || symptom.Kind == Hang, s.Calls[len(s.Calls)-1]
	if !dies && symptom.Kind != WrongStatus && !last.isQuery() && lo.ContainsBy(lo.Values(s.Objects), func(o Object) bool { return o.Type == Allocation }) {
		return Sequence{}, errors.New("it depends on what shared virtual memory holds")
	}
	if dies || symptom.Kind != WrongStatus && last.isCommand() && !last.Has("blocking") {
		wait(!dies)
	}
	return s, nil
}
