package tidy

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// A unifier walks the copies of a template side by side, and writes the one text that gives each of them when its
// parameters are filled in. Each slice of nodes or types here has one item for each copy.
type unifier struct {
	f         *file
	copies    []Copy
	functions []*ast.FuncDecl

	own           []*parameter // those that the copies have already
	types, values []*parameter
	variables     map[types.Object]string // the first copy's constants that have become variables, with their types
	result, body  string
}

type parameter struct {
	name, typeName string
	arguments      []string
	key            string
}

// mismatch is the panic that ends a unifier's walk.
type mismatch struct{}

// unify returns nil if the copies differ in more than types, constants and the functions that they call.
func unify(f *file, copies []Copy) (u *unifier) {
	defer func() {
		if p := recover(); p == (mismatch{}) {
			u = nil
		} else if p != nil {
			panic(p)
		}
	}()
	u = &unifier{f: f, copies: copies, variables: map[types.Object]string{}}
	u.functions = each(copies, func(c Copy) *ast.FuncDecl { return f.functions[c.Name] })
	signatures := each(u.functions, func(d *ast.FuncDecl) *types.Signature { return f.object(d.Name).Type().(*types.Signature) })
	var typeNames []string
	typeNames, u.result = u.signature(signatures)
	for i, typeName := range typeNames {
		u.own = append(u.own, &parameter{name: signatures[0].Params().At(i).Name(), typeName: typeName})
	}
	u.body = u.nodes(each(u.functions, func(d *ast.FuncDecl) ast.Node { return d.Body }))
	// The template's own parameters come first, and in its order.
	rank := func(p *parameter) int {
		if i := slices.IndexFunc(copies[0].Arguments, func(a Argument) bool { return a.Name == p.name }); i >= 0 {
			return i
		}
		return len(copies[0].Arguments)
	}
	slices.SortStableFunc(u.types, func(a, b *parameter) int { return rank(a) - rank(b) })
	slices.SortStableFunc(u.values, func(a, b *parameter) int { return rank(a) - rank(b) })
	return u
}

func each[A, B any](list []A, f func(A) B) []B {
	return lo.Map(list, func(a A, _ int) B { return f(a) })
}

func allSame[V comparable](list []V) bool { return lo.Count(list, list[0]) == len(list) }

// agree returns what all the copies have for some trait. If they differ, they cannot be folded.
func agree[A any, V comparable](list []A, trait func(A) V) V {
	traits := each(list, trait)
	if !allSame(traits) {
		panic(mismatch{})
	}
	return traits[0]
}

// nameOf returns the parameter of the template that has these arguments in most copies, or "".
func (u *unifier) nameOf(arguments []string) string {
	votes, best := map[string]int{}, ""
	for i, c := range u.copies {
		for _, a := range c.Arguments {
			if a.Text == arguments[i] && !u.hasParameter(a.Name) {
				votes[a.Name]++
				if votes[a.Name] > votes[best] {
					best = a.Name
				}
			}
		}
	}
	if 4*votes[best] < 3*len(u.copies) {
		return ""
	}
	return best
}

func (u *unifier) hasParameter(name string) bool {
	return slices.ContainsFunc(slices.Concat(u.types, u.values), func(p *parameter) bool { return p.name == name })
}

// parameter returns the one in a list that has a key, and adds it if there is none.
func (u *unifier) parameter(list *[]*parameter, p parameter) *parameter {
	if i := slices.IndexFunc(*list, func(known *parameter) bool { return known.key == p.key }); i >= 0 {
		return (*list)[i]
	}
	if p.name == "" {
		panic(mismatch{}) // a parameter that cannot be named would be harder to read than the copies
	}
	for base, n := p.name, 2; u.hasParameter(p.name) || u.f.hasName(u.functions[0], p.name); n++ {
		p.name = fmt.Sprint(base, n)
	}
	*list = append(*list, &p)
	return &p
}

func (u *unifier) typeParameter(names []string) string {
	name := u.nameOf(names)
	if name == "" && !slices.ContainsFunc(names, func(n string) bool { return strings.HasSuffix(n, "8") || strings.HasSuffix(n, "16") }) {
		name = "Promoted" // what C computes in, as a rule
	}
	return u.parameter(&u.types, parameter{name: cmp.Or(name, "T"), arguments: names, key: fmt.Sprint(names)}).name
}

// typeName writes a type.
func (u *unifier) typeName(list []types.Type) string {
	names := each(list, func(t types.Type) string { return strings.ReplaceAll(u.f.spell(types.Default(t)), "byte", "uint8") })
	if allSame(names) {
		return u.f.spell(types.Default(list[0]))
	}
	if !allSame(each(list, func(t types.Type) string { return fmt.Sprintf("%T", t) })) {
		return u.typeParameter(names)
	}
	elem := func() string {
		return u.typeName(each(list, func(t types.Type) types.Type { return t.(interface{ Elem() types.Type }).Elem() }))
	}
	switch first := list[0].(type) {
	case *types.Pointer:
		return "*" + elem()
	case *types.Slice:
		return "[]" + elem()
	case *types.Array:
		return fmt.Sprintf("[%d]%s", agree(list, func(t types.Type) int64 { return t.(*types.Array).Len() }), elem())
	case *types.Signature:
		parameters, result := u.signature(each(list, func(t types.Type) *types.Signature { return t.(*types.Signature) }))
		return "func(" + strings.Join(parameters, ", ") + ") " + result
	case *types.Named:
		if first.TypeArgs().Len() == 1 {
			origin := agree(names, func(name string) string { return strings.Split(name, "[")[0] })
			return origin + "[" + u.typeName(each(list, func(t types.Type) types.Type { return t.(*types.Named).TypeArgs().At(0) })) + "]"
		}
	}
	return u.typeParameter(names)
}

