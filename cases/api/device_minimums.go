package api

import (
	"fmt"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A custom device is excused from the minimums.
var conformant = utest.Condition("a device that is not of the custom type", func(c *cl.Caps) bool {
	return c.Kind&cl.DeviceTypeCustom == 0
})

func init() { utest.RegisterLazily(registerDeviceMinimums, "api") }

func registerDeviceMinimums() {
	needs := utest.Needs(conformant, openCL12)
	utest.Register("api/device/minimums", deviceMinimums, needs)
	utest.Register("api/device/image_minimums", imageMinimums, needs)
	utest.Register("api/device/floating_point", floatingPointMinimums, needs)
	utest.Register("api/device/optional_minimums", optionalMinimums, utest.Needs(conformant, openCL20))
}

func atLeast[V constraints.Integer](t *utest.T, name string, q cl.Query[cl.Device, V], least V) {
	satisfies(t, name, t.Device(), q, fmt.Sprintf("at least %#x", least), func(v V) bool { return v >= least })
}

// atLeastBytes is atLeast for a minimum that the specification gives in KB or MB. It does not say that those are powers
// of two, so only the decimal reading is required.
func atLeastBytes[V constraints.Integer](t *utest.T, name string, q cl.Query[cl.Device, V], least int) {
	decimal := least / kb * 1000
	if least >= mb {
		decimal = least / mb * 1000 * 1000
	}
	atLeast(t, name, q, V(decimal))
	t.Advisory("the specification does not define KB and MB", func() { atLeast(t, name, q, V(least)) })
}

// raisedBy20 checks a minimum that OpenCL 2.0 raised.
func raisedBy20[V constraints.Integer](t *utest.T, name string, q cl.Query[cl.Device, V], before, since V) {
	switch t.Caps().Version.Major() {
	case 1:
		atLeast(t, name, q, before)
	case 2:
		atLeast(t, name, q, since)
	default:
		atLeast(t, name, q, before)
		t.Advisory("OpenCL 3.0 makes what 2.0 added optional, though its table of device queries keeps 2.0's minimum", func() {
			atLeast(t, name, q, since)
		})
	}
}

func hasBits[V constraints.Integer](t *utest.T, name string, q cl.Query[cl.Device, V], bits V) {
	satisfies(t, name, t.Device(), q, fmt.Sprintf("the bits %#x", bits), func(v V) bool { return v&bits == bits })
}

// absent checks a limit of an optional feature on a device without it. OpenCL 3.0 fixes that at zero.
func absent[V constraints.Integer](t *utest.T, name string, q cl.Query[cl.Device, V]) {
	if t.Has(openCL30) {
		satisfies(t, name, t.Device(), q, "0 on a device without the feature", func(v V) bool { return v == 0 })
	}
}

// ifSupported checks a limit of an optional feature.
func ifSupported[V constraints.Integer](t *utest.T, supported bool, name string, q cl.Query[cl.Device, V], least V) {
	if supported {
		atLeast(t, name, q, least)
	} else {
		absent(t, name, q)
	}
}

// bytesIfSupported is ifSupported for a minimum in KB.
func bytesIfSupported[V constraints.Integer](t *utest.T, supported bool, name string, q cl.Query[cl.Device, V], least int) {
	if supported {
		atLeastBytes(t, name, q, least)
	} else {
		absent(t, name, q)
	}
}

func byProfile[V any](t *utest.T, full, embedded V) V {
	return lo.Ternary(t.Caps().Embedded, embedded, full)
}

const kb, mb = 1 << 10, 1 << 20

func deviceMinimums(t *utest.T) {
	d := t.Device()
	atLeast(t, "CL_DEVICE_MAX_COMPUTE_UNITS", cl.DeviceMaxComputeUnits, 1)
	atLeast(t, "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS", cl.DeviceMaxWorkItemDimensions, 3)
	atLeast(t, "CL_DEVICE_MAX_WORK_GROUP_SIZE", cl.DeviceMaxWorkGroupSize, 1)
	dims := int(hostapi.DeviceInfo(t, cl.DeviceMaxWorkItemDimensions))
	satisfies(t, "CL_DEVICE_MAX_WORK_ITEM_SIZES", d, cl.DeviceMaxWorkItemSizes, "at least 1 for each dimension",
		func(sizes []int) bool { return len(sizes) == dims && lo.Min(sizes) >= 1 })

	quarter := hostapi.DeviceInfo(t, cl.DeviceGlobalMemSize) / 4
	allocation := max(quarter, 128*mb)
	if t.Has(openCL20) {
		allocation = max(min(1024*mb, quarter), 32*mb)
	}
	atLeast(t, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", cl.DeviceMaxMemAllocSize, byProfile(t, allocation, mb))
	atLeast(t, "CL_DEVICE_MAX_PARAMETER_SIZE", cl.DeviceMaxParameterSize, byProfile(t, 1024, 256))
	atLeastBytes(t, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", cl.DeviceMaxConstantBufferSize, byProfile(t, 64*kb, kb))
	atLeast(t, "CL_DEVICE_MAX_CONSTANT_ARGS", cl.DeviceMaxConstantArgs, byProfile[uint32](t, 8, 4))
	atLeastBytes(t, "CL_DEVICE_LOCAL_MEM_SIZE", cl.DeviceLocalMemSize, byProfile(t, 32*kb, kb))
	atLeastBytes(t, "CL_DEVICE_PRINTF_BUFFER_SIZE", cl.DevicePrintfBufferSize, byProfile(t, mb, kb))

	largestType := uint32(batch.LargestType(t))
	atLeast(t, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", cl.DeviceMemBaseAddrAlign, 8*largestType)
	atLeast(t, "CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE", cl.DeviceMinDataTypeAlignSize, largestType)

	hasBits(t, "CL_DEVICE_EXECUTION_CAPABILITIES", cl.DeviceExecutionCapabilities, cl.ExecKernel)
	hasBits(t, "CL_DEVICE_QUEUE_PROPERTIES", cl.DeviceQueueProperties, cl.QueueProfilingEnable)
	if !t.Caps().Embedded || hostapi.DeviceInfo(t, cl.DeviceCompilerAvailable) {
		answers(t, "CL_DEVICE_COMPILER_AVAILABLE", d, cl.DeviceCompilerAvailable, true)
		answers(t, "CL_DEVICE_LINKER_AVAILABLE", d, cl.DeviceLinkerAvailable, true)
	}
}

func imageMinimums(t *utest.T) {
	images := ask(t, t.Device(), cl.DeviceImageSupport)
	type limit struct {
		name          string
		query         cl.Query[cl.Device, int]
		before, since int // OpenCL 2.0
	}
	side, depth := byProfile(t, 8192, 2048), byProfile(t, 2048, 0)
	buffer, layers := byProfile(t, 65536, 2048), byProfile(t, 2048, 256)
	for _, l := range []limit{
		{"CL_DEVICE_IMAGE2D_MAX_WIDTH", cl.DeviceImage2DMaxWidth, side, byProfile(t, 16384, 2048)},
		{"CL_DEVICE_IMAGE2D_MAX_HEIGHT", cl.DeviceImage2DMaxHeight, side, byProfile(t, 16384, 2048)},
		{"CL_DEVICE_IMAGE3D_MAX_WIDTH", cl.DeviceImage3DMaxWidth, depth, 2048},
		{"CL_DEVICE_IMAGE3D_MAX_HEIGHT", cl.DeviceImage3DMaxHeight, depth, 2048},
		{"CL_DEVICE_IMAGE3D_MAX_DEPTH", cl.DeviceImage3DMaxDepth, depth, 2048},
		{"CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", cl.DeviceImageMaxBufferSize, buffer, buffer},
		{"CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", cl.DeviceImageMaxArraySize, layers, layers},
	} {
		if images {
			raisedBy20(t, l.name, l.query, l.before, l.since)
		} else {
			absent(t, l.name, l.query)
		}
	}
	ifSupported(t, images, "CL_DEVICE_MAX_READ_IMAGE_ARGS", cl.DeviceMaxReadImageArgs, byProfile[uint32](t, 128, 8))
	ifSupported(t, images, "CL_DEVICE_MAX_SAMPLERS", cl.DeviceMaxSamplers, byProfile[uint32](t, 16, 8))
	if images {
		raisedBy20(t, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", cl.DeviceMaxWriteImageArgs, byProfile[uint32](t, 8, 1), byProfile[uint32](t, 64, 8))
	} else {
		absent(t, "CL_DEVICE_MAX_WRITE_IMAGE_ARGS", cl.DeviceMaxWriteImageArgs)
	}
}

func floatingPointMinimums(t *utest.T) {
	if t.Caps().Embedded {
		satisfies(t, "CL_DEVICE_SINGLE_FP_CONFIG", t.Device(), cl.DeviceSingleFPConfig, "rounding to nearest or to zero",
			func(c cl.FPConfig) bool { return c&(cl.FPRoundToNearest|cl.FPRoundToZero) != 0 })
	} else {
		hasBits(t, "CL_DEVICE_SINGLE_FP_CONFIG", cl.DeviceSingleFPConfig, cl.FPRoundToNearest|cl.FPInfNaN)
	}
	double := cl.FPFMA | cl.FPRoundToNearest | cl.FPInfNaN | cl.FPDenorm
	if !t.Has(openCL20) {
		double |= cl.FPRoundToZero | cl.FPRoundToInf
	}
	fp64, fp16 := t.Has(utest.FP64), t.Has(utest.FP16)
	hasBits(t, "CL_DEVICE_DOUBLE_FP_CONFIG", cl.DeviceDoubleFPConfig, lo.Ternary(fp64, double, 0))
	ifSupported(t, fp64, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE", cl.DevicePreferredVectorWidthDouble, 0)
	ifSupported(t, fp64, "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", cl.DeviceNativeVectorWidthDouble, 0)
	ifSupported(t, fp16, "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF", cl.DevicePreferredVectorWidthHalf, 0)
	ifSupported(t, fp16, "CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF", cl.DeviceNativeVectorWidthHalf, 0)
}

// optionalMinimums covers what OpenCL 2.0 added and 3.0 made optional.
func optionalMinimums(t *utest.T) {
	utest.Require(t, utest.Compiler) // without one, a device lists no features of OpenCL C
	has := func(feature string) bool { return t.Caps().HasFeature("__opencl_c_" + feature) }
	ifSupported(t, has("read_write_images"), "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", cl.DeviceMaxReadWriteImageArgs,
		byProfile[uint32](t, 64, 8))
	bytesIfSupported(t, has("program_scope_global_variables"), "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE",
		cl.DeviceMaxGlobalVariableSize, 64*kb)

	pipes := has("pipes")
	ifSupported(t, pipes, "CL_DEVICE_MAX_PIPE_ARGS", cl.DeviceMaxPipeArgs, 16)
	ifSupported(t, pipes, "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS", cl.DevicePipeMaxActiveReservations, 1)
	ifSupported(t, pipes, "CL_DEVICE_PIPE_MAX_PACKET_SIZE", cl.DevicePipeMaxPacketSize, 1024)

	queues := has("device_enqueue")
	bytesIfSupported(t, queues, "CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE", cl.DeviceQueueOnDevicePreferredSize, 16*kb)
	bytesIfSupported(t, queues, "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE", cl.DeviceQueueOnDeviceMaxSize,
		byProfile(t, 256*kb, 64*kb))
	ifSupported(t, queues, "CL_DEVICE_MAX_ON_DEVICE_QUEUES", cl.DeviceMaxOnDeviceQueues, 1)
	ifSupported(t, queues, "CL_DEVICE_MAX_ON_DEVICE_EVENTS", cl.DeviceMaxOnDeviceEvents, 1024)
	hasBits(t, "CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES", cl.DeviceQueueOnDeviceProperties,
		lo.Ternary(queues, cl.QueueOutOfOrderExecModeEnable|cl.QueueProfilingEnable, 0))
	hasBits(t, "CL_DEVICE_SVM_CAPABILITIES", cl.DeviceSVMCapabilities,
		lo.Ternary(t.Has(openCL30), 0, cl.DeviceSVMCoarseGrainBuffer))

	if t.Has(openCL30) {
		ifSupported(t, has("subgroups"), "CL_DEVICE_MAX_NUM_SUB_GROUPS", cl.DeviceMaxNumSubGroups, 1)
		least := cl.DeviceAtomicOrderRelaxed | cl.DeviceAtomicScopeWorkGroup
		hasBits(t, "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES", cl.DeviceAtomicMemoryCapabilities, least)
		hasBits(t, "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", cl.DeviceAtomicFenceCapabilities, least|cl.DeviceAtomicOrderAcqRel)
	}
}
