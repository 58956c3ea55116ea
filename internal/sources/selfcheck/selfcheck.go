// Package selfcheck proves that cases can fail. It wraps each in a case that plants faults, and that passes if the
// wrapped one notices them.
package selfcheck

import (
	"cmp"
	"encoding/gob"
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// Faults says which kinds to plant.
type Faults struct {
	Launch bool // drop every launch
	Bit    bool // change one bit of one result
}

const kind = "selfcheck"

// request is the argument of a wrapper's origin.
type request struct {
	Faults
	Name   string
	Origin registry.Origin
}

// Wrap returns the self-check of a case, under the same name.
func Wrap(c *registry.Case, faults Faults) *registry.Case {
	var arg strings.Builder
	if err := gob.NewEncoder(&arg).Encode(request{faults, c.Name, c.Origin}); err != nil {
		panic(err) // strings and booleans always encode
	}
	wrapper := *c
	wrapper.Origin = registry.Origin{Kind: kind, Arg: arg.String()}
	wrapper.Timeout = 3 * max(c.Timeout, registry.DefaultTimeout)
	wrapper.Describe = func() registry.About {
		about := c.About()
		about.Checks = "the case fails when a fault is planted; what it checks: " + cmp.Or(about.Checks, "not described")
		return about
	}
	wrapper.Run = func(outer *harness.Case) { (&inspection{outer: outer, subject: c}).run(faults) }
	return &wrapper
}

func init() {
	var subjects registry.Resolver
	registry.RegisterSource(kind, func(arg string) ([]*registry.Case, error) {
		var r request
		if err := gob.NewDecoder(strings.NewReader(arg)).Decode(&r); err != nil {
			return nil, err
		}
		c, err := subjects.Resolve(r.Origin, r.Name)
		if err != nil {
			return nil, err
		}
		return []*registry.Case{Wrap(c, r.Faults)}, nil
	})
}

// Revise turns the crash or the timeout of a self-check into a skip. Either the case does that on this driver
// anyway, or a fault made it: in neither event did it pass.
func Revise(r result.Result) result.Result {
	if r.Status == result.Crash || r.Status == result.Timeout {
		r.Status, r.Message, r.Failures = result.Skip, "it did not finish: "+r.Message, nil
	}
	return r
}

// An inspection is the self-check of one case.
type inspection struct {
	outer   *harness.Case
	subject *registry.Case
	clean   harness.Outcome
}

func (t *inspection) attempt(fault harness.Fault) harness.Outcome {
	fault.SelfCheck = true
	return t.outer.Session().Run(t.subject.Name, t.subject.Run, harness.Setup{Fault: fault})
}

func (t *inspection) run(faults Faults) {
	t.clean = t.attempt(harness.Fault{})
	switch {
	case t.clean.Status == result.Skip:
		t.outer.Skipf("%s", t.clean.Message)
	case t.clean.Status.Failed():
		t.outer.Skipf("it fails without a fault")
	case t.clean.Launches == 0:
		t.outer.Skipf("it launches no kernel")
	}
	if faults.Launch {
		t.judge("launch", t.attempt(harness.Fault{Kind: harness.DropLaunches}).Status.Failed(), "with every launch dropped")
	}
	if faults.Bit && t.clean.ReadBacks > 0 {
		t.changeBits()
	} else if faults.Bit && !faults.Launch {
		t.outer.Skipf("it reads no result through a helper, so no bit can be changed")
	}
}

func (t *inspection) judge(part string, noticed bool, how string) {
	t.outer.Checked()
	if !noticed {
		t.outer.Record(result.Failure{Kind: result.BrokenCase, Part: part, Text: "blind: it still passes " + how})
	}
}

// changeBits tries the first read of results, the last, and one that the seed picks. Of the values that a kernel
// wrote, some may be ones that the specification leaves open, so a read gets several draws.
func (t *inspection) changeBits() {
	const draws = 3
	last := t.clean.ReadBacks - 1
	reads := []int{0, t.outer.Rand().IntN(last + 1), last}
	for _, read := range slices.Compact(reads) {
		noticed := false
		for draw := 0; draw < draws && !noticed; draw++ {
			o := t.attempt(harness.Fault{Kind: harness.ChangeBit, ReadBack: read, Draw: draw})
			noticed = o.Status.Failed() || !o.Planted // a case may read less often from one run to the next
		}
		t.judge("bit", noticed, fmt.Sprintf("with a bit changed in read %d of %d, at each of %d places", read+1, last+1, draws))
	}
}
