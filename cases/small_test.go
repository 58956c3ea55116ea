package cases

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/baselines"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/layer"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cli"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS, cli.Baselines(baselines.FS)) }

func onSmallDevice(library, device string, args ...string) *exec.Cmd {
	run := exec.Command("utest_run", args...)
	run.Env = append(os.Environ(), "OPENCL_LAYERS="+library, "SMALL_DEVICE="+device)
	return run
}

// This is a sample; scripts/small-devices.sh runs the whole suite on each device.
func TestASmallDeviceFailsNoCase(t *testing.T) {
	library := layer.Build(t, "small.c")
	const pass = ""
	for device, cases := range map[string]map[string]string{ // with some of the reason for each skip
		"minimum no-svm": {"api/queue/pending_objects": pass, "api/device/minimums": pass, "api/svm/coarse/kernel": "shared virtual"},
		"embedded": {
			"builtin/vload/int": pass, "api/svm/coarse/kernel": pass, "api/limit/constant_buffer_size": pass,
			"api/image/large/fill": "the device allows", "builtin/abs/long": "64-bit integers",
		},
		"embedded no-compiler": {
			"compiler_rotate": "a compiler", "api/program/strings": "a compiler", "api/link/extern_kernel": "a compiler",
			"api/error/clLinkProgram/null_input": "a linker", "api/buffer/copy/device": pass,
		},
		"embedded 1.2 no-3d": {
			"api/kernel/info": pass, "compiler_copy_image": pass, "compiler_copy_image1": "5 images that a kernel writes; the device allows 1",
		},

		"1.1":          {"api/kernel/info": pass, "api/svm/errors": "shared virtual", "operator/logical_not/float": "OpenCL C 1.2"},
		"one-item":     {"api/build/default": "work-groups of [8]; the device allows [1 1 1]"},
		"platform-3.1": {"api/error/clSetKernelArg/local_size_0": "a platform before OpenCL 3.1", "api/platform/info": pass},
	} {
		t.Run(device, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "results.json")
			args := []string{"--json", file}
			for name := range cases {
				args = append(args, name)
			}
			output, _ := onSmallDevice(library, device, args...).CombinedOutput() // the results say more than the exit status
			runs, err := report.Load(file)
			if err != nil || len(runs[0].Results) != len(cases) {
				t.Fatalf("%v:\n%s", err, output)
			}
			for _, r := range runs[0].Results {
				reason := cases[r.Name]
				if reason == pass && r.Status != result.Pass || reason != pass && (r.Status != result.Skip || !strings.Contains(r.Message, reason)) {
					t.Errorf("%s: got %v: %s\n%s\nwant a pass, or else a skip for %q", r.Name, r.Status, r.Message, r.Output, reason)
				}
			}
		})
	}

	t.Run("big-endian", func(t *testing.T) {
		run := onSmallDevice(library, "big-endian", "compiler_rotate")
		if output, _ := run.CombinedOutput(); run.ProcessState.ExitCode() != 3 || !bytes.Contains(output, []byte("is big-endian")) {
			t.Errorf("got %v:\n%s\nwant a refusal", run.ProcessState, output)
		}
	})
}
