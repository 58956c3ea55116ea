// Package leak checks that a long-lived worker gives back what its cases took.
package leak

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// worker runs cases as a worker process does. On PoCL every queue, memory object, sampler, program and event holds a
// reference to its context, and a kernel to its program, so the context's count shows any that is left.
type worker struct {
	*harness.Session
	context        cl.Context
	idle           uint32
	perBufferImage uint32 // the references that the driver itself keeps
	known          expect.Judge
}

func newWorker(t testing.TB) *worker {
	d := pocl.Device(t)
	w := &worker{Session: harness.NewSession(d.Handle(), d.Caps, kernels.FS, harness.Options{Seed: 1})}

	w.known.Bind(lo.Must(expect.Bundled(baselines.FS, d.Device, "", "")), func() []string { return registry.Names(registry.All()) })
	w.Run("open", func(c *harness.Case) { w.context = c.Context() }, harness.Setup{})
	before := w.references()
	w.makeBufferImage()
	w.idle = w.references()
	w.perBufferImage = w.idle - before
	return w
}

// makeBufferImage makes an image of a buffer and releases both, with none of the code under test.
func (w *worker) makeBufferImage() {
	buffer := lo.Must(cl.CreateBuffer(w.context, cl.MemReadWrite, 64, nil))
	format := cl.Format{Order: cl.RGBA, Type: cl.UnormInt8}
	desc := cl.ImageDesc{Type: cl.MemObjectImage1DBuffer, Width: 16, Buffer: buffer}
	lo.Must0(lo.Must(cl.CreateImage(w.context, cl.MemReadWrite, format, desc, nil)).Release())
	lo.Must0(buffer.Release())
}

func (w *worker) references() uint32 { return lo.Must(cl.Info(w.context, cl.ContextReferenceCount)) }

// leaked waits a moment, since the driver's threads let go of finished commands in their own time.
func (w *worker) leaked() uint32 {
	w.ReleasePrograms()
	lo.Must0(w.Discard())
	for deadline := time.Now().Add(3 * time.Second); w.references() > w.idle && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	n := max(w.references(), w.idle) - w.idle
	w.idle += n
	return n
}

// groups leaves out the driver's known bugs, some of which would end the process.
func (w *worker) groups(selectors ...string) [][]*registry.Case {
	cases := lo.FlatMap(selectors, func(s string, _ int) []*registry.Case { return selection.Filter{}.Match(registry.All(), s) })
	cases = lo.Filter(cases, func(c *registry.Case, _ int) bool { return c.Run != nil && !w.known.Lists(c.Name) })
	return lo.PartitionBy(cases, func(c *registry.Case) string { return c.Group })
}

// Some releases of PoCL keep a reference to the context for each image that is made of a buffer, in a plain C program too.
func (w *worker) allowForBufferImages(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	const bufferField = 8 // of cl_image_desc, in words
	image, err := proceed()
	if name == "clCreateImage" && image != 0 && icd.Memory[uintptr](args[3].Value(), bufferField+1)[bufferField] != 0 {
		w.idle += w.perBufferImage
	}
	return image, err
}

// keptByDriver is for the sequence 111, after which PoCL 6.0 keeps an event and its queue. The case releases each handle
// that it gets, and the same calls leave nothing on PoCL 3.1 and 7.1.
func (w *worker) keptByDriver(group []*registry.Case) uint32 {
	if strings.HasPrefix(w.Caps.Driver, "6.0") && slices.Contains(registry.Names(group), "api/sequence/3") {
		return 2
	}
	return 0
}

func (w *worker) runGroup(t testing.TB, group []*registry.Case) {
	w.ReleasePrograms()
	for _, c := range group {
		if r := w.Run(c.Name, c.Run, harness.Setup{Watch: w.allowForBufferImages}); r.Status.Failed() {
			t.Errorf("%s: %s", c.Name, r.Message)
		}
	}
	if n := w.leaked(); n > w.keptByDriver(group) {
		t.Errorf("the group %s leaked %d handles", group[0].Group, n)
	}
}

func TestCasesLeaveNoHandle(t *testing.T) {
	w := newWorker(t)
	for _, group := range w.groups("smoke", "compiler_rotate", "get_num_groups", "api/set_kernel_arg*", "builtin/rotate/int", "image_1D_buffer", "api/sequence/3") {
		w.runGroup(t, group)
	}
	w.ReleasePrograms()
	w.Run("stopped", func(c *harness.Case) {
		t := (*utest.T)(c)
		utest.CreateKernel(t, "compiler_rotate")
		utest.MapBuffer(t, utest.CreateBuffer[int32](t, cl.MemReadWrite, 4))
		utest.CreateUserEvent(t)
		panic("in the middle")
	}, harness.Setup{})
	if n := w.leaked(); n != 0 {
		t.Errorf("a case that panics leaks %d handles", n)
	}
	w.Run("planted", func(c *harness.Case) { lo.Must(cl.CreateBuffer(c.Context(), cl.MemReadWrite, 4, nil)) }, harness.Setup{})
	if n := w.leaked(); n != 1 {
		t.Errorf("a planted leak counts as %d", n)
	}
}

// BenchmarkTenThousandCases runs the whole suite over and over in one process, and logs its memory after each round.
func BenchmarkTenThousandCases(b *testing.B) {
	w := newWorker(b)
	groups := w.groups("*")
	for b.Loop() {
		for done := 0; done < 10_000; {
			for _, group := range groups {
				w.runGroup(b, group)
				done += len(group)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			_, resident, _ := strings.Cut(string(lo.Must(os.ReadFile("/proc/self/status"))), "VmRSS:")
			b.Logf("after %d cases: %d kB of live Go heap; %s kB resident, with the driver", done, stats.HeapAlloc>>10, strings.Fields(resident)[0])
		}
	}
}
