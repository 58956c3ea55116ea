package harness

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// FaultKind is a way to make a right driver look wrong.
type FaultKind uint8

// The kinds of fault.
const (
	NoFault      FaultKind = iota
	DropLaunches           // no kernel runs
	ChangeBit              // one bit of one result changes on its way to the host
)

// A Fault is planted in a run of a case, to see that the case notices.
type Fault struct {
	Kind FaultKind
	// Trial is set on every run of a self-check, the one without a fault too. It makes buffers remember what the host
	// put in them, which tells the results from the rest.
	Trial bool
	// ReadBack says which of the case's reads gets the changed bit, and Draw picks the place in it.
	ReadBack, Draw int
}

type faultState struct {
	readBacks int
	planted   bool
	judged    func(m cl.Mem, offset int) bool
}

// dropLaunch enqueues a marker in place of a kernel, so that the launch's event and wait list still work.
func (c *Case) dropLaunch(args []icd.Arg) (uintptr, error) {
	c.update(func() { c.fault.planted = true })
	return icd.Call("clEnqueueMarkerWithWaitList", append([]icd.Arg{args[0]}, args[len(args)-3:]...)...)
}

// Judges tells a self-check which results have a verdict, by their byte offset. A changed bit goes only into those:
// not into an unspecified result, or one without a bound on its error.
func (c *Case) Judges(f func(m cl.Mem, offset int) bool) { c.update(func() { c.fault.judged = f }) }

// OnTrial reports whether the run is part of a self-check.
func (c *Case) OnTrial() bool { return c.setup.Fault.Trial }

// Tamper is given every result that the case reads from a memory object, with what the host last knew that object to
// hold, or nil. It plants a ChangeBit fault in a scalar that differs between the two.
func (c *Case) Tamper(m cl.Mem, layout *cltype.Layout, data, before []byte) {
	if !c.OnTrial() || c.launches.Load() == 0 {
		return
	}
	var places []cltype.Lane
	for start := 0; start+layout.Size <= len(data); start += layout.Size {
		for _, lane := range layout.Lanes {
			lane.Offset += start
			written := before == nil || lane.Kind.Load(data[lane.Offset:]) != lane.Kind.Load(before[lane.Offset:])
			if written && (c.fault.judged == nil || c.fault.judged(m, lane.Offset)) {
				places = append(places, cltype.Lane{Kind: lane.Kind, Offset: lane.Offset})
			}
		}
	}
	if len(places) == 0 {
		return
	}
	fault := c.setup.Fault
	if turn := locked(c, func() int { c.fault.readBacks++; return c.fault.readBacks - 1 }); fault.Kind != ChangeBit ||
		turn != fault.ReadBack {
		return
	}
	place := places[c.session.Rand(fmt.Sprint(c.name, fault.Draw)).IntN(len(places))]
	// An integer's top bit, or that of a float's exponent, takes any value beyond any tolerance.
	bit := place.Kind.TopBit()
	if place.Kind.IsFloat() {
		bit /= 2
	}
	place.Kind.Store(data[place.Offset:], place.Kind.Load(data[place.Offset:])^bit)
	c.update(func() { c.fault.planted = true })
}
