package api

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerPairs, "api") }

// A driver may merge a call with the one before it, drop it as needless, or give it what that one left behind. These cases
// make calls in pairs, with each relation between the two.
func registerPairs() {
	declare("pair/transfers", neighbouringTransfers, "_buffer_objects",
		"a transfer that goes on where the last one ended, on one side or on both, moves its own bytes")
	declare("pair/maps", overlappingMaps, "accessing-mapped-regions",
		"two maps for reading are both right, however their ranges lie to each other, and one outlasts the other")
	declare("pair/buffers", replacedBuffers, "clCreateBuffer",
		"a buffer of up to 4 MiB that is made straight after the release of one of its size has its own contents")
	declare("pair/markers_and_barriers", markersAndBarriers, "markers-barriers-waiting-for-events",
		"a marker waits, and a barrier holds later commands, whichever marker, barrier or read comes just before it")
	declare("pair/build_options", rebuildWithLongOptions, "clBuildProgram",
		"a program that is built again follows its new options, though they are long and differ from the last only at the end",
		utest.Needs(utest.Compiler), withKernel(utest.InlineKernel()))
}

func neighbouringTransfers(t *utest.T) {
	const size = 48
	q := t.Queue()
	// A read writes to the host's memory, and the others to dst.
	for _, form := range []struct {
		name    string
		enqueue func(src, dst *mirror, host []byte, from, to int, wait []cl.Event) error
	}{
		{"read", func(src, _ *mirror, host []byte, from, to int, wait []cl.Event) error {
			return cl.EnqueueReadBuffer(q, src.mem, false, from, host[to:][:size], wait, nil)
		}},
		{"write", func(src, dst *mirror, _ []byte, from, to int, wait []cl.Event) error {
			return cl.EnqueueWriteBuffer(q, dst.mem, false, to, src.want[from:][:size], wait, nil)
		}},
		{"copy", func(src, dst *mirror, _ []byte, from, to int, wait []cl.Event) error {
			return cl.EnqueueCopyBuffer(q, src.mem, dst.mem, from, to, size, wait, nil)
		}},
	} {
		t.IndependentPart(form.name, func() {
			sources := []*mirror{storage{}.create(t), storage{}.create(t)}
			// The second transfer is just after the first, just before it, in its place, or apart from it.
			const first = 4 * size
			places := []int{first + size, first - size, first, first + 3*size}
			for _, second := range lo.CrossJoin3([]int{0, 1}, places, places) {
				source, from, to := second.Unpack()
				dst, gate := storage{}.create(t), utest.CreateUserEvent(t)
				host := slices.Clone(dst.want)
				utest.Call(t, form.enqueue(sources[0], dst, host, first, first, []cl.Event{gate}))
				utest.Call(t, form.enqueue(sources[source], dst, host, from, to, nil))
				copy(dst.want[first:], sources[0].want[first:][:size])
				copy(dst.want[to:], sources[source].want[from:][:size])
				utest.SetUserEventStatus(t, gate, cl.Complete)
				utest.Finish(t)
				what := fmt.Sprintf("%d bytes from %d of source 0 to %[2]d, and then from %d of source %d to %d", size, first, from, source, to)
				if form.name == "read" {
					utest.Compare(t, "the host's memory after "+what, host, dst.want)
				} else {
					dst.verify(t, what)
				}
			}
		})
	}
}

func overlappingMaps(t *utest.T) {
	// Among the ranges between four bounds, one lies before, against, across, inside and on another, at either end.
	bounds := []int{8, 300, 1100, mirrorSize}
	var ranges []extent
	for i, start := range bounds {
		for _, end := range bounds[i+1:] {
			ranges = append(ranges, extent{start, end - start})
		}
	}
	for _, s := range storages {
		t.IndependentPart(s.name, func() {
			m := s.create(t)
			for _, pair := range lo.CrossJoin2(ranges, ranges) {
				mapBoth(t, m, []extent{pair.A, pair.B})
			}
		})
	}
}

// mapBoth gives the buffer new contents first, so that an earlier map's bytes cannot pass.
func mapBoth(t *utest.T, m *mirror, ranges []extent) {
	q := t.Queue()
	copy(m.want, randomBytes(t, len(m.want)))
	utest.Call(t, cl.EnqueueWriteBuffer(q, m.mem, true, 0, slices.Clone(m.want), nil, nil))
	maps := lo.Map(ranges, func(e extent, _ int) []byte {
		return utest.Must(cl.EnqueueMapBuffer(q, m.mem, true, cl.MapRead, e.offset, e.size, nil, nil))
	})
	check := func(i int, when string) {
		utest.Compare(t, fmt.Sprintf("of the maps of %v and of %v, number %d %s", ranges[0], ranges[1], i+1, when), maps[i], ranges[i].of(m.want))
	}
	check(0, "while both are open")
	check(1, "while both are open")
	closed := t.Rand().IntN(2)
	utest.Call(t, cl.EnqueueUnmapMemObject(q, m.mem, maps[closed], nil, nil))
	utest.Finish(t)
	// Of two maps with one address, the driver cannot tell which has ended.
	if hostapi.AddressOf(maps[0]) != hostapi.AddressOf(maps[1]) {
		check(1-closed, "after the other's end")
	}
	utest.Call(t, cl.EnqueueUnmapMemObject(q, m.mem, maps[1-closed], nil, nil))
	utest.Finish(t)
}

