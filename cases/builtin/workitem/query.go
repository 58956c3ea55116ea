package workitem

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The ways in which the index reaches the function. Compilers fold each by another path.
const (
	literal = iota
	uniform
	perItem
)

// A query is one function under one rule.
type query struct {
	id       int
	function function
	rule     rule
}

func (q query) run(t *utest.T) {
	var options string
	if q.function.since20 || q.rule.since20 {
		utest.Require(t, utest.CVersion(2, 0))
		options = t.Caps().Std()
	}
	if q.rule.since20 && !grouping.NonUniform(t) {
		t.Skipf("needs non-uniform work-groups")
	}
	if !indexed(q.function) {
		utest.KernelInit(t, "workitem/query", "query", options)
		for _, l := range q.rule.launches {
			q.check(t, l, literal, 0)
		}
		return
	}
	beyond := q.rule.indices(1)[0] >= 3
	if beyond {
		utest.SkipVia(t, utest.ViaSPIRV) // llvm-spirv leaves out the test of the index
	}
	for form, name := range []string{literal: "literal", uniform: "uniform", perItem: "per_item"} {
		t.IndependentPart(name, func() {
			// Only this form has the literals that are out of range, on which a compiler may crash.
			utest.KernelInit(t, "workitem/query", lo.Ternary(beyond && form == literal, "query_beyond", "query"), options)
			for _, l := range q.rule.launches {
				indices := q.rule.indices(len(l.Global))
				if form == perItem {
					q.check(t, l, form, indices...)
					continue
				}
				for i, index := range indices {
					if form == uniform || i < 3 {
						q.check(t, l, form, index)
					}
				}
			}
			if beyond {
				t.Suspect("a work-item function's result for a dimension of 3 or more")
			}

		})
	}
}

// check launches the kernel, whose work-items take the indices in turn.
func (q query) check(t *utest.T, l utest.Launch, form int, indices ...uint32) {
	want := make([]uint64, l.Global.Items())
	for i := range want {
		want[i] = uint64(q.function.answer(l, i, indices[i%len(indices)]))
	}
	out := utest.CreateOutput(t, want)
	offset, size := describe(l)
	utest.SetArgs(t, out, offset, size, utest.CreateBufferFrom(t, cl.MemReadOnly, indices), int32(len(indices)),
		int32(q.id), int32(form))
	utest.NDRange(t, l.Global, l.Local, utest.Offset(l.Offset...))
	call := q.function.name + "()"
	if indexed(q.function) {
		call = fmt.Sprintf("%s(%v)", q.function.name, indices[0])
	}
	if len(indices) > 1 {
		call = fmt.Sprintf("%s of %v in turn", q.function.name, indices)
	}
	utest.CheckBuffer(t, fmt.Sprintf("%s, launch %v", call, l), out, want)
}

// describe returns the arguments from which a work-item finds its place in the results.
func describe(l utest.Launch) (offset cl.Vec4[uint64], size cl.Vec4[uint32]) {
	w := l.WorkItem(0)
	for d := range 3 {
		offset[d], size[d] = uint64(w.Offset[d]), uint32(w.GlobalSize[d])
	}
	size[3] = uint32(w.Dims)
	return offset, size
}

// chosenByDriver gives no local size. Any will do that divides the range and that the device allows, and the other
// functions must agree with it.
func chosenByDriver(t *utest.T) {
	type record struct{ LocalSize, LocalID, NumGroups, GroupID [3]uint32 }

	utest.CreateKernelFromFile(t, "workitem/query", "grouping")
	for _, global := range []utest.Range{{8209}, {12288}, {30, 49}, {12, 10, 14}} {
		l := utest.Launch{Global: global, Local: slices.Clone(global), Offset: utest.Range{5, 6, 7}[:len(global)]}
		out := utest.CreateBuffer[record](t, cl.MemWriteOnly, global.Items())
		offset, size := describe(l)
		utest.SetArgs(t, out, offset, size)
		utest.NDRange(t, global, nil, utest.Offset(l.Offset...))
		got := utest.ReadBuffer(t, out)
		for d := range global {
			n := int(got[0].LocalSize[d])
			utest.Assertf(t, n > 0 && global[d]%n == 0, "get_local_size(%d) is %d, which does not divide the range %v", d, n, global)
			l.Local[d] = n
		}
		utest.Expectf(t, l.Local.Items() <= t.Caps().MaxWorkGroupSize,
			"the local size is %v, and the device allows %d work-items", l.Local, t.Caps().MaxWorkGroupSize)
		want := make([]record, len(got))
		for i := range want {
			w := l.WorkItem(i)
			want[i] = record{narrow(w.LocalSize), narrow(w.LocalID), narrow(w.NumGroups), narrow(w.GroupID)}
		}
		utest.Compare(t, fmt.Sprint("launch ", l), got, want)
	}
}
