package language

import (
	"bytes"
	"embed"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// randomFiles hold kernels that were once drawn at random. Users' baselines list them, so they and their inputs stay as
// they are, under every seed; `utest_run fuzz kernels` draws new ones. The fuzzer's evaluator gives the right answers.
//
//go:embed random/*.cl
var randomFiles embed.FS

func init() { utest.RegisterLazily(registerRandom, "language") }

func registerRandom() {
	randomKernels("expression", 16)
	randomKernels("in_place", 12)
	randomKernels("control_flow", 16)
	randomKernels("barrier", 16)
}

func randomKernels(family string, count int) {
	for i := range count {
		utest.Register(fmt.Sprintf("language/random/%s/%02d", family, i), func(t *utest.T) {
			text := string(utest.Must(randomFiles.ReadFile("random/" + family + ".cl")))
			k := utest.Must(readRandom(strings.SplitAfter(text, "\n}\n")[i]))
			utest.CreateKernelFromSource(t, batch.Pragmas(t)+text, k.Kernel().Name, "-w")
			k.check(t, family == "expression")
		}, utest.Needs(utest.Int64, utest.CVersion(1, 2)))
	}
}

// A work-group is more than one warp, and not a multiple of one. The number of work-items is a multiple of the widest
// type's size, so that every column is aligned.
const (
	randomGroupSize = 48
	randomGroups    = 8
	randomItems     = randomGroups * randomGroupSize
)

// A column is a variable's place in a buffer: its lanes for each work-item in turn, without padding.
type column struct {
	tree.Type
	name   string
	offset int        // in bytes
	value  *tree.Expr // of an output
}

// of returns a work-item's part of a buffer.
func (c column) of(buffer []byte, item int) []byte {
	size := c.Width * c.Kind.Size()
	return buffer[c.offset+item*size:][:size]
}

func (c column) size() int { return randomItems * c.Width * c.Kind.Size() }

// A randomKernel loads its variables from the columns of one buffer, and stores its results in those of another.
type randomKernel struct {
	*tree.Test
	inputs, outputs []column
}

// randomMacros are those of language/shapes.cl.
var randomMacros = []string{
	"LID", "((uint)get_local_id(0))", "ID", "((uint)get_global_id(0))",
	"GROUP", "((uint)get_group_id(0))", "SIZE", "((uint)get_local_size(0))",
}

func readRandom(text string) (*randomKernel, error) {
	program, err := tree.Parse(strings.NewReplacer(randomMacros...).Replace(text))
	if err != nil {
		return nil, err
	}
	k := &randomKernel{Test: &tree.Test{
		Program: program,
		Launch:  tree.Launch{Groups: []int{randomGroups}, Local: []int{randomGroupSize}, Offset: []int{0}},
	}}
	k.give([]byte{0}, 1)
	if _, err := eval.Check(k.Test); err != nil {
		return nil, err
	}
	for _, s := range program.Kernel().Body {
		switch {
		case s.Kind == tree.Declare && s.Value != nil:
			k.inputs = append(k.inputs, column{Type: s.Var.Type, name: s.Var.Name, offset: columnsSize(k.inputs)})
		case s.Kind == tree.Assign && mentions(s.Target, "out"):
			k.addOutput(s.Value)
		case s.Kind == tree.Evaluate && mentions(s.Value, "out"): // a vstore3
			k.addOutput(s.Value.Args[0])
		}
	}
	return k, nil
}

func (k *randomKernel) addOutput(value *tree.Expr) {
	k.outputs = append(k.outputs, column{Type: value.Type, name: value.Text, offset: columnsSize(k.outputs), value: value})
}

func columnsSize(columns []column) int { return lo.SumBy(columns, column.size) }

func mentions(e *tree.Expr, name string) (found bool) {
	e.Walk(func(node *tree.Expr) bool {
		found = found || node.Op == tree.Name && node.Text == name
		return !found
	})
	return found
}

func (k *randomKernel) give(in []byte, outSize int) {
	k.Inputs = map[string]tree.Input{
		"in":  {Count: len(in), Values: lo.Map(in, func(b byte, _ int) uint64 { return uint64(b) })},
		"out": {Count: outSize, Values: []uint64{0}},
	}
}

// sample returns the input buffer, which depends only on the kernel's name. About one lane in four is an edge value.
func (k *randomKernel) sample() []byte {
	seed := fnv.New64a()
	seed.Write([]byte(k.Kernel().Name))
	rng := rand.New(rand.NewPCG(seed.Sum64(), 1))
	buffer := make([]byte, columnsSize(k.inputs))
	for _, c := range k.inputs {
		edges := cltype.Edges(c.Kind)
		var bits uint64
		for lane := range randomItems * c.Width {
			switch {
			case c.name != "u":
				bits = cltype.Random(c.Kind, rng)
				if rng.IntN(4) == 0 {
					bits = edges[rng.IntN(len(edges))]
				}
			case lane%randomGroupSize == 0: // u is the same throughout a work-group
				bits = uint64(rng.Uint32())
			}
			c.Kind.Store(buffer[c.offset+lane*c.Kind.Size():], bits)
		}
	}
	return buffer
}

// answer returns the output buffer. These kernels take convert_char and its kin to keep the low bits, as on every
// device that is known.
func (k *randomKernel) answer(in []byte) ([]byte, error) {
	k.give(in, columnsSize(k.outputs))
	result, err := eval.Run(k.Test, eval.Options{Wrap: true, Budget: 10 * eval.DefaultBudget})
	if err != nil {
		return nil, err
	}
	for _, fault := range result.Wrapped {
		if fault.Rule != eval.Narrowing {
			return nil, fault
		}
	}
	return result.Args[1].After, nil
}

// check runs the kernel. Where its outputs are independent formulas, each is a part.
func (k *randomKernel) check(t *utest.T, formulas bool) {
	in := k.sample()
	want := utest.Must(k.answer(in))
	out := utest.CreateOutput(t, want)
	grid := batch.Grid{Global: randomItems, Local: randomGroupSize}
	// Without barriers, a part of a group does as well as the whole.
	if !strings.Contains(k.Text(""), "barrier(") && !t.Fits(utest.Range{grid.Local}) {
		grid.Local /= 3
	}
	grid.Launch(t, batch.Input(t, in), out)
	got := utest.ReadBuffer(t, out)

	for i, c := range k.outputs {
		if formulas {
			c.name = fmt.Sprint("e", i)
		}
		what := fmt.Sprintf("%v %s", c.Type, c.name)
		gotLanes, wantLanes := got[c.offset:][:c.size()], want[c.offset:][:c.size()]
		for id := range randomItems {
			if !bytes.Equal(c.of(got, id), c.of(want, id)) {
				what += fmt.Sprintf(" of work-item %d", id)
				t.Logf("%s", k.describeItem(in, c, id, formulas))
				gotLanes, wantLanes = c.of(got, id), c.of(want, id)
				break
			}
		}
		if formulas {
			t.Part(c.name, func() { compareAs[c.Kind](t, what, gotLanes, wantLanes) })
		} else if !compareAs[c.Kind](t, what, gotLanes, wantLanes) {
			return // the variables feed each other, so the rest would only repeat it
		}
	}
}

// describeItem shows how a work-item comes by an output.
func (k *randomKernel) describeItem(in []byte, output column, id int, formula bool) string {
	text := fmt.Sprintf("--dump DIR saves the kernel, %s. Work-item %d starts with", k.Kernel().Name, id)
	if formula {
		text = fmt.Sprintf("%s = %v, where work-item %d has", output.name, output.value, id)
	}
	for _, c := range k.inputs {
		if formula && !mentions(output.value, c.name) {
			continue
		}
		var lanes []uint64
		for lane := range slices.Chunk(c.of(in, id), c.Kind.Size()) {
			lanes = append(lanes, c.Kind.Load(lane))
		}
		text += fmt.Sprintf("\n  %v %s = %v;", c.Type, c.name, tree.Value(c.Type, lanes...))
	}
	return text
}

func compareBytes[E any](t *utest.T, what string, got, want []byte) bool {
	return utest.Compare(t, what, utest.View[E](got), utest.View[E](want))
}

// compareAs compares memory as scalars of a kind.
var compareAs = map[cltype.Kind]func(t *utest.T, what string, got, want []byte) bool{
	cltype.Char: compareBytes[int8], cltype.Uchar: compareBytes[uint8],
	cltype.Short: compareBytes[int16], cltype.Ushort: compareBytes[uint16],
	cltype.Int: compareBytes[int32], cltype.Uint: compareBytes[uint32],
	cltype.Long: compareBytes[int64], cltype.Ulong: compareBytes[uint64],
	cltype.Half: compareBytes[cl.Half], cltype.Float: compareBytes[float32], cltype.Double: compareBytes[float64],
}
