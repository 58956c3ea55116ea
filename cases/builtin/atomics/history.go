package atomics

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// An update is one call on a cell: the value that it found, and the one that it must therefore have left.
type update struct {
	item                 int
	operand, found, left uint64
}

// A history is all that happened to one cell, in no particular order.
type history struct {
	kind           cltype.Kind
	initial, final uint64
	updates        []update
}

func (h history) check(blind bool) error {
	switch {
	case len(h.updates) == 0 && h.final != h.initial:
		return fmt.Errorf("no call was made on it, but it went from %s to %s", h.kind.Text(h.initial), h.kind.Text(h.final))
	case len(h.updates) == 0:
		return nil
	case blind:
		return h.checkStores()
	case len(h.updates) == 1:
		if u := h.updates[0]; u.found != h.initial || u.left != h.final {
			return fmt.Errorf("it held %s, and the operand was %s: the call returned %s and left %s%s", h.kind.Text(h.initial),
				h.kind.Text(u.operand), h.kind.Text(u.found), h.kind.Text(h.final), h.wanted(u))
		}
		return nil
	}
	return h.checkOrder()
}

func (h history) wanted(u update) string {
	if u.found != h.initial {
		return ", want the old value returned"
	}
	return ", want " + h.kind.Text(u.left)
}

// checkOrder looks for an order in which each update finds what the one before it left. With values as vertices and
// updates as edges that is an Eulerian trail. One exists exactly if each value is left as often as it is found, and
// every update can be reached from the initial value.
func (h history) checkOrder() error {
	type vertex struct {
		found, left int
		last        int // the latest update that found the value, counted from 1
	}
	ids := make(map[uint64]int, len(h.updates)+2)
	vertices := make([]vertex, 0, 2*len(h.updates)+2) // never grows, so pointers into it last
	at := func(value uint64) *vertex {
		id, ok := ids[value]
		if !ok {
			id, vertices = len(vertices), append(vertices, vertex{})
			ids[value] = id
		}
		return &vertices[id]
	}
	start, end := at(h.initial), at(h.final)
	start.left++
	end.found++
	type edge struct {
		from, to *vertex
		previous int // the update before it that found the same value
	}
	edges := make([]edge, len(h.updates))
	for i, u := range h.updates {
		from, to := at(u.found), at(u.left)
		edges[i] = edge{from, to, from.last}
		from.found, from.last = from.found+1, i+1
		to.left++
	}

	for i, e := range edges {
		if e.from.found > e.from.left {
			return fmt.Errorf("%s; in all it was found %d times and stored %d times: an update was lost, or a result is wrong",
				h.describe(i), e.from.found, e.from.left)
		}
	}
	if end.found > end.left {
		return fmt.Errorf("it ends as %s, which no order of its %d calls leaves", h.kind.Text(h.final), len(edges))
	}
	for pending := []*vertex{start}; len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for ; v.last != 0; v.last = edges[v.last-1].previous {
			pending = append(pending, edges[v.last-1].to)
		}
	}
	if i := slices.IndexFunc(edges, func(e edge) bool { return e.from.last != 0 }); i >= 0 {
		return fmt.Errorf("%s, which no order of the calls leads to", h.describe(i))
	}
	return nil
}

func (h history) describe(i int) string {
	u := h.updates[i]
	return fmt.Sprintf("it began as %s and had %d calls; that of work-item %d, with the operand %s, found %s",
		h.kind.Text(h.initial), len(h.updates), u.item, h.kind.Text(u.operand), h.kind.Text(u.found))
}

// checkStores judges calls that store and then load. Whoever's store a load sees, it sees the whole of it, and never
// the initial value.
func (h history) checkStores() error {
	stored := make(map[uint64]bool, len(h.updates))
	for _, u := range h.updates {
		stored[u.operand] = true
	}
	for i, u := range h.updates {
		if !stored[u.found] {
			return fmt.Errorf("%s after its store, which no call stored", h.describe(i))
		}
	}
	if !stored[h.final] {
		return fmt.Errorf("it ends as %s, which none of its %d calls stored", h.kind.Text(h.final), len(h.updates))
	}
	return nil
}
