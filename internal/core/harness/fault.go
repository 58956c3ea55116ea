package harness

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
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
	// SelfCheck is set on every run of a self-check, the one without a fault too. It makes buffers remember what the
	// host put in them, which tells the results from the rest.
	SelfCheck bool
	// ReadBack says which of the case's reads gets the changed bit, and Draw picks the place in it.
	ReadBack, Draw int
}

type faultState struct {
	readBacks int
	planted   bool
}

// dropLaunch enqueues a marker in place of a kernel, so that the launch's event and wait list still work.
func (c *Case) dropLaunch(args []icd.Arg) (uintptr, error) {
	c.update(func() { c.fault.planted = true })
	return icd.Call("clEnqueueMarkerWithWaitList", append([]icd.Arg{args[0]}, args[len(args)-3:]...)...)
}

// InSelfCheck reports whether the run is part of a self-check.
func (c *Case) InSelfCheck() bool { return c.setup.Fault.SelfCheck }

// InjectFault is given every result that the case reads, with what the host last knew that memory to hold. It plants
// a ChangeBit fault in a scalar that differs between the two and is not ignored. before and ignored may be nil.
func (c *Case) InjectFault(layout *cltype.Layout, data, before []byte, ignored func(offset int) bool) {
	if !c.InSelfCheck() || c.launches.Load() == 0 {
		return
	}
	var places []cltype.Lane
	for start := 0; start+layout.Size <= len(data); start += layout.Size {
		for _, lane := range layout.Lanes {
			at := start + lane.Offset
			written := before == nil || lane.Kind.Load(data[at:]) != lane.Kind.Load(before[at:])
			if written && (ignored == nil || !ignored(at)) {
				places = append(places, cltype.Lane{Kind: lane.Kind, Offset: at})
			}
		}
	}
	if len(places) == 0 {
		return
	}
	fault := c.setup.Fault
	var due bool
	c.update(func() {
		due = fault.Kind == ChangeBit && c.fault.readBacks == fault.ReadBack
		c.fault.readBacks++
		c.fault.planted = c.fault.planted || due
	})
	if !due {
		return
	}
	place := places[c.session.Rand(fmt.Sprint(c.name, fault.Draw)).IntN(len(places))]
	// An integer's top bit, or that of a float's exponent, takes any value beyond any tolerance.
	bit := place.Kind.TopBit()
	if place.Kind.IsFloat() {
		bit /= 2
	}
	place.Kind.Store(data[place.Offset:], place.Kind.Load(data[place.Offset:])^bit)
}
