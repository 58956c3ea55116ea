package utest

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/oclutest/oclutest/internal/core/harness"
)

// A Launch is the shape of an NDRange. Local needs a size for each dimension of Global; Offset may be nil.
type Launch struct {
	Global, Local, Offset Range
}

// String returns a name such as "4x4in2x2+1x0", fit for a part.
func (l Launch) String() string {
	join := func(r Range) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(r), "[]"), " ", "x") }
	name := join(l.Global) + "in" + join(l.Local)
	if l.Offset != nil {
		name += "+" + join(l.Offset)
	}
	return name
}

// A WorkItem holds what the work-item functions must return. In a dimension that the launch does not use, a size
// is 1 and an id 0.
type WorkItem struct {
	Dims                             int
	GlobalID, LocalID, GroupID       [3]int
	GlobalSize, LocalSize, NumGroups [3]int
	Offset                           [3]int
}

// WorkItem returns the work-item with a linear index, counted with the first dimension fastest. Where the local size
// does not divide the global size, the last group is smaller.
func (l Launch) WorkItem(index int) WorkItem {
	w := WorkItem{Dims: len(l.Global)}
	for d := range 3 {
		global, local := 1, 1
		if d < w.Dims {
			global, local = l.Global[d], l.Local[d]
		}
		if d < len(l.Offset) {
			w.Offset[d] = l.Offset[d]
		}
		id := index % global
		index /= global
		w.GlobalID[d], w.LocalID[d], w.GroupID[d] = id+w.Offset[d], id%local, id/local
		w.GlobalSize[d], w.NumGroups[d] = global, (global+local-1)/local
		w.LocalSize[d] = min(local, global-id/local*local)
	}
	return w
}

// PerWorkItem makes a case in which each work-item's result depends only on its ids and the launch's sizes. Each
// launch is a part. The kernel, named as for [Unary], takes one buffer and stores one R at the work-item's linear
// index: its global id less the offset, with the first dimension fastest.
func PerWorkItem[R any](ref func(WorkItem) R, kernel string, launches ...Launch) Case {
	about := func() About { return aboutShape(kernel, reflect.TypeFor[R]()) }
	return Case{about: about, run: func(t *T, s *settings) {
		if s.domain != nil {
			t.harness().Warnf("Where does nothing for a PerWorkItem case, which has no inputs")
		}
		requireTypes(t, layoutOf[R]())
		createNamedKernel(t, kernel)
		for _, l := range launches {
			if len(l.Local) != len(l.Global) || l.Local.Items() <= 0 {
				harness.Stopf("a launch needs a local size for each dimension: Global is %v and Local is %v", l.Global, l.Local)
			}
			t.Part(l.String(), func() { checkLaunch(t, ref, l, s.tolerance) })
		}
	}}
}

func checkLaunch[R any](t *T, ref func(WorkItem) R, l Launch, tolerance Tolerance) {
	want := make([]R, l.Global.Items())
	for i := range want {
		want[i] = ref(l.WorkItem(i))
	}
	results := CreateOutput(t, want)
	SetArg(t, 0, results)
	NDRange(t, l.Global, l.Local, Offset(l.Offset...))
	Comparison[R]{
		What: "result", Got: ReadBuffer(t, results), Want: want, Tolerance: tolerance,
		Inputs: func(i int) []Input {
			w := l.WorkItem(i)
			return []Input{{"id", fmt.Sprint(w.GlobalID[:w.Dims])}}
		},
	}.Check(t)
}
