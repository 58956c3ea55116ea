package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
)

// spelling returns a literal as the source wrote it, less its suffix, and the value that Go would read from that.
func (x *translator) spelling(n *node, kind token.Token, suffixes string) (string, constant.Value) {
	at := n.Range.Begin.Spelled()
	text := strings.TrimRight(x.source(at.File).Token(at), suffixes)
	if text == "" || strings.Contains(text, "'") {
		return "", constant.MakeUnknown()
	}
	return text, constant.MakeFromLiteral(text, kind, 0)
}

func (x *translator) integerLiteral(n *node) value {
	t := x.typeOf(n)
	digits, negative := strings.CutPrefix(string(n.Value), "-")
	k := constant.MakeFromLiteral(digits, token.INT, 0)
	if negative {
		k = constant.UnaryOp(token.SUB, k, 0)
	}
	k = convertConstant(k, t)
	if text, written := x.spelling(n, token.INT, "uUlL"); written.Kind() == constant.Int && equal(written, k) {
		return untyped(text, k, t)
	}
	return literal(k, t)
}

func (x *translator) characterLiteral(n *node) value {
	v := x.integerLiteral(n)
	if c, _ := constant.Int64Val(v.exact); 0 < c && c <= '~' {
		v.text = strconv.QuoteRune(rune(c))
	}
	return v
}

func (x *translator) floatingLiteral(n *node) value {
	t := x.typeOf(n)
	f, _ := strconv.ParseFloat(string(n.Value), 8*t.size)
	text, written := x.spelling(n, token.FLOAT, "fF")
	if written.Kind() == constant.Float && !math.IsInf(f, 0) && toFloat(written, t) == f {
		return untyped(text, written, t)
	}
	return floatLiteral(f, t)
}

func stringValue(text string) value {
	v := primary(strconv.Quote(text), stringType)
	if lines := slices.Collect(strings.Lines(text)); len(lines) > 2 {
		for i, line := range lines {
			lines[i] = strconv.Quote(line)
		}
		v.text, v.prec = strings.Join(lines, " +\n"), addPrec
	}

	v.exact = constant.MakeString(text)
	return v
}

func stringLiteral(n *node) value {
	// clang prints the escapes that Go has too, but splits the string where a digit follows one in hexadecimal.
	text, err := strconv.Unquote(string(n.Value))
	if err != nil {
		giveUp("the string %s has no translation", n.Value)
	}
	return stringValue(text)
}

// wellKnown are the values of system macros that Go has names for.
var wellKnown = map[string]constant.Value{
	"math.MaxInt8": constant.MakeInt64(math.MaxInt8), "math.MinInt8": constant.MakeInt64(math.MinInt8),
	"math.MaxInt16": constant.MakeInt64(math.MaxInt16), "math.MinInt16": constant.MakeInt64(math.MinInt16),
	"math.MaxInt32": constant.MakeInt64(math.MaxInt32), "math.MinInt32": constant.MakeInt64(math.MinInt32),
	"math.MaxInt64": constant.MakeInt64(math.MaxInt64), "math.MinInt64": constant.MakeInt64(math.MinInt64),
	"math.MaxUint8": constant.MakeInt64(math.MaxUint8), "math.MaxUint16": constant.MakeInt64(math.MaxUint16),
	"math.MaxUint32": constant.MakeInt64(math.MaxUint32), "math.MaxUint64": constant.MakeUint64(math.MaxUint64),
	"math.MaxFloat32": constant.MakeFloat64(math.MaxFloat32), "math.MaxFloat64": constant.MakeFloat64(math.MaxFloat64),
	"math.Pi": constant.MakeFromLiteral("3.14159265358979323846264338327950288419716939937510582097494459", token.FLOAT, 0),
}

// floatClass translates a result of fpclassify, by its name.
func floatClass(name string) (value, bool) {
	for class, goName := range []string{"NaN", "Infinite", "Zero", "Subnormal", "Normal"} {
		if name == "FP_"+strings.ToUpper(goName) {
			return untyped("legacy.FP"+goName, constant.MakeInt64(int64(class)), intType), true
		}
	}
	return value{}, false
}

