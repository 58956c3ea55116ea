package translate

import "strings"

var threadType = handle("*legacy.Thread")

// isThread reports whether a variable holds threads. Its type's name says so; the type itself is an integer.
func isThread(decl *node) bool {
	name, _, _ := strings.Cut(decl.Type.QualType, "[")
	return strings.TrimSpace(name) == "pthread_t"
}

// threadCall translates pthread_create and pthread_join.
func (x *translator) threadCall(_ *node, name string, args []*node) (value, bool) {
	switch name {
	case "pthread_create":
		if !x.allNull(args[1:2]) {
			giveUp("a thread's attributes have no translation")
		}
		thread := x.pointee(x.expr(args[0]))
		x.store(thread, primaryf(threadType, "legacy.StartThread(%s, %v, %v)", x.t(), x.expr(args[2]), x.expr(args[3]).to(bytesType)))
	case "pthread_join":
		joined := primaryf(bytesType, "%s.Join()", x.expr(args[0]).operand(primaryPrec))
		if x.allNull(args[1:]) {
			x.emit(joined.text)
		} else {
			x.store(x.deref(x.expr(args[1])), joined)
		}
	default:
		return value{}, false
	}
	return x.succeeded(), true
}
