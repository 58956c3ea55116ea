package tidy

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// The rules of this file remove conversions and slicings that change nothing.

// dropConversions removes a conversion that changes nothing, and that of a bound or a length, which may have any type.
func dropConversions(f *file) {
	for call := range all[*ast.CallExpr](f.syntax) {
		operand := f.converted(call)
		if operand == nil {
			continue
		}
		var isLength bool
		switch above := f.parent[call].(type) {
		case *ast.SliceExpr:
			isLength = above.X != call
		case *ast.CallExpr:
			isLength = f.callee(above) == "make"
		}
		switch {
		case f.isConstant(operand) || !isInteger(f.info.TypeOf(operand)):
			// That of a float rounds, and so keeps Go from fusing two operations.
		case types.Identical(f.info.TypeOf(operand), f.info.TypeOf(call)) && !f.shiftsConstant(operand),
			isLength && isWide(f.info.TypeOf(call)) && !f.shiftsConstant(operand):
			f.plan(replace(call, f.operand(operand, call)))
		}
	}
}

// shiftsConstant reports whether an expression has a shift whose type depends on where it stands.
func (f *file) shiftsConstant(e ast.Expr) bool {
	for shift := range all[*ast.BinaryExpr](e) {
		if (shift.Op == token.SHL || shift.Op == token.SHR) && f.isUntyped(shift.X) {
			return true
		}
	}
	return false
}

// dropWholeSlicing turns s[:n] into s where every value of s has that length.
func dropWholeSlicing(f *file) {
	for slice := range all[*ast.SliceExpr](f.syntax) {
		if slice.Low != nil || slice.High == nil || !f.isConstant(slice.High) {
			continue
		}
		if f.lengthOf(slice.X, 0) == f.info.Types[slice.High].Value.ExactString() {
			f.plan(replace(slice, f.source(slice.X)))
		}
	}
}

// indexDirectly turns s[i:][0], which is C's *(s + i), into s[i].
func indexDirectly(f *file) {
	for element := range all[*ast.IndexExpr](f.syntax) {
		if rest, ok := element.X.(*ast.SliceExpr); ok && rest.Low != nil && rest.High == nil && f.isZero(element.Index) {
			f.plan(replace(element, f.source(rest.X)+"["+f.source(rest.Low)+"]"))
		}
	}
}

// lengthOf returns the constant length of a slice or a buffer, or "".
func (f *file) lengthOf(e ast.Expr, depth int) string {
	constantAt := func(call *ast.CallExpr, i int) string {
		if value := f.info.Types[call.Args[i]].Value; value != nil {
			return value.ExactString()
		}
		return ""
	}
	const deepest = 4
	if call, ok := e.(*ast.CallExpr); ok {
		switch f.callee(call) {
		case "legacy.Ptr":
			return "1"
		case "make":
			return constantAt(call, 1)
		case "utest.CreateBuffer":
			return constantAt(call, 2)
		case "utest.CreateBufferFrom":
			return f.lengthOf(call.Args[2], depth+1)
		case "utest.MapBuffer":
			return f.lengthOf(call.Args[1], depth+1)
		}
	}
	v := f.local(e)
	if v == nil || depth > deepest || f.escapes(v) {
		return ""
	}
	if value := f.lastStored(v, e); value != nil {
		return f.lengthOf(value, depth+1)
	}
	_, first := simpleStore(f.parent[f.declaration(v, e)])
	if first == nil {
		return ""
	}
	length := f.lengthOf(first, depth+1)
	for _, use := range f.uses[v] {
		if _, value := simpleStore(f.parent[use]); f.isChange(use) && (value == nil || f.lengthOf(value, depth+1) != length) {
			return ""
		}
	}
	return length
}

// lastStored returns the value that a variable has at a use, if an earlier statement of the same block gives it, or nil.
func (f *file) lastStored(v *types.Var, use ast.Node) ast.Expr {
	s := enclosing[ast.Stmt](f, use)
	if _, isLoop := s.(*ast.ForStmt); isLoop || f.flowOf(enclosing[*ast.FuncDecl](f, use)).hasGoto {
		return nil
	}
	list := statementsOf(f.parent[s])
	for _, earlier := range slices.Backward(list[:max(0, slices.Index(list, s))]) {
		if target, value := simpleStore(earlier); f.local(target) == v {
			return value
		}
		if f.changesIn(earlier, v) {
			break
		}
	}
	return nil
}

// declaration returns the name that declares a variable of the function around a node.
func (f *file) declaration(v *types.Var, use ast.Node) *ast.Ident {
	for name := range all[*ast.Ident](enclosing[*ast.FuncDecl](f, use)) {
		if name.Pos() == v.Pos() {
			return name
		}
	}
	return nil
}

// dropBitCasts removes the round trip of a float through its bits, which beignet's helpers for halves ask for.
func dropBitCasts(f *file) {
	for call := range all[*ast.CallExpr](f.syntax) {
		if f.callee(call) != "math.Float32frombits" {
			continue
		}
		half, bits := f.callOf(call.Args[0], "legacy.HalfToFloat"), f.callOf(call.Args[0], "math.Float32bits")
		switch {
		case half != nil && f.isZero(half.Args[1]) && f.isZero(half.Args[2]):
			f.plan(replace(call, "legacy.HalfValue("+f.source(half.Args[0])+")"))
		case bits != nil && f.callOf(f.parent[call], "cl.HalfOf") != nil:
			f.plan(replace(call, f.source(bits.Args[0])))
		}
	}
}

// dropViews removes a view that changes only the signedness of an element, where that is given a small constant or
// tested for one.
func dropViews(f *file) {
	const small = 127
	for element := range all[*ast.IndexExpr](f.syntax) {
		view := f.callOf(element.X, "legacy.View")
		if view == nil || f.object(view.Args[0]) == nil {
			continue
		}
		target, other := simpleStore(f.parent[element])
		if test, ok := f.parent[element].(*ast.BinaryExpr); ok && (test.Op == token.EQL || test.Op == token.NEQ) {
			target, other = test.X, test.Y
		}
		if target != element || !f.isUntyped(other) || !differInSign(f.info.TypeOf(view), f.info.TypeOf(view.Args[0])) {
			continue
		}
		if n, exact := constant.Uint64Val(constant.ToInt(f.info.Types[other].Value)); exact && n <= small {
			f.plan(replace(view, f.source(view.Args[0])))
		}
	}
}

// differInSign reports whether two slices are of integers of one size.
func differInSign(a, b types.Type) bool {
	size := func(t types.Type) int64 {
		if slice, ok := t.(*types.Slice); ok && isInteger(slice.Elem()) {
			return sizeOf(slice.Elem())
		}
		return 0
	}
	return size(a) != 0 && size(a) == size(b)
}
