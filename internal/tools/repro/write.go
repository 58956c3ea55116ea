package repro

import (
	_ "embed" // for the template
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

//go:embed repro.c.tmpl
var templateText string

var programTemplate = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"quote": quote, "quoteLines": quoteLines, "comment": comment}
	return template.Must(template.New("repro.c").Funcs(functions).Parse(templateText))
})

// The names of a reproducer's files.
const (
	ProgramFile = "repro.c"
	KernelFile  = "repro.cl"
	DataFile    = "repro-data.h"
)

// mostInline is the most lines of data that the program itself holds.
const mostInline = 80

// A listing fills in the template.
type listing struct {
	Request
	Program        program
	Summary        string
	Data           string
	Body           []string // the statements that follow the build
	FailureStatus  int      // the exit status if a call fails
	Dies, Hangs    bool
	MustNotBuild   bool
	SecondsAllowed int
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

func (r Request) write(s candidate, got string) *Reproducer {
	r.Part = s.WrongValue.Part
	made := &Reproducer{Summary: s.summary(got)}
	l := listing{
		Request: r, Program: s.Program, Summary: made.Summary, FailureStatus: lo.Ternary(s.Symptom == failedCall, 1, 2),
		Dies: s.Symptom == crash || s.Symptom == hang, Hangs: s.Symptom == hang, MustNotBuild: s.Symptom == wrongBuild,
		SecondsAllowed: int(r.Timeout.Seconds()) + 1,
	}
	w := writer{candidate: s, names: map[int]string{}}
	w.all()
	l.Body, l.Data = w.body, w.data.String()
	made.Files = []File{{Name: ProgramFile}, {KernelFile, s.Program.Source}}
	if strings.Count(l.Data, "\n") > mostInline {
		made.Files = append(made.Files, File{DataFile, l.Data})
		l.Data = fmt.Sprintf("#include %q\n", DataFile)
	}
	var text strings.Builder
	lo.Must0(programTemplate().Execute(&text, l))
	made.Files[0].Text = text.String()
	return made
}

// A writer turns a candidate's launches into C.
type writer struct {
	candidate
	names   map[int]string // of the memories
	kernels []string
	data    strings.Builder
	body    []string
}

func (w *writer) line(format string, args ...any) {
	w.body = append(w.body, fmt.Sprintf(format, args...))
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
	// The call does not say what type a value has.
	word := lo.Ternary(a.Size%icd.SizeOf[uint32]() == 0, cltype.Uint, cltype.Uchar)
	words := lo.Map(lo.Chunk(a.Value, word.Size()), func(data []byte, _ int) string { return literal(word, word.Load(data)) })
	return fmt.Sprintf("%d, (cl_%v[]){%s}", a.Size, word, strings.Join(words, ", "))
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
	w.line("cl_%v got;", lo.Ternary(f.Kind.IsFloat(), f.Kind.AsUnsigned(), f.Kind))
	if size := m.Kind.Size(); f.Result.Offset%size == 0 {
		w.line("memcpy(&got, &%s_data[%d], sizeof got);", name, f.Result.Offset/size)
	} else {
		w.line("memcpy(&got, (char *)%s_data + %d, sizeof got);", name, f.Result.Offset)
	}
	w.line("puts(%s);", quote(f.Summary))
	switch {
	case f.Kind == cltype.Half:
		w.line(`printf("got   the half with the bits 0x%%04x\n", got);`)
	case f.Kind.IsFloat():
		w.line("%v value;", f.Kind)
		w.line("memcpy(&value, &got, sizeof value);")
		w.line(`printf("got   %%a (%%.%dg)\n", value, value);`, lo.Ternary(f.Kind == cltype.Float, 9, 17))
	case f.Kind.IsSigned():
		w.line(`printf("got   %%lld\n", (long long)got);`)
	default:
		w.line(`printf("got   %%llu\n", (unsigned long long)got);`)
	}
	w.line("puts(%s);", quote("want  "+f.want()))
	w.line("int right = %s;", f.condition())
	w.line(`puts(right ? "right" : "WRONG");`)
	w.line("return !right;")
}
