package repro

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

//go:embed *.tmpl
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"quote": quote, "quoteLines": quoteLines, "comment": comment}
	return template.Must(template.New("repro.c").Funcs(functions).ParseFS(templateFiles, "*.tmpl"))
})

// The names of a reproducer's files.
const (
	ProgramFile = "repro.c"
	KernelFile  = "repro.cl"
	DataFile    = "repro-data.h"
)

// mostInline is the most lines of data that the program itself holds.
const mostInline = 80

// A listing fills in a template.
type listing struct {
	Request
	Summary     string
	Data        string
	Body        []string // the statements of main, after those of the template
	Dies, Hangs bool

	// Of launches:
	Program      program
	FailingCall  string // the one whose failure is the bug, if any
	MustNotBuild bool

	// Of calls:
	Texts     string // the definitions of the programs' sources
	Callbacks []string
	helpers   []string
}

// SecondsAllowed returns the time after which the program counts as hung.
func (l listing) SecondsAllowed() int { return int(l.Timeout.Seconds()) + 1 }

// Uses reports whether the body calls one of the template's functions.
func (l listing) Uses(helper string) bool { return slices.Contains(l.helpers, helper) }

// files returns the program, and then its data if that is long.
func (l listing) files(template string) []File {
	files := []File{{Name: ProgramFile}}
	if strings.Count(l.Data, "\n") > mostInline {
		files = append(files, File{DataFile, l.Data})
		l.Data = fmt.Sprintf("#include %q\n", DataFile)
	}
	var text strings.Builder
	lo.Must0(templates().ExecuteTemplate(&text, template, l))
	files[0].Text = text.String()
	return files
}

// statements are those of a program's main, with the definitions that they need.
type statements struct {
	body        []string
	texts, data strings.Builder
	helpers     []string
}

func (w *statements) line(format string, args ...any) {
	w.body = append(w.body, fmt.Sprintf(format, args...))
}

// helper returns the name of one of the template's functions, which the program then has.
func (w *statements) helper(name string) string {
	w.helpers = append(w.helpers, name)
	return name
}

func (s candidate) memoriesTaken() []int {
	return lo.Uniq(lo.FlatMap(s.Launches, func(l launch, _ int) []int { return l.memories() }))
}

// summary says what the candidate shows. got is the wrong result that its replay saw.
func (s candidate) summary(got string) string {
	step := "the build"
	if len(s.Launches) > 0 {
		step = "the kernel " + s.Launches[len(s.Launches)-1].Kernel
	}
	return map[symptom]string{
		wrongResult: s.WrongValue.Summary + ", got " + got,
		failedCall:  s.Error,
		wrongBuild:  "a program that must be refused builds",
		crash:       "a crash in " + step,
		hang:        "no end to " + step,
	}[s.Symptom]
}

// write returns the candidate as C. module is that of its program, if its route is SPIR-V.
func (r Request) write(s candidate, module []byte, got string) *Reproducer {
	r.Part = cmp.Or(s.WrongValue.Part, s.Failure.Part)
	made := &Reproducer{Summary: s.summary(got)}
	l := listing{
		Request: r, Program: s.Program, Summary: made.Summary, FailingCall: lo.Ternary(s.Symptom == failedCall, s.Failure.Call, ""),
		Dies: s.Symptom == crash || s.Symptom == hang, Hangs: s.Symptom == hang, MustNotBuild: s.Symptom == wrongBuild,
	}
	w := writer{candidate: s, names: map[int]string{}}
	if module != nil {
		w.data.WriteString(array("module", cltype.Uint, module))
		made.Notes = append(made.Notes, "the program holds the module that clang and llvm-spirv made of "+KernelFile)
	}
	w.all()
	l.Body, l.Data = w.body, w.data.String()
	made.Files = append(l.files("repro.c.tmpl"), File{KernelFile, s.Program.Source})
	return made
}

// A writer turns a candidate's launches into C.
type writer struct {
	candidate
	statements
	names   map[int]string // of the memories
	kernels []string
}

func (w *writer) create(kind, name, function, arguments string) {
	w.line("%s %s = %s(%s, &status);", kind, name, function, arguments)
	w.line("check(status, %q);", function)
}

func (w *writer) call(function, format string, args ...any) {
	w.line("check(%s(%s), %q);", function, fmt.Sprintf(format, args...), function)
}

func (w *writer) all() {
	if len(w.Launches) > 0 {
		w.create("cl_command_queue", "queue", "clCreateCommandQueue", "context, device, 0")
	}
	for n, i := range w.memoriesTaken() {
		w.names[i] = fmt.Sprint(lo.Ternary(w.Memories[i].Image == nil, "buffer", "image"), n)
		w.memory(w.names[i], w.Memories[i])
	}
	for n, l := range w.Launches {
		w.line("")
		w.launch(n, l)
	}
	w.line("")
	if w.Symptom == wrongResult {
		w.verdict()
	} else {
		w.line("puts(%q);", lo.Ternary(w.Symptom == wrongBuild, "WRONG: the program builds", "right"))
		w.line("return %d;", lo.Ternary(w.Symptom == wrongBuild, 1, 0))
	}
}

