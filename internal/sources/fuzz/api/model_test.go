package api

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest/cl"
)

// fullLimits are those of a device that has every feature.
func fullLimits() Limits {
	l := Limits{
		Version: cl.MakeVersion(3, 0), Compiler: true, Linker: true, Int64: true, NativeCalls: true, Writes3D: true,
		QueueFlags: cl.QueueOutOfOrderExecModeEnable | cl.QueueProfilingEnable,
		SVM:        cl.DeviceSVMCoarseGrainBuffer | cl.DeviceSVMFineGrainBuffer,
		Memory:     16 << 30, Allocation: 8 << 30, Alignment: 128, Group: [3]int{256, 256, 64},
		LocalMemory: 32 << 10, ConstantBuffer: 64 << 10, Parameters: 1024, Printing: 1 << 20,
		ConstantArgs: 8, ImageArgs: 128, Samplers: 16, PitchAlignment: 32,
		ImageExtent: map[cl.MemObjectType][3]int{
			cl.MemObjectImage1D: {8192, 1, 1}, cl.MemObjectImage1DBuffer: {65536, 1, 1}, cl.MemObjectImage1DArray: {8192, 2048, 1},
			cl.MemObjectImage2D: {8192, 8192, 1}, cl.MemObjectImage2DArray: {8192, 8192, 2048}, cl.MemObjectImage3D: {2048, 2048, 2048},
		},
	}
	for _, imageType := range imageTypes {
		for _, format := range exactFormats() {
			l.Images = append(l.Images, ImageKind{imageType, format})
		}
	}
	return l
}

// extendedLimits are fullLimits with the extensions, at a revision of command buffers.
func extendedLimits(revision int) Limits {
	l := fullLimits()
	l.CommandBuffers = clext.CommandBufferLimits{Revision: clext.Revision(revision), Supported: l.QueueFlags, Simultaneous: true, Mutable: true}
	l.USM = clext.USMLimits{Host: clext.CanAccess | clext.CanAccessConcurrently, Device: clext.CanAccess, Shared: clext.CanAccess}
	return l
}

func signatures(text string) []fuzz.Signature {
	return lo.Map(strings.Fields(text), func(s string, _ int) fuzz.Signature { return fuzz.ParseSignature(s) })
}

func TestASeedGivesOneSequenceWhichAWorkerCanRebuild(t *testing.T) {
	for index := range 60 {
		m := draw(extendedLimits(8), 7, index, nil)
		var sent sequence
		if err := json.Unmarshal(lo.Must(json.Marshal(sequence{Limits: m.Limits, Steps: m.steps})), &sent); err != nil {
			t.Fatal(err)
		}
		if again := draw(extendedLimits(8), 7, index, nil); again.text() != m.text() {
			t.Errorf("sequence %d differs when it is drawn again", index)
		}
		if rebuilt := modelOf(sent.Limits, sent.Steps); rebuilt.text() != m.text() {
			t.Errorf("sequence %d was\n%s\nand is rebuilt as\n%s", index, m.text(), rebuilt.text())
		}
	}
}

func TestEveryOperationAndFormIsDrawn(t *testing.T) {
	missing := []string{
		"bytes-over-16M", "offset-over-2G", "times-over-256", "events-over-256", "parameters-over-16", "rebuild",
		"while-pending", "update-while-pending", "other-queue", "sync-points-over-1", "release-command-buffer", "usm-argument",
	}
	for _, name := range recordable {
		missing = append(missing, "recorded-"+name)
	}
	for _, op := range operations() {
		missing = append(append(missing, op.name), lo.Map(op.forms, func(f Form, _ int) string { return string(f) })...)
	}
	drawn := map[string]bool{}
	for index := range 3000 { // a name that IsConstruct lacks may be rarer than any of those
		m := draw(extendedLimits(8), 1, index, nil)
		missing = slices.DeleteFunc(missing, func(name string) bool { return m.constructs[name] })
		maps.Copy(drawn, m.constructs)
	}
	for name := range drawn {
		if !(Kind{}).IsConstruct(name) || (Kind{}).IsConstruct(name+"q") {
			t.Errorf("--without refuses %s, or takes it with a letter more", name)
		}
	}
	if len(missing) > 0 {
		t.Error("never drawn:", lo.Uniq(missing))
	}
}

func TestASequenceKeepsToItsDeviceAndSteersRoundSignatures(t *testing.T) {
	poor := Limits{Version: cl.MakeVersion(1, 2), Memory: 4 << 20, Allocation: 1 << 20, Alignment: 64, Group: [3]int{1, 1, 1}}
	without := signatures("sub-buffer+copy-rect non-blocking bytes-over-4K+fill-buffer")
	lacking := signatures("image sampler svm-alloc usm-alloc command-buffer kernel program native-kernel out-of-order profiling with-properties size-over-1M")
	for index := range 150 {
		m := draw(poor, 3, index, without)
		if s, ok := lo.Find(slices.Concat(without, lacking), m.hasAll); ok || m.allocated > poor.Memory {
			t.Fatalf("sequence %d takes %d bytes, or has %v:\n%s", index, m.allocated, s, m.text())
		}
	}
}

