package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// maxDepth limits how deeply statements and expressions nest.
const maxDepth = 500

// A SyntaxError is a place where a text leaves the part of the language that this package knows.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

type parser struct {
	tokens  []token
	line    int
	depth   int
	records []*Record
	holes   []any
}

// Parse reads a program with one kernel, which comes last. It reads all that [Program.Text] writes.
func Parse(text string) (program *Program, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *SyntaxError:
			program, err = nil, r
		default:
			panic(r)
		}
	}()
	p := &parser{tokens: lex(text), line: 1}
	return p.program(), nil
}

// Stmts parses a template, and panics if that is wrong. $0 stands for the first argument, and so on. A string is a name
// or an operator, an int a number, a *Expr is copied, and a Type or a []*Stmt goes in as it is.
func Stmts(template string, args ...any) []*Stmt {
	p := templateParser(template, args)
	var block []*Stmt
	for p.peek() != "" {
		block = append(block, p.statement()...)
	}
	return block
}

// Expression is [Stmts] for an expression.
func Expression(template string, args ...any) *Expr {
	p := templateParser(template, args)
	e := p.expr()
	p.expect("")
	return e
}

func templateParser(template string, args []any) *parser {
	p := &parser{tokens: lex(template), holes: args}
	for i, t := range p.tokens {
		if t.text[0] != '$' {
			continue
		}
		n, err := strconv.Atoi(t.text[1:])
		if err != nil {
			p.fail("%s is no argument", t.text)
		}
		switch arg := args[n].(type) {
		case string:
			p.tokens[i].text = arg
		case int:
			p.tokens[i].text = strconv.Itoa(arg)
		default:
			p.tokens[i].hole = n + 1
		}
	}
	return p
}

// hole takes the next token if it is a template's argument of a type.
func hole[T any](p *parser) (value T, ok bool) {
	if len(p.tokens) > 0 && p.tokens[0].hole > 0 {
		value, ok = p.holes[p.tokens[0].hole-1].(T)
	}
	if ok {
		p.next()
	}
	return value, ok
}

func (p *parser) fail(format string, args ...any) {
	panic(&SyntaxError{p.line, fmt.Sprintf(format, args...)})
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0].text
}

func (p *parser) next() string {
	if len(p.tokens) == 0 {
		p.fail("the text ends too soon")
	}
	t := p.tokens[0]
	p.tokens, p.line = p.tokens[1:], t.line
	return t.text
}

func (p *parser) accept(text string) bool {
	found := p.peek() == text
	if found && text != "" {
		p.next()
	}
	return found
}

func (p *parser) expect(texts ...string) {
	for _, text := range texts {
		if !p.accept(text) {
			p.fail("found %q, want %q", p.next(), text)
		}
	}
}

func (p *parser) word() string {
	text := p.next()
	if !isWord(text) {
		p.fail("found %q, want a name", text)
	}
	return text
}

// descend counts a level of nesting, until the function that it returns is called.
func (p *parser) descend() func() {
	outer := p.depth
	p.deepen()
	return func() { p.depth = outer }
}

func (p *parser) deepen() {
	p.depth++
	if p.depth > maxDepth {
		p.fail("the nesting is deeper than %d", maxDepth)
	}
}

func (p *parser) program() *Program {
	program := &Program{}
	for {
		switch {
		case strings.HasPrefix(p.peek(), "#pragma OPENCL"):
			p.next()
		case p.accept("typedef"):
			p.records = append(p.records, p.record())
		case p.peek() == "constant":
			program.Constants = append(program.Constants, p.simple())
			p.expect(";")
		default:
			f, kernel := p.function()
			program.Functions = append(program.Functions, f)
			if kernel {
				p.expect("")
				program.Records = p.records
				return program
			}
		}
	}
}

func (p *parser) attributes() (list []string) {
	for p.accept("__attribute__") {
		p.expect("(", "(")
		text := p.word()
		if p.accept("(") {
			text += CallOf("", p.list(")")...).String()
		}
		p.expect(")", ")")
		list = append(list, text)
	}
	return list
}

func (p *parser) record() *Record {
	r := &Record{Union: p.accept("union")}
	if !r.Union {
		p.expect("struct")
	}
	attributes := p.attributes()
	r.Packed = slices.Equal(attributes, []string{"packed"})
	if attributes != nil && !r.Packed {
		p.fail("the only attribute of a struct is packed")
	}
	p.expect("{")
	for !p.accept("}") {
		r.Fields = append(r.Fields, p.variable())
		p.expect(";")
	}
	r.Name = p.word()
	p.expect(";")
	return r
}

func (p *parser) function() (f *Function, kernel bool) {
	f = &Function{Static: p.accept("static")}
	f.Attributes = p.attributes()
	kernel = p.accept("kernel")
	f.Result, _ = p.typ()
	f.Name = p.word()
	p.expect("(")
	for more := !p.accept("void"); more; more = p.accept(",") {
		f.Params = append(f.Params, p.variable())
	}
	p.expect(")")
	f.Body = p.braces()
	return f, kernel
}

func (p *parser) namedType(name string) (Type, bool) {
	switch name {
	case "void":
		return Type{}, true
	case "bool":
		return BoolType, true
	case "size_t":
		return SizeType, true
	}
	for _, r := range p.records {
		if r.Name == name {
			return r.Type(), true
		}
	}
	if len(name) < len("int") {
		return Type{}, false
	}
	t, ok := cltype.Named(name)
	return Vector(t.Kind, t.Width), ok
}

func (p *parser) atType() bool {
	if len(p.tokens) > 0 && p.tokens[0].hole > 0 {
		_, isType := p.holes[p.tokens[0].hole-1].(Type)
		return isType
	}
	word := p.peek()
	if !isWord(word) {
		return false
	}
	_, isType := p.namedType(word)
	return isType || word == "const" || word == "volatile" || slices.Contains(spaceNames, word)
}

