package translate

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// The dump holds each instance of a template, and each is translated for its own types. Those that come out the same
// but for one type are then folded into a generic function. Others differ in C's promotions, and stay apart.

// A template holds the instances of a function template whose arguments differ only in one type of number.
type template struct {
	decl      *node
	instances []instance
}

type instance struct {
	*function
	argument string // in Go
}

// templates groups the instances of this pass, those that are called before those that call them.
func (x *translator) templates() (found []*template) {
	byKey := map[string]*template{}
	for _, f := range x.finished {
		arguments := f.decl.Children("TemplateArgument")
		if f.failure != "" || f.preface != "" || len(arguments) == 0 || f.decl.Kind != "FunctionDecl" || x.facts.addressTaken[f.decl] {
			continue
		}
		t := voidType
		try(func() { t = x.typeOf(arguments[0]) })
		key := fmt.Sprint(f.decl.Loc.Spelled().Offset, f.decl.Name)
		if !t.isNumber() {
			continue
		}
		if byKey[key] == nil {
			byKey[key] = &template{decl: f.decl}
			found = append(found, byKey[key])
		}
		byKey[key].instances = append(byKey[key].instances, instance{f, t.String()})
	}
	return found
}

// rename replaces identifiers in Go's text, but not in its comments and strings.
func rename(text string, names map[string]string) string {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	tokens.Init(file, []byte(text), nil, 0)
	var renamed strings.Builder
	end := 0
	for pos, tok, name := tokens.Scan(); tok != token.EOF; pos, tok, name = tokens.Scan() {
		if to, ok := names[name]; ok && tok == token.IDENT {
			renamed.WriteString(text[end:file.Offset(pos)] + to)
			end = file.Offset(pos) + len(name)
		}
	}
	return renamed.String() + text[end:]
}

// foldTemplates returns the file with generic functions wherever Go accepts them.
func (x *translator) foldTemplates() {
	for _, t := range x.templates() {
		for rest := t.instances; len(rest) > 1; {
			// An instance for int makes a poor model, since it has int32 where the others do too.
			model := rest[max(0, slices.IndexFunc(rest, func(i instance) bool { return !strings.HasSuffix(i.argument, "int32") }))]
			parameter := "T"
			for x.declared[parameter] || x.Taken[parameter] || model.names[parameter] {
				parameter += "_"
			}
			pattern := rename(unmarked(model.chunk.text), map[string]string{model.argument: parameter})
			var group []instance
			rest = slices.DeleteFunc(slices.Clone(rest), func(i instance) bool {
				alike := rename(pattern, map[string]string{parameter: i.argument, model.name: i.name}) == unmarked(i.chunk.text)
				if alike {
					group = append(group, i)
				}
				return alike || i == model
			})
			if len(group) > 1 {
				x.fold(group, model, pattern, parameter)
			}
		}
	}
}

func (x *translator) fold(group []instance, model instance, pattern, parameter string) {
	name := x.packageName(x.instanceName(model.decl.Name, model.decl, 1), true)
	calls := map[string]string{}
	var types []string
	for _, i := range group {
		calls[i.name] = name + "[" + i.argument + "]"
		if !slices.Contains(types, i.argument) {
			types = append(types, i.argument)
		}
	}
	if len(types) == 1 {
		return
	}
	saved := make([]string, len(x.chunks))
	for i, c := range x.chunks {
		saved[i], c.text = c.text, rename(c.text, calls)
	}
	for _, i := range group {
		i.chunk.text = ""
	}
	head := fmt.Sprintf("func %s[%s %s](", name, parameter, strings.Join(types, " | "))
	first := slices.MinFunc(group, func(a, b instance) int { return a.chunk.order - b.chunk.order })
	first.chunk.text = strings.Replace(pattern, "func "+model.name+"(", head, 1)
	if len(x.compile(withImports(x.goText()))) > 0 {
		for i, c := range x.chunks {
			c.text = saved[i]
		}
		delete(x.declared, name)
	}
}