// checkOrder works out what precedes what from the calls alone, by the rules of the specification, with nothing of the
// model's sets.
func checkOrder(t *testing.T, m *model) {
	type set = map[*command]bool
	var (
		before                   = map[*command]set{}
		inQueue                  = map[*queue][]*command{}
		ended, flushed, isWaited = set{}, set{}, set{}
		accesses                 []access
		submissions              = map[*commandBuffer][]*command{}
	)
	include := func(s set, commands ...*command) {
		for _, e := range commands {
			s[e] = true
			for earlier := range before[e] {
				s[earlier] = true
			}
		}
	}
	flush := func(q *queue) {
		for _, e := range inQueue[q] {
			flushed[e] = true
		}
	}
	for _, c := range m.calls {
		for _, q := range c.flushes {
			flush(q)
		}
		for _, user := range c.setByThread {
			delete(isWaited, user)
		}
		e, q := c.command, m.firstQueue
		if c.Queue != 0 {
			q = m.objects[m.resolve(c.Queue)].(*queue)
		}
		on := m.events[m.resolve(c.On)]
		switch c.Op {
		case "user-event":
			isWaited[e] = true
		case "set-user-event":
			delete(isWaited, on)
		case "event-set-by-callback":
			before[e] = set{}
			include(before[e], m.events[m.resolve(c.From)])
		case "flush":
			flush(q)
		case "finish":
			flush(q)
			include(ended, inQueue[q]...)
		case "wait":
			for _, id := range append(m.withRepetitions(c.Wait), lo.Compact([]ID{c.On})...) {
				include(ended, m.events[m.resolve(id)])
			}
		case "blocking-free-usm":
			for _, a := range accesses {
				if a.view == m.objects[m.resolve(c.On)] {
					include(ended, a.by)
				}
			}
		case "release":
			if released, ok := m.objects[m.resolve(c.On)].(*queue); ok {
				flush(released)
			}
			if len(isWaited) > 0 {
				t.Fatalf("%v comes while a user event is unset", c.Step)
			}
		}
		if e != nil && e.queue != nil {
			before[e] = set{}
			include(before[e], c.waitList...)
			waitsForAll := q.inOrder() || len(c.waitList) == 0 && (c.Op == "marker" || c.Op == "barrier")
			include(before[e], lo.Filter(inQueue[q], func(earlier *command, _ int) bool { return waitsForAll || earlier.kind == cl.CommandBarrier })...)
			inQueue[q] = append(inQueue[q], e)
			for _, other := range c.waitList {
				if !other.hasEvent || other.queue != nil && other.queue != q && !flushed[other] {
					t.Fatalf("%v waits for %v, which has no event or is not flushed", c.Step, other.id)
				}
			}
			for _, a := range c.accesses {
				for _, earlier := range accesses {
					conflicts := a.memory == earlier.memory && a.overlaps(earlier.span) && (a.writes || earlier.writes)
					if conflicts && earlier.by != e && !before[e][earlier.by] && !ended[earlier.by] {
						t.Fatalf("%v races with %v", c.Step, earlier.by.id)
					}
				}
				a.by = e
				accesses = append(accesses, a)
			}
			if c.Op == "enqueue-command-buffer" {
				b := m.objects[m.resolve(c.On)].(*commandBuffer)
				for _, earlier := range submissions[b] {
					if !ended[earlier] && !b.simultaneous && (!before[e][earlier] || m.CommandBuffers.Revision < clext.Revision(8)) {
						t.Fatalf("%v is a simultaneous use with %v", c.Step, earlier.id)
					}
				}
				submissions[b] = append(submissions[b], e)
			}
			switch blocks := slices.Contains(operationNamed(c.Op).forms, nonBlocking) && !c.has(nonBlocking); {
			case blocks && strings.HasSuffix(c.Op, "-usm"):
				include(ended, e)
			case blocks:
				flush(q)
				if strings.HasPrefix(c.Op, "read") || strings.HasPrefix(c.Op, "map") {
					include(ended, e)
				}
			}
		}
		for user := range isWaited {
			if ended[user] {
				t.Fatalf("%v blocks for ever on %v", c.Step, user.id)
			}
		}
		for _, done := range c.nowDone {
			if !ended[done] {
				t.Fatalf("%v is checked after %v, which does not wait for it", done.id, c.Step)
			}
		}
	}
	if e, ok := lo.Find(m.commands, func(e *command) bool { return e.queue != nil && !ended[e] }); ok {
		t.Fatalf("the sequence ends before %v has", e.id)
	}
}

func TestNoSequenceHasARaceOrADeadlockHoweverItIsCut(t *testing.T) {
	for index := range 300 {
		whole, d := draw(extendedLimits(5+index%4), 5, index, signatures("times-over-16")), diceFor(6, index)
		from := d.IntN(len(whole.steps) + 1)
		cut := modelOf(whole.Limits, without(whole.steps, from, min(len(whole.steps), from+d.upTo(8))))
		for _, m := range []*model{whole, cut} {
			m.end()
			checkOrder(t, m)
			checkRecordings(t, m)
		}
	}
}

