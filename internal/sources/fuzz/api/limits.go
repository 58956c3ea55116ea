package api

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// Limits are all that a sequence depends on of its device.
type Limits struct {
	Version            cl.Version
	Compiler, Linker   bool
	Int64, NativeCalls bool
	QueueFlags         cl.QueueFlags
	SVM                cl.SVMCapabilities

	Memory     int // of the device's, that one sequence may take
	Allocation int
	Alignment  int // of a sub-buffer

	Group                                             [3]int // the largest local size
	LocalMemory, ConstantBuffer, Parameters, Printing int    // in bytes
	ConstantArgs, ImageArgs, Samplers                 int

	Images         []ImageKind
	ImageExtent    map[cl.MemObjectType][3]int
	PitchAlignment int // of a 2D image over a buffer, in pixels; zero if there are none
	Writes3D       bool

	CommandBuffers clext.CommandBufferLimits `json:",omitzero"`
	USM            clext.USMLimits           `json:",omitzero"`
}

func (l Limits) since(major, minor int) bool { return l.Version >= cl.MakeVersion(major, minor) }

// answer gives zero for a query that fails. Other cases report that, and the sequences go without the feature.
func answer[V any](d cl.Device, q cl.Query[cl.Device, V]) V {
	v, err := cl.Info(d, q)
	if err != nil {
		return lo.Empty[V]()
	}
	return v
}

func limitsOf(c *harness.Case) Limits {
	caps, d := c.Session().Caps, c.Session().Device
	l := Limits{
		Version: caps.Version, Compiler: !caps.NoCompiler, Linker: caps.HasLinker(),
		Int64:       caps.HasFeature("__opencl_c_int64"),
		NativeCalls: answer(d, cl.DeviceExecutionCapabilities)&cl.ExecNativeKernel != 0,
		QueueFlags:  answer(d, cl.DeviceQueueProperties),

		Memory:     max(int(answer(d, cl.DeviceGlobalMemSize)/2), int(caps.MaxAllocation)),
		Allocation: int(caps.MaxAllocation), Alignment: max(1, caps.BaseAddressAlign),

		Group:       [3]int{1, 1, 1},
		LocalMemory: int(caps.LocalMemory), ConstantBuffer: int(caps.MaxConstantBuffer), Parameters: caps.MaxParameterSize,
		ConstantArgs: caps.MaxConstantArgs, Printing: answer(d, cl.DevicePrintfBufferSize),

		CommandBuffers: commandBufferLimitsOf(c), USM: usmLimitsOf(c),
	}
	group := largestGroup(c)
	for i, size := range lo.Slice(caps.MaxWorkItemSizes, 0, 3) {
		l.Group[i] = max(1, min(size, group))
	}
	if l.since(2, 0) {
		l.SVM = answer(d, cl.DeviceSVMCapabilities)
	}
	if l.since(1, 2) && caps.HasFeature("__opencl_c_images") {
		l.askAboutImages(c)
	}
	return l
}

// largestGroup returns that of the simplest kernel, which may be less than the device's limit. If the driver cannot say,
// the sequences will show what is wrong.
func largestGroup(c *harness.Case) int {
	limit := c.Session().Caps.MaxWorkGroupSize
	if c.Session().Caps.NoCompiler {
		return limit
	}
	program, err := c.Build(Code{}.source("k", "0"), "")
	if err != nil {
		return limit
	}
	k, err := cl.CreateKernel(program, "k")
	if err != nil {
		return limit
	}
	c.Own(k)
	size, err := cl.Info(cl.KernelWorkGroup{Kernel: k, Device: c.Session().Device}, cl.KernelWorkGroupSize)
	if err != nil {
		return limit
	}
	return min(limit, size)
}

func (l *Limits) askAboutImages(c *harness.Case) {
	caps, d := c.Session().Caps, c.Session().Device
	width, height, layers := answer(d, cl.DeviceImage2DMaxWidth), answer(d, cl.DeviceImage2DMaxHeight), answer(d, cl.DeviceImageMaxArraySize)
	l.ImageExtent = map[cl.MemObjectType][3]int{
		cl.MemObjectImage1D:       {width, 1, 1},
		cl.MemObjectImage1DBuffer: {answer(d, cl.DeviceImageMaxBufferSize), 1, 1},
		cl.MemObjectImage1DArray:  {width, layers, 1},
		cl.MemObjectImage2D:       {width, height, 1},
		cl.MemObjectImage2DArray:  {width, height, layers},
		cl.MemObjectImage3D:       {answer(d, cl.DeviceImage3DMaxWidth), answer(d, cl.DeviceImage3DMaxHeight), answer(d, cl.DeviceImage3DMaxDepth)},
	}
	l.ImageArgs, l.Samplers = int(answer(d, cl.DeviceMaxReadImageArgs)), int(answer(d, cl.DeviceMaxSamplers))
	l.Writes3D = caps.HasExtension("cl_khr_3d_image_writes")
	if caps.HasExtension("cl_khr_image2d_from_buffer") {
		l.PitchAlignment = int(answer(d, cl.DeviceImagePitchAlignment))
	}
	for _, imageType := range imageTypes {
		supported, _ := cl.GetSupportedImageFormats(c.Context(), cl.MemReadWrite, imageType) // without an answer, none is used
		for _, format := range exactFormats() {
			if slices.Contains(supported, format) {
				l.Images = append(l.Images, ImageKind{imageType, format})
			}
		}
	}
}
