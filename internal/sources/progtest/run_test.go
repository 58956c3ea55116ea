package progtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest/cl"
)

const pass, fail, skip = result.Pass, result.Fail, result.Skip

// shared serves all the tests, since opening a context takes longer than most of them.
var shared *harness.Session

func session(t *testing.T) *harness.Session {
	t.Helper()
	if shared == nil {
		d := pocl.Device(t)
		shared = harness.NewSession(d.Handle(), d.Caps, nil, harness.Options{Seed: 1})
	}
	return shared
}

// write saves files in a new folder, and returns it.
func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// runPath runs the only case under a path, by the way that a worker finds it.
func runPath(t *testing.T, mode Mode, root string, setup harness.Setup) harness.Outcome {
	t.Helper()
	cases, faults := Find(root)
	if len(faults) > 0 || len(cases) != 1 {
		t.Fatalf("%d cases, and the faults %v", len(cases), faults)
	}
	c, err := new(registry.Resolver).Resolve(cases[0].Origin, cases[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	s := session(t)
	s.Compare = string(mode)
	return s.Run(c.Name, c.Run, setup)
}

// withKernels saves a file for the kernels in testdata. The text begins inside [config], on line 3.
func withKernels(t *testing.T, text string) string {
	t.Helper()
	kernels, err := filepath.Abs("testdata/kernels.inc")
	if err != nil {
		t.Fatal(err)
	}
	return write(t, map[string]string{"a.program_test": "[config]\nprogram_source_file: " + kernels + "\n" + text})
}

func runOne(t *testing.T, mode Mode, text string) harness.Outcome {
	t.Helper()
	return runPath(t, mode, withKernels(t, text), harness.Setup{})
}

// copyTest is a test whose kernel gives the first bytes of got, where one element of want is expected.
func copyTest(typ, got, want string, bytes int) string {
	return fmt.Sprintf("[test]\nkernel_name: copy\narg_out: 0 buffer %s[1] %s\narg_in: 1 buffer %[1]s[1] %[3]s\n"+
		"arg_in: 2 int 0\narg_in: 3 int %d\n", typ, want, got, bytes)
}

func expect(t *testing.T, o harness.Outcome, status result.Status, words ...string) {
	t.Helper()

	if o.Status != status || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(o.Message, w) }) {
		t.Errorf("got %s:\n%s\nwant %s with %q", o.Status, o.Message, status, words)
	}
}

func TestInputsAndExpectedValuesComeFromBinaryFiles(t *testing.T) {
	kernels, _ := filepath.Abs("testdata/kernels.inc")
	run := func(bytes int, want string) harness.Outcome {
		return runPath(t, Strict, write(t, map[string]string{
			"data/in put.bin": "\x01\x00\x02\x00\r\n\xff\xff", "want[1].bin": want,
			"a.program_test": fmt.Sprintf("[config]\nprogram_source_file: %s\n[test]\nkernel_name: copy\n"+
				"arg_out: 0 buffer short3[1] FILE want[1].bin tolerance 1\narg_in: 1 buffer uchar[8] file \"data/in put.bin\"\n"+
				"arg_in: 2 int 0\narg_in: 3 int %d\n", kernels, bytes),
		}), harness.Setup{})
	}
	expect(t, run(8, "\x01\x00\x03\x00\r\n??"), pass) // the fourth lane is padding
	expect(t, run(8, "\x01\x00\x04\x00\r\n??"), fail, "[0].s1", "got   2", "want  4")
	expect(t, run(4, "\x01\x00\x02\x00\r\n??"), fail, "never written")
}

