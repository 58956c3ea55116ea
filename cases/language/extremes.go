package language

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerExtremes, "language") }

func registerExtremes() {
	p := batch.Language("extremes")
	p.Case("optional_stages", checkOptionalStages, utest.Timeout(30*time.Second)) // a compiler that copies each path never ends
	p.Case("private_memory_in_largest_group", checkLargestGroup)
	p.Variant("over_aligned_types", "sizes_of_lines", checkOverAligned)
	utest.Register("language/extremes/smaller_last_sub_group", checkLastSubGroup,
		utest.Needs(batch.SubGroups, utest.Extension("cl_intel_required_subgroup_size")))
	utest.Register("language/extremes/long_kernel_name", func(t *utest.T) { checkNames(t, longName("kernel"), "x", "") })
	utest.Register("language/extremes/long_variable_name", func(t *utest.T) { checkNames(t, "triple", longName("variable"), "") })
	utest.Register("language/extremes/many_options", func(t *utest.T) {
		macros := lo.Times(300, func(i int) string { return fmt.Sprintf("-D PARAMETER_OF_THE_GENERATOR_%d=%d", i, i) })
		checkNames(t, "triple", "x", strings.Join(macros, " "))
	})
}

func checkOptionalStages(t *utest.T) {
	const stages, size = 24, 16
	wanted := lo.Times(stages, func(n int) uint8 { return uint8(min(n%3, 1)) })
	in := batch.Words(t, size)
	g := group{x: slices.Clone(in)}
	for n, taken := range wanted {
		g.repeat(n+1, int(taken))
	}
	batch.Check(t, batch.Grid{Global: size, Local: size}, g.x, batch.Input(t, in), batch.Input(t, wanted), utest.Local[uint32](size))
}

// The size that the driver reports for a kernel takes its resources into account. It may still refuse the launch for
// lack of them, but may not crash.
func checkLargestGroup(t *utest.T) {
	const table, stride = 2500, 7
	size := utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, cl.KernelWorkGroupSize))
	size = min(size, t.Caps().MaxWorkItemSizes[0])
	want := lo.Times(size, func(id int) uint32 { return batch.Fold(uint32(id), uint32(id%table)) })
	out := utest.CreateOutput(t, want)
	utest.SetArgs(t, uint32(stride), out)
	err := cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), nil, []int{size}, []int{size}, nil, nil)
	if errors.Is(err, cl.OutOfResources) || errors.Is(err, cl.MemObjectAllocationFailure) {
		t.Skipf("needs %d bytes of private memory for each of %d work-items", 4*table, size)
	}
	utest.Call(t, err)
	utest.CheckBuffer(t, "out", out, want)
}

// A device may give less alignment than an attribute asks for. But then its compiler may not count on more.
func checkOverAligned(t *utest.T) {
	one := batch.Grid{Global: 1, Local: 1}
	sizes := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, 2)
	one.Launch(t, sizes)
	size := utest.ReadBuffer(t, sizes)
	if !utest.Expectf(t, slices.Min(size) >= 12 && slices.Max(size) <= 256, "structs of three uints have the sizes %v", size) {
		return
	}
	utest.CreateKernelFromFile(t, "language/extremes", "over_aligned_types")
	const which, step = 2, 5
	out := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, 3*5)
	utest.SetArg(t, 0, uint8(which))
	utest.SetArg(t, 2, uint16(step))
	utest.SetArg(t, 5, out)
	for index, bytes := range map[int]uint32{1: size[0], 3: size[1], 4: size[0]} {
		cells := make([]uint32, 64)
		cells[which] = 100 * uint32(index)
		utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), index, int(bytes), utest.View[byte](cells)[:bytes]))
	}
	one.Launch(t)
	got := utest.ReadBuffer(t, out)
	values := []uint32{100, 300, 400, 3 * step, 3*step + 1}
	for i, name := range []string{"first_argument", "second_argument", "third_argument", "private", "local"} {
		believed, actual, value := got[3*i], got[3*i+1], got[3*i+2]
		t.Part(name, func() {
			utest.Equal(t, "a member", value, values[i])
			utest.Equal(t, "the low bits of its address, which are others through a volatile variable", believed, actual)
			if actual != 0 {
				t.Logf("%s: the device gives less alignment than the attribute asks for", name)
			}
		})
	}
}

// checkLastSubGroup launches two and a half sub-groups. Which work-items are in the half is the device's choice.
func checkLastSubGroup(t *utest.T) {
	listed := utest.Must(cl.Info(t.Device(), batch.DeviceSubGroupSizes))
	for _, size := range []int{4, 16, 32} {
		t.Part(fmt.Sprint(size), func() {
			utest.Require(t, utest.Condition(fmt.Sprint("sub-groups of ", size), func(*cl.Caps) bool { return slices.Contains(listed, size) }))
			utest.KernelInit(t, "collective/required_size", "required_size", fmt.Sprint("-D SIZE=", size))
			items := 2*size + size/2
			out := utest.CreateBuffer[cl.Vec2[uint32]](t, cl.MemWriteOnly, items)
			batch.Grid{Global: items, Local: items}.Launch(t, out)
			got := lo.Map(utest.ReadBuffer(t, out), func(sizes cl.Vec2[uint32], _ int) uint32 { return sizes[1] })
			slices.Sort(got)
			want := slices.Concat(slices.Repeat([]uint32{uint32(size / 2)}, size/2), slices.Repeat([]uint32{uint32(size)}, 2*size))
			utest.Compare(t, "the sizes of the work-items' sub-groups, in order", got, want)
		})
	}
}

// longName is like those that compilers of other languages make from the arguments of templates. C99 lets a compiler
// tell only the first 31 characters apart, and sets no limit on the length.
func longName(start string) string { return start + strings.Repeat("_of_vector_of_pair", 40) }

func checkNames(t *utest.T, kernel, variable, options string) {
	const text = `kernel void %s(global uint *out) {
  uint %s = get_global_id(0);
#ifdef PARAMETER_OF_THE_GENERATOR_0
  out[%[2]s] = %[2]s * (PARAMETER_OF_THE_GENERATOR_299 - PARAMETER_OF_THE_GENERATOR_296);
#else
  out[%[2]s] = %[2]s * %[3]d;
#endif
}`
	utest.CreateKernelFromSource(t, fmt.Sprintf(text, kernel, variable, lo.Ternary(options == "", 3, 0)), kernel, options)
	batch.Check(t, batch.Standard, lo.Times(batch.Items, func(id int) uint32 { return 3 * uint32(id) }))
}
