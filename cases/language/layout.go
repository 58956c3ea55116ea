package language

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerLayout, "language") }

// C lets a compiler pad a struct more than it must. So a case asks the device for a shape's offsets, holds them
// against the rules, and then lays out its data by them.
func registerLayout() {
	for _, name := range shapeNames {
		utest.Register("language/layout/"+name, func(t *utest.T) { checkLayout(t, name) }, utest.Timeout(3*time.Minute))
	}
}

// layoutKernels has NAME for the shape's name, and the other words in capitals for lists over its leaves or lanes.
const layoutKernels = `
void NAME_unpack(NAME s, global uint *out) { UNPACK(s) }
NAME NAME_copy(NAME s) { return s; }

kernel void NAME_measure(global NAME *p, global uint *out) {
  NAME own[2];
  *out++ = sizeof(NAME);
  *out++ = (uint)((uintptr_t)&own[ID % 2] % ALIGN);
  OFFSETS
}

kernel void NAME_move(char before, NAME first, short between, NAME second, global const NAME *in, constant NAME *fixed,
                      global NAME *stored, global uint *out) {
  local NAME shared[2];
  shared[LID] = NAME_copy(in[ID]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out += ID * (1 + 4 * WORDS);
  *out++ = before + between;
  NAME_unpack(ID % 2 ? second : first, out);
  out += WORDS;
  UNPACK(in[ID])
  UNPACK(fixed[ID])
  NAME_unpack(shared[LID ^ 1], out);
  STORES
}
`

// A word is up to 32 bits of a leaf.
type word struct {
	leaf, offset int // the offset is within the leaf
	kind         cltype.Kind
	high         bool
	text         string // with a %s for the struct
}

func (s shape) words() (words []word) {
	for i, l := range s.leaves {
		unsigned := map[int]string{1: "uchar", 2: "ushort", 4: "uint", 8: "ulong"}[l.kind.Size()]
		for lane := range l.lanes {
			text := fmt.Sprintf("as_%s(%%s%s%s)", unsigned, l.path, lo.Ternary(l.lanes == 1, "", fmt.Sprintf(".s%x", lane)))
			words = append(words, word{i, lane * l.kind.Size(), l.kind, false, text})
			if l.kind.Size() == 8 {
				words = append(words, word{i, lane * 8, l.kind, true, text + " >> 32"})
			}
		}
	}
	return words
}

func (s shape) kinds() []cltype.Kind {
	return lo.Map(s.leaves, func(l leaf, _ int) cltype.Kind { return l.kind })
}

func lines[E any](list []E, line func(E) string) string {
	return strings.Join(lo.Map(list, func(e E, _ int) string { return line(e) }), "\n  ")
}

func (s shape) source(name string) string {
	words := s.words()
	replacements := []string{
		"NAME", "shape_" + name, "ALIGN", fmt.Sprint(s.align), "WORDS", fmt.Sprint(len(words)),
		"OFFSETS", lines(s.leaves, func(l leaf) string {
			return fmt.Sprintf("*out++ = (global char *)&(*p)%s - (global char *)p;", l.path)
		}),
		"STORES", lines(s.leaves, func(l leaf) string { return fmt.Sprintf("stored[ID]%s = in[ID]%[1]s;", l.path) }),
	}
	for _, from := range []string{"s", "in[ID]", "fixed[ID]"} {
		replacements = append(replacements, "UNPACK("+from+")",
			lines(words, func(w word) string { return "*out++ = " + fmt.Sprintf(w.text, from) + ";" }))
	}
	text := "typedef " + s.specifier + " NAME;\n" + layoutKernels
	return batch.Guard(strings.NewReplacer(replacements...).Replace(text), s.kinds()...)
}

var layoutSource = sync.OnceValue(func() string {
	all := shapes()
	return lines(shapeNames, func(name string) string { return all[name].source(name) })
})

