package eval

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A device divides a work-group into sub-groups as it likes. So a kernel calls the sub-group functions only through the
// functions here, whose results are the same for any division. The reducer cannot cut into them.

// SubGroupIdentities are the functions that return their argument, a uint.
var SubGroupIdentities = []string{"via_sub_group_scan", "via_sub_group_size", "via_sub_group_vote", "via_sub_group_broadcast"}

const identityDefinitions = `
uint via_sub_group_scan(uint x) { return sub_group_scan_inclusive_add(x) - sub_group_scan_exclusive_add(x); }
uint via_sub_group_size(uint x) { return x + sub_group_reduce_add(1u) - get_sub_group_size(); }
uint via_sub_group_vote(uint x) { int some = sub_group_any(x & 1), every = sub_group_all(x & 1); return x & 1 ? x - !some : x + !!every; }
uint via_sub_group_broadcast(uint x) { uint last = get_sub_group_size() - 1; return x + sub_group_broadcast(x, last) - sub_group_reduce_add(get_sub_group_local_id() == last ? x : 0u); }
`

// SubGroupAtomics are the functions that do what the atomic function of the same last word does to local memory.
var SubGroupAtomics = []string{"via_sub_group_add", "via_sub_group_min", "via_sub_group_max"}

const atomicDefinition = `void via_sub_group_OP(local volatile uint *p, uint x) { ` +
	`x = sub_group_reduce_OP(x); if (get_sub_group_local_id() == 0) atomic_OP(p, x); }`

// SubGroupExchange stores its second argument at the local pointer that is its first, and returns it. On the way, it
// reads what another work-item of the sub-group has stored. Its third argument is the index of the pointer in its array.
const SubGroupExchange = "via_sub_group_barrier"

const exchangeDefinition = `uint via_sub_group_barrier(local uint *own, uint x, uint index) { *own = x; ` +
	`sub_group_barrier(CLK_LOCAL_MEM_FENCE); uint first = (own - index)[sub_group_broadcast(index, 0)]; ` +
	`sub_group_barrier(CLK_LOCAL_MEM_FENCE); return x + first - sub_group_broadcast(x, 0); }`

func addSubGroupFunctions(table map[string]*builtin) {
	define := func(name, definition string, s signature, run runner) {
		table[name] = together(s, run)
		table[name].feature, table[name].definition = FeatureSubGroups, definition+"\n"
	}
	identity := func(m *machine, call *tree.Expr, items []int32) []uint64 { return m.value(call.Args[0], items) }
	for i, definition := range strings.Split(strings.TrimSpace(identityDefinitions), "\n") {
		define(SubGroupIdentities[i], definition, takes(tree.Uint, tree.Uint), identity)
	}
	for _, name := range SubGroupAtomics {
		operation := strings.TrimPrefix(name, "via_sub_group_")
		define(name, strings.ReplaceAll(atomicDefinition, "OP", operation), takesLocal(tree.Type{}, tree.Uint),
			func(m *machine, call *tree.Expr, items []int32) []uint64 {
				m.requireOneArray(m.value(call.Args[0], items), make([]uint64, len(items)))
				atomics()[operation].run(m, call, items)
				return nil
			})
	}
	define(SubGroupExchange, exchangeDefinition, takesLocal(tree.Uint, tree.Uint, tree.Uint), exchangeInSubGroup)
}

// takesLocal is takes with a pointer to a local uint before the other parameters.
func takesLocal(result tree.Type, params ...tree.Type) signature {
	local := tree.PointerTo(tree.Uint, tree.Qualifiers{Space: tree.Local})
	return func(args []tree.Type) (tree.Type, bool) {
		return result, len(args) > 0 && args[0].Equal(local) && slices.Equal(args[1:], params)
	}
}

// requireOneArray asks that each work-item's pointer be so many uints after the same place.
func (m *machine) requireOneArray(addresses, indices []uint64) {
	starts := make([]uint64, len(indices))
	for i, index := range indices {
		start := m.advance(m.pointer(addresses[i*pointerLanes:]), tree.Int, -index, tree.Uint.Size())
		starts[i] = start.id<<32 | uint64(start.offset)
	}
	m.requireUniform(starts)
}

func exchangeInSubGroup(m *machine, call *tree.Expr, items []int32) []uint64 {
	addresses, x := m.value(call.Args[0], items), m.value(call.Args[1], items)
	m.requireOneArray(addresses, m.value(call.Args[2], items))
	for i, item := range items {
		m.store(m.pointer(addresses[i*pointerLanes:]), item, &tree.Uint, x[i:][:1])
	}
	return x
}

// IsDefinition reports whether a line is one of [Needs.Library], which a program may have only once.
func IsDefinition(line string) bool {
	return strings.HasPrefix(line, "uint via_sub_group_") || strings.HasPrefix(line, "void via_sub_group_")
}
