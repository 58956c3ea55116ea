package clitest_test

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	_ "github.com/oclutest/oclutest/cases/basic"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cli"
)

//go:embed testdata/kernels
var planted embed.FS

// overlay has the planted kernels and the real ones.
type overlay struct{}

func (overlay) Open(name string) (fs.File, error) {
	if f, err := planted.Open("testdata/kernels/" + name); err == nil {
		return f, nil
	}
	return kernels.FS.Open(name)
}

func TestMain(m *testing.M) {
	clitest.Main(m, overlay{}, cli.Baselines(fstest.MapFS{
		"any-1/match":    {Data: []byte("platform: .\n")},
		"any-1/host.csv": {Data: []byte("# the evidence\nhost/parts/one,Fail\n")},
		"any-1/flag.csv": {Data: []byte("# option: -cl-denorms-are-zero\nunder_option,Fail\n")},
	}))
}

func buildFakeDriver(t *testing.T) string {
	t.Helper()
	driver := filepath.Join(t.TempDir(), "libfake.so")
	if out, err := exec.Command("cc", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-o", driver, "testdata/driver.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return driver
}

func TestScripts(t *testing.T) { clitest.Run(t, "testdata/script", "FAKE_DRIVER="+buildFakeDriver(t)) }

func run(t *testing.T, wantStatus int, args ...string) {
	t.Helper()
	cmd := exec.Command("utest_run", args...)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("%v: %v, want status %d\n%s", args, cmd.ProcessState, wantStatus, out)
	}
}

// outcomes returns what a whole run must give however it is made, with a line for each result in the file.
func outcomes(t *testing.T, file string) map[string][]string {
	t.Helper()
	runs := lo.Must(report.Load(file))
	if len(runs) != 1 || !runs[0].Finished {
		t.Fatalf("%s is not one finished run", file)
	}
	return lo.GroupByMap(runs[0].Results, func(r *result.Result) (string, string) {
		return r.Name, fmt.Sprint(r.Status, r.Verdict, r.Message, r.Repeat)
	})
}

func TestFourShardsMergedEqualOneRun(t *testing.T) {
	dir := t.TempDir()
	merge := []string{"merge", "--json", dir + "/merged"}
	for i := 1; i <= 4; i++ {
		merge = append(merge, fmt.Sprint(dir, "/", i))
		run(t, 1, "many", "--seed", "5", "--shard", fmt.Sprint(i, "/4"), "--json", merge[len(merge)-1], "-j", fmt.Sprint(i))
	}
	run(t, 1, merge...)
	run(t, 1, "many", "--seed", "5", "--json", dir+"/one")
	if diff := cmp.Diff(outcomes(t, dir+"/one"), outcomes(t, dir+"/merged")); diff != "" {
		t.Error(diff)
	}
	run(t, 2, merge[:len(merge)-1]...)
	run(t, 2, append(merge, dir+"/2")...)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until ", what)
		}
	}
}

func TestARunKilledTwentyTimesEqualsOneRun(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	file := dir + "/killed"
	lines := func() int { data, _ := os.ReadFile(file); return strings.Count(string(data), "\n") }
	for kill := range 20 {
		cmd, goal := exec.Command("utest_run", "many", "--seed", "5", "-j", "2", "--resume", file), lines()+1+rng.IntN(8)
		lo.Must0(cmd.Start())
		if kill%4 != 0 { // the others come while it starts
			eventually(t, "the run gets on", func() bool { return lines() >= min(goal, 300) })
			time.Sleep(time.Duration(rng.IntN(5000)) * time.Microsecond)
		} else {
			time.Sleep(time.Duration(rng.IntN(200)) * time.Millisecond)
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if info, err := os.Stat(file); err == nil && kill%3 == 1 && lines() > 1 {
			lo.Must0(os.Truncate(file, info.Size()-int64(1+rng.IntN(40)))) // as after a power cut
		}
	}
	run(t, 2, "--resume", file, "--seed", "6")
	run(t, 1, "--resume", file)
	run(t, 1, "many", "--seed", "5", "--json", dir+"/one")
	if diff := cmp.Diff(outcomes(t, dir+"/one"), outcomes(t, file)); diff != "" {
		t.Error(diff)
	}
}

func TestNoWorkerOutlivesTheParent(t *testing.T) {
	for signal, wantStatus := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		dir := t.TempDir()
		cmd := exec.Command("utest_run", "host/pass", "fault/endless", "-j", "1", "--json", dir+"/json", "--junit", dir+"/xml")
		cmd.Env = append(os.Environ(), "PID_FILE="+dir+"/pid")
		lo.Must0(cmd.Start())
		var pid []byte
		eventually(t, "the endless kernel runs", func() bool { pid, _ = os.ReadFile(dir + "/pid"); return len(pid) > 0 })
		lo.Must0(cmd.Process.Signal(signal))
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != wantStatus {
			t.Errorf("after %v: %v", signal, cmd.ProcessState)
		}
		eventually(t, "the worker is gone", func() bool {
			stat, err := os.ReadFile("/proc/" + string(pid) + "/stat")
			return errors.Is(err, fs.ErrNotExist) || strings.Contains(string(stat), ") Z ")
		})
		if kept := lo.Must(report.Load(dir + "/json"))[0]; len(kept.Results) != 1 || kept.Finished {
			t.Errorf("after %v the results are %+v", signal, kept)
		}
		if xml, _ := os.ReadFile(dir + "/xml"); signal == syscall.SIGINT && !strings.Contains(string(xml), "</testsuites>") {
			t.Errorf("after Ctrl-C the JUnit report is %q", xml)
		}
	}
}

func TestADriverThatPrintsWithoutEndFillsNoMemory(t *testing.T) {
	dir := t.TempDir()

	t.Setenv("FAKE", "babble")
	run(t, 1, "context", "--driver", buildFakeDriver(t), "--timeout", "1", "--json", dir+"/json")
	r := lo.Must(report.Load(dir + "/json"))[0].Results[0]
	if r.Status != result.Timeout || len(r.Output) > 80<<10 || !strings.Contains(r.Output, "bytes left out") {
		t.Errorf("%s, with %d bytes of output", r.Status, len(r.Output))
	}
}
