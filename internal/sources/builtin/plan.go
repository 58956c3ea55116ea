package builtin

import (
	"math/rand/v2"
	"slices"
)

// A site is one call in a kernel's text.
type site struct {
	form     *Form
	number   int // the form's, within its kernel
	spelling Spelling
	width    int

	// literal and uniform say which operands are written into the text, and which are arguments of the kernel.
	literal, uniform Mask
	literals         *inputs
	held             int // which of the literals it holds, where only some operands are literal

	// sets has the site's inputs: for a site with uniform operands, those of each launch.
	sets []*set
}

// A set is a list of inputs that several sites share, so that the reference runs once for all widths.
type set struct {
	choose func(fixed, seeded *rand.Rand) *inputs

	*inputs
	columns  []int    // where each operand's values are in the input buffer
	accepted [][]byte // for each result, an answer to each input that is known to be right
	poison   [][]byte
	firm     [][]bool // in a self-check, which answers have a verdict that a changed bit must break
}

// everyOperand is the mask of all of a form's operands.
func (f *Form) everyOperand() Mask { return 1<<len(f.Operands) - 1 }

// folded reports whether the site has nothing but literals. It then holds a call for each of them.
func (s *site) folded() bool { return s.literal == s.form.everyOperand() }

// packing is how many inputs one call takes.
func (s *site) packing() int {
	if s.form.Whole {
		return 1
	}
	return s.width
}

// operandWidth is the width of operand j's type.
func (s *site) operandWidth(j int) int {
	if s.spelling.Scalars.has(j) {
		return 1
	}
	return s.packing() * s.form.Operands[j].lanes()
}

func (s *site) resultWidth(r int) int { return s.packing() * s.form.Results[r].lanes() }

// plan lists the sites of a kernel. It draws no inputs but the literals, since a program has the text of every type.
func plan(forms []*Form) (sites []*site) {
	for number, f := range forms {
		blank := newInputs(f)
		sets := map[Mask]*set{}
		for _, spelling := range f.Spellings {
			if scalars := spelling.Scalars; sets[scalars] == nil {
				sets[scalars] = &set{choose: blank.general}
				if scalars != 0 {
					sets[scalars].choose = func(fixed, seeded *rand.Rand) *inputs { return blank.mixed(scalars, fixed, seeded) }
				}
			}
			for _, width := range f.widthsOf(spelling) {
				sites = append(sites, &site{form: f, number: number, spelling: spelling, width: width, sets: []*set{sets[spelling.Scalars]}})
			}
		}
		if !f.NoLiterals {
			sites = append(sites, planHeld(site{form: f, number: number, spelling: f.Spellings[0], literals: blank.literals()})...)
		}
	}
	return sites
}

// planHeld lists the sites with literal or uniform operands, which compilers fold or hoist by paths of their own.
func planHeld(base site) (sites []*site) {
	f, literals := base.form, base.literals
	add := func(width int, literal, uniform Mask, held int, sets ...*set) {
		if f.Whole && width == 1 {
			width = f.Widths[0]
		} else if f.Whole || !slices.Contains(f.Widths, width) || width > 1 && base.spelling.Scalars != 0 {
			return
		}
		s := base
		s.width, s.literal, s.uniform, s.held, s.sets = width, literal, uniform, held, sets
		sites = append(sites, &s)
	}
	// runs makes a set for each literal input, in which some operands are held to it.
	runs := func(held Mask, n int) (sets []*set) {
		for i := range literalCount {
			sets = append(sets, &set{choose: func(fixed, _ *rand.Rand) *inputs {
				s := literals.empty()
				s.addRun(fixed, literals.at(i), held, n)
				return s
			}})
		}
		return sets
	}

	all := &set{choose: func(_, _ *rand.Rand) *inputs { return literals }}
	const narrow = 4
	add(1, f.everyOperand(), 0, 0, all)
	add(literalCount, f.everyOperand(), 0, 0, all)
	same := runs(f.everyOperand(), narrow)
	add(1, 0, f.everyOperand(), 0, same...)
	if len(f.Operands) == 1 {
		add(narrow, 0, f.everyOperand(), 0, same...)
		return sites
	}

	// The last operand is the one that programs mostly give as a literal: it gets each value, the others every second.
	last := len(f.Operands) - 1
	onlyVectors := !f.Whole && f.Widths[0] > 1
	for j := range f.Operands {
		sets := runs(1<<j, 2*runLength)
		for i, s := range sets {
			if j == last || (i+j)%2 == 0 {
				width := narrow
				if f.Whole || len(f.Widths) == 1 || !onlyVectors && (i/2+i)%2 == 0 {
					width = 1
				}
				add(width, 1<<j, 0, i, s)
			}
		}
		add(1, 0, 1<<j, 0, sets...)
		if j == last || onlyVectors {
			add(narrow, 0, 1<<j, 0, sets...)
		}
	}
	return sites
}
