package collective

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The answers of the kernel in queries.cl, in the order of its buffers.
const (
	idAnswer = iota
	laneAnswer
	sizeAnswer
	mostAnswer
	countAnswer
	enqueuedAnswer
	answerCount
)

// subGroupAnswers are what every work-item of a launch said of its sub-group.
type subGroupAnswers struct {
	launch  utest.Launch
	answers [answerCount][]uint32
	groups  [][][]int // the work-items of each work-group, gathered by their sub-group's id, in the order of those
}

// hostQuery returns what the host is told of a local size, or without clGetKernelSubGroupInfo the fallback.
func (c subGroupAnswers) hostQuery(t *utest.T, q cl.Query[cl.KernelSubGroup, int], fallback int) int {
	if !t.Has(utest.Version(2, 1)) {
		return fallback
	}
	return utest.Must(cl.Info(cl.KernelSubGroup{Kernel: t.Kernel(), Device: t.Device(), Input: c.launch.Local}, q))
}

// A position is a work-item's place among the sub-groups that were reported.
type position struct {
	subGroups [][]int // of its work-group
	id, item  int
}

// A query is a function, and a way to work out its answers from the others'.
type query struct {
	name string
	want func(t *utest.T, c subGroupAnswers) func(p position) int
}

var queries = [answerCount]query{
	// The ids count from zero, and only the last sub-group may be smaller than the others.
	idAnswer: {"get_sub_group_id", func(t *utest.T, c subGroupAnswers) func(position) int {
		for g, subGroups := range c.groups {
			sizes := lo.Map(subGroups, func(items []int, _ int) int { return len(items) })
			utest.Expectf(t, lo.Count(sizes[:len(sizes)-1], slices.Max(sizes)) == len(sizes)-1,
				"launch %v: work-group %d has sub-groups of %v work-items; only the last may be smaller", c.launch, g, sizes)
		}
		return func(p position) int { return p.id }
	}},
	laneAnswer: {"get_sub_group_local_id", func(_ *utest.T, c subGroupAnswers) func(position) int {
		lanes := c.answers[laneAnswer]
		return func(p position) int {
			return lo.CountBy(p.subGroups[p.id], func(i int) bool {
				return lanes[i] < lanes[p.item] || lanes[i] == lanes[p.item] && i < p.item
			})
		}
	}},
	sizeAnswer: {"get_sub_group_size", func(*utest.T, subGroupAnswers) func(position) int {
		return func(p position) int { return len(p.subGroups[p.id]) }
	}},
	mostAnswer: {"get_max_sub_group_size", func(t *utest.T, c subGroupAnswers) func(position) int {
		most := c.hostQuery(t, cl.KernelMaxSubGroupSizeForNDRange, int(c.answers[mostAnswer][0]))
		return func(p position) int { return max(most, len(p.subGroups[p.id])) }
	}},
	countAnswer: {"get_num_sub_groups", func(t *utest.T, c subGroupAnswers) func(position) int {
		full := len(c.groups[0])
		utest.Equal(t, fmt.Sprintf("CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE of %v", c.launch.Local),
			c.hostQuery(t, cl.KernelSubGroupCountForNDRange, full), full)
		return func(p position) int { return len(p.subGroups) }
	}},
	enqueuedAnswer: {"get_enqueued_num_sub_groups", func(t *utest.T, c subGroupAnswers) func(position) int {
		utest.Require(t, utest.CVersion(2, 0))
		return func(position) int { return len(c.groups[0]) }
	}},
}

func askEveryWorkItem(t *utest.T, l utest.Launch, judged int) subGroupAnswers {
	c := subGroupAnswers{launch: l}
	var buffers [answerCount]*utest.Buffer[uint32]
	for i := range buffers {
		buffers[i] = utest.CreateBuffer[uint32](t, cl.MemWriteOnly, l.Global.Items())
		utest.SetArg(t, i, buffers[i])
	}
	utest.NDRange(t, l.Global, l.Local)
	for i, b := range buffers {
		utest.IgnoreLanes(t, b, func(_, _ int) bool { return i != judged }) // the other answers have cases of their own
		c.answers[i] = utest.ReadBuffer(t, b)
	}
	for _, items := range workGroups(l) {
		byID := lo.GroupBy(items, func(i int) uint32 { return c.answers[idAnswer][i] })
		ids := lo.Keys(byID)
		slices.Sort(ids)
		c.groups = append(c.groups, lo.Map(ids, func(id uint32, _ int) []int { return byID[id] }))
	}
	return c
}

func checkQuery(t *utest.T, answer int) {
	utest.KernelInit(t, "collective/queries", "queries", t.Caps().Std())
	check := func(global, local utest.Range) {
		l := utest.Launch{Global: global, Local: local}
		t.IndependentPart(l.String(), func() {
			c := askEveryWorkItem(t, l, answer)
			answerOf, want := queries[answer].want(t, c), make([]uint32, global.Items())
			for _, subGroups := range c.groups {
				for id, items := range subGroups {
					for _, item := range items {
						want[item] = uint32(answerOf(position{subGroups, id, item}))
					}
				}
			}
			utest.Compare(t, queries[answer].name+"()", c.answers[answer], want)
		})
	}
	check(utest.Range{6}, utest.Range{2})
	check(utest.Range{4, 9}, utest.Range{2, 3})
	check(utest.Range{4, 6, 8}, utest.Range{2, 3, 4})
	check(utest.Range{210}, utest.Range{70})
	check(utest.Range{64, 8}, utest.Range{32, 4})
	if grouping.NonUniform(t) {
		check(utest.Range{159}, utest.Range{70})
		check(utest.Range{37, 7}, utest.Range{32, 4})
	}
}

func init() { utest.RegisterLazily(registerQueries, "builtin") }

func registerQueries() {
	for answer, q := range queries {
		utest.Register("builtin/"+q.name+"/range", func(t *utest.T) { checkQuery(t, answer) },
			utest.Group("builtin/sub_group_queries"), utest.Needs(subGroups))
	}

}
