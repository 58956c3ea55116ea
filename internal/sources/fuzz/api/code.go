package api

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// Code is a kernel. Each work-item hashes its IDs and something of every argument, and puts the hash in the output. So an
// argument that is stale, or is another's, changes what a later step reads.
type Code struct {
	Output Param   `json:",omitzero"` // a global, an image or a printf
	Params []Param `json:",omitempty"`
}

// A Param is a parameter of a kernel, or two that belong together.
type Param struct {
	Kind ParamKind `json:",omitempty"`
	// A value has so many lanes, each of some bytes. Those of a struct are its array's. A printf has a field of Lanes
	// characters.
	Lane, Lanes int              `json:",omitempty"`
	Image       cl.MemObjectType `json:",omitempty"`
}

// A ParamKind is a construct.
type ParamKind string

const (
	globalParam   ParamKind = ""
	valueParam    ParamKind = "value"
	structParam   ParamKind = "struct"
	constantParam ParamKind = "constant"
	localParam    ParamKind = "local"    // with the number of its words
	indirectParam ParamKind = "indirect" // the address of shared virtual memory, as a number
	imageParam    ParamKind = "image"
	sampledParam  ParamKind = "sampled" // a 2D image, with a sampler
	printfParam   ParamKind = "printf"
)

func (p Param) typeName() string {
	switch p.Kind {
	case globalParam:
		return "global"
	case valueParam:
		scalar := map[int]string{1: "uchar", 2: "ushort", 4: "uint", 8: "ulong"}[p.Lane]
		return scalar + lo.Ternary(p.Lanes > 1, fmt.Sprint(p.Lanes), "")
	case structParam, printfParam:
		return fmt.Sprint(p.Kind, p.Lanes)
	case imageParam:
		return "image" + typeName(p.Image) + "_t"
	}
	return string(p.Kind)
}

func (code Code) String() string {
	return code.Output.typeName() + "(" + strings.Join(lo.Map(code.Params, func(p Param, _ int) string { return p.typeName() }), ",") + ")"
}

func (code Code) count(kinds ...ParamKind) int {
	return lo.CountBy(code.Params, func(p Param) bool { return lo.Contains(kinds, p.Kind) })
}

// argumentCount counts the parameters as OpenCL does.
func (code Code) argumentCount() int {
	return lo.Ternary(code.Output.Kind == printfParam, 1, 2) + len(code.Params) + code.count(localParam, sampledParam)
}

// fits reports whether a device must take the kernel.
func (code Code) fits(l Limits) bool {
	size := 32 // the output, and the place
	for _, p := range code.Params {
		switch p.Kind {
		case valueParam:
			size = roundUp(size, p.Lane*p.Lanes) + p.Lane*p.Lanes
		case structParam:
			size = roundUp(size, 8) + p.Lane*p.Lanes
		case localParam, sampledParam:
			size = roundUp(size, 8) + 16
		default:
			size = roundUp(size, 8) + 8
		}
		if p.Lane == 8 && !l.Int64 || p.Kind == indirectParam && (l.SVM == 0 || !l.Int64) {
			return false
		}
	}
	switch output := code.Output; {
	case output.Kind == imageParam && (len(l.Images) == 0 || output.Image == cl.MemObjectImage3D && !l.Writes3D):
		return false
	case output.Kind == printfParam && l.Printing == 0:
		return false
	}
	return l.Compiler && size <= l.Parameters && code.count(constantParam) <= l.ConstantArgs/2 &&
		code.count(imageParam, sampledParam) <= l.ImageArgs && code.count(sampledParam) <= l.Samplers
}

// usesCode notes the constructs of a kernel's code.
func (c *call) usesCode(code Code) {
	require(code.fits(c.m.Limits))
	c.noteCount("parameters", len(code.Params))
	if code.Output.Kind != globalParam {
		c.note(string(code.Output.Kind) + "-output")
	}
	for _, p := range append([]Param{code.Output}, code.Params...) {
		if p.Kind == imageParam {
			c.note("kernel-image" + typeName(p.Image))
		}
	}
	for _, p := range code.Params {
		c.note(lo.CoalesceOrEmpty(string(p.Kind), "global") + "-argument")
	}
}

// coordinates returns those of the pixel n of an image, counted along its rows and round again.
func coordinates(t cl.MemObjectType, image, n string) string {
	width, height := "get_image_width("+image+")", "get_image_height("+image+")"
	layers := "(uint)get_image_array_size(" + image + ")"
	x := n + " % " + width
	switch t {
	case cl.MemObjectImage1DArray:
		return fmt.Sprintf("(int2)(%s, %s / %s %% %s)", x, n, width, layers)
	case cl.MemObjectImage2D:
		return fmt.Sprintf("(int2)(%s, %s / %s %% %s)", x, n, width, height)
	case cl.MemObjectImage3D:
		layers = "get_image_depth(" + image + ")"
		fallthrough
	case cl.MemObjectImage2DArray:
		return fmt.Sprintf("(int4)(%s, %[2]s / %[3]s %% %[4]s, %[2]s / %[3]s / %[4]s %% %[5]s, 0)", x, n, width, height, layers)
	}
	return "(int)(" + x + ")"
}

