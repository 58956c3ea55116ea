package repro

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/tools/repro/calls"
	"github.com/oclutest/oclutest/utest/cl"
)

// A callWriter turns a sequence of calls into C.
type callWriter struct {
	calls.Sequence
	statements
	names     map[calls.ID]string
	counts    map[string]int // of the names with each stem
	used      map[calls.ID]bool
	callbacks map[string]string // their definitions, by name
	sources   []string          // the programs' texts
}

func (r Request) writeCalls(s calls.Sequence) *Reproducer {
	w := callWriter{
		Sequence: s, names: map[calls.ID]string{calls.Platform: "platform", calls.Device: "device"}, counts: map[string]int{},
		used: map[calls.ID]bool{s.Symptom.Block: true}, callbacks: map[string]string{},
	}
	w.all()
	r.Part = s.Symptom.Part
	l := listing{
		Request: r, Summary: s.Symptom.Summary, Body: w.body, Texts: w.texts.String(), Data: w.data.String(),
		Dies: s.Symptom.Kind == calls.Crash || s.Symptom.Kind == calls.Hang, Hangs: s.Symptom.Kind == calls.Hang,
		Callbacks: slices.Sorted(maps.Values(w.callbacks)), helpers: w.helpers,
	}
	made := &Reproducer{Summary: l.Summary, Files: l.files("calls.c.tmpl")}
	if len(w.sources) == 1 {
		made.Files = append(made.Files, File{KernelFile, w.sources[0]})
	}
	return made
}

func (w *callWriter) all() {
	w.line("")
	for _, c := range w.Calls {
		for _, id := range slices.Concat(c.Objects(), w.Symptom.Objects) {
			w.used[id] = true
		}
	}
	if w.used[calls.Platform] {
		w.line("cl_platform_id platform;")
		w.line("%s(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL), \"clGetDeviceInfo\");", w.helper("check"))
	}
	if slices.ContainsFunc(lo.Range(len(w.Calls)), func(i int) bool { return w.keepsStatus(i) || w.Calls[i].Has("errcode_ret") }) {
		w.line("cl_int status;")
	}
	for i, c := range w.Calls {
		if w.Symptom.Kind == calls.WrongOutput && i == w.Symptom.From {
			w.line("%s();", w.helper("capture"))
		}
		w.call(i, c)
	}
	w.line("")
	w.verdict()
}

func (w *callWriter) newName(stem string) string {
	w.counts[stem]++
	return fmt.Sprint(stem, w.counts[stem])
}

// isShown reports whether the call at an index is the one with the wrong status.
func (w *callWriter) isShown(i int) bool {
	return w.Symptom.Kind == calls.WrongStatus && i == w.Symptom.Call
}

// keepsStatus reports whether more than a check needs the status of a call.
func (w *callWriter) keepsStatus(i int) bool { return w.isShown(i) || w.Calls[i].IsBuild() }

func (w *callWriter) call(i int, c calls.Call) {
	if i == w.Symptom.Call && w.Symptom.Kind != calls.WrongOutput {
		w.line("")
	}
	if s := c.Before; s != nil {
		data := w.array("data", s.Data, "")
		w.line("memcpy(%s, %s, sizeof %[2]s);", w.place(s.Block, s.Offset), data)
	}
	args := lo.Map(c.Args, func(a calls.Arg, _ int) string { return w.argument(i, a) })
	text := fmt.Sprintf("%s(%s)", c.Name, strings.Join(args, ", "))
	hasStatus := c.Signature().Returns == clcall.ReturnsStatus
	switch {
	case w.isShown(i) && !hasStatus:
		w.line("status = 1; /* which no driver stores */")
		fallthrough
	case c.Makes != 0:
		w.create(c, text, w.keepsStatus(i))
		hasStatus = slices.Contains(args, "&status")
	case w.keepsStatus(i):
		w.line("status = %s;", text)
	case hasStatus && c.MustSucceed():
		w.line("%s(%s, %q);", w.helper("check"), text, c.Name)
		return
	default:
		w.line("%s;", text)
		return
	}
	if c.EndsInCallback() {
		w.line("while (status == CL_SUCCESS && !called%d)", w.counts["called"])
		w.line("    usleep(1000);")
	}
	// A build that must fail has no log worth reading, and its program may not even be one.
	if program := lo.CoalesceOrEmpty(c.Makes, c.Arg("program").Object); c.IsBuild() && program != 0 && w.shouldSucceed(i) {
		w.line("if (status != CL_SUCCESS)")
		w.line("    %s(%s, device);", w.helper("print_log"), w.names[program])
	}
	switch {
	case hasStatus && c.MustSucceed():
		w.line("%s(status, %q);", w.helper("check"), c.Name)
	case w.keepsStatus(i) && !w.isShown(i):
		w.line("printf(\"%s: %%d\\n\", status);", c.Name)
	}
}

