package synth

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
)

// A kernel runs in Groups work-groups of GroupSize, which is more than one warp and not a multiple of one. Items is
// a multiple of the widest type's size, so that every column is aligned.
const (
	GroupSize = 48
	Groups    = 8
	Items     = Groups * GroupSize
)

// A Column is a variable's place in a buffer: its lanes for each work-item in turn, without padding.
type Column struct {
	Type
	Name    string
	Offset  int  // in bytes
	Uniform bool // an input that must be equal throughout each work-group
}

// Size is in bytes.
func (c Column) Size() int { return Items * c.Lanes * c.Kind.Size() }

// Pack writes a value for each work-item to a buffer.
func (c Column) Pack(buffer []byte, values []Value) {
	for i := range Items * c.Lanes {
		c.Kind.Store(buffer[c.Offset+i*c.Kind.Size():], values[i/c.Lanes][i%c.Lanes])
	}
}

// A Kernel takes a buffer of inputs and one for its outputs. Its text needs language/shapes.cl.
type Kernel struct {
	Name, Text      string
	Inputs, Outputs []Column
	Formulas        []string // where the outputs are independent expressions, those

	variables int
	body      stmt
	results   []expr
}

// A Style fills in a kernel.
type Style func(*Kernel, *writer)

func generator(name string, stream uint64) *rand.Rand {
	seed := fnv.New64a()
	seed.Write([]byte(name))
	return rand.New(rand.NewPCG(seed.Sum64(), stream))
}

// New writes a kernel. Its text depends only on its name and style.
func New(name string, style Style) *Kernel {
	k, w := &Kernel{Name: name, body: sequence()}, &writer{rng: generator(name, 0)}
	style(k, w)
	k.variables = len(w.probes[0].vars)

	var text string
	for _, c := range k.Inputs {
		text += fmt.Sprintf("%v %s = %s;\n", c.Type, c.Name, c.load())
	}
	text += k.body.text
	for i, c := range k.Outputs {
		text += c.store(k.results[i].text)
	}
	k.Text = fmt.Sprintf("kernel void %s(global const uchar *in, global uchar *out) {\n  local uint shared[%d];\n%s}\n",
		name, GroupSize, batch.Indent(text))
	return k
}

func (c Column) load() string {
	if c.Lanes == 3 {
		return fmt.Sprintf("vload3(ID, (global const %v *)(in + %d))", c.Kind, c.Offset)
	}
	// With this index a compiler can tell that the value is uniform.
	return fmt.Sprintf("((global const %v *)(in + %d))[%s]", c.Type, c.Offset, lo.Ternary(c.Uniform, "GROUP * SIZE", "ID"))
}

func (c Column) store(value string) string {
	if c.Lanes == 3 {
		return fmt.Sprintf("vstore3(%s, ID, (global %v *)(out + %d));\n", value, c.Kind, c.Offset)
	}
	return fmt.Sprintf("((global %v *)(out + %d))[ID] = %s;\n", c.Type, c.Offset, value)
}

// Bytes returns the size of the buffer that holds some columns.
func Bytes(columns []Column) int { return lo.SumBy(columns, Column.Size) }

func appendColumn(columns []Column, c Column) []Column {
	c.Offset = Bytes(columns)
	return append(columns, c)
}

func (k *Kernel) input(s *scope, name string, t Type, uniform bool) {
	v := s.declare(name, t)
	v.uniform, v.writable = uniform, !uniform
	s.visible = append(s.visible, v)
	k.Inputs = appendColumn(k.Inputs, Column{Type: t, Name: name, Uniform: uniform})
}

func (k *Kernel) output(name string, e expr) {
	k.Outputs, k.results = appendColumn(k.Outputs, Column{Type: e.Type, Name: name}), append(k.results, e)
}

