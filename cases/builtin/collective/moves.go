package collective

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// An index is a form of the argument that says where a value comes from. Compilers treat each by another path.
type index struct {
	part, text string
	value      func(m member) int
}

var (
	literal = index{"literal", "2", func(member) int { return 2 }}
	uniform = index{"uniform", "n % most", func(m member) int { return int(m.n) % m.most }}
	perItem = index{"per_item", "pick % most", func(m member) int { return m.pick() % m.most }}
	// present names a lane that exists.
	present = index{"uniform", "n % size", func(m member) int { return int(m.n) % m.told }}
)

// A move is a function that returns another lane's operand.
type move struct {
	name     string
	operands string // "x", or "x, y"
	source   func(m member, index int) (uint64, bool)
}

func (mv move) call(i index, width int) call {
	c := call{part: i.part, width: width, want: func(m member) (uint64, bool) { return mv.source(m, i.value(m)) }}
	operands := mv.operands
	if width > 0 {
		c.part = strconv.Itoa(width)
		operands = strings.NewReplacer("x", "X("+c.part+")", "y", "Y("+c.part+")").Replace(operands)
	}
	c.text = fmt.Sprintf("%s(%s, %s)", mv.name, operands, i.text)
	return c
}

// function calls the scalar form with each index, and any vector forms with the last.
func (mv move) function(widths func(cltype.Kind) []int, indices ...index) function {
	return function{name: mv.name, values: anything, calls: func(kind cltype.Kind) []call {
		return slices.Concat(lo.Map(indices, func(i index, _ int) call { return mv.call(i, 0) }),
			lo.Map(widths(kind), func(width, _ int) call { return mv.call(indices[len(indices)-1], width) }))
	}}
}

func scalars(cltype.Kind) []int { return nil }
func vectors(cltype.Kind) []int { return cltype.VectorWidths }

func direct(m member, lane int) (uint64, bool)    { return m.from(m.x, lane) }
func butterfly(m member, mask int) (uint64, bool) { return m.from(m.x, m.lane^mask) }

// broadcast never names a lane that does not exist, since that is undefined behaviour.
func broadcast(name string) function {
	return function{name: name, values: anything, calls: fixed(
		call{part: "literal", text: fmt.Sprintf("size > 2 ? %s(x, 2) : %[1]s(x, 0)", name), want: func(m member) (uint64, bool) {
			return direct(m, lo.Ternary(m.told > 2, 2, 0))
		}},
		move{name, "x", direct}.call(present, 0),
	)}
}

var workGroupBroadcast = function{name: "work_group_broadcast", values: anything, calls: func(cltype.Kind) (calls []call) {
	for dims := 1; dims <= 3; dims++ {
		add := func(part string, texts []string, id func(m member, d, size int) int) {
			text := "work_group_broadcast(x, " + strings.Join(texts[:dims], ", ") + ")"
			calls = append(calls, call{part: fmt.Sprintf("%dd/%s", dims, part), text: text, dims: dims, want: func(m member) (uint64, bool) {
				size := m.launch.WorkItem(m.items[0]).LocalSize
				lane := 0
				for d := dims - 1; d >= 0; d-- {
					lane = lane*size[d] + id(m, d, size[d])
				}
				return direct(m, lane)
			}})
		}
		add("literal", []string{"5", "2", "1"}, func(_ member, d, _ int) int { return []int{5, 2, 1}[d] })
		add("uniform", []string{"n % get_local_size(0)", "(n >> 6) % get_local_size(1)", "(n >> 12) % get_local_size(2)"},
			func(m member, d, size int) int { return int(m.n) >> (6 * d) % size })
	}
	return calls
}}

