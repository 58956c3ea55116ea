package builtin

import (
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

const (
	// runLength is a multiple of every width, so that a run of inputs fills whole vectors.
	runLength = 48
	// literalCount is how many inputs also come as literals and as uniform arguments.
	literalCount = 8

	// Most inputs are the same under every seed, so that a bug which one seed finds, all do.
	fixedHard, seededHard, seededRandom = 4096, 1024, 2048
	mostCrossed                         = 1 << 16
)

// inputs is a list of a form's inputs, all of them defined.
type inputs struct {
	form  *Form
	kinds []cltype.Kind // of each scalar of an input
	edges [][]uint64    // the edge values of each of those
	flat  []uint64
}

func newInputs(f *Form) *inputs {
	s := &inputs{form: f}
	for _, o := range f.Operands {
		s.kinds = append(s.kinds, slices.Repeat([]cltype.Kind{o.Kind}, o.lanes())...)
		s.edges = append(s.edges, slices.Repeat([][]uint64{edgesOf(o)}, o.lanes())...)
	}
	return s
}

// empty returns a new list for the same form.
func (s *inputs) empty() *inputs { return &inputs{form: s.form, kinds: s.kinds, edges: s.edges} }

func (s *inputs) len() int { return len(s.flat) / len(s.kinds) }

func (s *inputs) at(i int) []uint64 { return s.flat[i*len(s.kinds):][:len(s.kinds)] }

func (s *inputs) scratch() []uint64 { return make([]uint64, len(s.kinds)) }

// add appends an input if it is defined. NaNs are made quiet, since a device need not support the others.
func (s *inputs) add(in []uint64) bool {
	for j, k := range s.kinds {
		in[j] &= k.Mask()
		if k.IsNaN(in[j]) {
			in[j] |= k.QuietBit()
		}
	}
	if !s.form.defines(in) {
		return false
	}
	s.flat = append(s.flat, in...)
	return true
}

// repeatTo repeats the inputs from start on, until there are n of those.
func (s *inputs) repeatTo(start, n int) {
	for i := start; s.len() > start && s.len() < start+n; i++ {
		s.flat = append(s.flat, s.at(i)...)
	}
}

// random fills an input. Where there are several scalars, some are edge values.
func (s *inputs) random(rng *rand.Rand, in []uint64) {
	for j, k := range s.kinds {
		if len(in) > 1 && rng.IntN(8) == 0 {
			in[j] = Pick(rng, s.edges[j]...)
		} else {
			in[j] = cltype.Random(k, rng)
		}
	}
}

func (s *inputs) hard(rng *rand.Rand, in []uint64) {
	s.random(rng, in)
	if s.form.Hard != nil {
		s.form.Hard(rng, in)
	}
}

// draw adds n inputs, or as many as a narrow domain yields in several times as many tries.
func (s *inputs) draw(n int, rng *rand.Rand, fill func(*rand.Rand, []uint64)) {
	in := s.scratch()
	for tries, goal := 0, s.len()+n; s.len() < goal && tries < 8*n; tries++ {
		fill(rng, in)
		s.add(in)
	}
}

// cross adds every combination of the lists' values, or an even spread of them. Any further operand is random.
func (s *inputs) cross(rng *rand.Rand, lists [][]uint64) {
	total := lo.ProductBy(lists, func(list []uint64) int { return len(list) })
	in := s.scratch()
	for i := range min(total, mostCrossed) {
		if total > mostCrossed {
			i = rng.IntN(total)
		}
		for j := range in {
			if j >= len(lists) {
				in[j] = cltype.Random(s.kinds[j], rng)
				continue
			}
			in[j], i = lists[j][i%len(lists[j])], i/len(lists[j])
		}
		s.add(in)
	}
}

// each adds inputs in which scalar j has each of some values, and the others are drawn.
func (s *inputs) each(rng *rand.Rand, j int, values []uint64, fill func(*rand.Rand, []uint64)) {
	in := s.scratch()
	for _, v := range values {
		for range 16 {
			if len(in) > 1 {
				fill(rng, in)
			}
			in[j] = v
			if s.add(in) || len(in) == 1 {
				break
			}
		}
	}
}

// inEveryLane repeats the inputs so far until each has been in each lane of each width.
func (s *inputs) inEveryLane() {
	n := s.len()
	for n%2 == 0 || n%3 == 0 {
		n++
	}
	s.repeatTo(0, n)
	s.repeatTo(0, n*slices.Max(s.form.Widths))
}

// allValues lists the values of the leading operands, where those have at most 16 bits together.
func (s *inputs) allValues() (lists [][]uint64) {
	bytes := 0
	for _, k := range s.kinds {
		bytes += k.Size()
		if bytes > 2 || k.Size() == 2 && len(s.kinds) > 1 {
			break
		}
		lists = append(lists, lo.RangeFrom[uint64](0, 1<<bitsOf(k)))
	}
	return lists
}

// general returns the inputs of the calls whose operands all come from buffers.
func (s *inputs) general(fixed, seeded *rand.Rand) *inputs {
	s = s.empty()
	if s.form.Whole {
		return s.wholeVectors(fixed, seeded)
	}
	s.cross(fixed, lo.Map(s.form.Operands, func(o Operand, _ int) []uint64 { return coreOf(o) }))
	for j, edges := range s.edges {
		s.each(fixed, j, edges, s.hard)
	}
	s.inEveryLane()

	all := s.allValues()
	if len(all) > 0 {
		s.cross(fixed, all)
	}
	if len(all) < len(s.kinds) {
		s.cross(fixed, s.edges)
		for j, k := range s.kinds {
			s.each(fixed, j, landmarksOf(k, fixed), s.random)
		}
		s.draw(fixedHard, fixed, s.hard)
		s.draw(seededHard, seeded, s.hard)
		s.draw(seededRandom, seeded, s.random)
	}
	s.repeatTo(0, (s.len()+runLength-1)/runLength*runLength)
	return s
}

func (s *inputs) wholeVectors(fixed, seeded *rand.Rand) *inputs {
	in := s.scratch()
	const fewLanes = 8
	for i := range slices.Max(lo.Map(s.edges, func(edges []uint64, _ int) int { return len(edges) })) {
		for _, stride := range []int{0, 1, 7} {
			for j, edges := range s.edges {
				in[j] = edges[(i+stride*j)%len(edges)]
			}
			s.add(in)
		}
	}
	for j := 0; len(in) <= fewLanes && j < len(in); j++ {
		s.each(fixed, j, s.edges[j], s.hard)
	}
	// A longer input exercises more at once.
	n := lo.Ternary(len(in) <= fewLanes, 1024, 64)
	s.draw(n, fixed, s.hard)
	s.draw(n/2, seeded, s.hard)
	s.draw(n/4, seeded, s.random)
	return s
}

// addRun adds n inputs that share the held operands of base. The others go through their edge values, from a place
// that differs from run to run, and then are random.
func (s *inputs) addRun(rng *rand.Rand, base []uint64, held Mask, n int) {
	f, in, start := s.form, s.scratch(), s.len()
	s.add(slices.Clone(base))
	turn := rng.IntN(1 << 16)
	for i := 0; s.len() < start+n && i < 4*n; i++ {
		s.random(rng, in)
		led := f.Whole
		for j := range f.Operands {
			if held.has(j) {
				copy(f.operand(in, j), f.operand(base, j))
			} else if !led && i < len(s.edges[j]) {
				in[j], led = s.edges[j][(turn+i)%len(s.edges[j])], true
			}
		}
		s.add(in)
	}
	s.repeatTo(start, n)
}

// mixed returns the inputs of an overload that takes some operands as scalars: those stay the same over each run.
func (s *inputs) mixed(scalars Mask, fixed, seeded *rand.Rand) *inputs {
	bases := s.empty()
	for j, edges := range s.edges {
		if scalars.has(j) {
			bases.each(fixed, j, edges, s.hard)
		}
	}
	bases.draw(32, fixed, s.hard)
	s = s.empty()
	for i := range bases.len() {
		s.addRun(fixed, bases.at(i), scalars, runLength)
	}
	bases = s.empty()
	bases.draw(8, seeded, s.hard)
	for i := range bases.len() {
		s.addRun(seeded, bases.at(i), scalars, runLength)
	}
	return s
}

// literals returns the inputs that are written into the program. They do not depend on the seed, so neither does
// a driver's cache of programs.
func (s *inputs) literals() *inputs {
	s = s.empty()
	if !s.form.Whole {
		lists, in := lo.Map(s.form.Operands, literalsOf), s.scratch()
		for i := 0; s.len() < literalCount && i < 64; i++ {
			for j, list := range lists {
				in[j] = list[(i+j*(i/len(lists[0])))%len(list)]
			}
			s.add(in)
		}
	}
	s.draw(literalCount-s.len(), rand.New(rand.NewPCG(1, 1)), s.hard)
	s.repeatTo(0, literalCount)
	return s
}
