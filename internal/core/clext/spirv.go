package clext

// A SPIRVExtension is the extension of SPIR-V that one of OpenCL's stands for.
type SPIRVExtension struct {
	Name     string
	Required bool // the SPIR-V Environment asks it of a device that has the extension of OpenCL
	Offline  bool // llvm-spirv is allowed to use it, so each release from 15 on must know its name
}

// SPIRVExtensions has them by the name of the extension of OpenCL.
var SPIRVExtensions = map[string]SPIRVExtension{
	"cl_intel_subgroups":                      {Name: "SPV_INTEL_subgroups", Offline: true},
	"cl_khr_expect_assume":                    {Name: "SPV_KHR_expect_assume", Required: true},
	"cl_khr_extended_bit_ops":                 {Name: "SPV_KHR_bit_instructions", Required: true, Offline: true},
	"cl_khr_integer_dot_product":              {Name: "SPV_KHR_integer_dot_product", Required: true, Offline: true},
	"cl_khr_kernel_clock":                     {Name: "SPV_KHR_shader_clock", Required: true},
	"cl_khr_spirv_linkonce_odr":               {Name: "SPV_KHR_linkonce_odr", Required: true},
	"cl_khr_spirv_no_integer_wrap_decoration": {Name: "SPV_KHR_no_integer_wrap_decoration", Required: true, Offline: true},
	"cl_khr_subgroup_rotate":                  {Name: "SPV_KHR_subgroup_rotate", Required: true, Offline: true},
}
