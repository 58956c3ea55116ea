package collective

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const (
	components = 16  // of x and y, for each work-item
	scratch    = 512 // elements for each work-group, after the last y
)

// A loadedLaunch is a launch and its inputs.
type loadedLaunch struct {
	launch      utest.Launch
	groups      [][]int
	wholeGroups bool
	kind        cltype.Kind
	x, y        column.Column
	picks       []uint32
	n           uint32
	active      []uint32 // in the running launch
	some        []uint32 // those that are active in a divergent one
	inputs      []any
}

func loadLaunch(t *utest.T, l utest.Launch, kind cltype.Kind, draw values, wholeGroups bool) *loadedLaunch {
	rng, items := t.Rand(), l.Global.Items()
	ll := &loadedLaunch{
		launch: l, groups: workGroups(l), wholeGroups: wholeGroups, kind: kind,
		x: column.New(kind, components*items), y: column.New(kind, components*items+scratch*groupCount),
		picks: make([]uint32, items), some: make([]uint32, items), n: rng.Uint32N(1 << 20),
	}
	arithmetic := batch.Arithmetic(t)
	for g, members := range ll.groups {
		for _, c := range []column.Column{ll.x, ll.y} {
			for k, bits := range draw(kind, g, len(members), rng) {
				c.Set(components*members[k%len(members)]+k/len(members), arithmetic.Admit(kind, bits))
			}
		}
		for _, i := range members {
			ll.picks[i] = rng.Uint32N(1 << 20)
			ll.some[i] = lo.Ternary[uint32](rng.IntN(4) <= g%3, 1, 0)
		}
	}
	ll.inputs = []any{
		ll.x.Upload(t, cl.MemReadOnly).Arg, ll.y.Upload(t, cl.MemReadWrite).Arg, utest.CreateBufferFrom(t, cl.MemReadOnly, ll.picks),
	}
	return ll
}

// A member is one work-item's view of its team, for one component of the result.
type member struct {
	*loadedLaunch
	team
	lane, component int
}

func (m member) size() int { return len(m.items) }
func (m member) pick() int { return int(m.picks[m.items[m.lane]]) }

// calls reports whether a lane exists and makes the call.
func (m member) calls(lane int) bool {
	return lane >= 0 && lane < m.size() && m.active[m.items[lane]] != 0
}

// from returns a lane's operand, which is undefined unless it makes the call.
func (m member) from(operands column.Column, lane int) (uint64, bool) {
	if !m.calls(lane) {
		return 0, false
	}
	return operands.At(components*m.items[lane] + m.component), true
}

// between returns x of the lanes from start to before end that make the call.
func (m member) between(start, end int) (xs []uint64) {
	for lane := start; lane < end; lane++ {
		if x, ok := m.from(m.x, lane); ok {
			xs = append(xs, x)
		}
	}
	return xs
}

// poison is neither a truth value nor an identity.
const poison = 0x5b5b5b5b5b5b5b5b

func (ll *loadedLaunch) run(t *utest.T, number int, c call, divergent bool) {
	items, width := len(ll.picks), max(1, c.width)
	ll.active = ll.some
	if !divergent {
		ll.active = slices.Repeat([]uint32{1}, items)
	}
	want := column.Of(ll.kind, items*width, func(int) uint64 { return poison })
	out, memberships := want.Upload(t, cl.MemWriteOnly), utest.CreateBuffer[membership](t, cl.MemWriteOnly, items)
	utest.SetArgs(t, append(ll.inputs[:3:3], utest.CreateBufferFrom(t, cl.MemReadOnly, ll.active), out.Arg, memberships, int32(number), ll.n)...)
	utest.NDRange(t, ll.launch.Global, ll.launch.Local)

	teams := lo.Map(ll.groups, func(items []int, _ int) team { return team{items: items} })
	if !ll.wholeGroups {
		teams = reportedTeams(t, ll.groups, utest.ReadBuffer(t, memberships))
	}
	members, undefined := make([]member, want.Len()), make([]bool, want.Len())
	for _, team := range teams {
		for lane, item := range team.items {
			for k := range width {
				at := item*width + k
				members[at] = member{ll, team, lane, k}
				if ll.active[item] != 0 {
					bits, defined := c.want(members[at])
					want.Set(at, bits)
					undefined[at] = !defined
				}
			}
		}
	}
	out.Ignore(func(at int) bool { return undefined[at] })
	got := out.Read()
	column.Comparison{
		What: fmt.Sprintf("%s, launch %v", c.text, ll.launch), Got: got, Want: want,
		Ignore: func(at int) bool { return undefined[at] || c.eitherZero && ll.kind.IsFloatZero(got.At(at)|want.At(at)) },
		Origin: func(at int) string { return members[at].String() },
	}.Check(t)
}

func (m member) String() string {
	const shown = 32
	xs := lo.Times(min(m.size(), shown), func(lane int) string {
		x, ok := m.from(m.x, lane)
		return lo.Ternary(ok, strings.Fields(m.kind.Text(x))[0], "inactive")
	})
	return fmt.Sprintf("lane %d, size %d, most %d, n %d, pick %d; x by lane: %s%s", m.lane, m.size(), m.most, m.n, m.pick(),
		strings.Join(xs, " "), lo.Ternary(m.size() > shown, " …", ""))
}
