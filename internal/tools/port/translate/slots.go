package translate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A slotKind says what an element of buf holds. Its text is that of the helpers' names.
type slotKind string

const (
	bufferSlot slotKind = "Buffer"
	imageSlot  slotKind = "Image"
	rawSlot    slotKind = "Mem" // a handle that no helper made
)

// A slot is buf[i] with buf_data[i], or all of them if some index is not constant.
type slot struct {
	kind         slotKind
	elem         *ctype
	noGuards     bool
	created      bool
	handle, data value            // without text where the test has no use for one
	declares     map[string]*node // by variable: the statement that can declare it with :=
}

type slots struct {
	byIndex         map[int]*slot
	dynamic, shared bool
}

// guardSafe are the calls that treat a sub-buffer as they do a buffer.
var guardSafe = []string{"clEnqueueReadBuffer", "clEnqueueWriteBuffer", "clEnqueueCopyBuffer", "clEnqueueFillBuffer",
	"clEnqueueMapBuffer", "clEnqueueUnmapMemObject", "clReleaseMemObject"}

// keepsGuards reports whether the user of a buffer's handle cannot tell it from a sub-buffer. A test that looks at a
// call's status may be after the error for a range past the end, which some drivers do not give for a sub-buffer.
func (x *translator) keepsGuards(n *node) bool {
	if slices.Contains(guardSafe, x.calleeName(n)) {
		return strings.HasSuffix(user(n).Kind, "Stmt") || x.calleeName(user(n)) == "utest_call"
	}
	return strings.HasSuffix(n.Kind, "Stmt") || n.Opcode == "!"
}

func (x *translator) planSlots(uses []use, name func(string) string) *slots {
	uses = slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return !u.isBuffer() })
	all := &slots{byIndex: map[int]*slot{}, dynamic: slices.ContainsFunc(uses, func(u use) bool { return u.index == anyIndex })}
	groups := map[int][]use{}
	for _, u := range uses {
		if all.dynamic {
			u.index = anyIndex
		}
		groups[u.index] = append(groups[u.index], u)
	}
	for _, index := range slices.Sorted(maps.Keys(groups)) {
		s := x.planSlot(groups[index])
		handleType := memType
		if s.kind != rawSlot {
			handleType = handle(fmt.Sprintf("*utest.%s[%v]", s.kind, s.elem))
		}
		variable := func(array, prefix string, t *ctype) value {
			own := slices.DeleteFunc(slices.Clone(groups[index]), func(u use) bool { return u.array != array })
			switch {
			case len(own) == 0 && (s.kind != rawSlot || array == "buf"):
				return value{}
			case array == "buf_data" && s.kind != rawSlot && !slices.ContainsFunc(own, func(u use) bool { return u.node.Kind != "CallExpr" }):
				return value{} // mapped and never looked at
			case all.dynamic:
				return primary(name(prefix), arrayOf(t, 16))
			}
			v := primary(name(fmt.Sprint(prefix, index)), t)
			s.declares[v.text] = declaringStatement(own)
			return v
		}
		s.handle, s.data = variable("buf", "buf", handleType), variable("buf_data", "data", pointerTo(s.elem))
		all.byIndex[index] = s
	}
	return all
}

// declaringStatement returns the statement of a variable's first use, if that defines it and the others are in its scope.
func declaringStatement(uses []use) *node {
	if len(uses) == 0 || !uses[0].defines {
		return nil
	}
	statement := uses[0].node
	if statement.Kind != "CallExpr" {
		statement = user(statement)
	}
	block := statement.Parent
	if block.Kind != "CompoundStmt" || block.Parent.Kind == "SwitchStmt" || enclosingFunction(block).Has(func(n *node) bool { return n.Kind == "GotoStmt" }) ||
		slices.ContainsFunc(uses[1:], func(u use) bool { return !u.node.Within(block) || u.node.Within(statement) }) {
		return nil
	}
	return statement
}