func (u *unifier) signature(list []*types.Signature) (parameters []string, result string) {
	for i := range agree(list, func(s *types.Signature) int { return s.Params().Len() }) {
		parameters = append(parameters, u.typeName(each(list, func(s *types.Signature) types.Type { return s.Params().At(i).Type() })))
	}
	if agree(list, func(s *types.Signature) int { return s.Results().Len() }) > 0 {
		result = u.typeName(each(list, func(s *types.Signature) types.Type { return s.Results().At(0).Type() }))
	}
	return parameters, result
}

// isShared reports whether the nodes have one text, whose meaning no parameter changes.
func (u *unifier) isShared(list []ast.Node) bool {
	for variable := range u.variables {
		if u.f.mentions(list[0], variable) {
			return false
		}
	}
	// A constant that is declared here may become a variable further in.
	_, isExpression := list[0].(ast.Expr)
	return isExpression && allSame(each(list, func(n ast.Node) string { return withoutMarkers(u.f.source(n)) }))
}

func (u *unifier) nodes(list []ast.Node) string {
	if u.isShared(list) {
		return u.f.source(list[0])
	}
	if lo.EveryBy(list, func(n ast.Node) bool { _, ok := n.(ast.Expr); return ok }) {
		return u.expressions(each(list, func(n ast.Node) ast.Expr { return n.(ast.Expr) }))
	}
	if decl, ok := list[0].(*ast.GenDecl); ok && decl.Tok == token.CONST {
		return u.constantDeclaration(list)
	}
	return u.children(list, u.nodes)
}

var notSyntax = regexp.MustCompile(`//.*|/\*.*?\*/|\s`)

// children writes nodes that differ only below their children.
func (u *unifier) children(list []ast.Node, child func([]ast.Node) string) string {
	below := each(list, childrenOf)
	agree(list, func(n ast.Node) string {
		gaps := u.f.edited(offset(n.Pos()), offset(n.End()), each(childrenOf(n), func(c ast.Node) edit { return replace(c, "_") }))
		return fmt.Sprintf("%T %s", n, notSyntax.ReplaceAllString(gaps, ""))
	})
	var edits []edit
	for i, first := range below[0] {
		edits = append(edits, replace(first, child(each(below, func(c []ast.Node) ast.Node { return c[i] }))))
	}
	return u.f.edited(offset(list[0].Pos()), offset(list[0].End()), edits)
}

func childrenOf(parent ast.Node) (children []ast.Node) {
	ast.Inspect(parent, func(n ast.Node) bool {
		if n != nil && n != parent {
			children = append(children, n)
		}
		return n == parent
	})
	return children
}

func asNodes(list []ast.Expr) []ast.Node { return each(list, func(e ast.Expr) ast.Node { return e }) }

func (u *unifier) expressions(list []ast.Expr) string {
	f := u.f
	switch {
	case lo.EveryBy(list, func(e ast.Expr) bool { return f.info.Types[e].IsType() }):
		if _, isName := list[0].(*ast.Ident); !isName && allSame(each(list, func(e ast.Expr) string { return fmt.Sprintf("%T", e) })) {
			return u.children(asNodes(list), u.nodes) // which keeps an array's length as it is written
		}
		return u.typeName(each(list, f.info.TypeOf))
	case lo.EveryBy(list, f.isConstant):
		text, typeName := u.constants(list)
		if place := u.placeType(list); typeName != "" && place != typeName {
			return place + "(" + text + ")"
		}
		return text
	case slices.ContainsFunc(list, func(e ast.Expr) bool { return f.converted(e) != nil }):
		// Where one copy converts, the others convert to the type that they have already.
		return u.typeName(each(list, f.info.TypeOf)) + "(" + u.nodes(asNodes(each(list, u.inner))) + ")"
	case slices.ContainsFunc(list, isParenthesized):
		return "(" + u.nodes(asNodes(each(list, ast.Unparen))) + ")"
	case lo.EveryBy(list, u.isFunction) && !allSame(each(list, func(e ast.Expr) string { return firstName(e).(*ast.Ident).Name })):
		names := each(list, func(e ast.Expr) string { return f.source(e) })
		name := lo.Reduce(names, func(shared, name string, _ int) string { return SharedWords(shared, strings.Split(name, "[")[0]) }, strings.Split(names[0], "[")[0])
		typeName := u.typeName(each(list, f.info.TypeOf))
		return u.parameter(&u.values, parameter{name: name, typeName: typeName, arguments: names, key: fmt.Sprint(names)}).name
	}
	return u.children(asNodes(list), u.nodes)
}

func isParenthesized(e ast.Expr) bool { return ast.Unparen(e) != e }

func (u *unifier) inner(e ast.Expr) ast.Expr { return ast.Unparen(u.f.unconverted(ast.Unparen(e))) }

// isFunction reports whether an expression is a function of the file, or an instance of one.
func (u *unifier) isFunction(e ast.Expr) bool {
	_, isCall := e.(*ast.CallExpr)
	function, ok := u.f.object(firstName(e)).(*types.Func)
	_, isSignature := u.f.info.TypeOf(e).(*types.Signature)
	return ok && !isCall && isSignature && function.Pkg() == u.f.pkg
}
