package language

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// selectors are tried on a vector of each width: all are read, and those without a repeated lane are written too.
var selectors = map[int][]string{
	2:  {"x", "S1", "yx", "lo", "odd", "yyx", "xyyx", "s10011100"},
	3:  {"z", "zx", "yzx", "s21", "lo", "even", "hi.x", "zzyx"},
	4:  {"w", "wy", "zxw", "wzyx", "s1230", "hi", "odd", "lo.hi", "wzyx.even", "xxzz", "s3210012332100123"},
	8:  {"s7", "s05", "s642", "S7351", "s12345670", "hi", "even", "odd.hi", "lo.lo.hi", "s11667700"},
	16: {"sf", "sAb", "sc3e", "SF0a5", "sfdb97531", "sfedcba9876543210", "lo", "odd", "hi.even", "even.odd.hi", "s00ff"},
}

// selected returns the lanes of a vector that a selector stands for.
func selected(width int, selector string) []int {
	lanes := lo.Range(cltype.Room(width))
	for step := range strings.SplitSeq(strings.ToLower(selector), ".") {
		switch half := len(lanes) / 2; step {
		case "lo":
			lanes = lanes[:half]
		case "hi":
			lanes = lanes[half:]
		case "even", "odd":
			lanes = lo.Filter(lanes, func(_, i int) bool { return i%2 == 1 == (step == "odd") })
		default:
			digits, numeric := strings.CutPrefix(step, "s")
			lanes = lo.Map([]rune(digits), func(r rune, _ int) int {
				return lanes[strings.IndexRune(lo.Ternary(numeric, "0123456789abcdef", "xyzw"), r)]
			})
		}
	}
	return lanes
}

// A move is a statement that copies lanes. It starts with the vectors v and w, and leaves its result in a slot.
type move struct {
	text  string // T is the lane type, and OUT the slot
	lanes []int  // where each lane of the result comes from: v's lanes count from 0 and w's from 16
}

func vectorOf(lanes int) string { return lo.Ternary(lanes == 1, "T", fmt.Sprintf("V(%d)", lanes)) }

// firstLanes selects n lanes of w, which has sixteen.
func firstLanes(n int) string { return "w.s" + digits(lo.Range(n)) }

// digits spells lanes as a selector does after .s.
func digits(lanes []int) string {
	return strings.Join(lo.Map(lanes, func(lane, _ int) string { return fmt.Sprintf("%x", lane) }), "")
}

func movesOf(width int) (moves []move) {
	slot := func(n int) string { return fmt.Sprintf("(*(global %s *)OUT)", vectorOf(n)) }
	for _, selector := range selectors[width] {
		lanes := selected(width, selector)
		n, whole := len(lanes), slot(width)
		moves = append(moves, move{fmt.Sprintf("%s = v.%s;", slot(n), selector), lanes})
		if len(lo.Uniq(lanes)) < n {
			continue
		}
		written, turned := lo.Range(width), lo.Range(width)
		for i, lane := range lanes {
			written[lane], turned[lane] = 16+i, width-1-i
		}
		backwards := digits(lo.RangeWithSteps(width-1, width-1-n, -1))
		moves = append(moves,
			move{fmt.Sprintf("v.%s = %s; %s = v;", selector, firstLanes(n), whole), written},
			move{fmt.Sprintf("%s = v; %[1]s.%s = %s;", whole, selector, firstLanes(n)), written},
			move{fmt.Sprintf("v.%s = v.s%s; %s = v;", selector, backwards, whole), turned})
	}
	// A literal takes vectors and scalars in any mixture.
	mixture := "w.sf, v.s" + digits(lo.Range(width-1))
	lanes := append([]int{31}, lo.Range(width-1)...)
	if width > 4 {
		mixture = "w.s9, v.lo, w.s210" + lo.Ternary(width == 16, ", v.hi.hi", "")
		lanes = slices.Concat([]int{25}, lo.Range(width/2), []int{18, 17, 16}, []int{12, 13, 14, 15})[:width]
	}
	return append(moves, move{fmt.Sprintf("%s = (%s)(%s);", slot(width), vectorOf(width), mixture), lanes})
}

var swizzleSource = sync.OnceValue(func() string {
	source := "#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)\n#define V(n) JOIN(T, n)\n"
	for _, width := range cltype.Widths[1:] {
		source += fmt.Sprintf("kernel void swizzle%d(global const V(16) *in, global V(16) *out) {\n"+
			"  %s start = *(global const %[2]s *)(in + 2 * ID), v;\n  V(16) w = in[2 * ID + 1];\n", width, vectorOf(width))
		for i, m := range movesOf(width) {
			source += fmt.Sprintf("  v = start; %s\n", strings.ReplaceAll(m.text, "OUT", fmt.Sprintf("(out + %d + ID)", i*swizzleItems)))
		}
		source += "}\n"
	}
	return source
})

const swizzleItems = 8

func init() { utest.RegisterLazily(registerSwizzle, "language") }

// The sign of an integer type makes no difference to a move.
func registerSwizzle() {
	for _, register := range []func(){
		swizzlesOf[int8], swizzlesOf[int16], swizzlesOf[int32], swizzlesOf[int64],
		swizzlesOf[cl.Half], swizzlesOf[float32], swizzlesOf[float64],
	} {
		register()
	}
}

func swizzlesOf[E cl.Scalar]() {
	kind := batch.KindOf[E]()
	utest.Register("language/swizzle/"+kind.String(), func(t *utest.T) {
		source := batch.Pragmas(t) + "#define T " + kind.String() + "\n" + swizzleSource()
		for _, width := range cltype.Widths[1:] {
			t.IndependentPart(fmt.Sprint(width), func() {
				utest.CreateKernelFromSource(t, source, fmt.Sprint("swizzle", width), "")
				checkMoves[E](t, movesOf(width))
			})
		}
	}, utest.Needs(batch.Requirements(kind)...))
}

func checkMoves[E cl.Scalar](t *utest.T, moves []move) {
	in, want := batch.Values[[32]E](t, swizzleItems), batch.Values[[16]E](t, swizzleItems*len(moves))
	out := batch.Mutable(t, want)
	batch.Grid{Global: swizzleItems}.Launch(t, batch.Input(t, in), out)

	// A store of three lanes may change the fourth.
	padding := func(slot, lane int) bool { return lane == 3 && len(moves[slot/swizzleItems].lanes) == 3 }
	utest.IgnoreLanes(t, out, padding)
	got := utest.ReadBuffer(t, out)
	for i, m := range moves {
		for id := range swizzleItems {
			slot := i*swizzleItems + id
			for lane, from := range m.lanes {
				want[slot][lane] = in[id][from]
			}
		}
		first := i * swizzleItems
		utest.Comparison[[16]E]{
			What: m.text, Got: got[first:][:swizzleItems], Want: want[first:][:swizzleItems],
			Ignore: func(id, lane int) bool { return padding(first+id, lane) },
		}.Check(t)
	}
}