// kernelText is a kernel's text while it is written.
type kernelText struct {
	before, params, stores, statements []string
}

func (t *kernelText) hash(format string, args ...any) {
	t.statements = append(t.statements, "h = h * 31 + ("+fmt.Sprintf(format, args...)+");")
}

func (t *kernelText) add(p Param, index int) {
	name := fmt.Sprint("a", index)
	declare := func(format string) { t.params = append(t.params, strings.ReplaceAll(format, "$", name)) }
	switch p.Kind {
	case globalParam, constantParam:
		declare(lo.Ternary(p.Kind == globalParam, "global const", "constant") + " uint *$")
		t.hash("%s ? %[1]s[j] : 0", name)
	case indirectParam:
		declare("ulong $")
		t.hash("((global const uint *)%s)[j]", name)
	case valueParam:
		declare(p.typeName() + " $")
		for i := range p.Lanes {
			lane := name + lo.Ternary(p.Lanes > 1, fmt.Sprintf(".s%x", i), "")
			t.hash(lo.Ternary(p.Lane == 8, "(uint)%s + (uint)(%[1]s >> 32)", "%s"), lane)
		}
	case structParam:
		t.before = append(t.before, fmt.Sprintf("struct %s { uint words[%d]; };", name, p.Lanes))
		declare("struct $ $")
		t.statements = append(t.statements, fmt.Sprintf("for (int k = 0; k < %d; k++) h = h * 31 + %s.words[k];", p.Lanes, name))
	case localParam:
		declare("local uint *$, uint $_words")
		t.stores = append(t.stores, fmt.Sprintf("for (uint k = item; k < %s_words; k += items) %[1]s[k] = k * 7 + %d;", name, index))
		t.hash("%s[i %% %[1]s_words] + %[1]s[%[1]s_words - 1]", name)
	case imageParam:
		declare("read_only " + p.typeName() + " $")
		t.hash("sum(read_imageui(%s, %s))", name, coordinates(p.Image, name, "j"))
	case sampledParam:
		declare("read_only image2d_t $, sampler_t $_sampler")
		t.hash("sum(read_imageui(%s, %[1]s_sampler, (float2)(i %% 8 * 0.5f - 1.25f, i / 8 %% 4 * 0.5f - 0.25f)))", name)
	}
}

// The bits of the lane y of a kernel's parameter place. Its x is the first word or pixel of the output, and a work-item
// reads the inputs at z + i % w.
const (
	hashesLocalSize = 1 << iota
	addsToOutput
)

// source returns the kernel's text. salt is an expression that tells one program from another.
func (code Code) source(name, salt string) string {
	var t kernelText
	var output string
	switch out := code.Output; out.Kind {
	case globalParam:
		t.params = []string{"global uint *out"}
		output = "global uint *word = out + place.x + i;\n  *word = place.y & 2 ? *word * 3 + h : h;"
	case imageParam:
		t.params = []string{"write_only " + out.typeName() + " out"}
		output = "write_imageui(out, " + coordinates(out.Image, "out", "(place.x + i)") + ", convert_uint4(as_uchar4(h)));"
		if out.Image == cl.MemObjectImage3D {
			t.before = []string{"#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable"}
		}
	case printfParam:
		output = fmt.Sprintf(`printf("<%%u %%0%du>\n", i, h);`, max(1, out.Lanes))
	}
	t.params = append(t.params, "uint4 place")
	for i, p := range code.Params {
		t.add(p, i)
	}
	if code.count(imageParam, sampledParam) > 0 {
		t.before = append(t.before, "uint sum(uint4 p) { return p.x + 3 * p.y + 5 * p.z + 7 * p.w; }")
	}
	body := []string{
		"uint i = 0, h = " + salt + " + get_work_dim();",
		"for (int d = 2; d >= 0; d--) {",
		"  i = i * get_global_size(d) + get_global_id(d) - get_global_offset(d);",
		"  h = h * 31 + get_global_id(d) + (place.y & 1) * 1000 * get_local_size(d);",
		"}",
		"uint j = place.z + i % place.w;",
	}
	if len(t.stores) > 0 {
		body = append(body,
			"uint item = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);",
			"uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);")
		body = append(append(body, t.stores...), "barrier(CLK_LOCAL_MEM_FENCE);")
	}
	body = append(append(body, t.statements...), output)
	head := fmt.Sprintf("kernel void %s(%s) {", name, strings.Join(t.params, ", "))
	return strings.Join(append(t.before, head), "\n") + "\n  " + strings.Join(body, "\n  ") + "\n}\n"
}
