package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Needs are what a valid kernel asks of a device.
type Needs struct {
	Kinds      []cltype.Kind // the optional types
	Features   []string      // of OpenCL C 3.0, in full
	Extensions []string      // those that it enables, besides the types'
	Version    int           // of OpenCL C, times ten
	Library    []string      // the definitions that it needs before it
}

// The features that a kernel may need.
const (
	FeatureGeneric     = "__opencl_c_generic_address_space"
	FeatureSubGroups   = "__opencl_c_subgroups"
	FeatureCollectives = "__opencl_c_work_group_collective_functions"
)

func add[T comparable](set *[]T, member T) {
	if !slices.Contains(*set, member) {
		*set = append(*set, member)
	}
}

// Standard returns the version that -cl-std asks for, times ten, or 0 if the option is not there.
func Standard(options []string) int {
	version, _ := clstd.Of(strings.Join(options, " "))
	return 10*version.Major() + version.Minor()
}

type checker struct {
	program *tree.Program
	needs   Needs
	defined map[string]*tree.Function
	// effects has the functions that store outside their own variables, or involve other work-items. C leaves the order
	// of operands open, so such a function may be called only where a statement evaluates nothing else.
	effects map[*tree.Function]bool
	shares  bool // the program has a barrier or an atomic function, so several work-items may use one cell

	function *tree.Function
	stmt     *tree.Stmt
	sole     *tree.Expr // the expression of stmt that may have effects
	visible  []*tree.Var
	declared map[string]bool // in this function, or at file scope
	labels   []string        // those ahead, in the enclosing blocks
	loops    int
	switches int
}

// Check returns what a test needs, or the *[Fault] for which a compiler could refuse it. It fills in the type of each
// expression, and the variable of each name.
func Check(t *tree.Test) (needs Needs, err error) {
	defer catch(&err)
	c := &checker{
		program: t.Program, needs: Needs{Version: 11},
		defined: map[string]*tree.Function{}, effects: map[*tree.Function]bool{}, declared: map[string]bool{},
	}
	for _, r := range t.Records {
		c.record(r)
	}
	for _, s := range t.Constants {
		c.constant(s)
	}
	for _, f := range t.Functions {
		c.functionBody(f)
	}
	c.kernel(t)

	if len(c.needs.Features) > 0 {
		c.needs.Version = 20
	}
	standard := Standard(t.Options)
	c.require(c.needs.Version <= standard || standard == 0 && c.needs.Version < 20, "it needs another -cl-std")
	c.needs.Version = max(c.needs.Version, standard)
	return c.needs, nil
}

func (c *checker) require(holds bool, detail string) {
	if !holds {
		panic(&Fault{Rule: IllFormed, Detail: detail, Stmt: c.stmt})
	}
}

func (c *checker) use(t tree.Type) {
	if t.Class == tree.Pointer && t.To.Space == tree.Generic {
		add(&c.needs.Features, FeatureGeneric)
	}
	if t = t.Innermost(); t.Class == tree.Number && t.Kind.Feature() != nil {
		add(&c.needs.Kinds, t.Kind)
	}
}

// isData reports whether a type is the same on every device, and so may be an element or a field.
func isData(t tree.Type) bool {
	if t.Class == tree.Array {
		return t.Len > 0 && isData(*t.Elem)
	}
	return t.Class == tree.Number || t.Class == tree.Compound
}

func holdsFloat(t tree.Type) bool {
	t = t.Innermost()
	if t.Class == tree.Compound {
		return slices.ContainsFunc(t.Record.Fields, func(f *tree.Var) bool { return holdsFloat(f.Type) })
	}
	return t.IsFloat()
}

// maxObject is the size of the largest variable or buffer, in bytes.
const maxObject = 1 << 22

func (c *checker) requireData(t tree.Type) {
	c.require(isData(t), "the type cannot be stored here")
	elements := 1
	for inner := t; inner.Class == tree.Array; inner = *inner.Elem {
		elements *= inner.Len
		c.require(elements <= maxObject, "an array is too large")
	}
	c.require(t.Size() <= maxObject, "a type is too large")
	c.use(t)
}

