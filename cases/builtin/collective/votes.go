package collective

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

const ballotExtension = "cl_khr_subgroup_ballot"

// single is a function with one call, whose text is the name and then the rest.
func single(name, rest string, width int, draw values, want func(m member) (uint64, bool)) function {
	return function{name: name, values: draw, calls: fixed(call{part: "plain", text: name + rest, width: width, want: want})}
}

// mask is a function that returns a uint4 with a bit for each lane.
func mask(name, arguments string, set func(m member, lane int) bool) function {
	return single(name, arguments, 4, predicates, func(m member) (word uint64, _ bool) {
		for bit := range 32 {
			word |= truth(m.kind, set(m, 32*m.component+bit)) << bit
		}
		return word, true
	})
}

// voters returns the lanes before end whose bits are set in the work-item's uint4.
func (m member) voters(end int) []int {
	return lo.Filter(lo.Range(end), func(lane, _ int) bool {
		return m.x.At(components*m.items[m.lane]+lane/32)>>(lane%32)&1 != 0
	})
}

func ballotFunctions() []function {
	count := func(name string, end func(m member) int) function {
		return single(name, "(X(4))", 0, ballots, func(m member) (uint64, bool) { return uint64(len(m.voters(end(m)))), true })
	}
	find := func(name string, choose func([]int) (int, bool)) function {
		return single(name, "(X(4))", 0, ballots, func(m member) (uint64, bool) {
			lane, _ := choose(m.voters(m.most))
			return uint64(lane), len(m.voters(m.size())) > 0
		})
	}
	extract := func(name, arguments string, lane func(m member) int) function {
		return single(name, arguments+" != 0", 0, ballots, func(m member) (uint64, bool) {
			return truth(m.kind, slices.Contains(m.voters(m.size()), lane(m))), true
		})
	}
	return []function{
		mask("sub_group_ballot", "(as_int(x))", func(m member, lane int) bool {
			return m.calls(lane) && m.x.At(components*m.items[lane]) != 0
		}),
		mask("get_sub_group_eq_mask", "()", func(m member, lane int) bool { return lane == m.lane }),
		mask("get_sub_group_ge_mask", "()", func(m member, lane int) bool { return lane >= m.lane && lane < m.most }),
		mask("get_sub_group_gt_mask", "()", func(m member, lane int) bool { return lane > m.lane && lane < m.most }),
		mask("get_sub_group_le_mask", "()", func(m member, lane int) bool { return lane <= m.lane }),
		mask("get_sub_group_lt_mask", "()", func(m member, lane int) bool { return lane < m.lane }),
		extract("sub_group_inverse_ballot", "(X(4))", func(m member) int { return m.lane }),
		extract("sub_group_ballot_bit_extract", "(X(4), pick % size)", func(m member) int { return m.pick() % m.told }),
		count("sub_group_ballot_bit_count", func(m member) int { return m.most }),
		count("sub_group_ballot_inclusive_scan", func(m member) int { return m.lane + 1 }),
		count("sub_group_ballot_exclusive_scan", func(m member) int { return m.lane }),
		find("sub_group_ballot_find_lsb", lo.First[int]),
		find("sub_group_ballot_find_msb", lo.Last[int]),
	}
}

func allEqual(m member) (uint64, bool) {
	xs, f := m.between(wholeTeam(m)), m.kind.Format()
	if !m.kind.IsFloat() {
		return truth(m.kind, lo.Count(xs, xs[0]) == len(xs)), true
	}
	// Whether a lone NaN is compared with itself is left open.
	equal := lo.EveryBy(xs, func(x uint64) bool { return f.FromBits(x) == f.FromBits(xs[0]) })
	return truth(m.kind, equal), equal || len(xs) > 1
}

func voteFamilies() []*family {
	elect := single("sub_group_elect", "() != 0", 0, predicates, func(m member) (uint64, bool) {
		return truth(m.kind, len(m.between(0, m.lane)) == 0), true
	})
	elect.takes = isInt
	return []*family{
		{"sub_group_ballot", inSubGroup, utest.Extension(ballotExtension), []cltype.Kind{cltype.Uint}, true, ballotFunctions()},
		{
			"sub_group_non_uniform_vote", inSubGroup, utest.Extension("cl_khr_subgroup_non_uniform_vote"), every, true,
			append(votes("sub_group_non_uniform"), elect, single("sub_group_non_uniform_all_equal", "(x) != 0", 0, nearlyEqual, allEqual)),
		},
	}
}