// The column for piglit is what Debian's cl-program-tester says of the same values.
func TestVerdictsInEachMode(t *testing.T) {
	for _, c := range []struct {
		typ, got, want       string
		bytes                int
		strict, bits, piglit result.Status
	}{
		{"float", "1000", "1.0 tolerance 0.1", 4, fail, fail, pass},
		{"float", "1.09", "1.0 tolerance 0.1", 4, pass, pass, pass},
		{"float", "1", "nan", 4, fail, fail, pass},
		{"float", "1", "inf tolerance 4 ulp", 4, fail, fail, pass},
		{"float", "-inf", "inf", 4, fail, fail, pass},
		{"float", "nan", "inf", 4, fail, fail, fail},
		{"float", "nan", "1 tolerance 0.1", 4, fail, fail, pass},
		{"float", "-nan", "nan", 4, pass, pass, pass},
		{"float", "inf", "0x1.fffffep127 tolerance 1 ulp", 4, fail, fail, pass},
		{"float", "-0.0", "0.0", 4, pass, fail, pass},
		{"float", "0x1.00000ap0", "1 tolerance 5 ulp", 4, pass, pass, pass},
		{"float", "0x1.00000cp0", "1 tolerance 5 ulp", 4, fail, fail, fail},
		{"float", "0x1.fffffcp-1", "1 tolerance 1 ulp", 4, pass, pass, pass},
		{"float", "inf", "nan tolerance 16777216 ulp", 4, fail, fail, pass},
		{"float", "nan", "1 tolerance 16777216 ulp", 4, pass, pass, pass},
		{"double", "0x1.0000000000002p0", "1 tolerance 1 ulp", 8, fail, fail, fail},
		{"double", "2", "1 tolerance 16777216 ulp", 8, fail, fail, fail},
		{"half", "0x1.008p0", "1 tolerance 2 ulp", 2, pass, pass, pass},
		{"half", "0x1.00cp0", "1 tolerance 2 ulp", 2, fail, fail, fail},
		{"char", "-1", "1 tolerance 2", 1, pass, pass, pass},
		{"uchar", "255", "1 tolerance 2", 1, fail, fail, fail},
		{"ulong", "0x4000000000000001", "0 tolerance 0x4000000000000000", 8, fail, fail, fail},
		{"int3", "1 2 3", "1 2 3", 12, pass, pass, pass},
		{"int3", "1 2 4", "1 2 3", 16, fail, fail, fail},

		// These kernels write nothing, so piglit passes them only where its fresh memory is zero.
		{"int", "0", "0 tolerance 1", 0, fail, fail, pass},
		{"float", "0", "1 tolerance 16777216 ulp", 0, fail, fail, pass},
		{"int", "7", "7", 0, fail, fail, fail},
	} {
		t.Run(fmt.Sprintf("%s %s for %s", c.typ, c.got, c.want), func(t *testing.T) {
			for mode, status := range map[Mode]result.Status{Strict: c.strict, Bits: c.bits, Piglit: c.piglit} {
				o := runOne(t, mode, copyTest(c.typ, c.got, c.want, c.bytes))
				expect(t, o, status)
				if says := strings.Contains(o.Message, "piglit would pass"); says != (status == fail && c.piglit == pass) {
					t.Errorf("in the mode %s, the message is wrong about piglit:\n%s", mode, o.Message)
				}
			}
		})
	}
}

func TestAFailureShowsItsLineInputsAndEvidence(t *testing.T) {
	var evidence []harness.Evidence
	o := runPath(t, Strict, withKernels(t, copyTest("short4", "1 9 30 4", "1 2 3 4 tolerance 1", 8)),
		harness.Setup{OnEvidence: func(e harness.Evidence) { evidence = append(evidence, e) }})
	expect(t, o, fail, "a.program_test:5: argument 0 (short4[1]): 2 of 4 values are wrong; the worst is [0].s2:",
		"arg 1[0].s2 30 (0x1e)", "arg 3       8", "got         30 (0x1e)", "want        3 ± 1, off by 27")
	if len(evidence) != 1 || evidence[0].Result.Offset != 4 ||
		!slices.Equal(evidence[0].Answers.Intervals, []check.Interval{{Low: 2, High: 4}}) {
		t.Errorf("evidence: %+v", evidence)
	}
}