func (c *checker) record(r *tree.Record) {
	c.claim(r.Name)
	c.require(len(r.Fields) > 0, "a struct has no fields")
	for i, f := range r.Fields {
		c.requireData(f.Type)
		c.require(f.Qualifiers == tree.Qualifiers{} && !f.Restrict, "a field has a qualifier")
		c.require(fieldIndex(r, f.Name) == i, "two fields have one name")
		// The sign of a zero would show through another member.
		c.require(!r.Union || !holdsFloat(f.Type), "a union holds a floating-point number")
	}
}

func fieldIndex(r *tree.Record, name string) int {
	return slices.IndexFunc(r.Fields, func(f *tree.Var) bool { return f.Name == name })
}

func (c *checker) claim(name string) {
	c.require(!c.declared[name], "a name is declared twice")
	c.declared[name] = true
}

func (c *checker) constant(s *tree.Stmt) {
	c.stmt = s
	c.require(s.Kind == tree.Declare && s.Var.Space == tree.Constant && s.Value != nil, "want a constant with a value")
	s.Value.Walk(func(e *tree.Expr) bool {
		c.require(e.Op == tree.List || e.IsValue(), "a constant's value is not constant")
		return e.Op == tree.List
	})
	c.requireData(s.Var.Type)
	c.initialiser(s.Var.Type, s.Value)
	c.declare(s.Var)
}

func (c *checker) declare(v *tree.Var) {
	c.claim(v.Name)
	switch t := v.Type; t.Class {
	case tree.Pointer:
		c.require(t.Elem.Class != tree.Array, "a pointer to an array")
		c.requireData(*t.Elem)
		c.use(t)
	case tree.Bool, tree.Size:
		c.require(v.Space == tree.Private, "a bool or a size_t is shared")
	default:
		c.requireData(t)
	}
	// Only the kernel's buffers are sure not to overlap.
	kernelParameter := c.function == c.program.Kernel() && slices.Contains(c.function.Params, v)
	c.require(!v.Restrict || kernelParameter && v.Type.Class == tree.Pointer, "restrict is for a kernel's buffers")
	c.visible = append(c.visible, v)
}

func (c *checker) functionBody(f *tree.Function) {
	c.function, c.stmt = f, nil
	c.claim(f.Name)
	c.require(f.Result.Class == tree.Void || isData(f.Result) || f.Result.Class == tree.Bool, "a function returns a pointer")
	c.use(f.Result)
	outer := len(c.visible)
	for _, param := range f.Params {
		c.require(param.Space == tree.Private && param.Type.Class != tree.Array, "a parameter is an array, or not private")
		c.declare(param)
	}
	c.block(f.Body)
	c.visible = c.visible[:outer]
	c.defined[f.Name] = f

	for _, param := range f.Params {
		delete(c.declared, param.Name)
	}
	tree.EachStmt(f.Body, func(s *tree.Stmt) {
		switch s.Kind {
		case tree.Declare:
			delete(c.declared, s.Var.Name)
		case tree.Label:
			delete(c.declared, s.Text)
		}
	})
}

// RequiredSize returns the attribute that ties a kernel to a launch's local size.
func RequiredSize(l tree.Launch) string {
	size := append(slices.Clone(l.Local), 1, 1)
	return fmt.Sprintf("reqd_work_group_size(%d, %d, %d)", size[0], size[1], size[2])
}