var accessNames = map[cl.MemFlag]string{
	cl.MemReadWrite: "CL_MEM_READ_WRITE", cl.MemReadOnly: "CL_MEM_READ_ONLY", cl.MemWriteOnly: "CL_MEM_WRITE_ONLY",
}

func (w *writer) memory(name string, m memory) {
	w.data.WriteString(array(name+"_data", m.Kind, m.Data))
	flags := accessNames[m.Flags] + " | CL_MEM_COPY_HOST_PTR"
	if m.Image == nil {
		w.create("cl_mem", name, "clCreateBuffer", fmt.Sprintf("context, %s, sizeof %s_data, %[2]s_data", flags, name))
		return
	}
	f, d := m.Image.Format, m.Image.Desc
	// Numbers, since the headers of OpenCL 1.2 lack some of the names.
	w.line("cl_image_format %s_format = {%#x, %#x}; /* %s */", name, uint32(f.Order), uint32(f.Type), comment(f.String()))
	w.line("cl_image_desc %s_desc = {.image_type = %v, .image_width = %d, .image_height = %d, .image_depth = %d, .image_array_size = %d};",
		name, d.Type, d.Width, d.Height, d.Depth, d.ArraySize)
	w.create("cl_mem", name, "clCreateImage", fmt.Sprintf("context, %s, &%s_format, &%[2]s_desc, %[2]s_data", flags, name))
}

func sizes(values []int) string {
	if len(values) == 0 {
		return "NULL"
	}
	return "(size_t[]){" + strings.Join(lo.Map(values, func(v, _ int) string { return fmt.Sprint(uint(v)) }), ", ") + "}"
}

func (w *writer) launch(n int, l launch) {
	known := slices.Contains(w.kernels, l.Kernel)
	if !known {
		w.kernels = append(w.kernels, l.Kernel)
	}
	kernel := fmt.Sprint("kernel", slices.Index(w.kernels, l.Kernel))
	if !known {
		w.create("cl_kernel", kernel, "clCreateKernel", "program, "+quote(l.Kernel))
	}
	for _, a := range l.Arguments {
		w.call("clSetKernelArg", "%s, %d, %s", kernel, a.Index, w.argument(fmt.Sprintf("launch%d_arg%d", n, a.Index), a))
	}
	if l.Global != nil {
		w.call("clEnqueueNDRangeKernel", "queue, %s, %d, %s, %s, %s, 0, NULL, NULL", kernel, len(l.Global),
			sizes(l.Offset), sizes(l.Global), sizes(l.Local))
		w.call("clFinish", "queue")
	}
}

// argument returns a size and an address, and defines what that points to if it must.
func (w *writer) argument(name string, a argument) string {
	switch s := a.Sampler; {
	case a.IsMemory:
		return "sizeof(cl_mem), &" + w.names[a.Memory]
	case s != nil:
		w.create("cl_sampler", name, "clCreateSampler",
			fmt.Sprintf("context, %s, %v, %v", lo.Ternary(s.Normalized, "CL_TRUE", "CL_FALSE"), s.Addressing, s.Filter))
		return "sizeof(cl_sampler), &" + name
	case len(a.Value) == 0:
		return fmt.Sprint(a.Size, ", NULL")
	}
	return fmt.Sprintf("%d, %s", a.Size, valueLiteral(a.Value))
}

func (w *writer) verdict() {
	f := w.WrongValue
	name, m := w.names[f.Result.Memory], w.Memories[f.Result.Memory]
	if m.Image == nil {
		w.call("clEnqueueReadBuffer", "queue, %s, CL_TRUE, 0, sizeof %[1]s_data, %[1]s_data, 0, NULL, NULL", name)
	} else {
		region := m.Image.Desc.Region()
		w.call("clEnqueueReadImage", "queue, %s, CL_TRUE, %s, %s, 0, 0, %[1]s_data, 0, NULL, NULL", name, sizes(make([]int, 3)), sizes(region[:]))
	}
	if size := m.Kind.Size(); f.Result.Offset%size == 0 {
		w.judgeValue(f, fmt.Sprintf("&%s_data[%d]", name, f.Result.Offset/size))
	} else {
		w.judgeValue(f, fmt.Sprintf("(char *)%s_data + %d", name, f.Result.Offset))
	}
	w.line(`puts(right ? "right" : "WRONG");`)
	w.line("return !right;")
}
