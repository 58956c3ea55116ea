package translate

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// index finds the declarations of a tree.
type index struct {
	decls        map[string]*node // by ID
	preludeDecls map[string]*node
	bodies       map[string]*node           // the definitions of functions, by mangled name
	scopes       map[*node]map[string]*node // the types that a block or a record declares; under nil, the rest
	instances    map[string][]*node         // of each class template
	aliases      map[*node]string           // the typedef that names an unnamed struct
	refs         map[string][]*node         // the uses of each declaration
	words        map[string]bool            // every name that the source declares
	own          []*node                    // the functions that could be translated, in order
}

func isFunction(n *node) bool {
	return n.Kind == "FunctionDecl" || n.Kind == "CXXMethodDecl" || n.Kind == "CXXConstructorDecl"
}

func isRecord(n *node) bool {
	return n.Kind == "CXXRecordDecl" || n.Kind == "ClassTemplateSpecializationDecl"
}

func bodyOf(function *node) *node {
	if len(function.Inner) > 0 {
		if bodies := slices.Concat(function.Children("CompoundStmt"), function.Children("CXXTryStmt")); len(bodies) > 0 {
			return bodies[0]
		}
	}
	return nil
}

// isPattern reports whether a node is a template as written, as opposed to an instance of it.
func isPattern(n *node) bool {
	return n.Kind == "ClassTemplatePartialSpecializationDecl" ||
		n.Parent != nil && strings.HasSuffix(n.Parent.Kind, "TemplateDecl") && len(n.Children("TemplateArgument")) == 0
}

func enclosingFunction(n *node) *node {
	for n != nil && !isFunction(n) {
		n = n.Parent
	}
	return n
}

// isHidden reports whether a variable is used where a local has its name, as ::n or space::n allows.
func (x *translator) isHidden(decl *node) bool {
	return slices.ContainsFunc(x.refs[decl.ID], func(ref *node) bool {
		function := enclosingFunction(ref)
		return function != nil && function.Has(func(n *node) bool { return n.Name == decl.Name && strings.HasSuffix(n.Kind, "VarDecl") })
	})
}

func (x *translator) inPrelude(n *node) bool { return n.Within(x.Prelude) }

func (x *translator) indexTree(n, scope *node) {
	if isPattern(n) || n.IsImplicit && n.Kind != "FieldDecl" && n.Kind != "VarDecl" {
		return
	}
	if strings.HasSuffix(n.Kind, "Decl") && (x.decls[n.ID] == nil || n.Loc.Expanded().Col != 0) {
		x.decls[n.ID], x.words[n.Name] = n, true
	}
	switch {
	case n.Kind == "DeclRefExpr":
		x.refs[n.ReferencedDecl.ID] = append(x.refs[n.ReferencedDecl.ID], n)
	case isFunction(n) && bodyOf(n) != nil:
		x.bodies[n.MangledName], x.own = n, append(x.own, n)
	case n.Kind == "ClassTemplateSpecializationDecl" && n.CompleteDefinition:
		x.instances[n.Name] = append(x.instances[n.Name], n)
		x.declareType(n, n)
	case n.Kind == "TypedefDecl" || n.Kind == "TypeAliasDecl":
		if len(n.Inner) > 0 && n.Inner[0].OwnedTagDecl != nil && x.decls[n.Inner[0].OwnedTagDecl.ID] != nil {
			x.aliases[x.decls[n.Inner[0].OwnedTagDecl.ID]] = n.Name
		}
		x.declareType(n, scope)
	case n.Kind == "EnumDecl" || n.Kind == "CXXRecordDecl" && n.CompleteDefinition:
		x.declareType(n, scope)
	}
	if n.Kind == "CompoundStmt" || isRecord(n) {
		scope = n
	}
	for _, child := range n.Inner {
		x.indexTree(child, scope)
	}
}

func (x *translator) declareType(n, scope *node) {
	name := n.Name
	if at := n.Loc.Expanded(); name == "" {
		name = fmt.Sprintf("unnamed_%d_%d", x.source(at.File).Line(at.Offset), at.Col)
	}
	for _, s := range []*node{scope, nil} {
		if x.scopes[s] == nil {
			x.scopes[s] = map[string]*node{}
		}
		// "typedef struct seg seg" must not hide the struct, nor a local type a global one.
		known := x.scopes[s][name]
		if known == nil || s == scope && (isRecord(n) || !isRecord(known) || enclosingFunction(known) != nil) {
			x.scopes[s][name] = n
		}
	}
}

func (x *translator) findType(name string, at *node) *node {
	for ; at != nil; at = at.Parent {
		if decl := x.scopes[at][name]; decl != nil {
			return decl
		}
	}
	return x.scopes[nil][name]
}

