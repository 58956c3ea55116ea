package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/utest/cl"
)

// A program has one kernel that is launched, whose hashes begin from a salt. Its source, its options, its headers and the
// units that it is linked with each add to that.
type program struct {
	reference
	code       Code
	name       string // of that kernel
	others     int    // how many kernels it has besides
	source     string // empty unless it is made from one
	sourceSalt uint32

	built    bool
	options  string
	salt     uint32
	kernels  int // that the sequence holds
	launches bitset
}

type kernel struct {
	reference
	program  *program
	code     Code
	salt     uint32
	settings []setting // nil until it has any
	indirect []*view   // what it has declared with clSetKernelExecInfo

	largestGroup int // in a run, once it is known
}

// buildWork stands for the time of a build, in bytes moved.
const buildWork = 1 << 20

const zeroTerminated Form = "zero-terminated" // the strings of a source have no lengths

// planProgram makes a program from Count strings. The source begins with a comment of Size[0] bytes and with Size[1]
// other kernels, so that two programs may differ only far from their start. Its kernel's name has Size[2] letters.
func planProgram(c *call) {
	c.usesCode(c.Code)
	p := &program{code: c.Code, name: "k" + strings.Repeat("e", c.Size[2]), others: c.Size[1], sourceSalt: uint32(c.Value + c.repetition)}
	var text strings.Builder
	text.WriteString(strings.Repeat("// of no importance\n", c.Size[0]/20))
	for i := range p.others {
		fmt.Fprintf(&text, "kernel void other%d(global uint *out) { *out = %[1]d; }\n", i)
	}
	text.WriteString("#ifdef LINKED\n#include \"all.h\"\n#else\n#define LINKED_SALT 0\n#endif\n")
	p.source = text.String() + c.Code.source(p.name, fmt.Sprintf("%du + OPTION_SALT + LINKED_SALT", p.sourceSalt))
	pieces := lo.ChunkString(p.source, max(1, len(p.source)/max(1, c.Count)+1))
	c.noteBytes("source", len(p.source))
	c.noteCount("strings", c.Count)
	c.noteCount("kernels", p.others+1)
	c.noteCount("name", len(p.name))
	c.work += len(p.source)
	c.makes(p, "Program")
	c.run = func(r *runner) { p.handle = r.createProgram(c.has(zeroTerminated), pieces...) }
}

// lendStrings is lend for a list of strings. Unless they are to end in a zero, garbage follows each.
func (r *runner) lendStrings(zeroTerminated bool, texts ...string) (list, lengths cl.Arg) {
	var pointers []*byte
	for _, text := range texts {
		data := []byte(text + lo.Ternary(zeroTerminated, "\x00", "@\x00"))
		r.lent, pointers = append(r.lent, data), append(pointers, &data[0])
	}
	if !zeroTerminated {
		lengths = lend(r, lo.Map(texts, func(text string, _ int) int { return len(text) })...)
	}
	return cl.Slice(pointers), lengths
}

func (r *runner) createProgram(zeroTerminated bool, texts ...string) uintptr {
	list, lengths := r.lendStrings(zeroTerminated, texts...)
	return r.create("clCreateProgramWithSource", cl.Word(r.context), cl.Word(len(texts)), list, lengths)
}

// rebuilds plans a build or a compilation of a program, and returns its options. Count macros come before the one that
// has Value.
func (c *call) rebuilds(p *program) (options string, salt uint32) {
	require(p.source != "" && p.kernels == 0 && p.launches.without(c.m.done).isEmpty())
	if p.options != "" {
		c.note("rebuild")
	}
	if !p.launches.isEmpty() {
		c.note("after-launch")
	}
	c.noteCount("options", c.Count+1)
	for i := range c.Count {
		options += fmt.Sprintf("-D UNUSED_%d=%[1]d ", i)
	}
	optionSalt := uint32(c.Value+c.repetition) << 8
	c.work += buildWork
	return options + fmt.Sprintf("-D OPTION_SALT=%du", optionSalt), p.sourceSalt + optionSalt
}

func planBuild(c *call) {
	p := find[*program](c.m, c.On)
	options, salt := c.rebuilds(p)
	c.then(func() { p.built, p.options, p.salt = true, options, salt })
	c.run = func(r *runner) { r.build(p, options) }
}