// typ returns a type, and the qualifiers of a variable that has it.
func (p *parser) typ() (Type, Qualifiers) {
	q := Qualifiers{Space: Generic}
	if i := slices.Index(spaceNames, p.peek()); i >= 0 {
		p.next()
		q.Space = Space(i)
	}
	q.Const = p.accept("const")
	q.Volatile = p.accept("volatile")
	t, ok := hole[Type](p)
	if !ok {
		name := p.next()
		if t, ok = p.namedType(name); !ok {
			p.fail("found %q, want a type", name)
		}
	}
	if p.accept("*") {
		return PointerTo(t, q), Qualifiers{}
	}
	if q.Space == Generic {
		q.Space = Private
	}
	return t, q
}

func (p *parser) variable() *Var {
	v := &Var{}
	v.Type, v.Qualifiers = p.typ()
	v.Restrict = p.accept("restrict")
	v.Name = p.word()
	v.Type = p.lengths(v.Type)
	return v
}

func (p *parser) lengths(elem Type) Type {
	defer p.descend()()
	if !p.accept("[") {
		return elem
	}
	n, err := strconv.ParseUint(p.next(), 10, 24)
	if err != nil {
		p.fail("an array's length must be a number below 2^24")
	}
	p.expect("]")
	return ArrayOf(p.lengths(elem), int(n))
}

func (p *parser) braces() (block []*Stmt) {
	p.expect("{")
	for !p.accept("}") {
		block = append(block, p.statement()...)
	}
	return block
}

func (p *parser) body() []*Stmt {
	if p.peek() == "{" {
		return p.braces()
	}
	block := p.statement()
	if len(block) == 1 && slices.Contains([]StmtKind{Declare, Case, Label}, block[0].Kind) {
		p.fail("a declaration or a label needs braces here")
	}
	return block
}

func (p *parser) parenthesised() *Expr {
	p.expect("(")
	e := p.expr()
	p.expect(")")
	return e
}

func (p *parser) statement() []*Stmt {
	defer p.descend()()
	if block, ok := hole[[]*Stmt](p); ok {
		return block
	}
	s := &Stmt{}
	if pragma, ok := strings.CutPrefix(p.peek(), "#pragma "); ok {
		p.next()
		s.Text = pragma
	}
	switch {
	case p.accept("for"):
		p.forLoop(s)
	case p.accept("while"):
		s.Kind, s.Value, s.Body = While, p.parenthesised(), p.body()
	case p.accept("do"):
		s.Kind, s.Body = Do, p.body()
		p.expect("while")
		s.Value = p.parenthesised()
		p.expect(";")
	case s.Text != "":
		p.fail("a pragma must stand before a loop")
	case p.accept(";"):
		return nil
	case p.accept("if"):
		s.Kind, s.Value, s.Body = If, p.parenthesised(), p.body()
		if p.accept("else") {
			s.Else = p.body()
		}
	case p.accept("switch"):
		s.Kind, s.Value, s.Body = Switch, p.parenthesised(), p.braces()
	case p.accept("case"):
		s.Kind, s.Value = Case, p.expr()
		p.expect(":")
	case p.accept("default"):
		s.Kind = Case
		p.expect(":")
	case len(p.tokens) > 1 && p.tokens[1].text == ":":
		s.Kind, s.Text = Label, p.word()
		p.expect(":")
	default:
		s = p.jumpOrSimple()
		p.expect(";")
	}
	return []*Stmt{s}
}

func (p *parser) jumpOrSimple() *Stmt {
	switch {
	case p.accept("break"):
		return &Stmt{Kind: Break}
	case p.accept("continue"):
		return &Stmt{Kind: Continue}
	case p.accept("goto"):
		return &Stmt{Kind: Goto, Text: p.word()}
	case !p.accept("return"):
		return p.simple()
	case p.peek() == ";":
		return &Stmt{Kind: Return}
	}
	return &Stmt{Kind: Return, Value: p.expr()}
}

func (p *parser) forLoop(s *Stmt) {
	s.Kind = For
	p.expect("(")
	s.Init = p.clause(";")
	if p.peek() != ";" {
		s.Value = p.expr()
	}
	p.expect(";")
	s.Step = p.clause(")")
	s.Body = p.body()
}

func (p *parser) clause(end string) (list []*Stmt) {
	for more := p.peek() != end; more; more = p.accept(",") {
		if len(list) > 0 && list[0].Kind == Declare && list[0].Var.Type.IsArithmetic() {
			v := *list[0].Var
			v.Name = p.word()
			p.expect("=")
			list = append(list, &Stmt{Kind: Declare, Var: &v, Value: p.expr()})
			continue
		}
		s := p.simple()
		if len(list) > 0 && (s.Kind == Declare || list[0].Kind == Declare) || s.Kind == Declare && end == ")" {
			p.fail("a declaration cannot stand here")
		}
		list = append(list, s)
	}
	p.expect(end)
	return list
}

func (p *parser) simple() *Stmt {
	if p.atType() {
		s := &Stmt{Kind: Declare, Var: p.variable()}
		if p.accept("=") {
			s.Value = p.expr()
		}
		return s
	}
	first := p.peek()
	target := p.unary()
	switch op := p.peek(); op {
	case "++", "--":
		if first == "*" {
			p.fail("%s binds more tightly than *", op)
		}
		return &Stmt{Kind: Assign, Target: target, Text: p.next()}
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		return &Stmt{Kind: Assign, Target: target, Text: p.next(), Value: p.expr()}
	}
	return &Stmt{Kind: Evaluate, Value: target}
}
