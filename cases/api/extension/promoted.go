package extension

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// This file has what OpenCL 3.1 made mandatory. An earlier device may have each as an extension.

var openCL31 = utest.Version(3, 1)

func registerPromoted() {
	promoted := func(extension string) utest.Requirement { return utest.AnyOf(utest.Extension(extension), openCL31) }
	register("required_by_3_1", requiredBy31, openCL31)
	register("device_uuid", deviceUUID, promoted("cl_khr_device_uuid"))
	register("dot_product", dotProductQueries, promoted("cl_khr_integer_dot_product"))
	register("spirv_queries", spirvQueries, promoted("cl_khr_spirv_queries"), utest.Version(3, 0), utest.SPIRV(1, 0))
	register("mixed_scopes", mixedScopes, openCL31, utest.Feature("__opencl_c_atomic_scope_device"), utest.Feature("__opencl_c_atomic_order_acq_rel"))
	register("suggested_local_size/khr", func(t *utest.T) {
		suggestedLocalSize(t, func(args ...cl.Arg) error {
			return cl.CallExtension(t.Platform(), "clGetKernelSuggestedLocalWorkSizeKHR", args...)
		})
	}, utest.Extension("cl_khr_suggested_local_work_size"))
	register("suggested_local_size/core", func(t *utest.T) {
		suggestedLocalSize(t, func(args ...cl.Arg) error { return cl.Call("clGetKernelSuggestedLocalWorkSize", args...) })
	}, openCL31)
}

func expectListed[E comparable](t *utest.T, what string, list, want []E) {
	t.Helper()
	lacking := lo.Without(want, list...)
	utest.Expectf(t, len(lacking) == 0, "%s lacks %v", what, lacking)
}

func requiredBy31(t *utest.T) {
	t.Part("extensions", func() {
		expectListed(t, "CL_DEVICE_EXTENSIONS", t.Caps().Extensions, strings.Fields(`cl_khr_device_uuid cl_khr_extended_bit_ops
			cl_khr_integer_dot_product cl_khr_spirv_queries cl_khr_subgroup_extended_types cl_khr_subgroup_rotate
			cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative cl_khr_suggested_local_work_size`))
	})
	t.Part("spirv", func() {
		expectListed(t, "the list of SPIR-V's versions", t.Caps().SPIRV, lo.Times(5, func(minor int) cl.Version { return cl.MakeVersion(1, minor) }))
	})
	query.Satisfies(t, "sub_groups", t.Device(), cl.DeviceMaxNumSubGroups, "at least 1", func(n uint32) bool { return n >= 1 })
}

func deviceUUID(t *utest.T) {
	d := t.Device()
	for _, q := range []cl.Query[cl.Device, [16]byte]{clext.DeviceUUID, clext.DriverUUID} {
		t.Part(q.String(), func() { utest.Equal(t, "the second answer", query.Ask(t, d, q), hostapi.DeviceInfo(t, q)) })
	}
	t.Part("CL_DEVICE_LUID", func() {
		valid := query.Ask(t, d, clext.DeviceLUIDValid)
		query.Ask(t, d, clext.DeviceLUID) // which is no error without a valid one
		mask := query.Ask(t, d, clext.DeviceNodeMask)
		utest.Expectf(t, !valid || bits.OnesCount32(mask) == 1, "CL_DEVICE_NODE_MASK is %#x, want exactly one bit", mask)
	})
}