func TestWhatATestMayAskAndGetWrong(t *testing.T) {
	const copying = "[test]\nkernel_name: copy\n"
	right := copyTest("int", "1", "1", 4)
	for name, c := range map[string]struct {
		text   string
		status result.Status
		word   string
	}{
		"a store past the end": {
			copying + "arg_out: 0 buffer int[1] 5\narg_in: 1 buffer int[2] 5 5\narg_in: 2 int 0\narg_in: 3 int 8",
			fail, ":5: argument 0: the buffer of 1 elements (4 bytes) was overrun: there are stores after its end, in " +
				"elements 1 to 1\npiglit would pass this test: it has no guard zones",
		},
		"a store before the start": {
			copying + "arg_out: 0 buffer int[1] 5\narg_in: 1 buffer int[2] 5 5\narg_in: 2 int -4\narg_in: 3 int 8",
			fail, "before its start",
		},
		"half an output": {copyTest("int2", "1 2", "1 2", 4), fail, "1 of them still hold the poison"},
		"in and out with two types": {
			copying + "arg_in: 0 buffer float[2] 1 2\narg_out: 0 buffer uint[2] 7 0x40000000\narg_in: 1 buffer int[1] 7\n" +
				"arg_in: 2 int 0\narg_in: 3 int 4", pass, "",
		},
		"random is not zero": {copyTest("long", "random", "0", 8), fail, "got"},
		"no output": {
			copying + "arg_in: 0 buffer int[1] 5\narg_in: 1 buffer int[1] 5\narg_in: 2 int 0\narg_in: 3 int 4",
			fail, "checks nothing",
		},
		"an expected mismatch":       {"expect_test_fail: true\n" + copyTest("int", "1", "2", 4), pass, ""},
		"a mismatch that never came": {"expect_test_fail: true\n" + right, fail, "expect_test_fail"},
		"local memory of its size": {
			"[test]\nkernel_name: local_sum\narg_out: 0 buffer int[1] 3000\narg_in: 1 buffer int[1000] NULL\n" +
				"arg_in: 2 buffer int[1000] NULL", pass, "",
		},
		"too much local memory": {
			"[test]\nkernel_name: local_sum\narg_out: 0 buffer int[1] 3000\narg_in: 1 buffer int[60000000] NULL\n" +
				"arg_in: 2 buffer int[1000] NULL", skip, "local memory",
		},
		"the launch's shape": {
			"[test]\nkernel_name: shape\ndimensions: 2\nglobal_size: 6 5 9\nlocal_size: 3 1 9\nglobal_offset: 2 7 9\n" +
				"arg_out: 0 buffer uint[4] 2 5 3 7", pass, "",
		},
		"groups of one by default": {
			"[test]\nkernel_name: shape\ndimensions: 2\nglobal_size: 8 5\narg_out: 0 buffer uint[4] 2 5 1 0", pass, "",
		},
		"too large a group":   {"global_size: 1000000\nlocal_size: 1000000\n" + right, skip, "work-groups of [1000000]"},
		"no such kernel":      {"[test]\nkernel_name: absent", fail, ":3: kernel absent: "},
		"too few arguments":   {copying + "arg_out: 0 buffer int[1] 5", fail, "takes 4 arguments, and the test gives 1"},
		"an argument's size":  {strings.Replace(right, "2 int", "2 long", 1), fail, "does not take argument 2"},
		"the device's C":      {"[test]\nkernel_name: version\narg_out: 0 buffer int[1] 120", pass, ""},
		"a lower C":           {"clc_version_max: 11\n[test]\nkernel_name: version\narg_out: 0 buffer int[1] 110", pass, ""},
		"OpenCL C 3.0":        {"clc_version_min: 30\n[test]\nkernel_name: version\narg_out: 0 buffer int[1] 300", pass, ""},
		"OpenCL C 2.0":        {"clc_version_min: 20\n" + right, skip, "needs OpenCL C 2.0"},
		"an extension":        {"require_device_extensions: cl_khr_fp64 cl_none\n" + right, skip, "needs cl_none"},
		"a platform's":        {"require_platform_extensions: cl_none\n" + right, skip, "platform extension cl_none"},
		"a feature":           {"require_device_features: none\n" + right, skip, "__opencl_c_none"},
		"a device's name":     {"device_regex: ^none$\n" + right, skip, "device whose name matches ^none$"},
		"a platform's name":   {"platform_regex: ^none$\n", skip, "platform whose name"},
		"a build":             {"kernel_name: copy", pass, ""},
		"a build's kernel":    {"kernel_name: absent", fail, "kernel absent"},
		"a build that works":  {"expect_build_fail: true", fail, "must not"},
		"options that do not": {"expect_build_fail: true\nbuild_options: -cl-no-such-option", pass, ""},
		"conditions that hold": {
			"require_device_extensions: cl_khr_fp64\nrequire_platform_extensions: cl_khr_icd\nrequire_device_features: int64\n" +
				"need_image_support: true\nplatform_regex: Port.ble\ndevice_regex: .\nclc_version_min: 12\n" + right, pass, "",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, runOne(t, Strict, c.text), c.status, c.word) })
	}
}

func TestPiglitsModeOverlooksAStorePastTheEnd(t *testing.T) {
	expect(t, runOne(t, Piglit, "[test]\nkernel_name: copy\narg_out: 0 buffer int[1] 5\narg_in: 1 buffer int[64] repeat 5\n"+
		"arg_in: 2 int 0\narg_in: 3 int 256"), pass)
}

func TestAProgramIsBuiltWhole(t *testing.T) {
	dir := write(t, map[string]string{"a.cl": "/*!\n[config]\n[test]\nkernel_name: good\narg_out: 0 buffer int[1] 1\n!*/\n" +
		"kernel void good(global int *p) { *p = 1; }\nkernel void bad() { undeclared; }\n"})
	expect(t, runPath(t, Strict, dir, harness.Setup{}), fail, "a.cl:3: the program does not build", "undeclared")
}

