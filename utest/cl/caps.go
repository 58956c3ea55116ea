package cl

import (
	"fmt"
	"slices"
	"strings"
)

// Caps holds the facts about a device that decide what may be asked of it.
type Caps struct {
	Name, PlatformName, Driver string
	VersionText                string // CL_DEVICE_VERSION
	Platform                   Platform
	Kind                       DeviceKind

	Version  Version // of OpenCL
	CVersion Version // the latest OpenCL C that the compiler takes
	Embedded bool    // the embedded profile

	PlatformVersion Version // may be later than the device's

	// These are false for a device that does not answer.
	NoCompiler, NoLinker, BigEndian bool

	Extensions []string
	Features   []string // the __opencl_c_ macros of OpenCL C 3.0, or those that an earlier version implies

	SPIRV []Version // those that clCreateProgramWithIL takes

	// ExtensionVersions is empty before OpenCL 3.0, except with cl_khr_extended_versioning.
	ExtensionVersions map[string]Version `json:",omitempty"`

	Half, Single, Double FPConfig // zero for a type that the device lacks

	ComputeUnits     int
	AddressBits      int
	MaxWorkGroupSize int
	MaxWorkItemSizes []int
	BaseAddressAlign int // in bytes
	MaxAllocation    uint64
	LocalMemory      uint64

	MaxConstantBuffer uint64 // in bytes
	MaxConstantArgs   int
	MaxParameterSize  int // of all a kernel's arguments, in bytes

	// Unanswered has the error of each query that the device should have answered.
	Unanswered []string `json:",omitempty"`
}

// featuresOf20 are mandatory in OpenCL C 2.0, and optional in 3.0.
var featuresOf20 = []string{
	"atomic_order_acq_rel", "atomic_order_seq_cst", "atomic_scope_device", "atomic_scope_all_devices", "device_enqueue",
	"generic_address_space", "pipes", "program_scope_global_variables", "work_group_collective_functions",
}

// Describe asks a device for its capabilities. A query that fails leaves its field zero, since a driver may be half
// written.
func Describe(d Device) *Caps {
	q := new(questions)
	c := &Caps{
		Name:             strings.TrimSpace(answer(q, d, DeviceName)),
		Driver:           strings.TrimSpace(answer(q, d, DriverVersion)),
		VersionText:      strings.TrimSpace(answer(q, d, DeviceVersion)),
		Platform:         answer(q, d, DevicePlatform),
		Kind:             answer(q, d, DeviceType),
		Embedded:         answer(q, d, DeviceProfile) == "EMBEDDED_PROFILE",
		Extensions:       strings.Fields(answer(q, d, DeviceExtensions)),
		Single:           answer(q, d, DeviceSingleFPConfig),
		ComputeUnits:     int(answer(q, d, DeviceMaxComputeUnits)),
		AddressBits:      int(answer(q, d, DeviceAddressBits)),
		MaxWorkGroupSize: answer(q, d, DeviceMaxWorkGroupSize),
		MaxWorkItemSizes: answer(q, d, DeviceMaxWorkItemSizes),
		BaseAddressAlign: int(answer(q, d, DeviceMemBaseAddrAlign)) / 8,
		MaxAllocation:    answer(q, d, DeviceMaxMemAllocSize),
		LocalMemory:      answer(q, d, DeviceLocalMemSize),

		MaxConstantBuffer: answer(q, d, DeviceMaxConstantBufferSize),
		MaxConstantArgs:   int(answer(q, d, DeviceMaxConstantArgs)),
		MaxParameterSize:  answer(q, d, DeviceMaxParameterSize),
		NoCompiler:        denies(q, d, DeviceCompilerAvailable),
		BigEndian:         denies(q, d, DeviceEndianLittle),
	}
	c.Version = parseVersion(c.VersionText, "OpenCL ")
	c.CVersion = parseVersion(answer(q.since(c.Version, 1, 1), d, DeviceOpenCLCVersion), "OpenCL C ")
	c.Double = answer(q.since(c.Version, 1, 2), d, DeviceDoubleFPConfig)
	if c.Platform != 0 {
		c.PlatformName = strings.TrimSpace(answer(q, c.Platform, PlatformName))
		c.PlatformVersion = parseVersion(answer(q, c.Platform, PlatformVersion), "OpenCL ")
	}
	c.NoLinker = denies(q.since(c.Version, 1, 2), d, DeviceLinkerAvailable)
	if c.HasExtension("cl_khr_fp16") {
		c.Half = answer(q, d, DeviceHalfFPConfig)
	}
	for _, il := range strings.Fields(answer(q.since(c.Version, 2, 1), d, DeviceILVersion)) {
		if strings.HasPrefix(il, "SPIR-V_") && c.Version >= MakeVersion(2, 1) {
			c.SPIRV = append(c.SPIRV, parseVersion(il, "SPIR-V_"))
		}
	}
	if c.Version >= MakeVersion(3, 0) || c.HasExtension("cl_khr_extended_versioning") {
		c.ExtensionVersions = map[string]Version{}
		for _, e := range answer(new(questions), d, DeviceExtensionsWithVersion) { // a skip that lacks one says so itself
			c.ExtensionVersions[e.Name()] = e.Version
		}
	}
	c.describeLanguage(q, d)

	c.Unanswered = q.unanswered
	return c
}

