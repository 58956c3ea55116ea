package translate

// memoryCall translates the functions of <cstring> and <cstdlib> that work on bytes.
func (x *translator) memoryCall(n *node, name string, args []*node) (value, bool) {
	switch name {
	case "malloc", "calloc", "alloca", "__builtin_alloca", "realloc":
		return x.allocation(n, bytesType)
	case "memset":
		x.memset(args)
	case "memcpy", "memmove":
		dst, src := x.alike(args)
		dst = x.prefix(dst, args[2])
		if !hasEffect(args[2]) {
			src = x.prefix(src, args[2])
		}
		x.emitf("copy(%v, %v)", dst, src)
	case "memcmp":
		x.repeatable(args[2])
		a, b := x.alike(args)
		a, b = x.prefix(a, args[2]).to(bytesType), x.prefix(b, args[2]).to(bytesType)
		v := primaryf(goInt, "bytes.Compare(%v, %v)", a, b).to(intType)
		v.opposite = new(primaryf(boolType, "bytes.Equal(%v, %v)", a, b))
		return v, true
	case "posix_memalign":
		block := primaryf(bytesType, "legacy.Aligned(%v, %v)", x.size(args[1]), x.size(args[2]))
		if target := uncast(args[0]); target.Opcode == "&" {
			x.store(x.expr(target.Inner[0]), block)
			return x.succeeded(), true
		}
		return value{}, false
	case "strstr":
		found := primaryf(boolType, "strings.Contains(%v, %v)", x.argument(args[0], 's'), x.argument(args[1], 's'))
		found.typ = charsType // only its truth has a translation
		return found, true
	case "gettimeofday":
		now := x.deref(x.expr(args[0])).receiver()
		x.emitf("%s.tv_sec, %[1]s.tv_usec = legacy.TimeOfDay()", now)
		return x.succeeded(), true
	case "time_subtract":
		if !x.expr(args[2]).null {
			return value{}, false
		}
		return primaryf(doubleType, "(float64(%s.tv_sec-%s.tv_sec)*1e3 + float64(%[1]s.tv_usec-%[2]s.tv_usec)/1e3)",
			x.deref(x.expr(args[0])).receiver(), x.deref(x.expr(args[1])).receiver()), true
	default:
		return value{}, false
	}
	return nothing, true
}

// alike returns the two pointers of a memcpy or a memcmp as slices of one type: their own, if that can be.
func (x *translator) alike(args []*node) (dst, src value) {
	dst, src = asSlice(x.expr(args[0])), asSlice(x.expr(args[1]))
	if same(dst.rep, src.rep) && x.divides(dst.rep.elem, args[2]) {
		return dst, src
	}
	return dst.to(bytesType), src.to(bytesType)
}

func (x *translator) memset(args []*node) {
	p, fill := x.expr(args[0]), x.expr(args[1]).cast(byteType)
	size, _ := x.constantInt(args[2])
	switch {
	case !isZero(fill):
		x.emitf("legacy.Fill(%v, %v)", x.prefix(p.to(bytesType), args[2]), fill.to(byteType))
	case p.target != nil && p.target.rep.size == size:
		x.store(*p.target, zeroOf(p.target.rep))
	default:
		x.emitf("clear(%v)", x.memory(p, args[2]))
	}
}
