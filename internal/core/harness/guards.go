package harness

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/utest/cl"
)

// minGuard is the least size of a guard zone in bytes. The device's alignment may make it larger.
const minGuard = 4096

// guards are the zones on each side of a buffer, which is then a sub-buffer of their parent.
type guards struct {
	parent  cl.Mem
	pattern []byte // what each zone holds
}

// createGuarded creates the buffer with guard zones and returns its contents. Where it has none, b.Mem stays zero, and
// the error says whether it should have had them.
func (b *Buffer) createGuarded(spec BufferSpec) ([]byte, error) {
	c, s := b.c, b.c.session
	zone := max(minGuard, s.Caps.BaseAddressAlign)
	const hostMemory = cl.MemUseHostPtr | cl.MemAllocHostPtr
	if spec.NoGuards || s.NoGuards || s.noSubBuffers || spec.Flags&hostMemory != 0 {
		return nil, nil
	}
	if uint64(spec.Size+2*zone) > s.Caps.MaxAllocation {
		c.Note("a buffer has no guard zones, since the device allows none so large")
		return nil, nil
	}
	whole := make([]byte, zone+spec.Size+zone)
	contents := whole[zone:][:spec.Size]
	c.fill(contents, spec)
	// Each buffer's zones differ, so that a copy which overruns both its source and its target shows.
	pattern := make([]byte, zone)
	c.fillPattern(pattern)
	var serial byte
	c.update(func() {
		c.guarded++
		serial = byte(c.guarded)
	})
	for i := range pattern {
		pattern[i] += 2*serial + 1
	}
	copy(whole, pattern)
	copy(whole[zone+spec.Size:], pattern)

	parent, err := cl.CreateBuffer(c.Context(), cl.MemReadWrite|cl.MemCopyHostPtr, len(whole), whole)
	Must(err)
	c.moveToDevice(parent)
	sub, err := cl.CreateSubBuffer(parent, spec.Flags&^cl.MemCopyHostPtr, zone, spec.Size)
	if err != nil {
		if c.lacksSubBuffers(parent, err) {
			s.noSubBuffers = true
			s.OnNotice(fmt.Sprintf("buffers have no guard zones, since the driver has no sub-buffers (%v)", err))
			err = nil
		}
		c.ReportCleanupError(parent.Release())
		return nil, err
	}
	b.Mem, b.guards, s.hadSubBuffers = sub, guards{parent, pattern}, true
	return contents, nil
}

// lacksSubBuffers tells a driver that has not implemented them yet from one that has failed to make one.
func (c *Case) lacksSubBuffers(parent cl.Mem, err error) bool {
	if c.session.hadSubBuffers || IsShortage(err) {
		return false
	}
	plainest, err := cl.CreateSubBuffer(parent, cl.MemReadWrite, 0, 1)
	if err == nil {
		c.ReportCleanupError(plainest.Release())
	}
	return err != nil
}

// moveToDevice gives a parent its memory on a device that has its own. Until then NVIDIA's driver allocates a
// sub-buffer apart, where an overrun misses the zones. The case's queue will not do: a user event may hold it up.
func (c *Case) moveToDevice(parent cl.Mem) {
	s := c.session
	if s.Caps.Kind&cl.DeviceTypeCPU != 0 {
		return
	}
	s.staging.Lock()
	defer s.staging.Unlock()
	if s.staging.queue == 0 {
		s.staging.queue = c.NewQueue()
	}
	c.ReportCleanupError(cl.EnqueueMigrateMemObjects(s.staging.queue, []cl.Mem{parent}, 0, nil, nil))
	c.ReportCleanupError(cl.Finish(s.staging.queue))
}

// An overrun is the damage to one zone.
type overrun struct {
	text  string
	first Sighting
}

// checkGuards describes each zone that has changed.
func (b *Buffer) checkGuards() (damage []overrun) {
	if b.guards.parent == 0 {
		return nil
	}
	want := b.guards.pattern
	got := make([]byte, len(want))
	for _, start := range []int{-len(want), b.Size} {
		if err := cl.EnqueueReadBuffer(b.c.Queue(), b.guards.parent, true, len(want)+start, got, nil, nil); err != nil {
			b.c.ReportCleanupError(err)
			break
		}
		if bytes.Equal(got, want) {
			continue
		}
		var changed []int
		for i := range got {
			if got[i] != want[i] {
				changed = append(changed, start+i)
			}
		}
		side := "after its end"
		if start < 0 {
			side = "before its start"
		}
		text := fmt.Sprintf("there are stores %s, in elements %d to %d", side,
			floorDiv(slices.Min(changed), b.Layout.Size), floorDiv(slices.Max(changed), b.Layout.Size))
		at := changed[0] - start
		damage = append(damage, overrun{text, Sighting{All: got, Offset: at, Size: 1, Allowed: [][]byte{want[at : at+1]}}})
		got = make([]byte, len(want))
	}
	return damage
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