func (r *runner) build(p *program, options string) {
	handle, devices := cl.Program(p.handle), []cl.Device{r.device}
	if !r.now.has(withCallback) {
		r.must(cl.BuildProgram(handle, devices, options, nil))
		return
	}
	b := r.expectCallback(ofBuild)
	r.must(cl.BuildProgram(handle, devices, options, func(cl.Program) { close(b.called) }))
	// If the build goes on after the call, it may be slow.
	onDevice := cl.ProgramBuild{Program: handle, Device: r.device}
	r.await(b, lo.Ternary(ask(r, onDevice, cl.ProgramBuildStatus) == cl.BuildInProgress, registry.DefaultTimeout, patience))
	expect(r, onDevice, cl.ProgramBuildStatus, cl.BuildSuccess)
}

const throughLibrary Form = "through-library"

// planLink compiles From with Size[0] headers, and links it with Size[1] other units, into a new program.
func planLink(c *call) {
	from := find[*program](c.m, c.From)
	options, salt := c.rebuilds(from)
	require(c.m.Linker && (c.Size[1] > 0 || !c.has(throughLibrary)))
	require(c.m.mayRelease()) // the headers and the units
	c.noteCount("headers", c.Size[0])
	c.noteCount("units", c.Size[1]+1)
	c.work += c.Size[1] * buildWork

	headers, sum := [][2]string{{"all.h", ""}}, "0"
	var units []string
	for i := range c.Size[0] {
		value := uint32(c.ID)/mostRepetitions + uint32(i)
		headers = append(headers, [2]string{fmt.Sprint("part", i, ".h"), fmt.Sprintf("#define HEADER%d %du\n", i, value)})
		headers[0][1] += fmt.Sprintf("#include \"part%d.h\"\n", i)
		sum, salt = fmt.Sprint(sum, " + HEADER", i), salt+value
	}
	for i := range c.Size[1] {
		value := uint32(c.ID) + uint32(i)
		units = append(units, fmt.Sprintf("uint unit%d(void) { return %du; }\n", i, value))
		headers[0][1] += fmt.Sprintf("uint unit%d(void);\n", i)
		sum, salt = fmt.Sprint(sum, " + unit", i, "()"), salt+value
	}
	headers[0][1] += "#define LINKED_SALT (" + sum + ")\n"

	p := &program{code: from.code, name: from.name, others: from.others, built: true, salt: salt}
	c.makes(p, "Program")
	options += " -D LINKED"
	c.then(func() { from.built, from.options = false, options })
	c.run = func(r *runner) { r.link(p, from, options, headers, units) }
}

func (r *runner) link(p, from *program, options string, headers [][2]string, units []string) {
	devices := []cl.Device{r.device}
	var made []cl.Program
	defer func() {
		for _, program := range made {
			r.c.ReportCleanupError(program.Release())
		}
	}()
	create := func(text string) cl.Program {
		made = append(made, cl.Program(r.createProgram(false, text)))
		return made[len(made)-1]
	}
	embedded := lo.Map(headers, func(h [2]string, _ int) cl.Header { return cl.Header{Name: h[0], Program: create(h[1])} })
	r.must(cl.CompileProgram(cl.Program(from.handle), devices, options, embedded, nil))
	var inputs []cl.Program
	for i, text := range units {
		inputs = append(inputs, create(text))
		r.must(cl.CompileProgram(inputs[i], devices, "", nil, nil))
	}
	if r.now.has(throughLibrary) {
		library, err := cl.LinkProgram(r.context, devices, "-create-library", inputs, nil)
		r.must(err)
		made, inputs = append(made, library), []cl.Program{library}
	}
	linked, err := cl.LinkProgram(r.context, devices, "", slices.Insert(inputs, 0, cl.Program(from.handle)), nil)
	p.handle = uintptr(linked)
	r.must(err)
}

// planReload makes a program from the binary of From, and builds it.
func planReload(c *call) {
	from := find[*program](c.m, c.From)
	require(from.built)
	p := &program{code: from.code, name: from.name, others: from.others, built: true, salt: from.salt}
	c.work += (1 + from.others) * buildWork // a driver may generate the code of every kernel
	c.makes(p, "Program")
	c.run = func(r *runner) {
		binaries, err := cl.GetProgramBinaries(cl.Program(from.handle))
		r.must(err)
		if len(binaries) != 1 || len(binaries[0]) == 0 {
			r.wrong(c, "the binaries", "none, or several", "one")
			r.stopIfFailed()
		}
		list, lengths := r.lendStrings(false, string(binaries[0]))
		p.handle = r.create("clCreateProgramWithBinary", cl.Word(r.context), cl.Word(1), lend(r, r.device), lengths, list, cl.Arg{})
		r.build(p, "")
	}
}

