package eval

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// The built-ins that involve the launch, memory or other work-items.

// takes is the signature of a function without overloads. Each argument must have exactly its type.
func takes(result tree.Type, params ...tree.Type) signature {
	return func(args []tree.Type) (tree.Type, bool) { return result, slices.Equal(args, params) }
}

func isIndex(t tree.Type) bool { return t.IsScalar() && t.IsInteger() }

// coordinate returns one coordinate of the nth point of a grid, whose first dimension counts fastest.
func coordinate(sizes []int, n, dimension int) int {
	for _, size := range sizes[:dimension] {
		n /= size
	}
	return n % sizes[dimension]
}

func addWorkItemFunctions(table map[string]*builtin) {
	define := func(name string, unused uint64, f func(m *machine, item, d int) int) {
		table[name] = &builtin{
			signature: alike(1, isIndex).returning(func(tree.Type) tree.Type { return tree.SizeType }),
			run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
				value := m.lanes(len(items))
				for i, d := range m.valueAs(tree.Uint, call.Args[0], items) {
					value[i] = unused
					if d < uint64(len(m.Launch.Local)) {
						value[i] = uint64(f(m, int(items[i]), int(d)))
					}
				}
				return value
			},
		}
	}
	define("get_local_id", 0, func(m *machine, item, d int) int { return coordinate(m.Launch.Local, item, d) })
	define("get_group_id", 0, func(m *machine, _, d int) int { return coordinate(m.Launch.Groups, m.group, d) })
	define("get_global_offset", 0, func(m *machine, _, d int) int { return m.Launch.Offset[d] })
	define("get_global_id", 0, func(m *machine, item, d int) int {
		l := m.Launch
		return l.Offset[d] + coordinate(l.Groups, m.group, d)*l.Local[d] + coordinate(l.Local, item, d)
	})
	define("get_local_size", 1, func(m *machine, _, d int) int { return m.Launch.Local[d] })
	define("get_num_groups", 1, func(m *machine, _, d int) int { return m.Launch.Groups[d] })
	define("get_global_size", 1, func(m *machine, _, d int) int { return m.Launch.Groups[d] * m.Launch.Local[d] })
	table["get_work_dim"] = &builtin{
		signature: takes(tree.Uint),
		run: func(m *machine, _ *tree.Expr, items []int32) []uint64 {
			return m.repeat([]uint64{uint64(len(m.Launch.Local))}, len(items))
		},
	}
}

// scalarsAt returns the type that a pointer to scalars points to.
func scalarsAt(p tree.Type) (scalar tree.Type, ok bool) {
	if p.Class != tree.Pointer {
		return scalar, false
	}
	return *p.Elem, isNumber(*p.Elem) && p.Elem.Width == 1
}

func addMemoryFunctions(table map[string]*builtin) {
	for _, width := range cltype.VectorWidths {
		table["vload"+cltype.Suffix(width)] = vload(width)
		table["vstore"+cltype.Suffix(width)] = vstore(width)
	}
	for name, a := range atomics() {
		table["atomic_"+name] = &builtin{signature: a.signature(4), run: a.run, effects: true}
		table["atom_"+name] = &builtin{signature: a.signature(8), run: a.run, effects: true, extension: a.extension}
	}
	table["printf"] = &builtin{
		version: 12, effects: true, unchecked: 1,
		syntax:    func(args []*tree.Expr) bool { return len(args) > 0 && args[0].Op == tree.String },
		signature: takes(tree.Type{}, tree.Int),
		run: func(m *machine, _ *tree.Expr, _ []int32) []uint64 {
			m.fail(NotDead)
			return nil
		},
	}
}

// eachScalar visits the scalars of a vload or a vstore, whose last two arguments are an index and a pointer.
func (m *machine) eachScalar(call *tree.Expr, items []int32, vector tree.Type, visit func(p pointer, item int32, lane int)) {
	index, base := call.Args[len(call.Args)-2], call.Args[len(call.Args)-1]
	indices, addresses := m.valueAs(tree.SizeType, index, items), m.value(base, items)
	size := vector.Kind.Size()
	for i, item := range items {
		p := m.advance(m.pointer(addresses[i*pointerLanes:]), tree.SizeType, indices[i], vector.Width*size)
		m.requireRoom(p, vector.Width*size)
		for lane := range vector.Width {
			visit(p.part(lane*size, size), item, i*vector.Width+lane)
		}
	}
}

