package translate

import (
	"maps"
	"slices"
	"strings"
)

// facts are what must be known of the whole file before any of it is translated.
type facts struct {
	charsAreData bool              // a const char * is indexed or cast somewhere, so it cannot be a string
	changes      map[*node][]*node // the uses of each variable that may change it
	enumerated   map[*node]*ctype  // the binding's type for a variable that holds a status
	addressTaken map[*node]bool    // of functions
	registered   map[*node]bool
	callees      map[*node][]*node
	stubs        []*node // what the MAKE_UTEST macros expand to
}

func isConstChars(n *node) bool {
	return strings.HasPrefix(n.Type.Plain(), "const char *") && uncast(n).Kind != "StringLiteral"
}

func (x *translator) survey() {
	x.facts = facts{changes: map[*node][]*node{}, enumerated: map[*node]*ctype{}, addressTaken: map[*node]bool{},
		registered: map[*node]bool{}, callees: map[*node][]*node{}}
	for id, refs := range x.refs {
		decl := x.decls[id]
		for _, ref := range refs {
			switch u := user(ref); {
			case decl == nil:
			case isFunction(decl):
				if definition := x.definition(decl); definition != nil && (!isCall(u) || bare(u.Inner[0]) != ref) {
					x.facts.addressTaken[definition] = true
				}
			case !isRead(ref):
				x.facts.changes[decl] = append(x.facts.changes[decl], ref)
			}
		}
	}
	for _, function := range x.own {
		for n := range function.All() {
			x.surveyNode(function, n)
		}
		x.demoteStatics(function)
		if strings.HasPrefix(function.Name, "__ANON__") && len(x.facts.callees[function]) == 1 {
			x.facts.stubs = append(x.facts.stubs, function)
			x.facts.registered[x.facts.callees[function][0]] = true
		}
	}
}

// isRead reports whether a use of a variable only takes its value.
func isRead(ref *node) bool {
	n := ref.Parent
	for n.Kind == "ParenExpr" || n.Kind == "ConditionalOperator" || n.CastKind == "NoOp" {
		n = n.Parent
	}
	return n.CastKind == "LValueToRValue"
}

func (x *translator) surveyNode(function, n *node) {
	callee := x.decls[n.ReferencedMemberDecl]
	if n.Kind == "DeclRefExpr" {
		callee = x.declOf(n)
	}
	if callee != nil && isFunction(callee) && x.definition(callee) != nil {
		x.facts.callees[function] = append(x.facts.callees[function], x.definition(callee))
	}
	moves := n.Kind == "ArraySubscriptExpr" || n.Kind == "CompoundAssignOperator" ||
		slices.Contains([]string{"*", "+", "-", "++", "--"}, n.Opcode)
	if moves && isConstChars(n.Inner[0]) && n.Inner[0].Type.Plain() == "const char *" ||
		n.CastKind == "BitCast" && n.Type.Plain() == "const char *" {
		x.facts.charsAreData = true
	}
	if n.Opcode == "=" && entryPoint.MatchString(x.calleeName(n.Inner[1])) {
		x.noteStatus(n.Inner[0])
	}
	if n.Kind == "VarDecl" && initializer(n) != nil && entryPoint.MatchString(x.calleeName(initializer(n))) && n.Type.Plain() == "int" {
		x.facts.enumerated[n] = statusType
	}
	if entryPoint.MatchString(x.calleeName(n)) && n.Kind == "CallExpr" && n.Type.Plain() != "int" && bare(n.Last()).Opcode == "&" {
		x.noteStatus(bare(n.Last()).Inner[0])
	}
}

func (x *translator) noteStatus(n *node) {
	if decl := x.declOf(n); decl != nil && decl.Kind == "VarDecl" && decl.Type.Plain() == "int" {
		x.facts.enumerated[decl] = statusType
	}
}

// reachable returns a function and all that it calls, in the order of the source.
func (x *translator) reachable(root *node) []*node {
	seen := map[*node]bool{root: true}
	for queue := []*node{root}; len(queue) > 0; queue = queue[1:] {
		for _, callee := range x.facts.callees[queue[0]] {
			if !seen[callee] {
				seen[callee], queue = true, append(queue, callee)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(seen), bySeq)
}

func bySeq(a, b *node) int { return a.Seq - b.Seq }