func dotProductQueries(t *utest.T) {
	const name = "cl_khr_integer_dot_product"
	d, second := t.Device(), t.Caps().ExtensionVersions[name].Major() >= 2
	required := uint64(clext.DotProductPacked)
	if second {
		required |= clext.DotProduct4x8Bit
	}
	query.Satisfies(t, "capabilities", d, clext.DeviceDotProductCapabilities, fmt.Sprintf("at least %#x", required),
		func(has uint64) bool { return has&required == required })
	if t.Has(utest.CVersion(3, 0)) && t.Has(utest.Compiler) {
		t.Part("features", func() {
			has := hostapi.DeviceInfo(t, clext.DeviceDotProductCapabilities)
			const feature = "__opencl_c_integer_dot_product_input_4x8bit"
			utest.Equal(t, "whether "+feature+" is listed", t.Caps().HasFeature(feature), has&clext.DotProduct4x8Bit != 0)
			utest.Equal(t, "whether "+feature+"_packed is listed", t.Caps().HasFeature(feature+"_packed"), has&clext.DotProductPacked != 0)
		})
	}
	if second || t.Has(openCL31) {
		booleans := func(properties [6]uint32) bool { return slices.Max(properties[:]) <= 1 }
		query.Satisfies(t, "acceleration/8bit", d, clext.DeviceDotProductAcceleration, "six of CL_TRUE or CL_FALSE", booleans)
		query.Satisfies(t, "acceleration/packed", d, clext.DeviceDotProductPackedAcceleration, "six of CL_TRUE or CL_FALSE", booleans)
	}
}

func spirvQueries(t *utest.T) {
	c, d, is31 := t.Caps(), t.Device(), t.Has(openCL31)
	t.Part("instruction_sets", func() {
		sets := clext.Strings(query.Ask(t, d, clext.DeviceSPIRVInstructionSets))
		expectListed(t, "the list of extended instruction sets", sets, []string{"OpenCL.std"})
	})
	t.Part("extensions", func() {
		want := lo.FilterMap(c.Extensions, func(name string, _ int) (string, bool) {
			extension := clext.SPIRVExtensions[name]
			return extension.Name, extension.Required
		})
		slices.Sort(want)
		expectListed(t, "the list of extensions", clext.Strings(query.Ask(t, d, clext.DeviceSPIRVExtensions)), want)
	})
	t.Part("capabilities", func() {
		listed, images := query.Ask(t, d, clext.DeviceSPIRVCapabilities), t.Has(utest.Images)
		var lacking []string
		for _, capability := range []struct {
			name     string
			value    uint32
			required bool
		}{
			{"Addresses", 4, true}, {"Linkage", 5, true}, {"Kernel", 6, true}, {"Vector16", 7, true}, {"Float16Buffer", 8, true},
			{"Int16", 22, true}, {"Int8", 39, true}, {"Int64", 11, t.Has(utest.Int64)},
			{"Float16", 9, t.Has(utest.FP16)}, {"Float64", 10, t.Has(utest.FP64)},
			{"ImageBasic", 13, images}, {"LiteralSampler", 20, images}, {"Sampled1D", 43, images}, {"Image1D", 44, images},
			{"SampledBuffer", 46, images}, {"ImageBuffer", 47, images},
			{"ImageReadWrite", 14, images && hostapi.DeviceInfo(t, cl.DeviceMaxReadWriteImageArgs) != 0},
			{"Pipes", 17, hostapi.DeviceInfo(t, cl.DevicePipeSupport)},
			{"Groups", 18, hostapi.DeviceInfo(t, cl.DeviceMaxNumSubGroups) != 0 || hostapi.DeviceInfo(t, cl.DeviceWorkGroupCollectiveFunctionsSupport)},
			{"DeviceEnqueue", 19, c.HasFeature("__opencl_c_device_enqueue")},
			{"GenericPointer", 38, hostapi.DeviceInfo(t, cl.DeviceGenericAddressSpaceSupport)},
			{"GroupNonUniformShuffle", 65, is31}, {"GroupNonUniformShuffleRelative", 66, is31},
			{"DotProductInput4x8BitPacked", 6018, is31}, {"DotProduct", 6019, is31},
			{"BitInstructions", 6025, is31}, {"GroupNonUniformRotateKHR", 6026, is31},
		} {
			if capability.required && !slices.Contains(listed, capability.value) {
				lacking = append(lacking, capability.name)
			}
		}
		utest.Expectf(t, lacking == nil, "the list of capabilities lacks %v", lacking)
	})
}