func vload(width int) *builtin {
	return &builtin{
		signature: func(args []tree.Type) (tree.Type, bool) {
			if len(args) != 2 {
				return tree.Type{}, false
			}
			scalar, ok := scalarsAt(args[1])
			return scalar.Wide(width), ok && isIndex(args[0]) && !args[1].To.Volatile
		},
		run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
			value, scalar := m.lanes(width*len(items)), call.Type.Wide(1)
			m.eachScalar(call, items, call.Type, func(p pointer, item int32, lane int) { m.load(p, item, &scalar, value[lane:][:1]) })
			return value
		},
	}
}

func vstore(width int) *builtin {
	return &builtin{
		effects: true,
		signature: func(args []tree.Type) (tree.Type, bool) {
			if len(args) != 3 {
				return tree.Type{}, false
			}
			scalar, ok := scalarsAt(args[2])
			to := args[2].To
			return tree.Type{}, ok && args[0] == scalar.Wide(width) && isIndex(args[1]) && !to.Volatile && !to.ReadOnly()
		},
		run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
			vector := call.Args[0].Type
			value, scalar := m.value(call.Args[0], items), vector.Wide(1)
			m.eachScalar(call, items, vector, func(p pointer, item int32, lane int) { m.store(p, item, &scalar, value[lane:][:1]) })
			return nil
		},
	}
}

// The extensions that have the 64-bit atomic functions.
const (
	BaseAtomics64     = "cl_khr_int64_base_atomics"
	ExtendedAtomics64 = "cl_khr_int64_extended_atomics"
)

type atomic struct {
	way       access
	operands  int      // after the pointer
	update    laneFunc // of the old value and the operands, which are 1 if there are none
	extension string   // of the 64-bit form
}

func atomics() map[string]atomic {
	exchange := func(_ cltype.Kind, _, x, _ uint64) (uint64, Rule) { return x, "" }
	compareExchange := func(_ cltype.Kind, old, expected, x uint64) (uint64, Rule) {
		if old == expected {
			return x, ""
		}
		return old, ""
	}
	return map[string]atomic{
		"add": {atomicAdd, 1, sum, BaseAtomics64}, "sub": {atomicAdd, 1, difference, BaseAtomics64},
		"inc": {atomicAdd, 0, sum, BaseAtomics64}, "dec": {atomicAdd, 0, difference, BaseAtomics64},
		"xchg": {write, 1, exchange, BaseAtomics64}, "cmpxchg": {write, 2, compareExchange, BaseAtomics64},
		"min": {atomicMin, 1, minimum, ExtendedAtomics64}, "max": {atomicMax, 1, maximum, ExtendedAtomics64},
		"and": {atomicAnd, 1, operator("&"), ExtendedAtomics64}, "or": {atomicOr, 1, operator("|"), ExtendedAtomics64},
		"xor": {atomicXor, 1, operator("^"), ExtendedAtomics64},
	}
}

func (a atomic) signature(size int) signature {
	return func(args []tree.Type) (tree.Type, bool) {
		if len(args) != 1+a.operands {
			return tree.Type{}, false
		}
		t, ok := scalarsAt(args[0])
		to := args[0].To
		ok = ok && isInteger(t) && t.Kind.Size() == size && (to.Space == tree.Global || to.Space == tree.Local) && !to.Const
		// Whether a signed sum overflows on the way depends on the order.
		ok = ok && (a.way != atomicAdd || !t.Kind.IsSigned())
		return t, ok && !slices.ContainsFunc(args[1:], func(operand tree.Type) bool { return operand != t })
	}
}

// run treats an atomic whose result is used as a write, so that no other work-item may come between.
func (a atomic) run(m *machine, call *tree.Expr, items []int32) []uint64 {
	way := a.way
	if m.stmt.Kind != tree.Evaluate {
		way = write
	}
	addresses, ones := m.value(call.Args[0], items), m.repeat([]uint64{1}, len(items))
	operands := [][]uint64{ones, ones}
	for i, arg := range call.Args[1:] {
		operands[i] = m.value(arg, items)
	}
	k := call.Args[0].Type.Elem.Kind
	old := m.lanes(len(items))
	for i, item := range items {
		p := m.pointer(addresses[i*pointerLanes:])
		m.touch(p, item, k.Size(), way)
		cells, memory := p.cells(item, p.offset, k.Size()), p.bytes(item, p.offset)
		m.requireValue(p, cells)
		old[i] = fromBits(k, k.Load(memory))
		k.Store(memory, m.judge(a.update(k, old[i], operands[0][i], operands[1][i])))
		fill(cells, written)
	}
	return old
}

