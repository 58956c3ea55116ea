package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerDeclarations, "") }

func registerDeclarations() {
	utest.Register("compiler_address_space", addressSpaces, utest.KeepProgram())
	utest.Register("compiler_data_types", dataTypes, utest.KeepProgram())
	utest.Register("compiler_preprocessor_macros", predefinedMacros, utest.Needs(utest.CVersion(1, 2)))
}

func randomWords(t *utest.T, n int) []uint32 {
	return lo.Times(n, func(int) uint32 { return t.Rand().Uint32() })
}

func addressSpaces(t *utest.T) {
	const group = 4
	src, factors := randomWords(t, 16*group), randomWords(t, 2)
	want := lo.Times(len(src), func(i int) uint32 {
		next := func(n int) uint32 { return src[i/group*group+(i+n)%group] }
		return next(1)*[]uint32{3, 5}[(i+1)%2] + next(2)*[]uint32{7, 11}[i%2] + next(3)*factors[0] + src[i]*factors[1]
	})
	dst := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "runtime/declarations", "address_spaces")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, src), dst,
		utest.CreateBufferFrom(t, cl.MemReadOnly, factors[:1]), utest.CreateBufferFrom(t, cl.MemReadOnly, factors[1:]),
		utest.Local[uint32](group), utest.Local[uint32](group))
	utest.NDRange(t, utest.Range{len(src)}, utest.Range{group})
	utest.CheckBuffer(t, "the sum from every address space", dst, want)
}

// vectorSizes lists the size of each type and its vectors. A vector of three has the size of one of four.
func vectorSizes(scalars ...uint32) []uint32 {
	return lo.FlatMap(scalars, func(n uint32, _ int) []uint32 { return []uint32{n, 2 * n, 4 * n, 4 * n, 8 * n, 16 * n} })
}

// storesOnce launches one work-item of the current kernel, whose last argument is where it should store want.
func storesOnce(t *utest.T, want []uint32, inputs ...any) []uint32 {
	dst := utest.CreateOutput(t, want)
	utest.SetArgs(t, append(inputs, dst)...)
	utest.NDRange(t, utest.Range{1}, utest.Range{1})
	return utest.ReadBuffer(t, dst)
}

func dataTypes(t *utest.T) {
	t.Part("sizes", func() {
		address := uint32(t.Caps().AddressBits / 8)
		want := append(vectorSizes(1, 1, 2, 2, 4, 4, 4), address, address, address, address, 1)
		if t.Has(utest.Int64) {
			want = append(want, vectorSizes(8, 8)...)
		}
		utest.CreateKernelFromFile(t, "runtime/declarations", "type_sizes")
		utest.Compare(t, "sizeof", storesOnce(t, want), want)
	})
	t.Part("selectors", func() {
		v := randomWords(t, 16)
		lanes := append(lo.Range(16), 0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15, 0, 10, 15, 7, 15, 13, 11, 9)
		want := lo.Map(lanes, func(lane, _ int) uint32 { return v[lane] })
		utest.CreateKernelFromFile(t, "runtime/declarations", "selectors")
		utest.Compare(t, "lanes", storesOnce(t, want, utest.CreateBufferFrom(t, cl.MemReadOnly, v)), want)
	})
}

func predefinedMacros(t *utest.T) {
	utest.SkipVia(t, utest.ViaSPIRV)

	const absent = 77 // ABSENT in the kernel
	number := func(v cl.Version) uint32 { return uint32(100*v.Major() + 10*v.Minor()) }
	flag := func(defined bool) uint32 { return lo.Ternary[uint32](defined, 1, absent) }
	caps := t.Caps()
	for _, build := range []struct {
		name, options string
		language      uint32
		relaxed       bool
	}{
		// Without -cl-std a program is in the device's latest OpenCL C 1.x.
		{"default", "", 120, false},
		{"latest_relaxed", caps.Std() + " -cl-fast-relaxed-math", number(caps.CVersion), true},
	} {
		macros := []lo.Entry[string, uint32]{
			{Key: "__OPENCL_VERSION__", Value: number(caps.Version)},
			{Key: "__OPENCL_C_VERSION__", Value: build.language},
			{Key: "CL_VERSION_1_0", Value: 100},
			{Key: "CL_VERSION_1_1", Value: 110},
			{Key: "CL_VERSION_1_2", Value: 120},
			{Key: "__ENDIAN_LITTLE__", Value: flag(utest.Must(cl.Info(t.Device(), cl.DeviceEndianLittle)))},
			{Key: "__IMAGE_SUPPORT__", Value: flag(t.Has(utest.Images))},
			{Key: "__EMBEDDED_PROFILE__", Value: flag(caps.Embedded)},
			{Key: "__FAST_RELAXED_MATH__", Value: flag(build.relaxed)},
			{Key: "__LINE__", Value: 500},
			{Key: "__FILE__", Value: uint32(len("name") + 1)},
		}
		t.Part(build.name, func() {
			utest.KernelInit(t, "runtime/macros", "macros", build.options)
			got := storesOnce(t, lo.Map(macros, func(m lo.Entry[string, uint32], _ int) uint32 { return m.Value }))
			for i, m := range macros {
				t.Part(m.Key, func() { utest.Compare(t, "the value (77 for an undefined macro)", got[i:i+1], []uint32{m.Value}) })
			}
		})
	}
}
