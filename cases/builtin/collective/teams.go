package collective

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/utest"
)

// groupCount is the number of work-groups in a launch. Each has another kind of input.
const groupCount = 6

// launches returns the shapes of a launch, which are few because some drivers compile a kernel for each. A group of
// 30 ends in a partial sub-group on most devices.
func launches(t *utest.T, wholeGroups bool) []utest.Launch {
	locals := []utest.Range{{30}, {16, 3, 2}}
	if wholeGroups {
		locals = []utest.Range{{30}, {6, 7}, {16, 3, 2}, {grouping.Largest(t, 250)}}
	}
	all := lo.Map(locals, func(local utest.Range, _ int) utest.Launch {
		return utest.Launch{Global: slices.Concat(utest.Range{groupCount * local[0]}, local[1:]), Local: local}
	})
	if grouping.NonUniform(t) {
		all = slices.Insert(all, 1, utest.Launch{Global: utest.Range{groupCount*30 - 11}, Local: utest.Range{30}})
	}
	return all
}

// workGroups returns the work-items of each work-group, by increasing linear id.
func workGroups(l utest.Launch) [][]int {
	n := l.WorkItem(0).NumGroups
	groups := make([][]int, n[0]*n[1]*n[2])
	for i := range l.Global.Items() {
		id := l.WorkItem(i).GroupID
		g := id[0] + n[0]*(id[1]+n[1]*id[2])
		groups[g] = append(groups[g], i)
	}
	return groups
}

// A team is the work-items that make a call together, by lane.
type team struct {
	items []int
	told  int // get_sub_group_size, from which a kernel picks its lanes
	most  int // get_max_sub_group_size
}

// A membership is what a work-item says of its sub-group.
type membership struct{ ID, Lane, Size, Most uint32 }

// reportedTeams returns the sub-groups that the work-items report, and stops if no legal division matches their reports.
// It goes by ids and lanes. get_sub_group_size has a case of its own, and a fault in it must not hide every other function.
func reportedTeams(t *utest.T, groups [][]int, memberships []membership) []team {
	var teams []team
	for g, items := range groups {
		byID := lo.GroupBy(items, func(i int) uint32 { return memberships[i].ID })
		for id := range uint32(len(byID)) {
			members := byID[id]
			if len(members) == 0 {
				t.Fatalf("work-group %d has %d sub-groups, and none with the id %d", g, len(byID), id)
			}
			slices.SortStableFunc(members, func(a, b int) int { return int(memberships[a].Lane) - int(memberships[b].Lane) })
			most := max(memberships[0].Most, uint32(len(members)))
			told := lo.Clamp(memberships[members[0]].Size, 1, most)
			for lane, i := range members {
				if want := (membership{id, uint32(lane), told, most}); memberships[i] != want {
					t.Fatalf("work-item %d reports the sub-group %+v, but by the others' reports it is %+v", i, memberships[i], want)
				}
			}
			teams = append(teams, team{items: members, told: int(told), most: int(most)})
		}
	}
	return teams
}
