package translate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// beignet's buf, buf_data, globals and locals become variables of the function that uses them. Where several
// functions of a case pass something through them, they become variables of the file.

const anyIndex = -1

// A use is one mention of those globals.
type use struct {
	node    *node
	array   string
	index   int // in buf or buf_data
	defines bool
}

func (u use) isBuffer() bool { return strings.HasPrefix(u.array, "buf") }

// usesIn lists a function's uses in order.
func (x *translator) usesIn(function *node) (uses []use) {
	if known, ok := x.uses[function]; ok {
		return known
	}
	indexOf := func(n *node) int {
		if i, ok := x.constantInt(n); ok && i >= 0 {
			return i
		}
		return anyIndex
	}
	for n := range function.All() {
		switch name := x.external(n); {
		case n.Kind == "DeclRefExpr" && slices.Contains([]string{"buf", "buf_data", "globals", "locals"}, name):
			u := use{node: n, array: name, index: anyIndex}
			if element := user(n); element.Kind == "ArraySubscriptExpr" {
				u.node = element
				above := user(element)
				u.defines = above.Opcode == "=" && bare(above.Inner[0]) == element || above.Opcode == "&" && name == "buf_data"
				if u.isBuffer() {
					u.index = indexOf(element.Inner[1])
				}
			}
			uses = append(uses, u)
		case n.Kind != "CallExpr":
		case strings.HasPrefix(x.calleeName(n), "utest_map"):
			i := indexOf(n.Last())
			uses = append(uses, use{n, "buf", i, false}, use{n, "buf_data", i, true})
		case x.calleeName(n) == "utest_unmap":
			uses = append(uses, use{n, "buf", indexOf(n.Last()), false})
		case x.calleeName(n) == "utest_ndrange":
			uses = append(uses, use{n, "globals", anyIndex, false}, use{n, "locals", anyIndex, false})
		}
	}
	x.uses[function] = uses
	return uses
}

// sharers returns the functions that must share the buffers, or else the sizes, with others.
func (x *translator) sharers(buffers bool) map[*node]bool {
	usesOf := func(function *node) []use {
		return slices.DeleteFunc(slices.Clone(x.usesIn(function)), func(u use) bool { return u.isBuffer() != buffers })
	}
	usesAny := func(function *node) bool { return len(usesOf(function)) > 0 }
	dependsOnOthers := func(function *node) bool {
		uses := usesOf(function)
		return slices.ContainsFunc(x.reachable(function), func(callee *node) bool { return callee != function && usesAny(callee) }) ||
			slices.ContainsFunc(uses, func(u use) bool {
				return !slices.ContainsFunc(uses, func(d use) bool {
					return d.defines && d.array == u.array && (d.index == u.index || d.index == anyIndex || u.index == anyIndex)
				})
			})
	}
	shared := map[*node]bool{}
	for _, stub := range x.facts.stubs {
		users := slices.DeleteFunc(x.reachable(stub), func(function *node) bool { return !usesAny(function) })
		// beignet releases the buffers after each case, so a function that is alone with them shares nothing.
		if (len(users) > 1 || !buffers) && slices.ContainsFunc(users, dependsOnOthers) {
			for _, function := range users {
				shared[function] = true
			}
		}
	}
	return shared
}

// sharing holds the variables of the file.
type sharing struct {
	buffers, sizes map[*node]bool
	slots          *slots
	state          map[string]value
}

// slotsOf returns the buffers that a function sees.
func (x *translator) slotsOf(function *node) *slots {
	if !x.sharing.buffers[function] {
		return x.planSlots(x.usesIn(function), x.freshName)
	}
	if x.sharing.slots == nil {
		functions := slices.SortedFunc(maps.Keys(x.sharing.buffers), bySeq)
		var uses []use
		for _, f := range functions {
			uses = append(uses, x.usesIn(f)...)
		}
		x.sharing.slots = x.planSlots(uses, func(name string) string { return x.packageName(name, false) })
		x.sharing.slots.shared = true
		for _, v := range x.sharing.slots.variables() {
			x.addChunk(functions[0], fmt.Sprintf("var %v %v", v, v.rep)).order--
		}
	}
	return x.sharing.slots
}