// together returns a built-in that all the work-items of a group must reach at once.
func together(s signature, run runner) *builtin {
	return &builtin{
		signature: s, effects: true, syncs: true,
		run: func(m *machine, call *tree.Expr, items []int32) []uint64 {
			if len(items) != m.size || m.split > 0 {
				m.fail(Divergence)
			}
			return run(m, call, items)
		},
	}
}

// fences returns the address spaces that a barrier's flags name, or nil.
func fences(flags *tree.Expr) []tree.Space {
	switch {
	case flags.Op == tree.Name && flags.Text == "CLK_LOCAL_MEM_FENCE":
		return []tree.Space{tree.Local}
	case flags.Op == tree.Name && flags.Text == "CLK_GLOBAL_MEM_FENCE":
		return []tree.Space{tree.Global}
	case flags.Op == tree.Binary && flags.Text == "|" && fences(flags.Args[0]) != nil && fences(flags.Args[1]) != nil:
		return append(fences(flags.Args[0]), fences(flags.Args[1])...)
	}
	return nil
}

func barrier(version int) *builtin {
	b := together(takes(tree.Type{}), func(m *machine, call *tree.Expr, _ []int32) []uint64 {
		for _, space := range fences(call.Args[0]) {
			m.epochs[space]++
		}
		return nil
	})
	b.version, b.unchecked = version, 1
	b.syntax = func(args []*tree.Expr) bool { return len(args) == 1 && fences(args[0]) != nil }
	return b
}

// collective returns a reduction or a scan over a work-group.
func collective(form, operation string) *builtin {
	combine := map[string]laneFunc{"add": sum, "min": minimum, "max": maximum}[operation]
	allowed := func(t tree.Type) bool {
		return isInteger(t) && t.Width == 1 && t.Kind >= cltype.Int && (operation != "add" || !t.Kind.IsSigned())
	}
	return together(alike(1, allowed), func(m *machine, call *tree.Expr, items []int32) []uint64 {
		k := call.Type.Kind
		least, most := limits(k)
		soFar := map[string]uint64{"min": most, "max": least}[operation]
		value := m.lanes(len(items))
		for i, x := range m.value(call.Args[0], items) {
			value[i] = soFar
			soFar = m.judge(combine(k, soFar, x, 0))
			if form == "scan_inclusive" {
				value[i] = soFar
			}
		}
		if form == "reduce" {
			return m.repeat([]uint64{soFar}, len(items))
		}
		return value
	})
}

func (m *machine) requireUniform(value []uint64) {
	if slices.ContainsFunc(value, func(lane uint64) bool { return lane != value[0] }) {
		m.fail(Divergence)
	}
}

func broadcast(m *machine, call *tree.Expr, items []int32) []uint64 {
	x, from := m.value(call.Args[0], items), m.valueAs(tree.SizeType, call.Args[1], items)
	m.requireUniform(from)
	if len(m.Launch.Local) > 1 || from[0] >= uint64(len(items)) {
		m.fail(Unspecified)
	}
	return m.repeat(x[from[0]:][:1], len(items))
}

func addGroupFunctions(table map[string]*builtin) {
	table["barrier"], table["work_group_barrier"] = barrier(0), barrier(20)
	for _, form := range []string{"reduce", "scan_inclusive", "scan_exclusive"} {
		for _, operation := range []string{"add", "min", "max"} {
			table["work_group_"+form+"_"+operation] = collective(form, operation)
		}
	}
	table["work_group_broadcast"] = together(func(args []tree.Type) (tree.Type, bool) {
		if len(args) != 2 {
			return tree.Type{}, false
		}
		return args[0], isNumber(args[0]) && args[0].Width == 1 && args[0].Kind.Size() >= 4 && isIndex(args[1])
	}, broadcast)
	for name, b := range table {
		if strings.HasPrefix(name, "work_group_") && name != "work_group_barrier" {
			b.feature = FeatureCollectives
		}
	}
	addSubGroupFunctions(table)
}