func TestPagesHoldWhatAFlatArrayWould(t *testing.T) {
	const size = 3*pageSize + 100
	d, m := diceFor(1, 1), &memory{size: size}
	flat := values{data: make([]byte, size), undefined: bytes.Repeat([]byte{1}, size)}
	for i := range 600 {
		extent := d.split(d.upTo(size/4), [3]int{size, 30, 30})
		b := boxAt(Place{Padding: [2]int{d.gap(extent[0]), d.gap(1)}}, extent, 1)
		b.offset = d.gap(size - b.span().size)
		switch {
		case b.span().end() > size:
		case i%10 == 0:
			m.undefine(b.span())
			flat.undefine(b.offset, b.span().size)
		case i%2 == 0:
			data := newData(b.size(), i)
			m.store(b, values{data: data})
			for packed, offset := range b.rows() {
				copy(flat.data[offset:], data[packed:][:extent[0]])
				clear(flat.undefined[offset:][:extent[0]])
			}
		default:
			got, want, undefined := m.load(b), b.pack(flat.data), b.pack(flat.undefined)
			for at := range want {
				if got.isDefined(at, 1) != (undefined[at] == 0) || undefined[at] == 0 && got.data[at] != want[at] {
					t.Fatalf("round %d: byte %d of %+v differs", i, at, b)
				}
			}
		}
	}
}

func TestTheModelRefusesWhatTheSpecificationLeavesOpen(t *testing.T) {
	var (
		user     = Step{Op: "user-event"}
		twoKinds = Step{Op: "program", Size: [3]int{0, 1}}
		version2 = fullLimits()
	)
	version2.Version = cl.MakeVersion(2, 0)
	for name, f := range map[string]struct {
		limits Limits
		before []Step
		last   Step
	}{
		"a link's releases":           {fullLimits(), []Step{twoKinds, user}, Step{Op: "link", From: id(1)}},
		"a failed event's releases":   {fullLimits(), []Step{user}, Step{Op: "failed-event"}},
		"the other kernels' releases": {fullLimits(), []Step{twoKinds, {Op: "build", On: id(1)}, user}, Step{Op: "kernel", From: id(1), Forms: []Form{withAllKernels}}},
		"a callback after a failure":  {fullLimits(), nil, Step{Op: "failed-event", Forms: []Form{failedBefore, withCallback}}},
		"the times of a free": {
			version2,
			[]Step{{Op: "queue", Forms: []Form{profiling}}, {Op: "svm-alloc"}, {Op: "enqueue-free-svm", Queue: id(1), List: []ID{id(2)}}, {Op: "wait", On: id(3)}},
			Step{Op: "profile", On: id(3)},
		},
	} {
		if m := modelOf(f.limits, numbered(append(f.before, f.last)...)); len(m.steps) != len(f.before) {
			t.Errorf("%s: the model keeps\n%s", name, m.text())
		}
	}
}

func TestEachDefinitionHasItsSpace(t *testing.T) {
	m := modelOf(fullLimits(), numbered(Step{Op: "program"}, Step{Op: "link", From: id(1), Count: 1}))
	if options := find[*program](m, id(1)).options; strings.Count(options, "-D ") != 3 {
		t.Error("the options are", options)
	}
}

func TestLinesMayBeMixedAndNotLostOrChanged(t *testing.T) {
	for text, want := range map[string][2]int{
		"<1 22>\n<0 33>\n":          {-1, 0},
		"<1 <0 33>\n22>\n":          {-1, 0},
		"warning\n<0 33>\n<1 22>\n": {-1, 0},
		"<0 33>\n<1 22>\n<1 22>\n":  {-1, 1},
		"<0 33>\n":                  {1, 0},
		"<0 33>\n<1 24>\n":          {1, 0},
		"<0 22>\n<1 33>\n":          {0, 0},
	} {
		p := printed{lines: map[string]int{}}
		p.add([]byte(text[:3]))
		p.add([]byte(text[3:]))
		if got := [2]int{p.claim([]string{"<0 33>\n", "<1 22>\n"}), p.extraLines()}; got != want {
			t.Errorf("%q: the missing line and the extra lines are %v, want %v", text, got, want)
		}
	}
}

func TestSteeringRoundStatusesLeavesTheRestOfASequence(t *testing.T) {
	whole, steered := draw(fullLimits(), 1, 0, nil), draw(fullLimits(), 1, 0, signatures("statuses"))
	if rest, ok := strings.CutPrefix(whole.text(), steered.text()); !ok || !strings.HasSuffix(rest, " statuses\n") || strings.Count(rest, "\n") != 1 {
		t.Errorf("the sequence is\n%s\nand without the check\n%s", whole.text(), steered.text())
	}
}
