package translate

import (
	"regexp"
	"slices"
	"strings"
)

var (
	entryPoint = regexp.MustCompile(`^(?:utest)?(cl[A-Z]\w*)$`)
	// resultsCall matches the calls through which a kernel's results can reach the host.
	resultsCall = regexp.MustCompile(`^clEnqueue(Read|Map|SVM)|^clSVMAlloc`)
	// orderedCall matches those on which the rest of a test depends, so that ignoring an error only hides its cause.
	orderedCall = regexp.MustCompile(`^cl(Enqueue|WaitForEvents|SetUserEventStatus|SetKernelArg)`)
	errorType   = handle("error")
)

// isChecked reports whether a call's failure may end the case: OCL_CALL says so, or nothing looks at its status.
func (x *translator) isChecked(call *node) bool {
	return x.calleeName(user(call)) == "utest_call" || x.isUnused(call)
}

func (x *translator) mustSucceed(call *node) {
	switch v := x.expr(call); {
	case v.isConstant() && isZero(v):
	case v.rep == errorType:
		x.emitf("utest.Call(%s, %v)", x.t(), v)
	default:
		x.emitf("utest.Assertf(%s, %v, %q)", x.t(), v.truth().not(), "the call failed")
	}
}

func (x *translator) openCLCall(n *node, name string, args []*node) (value, bool) {
	m := entryPoint.FindStringSubmatch(name)
	if m == nil {
		return value{}, false
	}
	name = m[1]
	effects := &x.fn.effects
	effects.launches = effects.launches || name == "clEnqueueNDRangeKernel" || name == "clEnqueueTask"
	effects.builds = effects.builds || name == "clBuildProgram" || name == "clCompileProgram"
	effects.readsBack = effects.readsBack || resultsCall.MatchString(name)
	x.unmapBeforeLaunch(n)
	if x.helperFor(n, name, args) {
		return x.succeeded(), true
	}
	if x.queryInto(n, name, args) || x.subGroupQuery(n, name, args) {
		return x.succeeded(), true
	}
	if t := x.typeOf(n); t.kind != intKind {
		return x.creation(name, args, t), true
	}
	err := x.bindingCall(name, args)
	if x.isUnused(n) && orderedCall.MatchString(name) {
		x.emitf("utest.Call(%s, %v)", x.t(), err)
		return x.succeeded(), true
	}
	if x.calleeName(user(n)) == "utest_call" || x.isUnused(n) {
		return err, true
	}
	return primaryf(statusType, "legacy.Status(%v)", err).cast(intType), true
}

func (x *translator) allNull(args []*node) bool {
	return !slices.ContainsFunc(args, func(n *node) bool {
		k, ok := x.constantInt(n)
		return (!ok || k != 0) && n.CastKind != "NullToPointer"
	})
}

// helperFor emits the helper that does what a call does, if there is one.
func (x *translator) helperFor(n *node, name string, args []*node) bool {
	if len(args) == 0 {
		return false
	}
	object, checked := x.external(args[0]), x.isChecked(n)
	switch {
	case name == "clReleaseKernel" && object == "kernel":
		x.emitf("utest.DestroyKernelKeepProgram(%s, true)", x.t())
	case name == "clReleaseProgram" && object == "program" && x.fn.state["program"].text == "":
		// The program is its group's.
	case name == "clReleaseMemObject":
		return x.releaseSlot(args[0])
	case name == "clCreateSampler":
		x.noteSampler(args)
		return false
	case name == "clSetKernelArg" && object == "kernel":
		return x.setArg(args[1:], checked)
	case !checked || object != "queue":
		return false
	case name == "clFinish" || name == "clFlush":
		x.emitf("utest.%s(%s)", name[2:], x.t())
	case name == "clEnqueueReadImage" || name == "clEnqueueWriteImage":
		return x.transferImage(name, args)
	default:
		return false
	}
	return true
}

func (x *translator) setArg(args []*node, checked bool) bool {
	pointer := uncast(args[2])
	if pointer.Opcode == "&" && x.slotOf(pointer.Inner[0], "buf") != nil {
		x.emitf("utest.SetArg(%s, %v, %v)", x.t(), x.size(args[0]), x.expr(pointer.Inner[0]))
		return true
	}
	if !checked {
		return false
	}
	index, p := x.size(args[0]), x.expr(args[2])
	argument, ok := x.pointedAt(p, args[1])
	switch {
	case p.null && !isHandleSize(args[1]):
		x.emitf("utest.SetArg(%s, %v, utest.LocalMemory(%v))", x.t(), index, x.size(args[1]))
	case p.null:
		x.emitf("utest.Call(%s, cl.SetKernelArgBytes(%[1]s.Kernel(), %v, %v, nil))", x.t(), index, x.size(args[1]))
	case ok:
		x.emitf("utest.SetArg(%s, %v, %v)", x.t(), index, argument)
	default:
		x.repeatable(args[1])
		x.emitf("utest.Call(%s, cl.SetKernelArgBytes(%[1]s.Kernel(), %v, %v, %v))", x.t(), index, x.size(args[1]),
			x.prefix(p.to(bytesType), args[1]))
	}
	return true
}

// isHandleSize reports whether a size is sizeof(cl_mem). With a null pointer, that means no buffer, and not local memory.
func isHandleSize(n *node) bool {
	return bare(n).Kind == "UnaryExprOrTypeTraitExpr" && bare(n).ArgType.QualType == "cl_mem"
}

