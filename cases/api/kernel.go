package api

import (
	"fmt"
	"strings"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerKernel, "api") }

func registerKernel() {
	utest.Register("api/kernel/info", kernelInfo)
	utest.Register("api/kernel/attributes", kernelAttributes, utest.Needs(openCL12))
	utest.Register("api/kernel/work_group_info", workGroupInfo, utest.Needs(openCL11))
	utest.Register("api/kernel/arg_info", argumentInfo("described", plainArguments), utest.Needs(openCL12))
	utest.Register("api/kernel/arg_info_images", imageArgumentInfo, utest.Needs(openCL12, utest.Images))
	utest.Register("api/kernel/all_in_program", allKernels, utest.Needs(openCL12))
	utest.Register("api/kernel/clone", cloneKernel, utest.Needs(openCL21))
}

func describing(t *utest.T) (options string) {
	if t.Has(openCL12) {
		return "-cl-kernel-arg-info"
	}
	return ""
}

func createDescribedKernel(t *utest.T, name string) {
	options := describing(t)
	if t.Has(utest.Images) && !has3DImages(t) {
		options += " -D NO_3D_IMAGES"
	}
	utest.KernelInit(t, "api/signatures", name, options)
}

// has3DImages is for a device with images. In the embedded profile of OpenCL 1.x, the type image3d_t may be missing.
func has3DImages(t *utest.T) bool { return hostapi.DeviceInfo(t, cl.DeviceImage3DMaxWidth) > 0 }

func imageArgumentInfo(t *utest.T) {
	if !has3DImages(t) {
		t.Skipf("needs 3D images")
	}
	argumentInfo("described_images", imageArguments)(t)
}

func kernelInfo(t *utest.T) {
	createDescribedKernel(t, "attributed")
	program := t.Program()
	k := newKernel(t, program, "described")
	answers(t, "CL_KERNEL_FUNCTION_NAME", k, cl.KernelFunctionName, "described")
	answers(t, "CL_KERNEL_NUM_ARGS", k, cl.KernelNumArgs, uint32(len(plainArguments)))
	answers(t, "CL_KERNEL_CONTEXT", k, cl.KernelContext, t.Context())
	answers(t, "CL_KERNEL_PROGRAM", k, cl.KernelProgram, program)
	counted(t, "CL_KERNEL_REFERENCE_COUNT", k, cl.KernelReferenceCount)
	// It has a program of its own, so that a driver that cannot describe an empty list fails only here.
	t.Part("no_arguments", func() {
		utest.CreateKernelFromSource(t, "kernel void bare(void) {}", "bare", describing(t))
		utest.Equal(t, "CL_KERNEL_NUM_ARGS", ask(t, t.Kernel(), cl.KernelNumArgs), 0)
	})
}

func kernelAttributes(t *utest.T) {
	utest.RequireSource(t)

	createDescribedKernel(t, "attributed")
	for _, attribute := range []string{"vec_type_hint(float4)", "work_group_size_hint(4,2,1)", "reqd_work_group_size(1,1,1)"} {
		name, _, _ := strings.Cut(attribute, "(")
		satisfies(t, name, t.Kernel(), cl.KernelAttributes, "a list with "+attribute+", as it was declared",
			func(list string) bool { return strings.Contains(strings.ReplaceAll(list, " ", ""), attribute) })
	}
	answers(t, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()},
		cl.KernelCompileWorkGroupSize, [3]int{1, 1, 1})
}

func workGroupInfo(t *utest.T) {
	createDescribedKernel(t, "with_local")
	g := cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}
	satisfies(t, "CL_KERNEL_WORK_GROUP_SIZE", g, cl.KernelWorkGroupSize, "from 1 to the device's limit",
		func(n int) bool { return 1 <= n && n <= t.Caps().MaxWorkGroupSize })
	answers(t, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", g, cl.KernelCompileWorkGroupSize, [3]int{})
	satisfies(t, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", g, cl.KernelPreferredWorkGroupSizeMultiple,
		"at least 1", func(n int) bool { return n >= 1 })
	t.Part("CL_KERNEL_PRIVATE_MEM_SIZE", func() { ask(t, g, cl.KernelPrivateMemSize) })
	answers(t, "only_device_as_null", cl.KernelWorkGroup{Kernel: t.Kernel()}, cl.KernelWorkGroupSize, kernelLimit(t))

	localAtLeast := func(name string, least uint64) {
		satisfies(t, name, g, cl.KernelLocalMemSize, fmt.Sprintf("CL_KERNEL_LOCAL_MEM_SIZE of at least %#x", least),
			func(n uint64) bool { return n >= least })
	}
	localAtLeast("local_array", 64*4)
	utest.SetArg(t, 1, utest.LocalMemory(512))
	localAtLeast("local_argument", 64*4+512)
}

// A declaration is what clGetKernelArgInfo must say of an argument in signatures.cl.
type declaration struct {
	name, typeName string
	address        cl.AddressQualifier
	qualifiers     cl.TypeQualifier
	access         cl.AccessQualifier
}

const (
	inGlobal  = cl.KernelArgAddressGlobal
	inPrivate = cl.KernelArgAddressPrivate
	notImage  = cl.KernelArgAccessNone
)