// declare makes n inputs of their own for each work-item, and one that a work-group shares.
func (k *Kernel) declare(w *writer, n int, widths ...int) scope {
	w.widths = widths
	s := scope{writer: w}
	for i := range n {
		k.input(&s, string(rune('a'+i)), w.anyType(), false)
	}
	k.input(&s, "u", uintType, true)
	return s
}

// finish sets the body of a kernel whose outputs are its variables.
func (k *Kernel) finish(s scope, statements []stmt) {
	k.body = sequence(statements...)
	k.body.text += "done:\n"
	for _, v := range s.visible {
		if v.writable {
			k.output(v.text, v.expr)
		}
	}
}

// Expressions is the style of independent, deep expressions.
func Expressions(k *Kernel, w *writer) {
	s := k.declare(w, 6, 1, 1, 1, 2, 3, 4, 4, 8, 16)
	for i := range 12 {
		e := s.expression(s.anyType(), 4)
		k.output(fmt.Sprint("e", i), e)
		k.Formulas = append(k.Formulas, e.text)
	}
}

// InPlace is the style of vectors that are updated from their own lanes, again and again.
func InPlace(k *Kernel, w *writer) {
	s := k.declare(w, 3, 2, 3, 4, 4, 8, 16)
	var statements []stmt
	for tries := 0; len(statements) < 20 && tries < 200; tries++ {
		longer := append(slices.Clip(statements), s.assignment(w.rng.IntN(3), !w.oneIn(4)))
		if w.keepsVariety(sequence(longer...), s.visible) {
			statements = longer
		}
	}
	k.finish(s, statements)
}

// keepsVariety reports whether each variable still depends on the inputs afterwards. After a ^= a it does not, and
// every earlier error is lost.
func (w *writer) keepsVariety(body stmt, variables []variable) bool {
	items := lo.Map(w.probes[:], func(probe item, _ int) *item { return &item{vars: slices.Clone(probe.vars)} })
	body.run(items)
	return lo.EveryBy(variables, func(v variable) bool {
		return !v.writable || len(lo.Uniq(lo.Map(items, func(it *item, _ int) Value { return v.eval(it) }))) >= len(items)-1
	})
}

// ControlFlow is the style of nested branches, loops and jumps, which the work-items take differently.
func ControlFlow(k *Kernel, w *writer) {
	p := place{scope: k.declare(w, 5, 1, 1, 1, 1, 2, 4), jumps: []jump{leaving}, own: []jump{leaving}}
	k.finish(p.scope, lo.Times(4, func(int) stmt { return p.statement(3) }))
}

// Barriers is ControlFlow with barriers wherever all the work-items of a group are sure to be.
func Barriers(k *Kernel, w *writer) {
	p := place{scope: k.declare(w, 3, 1, 1, 1, 2), together: true, jumps: []jump{leaving}}
	k.finish(p.scope, []stmt{p.statement(1), p.loop(1), p.exchange(), p.branch(1)})
}

// Sample returns a value of each input for each work-item. They too depend only on the kernel's name.
func (k *Kernel) Sample() [][]Value {
	rng := generator(k.Name, 1)
	return lo.Map(k.Inputs, func(c Column, _ int) []Value {
		if c.Uniform {
			return slices.Concat(lo.Times(Groups, func(int) []Value {
				return slices.Repeat([]Value{{uint64(rng.Uint32())}}, GroupSize)
			})...)
		}
		return lo.Times(Items, func(int) Value { return c.Draw(rng) })
	})
}

// Run returns a value of each output for each work-item.
func (k *Kernel) Run(inputs [][]Value) [][]Value {
	items := lo.Times(Items, func(id int) *item {
		it := &item{vars: make([]Value, k.variables), local: id % GroupSize}
		for i, column := range inputs {
			it.vars[i] = column[id]
		}
		return it
	})
	for group := range slices.Chunk(items, GroupSize) {
		k.body.run(group)
	}
	return lo.Map(k.results, func(e expr, _ int) []Value {
		return lo.Map(items, func(it *item, _ int) Value { return e.eval(it) })
	})
}
