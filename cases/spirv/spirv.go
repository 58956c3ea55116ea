// Package spirv holds the cases of what only a module of SPIR-V can say. The modules are in kernels/spirv. Each has a
// function of a word and a key, which the same kernel applies to a buffer.
package spirv

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

const items = 256

var version10 = utest.SPIRV(1, 0)

func init() {
	utest.RegisterLazily(func() {
		registerVersions()
		registerConversions()
		registerNoWrap()
		registerConstants()
		registerLinkage()
		registerPromoted()
	}, "spirv")
}

// A moduleCase describes a case, and names the files that it assembles.
type moduleCase struct {
	name, checks string
	files        []string
	rule         spec.Rule
	needs        []utest.Requirement
	topic        utest.Topic
	skips        []string // what the body may skip for
}

func (c moduleCase) register(body func(*utest.T)) {
	utest.Helper()
	utest.Register("spirv/"+c.name, body, utest.Needs(c.needs...), utest.DescribedBy(func() utest.About {
		return utest.About{Checks: c.checks, Rule: c.rule, Topic: c.topic, Needs: c.skips, Kernel: spvasm.Kernel(c.files...)}
	}))
}

func needs(requirements ...utest.Requirement) []utest.Requirement { return requirements }

func build(t *utest.T, text string) {
	utest.CreateKernelFromIL(t, spvasm.Module(t, text), "advance", "")
}

// check launches the current kernel on some words, and compares each result with the model's.
func check(t *utest.T, words []uint32, key uint32, model func(x uint32) uint32) {
	t.Helper()
	data := utest.CreateBufferFrom(t, cl.MemReadWrite, words)
	utest.SetArgs(t, data, key)
	utest.NDRange(t, utest.Range{len(words)}, nil)
	got, want := utest.ReadBuffer(t, data), lo.Map(words, func(x uint32, _ int) uint32 { return model(x) })
	if !utest.Compare(t, "the results", got, want) {
		for i := range got {
			if got[i] != want[i] {
				t.Logf("the first wrong result is for x = %#x and key = %#x", words[i], key)
				break
			}
		}
	}
}

// A choice is one of the operations of a module, in which the key is its index.
type choice struct {
	name   string
	inputs func(*utest.T) []uint32
	model  func(x uint32) uint32
}

func anyWords(t *utest.T) []uint32 { return batch.Words(t, items) }

func checkChoices(t *utest.T, choices []choice) {
	for key, c := range choices {
		t.Part(c.name, func() { check(t, c.inputs(t), uint32(key), c.model) })
	}
}

// keyed is the body of a case whose module has one function of a word and any key but zero.
func keyed(file string, model func(x, key uint32) uint32) func(*utest.T) {
	return func(t *utest.T) {
		key := t.Rand().Uint32() | 1
		build(t, spvasm.Text(t, file))
		check(t, anyWords(t), key, func(x uint32) uint32 { return model(x, key) })
	}
}

// requireExtension skips unless the device has an extension of OpenCL, or lists the one of SPIR-V that it stands for.
func requireExtension(t *utest.T, ofOpenCL string) {
	if t.Has(utest.Extension("cl_khr_spirv_queries")) {
		listed, _ := cl.Info(t.Device(), clext.DeviceSPIRVExtensions) // api/extension/spirv_queries reports an error
		if slices.Contains(clext.Strings(listed), clext.SPIRVExtensions[ofOpenCL].Name) {
			return
		}
	}
	utest.Require(t, utest.Extension(ofOpenCL))
}

// declaration returns the instruction with which a module uses an extension of OpenCL.
func declaration(ofOpenCL string) string {
	return `OpExtension "` + clext.SPIRVExtensions[ofOpenCL].Name + `"`
}

