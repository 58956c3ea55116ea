package layer_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/layer"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestMain(m *testing.M) {
	utest.Register("oversteps", oversteps)
	clitest.Main(m, fstest.MapFS{})
}

// oversteps goes past each limit with the binding, where no helper stops it.
func oversteps(t *utest.T) {
	_, err := cl.CreateBuffer(t.Context(), cl.MemReadWrite, 1<<20+1, nil)
	utest.ExpectError(t, "a large buffer", err, cl.InvalidBufferSize)
	_, err = utest.BuildProgram(t, "kernel void k(void) {}", "-DNAME")
	utest.ExpectError(t, "-DNAME", err, cl.InvalidBuildOptions)
	for _, text := range []string{"#define ALL(...) __VA_ARGS__\n", "constant long x = 1;\n", "constant int later[__OPENCL_VERSION__ - 121] = {0};\n"} {
		_, err = utest.BuildProgram(t, text, "")
		utest.ExpectError(t, text, err, cl.BuildProgramFailure)
	}

	utest.CreateKernelFromSource(t, "kernel void k(constant char *c, local char *l) { *l = *c; }", "k", "")
	launch := func(constant, local, items int) error {
		utest.SetArgs(t, utest.CreateBuffer[int8](t, cl.MemReadOnly, constant), utest.LocalMemory(local))
		return cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), nil, []int{items}, []int{items}, nil, nil)
	}
	utest.Call(t, launch(1024, 1024, 1))
	utest.ExpectError(t, "a large constant buffer", launch(1025, 1, 1), cl.OutOfResources)
	utest.ExpectError(t, "much local memory", launch(1, 1025, 1), cl.OutOfResources)
	utest.ExpectError(t, "a work-group of two", launch(1, 1, 2), cl.InvalidWorkGroupSize)
}

func TestTheSmallDeviceEnforcesItsLimits(t *testing.T) {
	run := exec.Command("utest_run", "oversteps")
	run.Env = append(os.Environ(), "OPENCL_LAYERS="+layer.Build(t, "small.c"), "SMALL_DEVICE=embedded 1.2 one-item")
	if output, err := run.CombinedOutput(); err != nil || !strings.Contains(string(output), "[SUCCESS]") {
		t.Errorf("%v:\n%s", err, output)
	}
}