// intelShuffles see x and y as one row of twice the largest sub-group, and go down from x or up from y.
func intelShuffles() []function {
	inRow := func(m member, at int) (uint64, bool) {
		if at < m.most {
			return m.from(m.x, at)
		}
		return m.from(m.y, at-m.most)
	}
	widths := func(kind cltype.Kind) []int {
		switch {
		case kind.Size() == 1:
			return cltype.EvenWidths
		case kind.Size() == 8 || kind == cltype.Half:
			return nil
		}
		return cltype.VectorWidths
	}
	return lo.Map([]move{
		{"intel_sub_group_shuffle", "x", direct},
		{"intel_sub_group_shuffle_xor", "x", butterfly},
		{"intel_sub_group_shuffle_down", "x, y", func(m member, delta int) (uint64, bool) { return inRow(m, m.lane+delta) }},
		{"intel_sub_group_shuffle_up", "x, y", func(m member, delta int) (uint64, bool) { return inRow(m, m.most+m.lane-delta) }},
	}, func(mv move, _ int) function { return mv.function(widths, literal, uniform, perItem) })
}

func shuffles(moves ...move) []function {
	return lo.Map(moves, func(mv move, _ int) function { return mv.function(scalars, literal, uniform, perItem) })
}

func rotations() []function {
	const name = "sub_group_clustered_rotate"
	rotate := move{"sub_group_rotate", "x", func(m member, delta int) (uint64, bool) { return direct(m, (m.lane+delta)%m.most) }}
	return []function{rotate.function(scalars, literal, uniform), {name: name, values: anything, calls: func(cltype.Kind) []call {
		return inClusters(func(size int) call {
			return call{text: fmt.Sprintf("%s(x, n %% 16 | 1, %d)", name, size), want: func(m member) (uint64, bool) {
				return direct(m, m.lane/size*size+(m.lane+int(m.n%16|1))%size)
			}}
		})
	}}}
}

func barrier() function {
	through := func(space string) call {
		return call{
			part: space,
			text: fmt.Sprintf("EXCHANGE(in_%s, sub_group_barrier(CLK_%s_MEM_FENCE))", space, strings.ToUpper(space)),
			want: func(m member) (uint64, bool) { return direct(m, m.pick()%m.told) },
		}
	}
	return function{name: "sub_group_barrier", values: anything, calls: fixed(through("local"), through("global"))}
}

func moveFamilies() []*family {
	first := function{name: "sub_group_broadcast_first", values: anything, calls: fixed(call{
		part: "plain", text: "sub_group_broadcast_first(x)",
		want: func(m member) (uint64, bool) { return m.between(0, m.lane+1)[0], true },
	})}
	wide := function{name: "sub_group_broadcast", values: anything, calls: func(cltype.Kind) []call {
		return lo.Map(cltype.VectorWidths, func(width, _ int) call { return move{"sub_group_broadcast", "x", direct}.call(present, width) })
	}}
	return []*family{
		{"sub_group_vectors", inSubGroup, coreSince31("cl_khr_subgroup_extended_types"), every, false, []function{wide}},
		{"sub_group_barrier", inSubGroup + "_WITH_MEMORY", subGroups, []cltype.Kind{cltype.Uint}, false, []function{barrier()}},
		{"sub_group_shuffle", inSubGroup, coreSince31("cl_khr_subgroup_shuffle"), every, true, shuffles(
			move{"sub_group_shuffle", "x", direct}, move{"sub_group_shuffle_xor", "x", butterfly})},
		{"sub_group_shuffle_relative", inSubGroup, coreSince31("cl_khr_subgroup_shuffle_relative"), every, true, shuffles(
			move{"sub_group_shuffle_up", "x", func(m member, delta int) (uint64, bool) { return direct(m, m.lane-delta) }},
			move{"sub_group_shuffle_down", "x", func(m member, delta int) (uint64, bool) { return direct(m, m.lane+delta) }})},
		{"sub_group_rotate", inSubGroup, coreSince31("cl_khr_subgroup_rotate"), every, true, rotations()},
		{"sub_group_non_uniform_broadcast", inSubGroup, utest.Extension(ballotExtension), every, true, []function{
			move{"sub_group_non_uniform_broadcast", "x", direct}.function(vectors, literal, present), first,
		}},
		{"intel_sub_group_shuffle", inSubGroup, utest.Extension(intel), regular, true, intelShuffles()},
		{"intel_sub_group_shuffle", inSubGroup, utest.Extension(intel + "_char"), small[:2], true, intelShuffles()},
		{"intel_sub_group_shuffle", inSubGroup, utest.Extension(intel + "_short"), small[2:], true, intelShuffles()},
	}
}
