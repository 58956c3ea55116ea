package api

import (
	"errors"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerOptional, "api") }

// The entry points of optional and deprecated features. A device of OpenCL 3.0 without the feature must say so.
func registerOptional() {
	query, inline := utest.OnTopic(utest.Query), withKernel(utest.InlineKernel())
	declare("queue/set_property", setQueueProperty, "clSetCommandQueueProperty", "clSetCommandQueueProperty changes the queue's properties, or returns an error")
	declare("queue/default_on_device", defaultDeviceQueue, "clSetDefaultDeviceCommandQueue",
		"a queue reports the default queue on the device, which can be replaced where the device says so", utest.Needs(openCL21))
	declare("launch/required_size_unnamed", requiredSizeUnnamed, "clEnqueueNDRangeKernel",
		"without a local size, a kernel with reqd_work_group_size runs in groups of that size", utest.Needs(openCL30, groupsOfEight),
		withKernel(utest.KernelFiles("api/launch:locate_in_4x2")))
	declare("kernel/sub_group_info", subGroupInfo, "clGetKernelSubGroupInfo", "the answers about a kernel's sub-groups agree with each other and with the device's limit",
		utest.Needs(openCL21), skipsWithout("sub-groups"), query, withKernel(advanceKernel()))
	declare("program/scope_info", programScopeInfo, "clGetProgramInfo", "a program of OpenCL C has no constructors or destructors, and reports the size of its variables",
		utest.Needs(openCL30, utest.Compiler), query, inline)
	declare("program/release_callback", releaseCallback, "clSetProgramReleaseCallback", "a program's release callback runs, or is refused with CL_INVALID_OPERATION",
		utest.Needs(utest.Version(2, 2), utest.Compiler), inline)
	declare("program/clUnloadCompiler", unloadCompilerOf11, "clUnloadCompiler", "OpenCL 1.1's clUnloadCompiler succeeds, and a program builds after it",
		utest.Needs(utest.Compiler), inline)
	declare("platform/clGetExtensionFunctionAddress", extensionAddressOf11, "clGetExtensionFunctionAddress",
		"OpenCL 1.1's call gives null for an extension function that does not exist", query)
	declare("pipe/properties", pipeProperties, "clGetPipeInfo", "a pipe without properties reports none", utest.Needs(openCL30, utest.Feature("__opencl_c_pipes")), query)
	for _, e := range imageCreations {
		declare("created_by/"+e.name, e.createsImage, e.name, "an image from "+e.name+" has the sizes and the pixels that it was given", utest.Needs(e.needs...),
			skipsWithout(e.skips...))
	}
	for _, f := range optionalFeatures() {
		declare("error/unsupported/"+f.name, f.refused, "opencl-3.0-backwards-compatibility", "without "+f.what+", the calls for that return "+f.status.String(),
			utest.Needs(openCL30), utest.OnTopic(utest.InvalidCall), utest.Group("api/error"), skipsWithout("a device without"), withKernel(f.kernel))
	}
}

var groupsOfEight = utest.Condition("work-groups of 4 by 2", func(c *cl.Caps) bool { return c.MaxWorkGroupSize >= 8 })

// setQueueProperty makes the call that only OpenCL 1.0 has to carry out. A later driver may return any error.
func setQueueProperty(t *utest.T) {
	q := newQueue(t, 0)
	old, want := ^cl.QueueFlags(0), cl.QueueProfilingEnable
	err := cl.Call("clSetCommandQueueProperty", cl.Word(q), cl.Word(cl.QueueProfilingEnable), cl.Word(1), cl.Pointer(&old))
	if errors.Is(err, cl.ErrMissing) {
		t.Fatalf("%v; an application that calls it crashes", err)
	}
	if err == nil {
		utest.Equal(t, "the old properties", old, 0)
	} else {
		want = 0
	}
	answers(t, "CL_QUEUE_PROPERTIES", q, cl.QueueProperties, want)
}

func replaceableDefaultQueue(t *utest.T) bool {
	return t.Has(deviceEnqueue) && (!t.Has(openCL30) || hostapi.DeviceInfo(t, cl.DeviceDeviceEnqueueCapabilities)&cl.DeviceQueueReplaceableDefault != 0)
}

