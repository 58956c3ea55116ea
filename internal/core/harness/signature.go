package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// A driver checks only the size of an argument, so an argument of the wrong type gives wrong values or a crash. This
// file holds each against the kernel's signature. A driver need not keep that without -cl-kernel-arg-info, so it comes
// from a second build, and the program under test stays as it is.

// An ArgumentClass is what sort of thing a kernel's argument is. Its text is for messages.
type ArgumentClass string

// The classes.
const (
	MemoryArgument  ArgumentClass = "a buffer" // or shared virtual memory
	LocalArgument   ArgumentClass = "local memory"
	ImageArgument   ArgumentClass = "an image"
	SamplerArgument ArgumentClass = "a sampler"
	ValueArgument   ArgumentClass = "a value"
)

// An Argument describes what a case gives to a kernel. The zero value suits any parameter.
type Argument struct {
	Class  ArgumentClass
	Layout *cltype.Layout // of a value, or of a buffer's elements; may be nil
}

// ArgumentOf returns the argument that a handle is, if a helper made its object.
func (c *Case) ArgumentOf(m cl.Mem) (a Argument) {
	c.update(func() {
		if i := slices.IndexFunc(c.buffers, func(b *Buffer) bool { return b.Mem == m }); i >= 0 {
			a = Argument{MemoryArgument, c.buffers[i].Layout}
		} else if m != 0 && slices.ContainsFunc(c.images, func(image *Image) bool { return image.Mem == m }) {
			a = Argument{Class: ImageArgument}
		}
	})
	return a
}

// A parameter is one of a kernel's, as the driver describes it.
type parameter struct {
	name, typeName string
	space          cl.AddressQualifier
	class          ArgumentClass // empty for one that no helper's argument suits, such as a pipe
}

func (p parameter) String() string {
	base, isPointer := strings.CutSuffix(p.typeName, "*")
	if !isPointer {
		return p.typeName + " " + p.name
	}
	spaces := map[cl.AddressQualifier]string{
		cl.KernelArgAddressGlobal: "global", cl.KernelArgAddressConstant: "constant", cl.KernelArgAddressLocal: "local",
	}
	return fmt.Sprintf("%s %s *%s", spaces[p.space], base, p.name)
}

// CheckArgument warns of an argument that does not suit its parameter. describe is called only if the case gets warnings.
func (c *Case) CheckArgument(kernel cl.Kernel, index int, describe func() Argument) {
	if !c.warns() {
		return
	}
	name, parameters := c.signature(kernel)
	if index < 0 || index >= len(parameters) {
		return
	}
	p, a := parameters[index], describe()
	if wanted := p.wanted(a); wanted != "" {
		c.Warnf("argument %d of kernel %s is %s, and %q takes %s", index, name, a.text(), p, wanted)
	}
}

// wanted returns what a parameter takes, or "" if an argument suits it.
func (p parameter) wanted(a Argument) string {
	if p.class == "" || a.Class == "" {
		return ""
	}
	takes := Argument{Class: p.class}
	// A struct or a typedef has only its name here.
	typ, isKnown := cltype.Named(strings.TrimSuffix(p.typeName, "*"))
	if isKnown && p.class == ValueArgument {
		takes.Layout = typ.Layout()
	} else if isKnown && p.class == MemoryArgument {
		takes.Layout = typ.Kind.Vector(1).Layout() // a kernel may read any number of lanes at a time
	}
	if a.Class == SamplerArgument && !isKnown && p.class == ValueArgument {
		return "" // the type may be another name for sampler_t
	}
	if a.Class != p.class {
		return takes.text()
	}
	if takes.Layout == nil || a.Layout == nil {
		return ""
	}
	differs := func(lane cltype.Lane) bool { return !sameBits(lane.Kind, typ.Kind) }
	if slices.ContainsFunc(a.Layout.Lanes, differs) || p.class == ValueArgument && a.Layout.Size != typ.Size() {
		return takes.text()
	}
	return ""
}