func (w *callWriter) shouldSucceed(i int) bool {
	return w.Calls[i].MustSucceed() || w.isShown(i) && slices.Contains(w.Symptom.Statuses, cl.Success)
}

// create writes a call that returns an object, with a variable if anything needs that.
func (w *callWriter) create(c calls.Call, text string, inspected bool) {
	shown := w.Symptom.Kind == calls.WrongStatus && c.Makes == w.Calls[w.Symptom.Call].Makes
	needed := w.used[c.Makes] || shown && c.MustMakeOnlyOnSuccess() ||
		inspected && c.IsBuild() && (c.MustSucceed() || shown && slices.Contains(w.Symptom.Statuses, cl.Success))
	if !needed {
		w.line("%s;", text)
		return
	}
	kind := w.Objects[c.Makes].Type
	if noun := clcall.Noun(kind); noun != "" {
		w.names[c.Makes] = w.newName(noun)
		w.line("%s %s = %s;", kind, w.names[c.Makes], text)
	} else {
		w.names[c.Makes] = w.newName(kind)
		w.line("void *%s = %s;", w.names[c.Makes], text)
	}
}

func (w *callWriter) array(stem string, data []byte, attribute string) string {
	name := w.newName(stem)
	w.data.WriteString(strings.Replace(array(name, cltype.Uchar, data), "static ", "static "+attribute, 1))
	return name
}

// place returns the address of a byte in a block, and defines a block of the host's when it is first named.
func (w *callWriter) place(id calls.ID, offset int) string {
	o := w.Objects[id]
	switch {
	case w.names[id] != "":
	case o.Type == calls.Answer:
		w.names[id] = w.newName(o.Type)
		// Words, so that it is aligned for any answer.
		w.data.WriteString(array(w.names[id], cltype.Ulong, append(slices.Clone(o.Data), make([]byte, -len(o.Data)&7)...)))
	case o.Aligned:
		w.names[id] = w.array(o.Type, append(make([]byte, o.Skew), o.Data...), "__attribute__((aligned(4096))) ")
	default:
		w.names[id] = w.array(o.Type, o.Data, "")
	}
	if offset += o.Skew; offset != 0 {
		return fmt.Sprintf("(char *)%s + %d", w.names[id], offset)
	}
	return w.names[id]
}

// cTypes has those of the table of signatures that C spells otherwise.
var cTypes = map[string]string{"string": "const char *", "binary": "const unsigned char *", "address": "void *"}

// argument returns the expression for an argument of the call at an index, and defines what that needs.
func (w *callWriter) argument(i int, a calls.Arg) string {
	isBlock := a.Object != 0 && clcall.Noun(w.Objects[a.Object].Type) == ""
	switch {
	case a.Kind == clcall.Number && a.Beyond != 0 && w.MustBeRefused(i): // what is too large for one device may fit another
		return fmt.Sprintf("%s(device, %s) + 1", w.helper("limit"), clcall.NumberOf("cl_device_info", uint64(a.Beyond)).NumberInC())
	case a.Kind == clcall.Number:
		return a.NumberInC()
	case a.IsNull():
		return "NULL"
	case isBlock && a.Kind == clcall.Results:
		return fmt.Sprintf("(%s *)%s", a.Type, w.place(a.Object, a.Offset))
	case isBlock && a.Name == "image_formats":
		return "(cl_image_format *)" + w.place(a.Object, a.Offset)
	case isBlock:
		return w.place(a.Object, a.Offset)
	case a.Object != 0 && a.Kind == clcall.Bytes:
		return "&" + w.names[a.Object]
	case a.Object != 0 && w.Objects[a.Object].Type != a.Type:
		return fmt.Sprintf("(%s)%s", a.Type, w.names[a.Object])
	case a.Object != 0:
		return w.names[a.Object]
	case a.Items != nil:
		return w.items(i, a)
	}
	return w.pointer(w.Calls[i], a)
}