func defaultDeviceQueue(t *utest.T) {
	c := hostapi.NewContext(t)
	host := queueIn(t, c, t.Device())
	answers(t, "none", host, cl.QueueDeviceDefault, 0)
	if !t.Has(deviceEnqueue) {
		return
	}
	size := hostapi.DeviceInfo(t, cl.DeviceQueueOnDevicePreferredSize)
	answers(t, "first", host, cl.QueueDeviceDefault, newDeviceQueue(t, c, cl.QueueOnDeviceDefault, size))
	if replaceableDefaultQueue(t) && hostapi.DeviceInfo(t, cl.DeviceMaxOnDeviceQueues) > 1 {
		t.Part("replaced", func() {
			second := newDeviceQueue(t, c, 0, size)
			utest.Call(t, cl.SetDefaultDeviceCommandQueue(c, t.Device(), second))
			answers(t, "CL_QUEUE_DEVICE_DEFAULT", host, cl.QueueDeviceDefault, second)
		})
	}
}

// requiredSizeUnnamed is for OpenCL 3.0, whose text has always had the error only for a local size that is given.
func requiredSizeUnnamed(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/launch", "locate_in_4x2")
	l := shape(sizes{12, 4}, sizes{4, 2})
	want := placesOf(l)
	dst := utest.CreateOutput(t, want)
	utest.SetArg(t, 0, dst)
	utest.NDRange(t, l.Global, nil)
	utest.CheckBuffer(t, "work-items", dst, want)
}

func hasSubGroups(t *utest.T) bool {
	return t.Has(openCL21) && hostapi.DeviceInfo(t, cl.DeviceMaxNumSubGroups) > 0
}

