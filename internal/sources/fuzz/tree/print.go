package tree

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

type printer struct {
	strings.Builder
	suffix string
	global map[string]bool // the names that get the suffix
	depth  int
}

// Text returns the program in OpenCL C, with one statement to a line. Each name at file scope gets the suffix, so that
// several programs can be built as one.
func (p *Program) Text(suffix string) string {
	w := &printer{suffix: suffix, global: map[string]bool{}}
	for _, s := range Flatten(p.Constants) {
		w.global[s.Var.Name] = true
	}
	for _, f := range p.Functions {
		w.global[f.Name] = true
	}
	for _, r := range p.Records {
		w.record(r)
	}
	w.block(p.Constants)
	for _, f := range p.Functions {
		w.function(f, f == p.Kernel())
	}
	return w.String()
}

// String returns the expression in OpenCL C.
func (e *Expr) String() string {
	var w printer
	w.expr(e)
	return w.String()
}

// String returns the statement in OpenCL C.
func (s *Stmt) String() string {
	var w printer
	w.block([]*Stmt{s})
	return strings.TrimSpace(w.String())
}

func (w *printer) put(texts ...string) {
	for _, text := range texts {
		w.WriteString(text)
	}
}

func (w *printer) indent() {
	for range w.depth {
		w.put("  ")
	}
}

func (w *printer) name(name string) {
	w.put(name)
	if w.global[name] {
		w.put(w.suffix)
	}
}

func (w *printer) typ(t Type) {
	switch t.Class {
	case Pointer:
		w.put(t.To.prefix(true))
		w.typ(*t.Elem)
		w.put(" *")
	case Compound:
		w.put(t.Record.Name, w.suffix)
	default:
		w.put(t.String())
	}
}

func (w *printer) variable(v *Var) {
	t, lengths := v.Type, ""
	for ; t.Class == Array; t = *t.Elem {
		lengths += "[" + strconv.Itoa(t.Len) + "]"
	}
	w.put(v.prefix(false))
	w.typ(t)
	if t.Class != Pointer {
		w.put(" ")
	}
	if v.Restrict {
		w.put("restrict ")
	}
	w.name(v.Name)
	w.put(lengths)
}

func (w *printer) record(r *Record) {
	if r.Union {
		w.put("typedef union ")
	} else {
		w.put("typedef struct ")
	}
	if r.Packed {
		w.put("__attribute__((packed)) ")
	}
	w.put("{ ")
	for _, field := range r.Fields {
		w.variable(field)
		w.put("; ")
	}
	w.put("} ", r.Name, w.suffix, ";\n")
}

func (w *printer) function(f *Function, kernel bool) {
	if f.Static {
		w.put("static ")
	}
	for _, attribute := range f.Attributes {
		w.put("__attribute__((", attribute, ")) ")
	}
	if kernel {
		w.put("kernel ")
	}
	w.typ(f.Result)
	w.put(" ")
	w.name(f.Name)
	w.put("(")
	for i, param := range f.Params {
		if i > 0 {
			w.put(", ")
		}
		w.variable(param)
	}
	if len(f.Params) == 0 {
		w.put("void")
	}
	w.put(")")
	w.braces(f.Body)
	w.put("\n")
}

func (w *printer) braces(block []*Stmt) {
	if len(Flatten(block)) == 0 {
		w.put(" {}")
		return
	}
	w.put(" {\n")
	w.depth++
	w.block(block)
	w.depth--
	w.indent()
	w.put("}")
}

// body ends a line that has the head of a branch or a loop.
func (w *printer) body(block []*Stmt) {
	block = Flatten(block)
	if len(block) == 1 {
		switch block[0].Kind {
		case Assign, Evaluate, Break, Continue, Return, Goto:
			w.put("\n")
			w.depth++
			w.block(block)
			w.depth--
			return
		}
	}
	w.braces(block)
	w.put("\n")
}

