package clcall

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// inC returns C's type of a parameter, as far as a prototype can tell them apart.
func inC(p Param) string {
	spelled := lo.ValueOr(map[string]string{"execution_status": "cl_int", "string": "char *", "binary": "unsigned char *"}, p.Type, p.Type)
	switch p.Kind {
	case Number, Handle:
		return spelled
	case Results, Struct:
		return spelled + " *"
	case List:
		if p.Type != "address" {
			return lo.Ternary(strings.HasSuffix(spelled, "*"), "const ", "") + spelled + " *"
		}
	case Callback:
		return fmt.Sprintf("void (*)(%s, void *)", p.Type)
	}
	return "void *"
}

func TestTheTablesAgreeWithTheHeaders(t *testing.T) {
	text := "#define CL_TARGET_OPENCL_VERSION 300\n#define CL_USE_DEPRECATED_OPENCL_1_0_APIS\n#include <CL/cl.h>\n#include <stddef.h>\nvoid f(void) {\n"
	for name := range signatures() {
		s := Lookup(name)
		args := lo.Map(s.Params, func(p Param, _ int) string { return "(" + inC(p) + ")0" })
		text += fmt.Sprintf("%s(%s);\n", name, strings.Join(args, ", "))
		for _, p := range s.Params {
			if p.Kind == Number {
				text += fmt.Sprintf("_Static_assert(sizeof(%s) == %d, \"\");\n", inC(p), SizeOf(p.Type))
			}
		}
	}
	for line := range strings.Lines(string(lo.Must(os.ReadFile("../icd/constants.tsv")))) {
		if fields := strings.Fields(line); fields[3] == "core" {
			text += fmt.Sprintf("_Static_assert(%s == %s, \"\");\n", fields[2], fields[1])
		}
	}
	for name, fields := range structs {
		var start, end int
		for _, field := range fields {
			start, end = fieldAt(end, field[0])
			text += fmt.Sprintf("_Static_assert(offsetof(%s, %s) == %d, \"\");\n", name, field[1], start)
		}
	}
	cc := exec.Command("cc", "-fsyntax-only", "-Werror", "-Wno-deprecated-declarations", "-xc", "-")
	cc.Stdin = strings.NewReader(text + "}\n")
	if out, err := cc.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestEachEntryPointOfTheBindingHasASignature(t *testing.T) {
	for _, file := range lo.Must(filepath.Glob("../../../utest/cl/*.go")) {
		for _, match := range regexp.MustCompile(`"(cl[A-Z]\w+)"`).FindAllStringSubmatch(string(lo.Must(os.ReadFile(file))), -1) {
			name := match[1]
			if Lookup(name) == nil && name != "clGetExtensionFunctionAddressForPlatform" && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("signatures.txt lacks %s, which %s calls", name, filepath.Base(file))
			}
		}
	}
}

func TestArgumentsHaveNamesAndNoAddresses(t *testing.T) {
	handle, null := icd.Word(0x7f0012345678), icd.Arg{}
	format := cl.Format{Order: cl.RGBA, Type: 77}
	desc := cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: 3, NumSamples: 2, Buffer: 0x7f0012345678}
	for _, c := range []struct {
		name string
		args []icd.Arg
		want string
	}{
		{
			"clCreateImage",
			[]icd.Arg{handle, icd.Word(cl.MemReadOnly | cl.MemCopyHostPtr | 1<<40), icd.Pointer(&format), icd.Pointer(&desc), icd.Slice(make([]int32, 3)), null},
			"context, flags=CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | 0x10000000000, image_format={image_channel_order=CL_RGBA, " +
				"image_channel_data_type=0x4d}, image_desc={image_type=CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width=3, num_samples=2, buffer=mem}, " +
				"host_ptr=<12 bytes>",
		},
		{ // the count claims more than the list holds
			"clEnqueueTask", []icd.Arg{handle, null, icd.Word(1 << 20), icd.Slice([]cl.Event{5, 0}), icd.Pointer(new(cl.Event))},
			"command_queue, kernel=NULL, num_events_in_wait_list=1048576, event_wait_list={event, NULL}, event",
		},
		{
			"clCreateContextFromType",
			[]icd.Arg{icd.Slice([]cl.Property{cl.ContextPlatform, 0x7f0012345678, 0}), icd.Word(cl.DeviceTypeAll), null, null, null},
			"properties={CL_CONTEXT_PLATFORM, platform, 0}, device_type=CL_DEVICE_TYPE_ALL, pfn_notify=NULL",
		},
		{"clSetUserEventStatus", []icd.Arg{handle, icd.Word(-77)}, "event, execution_status=-77"},
		{"clSetKernelArgSVMPointer", []icd.Arg{handle, icd.Word(-1), handle}, "kernel, arg_index=0xffffffff, arg_value=<address>"},
		{"clCreateKernel", []icd.Arg{handle, icd.String("a\n"), null}, `program, kernel_name="a\n"`},
		{"clFinish", []icd.Arg{handle, handle}, ""},
		{"clUnknown", []icd.Arg{handle}, ""},
	} {
		if got := Arguments(c.name, c.args); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAnswersHaveNames(t *testing.T) {
	for want, answer := range map[string]any{
		"CL_COMMAND_TASK": cl.CommandTask, "CL_BUILD_ERROR": cl.BuildError, "-77": cl.ExecutionStatus(-77), "context": cl.Context(8),
		"NULL": cl.Mem(0), "CL_FP_DENORM | CL_FP_FMA": cl.FPDenorm | cl.FPFMA, `"a"`: "a", "[1 2]": []int{1, 2},
	} {
		if got := AnswerText(answer); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for name, typeName := range typeNames {
		if Noun(typeName) == "" && icd.Constants(typeName) == nil {
			t.Errorf("%s, the type of %s, has no constants", typeName, name)
		}
	}
}

func BenchmarkArguments(b *testing.B) {
	args := []icd.Arg{icd.Word(1), icd.Word(2), icd.Word(1), {}, icd.Slice([]int{64}), icd.Slice([]int{8}), {}, {}, {}}
	for b.Loop() {
		Arguments("clEnqueueNDRangeKernel", args)
	}
}