// declareGlobals declares what stands for beignet's globals in the current function.
func (x *translator) declareGlobals() {
	fn := x.fn
	fn.state = map[string]value{}
	for _, name := range []string{"globals", "locals"} {
		sizes := arrayOf(goInt, 3)
		switch {
		case !slices.ContainsFunc(x.usesIn(fn.decl), func(u use) bool { return u.array == name }):
			continue
		case !x.sharing.sizes[fn.decl]:
			fn.state[name] = primary(x.freshName(name), sizes)
			fn.undeclared = append(fn.undeclared, fn.state[name])
			continue
		case x.sharing.state[name].text == "":
			x.sharing.state[name] = primary(x.packageName(name, false), sizes)
			x.addChunk(fn.decl, fmt.Sprintf("var %v %v", x.sharing.state[name], sizes)).order--
		}
		fn.state[name] = x.sharing.state[name]
	}
	if fn.decl.Has(func(n *node) bool { return n.Opcode == "=" && x.external(n.Inner[0]) == "program" }) {
		fn.state["program"] = primary(x.freshName("program"), handle("cl.Program"))
		fn.undeclared = append(fn.undeclared, fn.state["program"])
	}
	if !fn.slots.shared {
		fn.undeclared = append(fn.undeclared, fn.slots.variables()...)
	}
	for i := 0; i < len(fn.undeclared); i++ {
		names, t := []string{fn.undeclared[i].text}, fn.undeclared[i].rep
		for ; i+1 < len(fn.undeclared) && same(fn.undeclared[i+1].rep, t); i++ {
			names = append(names, fn.undeclared[i+1].text)
		}
		x.emitf("var %s %v", strings.Join(names, ", "), t)
		for _, name := range names {
			x.markRead(name)
		}
	}
	x.planUnmaps()
}

// markRead keeps Go from refusing a variable that the test only assigns to.
func (x *translator) markRead(name string) {
	if x.fixes.unread[unread{x.fn.statement.Seq, name}] {
		x.emitf("_ = %s", name)
	}
}

func (x *translator) isLaunch(n *node) bool {
	name := x.calleeName(n)
	return n.Kind == "CallExpr" && (name == "utest_ndrange" || name == "clEnqueueNDRangeKernel" || name == "clEnqueueTask")
}

// planUnmaps finds the buffers that may be mapped at each launch. beignet allowed that; the specification does not.
func (x *translator) planUnmaps() {
	at := map[*node]use{}
	for _, u := range x.usesIn(x.fn.decl) {
		if u.array == "buf" && u.index != anyIndex && !x.fn.slots.dynamic {
			at[u.node] = u
		}
	}
	mapped := map[int]bool{}
	x.fn.mappedAt = map[*node]map[int]bool{}
	var walk func(n *node, again bool)
	walk = func(n *node, again bool) {
		for _, child := range n.Inner {
			walk(child, again)
		}
		if u, ok := at[n]; ok && (u.defines || n.Kind == "CallExpr") {
			mapped[u.index] = strings.HasPrefix(x.calleeName(n), "utest_map")
		}
		if x.isLaunch(n) {
			if x.fn.mappedAt[n] == nil {
				x.fn.mappedAt[n] = map[int]bool{}
			}
			for i, is := range mapped {
				x.fn.mappedAt[n][i] = x.fn.mappedAt[n][i] || is
			}
			clear(mapped)
		}
		if isLoop(n) && !again {
			walk(n, true)
		}
	}
	walk(x.fn.decl, false)
}

func isLoop(n *node) bool {
	return n.Kind == "ForStmt" || n.Kind == "WhileStmt" || n.Kind == "DoStmt" || n.Kind == "CXXForRangeStmt"
}

func (x *translator) unmapBeforeLaunch(launch *node) {
	for _, i := range slices.Sorted(maps.Keys(x.fn.mappedAt[launch])) {
		if s := x.fn.slots.byIndex[i]; x.fn.mappedAt[launch][i] && s.kind != rawSlot {
			x.emitf("utest.Unmap%v(%s, %v) // a kernel may not run on it while it is mapped", s.kind, x.t(), s.handle)
		}
	}
}
