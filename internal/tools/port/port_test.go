package port_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/internal/tools/port"
	"github.com/oclutest/oclutest/internal/tools/port/translate"
	"github.com/oclutest/oclutest/utest"
)

func TestMain(m *testing.M) {
	utest.Register("well_known", func(t *utest.T) { utest.Assert(t, t.Queue() != 0) })
	clitest.Main(m, fstest.MapFS{})
}

func TestCommand(t *testing.T) { clitest.Run(t, "testdata/script") }

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// portInto ports into a new suite, and returns the outcomes by file name.
func portInto(t *testing.T, source string) (string, map[string]port.Outcome) {
	t.Helper()
	dir, outcomes := t.TempDir(), map[string]port.Outcome{}
	err := port.Run(t.Context(), []string{source}, port.Options{Out: dir}, func(o port.Outcome) {
		outcomes[filepath.Base(o.Source)] = o
	})
	if err != nil {
		t.Fatal(err)
	}
	// The checkout is in Go's build cache already, and the suite's copy of it is not.
	root, _ := filepath.Abs("../../..")
	run(t, dir, "go", "mod", "edit", "-replace", "github.com/oclutest/oclutest="+root)
	return dir, outcomes
}

type verdict struct{ Type, Name, Status, Message string }

// verdicts runs a suite's binary, which exits with 1 since some cases must fail.
func verdicts(t *testing.T, dir string, args ...string) map[string]verdict {
	t.Helper()
	file := filepath.Join(t.TempDir(), "results.json")
	out, _ := exec.Command(filepath.Join(dir, "suite"), append(args, "-j", "1", "--json", file)...).CombinedOutput()
	found := map[string]verdict{}
	for line := range strings.Lines(read(t, file)) {
		var v verdict
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if v.Type == "result" {
			found[v.Name] = v
		}
	}
	return found
}