func (w *printer) block(block []*Stmt) {
	block = Flatten(block)
	for i, s := range block {
		if s.IsLoop() && s.Text != "" {
			w.indent()
			w.put("#pragma ", s.Text, "\n")
		}
		w.indent()
		w.stmt(s)
		if s.Kind != Case && s.Kind != Label {
			continue
		}
		// In C99 a label needs a statement, and a declaration is none.
		if i == len(block)-1 || block[i+1].Kind == Declare {
			w.put(";")
		}
		w.put("\n")
	}
}

func (w *printer) head(keyword string, e *Expr) {
	w.put(keyword, " (")
	w.expr(e)
	w.put(")")
}

func (w *printer) stmt(s *Stmt) {
	switch s.Kind {
	case If:
		w.head("if", s.Value)
		if len(Flatten(s.Else)) == 0 {
			w.body(s.Body)
			return
		}
		w.braces(s.Body)
		w.put(" else")
		w.braces(s.Else)
		w.put("\n")
	case For:
		w.put("for (")
		w.clause(Flatten(s.Init))
		w.put(";")
		if s.Value != nil {
			w.put(" ")
			w.expr(s.Value)
		}
		w.put(";")
		if step := Flatten(s.Step); len(step) > 0 {
			w.put(" ")
			w.clause(step)
		}
		w.put(")")
		w.body(s.Body)
	case While:
		w.head("while", s.Value)
		w.body(s.Body)
	case Do:
		w.put("do")
		w.braces(s.Body)
		w.head(" while", s.Value)
		w.put(";\n")
	case Switch:
		w.head("switch", s.Value)
		w.braces(s.Body)
		w.put("\n")
	case Case:
		if s.Value == nil {
			w.put("default:")
			return
		}
		w.put("case ")
		w.expr(s.Value)
		w.put(":")
	case Label:
		w.put(s.Text, ":")
	default:
		w.simple(s)
		w.put(";\n")
	}
}

// clause prints the statements in a for's head. Declarations there share their type.
func (w *printer) clause(list []*Stmt) {
	for i, s := range list {
		if i > 0 {
			w.put(", ")
		}
		if i > 0 && s.Kind == Declare {
			s = &Stmt{Kind: Assign, Target: Ref(s.Var.Name), Text: "=", Value: s.Value}
		}
		w.simple(s)
	}
}

func (w *printer) simple(s *Stmt) {
	var before string // the value
	switch s.Kind {
	case Declare:
		w.variable(s.Var)
		before = " = "
	case Assign:
		if s.Value == nil {
			w.operand(s.Target, postfixLevel)
			w.put(s.Text)
			return
		}
		w.expr(s.Target)
		before = " " + s.Text + " "
	case Break:
		w.put("break")
	case Continue:
		w.put("continue")
	case Goto:
		w.put("goto ", s.Text)
	case Return:
		w.put("return")
		before = " "
	}
	if s.Value != nil {
		w.put(before)
		w.expr(s.Value)
	}
}

// How tightly an expression binds.
const (
	conditionalLevel = iota
	orLevel
	andLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	equalityLevel
	relationLevel
	shiftLevel
	sumLevel
	productLevel
	prefixLevel
	postfixLevel
)

// binaryLevel returns conditionalLevel for what is no binary operator.
func binaryLevel(op string) int {
	switch op {
	case "||":
		return orLevel
	case "&&":
		return andLevel
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "==", "!=":
		return equalityLevel
	case "<", "<=", ">", ">=":
		return relationLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "%":
		return productLevel
	}
	return conditionalLevel
}

func (e *Expr) level() int {
	switch e.Op {
	case Conditional:
		return conditionalLevel
	case Binary:
		return binaryLevel(e.Text)
	case Unary, Cast, Compose, Literal:
		return prefixLevel
	}
	return postfixLevel
}