func (c *Caps) describeLanguage(q *questions, d Device) {
	if c.Version >= MakeVersion(3, 0) {
		for _, v := range answer(q, d, DeviceOpenCLCAllVersions) {
			c.CVersion = max(c.CVersion, MakeVersion(v.Version.Major(), v.Version.Minor()))
		}
		for _, f := range answer(q, d, DeviceOpenCLCFeatures) {
			c.Features = append(c.Features, f.Name())
		}
	}
	imply := func(present bool, names ...string) {
		for _, name := range names {
			name = "__opencl_c_" + name
			if present && !c.HasFeature(name) {
				c.Features = append(c.Features, name)
			}
		}
	}
	images, is20 := answer(q, d, DeviceImageSupport), c.CVersion.Major() == 2
	imply(images, "images")
	imply(c.Double != 0 || c.HasExtension("cl_khr_fp64"), "fp64")
	imply(!c.Embedded || c.HasExtension("cles_khr_int64"), "int64")
	imply(is20, featuresOf20...)
	imply(is20 && images, "read_write_images", "3d_image_writes")
	imply(is20 && c.HasExtension("cl_khr_subgroups"), "subgroups")
}

// questions keeps the errors of the queries that have failed.
type questions struct{ unanswered []string }

// since is for a query that came with a version: an earlier device may refuse it.
func (q *questions) since(v Version, major, minor int) *questions {
	if v < MakeVersion(major, minor) {
		return new(questions)
	}
	return q
}

// denies reports whether the device answers a query, and with CL_FALSE.
func denies(q *questions, d Device, query Query[Device, bool]) bool {
	before := len(q.unanswered)
	return !answer(q, d, query) && len(q.unanswered) == before
}

func answer[O Object, V any](q *questions, object O, query Query[O, V]) V {
	v, err := Info(object, query)
	if err != nil {
		q.unanswered = append(q.unanswered, err.Error())
		var zero V
		return zero
	}
	return v
}

// parseVersion reads text such as "OpenCL 1.2 vendor's words". What it cannot read is 1.0.
func parseVersion(text, prefix string) Version {
	var major, minor int
	if _, err := fmt.Sscanf(text, prefix+"%d.%d", &major, &minor); err != nil {
		return MakeVersion(1, 0)
	}
	return MakeVersion(major, minor)
}

// HasLinker reports whether the device can compile and link in separate steps.
func (c *Caps) HasLinker() bool {
	return c.Version >= MakeVersion(1, 2) && !c.NoCompiler && !c.NoLinker
}

// HasExtension reports whether the device lists an extension.
func (c *Caps) HasExtension(name string) bool { return slices.Contains(c.Extensions, name) }

// HasFeature reports whether the device has a feature such as "__opencl_c_pipes".
func (c *Caps) HasFeature(name string) bool { return slices.Contains(c.Features, name) }

// Std returns the build option that selects the device's latest OpenCL C. Without it a program is at most 1.2.
func (c *Caps) Std() string {
	if c.CVersion < MakeVersion(1, 1) {
		return ""
	}
	return "-cl-std=CL" + c.CVersion.String()
}
