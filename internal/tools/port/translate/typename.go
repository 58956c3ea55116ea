package translate

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The dump gives a type only as clang prints it, so this file reads that notation.

var builtinTypes = map[string]*ctype{
	"void": voidType, "bool": boolType, "float": floatType, "double": doubleType,
	"char": charType, "signed char": charType, "unsigned char": byteType,
	"short": integer(2, true), "unsigned short": integer(2, false), "int": intType, "unsigned int": uintType,
	"long": longType, "unsigned long": sizeType, "long long": longType, "unsigned long long": sizeType,
	"size_type": sizeType, "nullptr_t": bytesType, "string": stringType, "basic_string": stringType,
	"basic_ostringstream": stringType, "basic_stringstream": stringType,
}

// opaqueTypes are the structs that are used only through a pointer, with the Go type of that pointer.
var opaqueTypes = map[string]string{
	"_cl_platform_id": "cl.Platform", "_cl_device_id": "cl.Device", "_cl_context": "cl.Context",
	"_cl_command_queue": "cl.Queue", "_cl_mem": "cl.Mem", "_cl_program": "cl.Program", "_cl_kernel": "cl.Kernel",
	"_cl_event": "cl.Event", "_cl_sampler": "cl.Sampler", "cl_file_map_t": "*string", "cl_file_map": "*string",
}

var (
	unnamedType = regexp.MustCompile(`\((?:unnamed|anonymous)[a-z ]* at .*?:(\d+):(\d+)\)`)
	noise       = regexp.MustCompile(`\(anonymous namespace\)::|\b(?:volatile|__restrict|restrict|noexcept(?:\(\w+\))?|` +
		`struct|union|class|enum|typename)\b|\bthrow\(\)|__attribute__\(\(.*\)\)`)
	vectorName = regexp.MustCompile(`^cl_([a-z]+)(2|3|4|8|16)$`)
)

// typeOf returns the type of a node.
func (x *translator) typeOf(n *node) *ctype { return x.typeNamed(n.Type.Plain(), n) }

// typeNamed reads a type's name, as seen from a place in the tree.
func (x *translator) typeNamed(name string, at *node) *ctype {
	if t, ok := builtinTypes[name]; ok {
		return t
	}
	x.typeDepth++
	if x.typeDepth > maxDepth {
		x.typeDepth = 0
		giveUp("the type %s is nested too deeply", name)
	}
	defer func() { x.typeDepth = max(0, x.typeDepth-1) }()
	text := noise.ReplaceAllString(unnamedType.ReplaceAllString(name, "unnamed_${1}_$2"), "")
	end := indexOutside(text, "*&[(")
	return x.declarator(x.baseType(text[:end], at), text[end:], at)
}

// indexOutside returns the index of the first of some characters that is not inside brackets, or the text's length.
func indexOutside(text, chars string) int {
	depth := 0
	for i, c := range text {
		switch {
		case depth == 0 && strings.ContainsRune(chars, c):
			return i
		case c == '<' || c == '(' || c == '[':
			depth++
		case (c == '>' || c == ')' || c == ']') && (i == 0 || text[i-1] != '-'):
			depth--
		}
	}
	return len(text)
}

func splitOutside(text, separator string) (parts []string) {
	for text = strings.TrimSpace(text); text != ""; {
		end := indexOutside(text, separator)
		if part := strings.TrimSpace(text[:end]); part != "" {
			parts = append(parts, part)
		}
		text = text[min(end+1, len(text)):]
	}
	return parts
}

// bracketed splits a text that begins with a bracket into what the bracket holds and what follows it.
func bracketed(text, closer string) (inside, rest string) {
	end := indexOutside(text[1:], closer) + 1
	return text[1:end], text[min(end+1, len(text)):]
}

func (x *translator) baseType(text string, at *node) *ctype {
	text, before := strings.CutPrefix(strings.TrimSpace(text), "const ")
	text, after := strings.CutSuffix(text, " const")
	path := splitOutside(text, ":")
	if len(path) == 0 {
		giveUp("a type has no name")
	}
	t := *x.lookUpType(path, at)
	t.constant = t.constant || before || after
	return &t
}

