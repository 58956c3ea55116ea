package tidy

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// The rules of this file declare each variable where it gets its value. C declares them all at the top.

// definition returns "name := value" for a variable, or "" if Go would give it another type.
func (f *file) definition(v *types.Var, value ast.Expr) string {
	text := f.source(value)
	switch {
	case f.info.Types[value].IsNil() || f.shiftsConstant(value) || !types.Identical(f.info.TypeOf(value), v.Type()):
		return ""
	case f.isUntyped(value) && isNumber(v.Type()):
		text = f.spell(v.Type()) + "(" + text + ")"
	}
	return v.Name() + " := " + text
}

// holdsAll reports whether a statement and those after it in its block hold all the uses of a variable.
func (f *file) holdsAll(s ast.Stmt, v types.Object) bool {
	return f.isListed(s) && len(f.usesIn(f.parent[s], v)) == len(f.uses[v])
}

// mayMove reports whether a variable can be declared anew at a statement that is its first use.
func (f *file) mayMove(name *ast.Ident, s ast.Stmt) bool {
	v := f.object(name)
	sameBlock := f.parent[s] == f.parent[enclosing[ast.Stmt](f, name)]
	return f.holdsAll(s, v) && (sameBlock || !f.escapes(v))
}

func declareAtFirstStore(f *file) {
	for _, name := range f.zeroVariables() {
		v := f.local(name)
		if len(f.uses[v]) == 0 {
			continue
		}
		s := enclosing[ast.Stmt](f, f.uses[v][0])
		target, value := simpleStore(s)
		if f.local(target) == v && !f.mentions(value, v) && f.mayMove(name, s) && f.definition(v, value) != "" {
			f.plan(f.withoutName(name, merged), replace(s, f.definition(v, value)))
		}
	}
}

// ownCounters gives a loop a counter of its own, where nothing reads the old one after it.
func ownCounters(f *file) {
	for loop := range all[*ast.ForStmt](f.syntax) {
		target, value := simpleStore(loop.Init)
		v := f.local(target)
		if v == nil || loop.Init.(*ast.AssignStmt).Tok == token.DEFINE || f.mentions(value, v) || f.definition(v, value) == "" {
			continue
		}
		if !f.flowOf(enclosing[*ast.FuncDecl](f, loop)).hasGoto && f.isDeadAfter(v, loop) {
			f.plan(replace(loop.Init, f.definition(v, value)))
		}
	}
	// A declaration that every loop has left was no waste, so it goes as merged.
	for _, name := range f.zeroVariables() {
		if len(f.uses[f.object(name)]) == 0 {
			f.plan(f.withoutName(name, merged))
		}
	}
}

// partOf splits a.b or a[0] into the variable and the field or the index.
func (f *file) partOf(e ast.Expr) (v *types.Var, key string) {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return f.local(e.X), e.Sel.Name
	case *ast.IndexExpr:
		if f.isConstant(e.Index) {
			return f.local(e.X), f.info.Types[e.Index].Value.ExactString()
		}
	}
	return nil, ""
}

// gatherLiterals makes one literal of the stores that first fill in a struct or a small array.
func gatherLiterals(f *file) {
	const mostElements = 4
	for _, name := range f.zeroVariables() {
		v := f.local(name)
		array, _ := v.Type().Underlying().(*types.Array)
		_, isStruct := v.Type().Underlying().(*types.Struct)
		if len(f.uses[v]) == 0 || !isStruct && (array == nil || array.Len() > mostElements) {
			continue
		}
		first := enclosing[ast.Stmt](f, f.uses[v][0])
		stores, items := f.fillingStores(v, first)
		if len(stores) == 0 || !f.holdsAll(first, v) {
			continue
		}
		typeName := f.source(f.parent[name].(*ast.ValueSpec).Type)
		edits, isRange := f.asRange(v, stores)
		if isRange {
			typeName = "utest.Range"
		}
		// In another block the variable is new each time, so no part may keep a value from the time before.
		sameBlock := f.parent[first] == f.parent[enclosing[ast.Stmt](f, name)]
		if !sameBlock && !isRange {
			continue
		}
		edits = append(edits, f.withoutName(name, merged), replace(first, fmt.Sprintf("%s := %s{%s}", v.Name(), typeName, strings.Join(items, ", "))))
		for _, s := range stores[1:] {
			edits = append(edits, replace(s, merged))
		}
		f.plan(edits...)
	}
}