// pointer is argument for an address that names no object and no list.
func (w *callWriter) pointer(c calls.Call, a calls.Arg) string {
	switch {
	case a.Kind == clcall.ErrorCode:
		return "&status"
	case a.Kind == clcall.Callback:
		return w.callback(a.Type)
	case a.Kind == clcall.UserData:
		name := w.newName("called")
		fmt.Fprintf(&w.data, "static volatile int %s;\n", name)
		return "(void *)&" + name
	case a.Kind == clcall.String && c.Name == "clCreateProgramWithSource":
		name := w.newName("source")
		w.sources = append(w.sources, a.Data)
		fmt.Fprintf(&w.texts, "static const char %s[] =\n    %s;\n", name, quoteLines(a.Data))
		return name
	case a.Kind == clcall.String:
		return quote(a.Data)
	case a.Kind == clcall.Binary:
		return w.array("binary", append([]byte(a.Data), 0), "")
	case a.Data != "":
		return valueLiteral([]byte(a.Data))
	case a.Kind == clcall.Handle:
		return fmt.Sprintf("(%s)%d", a.Type, a.Word)
	}
	return fmt.Sprintf("(void *)%d", a.Word)
}

func (w *callWriter) callback(types string) string {
	first, _, withStatus := strings.Cut(types, ",")
	noun := clcall.Noun(first)
	name := "on_" + noun
	w.callbacks[name] = fmt.Sprintf("static void CL_CALLBACK %s(%s %s, %svoid *called)\n{\n    *(volatile int *)called = 1;\n}",
		name, first, noun, lo.Ternary(withStatus, "cl_int status, ", ""))
	return name
}

// items is argument for a list or a struct.
func (w *callWriter) items(i int, a calls.Arg) string {
	if a.Kind == clcall.Results {
		return w.results(a)
	}
	var terms []string
	for n, item := range a.Items {
		if a.Kind == clcall.Struct && item.IsZero() {
			continue
		}
		term := w.argument(i, item)
		texts := w.Calls[i].Arg("strings").Items
		switch {
		case a.Kind == clcall.Struct:
			term = fmt.Sprintf(".%s = %s", item.Name, term)
		case item.Kind == clcall.Handle && item.Type != a.Type: // among properties
			term = fmt.Sprintf("(%s)%s", a.Type, term)
		case a.Name == "lengths" && item.Word != 0 && len(texts) == len(a.Items) && !slices.ContainsFunc(texts, calls.Arg.IsNull):
			// The reader can then edit the text.
			term = fmt.Sprintf("sizeof source%d - 1", w.counts["source"]-len(texts)+n+1)
		}
		terms = append(terms, term)
	}
	list := lo.CoalesceOrEmpty(strings.Join(terms, ", "), "0")
	switch {
	case a.Kind == clcall.Struct:
		return fmt.Sprintf("&(%s){%s}", a.Type, list)
	case a.Type == "address" && w.Calls[i].Name == "clEnqueueSVMMigrateMem":
		return fmt.Sprintf("(const void *[]){%s}", list)
	}
	return fmt.Sprintf("(%s[]){%s}", lo.ValueOr(cTypes, a.Type, a.Type), list)
}

// results declares the handles that a call is to store.
func (w *callWriter) results(a calls.Arg) string {
	if len(a.Items) == 1 {
		name := w.newName(clcall.Noun(a.Type))
		w.names[a.Items[0].Object] = name
		w.line("%s %s = NULL;", a.Type, name)
		return "&" + name
	}
	name := w.newName(clcall.Noun(a.Type) + "s")
	for n, item := range a.Items {
		w.names[item.Object] = fmt.Sprintf("%s[%d]", name, n)
	}
	w.line("%s %s[%d] = {NULL};", a.Type, name, len(a.Items))
	return name
}

// valueLiteral returns the address of a few bytes. A call does not say what type they have.
func valueLiteral(data []byte) string {
	word := lo.Ternary(len(data)%icd.SizeOf[uint32]() == 0, cltype.Uint, cltype.Uchar)
	words := lo.Map(lo.Chunk(data, word.Size()), func(data []byte, _ int) string { return literal(word, word.Load(data)) })
	return fmt.Sprintf("(cl_%v[]){%s}", word, strings.Join(words, ", "))
}
