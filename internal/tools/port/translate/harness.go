package translate

import (
	"fmt"
	"strings"
)

// calleeName returns the name of the function that a node calls, if that is not one of the source's.
func (x *translator) calleeName(n *node) string {
	if n != nil {
		n = bare(n)
		if n.Kind == "CallExpr" {
			return x.external(n.Inner[0])
		}
	}
	return ""
}

// caseHandles are beignet's globals that a case has a method for.
var caseHandles = map[string]struct{ method, goType string }{
	"platform": {"Platform", "cl.Platform"}, "device": {"Device", "cl.Device"}, "ctx": {"Context", "cl.Context"},
	"queue": {"Queue", "cl.Queue"}, "kernel": {"Kernel", "cl.Kernel"}, "program": {"Program", "cl.Program"},
}

// harnessVariable translates a name that the stand-ins declare.
func (x *translator) harnessVariable(name string) value {
	if v, ok := x.preludeEnumerator(name); ok {
		return v
	}
	if v, ok := floatClass(name); ok {
		return v
	}
	x.notConstant()
	if v, ok := x.fn.state[name]; ok {
		return v
	}
	if h, ok := caseHandles[name]; ok {
		v := primaryf(handle(h.goType), "%s.%s()", x.t(), h.method)
		v.temporary = true
		v.store = func(to value) string {
			if name != "kernel" {
				giveUp("it changes %s, which belongs to the harness", name)
			}
			return "utest.UseKernel(t, " + to.to(v.rep).text + ")"
		}
		return v
	}
	if name == "ULPSIZE_FAST_MATH" {
		return floatLiteral(10000, floatType)
	}
	giveUp("%s has no translation", name)
	return value{}
}

// features are beignet's checks of a device, with the requirement that each stands for.
var features = map[string]string{
	"cl_check_double": "utest.FP64", "cl_check_half": "utest.FP16", "cl_check_beignet": "legacy.Beignet",
	"cl_check_ocl20":                             openCLC20,
	"cl_check_subgroups":                         `utest.Extension("cl_intel_subgroups")`,
	"cl_check_subgroups_short":                   `utest.Extension("cl_intel_subgroups_short")`,
	"cl_check_reqd_subgroup":                     `utest.Extension("cl_intel_required_subgroup_size")`,
	"cl_check_media_block_io":                    `utest.Extension("cl_intel_media_block_io")`,
	"cl_check_motion_estimation":                 `utest.Extension("cl_intel_motion_estimation")`,
	"cl_check_device_side_avc_motion_estimation": `utest.Extension("cl_intel_device_side_avc_motion_estimation")`,
}

// harnessCall translates beignet's macros and helpers.
func (x *translator) harnessCall(n *node, name string, args []*node) (value, bool) {
	if requirement, ok := features[name]; ok {
		return primaryf(boolType, "%s.Has(%s)", x.t(), requirement).cast(intType), true
	}
	switch name {
	case "utest_assert":
		x.noteTiming(args[0])
		x.assert(x.expr(args[0]))
	case "utest_assertm":
		x.noteTiming(args[0])
		condition := x.expr(args[0])
		format, operands := "%s", []string{x.argument(args[1], 's').text}
		if text, ok := x.constantString(args[1]); ok {
			format, operands = strings.ReplaceAll(strings.TrimSpace(text), "%", "%%"), nil
		}
		x.fn.effects.asserts = true
		x.emitf("utest.Assertf(%s, %v, %s)", x.t(), condition, formatted(format, operands))
	case "utest_check_image":
		x.emit(x.checkImage(args).text)
	case "cl_check_image":
		return x.checkImage(args), true
	case "utest_call":
		x.mustSucceed(args[0])
	case "utest_create_kernel":
		x.createKernel(args[0], args[1], nil, ".cl")
	case "cl_kernel_init":
		if format, ok := x.constantInt(args[2]); !ok || format != 0 {
			giveUp("only a kernel from source has a translation")
		}
		x.createKernel(args[0], args[1], args[3], "")
	case "cl_kernel_destroy":
		keep := truthLiteral(false)
		if len(written(args)) > 0 {
			keep = x.expr(args[0]).truth().not()
		}
		x.emitf("utest.DestroyKernelKeepProgram(%s, %v)", x.t(), keep)
	case "cl_file_map_open":
		x.emitf("*%v = utest.Source(%s, %v)", x.expr(args[0]), x.t(), x.argument(args[1], 's'))
	case "utest_ndrange":
		x.launch(n, args[0])
	case "utest_map", "utest_map_image":
		x.mapSlot(n, args[0])
	case "utest_unmap":
		x.unmapSlot(args[0])
	case "utest_opengl":
		giveUp("OpenGL sharing has no translation")
	default:
		return value{}, false
	}
	return x.succeeded(), true
}

func (x *translator) assert(condition value) {
	x.fn.effects.asserts = true
	x.emitf("utest.Assert(%s, %v)", x.t(), condition)
}

func (x *translator) checkImage(args []*node) value {
	x.fn.effects.asserts = true
	x.needFile(args[3], "")
	width, height := x.size(args[1]), x.size(args[2])
	pixels := x.expr(args[0]).to(pointerTo(uintType))
	return x.called(boolType, "utest.CheckImage(%s, %s[:%v], %v, %v, %v)", x.t(), indexable(pixels),
		x.binary("*", width, height, goInt), width, height, x.argument(args[3], 's'))
}

// needFile notes that the case reads a file from the kernels' folder.
func (x *translator) needFile(name *node, extension string) {
	if text, ok := x.constantString(name); ok {
		x.fn.effects.files = append(x.fn.effects.files, File{Name: text + extension, At: x.problemAt(x.fn.statement, "")})
	}
}

func (x *translator) createKernel(file, kernel, options *node, extension string) {
	x.fn.effects.builds = true
	x.needFile(file, extension)
	fileText, kernelText := x.argument(file, 's'), x.argument(kernel, 's')
	if text, ok := x.constantString(file); ok && extension != "" && strings.Contains(text, ".") {
		fileText = stringValue(text + extension)
	}
	optionText := nullOf(stringType)

	if options != nil {
		optionText = x.argument(options, 's')
	}
	optionText = x.provideFor(x.kernelText(file, kernel, extension), optionText)
	switch {
	case !optionText.null:
		x.emitf("utest.KernelInit(%s, %v, %v, %v)", x.t(), fileText, kernelText, optionText)
	case fileText.text == kernelText.text && fileText.isConstant():
		x.emitf("utest.CreateKernel(%s, %v)", x.t(), kernelText)
	default:
		x.emitf("utest.CreateKernelFromFile(%s, %v, %v)", x.t(), fileText, kernelText)
	}
}

func (x *translator) launch(n, dimensions *node) {
	x.fn.effects.launches = true
	x.unmapBeforeLaunch(n)
	x.repeatable(dimensions)
	count := x.size(dimensions)
	call := fmt.Sprintf("utest.NDRange(%s, %v[:%v], %v[:%[3]v])", x.t(), x.harnessVariable("globals"), count, x.harnessVariable("locals"))
	if len(x.fn.formats) == 0 || !x.facts.registered[x.fn.decl] || x.asserts(x.fn.decl) {
		x.emit(call)
		return
	}
	x.fn.effects.asserts, x.fn.effects.readsBack = true, true
	x.note(n, "the original checks nothing, so what the kernel prints is held against its formats")
	x.emitf("legacy.Prints(%s, func() { %s }, %s)", x.t(), call, strings.Join(x.fn.formats, ", "))
}
