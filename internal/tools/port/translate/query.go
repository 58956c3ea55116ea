package translate

import (
	"fmt"
	"strings"
)

// queryObjects gives, for each clGet…Info, the type that package cl asks and how it is made from the leading arguments.
var queryObjects = map[string]struct{ name, format string }{
	"clGetPlatformInfo": {"Platform", "%v"}, "clGetDeviceInfo": {"Device", "%v"}, "clGetContextInfo": {"Context", "%v"},
	"clGetCommandQueueInfo": {"Queue", "%v"}, "clGetMemObjectInfo": {"Mem", "%v"}, "clGetSamplerInfo": {"Sampler", "%v"},
	"clGetProgramInfo": {"Program", "%v"}, "clGetKernelInfo": {"Kernel", "%v"}, "clGetEventInfo": {"Event", "%v"},

	"clGetImageInfo":           {"Image", "cl.Image(%v)"},
	"clGetPipeInfo":            {"Pipe", "cl.Pipe(%v)"},
	"clGetEventProfilingInfo":  {"Profiling", "cl.Profiling(%v)"},
	"clGetProgramBuildInfo":    {"ProgramBuild", "cl.ProgramBuild{Program: %v, Device: %v}"},
	"clGetKernelArgInfo":       {"KernelArg", "cl.KernelArg{Kernel: %v, Index: %v}"},
	"clGetKernelWorkGroupInfo": {"KernelWorkGroup", "cl.KernelWorkGroup{Kernel: %v, Device: %v}"},
}

// queryOf translates what a clGet…Info asks about, and what it asks. It returns the three arguments that remain.
func (x *translator) queryOf(name string, args []*node) (object string, query value, rest []*node) {
	kind := queryObjects[name]
	count := strings.Count(kind.format, "%v")
	var parts []any
	for _, arg := range args[:count] {
		if x.typeOf(arg).kind == intKind {
			parts = append(parts, x.size(arg))
		} else {
			parts = append(parts, x.expr(arg).typed())
		}
	}
	query = x.expr(args[count])
	if prefix := "cl.Query[cl." + kind.name + ","; query.rep == nil || !strings.HasPrefix(query.rep.name, prefix) {
		query = query.to(uintType).converted(uintType.named(prefix + " []byte]"))
	}
	return fmt.Sprintf(kind.format, parts...), query, args[count+1:]
}

func (x *translator) query(name string, args []*node) string {
	object, query, rest := x.queryOf(name, args)
	answer := "[]byte(nil)"
	if !x.allNull(rest[:2]) {
		slice := x.memory(x.pointer(rest[1]), rest[0])
		if !slice.rep.elem.isPlain() {
			giveUp("the answer holds pointers")
		}
		answer = slice.text
	}
	return fmt.Sprintf("legacy.Info(%s, %v, %s, %v)", object, query, answer, x.argument(rest[2], 'p'))
}

// queryInto emits a query for one number as an assignment, if that is all that the test takes from the call.
func (x *translator) queryInto(call *node, name string, args []*node) bool {
	if queryObjects[name].format == "" || !x.isChecked(call) || !x.allNull(args[len(args)-1:]) {
		return false
	}
	return x.attempt(func() {
		object, query, rest := x.queryOf(name, args)
		size, _ := x.constantInt(rest[0])
		target, answer := x.expr(rest[1]).target, x.Framework.answerType(query.text)
		if target == nil || answer == nil || target.typ.kind != intKind || target.typ.size != size || answer.size != size {
			giveUp("the answer is not one number")
		}
		x.store(*target, primaryf(answer, "utest.Must(cl.Info(%s, %v))", object, query))
	})
}

var subGroupQueries = map[int]string{0x2033: "cl.KernelMaxSubGroupSizeForNDRange", 0x2034: "cl.KernelSubGroupCountForNDRange"}

// subGroupQuery does the same for the extension's query about the sub-groups of a local size.
func (x *translator) subGroupQuery(call *node, name string, args []*node) bool {
	if name != "clGetKernelSubGroupInfoKHR" || !x.isChecked(call) || x.external(args[1]) != "device" || !x.allNull(args[7:]) {
		return false
	}
	return x.attempt(func() {
		query, _ := x.constantInt(args[2])
		size, _ := x.constantInt(args[5])
		local, target := x.memory(x.pointer(args[4]), args[3]), x.expr(args[6]).target
		if subGroupQueries[query] == "" || !same(local.rep.elem, goInt) || target == nil || !same(target.typ, sizeType) || size != sizeType.size {
			giveUp("the question is not a local size, or the answer is not one size")
		}
		x.store(*target, primaryf(sizeType, "legacy.SubGroupInfo(%s, %v, %s, %v)", x.t(), x.handleOf(args[0]), subGroupQueries[query], local))
	})
}
