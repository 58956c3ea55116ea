package clitest_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/testenv/layer"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var everyCall = flag.Bool("every-call", false, "plant each fault at every call of each kind, not just the first")

// These cases make each kind of call that the helpers make. Each is a group, so that programs are released between them.
func init() {
	for name, body := range map[string]func(*utest.T){
		"sweep/1_kernel": useKernel, "sweep/2_host": pass, "sweep/3_objects": useObjects, "sweep/4_host": pass, "link": link,
	} {
		utest.Register(name, func(t *utest.T) {
			if _, err := os.Stat(os.Getenv("FAULT_ONCE")); err != nil && os.Getenv("SUSPECT") != "" {
				utest.Call(t, os.WriteFile(os.Getenv("SUSPECT"), []byte(name), 0o666))
			}
			body(t)
		}, utest.Group(name))
	}
}

func useKernel(t *utest.T) {
	utest.CreateKernelFromFile(t, "planted", "twice")
	in, out := utest.CreateBuffer[uint32](t, cl.MemReadWrite, 1), utest.CreateOutput(t, []uint32{4})
	utest.WriteBuffer(t, in, []uint32{1})
	utest.MapBuffer(t, in)[0]++
	utest.UnmapBuffer(t, in)
	utest.SetArgs(t, in, out)
	utest.NDRange(t, utest.Range{1}, utest.Range{1})
	utest.Flush(t)
	utest.CheckBuffer(t, "out", out, []uint32{4})
}

func useObjects(t *utest.T) {
	format := cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8}
	image := utest.CreateImage[uint32](t, cl.MemReadWrite, format, cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 1, Height: 1})
	utest.WriteImage(t, image, []uint32{7})
	utest.Equal(t, "the pixel", utest.ReadImage(t, image)[0], utest.MapImage(t, image)[0])
	utest.UnmapImage(t, image)
	utest.CreateSampler(t, false, cl.AddressNone, cl.FilterNearest)
	utest.CreateUserEvent(t)
	utest.Own(t, utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), 0)))
	shared := utest.CreateSVM(t, cl.MemReadWrite, []int32{7})
	utest.Equal(t, "shared memory", utest.MapSVM(t, shared)[0], 7)
	utest.UnmapSVM(t, shared)
}

func link(t *utest.T) {
	utest.Assert(t, utest.LinkProgram(t, "", utest.CompileProgram(t, "kernel void k(void) {}", "", nil)) != 0)
}

// A plantedRun is a run of those cases with one fault at one call.
type plantedRun struct {
	dir, title string
	cmd        *exec.Cmd
	output     strings.Builder
	ended      chan struct{}
}

// plant starts the run, and reports whether it came to the fault.
func plant(t *testing.T, library, fault, call string, after int) (*plantedRun, bool) {
	dir := t.TempDir()
	r := &plantedRun{dir: dir, title: fmt.Sprintf("%s at call %d of %s", fault, after+1, call), ended: make(chan struct{})}
	r.cmd = exec.Command("utest_run", "sweep", "-j", "1", "--json", dir+"/json")
	if call == "clCompileProgram" || call == "clLinkProgram" {
		r.cmd.Args = append(r.cmd.Args, "link") // only here, since the driver's cache does not keep it
	}
	if fault == "hang" {
		r.cmd.Args = append(r.cmd.Args, "--timeout", "10")
	}
	r.cmd.Env = append(os.Environ(), "OPENCL_LAYERS="+library, "FAULT="+fault, "FAULT_AT="+call,
		fmt.Sprint("FAULT_AFTER=", after), "FAULT_ONCE="+dir+"/once", "SUSPECT="+dir+"/suspect")
	r.cmd.Stdout, r.cmd.Stderr = &r.output, &r.output
	lo.Must0(r.cmd.Start())
	go func() {
		_ = r.cmd.Wait()
		close(r.ended)
	}()
	eventually(t, r.title, func() bool {
		select {
		case <-r.ended:
			return true
		default:
			return exists(dir + "/once")
		}
	})
	return r, exists(dir + "/once")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (r *plantedRun) check(t *testing.T) {
	<-r.ended
	output, status := r.output.String(), r.cmd.ProcessState.ExitCode()
	// Only an error can be survived, and then the run has to name it.
	if status == 0 && !strings.Contains(output, "CL_OUT_OF_HOST_MEMORY") || status != 0 && status != 1 && status != 3 {
		t.Errorf("%s: exit status %d\n%s", r.title, status, output)
	}
	if status == 3 {
		if strings.Contains(output, "sweep/") || !regexp.MustCompile(`CL_OUT_OF_HOST_MEMORY|SIGSEGV|has not listed its devices`).MatchString(output) {
			t.Errorf("%s: exit status 3 is for a run that got no device, and says why\n%s", r.title, output)
		}
		return
	}
	suspect, _ := os.ReadFile(r.dir + "/suspect") // there is none before the first case

	run := lo.Must(report.Load(r.dir + "/json"))[0]
	blamed := lo.Filter(run.Results, func(r *result.Result, _ int) bool { return r.Status.Failed() })
	if !run.Finished || len(blamed) > 1 || len(blamed) == 1 && blamed[0].Name != string(suspect) && !strings.HasPrefix(blamed[0].Name, "harness/") {
		t.Errorf("%s, in or after %s:\n%s", r.title, suspect, output)
	}
}

func TestAFaultAtAnyCallIsReportedAndNoOtherCaseIsBlamed(t *testing.T) {
	library := layer.Build(t, "faulty.c")
	run(t, 0, "sweep") // which also fills the driver's cache, so that no build comes near the time limit
	calls := []string{"load", "exit", "clGetDeviceInfo", "clBuildProgram"}
	source := lo.Must(os.ReadFile(filepath.Join("..", "layer", "sources", "faulty.c")))
	for _, match := range regexp.MustCompile(`RETURNS_\w+\((cl\w+)`).FindAllSubmatch(source, -1) {
		calls = append(calls, string(match[1]))
	}

	// A run begins when the one before has come to its fault, so the hangs wait out their limits together.
	var runs []*plantedRun
	for _, fault := range []string{"hang", "crash", "error"} {
		for _, call := range calls {
			for after := 0; (after == 0 || *everyCall) && (fault != "error" || strings.HasPrefix(call, "cl")); after++ {
				r, reached := plant(t, library, fault, call, after)
				if !reached {
					if after == 0 {
						t.Errorf("no case calls %s:\n%s", call, &r.output)
					}
					break
				}
				runs = append(runs, r)
			}
		}
	}
	for _, r := range runs {
		r.check(t)
	}
	t.Log(len(runs), "faults")
}