func TestAnIncludeIsFoundBesideTheSource(t *testing.T) {
	dir := write(t, map[string]string{"a.cl": "#include \"beside.h\"\n", "beside.h": "kernel void k() {}\n"})
	expect(t, runPath(t, Strict, dir, harness.Setup{}), pass)
}

func TestABinaryRuns(t *testing.T) {
	var binaries [][]byte
	expect(t, session(t).Run("binary", func(c *harness.Case) {
		program, err := c.Build("kernel void k(global int *p) { *p = 42; }", "")
		harness.Must(err)
		binaries, err = cl.GetProgramBinaries(program)
		harness.Must(err)
		c.Checked()
	}, harness.Setup{}), pass)
	const test = "[test]\nkernel_name: k\narg_out: 0 buffer int[1] 42\n"
	for _, text := range []string{
		"[config]\nprogram_binary_file: k.bin\n" + test,
		"[config]\n" + test + "[program binary]\n" + string(binaries[0]),
		"[config]\nexpect_build_fail: true\n[program binary]\nnot a binary of any driver\n",
	} {
		dir := write(t, map[string]string{"a.program_test": text, "k.bin": string(binaries[0])})
		expect(t, runPath(t, Strict, dir, harness.Setup{}), pass)
	}
}

func TestAPlantedFaultIsNoticed(t *testing.T) {
	dir := withKernels(t, copyTest("float4", "0 1 nan inf", "0 1 nan inf tolerance 3 ulp", 16))
	for draw := range 8 {
		for kind, status := range map[harness.FaultKind]result.Status{harness.NoFault: pass, harness.DropLaunches: fail, harness.ChangeBit: fail} {
			expect(t, runPath(t, Strict, dir, harness.Setup{Fault: harness.Fault{Kind: kind, SelfCheck: true, Draw: draw}}), status)
		}
	}
	dir = withKernels(t, copyTest("float", "1", "1 tolerance 16777216 ulp", 4))
	if o := runPath(t, Strict, dir, harness.Setup{Fault: harness.Fault{Kind: harness.ChangeBit, SelfCheck: true}}); o.Planted {
		t.Error("a fault was planted in a result that may be anything")
	}
}

// Mesa reports a limit for each kernel that is far below what it runs, and piglit does not ask for it.
func TestPiglitModeLaunchesBeyondTheKernelsLimit(t *testing.T) {
	lowLimit := plant.In("clGetKernelWorkGroupInfo", plant.Misreports(cl.KernelWorkGroupSize, func(answer []byte) {
		clear(answer)
		answer[0] = 1
	}))
	file := withKernels(t, copyTest("int", "7", "7", 4)+"global_size: 2 1 1\nlocal_size: 2 1 1\n")
	expect(t, runPath(t, Piglit, file, harness.Setup{Watch: lowLimit}), pass)
	expect(t, runPath(t, Strict, file, harness.Setup{Watch: lowLimit}), skip, "allows this kernel 1 work-items")
}

func TestVerdictsFollowTheRunsBuildOptions(t *testing.T) {
	s := session(t)
	defer func() { s.BuildOptions = "" }()
	for _, c := range []struct {
		typ, got, want string
		finite, fast   result.Status
	}{
		{"float", "1.0", "inf", pass, pass},
		{"float", "nan", "1.0", pass, pass},
		{"float", "1.0", "2.0", fail, pass},
		{"int", "1", "2", fail, fail},
	} {
		for options, want := range map[string]result.Status{"": fail, "-cl-finite-math-only": c.finite, "-cl-fast-relaxed-math": c.fast} {
			s.BuildOptions = options
			if o := runOne(t, Strict, copyTest(c.typ, c.got, c.want, 4)); o.Status != want {
				t.Errorf("%s for %s, under %q: got %v, want %v: %s", c.got, c.want, options, o.Status, want, o.Message)
			}
		}
	}
}

func TestARefusalIsNotDemandedOfADriverThatGetsNoText(t *testing.T) {
	s := session(t)
	defer func() { s.Route = harness.ViaSource }()
	s.Route = harness.ViaSPIRV
	expect(t, runOne(t, Strict, "expect_build_fail: true"), skip, "not by the route spirv")
	s.Route = harness.ViaLink
	expect(t, runOne(t, Strict, "expect_build_fail: true"), fail, "must not")
}
