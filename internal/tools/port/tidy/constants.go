package tidy

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// This file is the part of a unifier that makes parameters of constants.

// placeType returns the type that constants have where they stand.
func (u *unifier) placeType(list []ast.Expr) string { return u.typeName(each(list, u.f.info.TypeOf)) }

func (u *unifier) constantDeclaration(list []ast.Node) string {
	agree(list, func(n ast.Node) string { return strings.Split(u.f.source(n), "=")[0] })
	specs := each(list, func(n ast.Node) *ast.ValueSpec { return n.(*ast.GenDecl).Specs[0].(*ast.ValueSpec) })
	text, typeName := u.constants(each(specs, func(s *ast.ValueSpec) ast.Expr { return s.Values[0] }))
	name := specs[0].Names[0]
	if typeName == "" {
		return "const " + name.Name + " = " + text
	}
	u.variables[u.f.object(name)] = typeName
	return name.Name + " := " + text
}

// constants writes constant expressions. If they differ, the text is no constant, and has a type of its own.
func (u *unifier) constants(list []ast.Expr) (text, typeName string) {
	f := u.f
	if u.isShared(asNodes(list)) {
		return f.source(list[0]), ""
	}
	if typeName := u.variables[f.object(list[0])]; typeName != "" {
		return agree(list, func(e ast.Expr) string { return f.source(e) }), typeName
	}
	if slices.ContainsFunc(list, func(e ast.Expr) bool { return f.converted(e) != nil }) {
		text, _ = u.constants(each(list, u.inner))
		return u.placeType(list) + "(" + text + ")", u.placeType(list)
	}
	values := each(list, func(e ast.Expr) constant.Value { return plainValue(f.info.Types[e].Value) })
	keys := each(values, constant.Value.ExactString)
	isArithmetic := u.isArithmetic(list)
	switch {
	case !isArithmetic && allSame(keys) && lo.EveryBy(list, f.isUntyped):
		return f.source(list[0]), ""
	case u.sizeOf(keys) != "":
		return u.sizeOf(keys), "int"
	case isArithmetic && u.nameOf(keys) == "" && !slices.ContainsFunc(u.values, func(p *parameter) bool { return p.key == fmt.Sprint(keys) }):
		return u.arithmetic(list)
	}
	p := parameter{name: cmp.Or(u.nameOf(keys), u.nameFromPlace(list[0])), key: fmt.Sprint(keys), typeName: typeOfAll(values)}
	for i, e := range list {
		p.arguments = append(p.arguments, u.argument(e, values[i]))
	}
	added := u.parameter(&u.values, p)
	return added.name, added.typeName
}

// plainValue makes an integer of a float that is one.
func plainValue(v constant.Value) constant.Value {
	if whole := constant.ToInt(v); whole.Kind() == constant.Int {
		return whole
	}
	return v
}

// typeOfAll returns a type that holds each of some values exactly.
func typeOfAll(values []constant.Value) string {
	fit := func(test func(constant.Value) bool) bool { return lo.EveryBy(values, test) }
	isInt := func(v constant.Value) bool { return v.Kind() == constant.Int }
	switch {
	case fit(func(v constant.Value) bool { return v.Kind() == constant.String }):
		return "string"
	case fit(func(v constant.Value) bool { return v.Kind() == constant.Bool }):
		return "bool"
	case fit(isInt) && fit(func(v constant.Value) bool { _, exact := constant.Int64Val(v); return exact }):
		return "int"
	case fit(isInt) && fit(func(v constant.Value) bool { _, exact := constant.Uint64Val(v); return exact }):
		return "uint64"
	case fit(func(v constant.Value) bool { _, exact := constant.Float64Val(v); return exact }):
		return "float64"
	}
	panic(mismatch{})
}