// mixedScopes has the work-items of each group share a counter and a lock, half of them at each of two scopes. Before
// OpenCL 3.1 that was a data race.
func mixedScopes(t *utest.T) {
	const local, groups, rounds = 32, 16, 64
	zeros := func() *utest.Buffer[uint32] {
		return utest.CreateBufferFrom(t, cl.MemReadWrite, make([]uint32, groups))
	}
	counters, locks, guarded := zeros(), zeros(), zeros()
	wins := utest.CreateBuffer[uint32](t, cl.MemWriteOnly, local*groups)
	utest.KernelInit(t, "extension/scopes", "mixed_scopes", t.Caps().Std())
	utest.SetArgs(t, counters, locks, guarded, wins, int32(rounds))
	utest.NDRange(t, utest.Range{local * groups}, utest.Range{local})

	utest.CheckBuffer(t, "each group's atomic counter", counters, slices.Repeat([]uint32{local * rounds}, groups))
	won := lo.Map(lo.Chunk(utest.ReadBuffer(t, wins), local), func(group []uint32, _ int) uint32 { return lo.Sum(group) })
	utest.Expectf(t, lo.Min(won) > 0, "a lock that began free was never taken")
	utest.CheckBuffer(t, "the counter that each lock guards", guarded, won)
}

func suggestedLocalSize(t *utest.T, call func(...cl.Arg) error) {
	out := utest.CreateBuffer[uint32](t, cl.MemReadWrite, 3)
	utest.CreateKernelFromFile(t, kernels, "local_size")
	utest.SetArg(t, 0, out)
	suggest := func(q cl.Queue, k cl.Kernel, dimensions int, offset, global, local []int) func() error {
		return func() error {
			return call(cl.Word(q), cl.Word(k), cl.Word(dimensions), cl.Slice(offset), cl.Slice(global), cl.Slice(local))
		}
	}
	q, k := t.Queue(), t.Kernel()
	for _, l := range []struct{ offset, global []int }{
		{nil, []int{4096}}, {nil, []int{1009}}, {[]int{5}, []int{360}}, {nil, []int{96, 50}}, {[]int{1, 2, 3}, []int{12, 7, 32}},
	} {
		local := make([]int, len(l.global))
		utest.Call(t, suggest(q, k, len(local), l.offset, l.global, local)())
		utest.NDRange(t, l.global, nil, utest.Offset(l.offset...))
		chosen := lo.Map(utest.ReadBuffer(t, out)[:len(local)], func(size uint32, _ int) int { return int(size) })
		utest.Expectf(t, slices.Equal(local, chosen), "for the global size %v the suggestion is %v, and a launch has %v", l.global, local, chosen)
	}

	global, local := slices.Repeat([]int{4}, 8), make([]int, 8)
	beyond := int(hostapi.DeviceInfo(t, cl.DeviceMaxWorkItemDimensions)) + 1
	refuses(t, "error/null_queue", suggest(0, k, 1, nil, global, local), cl.InvalidCommandQueue)
	refuses(t, "error/other_context", func() error {
		_, other := otherContextQueue(t, 0)
		return suggest(other, k, 1, nil, global, local)()
	}, cl.InvalidContext)
	refuses(t, "error/offset_that_wraps", suggest(q, k, 1, []int{-2}, global, local), cl.InvalidGlobalOffset)
	refuses(t, "error/null_kernel", suggest(q, 0, 1, nil, global, local), cl.InvalidKernel)
	refuses(t, "error/too_many_dimensions", suggest(q, k, beyond, nil, slices.Repeat([]int{4}, beyond), make([]int, beyond)), cl.InvalidWorkDimension)
	refuses(t, "error/null_global_size", suggest(q, k, 1, nil, nil, local), cl.InvalidGlobalWorkSize)
	refuses(t, "error/global_size_0", suggest(q, k, 1, nil, []int{0}, local), cl.InvalidGlobalWorkSize)
	refuses(t, "error/null_result", suggest(q, k, 1, nil, global, nil), cl.InvalidValue)
	refuses(t, "error/unset_arguments", func() error {
		return suggest(q, utest.Own(t, utest.Must(cl.CreateKernel(t.Program(), "local_size"))), 1, nil, global, local)()
	}, cl.InvalidKernelArgs)
}
