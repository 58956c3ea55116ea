package translate

import (
	"fmt"
	"regexp"
	"strconv"
)

// bindingCalls gives the arguments of each entry point's function in package cl. {N form} is C's argument N, or the
// arguments from N on; see bindingArgument. That of a call which creates something lacks the status.
var bindingCalls = map[string]string{
	"clFlush":  "{0 value}",
	"clFinish": "{0 value}",

	"clCreateCommandQueue": "{0 value}, {1 value}, {2 cl.QueueFlags}",
	"clCreateBuffer":       "{0 value}, {1 cl.MemFlag}, {2 size}, {3 bytes}",
	"clCreateSubBuffer":    "{0 value}, {1 cl.MemFlag}, {2 region}",
	"clCreateImage":        "{0 value}, {1 cl.MemFlag}, {2 object}, {3 object}, {4 bytes}",
	"clCreatePipe":         "{0 value}, {1 cl.MemFlag}, {2 size}, {3 size}{4 null}",
	"clCreateSampler":      "{0 value}, {1 truth}, {2 cl.AddressingMode}, {3 cl.FilterMode}",

	"clCreateProgramWithSource":         "{0 value}, {1 source}",
	"clCreateProgramWithBinary":         "{0 value}, {1 list}, {1 binary}",
	"clCreateProgramWithBuiltInKernels": "{0 value}, {1 list}, {3 text}",
	"clBuildProgram":                    "{0 value}, {1 list}, {3 text}, nil{4 null}",
	"clCompileProgram":                  "{0 value}, {1 list}, {3 text}, nil, nil{4 null}",
	"clLinkProgram":                     "{0 value}, {1 list}, {3 text}, {4 list}, nil{6 null}",
	"clCreateKernel":                    "{0 value}, {1 text}",

	"clCreateUserEvent":            "{0 value}",
	"clSetUserEventStatus":         "{0 value}, {1 cl.ExecutionStatus}",
	"clWaitForEvents":              "{0 each}",
	"clEnqueueMarkerWithWaitList":  "{0 value}, {1 events}",
	"clEnqueueBarrierWithWaitList": "{0 value}, {1 events}",

	"clEnqueueNDRangeKernel":  "{0 value}, {1 value}, {2 ranges}, {6 events}",
	"clEnqueueTask":           "{0 value}, {1 value}, {2 events}",
	"clEnqueueReadBuffer":     "{0 value}, {1 value}, {2 truth}, {3 size}, {4 sized}, {6 events}",
	"clEnqueueWriteBuffer":    "{0 value}, {1 value}, {2 truth}, {3 size}, {4 sized}, {6 events}",
	"clEnqueueCopyBuffer":     "{0 value}, {1 value}, {2 value}, {3 size}, {4 size}, {5 size}, {6 events}",
	"clEnqueueFillBuffer":     "{0 value}, {1 value}, {2 pattern}, {4 size}, {5 size}, {6 events}",
	"clEnqueueMapBuffer":      "{0 value}, {1 value}, {2 truth}, {3 cl.MapFlags}, {4 size}, {5 size}, {6 events}",
	"clEnqueueUnmapMemObject": "{0 value}, {1 value}, {2 slice}, {3 events}",

	"clEnqueueReadImage":         "{0 value}, {1 value}, {2 truth}, {3 triple}, {4 triple}, {5 size}, {6 size}, {7 slice}, {8 events}",
	"clEnqueueWriteImage":        "{0 value}, {1 value}, {2 truth}, {3 triple}, {4 triple}, {5 size}, {6 size}, {7 slice}, {8 events}",
	"clEnqueueFillImage":         "{0 value}, {1 value}, {2 colour}, {3 triple}, {4 triple}, {5 events}",
	"clEnqueueCopyImage":         "{0 value}, {1 value}, {2 value}, {3 triple}, {4 triple}, {5 triple}, {6 events}",
	"clEnqueueCopyImageToBuffer": "{0 value}, {1 value}, {2 value}, {3 triple}, {4 triple}, {5 size}, {6 events}",
	"clEnqueueCopyBufferToImage": "{0 value}, {1 value}, {2 value}, {3 size}, {4 triple}, {5 triple}, {6 events}",
}

var bindingPlaceholder = regexp.MustCompile(`\{(\d) ([\w.]+)\}`)

// typedCall returns the call of package cl's function for an entry point. It reports false if there is none, or if
// the arguments are some that the function cannot express, such as a count without a list.
func (x *translator) typedCall(name string, args []*node) (text string, ok bool) {
	ok = x.attempt(func() { text = x.typedCallText(name, args) })
	return text, ok
}

func (x *translator) typedCallText(name string, args []*node) string {
	switch {
	case queryObjects[name].format != "":
		return x.query(name, args)
	case name == "clSetKernelArg":
		return x.setKernelArg(args)
	case bindingCalls[name] == "":
		giveUp("package cl has no %s", name)
	}
	arguments := bindingPlaceholder.ReplaceAllStringFunc(bindingCalls[name], func(placeholder string) string {
		m := bindingPlaceholder.FindStringSubmatch(placeholder)
		first, _ := strconv.Atoi(m[1])
		return x.bindingArgument(m[2], args[first:])
	})
	return fmt.Sprintf("cl.%s(%s)", name[2:], arguments)
}

