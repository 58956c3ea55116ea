// Package tree is the syntax of the part of OpenCL C that generated kernels are written in: its types and nodes, a
// printer and a parser. Package eval says which trees are valid, and what they compute.
//
// An assignment is a statement, never an expression, and no name is declared twice in a function.
package tree

import (
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// An Op is a sort of expression.
type Op uint8

// The sorts of expression.
const (
	Literal     Op = iota // Bits, of the scalar Type
	Name                  // the variable or the constant Text
	Unary                 // Text Args[0], with * and & among the operators
	Binary                // Args[0] Text Args[1]
	Conditional           // Args[0] ? Args[1] : Args[2]
	Cast                  // (Type)Args[0]
	Compose               // (Type)(Args…), a vector literal
	Call                  // Text(Args…)
	Index                 // Args[0][Args[1]]
	Member                // Args[0].Text, a field or some lanes
	List                  // {Args…}, an initialiser
	String                // Text, with its quotes
)

// An Expr is an expression. No node is in a tree twice.
type Expr struct {
	Op   Op
	Text string
	Bits uint64
	Args []*Expr
	// Type is part of the syntax of a literal and a cast. For the others, eval.Check fills it in, and Var too.
	Type Type
	Var  *Var
}

// A StmtKind is a sort of statement.
type StmtKind uint8

// The sorts of statement.
const (
	// Splice stands for the statements of its Body, with no scope of their own. With none, it is a deleted statement.
	// Only the printer understands it.
	Splice   StmtKind = iota
	Declare           // Var = Value, which may be nil
	Assign            // Target Text Value; for ++ and --, Value is nil
	Evaluate          // Value, a call
	If                // if (Value) Body else Else
	For               // for (Init; Value; Step) Body, where Value may be nil
	While             // while (Value) Body
	Do                // do Body while (Value)
	Switch            // switch (Value) Body
	Case              // case Value:, or default: if that is nil
	Break
	Continue
	Return // with Value, which may be nil
	Goto   // to Text
	Label  // Text:
)

// A Stmt is a statement.
type Stmt struct {
	Kind          StmtKind
	Text          string // for a loop, the pragma before it
	Var           *Var
	Target, Value *Expr
	Init, Step    []*Stmt
	Body, Else    []*Stmt
}

// IsLoop reports whether s is a for, a while or a do.
func (s *Stmt) IsLoop() bool { return s.Kind == For || s.Kind == While || s.Kind == Do }

// A Var is a variable, a parameter or a field.
type Var struct {
	Name string
	Type Type
	Qualifiers
	Restrict bool
}

// A Function is a helper or the kernel.
type Function struct {
	Name       string
	Static     bool
	Attributes []string // each as it stands in __attribute__((…))
	Result     Type
	Params     []*Var
	Body       []*Stmt
}

// A Program is one kernel, with what it uses.
type Program struct {
	Records   []*Record
	Constants []*Stmt     // declarations
	Functions []*Function // each before its callers, so the kernel is the last
}

// Kernel returns the last function.
func (p *Program) Kernel() *Function { return p.Functions[len(p.Functions)-1] }

// Function returns the function of a name, or nil.
func (p *Program) Function(name string) *Function {
	for _, f := range p.Functions {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// A Launch is an NDRange of equal work-groups. Each slice has a number for each dimension.
type Launch struct{ Groups, Local, Offset []int }

// GroupSize is the number of work-items in a work-group.
func (l Launch) GroupSize() int { return product(l.Local) }

// GroupCount is the number of work-groups.
func (l Launch) GroupCount() int { return product(l.Groups) }

// Items is the number of work-items.
func (l Launch) Items() int { return l.GroupSize() * l.GroupCount() }

// Global returns the global size.
func (l Launch) Global() []int {
	global := slices.Clone(l.Local)
	for d := range global {
		global[d] *= l.Groups[d]
	}
	return global
}

func product(numbers []int) int {
	n := 1
	for _, factor := range numbers {
		n *= factor
	}
	return n
}

// An Input is what a kernel's parameter is given.
type Input struct {
	Count int // of a buffer's elements
	// Values are the bits of each lane, or the bytes of each struct, and repeat if there are too few. Local memory has
	// none.
	Values []uint64
}

// A Test is a program with all that is needed to run it.
type Test struct {
	*Program
	Launch  Launch
	Options []string         // of the build
	Inputs  map[string]Input // by the name of the kernel's parameter
}

// Ref returns a use of a name.
func Ref(name string) *Expr { return &Expr{Op: Name, Text: name} }

// Prefix applies a unary operator.
func Prefix(op string, x *Expr) *Expr { return &Expr{Op: Unary, Text: op, Args: []*Expr{x}} }

// Infix applies a binary operator.
func Infix(x *Expr, op string, y *Expr) *Expr {
	return &Expr{Op: Binary, Text: op, Args: []*Expr{x, y}}
}

// Choose returns condition ? x : y.
func Choose(condition, x, y *Expr) *Expr {
	return &Expr{Op: Conditional, Args: []*Expr{condition, x, y}}
}

// CallOf returns a call.
func CallOf(name string, args ...*Expr) *Expr { return &Expr{Op: Call, Text: name, Args: args} }

// At returns array[index].
func At(array, index *Expr) *Expr { return &Expr{Op: Index, Args: []*Expr{array, index}} }

// Select returns x.name.
func Select(x *Expr, name string) *Expr { return &Expr{Op: Member, Text: name, Args: []*Expr{x}} }

// Make returns a cast to a scalar, or a vector literal.
func Make(t Type, args ...*Expr) *Expr {
	if t.IsVector() {
		return &Expr{Op: Compose, Type: t, Args: args}
	}
	return &Expr{Op: Cast, Type: t, Args: args}
}

// Integer returns an int.
func Integer(n int) *Expr { return Value(Int, uint64(n)) }

// Value returns an expression of exactly a type, from the bits of each lane or of all.
func Value(t Type, lanes ...uint64) *Expr {
	if !slices.ContainsFunc(lanes, func(bits uint64) bool { return bits != lanes[0] }) {
		lanes = lanes[:1]
	}
	args := make([]*Expr, len(lanes))
	for i, bits := range lanes {
		args[i] = literal(t.Kind, bits&t.Kind.Mask())
	}
	if args[0].Type == t {
		return args[0]
	}
	return Make(t, args...)
}

// literal returns a number in the narrowest type that has literals and holds every value of a kind.
func literal(k cltype.Kind, bits uint64) *Expr {
	switch {
	case k == cltype.Half:
		k, bits = cltype.Float, cltype.Float.Format().Bits(k.Value(bits))
	case k < cltype.Int && k.IsSigned():
		k, bits = cltype.Int, uint64(k.Signed(bits))&cltype.Int.Mask()
	case k < cltype.Int:
		k = cltype.Int
	}
	return &Expr{Op: Literal, Type: Scalar(k), Bits: bits}
}

// IsValue reports whether e is a literal, or a cast or a vector of nothing else.
func (e *Expr) IsValue() bool {
	if e.Op == Cast || e.Op == Compose {
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.IsValue() })
	}
	return e.Op == Literal
}

// Clone returns a deep copy.
func (e *Expr) Clone() *Expr {
	clone := *e
	clone.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		clone.Args[i] = arg.Clone()
	}
	return &clone
}

// Root returns the expression whose element, field or lanes e is, or else e itself.
func (e *Expr) Root() *Expr {
	for e.Op == Index || e.Op == Member {
		e = e.Args[0]
	}
	return e
}
