// Package workitem checks the work-item functions, with a case for each function and rule.
package workitem

import (
	"math"
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A function has either a value in each dimension, or just one.
type function struct {
	name         string
	perDimension func(w utest.WorkItem, l utest.Launch) [3]int
	beyond       int // for an index of 3 or more
	single       func(w utest.WorkItem) int
	since20      bool
	seesOffset   bool
}

// functions is in the order of the kernel's enumeration.
var functions = []function{
	{name: "get_global_size", beyond: 1, perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.GlobalSize }},
	{name: "get_global_id", seesOffset: true, perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.GlobalID }},
	{name: "get_local_size", beyond: 1, perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.LocalSize }},
	{name: "get_local_id", perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.LocalID }},
	{name: "get_num_groups", beyond: 1, perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.NumGroups }},
	{name: "get_group_id", perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.GroupID }},
	{name: "get_global_offset", seesOffset: true, perDimension: func(w utest.WorkItem, _ utest.Launch) [3]int { return w.Offset }},
	{name: "get_enqueued_local_size", beyond: 1, since20: true, perDimension: func(_ utest.WorkItem, l utest.Launch) [3]int {
		return [3]int(slices.Concat(l.Local, utest.Range{1, 1}))
	}},
	{name: "get_work_dim", single: func(w utest.WorkItem) int { return w.Dims }},
	{name: "get_global_linear_id", since20: true, seesOffset: true, single: func(w utest.WorkItem) int {
		return linear(w.GlobalID, w.GlobalSize) - linear(w.Offset, w.GlobalSize)
	}},
	{name: "get_local_linear_id", since20: true, single: func(w utest.WorkItem) int { return linear(w.LocalID, w.LocalSize) }},
}

func linear(id, size [3]int) int { return id[0] + size[0]*(id[1]+size[1]*id[2]) }

func (f function) answer(l utest.Launch, item int, index uint32) int {
	switch {
	case f.single != nil:
		return f.single(l.WorkItem(item))
	case index >= 3:
		return f.beyond
	}
	return f.perDimension(l.WorkItem(item), l)[index]
}

// A rule is one sentence of the specification: the launches and the indices that show it.
type rule struct {
	name     string
	launches []utest.Launch
	indices  func(dims int) []uint32
	applies  func(function) bool // nil for all
	needs    []utest.Requirement
	since20  bool
}

func launch(global, local utest.Range, offset ...int) utest.Launch {
	return utest.Launch{Global: global, Local: local, Offset: offset}
}

// Some drivers compile a kernel again for each local size, so there are few. The smallest come first, since a device
// that does not allow one skips the rest.
var (
	one, row, plane, block, wide = utest.Range{1, 1, 1}, utest.Range{3}, utest.Range{2, 3}, utest.Range{2, 3, 4}, utest.Range{32}

	plain = []utest.Launch{
		launch(one[:1], one[:1]), launch(one[:2], one[:2]), launch(one, one), launch(utest.Range{5, 2, 3}, one),
		launch(row, row), launch(utest.Range{21}, row), launch(utest.Range{10, 21}, plane),
		launch(block, block), launch(utest.Range{10, 21, 36}, block), launch(utest.Range{320}, wide),
	}
	// The same kernel is launched with one offset after another, and then without any.
	shifted = []utest.Launch{
		launch(utest.Range{21}, row, 1), launch(utest.Range{21}, row, 65537), launch(utest.Range{21}, row),
		launch(utest.Range{10, 21}, plane, 7, 100), launch(utest.Range{10, 21}, plane, 0, 5),
		launch(utest.Range{4, 9, 16}, block, 1, 2, 3), launch(utest.Range{4, 9, 16}, block, 0, 0, 1001),
		launch(utest.Range{4, 9, 16}, block, 0, 0, 0),
	}
	eachDims = []utest.Launch{
		launch(utest.Range{21}, row), launch(utest.Range{21}, row, 11), launch(utest.Range{10, 21}, plane, 7, 100),
		launch(utest.Range{4, 9, 16}, block, 1, 2, 3),
	}
	ragged = []utest.Launch{
		launch(utest.Range{22}, row), launch(utest.Range{2}, row), launch(utest.Range{5, 9}, plane, 7, 100),
		launch(utest.Range{5, 8, 11}, block), launch(utest.Range{4, 7, 3}, block, 1, 2, 3), launch(utest.Range{191}, wide),
	}
)

// straddling returns launches whose ids pass a power of two, in the first dimension and in the others.
func straddling(bits int) []utest.Launch {
	return []utest.Launch{
		launch(utest.Range{21}, row, 1<<bits-10), launch(utest.Range{4, 9, 16}, block, 1, 1<<bits+3, 1<<bits-5),
	}
}

func used(dims int) []uint32   { return []uint32{0, 1, 2}[:dims] }
func unused(dims int) []uint32 { return []uint32{0, 1, 2}[dims:] }

// beyond begins with the kernel's three literals. The others become 0 or 1 when they are narrowed or scaled.
func beyond(int) []uint32 {
	return []uint32{3, 4, math.MaxUint32, 5, 1 << 8, 1<<16 + 1, 1 << 30, 1 << 31}
}

func indexed(f function) bool    { return f.perDimension != nil }
func seesOffset(f function) bool { return f.seesOffset }

var rules = []rule{
	{name: "range", launches: plain, indices: used},
	{name: "offset", launches: shifted, indices: used},
	{name: "offset_31_bits", launches: straddling(31), indices: used, applies: seesOffset},
	{name: "offset_32_bits", launches: straddling(32), indices: used, applies: seesOffset, needs: []utest.Requirement{
		utest.Condition("a 64-bit size_t", func(c *cl.Caps) bool { return c.AddressBits == 64 }),
	}},
	{name: "unused_dimension", launches: eachDims[:3], indices: unused, applies: indexed},
	{name: "index_3_or_more", launches: eachDims[1:], indices: beyond, applies: indexed},
	{name: "non_uniform", launches: ragged, indices: used, since20: true},
}

func (f function) inLoop() utest.Case {
	l := launch(utest.Range{10, 21, 36}, block)
	return utest.PerWorkItem(func(w utest.WorkItem) [3]uint32 { return narrow(f.perDimension(w, l)) }, "workitem/query:loop_"+f.name, l)
}

func narrow(v [3]int) [3]uint32 { return [3]uint32{uint32(v[0]), uint32(v[1]), uint32(v[2])} }

// All the cases share two programs.
var group = utest.Group("builtin/work-item")

func init() { utest.RegisterLazily(registerFunctions, "builtin") }

func registerFunctions() {
	for id, f := range functions {
		for _, r := range rules {
			if r.applies == nil || r.applies(f) {
				utest.Register("builtin/"+f.name+"/"+r.name, query{id, f, r}.run, group, utest.Needs(r.needs...))
			}
		}
		if indexed(f) && !f.since20 {
			utest.Register("builtin/"+f.name+"/index_in_loop", f.inLoop(), group)
		}
	}
	utest.Register("builtin/get_local_size/chosen_by_driver", chosenByDriver, group)
}