// bindingArgument translates the first few of some arguments to a form.
func (x *translator) bindingArgument(form string, args []*node) string {
	switch form {
	case "value":
		return x.handleOf(args[0]).text
	case "truth":
		return x.argument(args[0], 'b').text
	case "size":
		return x.size(args[0]).text
	case "text":
		return x.argument(args[0], 's').text
	case "object":
		return x.deref(x.expr(args[0])).text
	case "bytes":
		return x.expr(args[0]).to(bytesType).text
	case "slice":
		return asSlice(x.pointer(args[0])).text
	case "sized": // a size in bytes, and a pointer
		return x.memory(x.pointer(args[1]), args[0]).text
	case "pattern": // the same, the other way round
		return x.memory(x.pointer(args[0]), args[1]).text
	case "list": // a count, and a pointer
		return x.list(args[0], args[1])
	case "each":
		return x.variadic(args[0], args[1])
	case "events": // a wait list, and the place for an event
		return x.list(args[0], args[1]) + ", " + x.argument(args[2], 'p').text
	case "triple":
		return fmt.Sprintf("legacy.Triple(%v)", x.pointer(args[0]).to(pointerTo(sizeType)))
	case "ranges": // the number of dimensions, the offset, the global size and the local size
		return fmt.Sprintf("%s, %s, %s", x.sizes(args[1], args[0]), x.sizes(args[2], args[0]), x.sizes(args[3], args[0]))
	case "region":
		return x.subBufferRegion(args[0], args[1])
	case "colour":
		return x.fillColour(args[0])
	case "source":
		return x.programSource(args[0], args[1], args[2])
	case "binary":
		return x.programBinary(args[0], args[2], args[3], args[4])
	case "null": // all the rest, for which the function has no parameter
		if !x.allNull(args) {
			giveUp("package cl cannot pass these arguments")
		}
		return ""
	}
	return x.expr(args[0]).to(sizeType.named(form)).text
}

// handleOf translates a handle, which if it is null takes its type from the parameter.
func (x *translator) handleOf(n *node) value {
	v := x.expr(n)
	return v.to(v.typ)
}

// pointer translates a pointer that is not null.
func (x *translator) pointer(n *node) value {
	p := x.expr(n)
	if p.null {
		giveUp("it uses a null pointer")
	}
	return p
}

func (x *translator) isOne(n *node) bool {
	count, _ := x.constantInt(n)
	return count == 1
}

func (x *translator) list(count, pointer *node) string {
	if x.allNull([]*node{count, pointer}) {
		return "nil"
	}
	if x.allNull([]*node{count}) {
		giveUp("a list has no count")
	}
	p := x.pointer(pointer)
	if (p.target != nil || p.first != nil) && x.isOne(count) {
		item := x.pointee(p)
		return fmt.Sprintf("[]%v{%v}", item.typ, item.typed())
	}
	if n, _ := x.constantInt(count); p.array != nil && n == p.array.rep.n {
		return p.text
	}
	return fmt.Sprintf("%s[:%v]", indexable(elements(p)), x.size(count))
}

func (x *translator) variadic(count, pointer *node) string {
	if x.isOne(count) {
		return x.pointee(x.pointer(pointer)).text
	}
	return x.list(count, pointer) + "..."
}

func (x *translator) sizes(pointer, dimensions *node) string {
	x.repeatable(dimensions)
	if count, ok := x.constantInt(dimensions); ok && (count < 1 || count > 3) {
		giveUp("a launch has %d dimensions", count)
	}
	if pointer.CastKind == "NullToPointer" {
		return "nil"
	}
	p := x.pointer(pointer)
	if p.target != nil && x.isOne(dimensions) {
		return fmt.Sprintf("[]int{%v}", p.target.cast(goInt).to(goInt))
	}
	p = elements(p)
	text := fmt.Sprintf("%s[:%v]", indexable(p), x.size(dimensions))
	if same(p.rep.elem, goInt) {
		return text
	}
	return "legacy.Sizes(" + text + ")"
}

func (x *translator) subBufferRegion(kind, pointer *node) string {
	const createTypeRegion = 0x1220
	region := x.pointer(pointer).target
	if k, _ := x.constantInt(kind); k != createTypeRegion || region == nil || region.rep.kind != recordKind {
		giveUp("a sub-buffer has no region")
	}
	return fmt.Sprintf("int(%s.origin), int(%[1]s.size)", region.receiver())
}

func (x *translator) fillColour(pointer *node) string {
	array := x.pointer(pointer).array
	if array == nil || array.rep.n != 4 || !array.rep.elem.isNumber() || array.rep.elem.size != 4 {
		giveUp("a colour is not an array of four")
	}
	return array.text
}

func (x *translator) programSource(count, texts, lengths *node) string {
	if !x.isOne(count) {
		giveUp("a program has several texts")
	}
	text := x.deref(x.pointer(texts)).to(stringType)
	if lengths.CastKind == "NullToPointer" {
		return text.text
	}
	return fmt.Sprintf("legacy.Prefix(%v, %v)", text, x.deref(x.pointer(lengths)).to(sizeType))
}

func (x *translator) programBinary(count, lengths, binaries, statuses *node) string {
	if !x.isOne(count) {
		giveUp("a program has several binaries")
	}
	binary, length := x.deref(x.pointer(binaries)).to(bytesType), x.deref(x.pointer(lengths))
	return fmt.Sprintf("[][]byte{%s[:%v]}, %v", indexable(binary), length, x.expr(statuses).to(pointerTo(statusType)))
}

func (x *translator) setKernelArg(args []*node) string {
	target := fmt.Sprintf("%v, %v", x.handleOf(args[0]), x.size(args[1]))
	p := x.expr(args[3])
	if argument, ok := x.pointedAt(p, args[2]); ok {
		return fmt.Sprintf("cl.SetKernelArg(%s, %v)", target, argument)
	}
	x.repeatable(args[2])
	if !p.null {
		p = x.prefix(p.to(bytesType), args[2])
	}
	return fmt.Sprintf("cl.SetKernelArgBytes(%s, %v, %v)", target, x.size(args[2]), p)
}