func (x *translator) declaredType(decl *node) *ctype {
	switch {
	case isRecord(decl):
		return x.recordType(decl)
	case decl.Kind == "EnumDecl" && decl.FixedUnderlyingType.Plain() != "":
		return x.typeNamed(decl.FixedUnderlyingType.Plain(), decl)
	case decl.Kind == "EnumDecl":
		return x.enumType(decl)
	case len(decl.Inner) > 0 && decl.Inner[0].OwnedTagDecl != nil:
		decls := x.decls
		if x.inPrelude(decl) {
			decls = x.preludeDecls
		}
		if tag := decls[decl.Inner[0].OwnedTagDecl.ID]; tag != nil && (tag.CompleteDefinition || !isRecord(tag)) {
			return x.declaredType(tag)
		}
	}
	return x.typeOf(decl)
}

// instance finds the instance of a class template that has some arguments.
func (x *translator) instance(name string, args []string, at *node) *ctype {
	matches := func(argument *node, text string) bool {
		if argument.Type.Plain() == "" {
			return string(argument.Value) == strings.TrimRight(text, "UL")
		}
		return argument.Type.Plain() == text
	}
	alike := func(argument *node, text string) bool {
		return matches(argument, text) || argument.Type.Plain() != "" && same(x.typeOf(argument), x.typeNamed(text, at))
	}
	// An exact match comes first, since char and signed char are alike in Go.
	for _, test := range []func(*node, string) bool{matches, alike} {
		for _, decl := range x.instances[name] {
			if slices.EqualFunc(decl.Children("TemplateArgument"), args, test) {
				return x.recordType(decl)
			}
		}
	}
	giveUp("the type %s<%s> has no translation", name, strings.Join(args, ", "))
	return nil
}

// notInName is compiled at its first use, since its classes would cost every start of the program a millisecond.
var notInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\pN_]+`) })

// instanceName returns a declaration's name with its template arguments, from the first-th on.
func (x *translator) instanceName(name string, decl *node, first int) string {
	for _, argument := range decl.Children("TemplateArgument")[first:] {
		text := string(argument.Value)
		if text == "" {
			text = argument.Type.Plain()
			try(func() { text = x.typeOf(argument).String() })
		}
		name += "_" + strings.Trim(notInName().ReplaceAllString(text, "_"), "_")
	}
	return name
}

// packages maps the name of each package that ported code may use to its path.
var packages = map[string]string{
	"bytes": "bytes", "fmt": "fmt", "math": "math", "slices": "slices", "strings": "strings", "time": "time",
	"utest": module + "/utest", "cl": module + "/utest/cl", "legacy": module + "/utest/legacy",
}

// localName returns a C++ name as it is, unless Go or the ported code has a use for it.
func localName(name string) string {
	name = notInName().ReplaceAllString(name, "_")
	if token.IsKeyword(name) || types.Universe.Lookup(name) != nil || packages[name] != "" || name == "t" || name == "_" {
		return name + "_"
	}
	return name
}

// packageName returns a name that nothing else in the suite has: the one wanted, or else that with the file's suffix.
// own says that the source declares the name, so that its locals which hide it do so in C++ too.
func (x *translator) packageName(want string, own bool) string {
	want = localName(want)
	free := func(name string) bool {
		return !x.Taken[name] && !x.declared[name] && name != "main" && name != "init" &&
			(own && name == want || !x.words[name])
	}
	name, qualified := want, strings.TrimSuffix(want, "_")+"_"+x.suffix
	if x.declared[want] {
		qualified = want
	}
	for i := 1; !free(name); i++ {
		name = qualified
		if i > 1 {
			name += fmt.Sprint("_", i)
		}
	}
	x.declared[name] = true
	if name != want {
		x.wanted[name] = want
	}
	return name
}

// suffixOf returns the last words of a file's name: as few as no name in the suite ends with.
func suffixOf(stem string, taken map[string]bool) string {
	const fewestLetters = 3
	words := strings.Split(notInName().ReplaceAllString(stem, "_"), "_")
	names := slices.Collect(maps.Keys(taken))
	for first := len(words) - 1; first > 0; first-- {
		suffix := strings.Join(words[first:], "_")
		isUsed := slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, "_"+suffix) })
		if len(words[first]) >= fewestLetters && !isUsed {
			return suffix
		}
	}
	return strings.Join(words, "_")
}

// freshName returns a name for a variable that the translation adds to the current function.
func (x *translator) freshName(want string) string {
	name := want
	for i := 2; x.fn.names[name] || x.declared[name]; i++ {
		name = fmt.Sprint(want, "_", i)
	}
	x.fn.names[name] = true
	return name
}
