package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerDevice, "api") }

func registerDevice() {
	utest.Register("api/device/info", deviceIdentity, utest.Needs(openCL12))
	utest.Register("api/device/hints", deviceHints, utest.Needs(openCL12))
	utest.Register("api/device/versioned_lists", versionedLists, utest.Needs(openCL30))
	utest.Register("api/device/features", featuresMatchQueries, utest.Needs(openCL30))
}

var cVersionForm = regexp.MustCompile(`^OpenCL C \d+\.\d+ `)

func deviceIdentity(t *utest.T) {
	d := t.Device()
	satisfies(t, "CL_DEVICE_PLATFORM", d, cl.DevicePlatform, "a platform that lists the device", func(p cl.Platform) bool {
		return slices.Contains(utest.Must(cl.GetDeviceIDs(p, t.Caps().Kind&^cl.DeviceTypeDefault)), d)
	})
	satisfies(t, "CL_DEVICE_TYPE", d, cl.DeviceType, "a type", func(kind cl.DeviceKind) bool { return kind != 0 })
	t.RequiredFrom(3, 1, `until version 3.0.16 the specification said that "some devices may be more than one type"`, func() {
		satisfies(t, "CL_DEVICE_TYPE", d, cl.DeviceType, "a single type", func(kind cl.DeviceKind) bool {
			return slices.Contains(deviceKinds, kind)
		})
	})
	satisfies(t, "CL_DEVICE_NAME", d, cl.DeviceName, "a name", notEmpty)
	satisfies(t, "CL_DEVICE_VENDOR", d, cl.DeviceVendor, "a name", notEmpty)
	satisfies(t, "CL_DRIVER_VERSION", d, cl.DriverVersion, "a version", notEmpty)
	satisfies(t, "CL_DEVICE_VERSION", d, cl.DeviceVersion, versionRule, versionForm.MatchString)
	if hostapi.DeviceInfo(t, cl.DeviceCompilerAvailable) {
		satisfies(t, "CL_DEVICE_OPENCL_C_VERSION", d, cl.DeviceOpenCLCVersion,
			`"OpenCL C", a space, major.minor, a space and the vendor's text`, cVersionForm.MatchString)
	}
	answers(t, "CL_DEVICE_PROFILE", d, cl.DeviceProfile, profiles...)
	answers(t, "CL_DEVICE_ADDRESS_BITS", d, cl.DeviceAddressBits, 32, 64)
	answers(t, "CL_DEVICE_AVAILABLE", d, cl.DeviceAvailable, true)
	answers(t, "CL_DEVICE_GLOBAL_MEM_CACHE_TYPE", d, cl.DeviceGlobalMemCacheType, cl.None, cl.ReadOnlyCache, cl.ReadWriteCache)
	if t.Has(conformant) {
		answers(t, "CL_DEVICE_LOCAL_MEM_TYPE", d, cl.DeviceLocalMemType, cl.Local, cl.Global)
		t.Part("CL_DEVICE_EXTENSIONS", func() { requiredExtensions(t) })
	}

	// Retaining a root device changes nothing.
	utest.Call(t, d.Retain())
	answers(t, "CL_DEVICE_REFERENCE_COUNT", d, cl.DeviceReferenceCount, 1)
	utest.Call(t, d.Release())
	answers(t, "CL_DEVICE_PARENT_DEVICE", d, cl.DeviceParentDevice, 0)
	answers(t, "CL_DEVICE_PARTITION_TYPE", d, cl.DevicePartitionType, []cl.Property{}, []cl.Property{0})
	satisfies(t, "CL_DEVICE_PARTITION_MAX_SUB_DEVICES", d, cl.DevicePartitionMaxSubDevices,
		"no more than the compute units", func(n uint32) bool { return int(n) <= t.Caps().ComputeUnits })
}

// requiredExtensions checks the extensions that became core features, whose names a device must go on listing.
func requiredExtensions(t *utest.T) {
	var want []string
	if !t.Caps().Embedded {
		want = strings.Fields(`cl_khr_byte_addressable_store
			cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics
			cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics`)
	}
	if t.Caps().Double != 0 {
		want = append(want, "cl_khr_fp64")
	}
	lacking := lo.Without(want, strings.Fields(ask(t, t.Device(), cl.DeviceExtensions))...)
	utest.Expectf(t, len(lacking) == 0, "the list lacks %q", lacking)
}

// answerable checks queries that may have any value, so that only the form of the answer can be wrong.
func answerable[V any](t *utest.T, queries ...cl.Query[cl.Device, V]) {
	for _, q := range queries {
		t.Part(fmt.Sprintf("0x%04X", uint32(q)), func() { ask(t, t.Device(), q) })
	}
}