func registerVersions() {
	version := func(minor int, checks string, body func(file string) func(*utest.T)) {
		number := string(rune('0' + minor))
		file := "version_1_" + number
		moduleCase{
			name: "version/1_" + number, checks: "a module of SPIR-V 1." + number + " runs, with " + checks,
			files: []string{file}, rule: spec.Environment("required-capabilities-1." + number), needs: needs(utest.SPIRV(1, minor)),
		}.register(body(file))
	}
	with := func(model func(x, key uint32) uint32) func(string) func(*utest.T) {
		return func(file string) func(*utest.T) { return keyed(file, model) }
	}
	version(0, "OpPhi, OpSMod, OpBitCount and a lane that is chosen at run time", with(model10))
	version(1, "OpModuleProcessed, MaxByteOffset and DependencyLength", with(model11))
	version(2, "OpExecutionModeId and OpDecorateId", with(func(x, key uint32) uint32 { return x*4 - key }))
	version(3, "insertions into a struct and a vector", with(func(x, key uint32) uint32 {
		pair := [2]uint32{x, 0}
		pair[x&1] = key
		return pair[0] - pair[1]
	}))
	version(4, "comparisons and differences of pointers, OpSelect of composites, and OpCopyLogical", func(string) func(*utest.T) { return version14 })

	moduleCase{
		name: "size_restriction", checks: "clSetKernelArg returns CL_MAX_SIZE_RESTRICTION_EXCEEDED for a buffer that is larger than MaxByteOffset allows",
		files: []string{"version_1_1"}, rule: spec.API("clSetKernelArg"), needs: needs(utest.SPIRV(1, 1), utest.Version(2, 2)), topic: utest.InvalidCall,
	}.register(func(t *utest.T) {
		build(t, spvasm.Text(t, "version_1_1"))
		err := cl.SetKernelArg(t.Kernel(), 0, utest.CreateBuffer[byte](t, cl.MemReadWrite, 2*4096).Mem())
		utest.ExpectError(t, "a buffer of twice the MaxByteOffset", err, cl.MaxSizeRestrictionExceeded)
	})
	moduleCase{
		name: "unnamed_function", checks: "a kernel calls a function that has no OpName",
		files: []string{"version_1_1"}, rule: spec.Environment("required-capabilities-1.1"), needs: needs(utest.SPIRV(1, 1)),
	}.register(unnamedFunction)
	moduleCase{
		name: "nested_insert", checks: "OpCompositeInsert reaches through a struct to a lane of a vector",
		files: []string{"nested_insert"}, rule: spec.Environment("required-capabilities-1.0"), needs: needs(version10),
	}.register(keyed("nested_insert", func(x, key uint32) uint32 { return x - key }))
	moduleCase{
		name: "narrow_difference", checks: "OpPtrDiff gives its result in a type of 32 bits, whatever the width of an address",
		files: []string{"narrow_difference"}, rule: spec.Environment("required-capabilities-1.4"), needs: needs(utest.SPIRV(1, 4)),
	}.register(keyed("narrow_difference", func(x, _ uint32) uint32 { return x % 8 }))
	moduleCase{
		name: "expect_assume", checks: "OpAssumeTrueKHR of a truth, and OpExpectKHR of a falsehood, change no result",
		files: []string{"expect_assume"}, rule: spec.Environment("_cl_khr_expect_assume"), needs: needs(version10), skips: []string{"cl_khr_expect_assume"},
	}.register(func(t *utest.T) {
		requireExtension(t, "cl_khr_expect_assume")
		keyed("expect_assume", func(x, key uint32) uint32 { return max(x, key) })(t)
	})
}

func model10(x, key uint32) uint32 {
	value := x
	for i := range bits.OnesCount32(key) {
		value = bits.RotateLeft32(value, i)
		modulus := int32(value) % 7
		if modulus > 0 {
			modulus -= 7
		}
		value += uint32(modulus)
	}
	return [2]uint32{value, x}[x&1] + value
}

func model11(x, key uint32) uint32 {
	for range 5 {
		x = x*5 + key
	}
	return x
}

// unnamedFunction has the only module in which %compute has no name, so that a driver which needs one fails no other case.
func unnamedFunction(t *utest.T) {
	kernel := strings.Replace(spvasm.Text(t, "kernel"), `OpName %compute "compute"`, "", 1)
	utest.CreateKernelFromIL(t, spvasm.Library(t, spvasm.Text(t, "version_1_1")+"\n"+kernel), "advance", "")
	key := t.Rand().Uint32()
	check(t, anyWords(t), key, func(x uint32) uint32 { return model11(x, key) })
}

func version14(t *utest.T) {
	build(t, spvasm.Text(t, "version_1_4"))
	checkChoices(t, []choice{
		{"pointer_equality", anyWords, func(x uint32) uint32 { return lo.Ternary(x&7 == 3, 8, x) }},
		{"pointer_difference", anyWords, func(x uint32) uint32 { return x&7 - 3 }},
		{"select_vector", anyWords, func(x uint32) uint32 { return lo.Ternary(x&7 < 3, 7, x) }},
		{"select_struct", anyWords, func(x uint32) uint32 { return lo.Ternary(x&7 < 3, 8, x) }},
		{"copy_logical", anyWords, func(x uint32) uint32 { return x &^ 7 }},
	})
}
