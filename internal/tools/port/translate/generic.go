package translate

import (
	"fmt"
	"go/constant"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/tidy"
)

// The dump holds each instance of a template, and each function that a macro stamps out. These copies of one text are
// translated one by one, for their own types. Package tidy then folds them into a generic function.

// findCopies returns, for each function that has copies, all of them.
func (x *translator) findCopies() map[*node][]*node {
	byText := map[place][]*node{}
	for _, decl := range x.own {
		at := bodyOf(decl).Range.Begin.Spelled()
		if decl.Kind == "FunctionDecl" && !x.IsSystem(at.File) {
			byText[place{at.File, at.Offset}] = append(byText[place{at.File, at.Offset}], decl)
		}
	}
	copies := map[*node][]*node{}
	for _, list := range byText {
		for _, decl := range list {
			if len(list) > 1 {
				copies[decl] = list
			}
		}
	}
	return copies
}

// isGeneric reports whether the current function is to be written as its copies are, whatever its own types.
func (x *translator) isGeneric() bool { return x.generic && x.copies[x.fn.decl] != nil }

// hasFloatCopy reports whether the current function is to be written as a copy of it for floats is.
func (x *translator) hasFloatCopy() bool {
	isFloat := func(argument *node) bool {
		return argument.Type.Plain() == "float" || argument.Type.Plain() == "double"
	}
	return x.isGeneric() && slices.ContainsFunc(x.copies[x.fn.decl], func(decl *node) bool {
		return slices.ContainsFunc(decl.Children("TemplateArgument"), isFloat)
	})
}

// genericComparison translates a comparison of sizeof or of a template's argument without deciding it.
func (x *translator) genericComparison(n *node) (value, bool) {
	if !x.isGeneric() || precedence[n.Opcode] != comparePrec {
		return value{}, false
	}
	left := bare(n.Inner[0])
	isSize := left.Kind == "UnaryExprOrTypeTraitExpr" && left.Name == "sizeof" && left.ArgType.Plain() != ""
	isArgument := n.Has(func(m *node) bool { return m.Kind == "SubstNonTypeTemplateParmExpr" })
	if !isSize && !isArgument || x.constantOf(n.Inner[0]) == nil || x.constantOf(n.Inner[1]) == nil {
		return value{}, false
	}
	a, b := x.expr(n.Inner[0]), x.expr(n.Inner[1])
	if a.rep != nil || b.rep != nil || a.typ.kind != intKind {
		return value{}, false
	}
	x.notConstant()
	if isSize {
		if t := x.typeNamed(left.ArgType.Plain(), left); t.isNumber() {
			a = primaryf(goInt, "legacy.SizeOf[%v]()", t)
		}
	}
	return comparison(a, n.Opcode, b), true
}

// enumeratorArgument gives a template's argument back the name of its enumerator.
func (x *translator) enumeratorArgument(n *node) (value, bool) {
	if n.Kind != "SubstNonTypeTemplateParmExpr" || x.probing > 0 {
		return value{}, false
	}
	enum := x.findType(n.Type.Plain(), n)
	number, ok := x.constantInt(n)
	if !ok || enum == nil || enum.Kind != "EnumDecl" {
		return value{}, false
	}
	for _, decl := range enum.Children("EnumConstantDecl") {
		if x.enumerators(enum)[decl] == number {
			return x.enumerator(decl), true
		}
	}
	return value{}, false
}

// templates groups the copies that this pass has translated, those that are called before those that call them.
func (x *translator) templates() (found []*tidy.Template) {
	byFirst := map[*node]*tidy.Template{}
	for _, f := range x.finished {
		copies := x.copies[f.decl]
		if copies == nil || f.failure != "" || f.preface != "" {
			continue
		}
		t := byFirst[copies[0]]
		if t == nil {
			t = &tidy.Template{Name: x.sharedName(copies)}
			byFirst[copies[0]], found = t, append(found, t)
		}
		t.Copies = append(t.Copies, tidy.Copy{Name: f.name, Arguments: x.argumentsOf(f.decl)})
	}
	return found
}

// sharedName returns a function that finds a free name for what some copies fold into.
func (x *translator) sharedName(copies []*node) func() string {
	name := copies[0].Name
	for _, other := range copies {
		name = tidy.SharedWords(name, other.Name)
	}
	if name == "" {
		name = x.stem
	}
	return func() string { return x.packageName(name, name == copies[0].Name) }
}

func (x *translator) templateNamed(name string) *node {
	return x.finished[slices.IndexFunc(x.finished, func(f *function) bool { return f.name == name })].decl
}

// argumentsOf returns what a copy has for each parameter of its template or its macro.
func (x *translator) argumentsOf(decl *node) (arguments []tidy.Argument) {
	parameters := slices.DeleteFunc(slices.Clone(decl.Parent.Inner), func(n *node) bool { return !strings.HasSuffix(n.Kind, "ParmDecl") })
	if decl.Parent.Kind != "FunctionTemplateDecl" {
		return x.macroArguments(decl)
	}
	for i, argument := range decl.Children("TemplateArgument") {
		text := string(argument.Value)
		if text == "" {
			try(func() { text = x.typeOf(argument).spell(false) })
		}
		if i < len(parameters) {
			arguments = append(arguments, tidy.Argument{Name: localName(parameters[i].Name), Text: text})
		}
	}
	return arguments
}

var macroCall = regexp.MustCompile(`^(\w+)\s*\(`)

// macroArguments reads the use of the macro that stamps out a function. The dump has neither its names nor its values.
func (x *translator) macroArguments(decl *node) (arguments []tidy.Argument) {
	at := decl.Range.Begin.Expanded()
	text := x.source(at.File).Text
	call := macroCall.FindStringSubmatch(text[min(at.Offset, len(text)):])
	if call == nil {
		return nil
	}
	definition := regexp.MustCompile(`#\s*define\s+` + call[1] + `\(([^)]*)\)`).FindStringSubmatch(text)
	if definition == nil {
		return nil
	}
	list, _ := bracketed(text[at.Offset+len(call[0])-1:], ")")
	names, values := splitOutside(definition[1], ","), splitOutside(list, ",")
	for i := range min(len(names), len(values)) {
		argument := tidy.Argument{Name: localName(names[i]), Text: values[i]}
		if k := plainInteger(strings.TrimPrefix(strings.TrimRight(values[i], "uUlL"), "-")); k != nil && k.Kind() == constant.Int {
			argument.Text = fmt.Sprint(strings.Repeat("-", strings.Count(values[i], "-")), k)
		}
		try(func() {
			if t := x.typeNamed(values[i], decl); t.isNumber() {
				argument.Text = t.String()
			}
		})
		arguments = append(arguments, argument)
	}
	return arguments
}