var plainArguments = []declaration{
	{"plain", "float*", inGlobal, 0, notImage},
	{"both", "float*", inGlobal, cl.KernelArgTypeConst | cl.KernelArgTypeVolatile, notImage},
	{"scratch", "int*", cl.KernelArgAddressLocal, 0, notImage},
	{"table", "uchar4*", cl.KernelArgAddressConstant, cl.KernelArgTypeConst, notImage},
	{"only", "int*", inGlobal, cl.KernelArgTypeRestrict, notImage},
	// Only the qualifiers of what a pointer points to count.
	{"fixed_pointer", "int*", inGlobal, 0, notImage},
	{"by_value", "int", inPrivate, 0, notImage},
	{"spelled_out", "uint", inPrivate, 0, notImage},
	{"shorts", "ushort*", inGlobal, 0, notImage},
	{"vector", "float3", inPrivate, 0, notImage},
	{"named", "record", inPrivate, 0, notImage},
	{"with_tag", "struct tagged*", inGlobal, 0, notImage},
	{"aliased", "counter*", inGlobal, 0, notImage},
}

var imageArguments = []declaration{
	{"source", "image2d_t", inGlobal, 0, cl.KernelArgAccessReadOnly},
	{"target", "image2d_t", inGlobal, 0, cl.KernelArgAccessWriteOnly},
	{"by_default", "image3d_t", inGlobal, 0, cl.KernelArgAccessReadOnly},
	{"sampler", "sampler_t", inPrivate, 0, notImage},
}

func argumentInfo(kernel string, declared []declaration) func(*utest.T) {
	return func(t *utest.T) {
		utest.RequireSource(t)
		createDescribedKernel(t, kernel)
		for i, d := range declared {
			arg := cl.KernelArg{Kernel: t.Kernel(), Index: i}
			answers(t, "name/"+d.name, arg, cl.KernelArgName, d.name)
			// The name has "any whitespace removed", which few take to mean the space after struct.
			answers(t, "type_name/"+d.name, arg, cl.KernelArgTypeName, d.typeName, strings.ReplaceAll(d.typeName, " ", ""))
			answers(t, "type_qualifier/"+d.name, arg, cl.KernelArgTypeQualifier, d.qualifiers)
			answers(t, "access_qualifier/"+d.name, arg, cl.KernelArgAccessQualifier, d.access)
			// An image is in global memory, but was declared with no address space, which makes it private.
			addresses := []cl.AddressQualifier{d.address}
			if d.access != notImage {
				addresses = append(addresses, inPrivate)
			}
			answers(t, "address_qualifier/"+d.name, arg, cl.KernelArgAddressQualifier, addresses...)
		}
	}
}

// allKernels makes every kernel of a program at once, and runs each to see that it is the one that it is named.
func allKernels(t *utest.T) {
	results := map[string][]uint32{"store": {11, 0, 0, 0}, "store_more": {0, 21, 0, 0}, "store_more_still": {0, 0, 11, 33}}
	names := []string{"store", "store_more", "store_more_still"}
	utest.CreateKernelFromFile(t, "api/several", "store")
	program := t.Program()
	answers(t, "CL_PROGRAM_NUM_KERNELS", program, cl.ProgramNumKernels, len(names))
	satisfies(t, "CL_PROGRAM_KERNEL_NAMES", program, cl.ProgramKernelNames, fmt.Sprintf("%q, with semicolons", names),
		func(list string) bool { return sameSet(splitNames(list), names) })
	t.Part("plain_function", func() {
		_, err := cl.CreateKernel(program, "not_a_kernel")
		utest.ExpectError(t, "a kernel of a function that is not one", err, cl.InvalidKernelName)
	})

	var found []string
	for _, kernel := range utest.Must(cl.CreateKernelsInProgram(program)) {
		name := ask(t, utest.Own(t, kernel), cl.KernelFunctionName)
		found = append(found, name)
		for _, k := range []cl.Kernel{kernel, newKernel(t, program, name)} {
			dst := utest.CreateBufferFrom(t, cl.MemReadWrite, make([]uint32, 4))
			utest.UseKernel(t, k)
			utest.SetArg(t, 0, dst)
			utest.NDRange(t, utest.Range{1}, nil)
			utest.CheckBuffer(t, name, dst, results[name])
		}
	}
	utest.Expectf(t, sameSet(found, names), "clCreateKernelsInProgram gave %q, want %q", found, names)
}

// cloneKernel checks that a clone starts with its source's arguments, and that neither then changes the other's.
func cloneKernel(t *utest.T) {
	l, keys := newTrackedBuffer(t), randomWords(t, 3)
	utest.SetArg(t, 1, keys[0])
	clone := utest.Own(t, utest.Must(cl.CloneKernel(l.kernel)))
	answers(t, "CL_KERNEL_FUNCTION_NAME", clone, cl.KernelFunctionName, "advance")
	launch := func(k cl.Kernel, key uint32, what string) {
		utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), k, nil, []int{items}, nil, nil, nil))
		batch.Advance(l.want, key)
		l.check(what)
	}
	utest.SetArg(t, 1, keys[1])
	launch(clone, keys[0], "the clone, after a change to its source")
	utest.Call(t, cl.SetKernelArg(clone, 1, keys[2]))
	launch(l.kernel, keys[1], "the source, after a change to its clone")
	launch(clone, keys[2], "the changed clone")
}