func (x *translator) lookUpType(path []string, at *node) *ctype {
	last := path[len(path)-1]
	name, arguments, isTemplate := strings.Cut(last, "<")
	args := splitOutside(strings.TrimSuffix(arguments, ">"), ",")
	if len(path) > 1 && strings.Contains(path[len(path)-2], "<") && path[0] != "std" && path[0] != "__gnu_cxx" {
		if outer := x.lookUpType(path[:len(path)-1], at); outer.kind == recordKind {
			at = outer.record.decl
		}
	}
	if name == "value_type" && len(path) > 1 && path[0] == "__gnu_cxx" {
		traits := splitOutside(strings.TrimSuffix(strings.TrimPrefix(path[1], "__alloc_traits<"), ">"), ",")
		return x.typeNamed(traits[len(traits)-1], at) // a std::vector's element
	}
	if isTemplate && x.instances[name] != nil {
		return x.instance(name, args, at)
	}
	decl := x.findType(name, at)
	if t := x.openCLType(name); t != nil && (decl == nil || x.inPrelude(decl)) {
		return t
	}
	switch {
	case decl != nil && !isTemplate:
		return x.declaredType(decl)
	case builtinTypes[name] != nil:
		return builtinTypes[name]
	case name == "vector" && len(args) > 0:
		return &ctype{kind: vectorKind, elem: x.typeNamed(args[0], at), size: 3 * pointerSize, align: pointerSize}
	case name == "value_type" && len(path) == 1 && at != nil:
		if t := x.elementIn(at); t != nil {
			return t
		}
	}
	giveUp("the type %s has no translation", strings.Join(path, "::"))
	return nil
}

// elementIn returns what value_type stands for in a node, or nil. Newer releases of clang print the type of &v[0] as
// "value_type *", and give the meaning only with v[0] itself.
func (x *translator) elementIn(at *node) *ctype {
	for n := range at.All() {
		name := strings.TrimPrefix(n.Type.QualType, "const ")
		switch {
		case name == "value_type" && n.Type.DesugaredQualType != "":
			return x.typeNamed(n.Type.DesugaredQualType, n)
		case strings.HasPrefix(name, "value_type ") && n.ReferencedDecl != nil: // a variable that was declared with auto
			return x.typeNamed("value_type", x.decls[n.ReferencedDecl.ID])
		}
	}
	return nil
}

func (x *translator) openCLType(name string) *ctype {
	if goName, ok := opaqueTypes[name]; ok {
		return &ctype{kind: handleKind, name: goName} // of no size until a pointer is made of it
	}
	if r, ok := bindingRecords[name]; ok {
		return r
	}
	if m := vectorName.FindStringSubmatch(name); m != nil && x.findType("cl_"+m[1], nil) != nil {
		lane := x.typeNamed("cl_"+m[1], nil)
		lanes, _ := strconv.Atoi(m[2])
		lanes += lanes & 1 // the headers make cl_int3 a name for cl_int4
		t := arrayOf(lane, lanes).named(fmt.Sprintf("cl.Vec%d[%v]", lanes, lane))
		t.align = t.size
		return t
	}
	return nil
}

func (x *translator) declarator(t *ctype, text string, at *node) *ctype {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return t
	case strings.HasPrefix(text, "const"):
		qualified := *t
		qualified.constant = true
		return x.declarator(&qualified, text[len("const"):], at)
	case text[0] == '*':
		return x.declarator(x.pointerType(t), text[1:], at)
	case text[0] == '&':
		return x.declarator(referenceTo(t), strings.TrimLeft(text, "&"), at)
	case strings.HasPrefix(text, "(*") || strings.HasPrefix(text, "(&"):
		inner, rest := bracketed(text, ")")
		return x.declarator(x.declarator(t, rest, at), inner, at)
	case text[0] == '(':
		list, _ := bracketed(text, ")")
		f := &ctype{kind: funcKind, elem: t, size: pointerSize, align: pointerSize}
		for _, param := range splitOutside(list, ",") {
			if param != "void" {
				f.params = append(f.params, x.typeNamed(param, at))
			}
		}
		return f
	case text[0] != '[':
		giveUp("a type with %q has no translation", text)
	}
	length, rest := bracketed(text, "]")
	elem := x.declarator(t, rest, at)
	n, err := strconv.Atoi(length)
	if elem.isVLA() {
		giveUp("only the first length of an array may be variable")
	}
	if err != nil {
		return &ctype{kind: arrayKind, elem: elem, n: -1, length: length, align: elem.align}
	}
	return arrayOf(elem, n)
}

func (x *translator) pointerType(t *ctype) *ctype {
	switch {
	case t.kind == handleKind && t.size == 0:
		return handle(t.name)
	case t.kind == funcKind:
		return t
	case t.constant && t.kind == intKind && same(t, charType) && !x.facts.charsAreData:
		return stringType
	}
	return pointerTo(t)
}

// referenceTo returns a Go pointer, or the type itself where a copy does as well.
func referenceTo(t *ctype) *ctype {
	if t.constant && t.kind != recordKind && t.kind != arrayKind {
		return t
	}
	return goReference(t)
}

func goReference(t *ctype) *ctype {
	p := singlePointerTo(t)
	p.reference = true
	return p
}
