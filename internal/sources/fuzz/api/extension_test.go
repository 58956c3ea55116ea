package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// Baselines and stored findings name sequences by their seed and their number.
func TestExtensionsChangeNoOtherSequence(t *testing.T) {
	const want = "525c923d92797e7d"
	sum := sha256.New()
	for index := range 300 {
		plain := draw(fullLimits(), 11, index, nil).text()
		fmt.Fprint(sum, plain)
		if index < 40 && draw(extendedLimits(8), 11, index, signatures("command-buffer usm-alloc")).text() != plain {
			t.Errorf("sequence %d depends on extensions that are left out", index)
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != want {
		t.Errorf("the sequences of a device without extensions have the digest %s, want %s", got, want)
	}
}

func TestASequenceWithoutExtensionsIsStoredAsBefore(t *testing.T) {
	const stored = `{"Limits":{"Memory":64,"Allocation":64},"Steps":[{"ID":16384,"Op":"buffer","Size":[8,0,0]},{"ID":32768,"Op":"fill-buffer","On":16384}]}`
	var s sequence
	if err := json.Unmarshal([]byte(stored), &s); err != nil {
		t.Fatal(err)
	}
	if got, want := modelOf(s.Limits, s.Steps).text(), "#1 buffer size=8\n#2 fill-buffer on=#1\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	again := string(lo.Must(json.Marshal(s)))
	if lo.SomeBy([]string{"Into", "CommandBuffers", "USM"}, func(field string) bool { return strings.Contains(again, field) }) {
		t.Error("it is stored as", again)
	}
}

// checkRecordings works out from the calls alone that no two commands of a command buffer race, as they are at the end.
func checkRecordings(t *testing.T, m *model) {
	before := map[*recorded]map[*recorded]bool{}
	calls := map[*commandBuffer][]*call{}
	for _, c := range lo.Filter(m.calls, func(c *call, _ int) bool { return c.recorded != nil }) {
		command, b := c.recorded, c.recorded.buffer
		waitsForAll := c.Op == "barrier" && len(command.waitList) == 0 || b.queue.inOrder() && m.CommandBuffers.Revision >= clext.Revision(7)
		before[command] = map[*recorded]bool{}
		for _, earlier := range calls[b] {
			if waitsForAll || earlier.Op == "barrier" || earlier.recorded.hasPoint && slices.Contains(command.waitList, earlier.recorded) {
				before[command] = lo.Assign(before[command], before[earlier.recorded], map[*recorded]bool{earlier.recorded: true})
			}
		}
		for _, earlier := range calls[b] {
			if !before[command][earlier.recorded] && command.conflictsWith(earlier.recorded.action) {
				t.Fatalf("%v races with %v in\n%s", command.id, earlier.ID, m.text())
			}
		}
		calls[b] = append(calls[b], c)
	}
}

func TestTheModelAsksOnlyWhatAnExtensionPromises(t *testing.T) {
	var (
		queue, unordered = Step{Op: "queue"}, Step{Op: "queue", Forms: []Form{outOfOrder}}
		buffer, finish   = Step{Op: "buffer", Size: [3]int{64}}, Step{Op: "finish"}
		kernel           = Step{Op: "kernel"}
		open             = Step{Op: "command-buffer"}
		finalize         = Step{Op: "finalize", On: id(1)}
		enqueue          = Step{Op: "enqueue-command-buffer", On: id(1)}
		// A mutable launch, #5, writes #2, and a fill that nothing orders with it writes #3.
		launching = func(more ...Step) []Step {
			return append([]Step{
				{Op: "command-buffer", Forms: []Form{mutable}},
				buffer, buffer, kernel,
				{Op: "launch", Into: id(1), From: id(4), On: id(2)},
				{Op: "fill-buffer", Into: id(1), On: id(3)},
				finalize,
			}, more...)
		}
		redirect, shift = Step{Op: "update", From: id(5), On: id(3)}, Step{Op: "update", From: id(5), On: id(2), Count: 2}
		gate, held      = Step{Op: "user-event"}, Step{Op: "enqueue-command-buffer", On: id(1), Wait: []ID{id(8)}}
		release         = Step{Op: "release", On: id(2)}
		shared, host    = Step{Op: "usm-alloc", Forms: []Form{sharedUSM}}, Step{Op: "usm-alloc", Forms: []Form{hostUSM}}
		touch, fill     = Step{Op: "touch-usm", On: id(1)}, Step{Op: "fill-usm", On: id(1)}
	)
	type sequence struct {
		limits Limits
		steps  []Step
	}
	at := func(revision int, steps ...Step) sequence { return sequence{extendedLimits(revision), steps} }
	but := func(s sequence, change func(*Limits)) sequence {
		change(&s.limits)
		return s
	}
	flagged, onOther := Step{Op: "command-buffer", Forms: []Form{simultaneous}}, Step{Op: "enqueue-command-buffer", On: id(1), Queue: id(3)}
	for name, f := range map[string]struct{ valid, refused sequence }{
		"no extension": {at(8, open), sequence{fullLimits(), []Step{open}}},
		"pending":      {at(8, open, finalize, enqueue, enqueue), at(7, open, finalize, enqueue, enqueue)},
		"the flag": {
			at(7, flagged, finalize, enqueue, enqueue),
			but(at(7, flagged), func(l *Limits) { l.CommandBuffers.Simultaneous = false }),
		},
		"not finalized": {at(8, open, finalize, enqueue), at(8, open, enqueue)},
		"another queue": {at(7, open, finalize, unordered, onOther), at(6, open, finalize, unordered, onOther)},
		"a required property": {
			at(8, open, finalize, queue, onOther),
			but(at(8, open), func(l *Limits) { l.CommandBuffers.Required = cl.QueueProfilingEnable }),
		},
		"an unsupported property": {
			at(8, open, finalize, unordered, onOther),
			but(at(8, open, finalize, unordered, onOther), func(l *Limits) { l.CommandBuffers.Supported = 0 }),
		},
		"the queue": {
			at(8, queue, Step{Op: "command-buffer", Queue: id(1)}, Step{Op: "barrier", Into: id(2)}, Step{Op: "finalize", On: id(2)}, Step{Op: "release", On: id(1)}),
			at(8, queue, Step{Op: "command-buffer", Queue: id(1)}, Step{Op: "release", On: id(1)}),
		},
		"an update that races":    {at(7, launching(redirect)...), at(6, launching(redirect)...)},
		"an update while pending": {at(8, launching(enqueue, shift)...), at(7, launching(enqueue, shift)...)},
		"an update that may wait": {
			at(8, launching(gate, held, Step{Op: "update", From: id(5), On: id(2), Count: 2, Forms: []Form{setByThread}})...),
			at(8, launching(gate, held, shift)...),
		},
		"an argument":               {at(8, launching(redirect, release)...), at(8, launching(release)...)},
		"a submission's argument":   {at(8, launching(enqueue, redirect, finish, release)...), at(8, launching(enqueue, redirect, release)...)},
		"the device's allocation":   {at(8, shared, touch), at(8, Step{Op: "usm-alloc"}, touch)},
		"no concurrent access":      {at(8, host, Step{Op: "marker"}, touch), at(8, shared, Step{Op: "marker"}, touch)},
		"a type that it lacks":      {at(8, host), but(at(8, host), func(l *Limits) { l.USM.Host = 0 })},
		"a free that need not wait": {at(8, host, fill, Step{Op: "blocking-free-usm", On: id(1)}), at(8, host, fill, Step{Op: "free-usm", On: id(1)})},
	} {
		if m := modelOf(f.valid.limits, numbered(f.valid.steps...)); len(m.steps) != len(f.valid.steps) {
			t.Errorf("%s: of a valid sequence the model keeps only\n%s", name, m.text())
		}
		if m := modelOf(f.refused.limits, numbered(f.refused.steps...)); len(m.steps) != len(f.refused.steps)-1 {
			t.Errorf("%s: the model should refuse the last step alone, and keeps\n%s", name, m.text())
		}
	}
}

func TestARecordedCommandIsBlamedUnderItsOwnName(t *testing.T) {
	var (
		open, buffer       = Step{Op: "command-buffer"}, Step{Op: "buffer", Size: [3]int{64}}
		enqueued, recorded = Step{Op: "fill-buffer", On: id(2)}, Step{Op: "fill-buffer", On: id(2), Into: id(1)}
	)
	for want, steps := range map[string][]Step{
		"fill-buffer":                      {open, buffer, enqueued},
		"recorded-fill-buffer":             {open, buffer, recorded},
		"fill-buffer+recorded-fill-buffer": {open, buffer, recorded, enqueued},
	} {
		if blamed, details := modelOf(extendedLimits(8), numbered(steps...)).signature(); blamed.String() != want || len(details) > 0 {
			t.Errorf("got %v/%v, want %s", blamed, details, want)
		}
	}
}

func TestTheReducerCutsARecordingDown(t *testing.T) {
	for _, construct := range []string{"update", "sync-point", "while-pending", "blocking-free-usm"} {
		fails := func(m *model) bool { return m.constructs[construct] }
		r := &reducer{tried: map[string]bool{}, firstFailing: func(candidates []*model) (int, error) {
			return slices.IndexFunc(candidates, fails), nil
		}}
		for index := 0; r.history == nil; index++ {
			if m := draw(extendedLimits(8), 2, index, signatures("times-over-16")); fails(m) && len(m.steps) < 100 {
				r.history = []*model{m}
			}
		}
		if err := r.reduce(t.Context()); err != nil {
			t.Fatal(err)
		}
		if best := r.best(); len(best.steps) > 8 {
			t.Errorf("%s is reduced only to\n%s", construct, best.text())
		}
	}
}
