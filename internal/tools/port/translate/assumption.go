package translate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/source"
)

// A test may rely on what beignet has or allows, and the specification does not promise. This file finds what of that
// can be seen in the test or its kernel.

const openCLC20 = "utest.CVersion(2, 0)"

func feature(name string) string { return `utest.Feature("__opencl_c_` + name + `")` }

// kernelNeeds are the words of a kernel that some devices do not compile. beignet knew those of OpenCL C 2.0 without
// being asked to.
var kernelNeeds = []struct {
	words, requirement string
	since20            bool
}{
	{`work_group_(?:all|any|broadcast|reduce_\w+|scan_\w+)\s*\(`, feature("work_group_collective_functions"), true},
	{`(?:read|write)_pipe\s*\(|get_pipe_\w+\s*\(`, feature("pipes"), true},
	{`enqueue_kernel\s*\(`, feature("device_enqueue"), true},
	{`(?:__)?generic\s+\w+\s*\*|to_(?:global|local|private)\s*\(`, feature("generic_address_space"), true},
	{`(?:ctz|get_(?:global|local)_linear_id|get_enqueued_local_size|work_group_barrier|atomic_fetch_\w+)\s*\(`, openCLC20, true},
	{`double\d*\b`, "utest.FP64", false},
	{`half(?:2|3|4|8|16)\b|half\s+\w|convert_half`, "utest.FP16", false},
}

var (
	kernelComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\\n])*")`)
	kernelPrintf  = regexp.MustCompile(`\bprintf\s*\(\s*(?:("(?:\\.|[^"\\\n])*")\s*[,)])?`)
)

// kernelText returns a kernel's program without comments, and without the other kernels if it can tell them apart.
func (x *translator) kernelText(file, kernel *node, extension string) string {
	name, ok := x.constantString(file)
	if !ok {
		return ""
	}
	text := x.Kernel(name + extension)
	if alone, ok := source.Isolate(text, x.literalText(kernel)); ok {
		text = alone
	}
	return kernelComment.ReplaceAllString(text, "$1 ")
}

// provideFor emits the requirements of a kernel, and returns the build options with any that it needs.
func (x *translator) provideFor(text string, options value) value {
	x.fn.formats = printfFormats(text)
	var requirements []string
	var needsOption bool
	for _, need := range kernelNeeds {
		// A program with conditions may test for the type itself.
		if regexp.MustCompile(`\b(?:`+need.words+`)`).MatchString(text) && (need.since20 || !strings.Contains(text, "#if")) {
			requirements, needsOption = append(requirements, need.requirement), needsOption || need.since20
		}
	}
	if added := x.require(requirements...); added != "" {
		x.note(x.fn.statement, "the kernel needs "+added+", which the port requires")
	}
	if !needsOption || !options.null && (!options.isConstant() || strings.Contains(options.text, "-cl-std=")) {
		return options
	}
	x.note(x.fn.statement, "the kernel is not OpenCL C 1.2, so the port builds it with -cl-std")
	latest := primaryf(stringType, "%s.Caps().Std()", x.t())
	if options.null {
		return latest
	}
	return infix(infix(latest, "+", stringValue(" "), stringType), "+", options, stringType)
}

// require emits those requirements that the function has not yet stated on every path, and returns their text.
func (x *translator) require(requirements ...string) string {
	requirements = slices.DeleteFunc(requirements, func(r string) bool { return x.fn.required[r] })
	if len(requirements) == 0 {
		return ""
	}
	for _, r := range requirements {
		x.fn.required[r] = x.fn.statement.Parent == bodyOf(x.fn.decl)
	}
	text := strings.Join(requirements, ", ")
	x.emitf("utest.Require(%s, %s)", x.t(), text)
	return text
}

// printfFormats returns the formats of a kernel's printf calls, as Go's literals. It returns none if one cannot be read.
func printfFormats(text string) (formats []string) {
	for _, m := range kernelPrintf.FindAllStringSubmatch(text, -1) {
		format, err := strconv.Unquote(m[1])
		if err != nil {
			return nil
		}
		if quoted := strconv.Quote(format); !slices.Contains(formats, quoted) {
			formats = append(formats, quoted)
		}
	}
	return formats
}

func (x *translator) noteSampler(args []*node) {
	const repeat, mirroredRepeat = 0x1133, 0x1134
	if mode, _ := x.constantInt(args[2]); x.allNull(args[1:2]) && (mode == repeat || mode == mirroredRepeat) {
		x.note(x.fn.statement, "a sampler that repeats needs normalized coordinates; beignet took it without, and others may refuse it")
	}
}
