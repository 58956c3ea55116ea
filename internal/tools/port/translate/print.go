package translate

import (
	"go/constant"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// What a test prints becomes notes of its case, which show when it fails.

func (x *translator) printCall(_ *node, name string, args []*node) (value, bool) {
	switch {
	case name == "fprintf" && slices.Contains([]string{"stdout", "stderr"}, x.external(args[0])):
		x.log(x.format(args[1], args[2:]))
	case name == "printf":
		x.log(x.format(args[0], args[1:]))
	case name == "puts":
		x.log("%s", []string{x.argument(args[0], 's').text})
	case name == "sprintf":
		x.emitf("legacy.Strcpy(%v, %s)", x.argument(args[0], 'c'), sprintf(x.format(args[1], args[2:])))
	case name == "snprintf":
		format, operands := x.format(args[2], args[3:])
		x.emitf(`legacy.Strcpy(%v, fmt.Sprintf("%%.*s", %v, %s))`, x.argument(args[0], 'c'),
			x.binary("-", x.size(args[1]), integerLiteral(1, goInt), goInt), sprintf(format, operands))
	case name == "to_string" && x.typeOf(args[0]).kind == floatKind:
		return primary(sprintf("%f", []string{x.argument(args[0], 'd').text}), stringType), true
	case name == "to_string":
		return primaryf(stringType, "fmt.Sprint(%v)", x.expr(args[0]).typed()), true
	default:
		return value{}, false
	}
	return nothing, true
}

func formatted(format string, operands []string) string {
	return strings.Join(append([]string{strconv.Quote(format)}, operands...), ", ")
}

func sprintf(format string, operands []string) string {
	return "fmt.Sprintf(" + formatted(format, operands) + ")"
}

var colour = regexp.MustCompile("\x1b\\[[\\d;]*m")

func (x *translator) log(format string, operands []string) {
	format = strings.TrimSpace(colour.ReplaceAllString(format, ""))
	if format != "" {
		x.emitf("%s.Logf(%s)", x.t(), formatted(format, operands))
	}
}

var conversion = regexp.MustCompile(`%([-+ #0]*)(\*|\d*)(\.(?:\*|\d*))?(hh|h|ll|l|z|j|t|L)?(.?)`)

// format translates a format of printf, and its operands.
func (x *translator) format(n *node, args []*node) (format string, operands []string) {
	text, ok := x.constantString(n)
	if !ok {
		if len(args) > 0 {
			giveUp("a format that is not constant has no translation")
		}
		return "%s", []string{x.argument(n, 's').text}
	}
	next := func() (arg *node) {
		if len(args) == 0 {
			giveUp("the format has too few arguments")
		}
		arg, args = args[0], args[1:]
		return arg
	}
	format = conversion.ReplaceAllStringFunc(text, func(spec string) string {
		m := conversion.FindStringSubmatch(spec)
		if m[5] == "%" {
			return "%%"
		}
		for range strings.Count(spec, "*") {
			operands = append(operands, x.size(next()).text)
		}
		verb, operand := printable(m[5], m[4], x.expr(next()))
		operands = append(operands, operand.text)
		if m[3] == "" && (verb == "g" || verb == "G") {
			m[3] = ".6"
		}
		if verb == "v" || verb == "c" || verb == "s" || verb == "d" {
			m[1] = strings.ReplaceAll(m[1], "#", "")
		}
		return "%" + m[1] + m[2] + m[3] + verb
	})
	for _, extra := range args {
		x.effects(extra)
	}
	return format, operands
}

// printable returns Go's verb for one of C's, and the operand as that verb needs it.
func printable(verb, length string, v value) (string, value) {
	switch {
	case verb == "s":
		return "s", v.to(stringType)
	case v.typ.kind == floatKind && strings.Contains("fFeEgG", verb):
		if v.isConstant() {
			v = v.typed()
		}
		return verb, v
	case v.typ.kind == floatKind && verb == "a":
		return "x", v.typed()
	case v.typ.kind == pointerKind && !v.null:
		return "#x", v.cast(sizeType)
	case v.typ.kind != intKind || !strings.Contains("diuxXoc", verb):
		return "v", v.typed()
	}
	size := min(v.typ.size, map[string]int{"hh": 1, "h": 2, "": 4, "l": 8, "ll": 8, "z": 8, "j": 8, "t": 8, "L": 8}[length])
	v = v.cast(integer(size, strings.Contains("dic", verb)))
	if v.rep != nil && v.rep.kind == boolKind ||
		v.isConstant() && !fits(v.exact, goInt) || v.rep != nil && strings.HasPrefix(v.rep.name, "cl.") {
		v = v.typed()
	}
	return strings.NewReplacer("i", "d", "u", "d").Replace(verb), v
}

// stream translates std::cout << a << b, and the same on a string stream.
func (x *translator) stream(n *node) bool {
	var items []*node
	for ; n.Kind == "CXXOperatorCallExpr" && x.external(n.Inner[0]) == "operator<<"; n = bare(n.Inner[1]) {
		items = append(items, n.Inner[2])
	}
	inMemory := strings.Contains(n.Type.Plain(), "stringstream")
	if name := x.external(n); name != "cout" && name != "cerr" && name != "clog" && !inMemory {
		return false
	}
	var format strings.Builder
	var operands []string
	for _, item := range slices.Backward(items) {
		if x.external(item) == "endl" {
			format.WriteByte('\n')
		}
		if name := item.Type.Plain(); strings.Contains(name, "(*)") || strings.Contains(name, "std::_Set") {
			if inMemory && x.external(item) != "endl" {
				giveUp("a manipulator of a string stream has no translation")
			}
			continue // a manipulator
		}
		v, verb := x.expr(item), "%v"
		switch {
		case v.isConstant() && v.exact.Kind() == constant.String:
			format.WriteString(strings.ReplaceAll(constant.StringVal(v.exact), "%", "%%"))
			continue
		case v.typ.kind == pointerKind && same(v.typ.elem, charType):
			v = v.to(stringType)
		case v.typ.kind == intKind && v.typ.size == 1:
			verb = "%c"
		case v.typ.kind == floatKind:
			verb, v = "%.6g", v.typed()
		case v.rep != nil && v.rep.kind == boolKind:
			v = v.to(intType)
		case v.isConstant():
			v = v.typed()
		}
		format.WriteString(verb)
		operands = append(operands, v.text)
	}
	if inMemory {
		x.emitf("%v += %s", x.expr(n), sprintf(format.String(), operands))
	} else {
		x.log(format.String(), operands)
	}
	return true
}