// namedByMacro gives a constant back the name of the macro that it is the whole of.
func (x *translator) namedByMacro(n *node, v value) value {
	begin, end := n.Range.Begin.SpellingLoc, n.Range.End.SpellingLoc
	if begin == nil || end == nil || v.rep != nil || !v.isConstant() || x.probing > 0 {
		return v
	}
	define, found := x.source(begin.File).Defines[begin.Offset]
	found = found && end.File == begin.File && define.End == end.Offset+end.TokLen
	if !x.IsSystem(begin.File) {
		if !found || n.Has(func(m *node) bool { return m.Kind == "DeclRefExpr" }) {
			return v
		}
		return untyped(x.macroConstant(define.Name, v, begin, n), v.exact, v.typ)
	}
	if name, t := x.Framework.constant(define.Name, v.exact); found && t != nil {
		v.text, v.prec, v.op, v.rep = name, primaryPrec, "", t
		return v
	}
	if found && !strings.Contains(define.Name, "M_PI") && !strings.Contains(define.Name, "_M") {
		return v
	}
	for name, k := range wellKnown {
		if (k.Kind() == constant.Int) == (v.typ.kind == intKind) && equal(convertConstant(k, v.typ), v.inC()) &&
			(k.Kind() != constant.Int || equal(k, v.exact)) {
			return untyped(name, k, v.typ)
		}
	}
	return v
}

// macroConstant declares a constant for a macro, once, and returns its name.
func (x *translator) macroConstant(macro string, v value, at *clang.Loc, user *node) string {
	key := fmt.Sprint(macro, " ", v.exact.Kind(), " ", v.exact.ExactString())
	if x.macros[key] == "" {
		x.macros[key] = x.packageName(macro, false)
		x.addChunkAt(at, user, "const "+x.macros[key]+" = "+v.text)
	}
	return x.macros[key]
}

// enumerators returns the value of each constant of an enum.
func (x *translator) enumerators(enum *node) map[*node]int {
	if x.enums[enum] == nil {
		x.enums[enum] = map[*node]int{}
		next := 0
		for _, decl := range enum.Children("EnumConstantDecl") {
			if init := initializer(decl); init != nil {
				var ok bool
				if next, ok = x.constantInt(init); !ok {
					delete(x.enums, enum)
					giveUp("the value of %s has no translation", decl.Name)
				}
			}
			x.enums[enum][decl] = next
			next++
		}
	}
	return x.enums[enum]
}

func (x *translator) enumType(enum *node) *ctype {
	t := intType
	for _, n := range x.enumerators(enum) {
		if n < math.MinInt32 || n > math.MaxUint32 {
			return longType
		} else if n > math.MaxInt32 {
			t = uintType
		}
	}
	return t
}

func (x *translator) enumerator(decl *node) value {
	enum := decl.Parent
	values := x.enumerators(enum)
	v := literal(constant.MakeInt64(int64(values[decl])), longType)
	if x.probing > 0 {
		return v
	}
	v.typ = x.declaredType(enum)
	if x.enumNames[decl] == "" {
		lines, notes := []string{"const ("}, x.commentsOf(enum)
		for _, other := range enum.Children("EnumConstantDecl") {
			x.enumNames[other] = x.packageName(other.Name, enclosingFunction(enum) == nil)
			lines = append(lines, x.enumNames[other]+" = "+strconv.Itoa(values[other])+notes.trailing(other))
		}
		x.addChunk(enum, strings.Join(append(lines, ")"), "\n"))
	}
	return untyped(x.enumNames[decl], v.exact, v.typ)
}

// preludeEnumerator returns a constant of the stand-ins, whose ID differs from one run of clang to the next.
func (x *translator) preludeEnumerator(name string) (value, bool) {
	for _, enum := range x.Prelude.Children("EnumDecl") {
		for _, decl := range enum.Children("EnumConstantDecl") {
			if decl.Name == name {
				return integerLiteral(uint64(x.enumerators(enum)[decl]), intType), true
			}
		}
	}
	return value{}, false
}

func (x *translator) sizeOf(n *node) value {
	var t *ctype
	if len(n.Inner) > 0 && n.ArgType.Plain() == "" {
		if v := x.declOf(n.Inner[0]); v != nil && v.Kind == "VarDecl" && x.typeOf(v).isVLA() {
			count := primaryf(goInt, "len(%v)", x.variable(v)).cast(sizeType)
			return x.binary("*", count, integerLiteral(uint64(x.typeOf(v).elem.size), sizeType), sizeType)
		}
		t = x.typeOf(n.Inner[0])
		if v := x.declOf(n.Inner[0]); v != nil && x.probing == 0 && x.isText(v) && len(x.literalText(initializer(v))) == t.n-1 {
			length := infix(primaryf(goInt, "len(%v)", x.variable(v)), "+", integerLiteral(1, goInt), goInt)
			length.typ, length.exact = sizeType, constant.MakeInt64(int64(t.n))
			return length
		}
	} else {
		t = x.typeNamed(n.ArgType.Plain(), n)
	}
	if t.reference {
		t = t.elem
	}
	switch {
	case t.isVLA() || t.size == 0:
		giveUp("the size of %v has no translation", t)
	case n.Name != "sizeof":
		return integerLiteral(uint64(t.align), sizeType)
	}
	return integerLiteral(uint64(t.size), sizeType)
}
