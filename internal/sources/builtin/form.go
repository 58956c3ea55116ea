// Package builtin is the engine that checks built-in functions and operators.
//
// A table describes a function at one type as a few forms. A [Form] is one behaviour: its operands, its results, a
// reference, and the ways to write it in OpenCL C. From that the engine chooses inputs, writes one kernel with a call
// for each spelling, width and kind of operand, and judges every result. A scalar travels as its bits in a uint64.
//
// The table of math functions and the conversions are here too, because the accuracy command shares them. See [Math],
// [Conversion] and [StoreHalf].
package builtin

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// A Form is one behaviour of a function or an operator.
type Form struct {
	Operands  []Operand
	Results   []Result // the value, then what comes back through a pointer or is left in a variable
	Widths    []int
	Spellings []Spelling // the first also gets literal and uniform operands

	// Want is the reference. It gets every lane of every operand, in order, and counts the results' lanes likewise.
	Want func(in []uint64, result int) check.Want
	// Defined, if not nil, keeps other inputs from the device.
	Defined func(in []uint64) bool
	// Hard, if not nil, draws from where implementations go wrong. It finds a random input there, and may keep some of it.
	Hard func(rng *rand.Rand, in []uint64)

	// Whole marks a function of whole vectors, such as dot. Its one width only names the part.
	Whole bool
	// NoLiterals leaves out the literal and uniform operands.
	NoLiterals bool
	// HalfPrecision lets any device flush subnormals, as the half_ functions may.
	HalfPrecision bool
	// InMemory marks a half result that is only stored. The device needs no arithmetic on half, and any that it has is beside the point.
	InMemory bool
	// Costly marks a function whose code is long. Its calls are spread over several kernels, since some compilers take time
	// that grows with the square of a kernel's length.
	Costly bool
	// Latest builds the form as the device's latest OpenCL C, in a program of its own.
	Latest bool
	Needs  []utest.Requirement
}

// An Operand is a parameter of a form.
type Operand struct {
	Name     string
	Kind     cltype.Kind
	Lanes    int      // in a Whole form; otherwise zero
	Edges    []uint64 // edge values beyond those of the type
	Literals []uint64 // in place of the type's usual ones
}

// A Result is an output of a form.
type Result struct {
	Name  string // for messages; the first result needs none
	Kind  cltype.Kind
	Lanes int // in a Whole form; otherwise zero
}

// A Spelling is one way to ask for a form in OpenCL C.
type Spelling struct {
	// Call is the expression, and what a message calls it. $0 to $3 are the operands, and # is the width's suffix.
	Call string
	// Code, if set, has the statements to run in place of "r = Call;". They leave the results in r and s, whose types
	// are R and S. With a Pointer, p points at an S in that address space, which is copied to s afterwards.
	Code    string
	Pointer string
	// Scalars has a bit for each operand that stays a scalar in a call on vectors.
	Scalars Mask
	// Widths, if not nil, narrows the form's.
	Widths []int
}

// A Mask has bit j set for operand j.
type Mask uint8

func (m Mask) has(j int) bool { return m>>j&1 == 1 }

var (
	operandNames = []string{"x", "y", "z", "w"}
	placeholders = []string{"$0", "$1", "$2", "$3"}
)

// Operands makes lane-wise operands with the usual names.
func Operands(kinds ...cltype.Kind) []Operand {
	operands := make([]Operand, len(kinds))
	for j, k := range kinds {
		operands[j] = Operand{Name: operandNames[j], Kind: k}
	}
	return operands
}

// CallOf returns the call of a function on its n operands.
func CallOf(name string, n int) string {
	return name + "(" + strings.Join(placeholders[:n], ", ") + ")"
}

// Mixed adds an overload for each mask, in which those operands of the first spelling are scalars.
func (f *Form) Mixed(masks ...Mask) *Form {
	for _, mask := range masks {
		s := f.Spellings[0]
		s.Scalars, s.Widths = mask, cltype.VectorWidths
		f.Spellings = append(f.Spellings, s)
	}
	return f
}

// Named renames the operands.
func (f *Form) Named(names ...string) *Form {
	for j, name := range names {
		f.Operands[j].Name = name
	}
	return f
}

func (o Operand) lanes() int { return max(1, o.Lanes) }

func (r Result) lanes() int { return max(1, r.Lanes) }

// start returns where operand j begins in an input. Past the last operand, that is the input's length.
func (f *Form) start(j int) (n int) {
	for _, o := range f.Operands[:j] {
		n += o.lanes()
	}
	return n
}

// operand returns the lanes of operand j in an input.
func (f *Form) operand(in []uint64, j int) []uint64 { return in[f.start(j):f.start(j+1)] }

// firstLane returns the number by which Want knows the first lane of result r.
func (f *Form) firstLane(r int) int { return r * f.Results[0].lanes() }

func (f *Form) resultKind(lane int) cltype.Kind {
	if lane < f.Results[0].lanes() {
		return f.Results[0].Kind
	}
	return f.Results[1].Kind
}

func (f *Form) defines(in []uint64) bool { return f.Defined == nil || f.Defined(in) }

func (f *Form) widthsOf(s Spelling) []int {
	return slices.DeleteFunc(slices.Clone(f.Widths), func(w int) bool {
		return s.Widths != nil && !slices.Contains(s.Widths, w)
	})
}

// Requirements returns what a device needs for the form: its own needs, and its types.
func (f *Form) Requirements() []utest.Requirement {
	needs := slices.Clone(f.Needs)
	for _, o := range f.Operands {
		needs = append(needs, utest.Type(o.Kind.String()))
	}
	if f.InMemory {
		return needs
	}
	for _, r := range f.Results {
		needs = append(needs, utest.Type(r.Kind.String()))
	}
	return needs
}