// sameBits reports whether one kind may stand for another. C converts freely between signed and unsigned, and hosts
// keep a half in 16 bits of an integer.
func sameBits(a, b cltype.Kind) bool {
	isFloat := func(k cltype.Kind) bool { return k.IsFloat() && k != cltype.Half }
	return a.Size() == b.Size() && isFloat(a) == isFloat(b)
}

// text describes an argument by Go's types, which are what its author must change.
func (a Argument) text() string {
	if a.Layout == nil || len(a.Layout.Lanes) == 0 {
		return string(a.Class)
	}
	names := lo.Uniq(lo.Map(a.Layout.Lanes, func(lane cltype.Lane, _ int) string { return goName(lane.Kind) }))
	lanes := strings.Join(names, " and ")
	switch {
	case a.Class == MemoryArgument:
		return "a buffer of " + lanes
	case len(a.Layout.Lanes) > 1:
		return fmt.Sprintf("%d lanes of %s", len(a.Layout.Lanes), lanes)
	}
	return "one " + lanes
}

func goName(k cltype.Kind) string {
	switch {
	case k == cltype.Half:
		return "cl.Half"
	case k.IsFloat():
		return fmt.Sprint("float", 8*k.Size())
	case k.IsSigned():
		return fmt.Sprint("int", 8*k.Size())
	}
	return fmt.Sprint("uint", 8*k.Size())
}

// signature returns the name and the parameters of a kernel that CreateKernel made. It returns none if the driver cannot
// give them, which is for the cases of that query to report.
func (c *Case) signature(kernel cl.Kernel) (name string, parameters []parameter) {
	key := locked(c, func() programKey { return c.created[kernel] })
	if key.text == "" || c.session.Caps.Version < cl.MakeVersion(1, 2) {
		return "", nil
	}
	kernels := locked(c, func() map[string][]parameter { return c.session.signatures[key] })
	if kernels == nil {
		kernels = c.readSignatures(key)
		c.update(func() { c.session.signatures[key] = kernels })
	}
	name, _ = cl.Info(kernel, cl.KernelFunctionName)
	return name, kernels[name]
}

func (c *Case) readSignatures(key programKey) map[string][]parameter {
	signatures := map[string][]parameter{}
	// The compiler has printed its warnings once already.
	program, err := c.buildAside(key.text, c.withRunOptions(key.options)+" -w -cl-kernel-arg-info")
	if err != nil {
		return signatures
	}
	kernels, _ := cl.CreateKernelsInProgram(program)
	for _, kernel := range kernels {
		c.Own(kernel)
		name, _ := cl.Info(kernel, cl.KernelFunctionName)
		count, _ := cl.Info(kernel, cl.KernelNumArgs)
		for i := range int(count) {
			signatures[name] = append(signatures[name], readParameter(cl.KernelArg{Kernel: kernel, Index: i}))
		}
	}
	return signatures
}

func readParameter(arg cl.KernelArg) (p parameter) {
	p.name, _ = cl.Info(arg, cl.KernelArgName)
	p.typeName, _ = cl.Info(arg, cl.KernelArgTypeName)
	p.space, _ = cl.Info(arg, cl.KernelArgAddressQualifier)
	qualifiers, _ := cl.Info(arg, cl.KernelArgTypeQualifier)
	access, _ := cl.Info(arg, cl.KernelArgAccessQualifier)
	switch {
	case p.typeName == "", p.typeName == "queue_t", qualifiers&cl.KernelArgTypePipe != 0:
	case access != 0 && access != cl.KernelArgAccessNone:
		p.class = ImageArgument
	case p.typeName == "sampler_t":
		p.class = SamplerArgument
	case p.space == cl.KernelArgAddressLocal:
		p.class = LocalArgument
	case p.space == cl.KernelArgAddressGlobal || p.space == cl.KernelArgAddressConstant:
		p.class = MemoryArgument
	case p.space == cl.KernelArgAddressPrivate:
		p.class = ValueArgument
	}
	return p
}
