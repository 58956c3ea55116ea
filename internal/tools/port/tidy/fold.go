package tidy

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// A Template is one text of the source, a template's or a macro's, that has become several functions.
type Template struct {
	// Name returns a free name for a function that stands for several of them.
	Name   func() string
	Copies []Copy
}

// A Copy is one of those functions, with what it has for the parameters of the template or the macro.
type Copy struct {
	Name      string
	Arguments []Argument
}

// An Argument is a type in Go or an integer, with its parameter's name. It serves only to name a parameter in Go.
type Argument struct{ Name, Text string }

// SharedWords returns the words that two names begin with.
func SharedWords(a, b string) string {
	first, second := strings.Split(a, "_"), strings.Split(b, "_")
	n := 0
	for n < min(len(first), len(second)) && first[n] == second[n] {
		n++
	}
	return strings.Join(first[:n], "_")
}

// partitions say which copies to try together, if those of the partition before do not fold.
var partitions = []func(Copy) string{
	func(Copy) string { return "" },
	func(c Copy) string {
		return describe(c, func(text string) any { return strings.HasPrefix(text, "float") })
	},
	func(c Copy) string {
		return describe(c, func(text string) any { return strings.TrimRight(text, "0123456789") })
	},
	func(c Copy) string { return fmt.Sprint(c.Arguments[min(1, len(c.Arguments)):]) },
}

func describe(c Copy, trait func(text string) any) string {
	return fmt.Sprint(lo.Map(c.Arguments, func(a Argument, _ int) any { return trait(a.Text) }))
}

// foldAll makes generic functions of the copies of each template. It returns the file, and a name from each template of
// which more than two sizeable copies are left.
func foldAll(f *file) (_ *file, unfolded []string) {
	// The copies of a template look alike only once those that they call are folded, so each waits for those.
	for pending := f.job.Templates; len(pending) > 0; {
		var waiting []*Template
		changing := map[string]bool{}
		for _, t := range pending {
			if callsAny(f, t, changing) {
				waiting = append(waiting, t)
			} else if left := fold(f, t); len(left) > 2 {
				unfolded = append(unfolded, left[0].Name)
			}
			for _, c := range t.Copies {
				changing[c.Name] = true
			}
		}
		f, pending = cmp.Or(f.apply(), f), waiting
	}
	return f, unfolded
}

func callsAny(f *file, t *Template, functions map[string]bool) bool {
	for _, c := range t.Copies {
		for name := range all[*ast.Ident](f.functions[c.Name]) {
			if functions[name.Name] {
				return true
			}
		}
	}
	return false
}

// fold plans the generic functions for one template, and returns the sizeable copies that none stands for.
func fold(f *file, t *Template) (left []Copy) {
	const fewestStatements = 3
	left = slices.DeleteFunc(slices.Clone(t.Copies), func(c Copy) bool {
		return f.mentions(f.functions[c.Name], f.object(f.functions[c.Name].Name)) // it calls itself
	})
	if len(left) < 2 {
		return nil
	}
	isShort := len(slices.Collect(all[ast.Stmt](f.functions[left[0].Name].Body))) <= fewestStatements
	tried := map[string]bool{}
	for _, partition := range partitions {
		for _, group := range lo.PartitionBy(left, partition) {
			key := fmt.Sprint(group)
			if len(group) < 2 || tried[key] {
				continue
			}
			tried[key] = true
			// The parameters of a short function would be all that there is to it.
			u := unify(f, group)
			if u != nil && (!isShort || len(u.values) == 0) && u.constrain() && f.plan(u.edits(t.Name())...) {
				left = lo.WithoutBy(left, func(c Copy) string { return c.Name }, each(group, func(c Copy) string { return c.Name })...)
			}
		}
	}
	if isShort {
		return nil
	}
	return left
}

// constrain chooses the constraints of the type parameters. It reports false if Go refuses the function under any.
func (u *unifier) constrain() bool {
	for _, constraint := range []func([]string) string{widestConstraint, exactConstraint} {
		for _, p := range u.types {
			p.typeName = constraint(p.arguments)
		}
		if u.f.accepts(u.function("_")) {
			return true
		}
	}
	return false
}

func (u *unifier) function(name string) string {
	if len(u.types) > 0 {
		name += "[" + parameterList(u.types) + "]"
	}
	return fmt.Sprintf("func %s(%s) %s %s", name, parameterList(slices.Concat(u.own, u.values)), u.result, u.body)
}

func exactConstraint(typeNames []string) string { return strings.Join(lo.Uniq(typeNames), " | ") }

func widestConstraint(typeNames []string) string {
	const mostListed = 3
	isOf := func(family ...string) bool {
		return lo.EveryBy(typeNames, func(name string) bool {
			return name != "int" && slices.Contains(family, strings.TrimRight(name, "0123456789"))
		})
	}
	switch {
	case len(lo.Uniq(typeNames)) <= mostListed:
	case isOf("int", "uint"):
		return "legacy.Integer"
	case isOf("int", "uint", "float"):
		return "legacy.Number"
	}
	return exactConstraint(typeNames)
}

// edits puts the generic function in the place of the copies.
func (u *unifier) edits(name string) (edits []edit) {
	f := u.f
	first := slices.MinFunc(u.functions, func(a, b *ast.FuncDecl) int { return int(a.Pos() - b.Pos()) })
	for i, function := range u.functions {
		argumentOf := func(p *parameter, _ int) string { return p.arguments[i] }
		callee, values := name, lo.Map(u.values, argumentOf)
		if len(u.types) > 0 {
			callee += "[" + strings.Join(lo.Map(u.types, argumentOf), ", ") + "]"
		}
		replacement := ""
		if calls, onlyCalled := f.callsOf(function); onlyCalled {
			for _, call := range calls {
				edits = append(edits, replace(call.Fun, callee))
				if len(values) > 0 {
					edits = append(edits, insert(call.Rparen, strings.Repeat(", ", min(1, len(call.Args)))+strings.Join(values, ", ")))
				}
			}
		} else {
			replacement = f.wrapper(function, callee, values)
		}
		if function == first {
			replacement = u.function(name) + "\n\n" + replacement
		}
		edits = append(edits, replace(function, replacement))
	}
	return edits
}

// wrapper returns a copy, such as a case, that must stay a function of its own and now calls the generic one.
func (f *file) wrapper(function *ast.FuncDecl, callee string, values []string) string {
	signature := f.object(function.Name).Type().(*types.Signature)
	var arguments []string
	for parameter := range signature.Params().Variables() {
		arguments = append(arguments, parameter.Name())
	}
	call := callee + "(" + strings.Join(append(arguments, values...), ", ") + ")"
	if signature.Results().Len() > 0 {
		call = "return " + call
	}
	return f.between(function.Pos(), function.Body.Pos()) + "{\n" + call + "\n}"
}

func parameterList(parameters []*parameter) string {
	var list []string
	for i, p := range parameters {
		if i+1 < len(parameters) && parameters[i+1].typeName == p.typeName {
			list = append(list, p.name)
		} else {
			list = append(list, p.name+" "+p.typeName)
		}
	}
	return strings.Join(list, ", ")
}