// fillingStores returns the stores to parts of a variable from one statement on, and their items in a literal. Stores to
// parts of other variables may lie between them.
func (f *file) fillingStores(v *types.Var, first ast.Stmt) (stores []ast.Stmt, items []string) {
	passed := []types.Object{v}
	var keys []string
	end := first.Pos()
	for _, s := range append([]ast.Stmt{first}, f.following(first)...) {
		target, value := simpleStore(s)
		if target == nil || !f.isPure(value) || hasComment(f.between(end, s.Pos())) || f.mentions(value, v) {
			break
		}
		end = s.End()
		owner, key := f.partOf(target)
		if owner == nil || !isArray(owner.Type()) && !isStructure(owner.Type()) {
			owner = f.local(target)
		}
		if owner == nil || owner == v && key == "" {
			break
		}
		if owner != v {
			passed = append(passed, owner)
			continue
		}
		item := key + ": " + f.source(value)
		if isArray(v.Type()) {
			item = f.source(value)
		}
		if slices.Contains(keys, key) || isArray(v.Type()) && key != fmt.Sprint(len(keys)) ||
			len(passed) > 1 && !f.isConstant(value) && !f.readsOnlyOthers(value, passed) {
			break
		}
		stores, items, keys = append(stores, s), append(items, item), append(keys, key)
	}
	return stores, items
}

