package translate

import (
	"go/constant"
	"slices"
	"strings"
)

var memFlagsType = sizeType.named("cl.MemFlag")

func (x *translator) slotAt(index *node) *slot {
	x.repeatable(index)
	i := anyIndex
	if x.fn.slots != nil && !x.fn.slots.dynamic {
		i, _ = x.constantInt(index)
	}
	if x.fn.slots == nil || x.fn.slots.byIndex[i] == nil {
		giveUp("this use of a buffer has no translation")
	}
	return x.fn.slots.byIndex[i]
}

// slotOf returns the slot that an expression is an element of, if it subscripts the array of that name.
func (x *translator) slotOf(n *node, array string) *slot {
	n = bare(n)
	if n.Kind != "ArraySubscriptExpr" || x.external(n.Inner[0]) != array || x.probing > 0 {
		return nil
	}
	return x.slotAt(n.Inner[1])
}

// part returns a slot's handle or data, with the type that it has in C++.
func (x *translator) part(v value, index *node, t *ctype) value {
	if x.fn.slots.dynamic {
		v = x.index(x.decay(v), x.expr(widened(index)))
	}
	v.typ = t
	return v
}

func (x *translator) slotElement(n *node) (value, bool) {
	if s := x.slotOf(n, "buf"); s != nil {
		return x.part(s.handle, n.Inner[1], memType), true
	}
	if s := x.slotOf(n, "buf_data"); s != nil {
		x.fn.effects.readsBack = x.fn.effects.readsBack || !x.isWritten(n)
		return x.part(s.data, n.Inner[1], bytesType), true
	}
	return value{}, false
}

// isWritten reports whether a use of buf_data only says where to store something.
func (x *translator) isWritten(n *node) bool {
	for ; n.Parent != nil && !strings.HasSuffix(n.Parent.Kind, "Stmt"); n = n.Parent {
		if above := n.Parent; above.Opcode == "=" && above.Inner[0] == n ||
			above.Kind == "CallExpr" && slices.Contains([]string{"memset", "memcpy", "free"}, x.calleeName(above)) && above.Inner[1] == n {
			return true
		}
	}
	return false
}

// set assigns to one of a slot's variables, and declares it if this is the place.
func (x *translator) set(s *slot, statement *node, target, v value) {
	if x.fn.slots.shared || s.declares[target.text] != statement {
		x.store(target, v)
		return
	}
	if v.null {
		x.emitf("var %v %v", target, target.rep)
	} else {
		x.emitf("%v := %v", target, v.to(target.rep))
	}
	x.markRead(target.text)
}

func (x *translator) assignSlot(left, right *node) (value, bool) {
	s := x.slotOf(left, "buf")
	var v value
	switch {
	case s != nil && s.kind != rawSlot && right.CastKind != "NullToPointer":
		v = x.create(s, bare(right).Inner[2:])
	case s != nil:
		v = x.expr(right)
	case x.slotOf(left, "buf_data") != nil:
		s = x.slotOf(left, "buf_data")
		var ok bool
		if v, ok = x.allocation(right, pointerTo(s.elem)); !ok {
			v = x.expr(right)
		}
	default:
		return value{}, false
	}
	target := x.expr(left)
	x.set(s, user(left), target, v)
	if v.null {
		return v, true
	}
	return target, true
}

// create translates OCL_CREATE_BUFFER and OCL_CREATE_IMAGE, from the flags on.
func (x *translator) create(s *slot, args []*node) value {
	const useHostPointer = 1 << 3
	t := s.handle.rep
	if x.fn.slots.dynamic {
		t = t.elem
	}
	flags := x.expr(args[0]).to(memFlagsType)
	if bits, _ := x.constantInt(args[0]); bits&useHostPointer != 0 || !flags.isConstant() {
		x.fn.effects.readsBack = true
	}
	dataNode := args[len(args)-2]
	data, ok := x.allocation(dataNode, pointerTo(s.elem))
	if !ok {
		data = x.expr(dataNode)
	}
	if s.kind == imageSlot {
		format, desc := x.deref(x.expr(args[1])), x.deref(x.expr(args[2]))
		if data.null {
			return primaryf(t, "utest.CreateImage[%v](%s, %v, %v, %v)", s.elem, x.t(), flags, format, desc)
		}
		return primaryf(t, "utest.CreateImageFrom(%s, %v, %v, %v, %v)", x.t(), flags, format, desc, data.to(pointerTo(s.elem)))
	}
	options := ""
	if s.noGuards {
		options = ", utest.NoGuards"
	}
	if data.null {
		return primaryf(t, "utest.CreateBuffer[%v](%s, %v, %v%s)", s.elem, x.t(), flags, x.count(s.elem, args[1]), options)
	}
	if flags.isConstant() && constant.Sign(flags.exact) == 0 {
		giveUp("a buffer has data but no flag that takes it")
	}
	return primaryf(t, "utest.CreateBufferFrom(%s, %v, %v%s)", x.t(), flags, x.prefix(data.to(pointerTo(s.elem)), args[1]), options)
}

func (x *translator) mapSlot(call, index *node) {
	s := x.slotAt(index)
	object := x.part(s.handle, index, memType)
	mapped := primaryf(pointerTo(s.elem), "utest.Map%v(%s, %v)", s.kind, x.t(), object)
	if s.kind == rawSlot {
		mapped = primaryf(bytesType, "legacy.Map(%s, %v)", x.t(), object)
	}
	if s.data.text == "" {
		x.emit(mapped.text)
		return
	}
	x.set(s, call, x.part(s.data, index, bytesType), mapped)
}

func (x *translator) unmapSlot(index *node) {
	s := x.slotAt(index)
	if !s.created {
		x.reasons[x.fn.statement] = "it unmaps a buffer that is never created"
		return
	}
	object := x.part(s.handle, index, memType)
	if s.kind != rawSlot {
		x.emitf("utest.Unmap%v(%s, %v)", s.kind, x.t(), object)
		return
	}
	data := x.part(s.data, index, bytesType)
	x.emitf("if %v != 0 {", object)
	x.emitf("utest.Call(%s, cl.EnqueueUnmapMemObject(%[1]s.Queue(), %v, %v, nil, nil))", x.t(), object, data)
	x.emit("}")
}

func (x *translator) releaseSlot(n *node) bool {
	s := x.slotOf(n, "buf")
	if s == nil || s.kind == rawSlot {
		return false
	}
	x.emitf("utest.Release%v(%s, %v)", s.kind, x.t(), x.expr(n))
	return true
}