// query returns the check of the program as it is at this point of the plan.
func (p *program) query() func(*runner) {
	built, options := p.built, p.options
	return func(r *runner) {
		handle := cl.Program(p.handle)
		onDevice := cl.ProgramBuild{Program: handle, Device: r.device}
		expect(r, handle, cl.ProgramContext, r.context)
		if p.source != "" && ask(r, handle, cl.ProgramSource) != p.source {
			r.wrong(r.now, "CL_PROGRAM_SOURCE", "another text", "its strings, joined")
		}
		if !built {
			return
		}
		expect(r, onDevice, cl.ProgramBuildStatus, cl.BuildSuccess)
		expect(r, onDevice, cl.ProgramBinaryType, cl.ProgramBinaryTypeExecutable)
		expect(r, handle, cl.ProgramNumKernels, p.others+1)
		if names := strings.Split(ask(r, handle, cl.ProgramKernelNames), ";"); len(names) != p.others+1 || !slices.Contains(names, p.name) {
			r.wrong(r.now, "CL_PROGRAM_KERNEL_NAMES", fmt.Sprint(len(names), " names"), fmt.Sprint(p.others+1, ", with ", p.name))
		}
		if got := ask(r, onDevice, cl.ProgramBuildOptions); options != "" && strings.TrimSpace(got) != options {
			r.wrong(r.now, "CL_PROGRAM_BUILD_OPTIONS", got, options)
		}
	}
}

const withAllKernels Form = "with-all-kernels" // by clCreateKernelsInProgram

// planKernel makes the kernel of the program From. Without one, the Code is built in the worker's context, once for all
// the sequences that use it.
func planKernel(c *call) {
	p := &program{code: c.Code, name: "k", built: true}
	if c.From != 0 {
		p = find[*program](c.m, c.From)
	} else {
		c.usesCode(c.Code)
	}
	require(p.built && (c.From != 0 || c.m.context == nil))
	require(!c.has(withAllKernels) || p.others == 0 || c.m.mayRelease()) // the other kernels
	k := &kernel{program: p, code: p.code, salt: p.salt}
	c.makes(k, "Kernel")
	c.then(func() { p.kernels++ })
	c.run = func(r *runner) {
		if c.From == 0 {
			p.handle = uintptr(r.sharedProgram(c.Code.source(p.name, "0")))
		}
		if c.has(withAllKernels) {
			r.createAllKernels(k)
		} else {
			k.handle = r.create("clCreateKernel", cl.Word(p.handle), lend(r, []byte(p.name+"\x00")...))
		}
	}
}

// sharedPrograms are those of a worker's sequences, by their texts.
type sharedPrograms map[string]cl.Program

// mostSharedPrograms is those of several palettes.
const mostSharedPrograms = 32

func (s sharedPrograms) Release() (err error) {
	for text, program := range s {
		err = cmp.Or(err, program.Release())
		delete(s, text)
	}
	return err
}

func (r *runner) sharedPrograms() sharedPrograms {
	return harness.Keep(r.c.Session(), "fuzz api", func() sharedPrograms { return sharedPrograms{} })
}

func (r *runner) sharedProgram(text string) cl.Program {
	shared := r.sharedPrograms()
	if shared[text] == 0 {
		program, err := r.c.Build(text, "")
		r.must(err)
		r.must(program.Retain())
		shared[text] = program
	}
	return shared[text]
}

func (r *runner) createAllKernels(k *kernel) {
	all, err := cl.CreateKernelsInProgram(cl.Program(k.program.handle))
	r.must(err)
	for _, one := range all {
		if k.handle == 0 && ask(r, one, cl.KernelFunctionName) == k.program.name {
			k.handle = uintptr(one)
		} else {
			r.must(one.Release())
		}
	}
	if k.handle == 0 || len(all) != k.program.others+1 {
		r.wrong(r.now, "the kernels", fmt.Sprint(len(all)), fmt.Sprint(k.program.others+1, ", with ", k.program.name))
		r.stopIfFailed()
	}
}

func planCloneKernel(c *call) {
	from := find[*kernel](c.m, c.From)
	require(c.m.since(2, 1))
	for _, s := range from.settings {
		require(s.object == nil || !s.object.ref().released)
	}
	k := &kernel{program: from.program, code: from.code, salt: from.salt, settings: from.settings, indirect: from.indirect}
	c.makes(k, "Kernel")
	c.then(func() { k.program.kernels++ })
	c.run = func(r *runner) { k.handle = r.create("clCloneKernel", cl.Word(from.handle)) }
}

func (k *kernel) query(r *runner) {
	handle := cl.Kernel(k.handle)
	expect(r, handle, cl.KernelContext, r.context)
	expect(r, handle, cl.KernelFunctionName, k.program.name)
	expect(r, handle, cl.KernelNumArgs, uint32(k.code.argumentCount()))
	if k.program.handle != 0 {
		expect(r, handle, cl.KernelProgram, cl.Program(k.program.handle))
	}
}
