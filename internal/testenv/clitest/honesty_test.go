package clitest_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/layer"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// Each script is one way to a silent pass, a false alarm or a lost result.
func TestHonesty(t *testing.T) {
	clitest.Run(t, "testdata/honesty", "OPENCL_LAYERS="+layer.Build(t, "faulty.c"), "FAKE_DRIVER="+buildFakeDriver(t))
}

// Variables keep the compiler from doing the arithmetic.
var smallestNormal, one = float32(0x1p-126), float32(1)

func init() {
	utest.Register("pair/one", utest.Unary(twice, "pair:first_of_pair"))
	utest.Register("pair/two", utest.Unary(twice, "pair:second_of_pair"))
	utest.Register("under_option", func(t *utest.T) { t.Errorf("a bug that the baseline has for one build option") })
	utest.Register("host_arithmetic", func(t *utest.T) {
		t.Context()
		utest.Equal(t, "a subnormal", math.Float32bits(smallestNormal/2), 1<<22)
		utest.Equal(t, "a rounded sum", one+smallestNormal, 1)
	})
	utest.Register("idle_within_tolerance", func(t *utest.T) {
		utest.CreateKernelFromFile(t, "planted", "never_writes")
		out := utest.CreateOutput(t, []int32{0})
		utest.SetArgs(t, out, out)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "out", out, []int32{0}, utest.Absolute(1))
	})
	utest.Register("swallowed/recover", func(t *utest.T) {
		defer func() { _ = recover() }()
		utest.Assertf(t, false, "the assertion")
	})
	utest.Register("swallowed/skip", func(t *utest.T) {
		defer utest.Require(t, utest.Extension("cl_test_absent"))
		utest.Assertf(t, false, "the assertion")
	})
	utest.Register("parts/skipped", func(t *utest.T) {
		t.Part("float", func() { pass(t) })
		t.Part("half", func() { t.Skipf("needs half") })
	})
	utest.Register("parts/parallel", func(t *utest.T) {
		t.Part("skipped", func() { t.Parallel(2, func(int) { t.Skipf("needs something") }) })
		t.Part("after", func() { pass(t) })
	})
	utest.Register("map_host_read_only", func(t *utest.T) {
		b := utest.CreateBufferFrom(t, cl.MemReadWrite|cl.MemHostReadOnly, []int32{7})
		utest.Equal(t, "the element", utest.MapBuffer(t, b)[0], 7)
	})
	for i := range 40 {
		utest.Register(fmt.Sprint("transfer/", i), func(t *utest.T) {
			utest.CheckBuffer(t, "the copy", utest.CreateBufferFrom(t, cl.MemReadWrite, []int32{7}), []int32{7})
		})
	}
	utest.Register("wait", func(t *utest.T) {
		utest.Call(t, os.WriteFile(os.Getenv("FOLDER")+"/began", nil, 0o666))
		for !exists(os.Getenv("FOLDER") + "/go_on") {
			time.Sleep(10 * time.Millisecond)
		}
		pass(t)
	})
}

// startWaiting starts a run, and returns when its last case waits for the file go_on.
func startWaiting(t *testing.T, dir string, flags ...string) *exec.Cmd {
	cmd := exec.Command("utest_run", append([]string{"host/pass", "wait", "-j", "1"}, flags...)...)
	cmd.Env = append(os.Environ(), "FOLDER="+dir)
	lo.Must0(cmd.Start())
	eventually(t, "the case waits", func() bool { return exists(dir + "/began") })
	return cmd
}

func TestASignalLeavesWholeReportsThatSayUnfinished(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		dir := t.TempDir()
		cmd := startWaiting(t, dir, "--junit", dir+"/xml", "--output", dir)
		lo.Must0(cmd.Process.Signal(signal))
		_ = cmd.Process.Signal(signal) // timeout(1) signals twice
		if cmd.Wait() == nil {
			t.Errorf("%v: exit status 0", signal)
		}
		xml, _ := os.ReadFile(dir + "/xml")
		csv, _ := os.ReadFile(dir + "/failures.csv")
		if !strings.Contains(string(xml), "</testsuites>") || !strings.Contains(string(xml), "<error") || len(csv) == 0 {
			t.Errorf("%v: the reports are\n%s\n%s", signal, xml, csv)
		}
	}
}

func TestTimeInWhichTheRunWasStoppedDoesNotCount(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := startWaiting(t, dir, "--timeout", "8")
	lo.Must0(cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(9 * time.Second)
	lo.Must0(cmd.Process.Signal(syscall.SIGCONT))
	time.Sleep(200 * time.Millisecond)
	lo.Must0(os.WriteFile(dir+"/go_on", nil, 0o666))
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