func subGroupInfo(t *utest.T) {
	if !hasSubGroups(t) {
		t.Skipf("needs sub-groups")
	}
	utest.CreateKernel(t, "api/advance")
	about := func(input ...int) cl.KernelSubGroup {
		return cl.KernelSubGroup{Kernel: t.Kernel(), Device: t.Device(), Input: input}
	}
	limit := int(hostapi.DeviceInfo(t, cl.DeviceMaxNumSubGroups))
	answers(t, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS", about(), cl.KernelCompileNumSubGroups, 0)
	satisfies(t, "CL_KERNEL_MAX_NUM_SUB_GROUPS", about(), cl.KernelMaxNumSubGroups, "from 1 to the device's limit", func(n int) bool { return 1 <= n && n <= limit })
	group := min(kernelLimit(t), t.Caps().MaxWorkItemSizes[0])
	satisfies(t, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", about(group), cl.KernelMaxSubGroupSizeForNDRange, "a size at which the sub-groups hold the work-group",
		func(size int) bool {
			return size*utest.Must(cl.Info(about(group), cl.KernelSubGroupCountForNDRange)) >= group
		})
	t.IndependentPart("CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT", func() {
		for _, count := range []int{1, 2, limit, limit + 1} {
			// Zeros say that no local size gives this count.
			local := utest.Must(cl.Info(about(count), cl.KernelLocalSizeForSubGroupCount))
			if local != [3]int{} {
				got := utest.Must(cl.Info(about(local[:]...), cl.KernelSubGroupCountForNDRange))
				utest.Expectf(t, got == count && count <= limit, "the local size for %d sub-groups is %v, which has %d; the device allows %d", count, local, got, limit)
			}
		}
	})
}

func programScopeInfo(t *utest.T) {
	program := buildProgram(t, t.Context(), emptyKernel, "")
	answers(t, "CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT", program, cl.ProgramScopeGlobalCtorsPresent, false)
	answers(t, "CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT", program, cl.ProgramScopeGlobalDtorsPresent, false)
	satisfies(t, "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", buildOf(t, program), cl.ProgramBuildGlobalVariableTotalSize,
		"0 on a device without such variables", func(n int) bool { return n == 0 || hostapi.DeviceInfo(t, cl.DeviceMaxGlobalVariableSize) > 0 })
}

func releaseCallback(t *utest.T) {
	program, called := utest.Must(cl.CreateProgramWithSource(t.Context(), emptyKernel)), make(chan cl.Program, 1)
	function, data := icd.Callback(1, func(p, _ uintptr) { called <- cl.Program(p) })
	err := cl.Call("clSetProgramReleaseCallback", cl.Word(program), function, data)
	if err == nil {
		t.Part("null_function", func() {
			utest.ExpectError(t, "a null function", cl.Call("clSetProgramReleaseCallback", cl.Word(program), cl.Arg{}, cl.Arg{}), cl.InvalidValue)
		})
	}
	utest.Call(t, program.Release())
	if err != nil && t.Has(openCL30) {
		utest.ExpectError(t, "a release callback on a device without program destructors", err, cl.InvalidOperation)
		return
	}
	utest.Call(t, err)
	utest.Equal(t, "the callback's program", receive(t, "the callback", called, overdue), program)
}

func unloadCompilerOf11(t *utest.T) {
	utest.Call(t, cl.Call("clUnloadCompiler"))
	takesOption("")(t)
}

func extensionAddressOf11(t *utest.T) {
	address := utest.Must(icd.Call("clGetExtensionFunctionAddress", cl.String("clNoSuchFunctionKHR")))
	utest.Equal(t, "the address of a function that does not exist", address, 0)
}

func pipeProperties(t *utest.T) {
	answers(t, "CL_PIPE_PROPERTIES", cl.Pipe(utest.CreatePipe[int32](t, 16)), cl.PipeProperties, []cl.Property{})
}

// An optionalFeature has calls that a device without it must refuse, whatever their other arguments are.
type optionalFeature struct {
	name, what string
	present    func(*utest.T) bool
	status     cl.Status
	calls      []entryPoint
	replaced   with // the arguments that cannot be made without the feature
	kernel     utest.Kernel
}

func optionalFeatures() []optionalFeature {
	has := func(r utest.Requirement) func(*utest.T) bool { return func(t *utest.T) bool { return t.Has(r) } }
	named := func(names ...string) []entryPoint {
		return lo.Filter(entryPoints, func(e entryPoint, _ int) bool { return slices.Contains(names, e.name) })
	}
	hasIL := func(t *utest.T) bool { return hostapi.DeviceInfo(t, cl.DeviceILVersion) != "" }
	none, probe, refused := utest.NoKernel(), utest.KernelFiles("api/probe"), cl.InvalidOperation
	hostPointers := with{"svm_ptr": same("ptr"), "svm_pointers": listOf("ptr"), "pointers": listOf("ptr"), "sizes": null}
	return []optionalFeature{
		{"images", "images", has(utest.Images), refused, slices.Concat(imageCreations, named("clCreateSampler", "clCreateSamplerWithProperties")), nil, none},
		{"svm", sharedMemory, hasSVM, refused, slices.Concat(svmCommands, named("clSetKernelArgSVMPointer", "clSetKernelExecInfo")), hostPointers, probe},
		{"pipes", "pipes", has(utest.Feature("__opencl_c_pipes")), refused, named("clCreatePipe"), nil, none},
		{"sub_groups", "sub-groups", hasSubGroups, refused, named("clGetKernelSubGroupInfo"), nil, probe},
		{
			"default_queue", "a replaceable default queue", replaceableDefaultQueue, refused, named("clSetDefaultDeviceCommandQueue"),
			with{"device_queue": same("command_queue")}, none,
		},
		{"il", "an intermediate language", hasIL, refused, named("clCreateProgramWithIL"), nil, none},
		{
			"specialization", "an intermediate language to specialize", hasIL, refused, named("clSetProgramSpecializationConstant"),
			with{"program": uncompilable}, utest.InlineKernel(),
		},
	}
}

func (f optionalFeature) refused(t *utest.T) {
	if f.present(t) {
		t.Skipf("needs a device without %s", f.what)
	}
	for _, e := range f.calls {
		t.IndependentPart(e.name, func() {
			err := newCallObjects(t).call(e, lo.PickByKeys(f.replaced, e.parameterNames()))
			utest.ExpectError(t, e.name+" on a device without "+f.what, err, f.status)
		})
	}
}