func isStructure(t types.Type) bool {
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

// readsOnlyOthers reports whether an expression reads plain variables alone, and none of some.
func (f *file) readsOnlyOthers(e ast.Expr, changed []types.Object) bool {
	for name := range all[*ast.Ident](e) {
		if v, ok := f.object(name).(*types.Var); ok && (slices.Contains(changed, types.Object(v)) || !isNumber(v.Type())) {
			return false
		}
	}
	return true
}

// asRange returns the edits that make an array of sizes a Range, if it is only ever used with so many dimensions.
func (f *file) asRange(v *types.Var, stores []ast.Stmt) (edits []edit, ok bool) {
	if f.spell(v.Type()) != "[3]int" {
		return nil, false
	}
	for _, use := range f.uses[v] {
		switch above := f.parent[use].(type) {
		case *ast.SliceExpr:
			if above.Low != nil || above.High == nil || f.source(above.High) != fmt.Sprint(len(stores)) {
				return nil, false
			}
			edits = append(edits, replace(above, v.Name()))
		case *ast.IndexExpr:
			if _, key := f.partOf(above); key == "" || key >= fmt.Sprint(len(stores)) {
				return nil, false
			}
		default:
			return nil, false
		}
	}
	return edits, true
}

var madeUpName = regexp.MustCompile(`^data\d+(_\d+)?$`)

// dropAliases removes "a := b" where both only ever name the same slice.
func dropAliases(f *file) {
	changes := func(v types.Object) bool { return f.escapes(v) || slices.ContainsFunc(f.uses[v], f.isChange) }
	for s := range all[*ast.AssignStmt](f.syntax) {
		target, value := simpleStore(s)
		alias, original := f.local(target), f.local(value)
		if alias == nil || original == nil || s.Tok != token.DEFINE || !f.isListed(s) || !madeUpName.MatchString(original.Name()) || changes(alias) {
			continue
		}
		// The test's own name is the better one, where it can take the other's place.
		declared, function := f.declaration(original, s), enclosing[*ast.FuncDecl](f, s)
		edits := []edit{replace(s, merged)}
		switch {
		case changes(original):
			// It is mapped again, and perhaps this mapping is for the alias alone.
			store := f.onlyStoreFor(s, original)
			if store == nil || !f.isOnlyOfItsName(function, alias) {
				continue
			}
			_, mapping := simpleStore(store)
			edits = append(edits, replace(store, alias.Name()+" := "+f.source(mapping)))
		case f.isOnlyOfItsName(function, alias):
			for _, use := range append([]*ast.Ident{declared}, f.uses[original]...) {
				if use != value {
					edits = append(edits, replace(use, alias.Name()))
				}
			}
		default:
			for _, use := range f.uses[alias] {
				edits = append(edits, replace(use, original.Name()))
			}
		}
		f.plan(edits...)
	}
}

// onlyStoreFor returns the assignment to a variable, earlier in a statement's block, whose value only that statement reads.
func (f *file) onlyStoreFor(s ast.Stmt, v *types.Var) *ast.AssignStmt {
	uses := f.uses[v]
	i := slices.Index(uses, f.usesIn(s, v)[0])
	if i == 0 || !f.isStore(uses[i-1]) || !f.isDeadAfter(v, s) {
		return nil
	}
	store, _ := f.parent[uses[i-1]].(*ast.AssignStmt)
	if store == nil || f.parent[store] != f.parent[s] {
		return nil
	}
	for _, between := range f.following(store) {
		if between == s {
			break
		}
		for range all[*ast.BranchStmt](between) {
			return nil
		}
	}
	return store
}

// chooseInPlace removes the variable that the translation of ?: adds, where "a := chosen" follows the two branches.
func chooseInPlace(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		target, value := simpleStore(s)
		named, chosen := f.local(target), f.local(value)
		if named == nil || chosen == nil || s.Tok != token.DEFINE || !strings.HasPrefix(chosen.Name(), "chosen") || !f.isListed(s) {
			continue
		}
		uses, list := f.uses[chosen], statementsOf(f.parent[s])
		i := slices.Index(list, ast.Stmt(s))
		declared := f.declaration(chosen, s)
		if i < 2 || !contains(list[i-2], declared) || uses[len(uses)-1] != value || f.escapes(chosen) ||
			f.hasName(list[i-2], named.Name()) || f.hasName(list[i-1], named.Name()) {
			continue
		}
		edits := []edit{replace(s, merged), replace(declared, named.Name())}
		for _, use := range uses[:len(uses)-1] {
			edits = append(edits, replace(use, named.Name()))
		}
		f.plan(edits...)
	}
}

// dropEmptyChoices removes the translation of "v.empty() ? NULL : &v.front()" where the choice is only sliced, since an
// empty slice reaches a driver as a null pointer.
func dropEmptyChoices(f *file) {
	for s := range all[*ast.IfStmt](f.syntax) {
		otherwise, ok := s.Else.(*ast.BlockStmt)
		if !ok || len(s.Body.List) != 1 || len(otherwise.List) != 1 || !f.isListed(s) || len(f.following(s)) == 0 {
			continue
		}
		target, null := simpleStore(s.Body.List[0])
		other, slice := simpleStore(otherwise.List[0])
		chosen := f.local(target)
		if chosen == nil || f.local(other) != chosen || f.local(slice) == nil || !f.isZero(null) ||
			f.source(s.Cond) != "len("+f.source(slice)+") == 0" || len(f.uses[chosen]) != 3 {
			continue
		}
		use := f.uses[chosen][2]
		if _, isSliced := f.parent[use].(*ast.SliceExpr); isSliced && enclosing[ast.Stmt](f, use) == f.following(s)[0] {
			f.plan(replace(s, f.marksIn(s)+merged), replace(use, f.source(slice)))
		}
	}
}

func (f *file) isOnlyOfItsName(function *ast.FuncDecl, v types.Object) bool {
	for name := range all[*ast.Ident](function) {
		if name.Name == v.Name() && f.object(name) != v {
			return false
		}
	}
	return true
}
