package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Go computes constants exactly and refuses one that overflows; C rounds and wraps at each step. So each constant is
// computed both ways, and keeps the form that the source gave it only while the two agree.

func equal(a, b constant.Value) bool { return constant.Compare(a, token.EQL, b) }

func toFloat(k constant.Value, t *ctype) float64 {
	if t.size == floatType.size {
		f, _ := constant.Float32Val(k)
		return float64(f)
	}
	f, _ := constant.Float64Val(k)
	return f
}

// convertConstant converts as C does. A float that overflows is unknown.
func convertConstant(k constant.Value, t *ctype) constant.Value {
	if k.Kind() == constant.Bool {
		if constant.BoolVal(k) {
			return constant.MakeInt64(1)
		}
		return constant.MakeInt64(0)
	}
	if t.kind == floatKind {
		return constant.MakeFloat64(toFloat(k, t))
	}
	whole, _ := new(big.Int).SetString(k.ExactString(), 10)
	if k.Kind() == constant.Float {
		whole, _ = big.NewFloat(toFloat(k, doubleType)).Int(nil)
	}
	if whole == nil {
		giveUp("the constant %v is not a number", k)
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(8*t.size))
	whole.Mod(whole, modulus)
	if t.signed && whole.Bit(8*t.size-1) == 1 {
		whole.Sub(whole, modulus)
	}
	return constant.Make(whole)
}

// fits reports whether a type has a constant's exact value.
func fits(k constant.Value, t *ctype) bool {
	return t.isNumber() && k.Kind() != constant.Bool && equal(k, convertConstant(k, t))
}

// inC returns the value that a constant has in C.
func (v value) inC() constant.Value {
	if v.typ.kind == boolKind {
		return convertConstant(v.exact, intType)
	}
	return convertConstant(v.exact, v.typ)
}

func untyped(text string, k constant.Value, t *ctype) value {
	v := value{text: text, prec: primaryPrec, typ: t, exact: k}
	if text[0] == '-' {
		v.prec = unaryPrec
	}
	return v
}

func integerLiteral(n uint64, t *ctype) value { return literal(constant.MakeUint64(n), t) }

// literal writes a value that the type has.
func literal(k constant.Value, t *ctype) value {
	if t.kind == floatKind {
		return floatLiteral(toFloat(k, t), t)
	}
	if n, ok := constant.Uint64Val(k); ok && !t.signed && n>>(8*t.size-1) == 1 && t.size > 1 {
		return untyped(fmt.Sprintf("%#x", n), k, t)
	}
	return untyped(k.ExactString(), k, t)
}

// floatLiteral writes any float, including those that are not constants in Go.
func floatLiteral(f float64, t *ctype) value {
	switch {
	case math.IsNaN(f):
		return primary("math.NaN()", doubleType).cast(t)
	case math.IsInf(f, 0):
		return primaryf(doubleType, "math.Inf(%v)", math.Copysign(1, f)).cast(t)
	case f == 0 && math.Signbit(f):
		return primary("math.Copysign(0, -1)", doubleType).cast(t)
	}
	text := strconv.FormatFloat(f, 'g', -1, 8*t.size)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	k := constant.MakeFromLiteral(strings.TrimPrefix(text, "-"), token.FLOAT, 0)
	if f < 0 {
		k = constant.UnaryOp(token.SUB, k, 0)
	}
	return untyped(text, k, t)
}

func (v value) castConstant(t *ctype) value {
	if v.exact.Kind() == constant.String {
		giveUp("the address of a string has no translation")
	}
	inC := v.inC()
	if t.kind == floatKind {
		if f := toFloat(inC, t); math.IsInf(f, 0) || f == 0 && constant.Sign(inC) < 0 {
			return floatLiteral(f, t)
		}
	}
	want := convertConstant(inC, t)
	switch {
	case v.exact.Kind() == constant.Bool, t.kind == intKind && v.typ.kind == floatKind:
		return literal(want, t)
	case v.rep != nil && !equal(want, inC) && t.kind == floatKind:
		return v.to(t)
	case v.rep != nil && !equal(want, inC):
		return literal(want, t)
	case v.rep == nil && t.kind == floatKind && !equal(convertConstant(v.exact, t), want):
		return v.converted(v.typ).castConstant(t)
	case v.rep == nil && t.kind == intKind && !equal(want, inC):
		return literal(want, t)
	}
	v.typ = t
	return v
}

var operatorTokens = map[string]token.Token{
	"+": token.ADD, "-": token.SUB, "*": token.MUL, "/": token.QUO, "%": token.REM, "&": token.AND, "|": token.OR,
	"^": token.XOR, "<<": token.SHL, ">>": token.SHR, "==": token.EQL, "!=": token.NEQ, "<": token.LSS,
	"<=": token.LEQ, ">": token.GTR, ">=": token.GEQ,
}

// compute applies an operator as Go does to untyped constants.
func compute(a constant.Value, op string, b constant.Value) constant.Value {
	tok := operatorTokens[op]
	if tok == token.SHL || tok == token.SHR {
		count, _ := constant.Uint64Val(b)
		return constant.Shift(a, tok, uint(count))
	}
	if tok == token.QUO && a.Kind() == constant.Int && b.Kind() == constant.Int {
		tok = token.QUO_ASSIGN // which is how go/constant is asked to truncate
	}
	return constant.BinaryOp(a, tok, b)
}

// foldInteger applies an operator to two integer constants. written is the Go expression for that.
func foldInteger(a value, op string, b, written value) value {
	exact := compute(a.exact, op, b.exact)
	if !fits(exact, written.typ) || written.rep != nil && !fits(exact, written.rep) {
		return literal(convertConstant(exact, written.typ), written.typ)
	}
	written.exact = exact
	return written
}

// foldFloat applies an operator to two constants of a floating-point type.
func foldFloat(a value, op string, b value, t *ctype) value {
	p, q := toFloat(a.exact, t), toFloat(b.exact, t)
	// A double has digits enough that rounding twice gives the float that rounding once would.
	inC := map[string]float64{"+": p + q, "-": p - q, "*": p * q, "/": p / q}[op]
	if t.size == floatType.size {
		inC = float64(float32(inC))
	}
	want := floatLiteral(inC, t)
	if !want.isConstant() || q == 0 && op == "/" {
		return want
	}
	if a.rep == nil && b.rep == nil {
		written := infix(a, op, b, t)
		written.rep, written.exact = nil, compute(a.exact, op, b.exact)
		if toFloat(written.exact, t) == inC {
			return written
		}
		a = a.converted(t)
	}
	written := infix(a.to(t), op, b.to(t), t)
	written.exact = constant.MakeFloat64(inC)
	return written
}

// constantInt returns the value of an expression, if it is an integer constant.
func (x *translator) constantInt(n *node) (int, bool) {
	if k := x.constantOf(n); k != nil && k.Kind() != constant.String {
		i, ok := constant.Int64Val(convertConstant(k, longType))
		return int(i), ok
	}
	return 0, false
}

// constantString returns the text of an expression, if it is a string constant.
func (x *translator) constantString(n *node) (string, bool) {
	if k := x.constantOf(n); k != nil && k.Kind() == constant.String {
		return constant.StringVal(k), true
	}
	return "", false
}

// constantOf returns an expression's value, or nil unless that is constant. It leaves no trace in the output.
func (x *translator) constantOf(n *node) (k constant.Value) {
	x.probing++
	defer func() { x.probing-- }()
	try(func() {
		var v value
		if lines := x.capture(func() { v = x.expr(n) }); len(lines) == 0 {
			k = v.exact
		}
	})
	return k
}
