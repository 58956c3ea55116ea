package atomics

import (
	"github.com/oclutest/oclutest/utest"
)

// A variant is a memory order and a scope, numbered as in orders.h.
type variant struct {
	id         int32
	name       string
	needs      []string // features
	deviceWide bool     // work-items of different groups may share a cell
}

const deviceScope = "__opencl_c_atomic_scope_device"

var (
	// These programs are OpenCL C 1.2, whose atomics "are atomic for the device executing" them.
	legacyVariants = []variant{{deviceWide: true}}

	c11Variants = []variant{
		{0, "relaxed_work_group", nil, false},
		{1, "relaxed", []string{deviceScope}, true},
		{2, "acq_rel", []string{deviceScope, "__opencl_c_atomic_order_acq_rel"}, true},
		{3, "seq_cst", []string{deviceScope, "__opencl_c_atomic_order_seq_cst"}, true},
	}

	spaces = []string{"global", "local"}
)

// eachVariant runs f as a part for each address space, and in that for each variant that has a name.
func eachVariant(t *utest.T, variants []variant, f func(inLocal bool, v variant)) {
	for _, space := range spaces {
		for _, v := range variants {
			name := space
			if v.name != "" {
				name += "/" + v.name
			}
			t.IndependentPart(name, func() {
				for _, feature := range v.needs {
					utest.Require(t, utest.Feature(feature))
				}
				f(space == "local", v)
			})
		}
	}
}

// groupSize is also the number of cells that a group has to itself: GROUP_CELLS in frame.h.
const groupSize = 32

// A form is how the kernel makes the call, numbered as in frame.h.
type form int32

const (
	each      form = iota
	uniform        // on the group's first cell, an address that the compiler knows to be the same for all
	discarded      // many times over, without using the result
)

// A pattern says who contends with whom.
type pattern struct {
	name           string
	groups, rounds int
	form           form
	shared         bool                      // all groups use the first group's cells
	cell           func(item, round int) int // among the group's, by local id
	alone          bool                      // one call on each cell
	everyOrder     bool                      // in every variant, and not only the usual one
}

func firstCell(int, int) int { return 0 }

// A GPU loses updates between neighbours, which run in step. A CPU loses them between groups, and only if they run
// for long enough to overlap.
var patterns = []pattern{
	{name: "a cell each", groups: 48, rounds: 1, alone: true, everyOrder: true, cell: func(item, _ int) int { return item }},
	{name: "16 neighbours to a cell", groups: 8, rounds: 4, everyOrder: true, cell: func(item, round int) int { return item/16*4 + round }},
	{name: "a group to a cell", groups: 4, rounds: 6, form: uniform, cell: firstCell},
	{name: "a group to a cell, results unused", groups: 4, rounds: 2, form: discarded, cell: firstCell},
	{name: "all groups on 32 cells", groups: 64, rounds: 1, shared: true, everyOrder: true, cell: func(item, _ int) int { return item }},
	{name: "all groups on one cell", groups: 64, rounds: 8, shared: true, form: uniform, cell: firstCell},
	{name: "all groups on one cell, results unused", groups: 64, rounds: 1, shared: true, form: discarded, cell: firstCell},
}

// repeats is odd, so that the calls of xor do not cancel.
const repeats = 63

func (p pattern) suits(op operation, inLocal bool, v variant, usual bool) bool {
	switch {
	case op.alone:
		return p.alone && usual
	case p.shared && (inLocal || !v.deviceWide), p.form == discarded && !op.commutes:
		return false
	}
	return usual || p.everyOrder
}