// argument returns what a call passes for a constant: its own text, if that means the same outside the function.
func (u *unifier) argument(e ast.Expr, value constant.Value) string {
	usable := u.f.isUntyped(e) && value.Kind() != constant.Float
	for name := range all[*ast.Ident](e) {
		object := u.f.object(name)
		usable = usable && (object.Pkg() != u.f.pkg || object.Parent() == u.f.pkg.Scope() || name.Name == "math")
	}
	switch {
	case usable:
		return u.f.source(e)
	case value.Kind() == constant.Float:
		number, _ := constant.Float64Val(value)
		return fmt.Sprint(number)
	}
	return value.ExactString()
}

// nameFromPlace returns the name of the parameter, the constant or the variable that an expression is given to, or "".
func (u *unifier) nameFromPlace(e ast.Expr) string {
	switch above := u.f.parent[e].(type) {
	case *ast.CallExpr:
		signature, ok := u.f.info.TypeOf(above.Fun).(*types.Signature)
		if i := slices.Index(above.Args, e); ok && i < signature.Params().Len() && !signature.Variadic() {
			return signature.Params().At(i).Name()
		}
	case *ast.ValueSpec:
		return above.Names[0].Name + "_value"
	}
	return ""
}

// sizeOf returns the call that gives these numbers as the sizes of one of the template's types, or "".
func (u *unifier) sizeOf(numbers []string) string {
	for i := range u.copies[0].Arguments {
		var names, found []string
		for _, c := range u.copies {
			if i >= len(c.Arguments) {
				break
			}
			if t, ok := types.Universe.Lookup(c.Arguments[i].Text).(*types.TypeName); ok {
				names, found = append(names, t.Name()), append(found, fmt.Sprint(sizeOf(t.Type())))
			}
		}
		if slices.Equal(found, numbers) && !allSame(numbers) {
			return "legacy.SizeOf[" + u.typeParameter(names) + "]()"
		}
	}
	return ""
}

// isArithmetic reports whether constants are made by one operator, of integers that an int holds.
func (u *unifier) isArithmetic(list []ast.Expr) bool {
	operator := func(e ast.Expr) token.Token {
		binary, ok := ast.Unparen(e).(*ast.BinaryExpr)
		if !ok {
			return token.ILLEGAL
		}
		for _, part := range []ast.Expr{binary, binary.X, binary.Y} {
			value := u.f.info.Types[part].Value
			if _, exact := constant.Int64Val(constant.ToInt(value)); value.Kind() != constant.Bool && (!exact || part != binary && value.Kind() != constant.Int) {
				return token.ILLEGAL
			}
		}
		return binary.Op
	}
	operators := each(list, operator)
	return allSame(operators) && operators[0] != token.ILLEGAL
}

// arithmetic writes such constants as a computation in int.
func (u *unifier) arithmetic(list []ast.Expr) (text, typeName string) {
	binaries := each(list, func(e ast.Expr) *ast.BinaryExpr { return ast.Unparen(e).(*ast.BinaryExpr) })
	op := binaries[0].Op
	left, leftType := u.constants(each(binaries, func(b *ast.BinaryExpr) ast.Expr { return b.X }))
	right, rightType := u.constants(each(binaries, func(b *ast.BinaryExpr) ast.Expr { return b.Y }))
	asInt := func(text, typeName string, e ast.Expr, needsType bool) string {
		if typeName == "int" || typeName == "bool" || typeName == "" && u.f.isUntyped(e) && !needsType {
			return text
		}
		return "int(" + text + ")"
	}
	if leftType != "" || rightType != "" {
		left, right = asInt(left, leftType, binaries[0].X, op == token.SHL || op == token.SHR), asInt(right, rightType, binaries[0].Y, false)
		typeName = typeOfAll([]constant.Value{plainValue(u.f.info.Types[list[0]].Value)})
	}
	text = left + " " + op.String() + " " + right
	if isParenthesized(list[0]) {
		text = "(" + text + ")"
	}
	return text, typeName
}