func checkLayout(t *utest.T, name string) {
	s, source := shapes()[name], batch.Pragmas(t)+layoutSource()
	utest.Require(t, batch.Requirements(s.kinds()...)...)
	utest.CreateKernelFromSource(t, source, "shape_"+name+"_measure", "")
	out := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, 2+len(s.leaves))
	batch.Grid{Global: 1}.Launch(t, utest.CreateBuffer[uint8](t, cl.MemReadOnly, 1024), out)
	measured := lo.Map(utest.ReadBuffer(t, out), func(n uint32, _ int) int { return int(n) })
	size, offsets := measured[0], measured[2:]
	t.Logf("the type is %s", s.specifier)
	t.Part("alignment", func() { utest.Equal(t, "a private variable's address modulo its alignment", measured[1], 0) })
	if problem := s.judge(size, offsets); problem != "" {
		t.Fatalf("%s; the size is %d, and the offsets are %v", problem, size, offsets)
	}
	utest.CreateKernelFromSource(t, source, "shape_"+name+"_move", "")
	s.checkMoves(t, size, offsets)
}

// judge returns the first rule that a layout breaks, if any.
func (s shape) judge(size int, offsets []int) string {
	end := 0
	for i, l := range s.leaves {
		switch at := offsets[i]; {
		case at < end:
			return l.path + " does not come after the member before it"
		case at > end && (l.tight || i == 0):
			return l.path + " has padding before it"
		case at%l.align != 0:
			return fmt.Sprintf("%s is not aligned to %d bytes", l.path, l.align)
		}
		end = offsets[i] + l.size()
	}
	const room = 1024 // far more than any padding could explain
	if size < end || size > room || size%s.align != 0 || s.align == 1 && s.leaves[len(s.leaves)-1].tight && size > end {
		return fmt.Sprintf("the size does not suit members that end at %d, and an alignment of %d", end, s.align)
	}
	return ""
}

func (s shape) checkMoves(t *utest.T, size int, offsets []int) {
	const items, before, between = 4, 3, 400
	words := s.words()
	data := batch.Values[uint8](t, items*size)
	at := func(data []byte, id int, w word) []byte {
		return data[id*size+offsets[w.leaf]+w.offset:][:w.kind.Size()]
	}
	for id := range items {
		for _, w := range words {
			w.kind.Store(at(data, id, w), cltype.Random(w.kind, t.Rand()))
		}
	}
	unpacked := func(id int) []uint32 {
		return lo.Map(words, func(w word, _ int) uint32 { return uint32(w.kind.Load(at(data, id, w)) >> lo.Ternary(w.high, 32, 0)) })
	}
	want := lo.FlatMap(lo.Range(items), func(id, _ int) []uint32 {
		return slices.Concat([]uint32{before + between}, unpacked(id%2), unpacked(id), unpacked(id), unpacked(id^1))
	})

	in, stored, out := batch.Input(t, data), utest.CreateOutput(t, data), utest.CreateOutput(t, want)
	utest.SetArg(t, 0, int8(before))
	utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), 1, size, data[:size]))
	utest.SetArg(t, 2, int16(between))
	utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), 3, size, data[size:][:size]))
	for i, buffer := range []any{in, batch.Input(t, data), stored, out} {
		utest.SetArg(t, 4+i, buffer)
	}
	utest.NDRange(t, utest.Range{items}, utest.Range{2})

	got := utest.ReadBuffer(t, out)
	start := 0
	for _, part := range []string{"argument", "global", "constant", "copy"} {
		n := len(words) + lo.Ternary(start == 0, 1, 0)
		t.Part(part, func() {
			for id := range items {
				from := id*len(want)/items + start
				if !utest.Compare(t, "the members, 32 bits at a time", got[from:][:n], want[from:][:n]) {
					break
				}
			}
		})
		start += n
	}

	// A store to a member may change the padding.
	members := map[int]bool{}
	for id := range items {
		for _, w := range words {
			for i := range w.kind.Size() {
				members[id*size+offsets[w.leaf]+w.offset+i] = true
			}
		}
	}
	utest.IgnoreLanes(t, stored, func(offset, _ int) bool { return !members[offset] })
	t.Part("store", func() { utest.CheckBuffer(t, "the bytes", stored, data) })
}