func (c *checker) kernel(t *tree.Test) {
	c.stmt = nil
	kernel, l := t.Kernel(), t.Launch
	c.require(kernel.Result.Class == tree.Void && !kernel.Static, "a kernel returns a value, or is static")
	dimensions := len(l.Local)
	c.require(1 <= dimensions && dimensions <= 3 && len(l.Groups) == dimensions && len(l.Offset) == dimensions, "a launch's dimensions")
	c.require(slices.Min(l.Local) > 0 && slices.Min(l.Groups) > 0, "a launch is empty")
	for _, attribute := range kernel.Attributes {
		c.require(!strings.HasPrefix(attribute, "reqd_work_group_size") || attribute == RequiredSize(l), "the local size is not the required one")
	}
	for _, param := range kernel.Params {
		input, given := t.Inputs[param.Name]
		c.require(given, "a parameter has no input")
		switch p := param.Type; p.Class {
		case tree.Pointer:
			c.require(p.To.Space != tree.Private && p.To.Space != tree.Generic, "a kernel's pointer needs an address space")
			c.require(input.Count > 0 && input.Count <= maxObject/p.Elem.Size(), "a buffer is empty, or too large")
			c.require(p.To.Space == tree.Local || len(input.Values) > 0, "a buffer has no values")
			// Each work-item has its own pointer, and what one stores through that, another may not touch.
			c.require(!param.Restrict || !c.shares || p.To.Const || p.To.Space == tree.Constant, "work-items may share what is restricted")
			c.require(!IsOutput(param) || p.Elem.Class == tree.Number, "an output holds structs, whose padding is open")
		default:
			_, fits := Carrier(p)
			c.require(fits && len(input.Values) > 0, "a program test cannot give an argument of this type")
		}
	}
}

// IsOutput reports whether the contents of a kernel's parameter are checked after the launch.
func IsOutput(param *tree.Var) bool {
	return param.Type.Class == tree.Pointer && param.Type.To.Space == tree.Global && !param.Type.To.Const
}

// Carrier returns the type as which a program test passes a value: its own, or for a struct a vector of its size.
func Carrier(t tree.Type) (carrier cltype.Type, ok bool) {
	if t.Class != tree.Compound {
		return t.Plain(), t.Class == tree.Number
	}
	for _, k := range []cltype.Kind{cltype.Uchar, cltype.Uint} {
		for _, width := range []int{1, 2, 4, 8, 16} {
			if k.Vector(width).Size() == t.Size() {
				return k.Vector(width), true
			}
		}
	}
	return carrier, false
}

func (c *checker) block(block []*tree.Stmt) {
	variables, labels := len(c.visible), len(c.labels)
	for _, s := range slices.Backward(block) {
		if s.Kind == tree.Label {
			c.labels = append(c.labels, s.Text)
		}
	}
	for _, s := range block {
		c.statement(s)
	}
	c.visible, c.labels = c.visible[:variables], c.labels[:labels]
}

func (c *checker) condition(s *tree.Stmt) {
	c.stmt, c.sole = s, nil
	c.require(c.value(s.Value).IsScalar(), "a condition is no scalar")
}

func (c *checker) statement(s *tree.Stmt) {
	c.stmt, c.sole = s, nil
	switch s.Kind {
	case tree.Declare:
		c.declaration(s)
	case tree.Assign:
		c.assignment(s)
	case tree.Evaluate:
		c.require(s.Value.Op == tree.Call, "a statement does nothing")
		c.sole = s.Value
		c.expr(s.Value)
	case tree.If:
		c.condition(s)
		c.block(s.Body)
		c.block(s.Else)
	case tree.For, tree.While, tree.Do:
		c.loop(s)
	case tree.Switch:
		c.selection(s)
	case tree.Break:
		c.require(c.loops+c.switches > 0, "a break outside a loop or a switch")
	case tree.Continue:
		c.require(c.loops > 0, "a continue outside a loop")
	case tree.Return:
		c.require((s.Value == nil) == (c.function.Result.Class == tree.Void), "a return does not suit its function")
		if s.Value != nil {
			c.sole = s.Value
			c.requireAssignable(c.function.Result, c.value(s.Value))
		}
	case tree.Goto:
		// Any other goto could make the control flow irreducible, which a compiler may refuse.
		c.require(slices.Contains(c.labels, s.Text), "a goto must go forward, and into no block")
	case tree.Label:
		c.claim(s.Text)
		c.labels = c.labels[:len(c.labels)-1]
	default:
		c.require(false, "a case is not directly in its switch")
	}
}