// variables returns those that no statement declares.
func (all *slots) variables() (list []value) {
	var data []value
	for _, index := range slices.Sorted(maps.Keys(all.byIndex)) {
		s := all.byIndex[index]
		if s.handle.text != "" && (all.shared || s.declares[s.handle.text] == nil) {
			list = append(list, s.handle)
		}
		if s.data.text != "" && (all.shared || s.declares[s.data.text] == nil) {
			data = append(data, s.data)
		}
	}
	return append(list, data...)
}

// helperCreation returns the kind of object that a value is, if OCL_CREATE_BUFFER or OCL_CREATE_IMAGE makes it.
func (x *translator) helperCreation(n *node) slotKind {
	kind := map[string]slotKind{"clCreateBuffer": bufferSlot, "clCreateImage": imageSlot}[x.calleeName(n)]
	if kind == "" || x.external(bare(n).Last()) != "utest_must_succeed" {
		return rawSlot
	}
	return kind
}

func (x *translator) planSlot(uses []use) *slot {
	s := &slot{declares: map[string]*node{}}
	become := func(kind slotKind) {
		s.kind = cmp.Or(s.kind, kind)
		if s.kind != kind {
			s.kind = rawSlot
		}
	}
	var creations []*node
	var candidates []*ctype
	for _, u := range uses {
		above := user(u.node)
		s.created = s.created || u.array == "buf" && u.node.Kind != "CallExpr"
		switch {
		case u.node.Kind == "CallExpr":
		case u.array == "buf_data":
			if isCast(above) {
				try(func() { candidates = append(candidates, x.typeOf(above).elem) })
			}
		case u.node.Kind == "DeclRefExpr":
			become(rawSlot)
		case u.defines && above.Inner[1].CastKind != "NullToPointer":
			become(x.helperCreation(above.Inner[1]))
			creations = append(creations, bare(above.Inner[1]))
		case above.Opcode == "&":
			for above = user(above); isCast(above); {
				above = user(above)
			}
			if x.calleeName(above) != "clSetKernelArg" || x.external(above.Inner[1]) != "kernel" {
				become(rawSlot)
			}
		case !u.defines && !x.keepsGuards(above):
			s.noGuards = true
		}
	}
	s.kind = cmp.Or(s.kind, rawSlot)
	s.elem = x.elementType(s.kind, candidates, creations)
	return s
}

// elementType chooses the type that the test most often sees a buffer as, or else the one that it sizes it with.
func (x *translator) elementType(kind slotKind, candidates []*ctype, creations []*node) *ctype {
	votes := func(t *ctype) (n int) {
		for _, other := range candidates {
			if same(t, other) {
				n++
			}
		}
		return n
	}
	ranked := slices.SortedStableFunc(slices.Values(candidates), func(a, b *ctype) int { return votes(b) - votes(a) })
	for _, creation := range creations {
		if kind != rawSlot {
			data := uncast(creation.Inner[len(creation.Inner)-2])
			try(func() { ranked = append(ranked, x.typeOf(data).elem) })
		}
	}
	if kind != bufferSlot {
		creations = nil
	}
	for _, creation := range creations {
		for n := range creation.Inner[3].All() {
			try(func() {
				if n.Kind == "UnaryExprOrTypeTraitExpr" && n.ArgType.Plain() != "" {
					ranked = append(ranked, x.typeNamed(n.ArgType.Plain(), n))
				} else if n.Kind == "UnaryExprOrTypeTraitExpr" {
					t := x.typeOf(n.Inner[0])
					ranked = append(ranked, cmp.Or(t.elem, t))
				}
			})
		}
	}
	for _, t := range ranked {
		if t != nil && t.kind != voidKind && t.fitsDevice() && (kind != imageSlot || x.dividesPixels(t)) &&
			!slices.ContainsFunc(creations, func(c *node) bool { return !x.divides(t, c.Inner[3]) }) {
			return t
		}
	}
	return byteType
}