func TestFixtures(t *testing.T) {
	dir, outcomes := portInto(t, "testdata/utests")
	for name, o := range outcomes {
		if (o.Status == port.Ported) == (name == "verdicts.cpp") || len(o.Cases) == 0 {
			t.Fatalf("%s: %v\n%s", name, o.Status, strings.Join(o.Details, "\n"))
		}
	}
	run(t, dir, "go", "build", "-o", "suite")

	t.Run("the suite is clean under go vet", func(t *testing.T) { run(t, dir, "go", "vet", ".") })

	t.Run("each case gets the verdict that its name asks for", func(t *testing.T) {
		messages := map[string]string{
			"fail_asserts_nothing": "launches a kernel and asserts nothing", "fail_ignores_results": "nothing about its results",
			"fail_wrong_result": "data0[0] == 1: 100% wrong: got 0, want 1", "fail_plain_assert": "n == 2: got 1, want 2", "fail_bad_call": "CL_INVALID_COMMAND_QUEUE",
			"fail_unported_on_another_path": "not ported yet: verdicts.cpp:27", "fail_unported_callee": "variadic",
			"fail_refused_by_go": "not ported yet", "skip_missing_feature": "needs cl_intel_motion_estimation",
			"skip_guarded_by_feature": "needs the beignet driver", "skip_early_return": "needs cl_no_such_thing",
			"skip_kernel_needs_a_feature": "needs __opencl_c_work_group_collective_functions",
			"skip_sub_groups":             "needs cl_intel_subgroups",
			"fail_in_a_loop":              "got[row][i] == row + i, row=1, i=2: got 9, want 3",
			"fail_after_a_declaration":    "cpu == 0: got 1, want 0",
			"fail_near":                   "Abs(x - 1) < 0.25: got 1.5, want 1, within 0.25",
			"fail_either":                 "a == 1 || b == 1, a=0, b=2",
			"fail_memcmp":                 "element 2: got 3, want 4",
			"fail_status":                 "clFinish: CL_INVALID_COMMAND_QUEUE",
			"fail_in_a_thread":            "arg[0] == 2: got 1, want 2",
		}
		// These two pass on a device that has what they need.
		caps := pocl.Device(t).Caps
		if caps.HasFeature("__opencl_c_work_group_collective_functions") {
			delete(messages, "skip_kernel_needs_a_feature")
		}
		if caps.HasExtension("cl_intel_subgroups") {
			delete(messages, "skip_sub_groups")
		}
		results := verdicts(t, dir, "--all")
		for _, o := range outcomes {
			for _, c := range o.Cases {
				want := "pass"
				if messages[c.Name] != "" {
					want, _, _ = strings.Cut(c.Name, "_")
				}
				if got := results[c.Name]; got.Status != want || !strings.Contains(got.Message, messages[c.Name]) {
					t.Errorf("%s: got %s %q, want %s %q", c.Name, got.Status, got.Message, want, messages[c.Name])
				}
			}
		}
	})

	t.Run("no case passes without its launches", func(t *testing.T) {
		results := verdicts(t, dir, "selfcheck", "--fault", "launch", "scale", "device", "threads", "only_prints")
		for _, c := range slices.Concat(outcomes["scale.cpp"].Cases, outcomes["device.cpp"].Cases, []translate.Case{
			{Name: "threads", Launches: true}, {Name: "only_prints", Launches: true},
		}) {
			if got := results[c.Name]; c.Launches && got.Status != "pass" {
				t.Errorf("%s: %s: %s", c.Name, got.Status, got.Message)
			}
		}
	})

	t.Run("the guide shows what the porter writes", func(t *testing.T) {
		guide := read(t, "../../../docs/porting.md")
		for language, file := range map[string]string{"cpp": "testdata/utests/scale.cpp", "go": filepath.Join(dir, "scale.go")} {
			_, shown, _ := strings.Cut(guide, "```"+language+"\n")
			shown, _, _ = strings.Cut(shown, "```")
			// Another fixture has a function named cpu too.
			if diff := cmp.Diff(strings.ReplaceAll(read(t, file), "cpu_scale", "cpu"), shown); diff != "" {
				t.Errorf("%s (-file +guide):\n%s", file, diff)
			}
		}
	})

	t.Run("templates, comments and what is left to do are there for a person", func(t *testing.T) {
		for file, texts := range map[string][]string{
			"device.go": {"func cpu[T legacy.Number](", "// One case for each type.", "utest.NoGuards"},
			"idioms.go": {
				`"  p[n] += n;\n" +`, "cl.SetKernelArg(shared_kernel, 1, n)", "func reduce_in[", "clamps[int16](t, 32767)",
				"globals := utest.Range{4}", "mapped := utest.MapBuffer(t, buf0)", "t.Caps().Std()", "// Café in Latin-1.",
				"// The running maximum.\nfunc peaks[", "for i := uint64(1); i < count; i++", "last = values[2]", "legacy.Equal(t, mapped[1], 0,",
				"cl.HalfOf(legacy.HalfValue(uint16(0x4000)) + 1).Bits", "legacy.FPSubnormal", "shared_kernel = utest.Must(",
				"legacy.SubGroupInfo(t, t.Kernel(), cl.KernelMaxSubGroupSizeForNDRange, locals)",
				"cl.SetKernelArgBytes(t.Kernel(), 0, 8, nil)", "legacy.Equal(t, data1[0], data0[0],",
			},
			"verdicts.go": {"// auto check = [](int n) { OCL_ASSERT(n); };", "utest.WithIssue()"},
		} {
			for _, text := range texts {
				if !strings.Contains(read(t, filepath.Join(dir, file)), text) {
					t.Errorf("%s lacks %q", file, text)
				}
			}
		}
	})

	t.Run("what only C needed is gone", func(t *testing.T) {
		for _, text := range []string{
			"legacy.Call(", "legacy.Create[", "= nil", "_ = ", "var i,", "reduce_in_", "How often", "Give the memory", "OCL_",
			"chosen", "CString", "new(", "status == 0", "buf0 != 0",
		} {
			if strings.Contains(read(t, filepath.Join(dir, "idioms.go")), text) {
				t.Errorf("idioms.go has %q", text)
			}
		}
	})
}