// operandLevel returns how tightly the right operand of an operator must bind to need no parentheses. It asks for more
// than C does where few readers know the order.
func operandLevel(op string) int {
	switch binaryLevel(op) {
	case orLevel, andLevel:
		return equalityLevel
	case equalityLevel, relationLevel:
		return sumLevel
	case sumLevel:
		return productLevel
	}
	return prefixLevel
}

func (w *printer) operand(e *Expr, least int) {
	if e.level() >= least {
		w.expr(e)
		return
	}
	w.put("(")
	w.expr(e)
	w.put(")")
}

func (w *printer) list(open string, args []*Expr, end string) {
	w.put(open)
	for i, arg := range args {
		if i > 0 {
			w.put(", ")
		}
		w.expr(arg)
	}
	w.put(end)
}

func (w *printer) expr(e *Expr) {
	switch e.Op {
	case Literal:
		w.put(literalText(e.Type.Kind, e.Bits))
	case Name:
		w.name(e.Text)
	case String:
		w.put(e.Text)
	case Unary:
		w.put(e.Text)
		w.operand(e.Args[0], postfixLevel)
	case Binary:
		left, least := e.Args[0], operandLevel(e.Text)
		if left.level() == e.level() && e.level() >= sumLevel {
			least = e.level()
		}
		w.operand(left, least)
		w.put(" ", e.Text, " ")
		w.operand(e.Args[1], operandLevel(e.Text))
	case Conditional:
		w.operand(e.Args[0], equalityLevel)
		w.put(" ? ")
		w.operand(e.Args[1], orLevel)
		w.put(" : ")
		w.operand(e.Args[2], orLevel)
	case Cast, Compose:
		w.put("(")
		w.typ(e.Type)
		w.put(")")
		if e.Op == Cast {
			w.operand(e.Args[0], prefixLevel)
		} else {
			w.list("(", e.Args, ")")
		}
	case Call:
		w.name(e.Text)
		w.list("(", e.Args, ")")
	case Index:
		w.operand(e.Args[0], postfixLevel)
		w.list("[", e.Args[1:], "]")
	case Member:
		of, separator := e.Args[0], "."
		if of.Op == Unary && of.Text == "*" && strings.HasPrefix(e.Text, FieldPrefix) {
			of, separator = of.Args[0], "->"
		}
		w.operand(of, postfixLevel)
		w.put(separator, e.Text)
	case List:
		w.list("{", e.Args, "}")
	}
}

// FieldPrefix starts the name of each generated field, which tells it from a vector's lanes: those have no p->x.
const FieldPrefix = "m"

var literalSuffixes = [...]string{cltype.Uint: "u", cltype.Long: "L", cltype.Ulong: "UL", cltype.Float: "f", cltype.Double: ""}

func literalText(k cltype.Kind, bits uint64) string {
	suffix := literalSuffixes[k]
	switch {
	case k.IsFloat():
		return FloatText(k.Value(bits)) + suffix
	case k.IsSigned() && bits == k.TopBit(): // its magnitude is not of the type
		return fmt.Sprintf("(%d%s - 1)", k.Signed(bits)+1, suffix)
	case k.IsSigned():
		return strconv.FormatInt(k.Signed(bits), 10) + suffix
	case bits > 1<<16:
		return "0x" + strconv.FormatUint(bits, 16) + suffix
	}
	return strconv.FormatUint(bits, 10) + suffix
}

// FloatText writes a finite number exactly, since a compiler may round a decimal literal either way.
func FloatText(x float64) string {
	const mostDecimals = 8
	scaled := x * (1 << mostDecimals)
	if n, inRange := ref.ToInt[int64](scaled, ref.TowardZero); !inRange || scaled != float64(n) {
		return strconv.FormatFloat(x, 'x', -1, 64)
	}
	text := strings.TrimRight(strconv.FormatFloat(x, 'f', mostDecimals, 64), "0")
	if strings.HasSuffix(text, ".") {
		text += "0"
	}
	return text
}
