package tree

func (p *parser) expr() *Expr {
	defer p.descend()()
	if p.accept("{") {
		return &Expr{Op: List, Args: p.list("}")}
	}
	e := p.binary(orLevel)
	if !p.accept("?") {
		return e
	}
	then := p.expr()
	p.expect(":")
	return Choose(e, then, p.expr())
}

func (p *parser) list(end string) (args []*Expr) {
	for more := p.peek() != end; more; more = p.accept(",") {
		args = append(args, p.expr())
	}
	p.expect(end)
	return args
}

func (p *parser) binary(least int) *Expr {
	defer p.descend()()
	e := p.unary()
	for binaryLevel(p.peek()) >= least {
		p.deepen()
		op := p.next()
		e = foldLeast(Infix(e, op, p.binary(binaryLevel(op)+1)))
	}
	return e
}

// foldLeast makes a literal of "-2147483647 - 1", which is how the least int has to be written.
func foldLeast(e *Expr) *Expr {
	x, y := e.Args[0], e.Args[1]
	if e.Text != "-" || x.Op != Literal || y.Op != Literal || y.Type != Int || y.Bits != 1 {
		return e
	}
	if k := x.Type.Kind; k.IsSigned() && x.Bits == k.TopBit()+1 {
		return literal(k, k.TopBit())
	}
	return e
}

func (p *parser) unary() *Expr {
	defer p.descend()()
	switch op := p.peek(); op {
	case "-":
		p.next()
		if next := p.peek(); next != "" && isDigit(next[0]) {
			return negate(p.primary())
		}
		return Prefix(op, p.unary())
	case "~", "!", "*", "&":
		p.next()
		return Prefix(op, p.unary())
	case "(":
		p.next()
		if p.atType() {
			return p.cast()
		}
		e := p.expr()
		p.expect(")")
		return p.postfix(e)
	}
	return p.postfix(p.primary())
}

func negate(e *Expr) *Expr {
	switch k := e.Type.Kind; {
	case k.IsFloat():
		return literal(k, e.Bits^k.TopBit())
	case k.IsSigned():
		return literal(k, -e.Bits&k.Mask())
	}
	return Prefix("-", e)
}

func (p *parser) cast() *Expr {
	t, _ := p.typ()
	p.expect(")")
	if t.IsVector() && p.accept("(") {
		return Make(t, p.list(")")...)
	}
	return Make(t, p.unary())
}

func (p *parser) primary() *Expr {
	if e, ok := hole[*Expr](p); ok {
		return e.Clone()
	}
	text := p.next()
	switch {
	case isWord(text) && p.accept("("):
		return CallOf(text, p.list(")")...)
	case isWord(text):
		return Ref(text)
	case len(text) > 1 && text[0] == '"':
		return &Expr{Op: String, Text: text}
	case isDigit(text[0]):
		if e, ok := parseNumber(text); ok {
			return e
		}
	}
	p.fail("found %q, want an expression", text)
	return nil
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		switch {
		case p.accept("["):
			e = At(e, p.expr())
			p.expect("]")
		case p.accept("."):
			e = Select(e, p.word())
		case p.accept("->"):
			e = Select(Prefix("*", e), p.word())
		default:
			return e
		}
		p.deepen()
	}
}