func deviceHints(t *utest.T) {
	answerable(t, cl.DeviceVendorID, cl.DeviceMaxClockFrequency, cl.DeviceGlobalMemCachelineSize,
		cl.DevicePreferredVectorWidthChar, cl.DevicePreferredVectorWidthShort, cl.DevicePreferredVectorWidthInt,
		cl.DevicePreferredVectorWidthLong, cl.DevicePreferredVectorWidthFloat, cl.DeviceNativeVectorWidthChar,
		cl.DeviceNativeVectorWidthShort, cl.DeviceNativeVectorWidthInt, cl.DeviceNativeVectorWidthLong,
		cl.DeviceNativeVectorWidthFloat)
	answerable(t, cl.DeviceGlobalMemCacheSize, cl.DeviceGlobalMemSize)
	answerable(t, cl.DeviceErrorCorrectionSupport, cl.DeviceHostUnifiedMemory, cl.DeviceEndianLittle,
		cl.DevicePreferredInteropUserSync)
	answerable(t, cl.DeviceProfilingTimerResolution)
	answerable(t, cl.DeviceBuiltInKernels)
	answerable(t, cl.DevicePartitionProperties)
	answerable(t, cl.DevicePartitionAffinityDomain)
	if t.Has(openCL20) {
		answerable(t, cl.DevicePreferredPlatformAtomicAlignment, cl.DevicePreferredGlobalAtomicAlignment,
			cl.DevicePreferredLocalAtomicAlignment, cl.DeviceImagePitchAlignment, cl.DeviceImageBaseAddressAlignment)
		answerable(t, cl.DeviceGlobalVariablePreferredTotalSize)
	}
	if t.Has(openCL30) {
		answerable(t, cl.DevicePreferredWorkGroupSizeMultiple)
		answerable(t, cl.DeviceLatestConformanceVersionPassed, cl.DeviceILVersion)
		answerable(t, cl.DeviceNonUniformWorkGroupSupport, cl.DeviceSubGroupIndependentForwardProgress)
	}
}

func splitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
}

func versionedLists(t *utest.T) {
	d := t.Device()
	matchesText(t, "CL_DEVICE_NUMERIC_VERSION", d, cl.DeviceNumericVersion, t.Caps().VersionText)
	listsTheSame(t, "CL_DEVICE_EXTENSIONS_WITH_VERSION", d, cl.DeviceExtensionsWithVersion, t.Caps().Extensions)
	listsTheSame(t, "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION", d, cl.DeviceBuiltInKernelsWithVersion,
		splitNames(hostapi.DeviceInfo(t, cl.DeviceBuiltInKernels)))
	spell := func(q cl.Query[cl.Device, []cl.NameVersion], between string) []string {
		return lo.Map(ask(t, d, q), func(n cl.NameVersion, _ int) string { return n.Name() + between + n.Version.String() })
	}
	t.Part("CL_DEVICE_ILS_WITH_VERSION", func() {
		got, want := spell(cl.DeviceILsWithVersion, "_"), strings.Fields(hostapi.DeviceInfo(t, cl.DeviceILVersion))
		utest.Expectf(t, sameSet(got, want), "got %q, but CL_DEVICE_IL_VERSION has %q", got, want)
	})
	if hostapi.DeviceInfo(t, cl.DeviceCompilerAvailable) {
		t.Part("CL_DEVICE_OPENCL_C_ALL_VERSIONS", func() {
			want := []string{"1.0", "1.1", "1.2", "3.0", t.Caps().Version.String()}
			lacking := lo.Without(lo.Map(want, func(v string, _ int) string { return "OpenCL C " + v }),
				spell(cl.DeviceOpenCLCAllVersions, " ")...)
			utest.Expectf(t, len(lacking) == 0, "the list lacks %q", lo.Uniq(lacking))
		})
	}
}

// featuresMatchQueries checks that CL_DEVICE_OPENCL_C_FEATURES agrees with the query that stands for each feature.
func featuresMatchQueries(t *utest.T) {
	utest.Require(t, utest.Compiler)
	listed := namesOf(ask(t, t.Device(), cl.DeviceOpenCLCFeatures))
	flag := func(q cl.Query[cl.Device, bool]) func() bool { return func() bool { return hostapi.DeviceInfo(t, q) } }
	atomic := func(bit cl.AtomicCapabilities) func() bool {
		return func() bool { return hostapi.DeviceInfo(t, cl.DeviceAtomicMemoryCapabilities)&bit != 0 }
	}
	for _, f := range []struct {
		name      string
		supported func() bool
	}{
		{"images", flag(cl.DeviceImageSupport)},
		{"fp64", func() bool { return t.Caps().Double != 0 }},
		{"int64", func() bool { return t.Has(utest.Int64) }},
		{"3d_image_writes", func() bool { return t.Caps().HasExtension("cl_khr_3d_image_writes") }},
		{"pipes", flag(cl.DevicePipeSupport)},
		{"generic_address_space", flag(cl.DeviceGenericAddressSpaceSupport)},
		{"work_group_collective_functions", flag(cl.DeviceWorkGroupCollectiveFunctionsSupport)},
		{"device_enqueue", func() bool {
			return hostapi.DeviceInfo(t, cl.DeviceDeviceEnqueueCapabilities)&cl.DeviceQueueSupported != 0
		}},
		{"atomic_order_acq_rel", atomic(cl.DeviceAtomicOrderAcqRel)},
		{"atomic_order_seq_cst", atomic(cl.DeviceAtomicOrderSeqCst)},
		{"atomic_scope_device", atomic(cl.DeviceAtomicScopeDevice)},
		{"atomic_scope_all_devices", atomic(cl.DeviceAtomicScopeAllDevices)},
	} {
		t.Part(f.name, func() {
			got, want := slices.Contains(listed, "__opencl_c_"+f.name), f.supported()
			utest.Expectf(t, got == want, "__opencl_c_%s is listed: %v; the device's other queries say %v", f.name, got, want)
		})
	}
}