func (c *checker) declaration(s *tree.Stmt) {
	v := s.Var
	outermost := c.function == c.program.Kernel() && slices.Contains(c.function.Body, s)
	c.require(v.Space == tree.Private || v.Space == tree.Local && outermost && s.Value == nil && !v.Const, "a variable's address space")
	if s.Value != nil {
		c.sole = s.Value
		c.initialiser(v.Type, s.Value)
	}
	c.declare(v)
}

func (c *checker) initialiser(t tree.Type, e *tree.Expr) {
	if e.Op != tree.List {
		c.requireAssignable(t, c.value(e))
		return
	}
	e.Type = t
	c.require(len(e.Args) > 0 && len(e.Args) <= members(t), "an initialiser's length")
	for i, arg := range e.Args {
		inner, _ := member(t, i)
		c.initialiser(inner, arg)
		// C would take a scalar for a vector's first lane, and the next for its second.
		c.require(!inner.IsVector() || arg.Type == inner, "a vector's initialiser is a scalar")
	}
}

// members returns how many values the initialiser of a type may have.
func members(t tree.Type) int {
	switch {
	case t.Class == tree.Array:
		return t.Len
	case t.Class != tree.Compound:
		return 0
	case t.Record.Union:
		return 1
	}
	return len(t.Record.Fields)
}

// member returns an element of an array, or a field.
func member(t tree.Type, i int) (inner tree.Type, offset int) {
	if t.Class == tree.Array {
		return *t.Elem, i * t.Elem.Size()
	}
	return t.Record.Fields[i].Type, t.Record.Offsets()[i]
}

func (c *checker) assignment(s *tree.Stmt) {
	target := c.expr(s.Target)
	p := placeOf(s.Target)
	c.require(p.exists && !p.ReadOnly() && !p.repeated && target.Class != tree.Array, "the target cannot be assigned to")
	if p.indirect || p.Space != tree.Private {
		c.effects[c.function] = true
	}
	switch {
	case s.Value == nil:
		c.require(target.IsInteger() && target.Class != tree.Bool || target.Class == tree.Pointer, "++ and -- are for integers and pointers")
	case s.Text == "=":
		if s.Target.Op == tree.Name {
			c.sole = s.Value
		}
		c.requireAssignable(target, c.value(s.Value))
	default:
		_, result := c.operands(strings.TrimSuffix(s.Text, "="), target, c.value(s.Value))
		c.requireAssignable(target, result)
	}
}

func (c *checker) loop(s *tree.Stmt) {
	outer := len(c.visible)
	for _, init := range s.Init {
		c.statement(init)
	}
	if s.Value != nil {
		c.condition(s)
	}
	c.block(s.Step)
	c.loops++
	c.block(s.Body)
	c.loops--
	c.visible = c.visible[:outer]
}

func (c *checker) selection(s *tree.Stmt) {
	c.condition(s)
	key := s.Value.Type.Promoted()
	c.require(key.IsInteger(), "a switch on what is no integer")
	c.require(len(s.Body) == 0 || s.Body[0].Kind == tree.Case, "a switch starts without a case")
	var seen []uint64
	var defaults int
	var rest []*tree.Stmt
	for _, inner := range s.Body {
		switch {
		case inner.Kind != tree.Case:
			rest = append(rest, inner)
		case inner.Value == nil:
			defaults++
		default:
			c.require(inner.Value.Op == tree.Literal && inner.Value.Type.IsInteger(), "a case is no integer literal")
			label := caseValue(inner)
			_, rule := convertLane(&inner.Value.Type, &key, label)
			c.require(rule == "" && wrap(key.Kind, label) == label && !slices.Contains(seen, label), "a case is repeated, or out of range")
			seen = append(seen, label)
		}
	}
	c.require(defaults <= 1, "a switch has two defaults")
	c.switches++
	c.block(rest)
	c.switches--
}

func caseValue(s *tree.Stmt) uint64 { return wrap(s.Value.Type.Kind, s.Value.Bits) }