func replacedBuffers(t *utest.T) {
	for _, s := range storages {
		if s.flags&cl.MemCopyHostPtr == 0 || s.nested {
			continue
		}
		t.IndependentPart(s.name, func() {
			for size := 64; size <= int(min(4*mb, t.Caps().MaxAllocation)); size *= 16 {
				for round := range 3 {
					want := randomBytes(t, size)
					m := utest.Must(cl.CreateBuffer(t.Context(), s.flags, size, want))
					checkMem(t, fmt.Sprintf("buffer %d of %d bytes", round, size), t.Queue(), m, want)
					utest.Call(t, m.Release())
				}
			}
		})
	}
}

// A waitingCommand enqueues a command with a wait list.
type waitingCommand func(q cl.Queue, wait []cl.Event, event *cl.Event) error

func markersAndBarriers(t *utest.T) {
	source, done := storage{flags: cl.MemCopyHostPtr}.create(t), []cl.Event{completeEvent(t, t.Context())}
	read := func(q cl.Queue, wait []cl.Event, e *cl.Event) error {
		return cl.EnqueueReadBuffer(q, source.mem, false, 0, make([]byte, 4), wait, e)
	}
	for _, before := range []struct {
		name    string
		enqueue waitingCommand
		wait    []cl.Event
	}{
		{"read", read, nil},
		{"marker", cl.EnqueueMarkerWithWaitList, nil},
		{"marker_with_list", cl.EnqueueMarkerWithWaitList, done},
		{"barrier", cl.EnqueueBarrierWithWaitList, nil},
		{"barrier_with_list", cl.EnqueueBarrierWithWaitList, done},
	} {
		enqueue := func(q cl.Queue, e *cl.Event) error { return before.enqueue(q, before.wait, e) }
		t.IndependentPart("in_order_after_"+before.name, func() { synchronizeAfter(t, 0, read, enqueue) })
		if hasOutOfOrder(t) {
			t.IndependentPart("out_of_order_after_"+before.name, func() { synchronizeAfter(t, outOfOrder, read, enqueue) })
		}
	}
}

// synchronizeAfter has a queue for each of four commands that a user event must hold: a marker and a read behind a
// barrier, first through an earlier read, and then through their lists. Just before each comes another command.
func synchronizeAfter(t *utest.T, flags cl.QueueFlags, read waitingCommand, before func(cl.Queue, *cl.Event) error) {
	readBehindBarrier := func(q cl.Queue, wait []cl.Event, e *cl.Event) error {
		utest.Call(t, cl.EnqueueBarrierWithWaitList(q, wait, nil))
		return read(q, nil, e)
	}
	gate := utest.CreateUserEvent(t)
	var earlier, held []cl.Event
	for _, listed := range []bool{false, true} {
		for _, last := range []waitingCommand{cl.EnqueueMarkerWithWaitList, readBehindBarrier} {
			q, ofRead, ofLast := newQueue(t, flags), []cl.Event{gate}, []cl.Event(nil)
			if listed {
				ofRead, ofLast = ofLast, ofRead
			}
			earlier = append(earlier, eventOf(t, func(e *cl.Event) error { return read(q, ofRead, e) }))
			earlier = append(earlier, eventOf(t, func(e *cl.Event) error { return before(q, e) }))
			held = append(held, eventOf(t, func(e *cl.Event) error { return last(q, ofLast, e) }))
		}
	}
	openGate(t, gate, held...)
	utest.Call(t, cl.WaitForEvents(append(earlier, held...)...))
}

// rebuildWithLongOptions tells the builds apart by the kernel's name, since some drivers refuse a build after a launch.
func rebuildWithLongOptions(t *utest.T) {
	program, padding := newProgram(t, t.Context(), "kernel void NAME(void) {}\n"), repeated(400, "-D UNUSED_#=1 ")
	for _, name := range []string{"build_a", "build_b", "build_b_longer"} {
		buildAgain(t, program, padding+"-D NAME="+name)
		kernel, err := cl.CreateKernel(program, name)
		utest.Assertf(t, err == nil, "after a build whose options end with -D NAME=%s: %v", name, err)
		utest.Call(t, kernel.Release())
	}
}