// pointedAt returns the kernel argument that a pointer and a size stand for, if it is one value.
func (x *translator) pointedAt(p value, bytes *node) (value, bool) {
	size, _ := x.constantInt(bytes)
	object := p.target
	if object == nil && p.array != nil && p.array.rep.size == size {
		object = p.array
	} else if object == nil && p.first != nil && p.first.rep.size >= size {
		object = p.first
	}
	switch {
	case object == nil:
	case object.typ.kind == intKind && object.typ.size >= size && size&(size-1) == 0 && size > 0:
		// The low bytes of a wider integer, on the little-endian hosts that such a test ran on.
		t := integer(size, object.typ.signed)
		return object.cast(t).typedAs(t), true
	case object.typ.size == size && (object.typ.isObject() || object.typ.fitsDevice()):
		return object.typed(), true
	}
	return value{}, false
}

func (x *translator) transferImage(name string, args []*node) bool {
	s := x.slotOf(args[1], "buf")
	blocking, _ := x.constantInt(args[2])
	if s == nil || s.kind != imageSlot || blocking == 0 || !x.allNull(args[5:7]) || !x.allNull(args[8:]) {
		return false
	}
	image, data := x.expr(args[1]), x.expr(args[7]).to(pointerTo(s.elem))
	origin, region := x.expr(args[3]).to(pointerTo(sizeType)), x.expr(args[4]).to(pointerTo(sizeType))
	if name == "clEnqueueReadImage" {
		x.emitf("copy(%v, utest.ReadImageRegion(%s, %v, legacy.Triple(%v), legacy.Triple(%v)))", data, x.t(), image, origin, region)
	} else {
		x.emitf("utest.WriteImageRegion(%s, %v, legacy.Triple(%v), legacy.Triple(%v), %v)", x.t(), image, origin, region, data)
	}
	return true
}

// bindingCall returns the error of a call that returns a status.
func (x *translator) bindingCall(name string, args []*node) value {
	for _, method := range []string{"Release", "Retain"} {
		if strings.HasPrefix(name, "cl"+method) && len(args) == 1 && !strings.HasSuffix(name, "EXT") {
			if object := x.expr(args[0]).typed(); object.typ.isObject() {
				return primaryf(errorType, "%s.%s()", object.operand(primaryPrec), method)
			}
		}
	}
	if text, ok := x.typedCall(name, args); ok {
		return primary(text, errorType)
	}
	return primaryf(errorType, "legacy.Call(%s, %q, %s)", x.t(), name, x.rawArguments(args))
}

// creation translates a call that returns a handle or an address, and stores its status through its last argument.
func (x *translator) creation(name string, args []*node, t *ctype) value {
	if len(args) == 0 || strings.Contains(name, "SVM") || strings.Contains(name, "FunctionAddress") {
		giveUp("%s has no translation", name)
	}
	last, status := args[len(args)-1], "nil"
	args = args[:len(args)-1]
	must := x.external(last) == "utest_must_succeed"
	if !must {
		status = x.expr(last).to(singlePointerTo(statusType)).text
	}
	if text, ok := x.typedCall(name, args); ok && must {
		return x.called(t, "utest.Must(%s)", text)
	} else if ok {
		return x.called(t, "legacy.Created(%s).WithStatus(%s)", text, status)
	}
	if !must && status == "nil" {
		status = "new(cl.Status)"
	}
	mapping := func(args []*node) string {
		flags := sizeType.named("cl.MapFlags")
		return x.follow(recipe{"{0:v}, {1:v}, {2:b}, ", voidType}, args).text + x.expr(args[3]).to(flags).text
	}
	switch {
	case name == "clEnqueueMapBuffer":
		return x.called(bytesType, "legacy.MapRange(%s, %s, %s, %v, %v, %s)", x.t(), status, mapping(args),
			x.size(args[4]), x.size(args[5]), x.rawArguments(args[6:]))
	case name == "clEnqueueMapImage":
		return x.called(bytesType, "legacy.MapRegion(%s, %s, %s, %s, %s)", x.t(), status, mapping(args),
			x.follow(recipe{"{0:v}, {1:v}, {2:p}, {3:p}", voidType}, args[4:]), x.rawArguments(args[8:]))
	case !t.isObject():
		giveUp("%s has no translation", name)
	}
	return x.called(t, "legacy.Create[%v](%s, %q, %s, %s)", t, x.t(), name, status, x.rawArguments(args))
}

// rawArguments translates arguments for legacy.Call, which takes any integer and either form of pointer.
func (x *translator) rawArguments(args []*node) string {
	var texts []string
	for _, arg := range args {
		v := x.expr(arg)
		switch {
		case v.null:
			v.text = "nil"
		case v.typ.kind == funcKind:
			giveUp("a callback has no translation")
		case v.typ.kind == handleKind, v.isConstant() && v.typ.isNumber() && v.rep == nil && !fits(v.exact, intType):
			v = v.typed()
		case v.typ.kind == floatKind, v.rep != nil && v.rep.kind == pointerKind && !v.rep.elem.isPlain() && v.rep.elem.kind == recordKind:
			giveUp("a %v cannot be passed to the driver", v.typ)
		}
		texts = append(texts, v.text)
	}
	return strings.Join(texts, ", ")
}
