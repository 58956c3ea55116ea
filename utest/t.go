package utest

import (
	"fmt"
	"math/rand/v2"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// T is the state of a running case. It stands for beignet's globals, and releases all that the helpers create.
type T harness.Case

func (t *T) harness() *harness.Case { return (*harness.Case)(t) }

// Name returns the name of the case.
func (t *T) Name() string { return t.harness().Name() }

// Rand returns the case's generator, which depends only on the run's seed and the case's name.
func (t *T) Rand() *rand.Rand { return t.harness().Rand() }

// Caps describes the device under test.
func (t *T) Caps() *cl.Caps { return t.harness().Session().Caps }

// Platform returns the device's platform.
func (t *T) Platform() cl.Platform { return t.Caps().Platform }

// Device returns the device under test.
func (t *T) Device() cl.Device { return t.harness().Session().Device }

// Context returns the context. Other cases use it too, so a case must not release it.
func (t *T) Context() cl.Context { return t.harness().Context() }

// Queue returns the in-order queue that the helpers use.
func (t *T) Queue() cl.Queue { return t.harness().Queue() }

// Kernel returns the current kernel: the last that was created, or given to [UseKernel].
func (t *T) Kernel() cl.Kernel { return t.harness().Kernel() }

// Program returns the current kernel's program.
func (t *T) Program() cl.Program { return Must(cl.Info(t.Kernel(), cl.KernelProgram)) }

// BuildOptions returns the options of --build-options, after those that [KernelInit] gave the current kernel.
func (t *T) BuildOptions() string { return t.harness().BuildOptions() }

// Fits reports whether the device lets the current kernel run in work-groups of this size. [NDRange] skips a launch that
// does not fit.
func (t *T) Fits(local Range) bool { return t.harness().Fits(t.Kernel(), local) }

// ReplaceWorker gives the cases after this one a new process. Call it where the driver may have damaged its own memory.
func (t *T) ReplaceWorker() { t.harness().Session().Taint() }

// Helper marks the calling function as a helper: a failure in it names the line that called it.
func (*T) Helper() { harness.MarkHelper() }

// Helper is [T.Helper] for a function that has no T, such as one that registers cases.
func Helper() { harness.MarkHelper() }

// HelperFile is [Helper] for every function in the caller's file. Call it from an init function.
func HelperFile() { harness.MarkHelperFile() }

// A Row is the line of a table at which a test is written.
type Row struct{ site harness.Site }

// CallerRow returns the line that called the function which calls it, such as the one that makes a table's rows. If that is
// in a helper, it is the line that called the helper.
func CallerRow() Row { return Row{harness.MarkAbove()} }

// InRow runs f, whose failures name a row and not the code that all rows share.
func (t *T) InRow(row Row, f func()) { t.harness().InRow(row.site, f) }

// Errorf fails the case and lets it go on.
func (t *T) Errorf(format string, args ...any) { t.harness().Fail(harness.Failuref(format, args...)) }

// Fatalf fails the case and ends it.
func (t *T) Fatalf(format string, args ...any) { t.harness().Stop(harness.Failuref(format, args...)) }

// Suspect names what is responsible for the wrong values that the current part has found, such as "printf's flag +".
// All failures with one suspect, in whatever cases, are then one finding. Call it only where the case has ruled out the rest.
func (t *T) Suspect(what string) { t.harness().Suspect(what) }

// Skipf ends the case as a skip. The reason should name what the device lacks; [Require] does that itself.
func (t *T) Skipf(format string, args ...any) { t.harness().Skipf(format, args...) }

// Logf adds a note to the result. It is shown when the case fails, or with -v.
func (t *T) Logf(format string, args ...any) { t.harness().Note(fmt.Sprintf(format, args...)) }

// Cleanup adds a function to run when the case ends, before those added earlier.
func (t *T) Cleanup(f func()) { t.harness().Cleanup(f) }

// Part runs f as a named part of the case. A failure or a skip in f ends only the part, and a baseline can name
// the part, so that a known bug in one does not hide a new bug in another.
func (t *T) Part(name string, f func()) { t.harness().Part(name, f) }

// IndependentPart is [T.Part] for a part that leaves nothing which the rest of the case needs. A run that selects
// another part omits it, unless that would change what [T.Rand] gives later. Any other part runs, and is not reported.
// After a crash in an independent part, the case starts again in a new worker without it, so the others are still checked.
func (t *T) IndependentPart(name string, f func()) { t.harness().IndependentPart(name, f) }

// Advisory runs f, whose checks the specification does not plainly require: it is silent, or a vendor could fairly read it
// another way. What would fail in f becomes a note instead, and what would end the case ends only f. why cites the text,
// and follows "not required, since". A crash, a hang and a store outside a buffer still fail the case.
func (t *T) Advisory(why string, f func()) { t.harness().Advisory(why, f) }

// RequiredFrom runs f, whose checks are required from a version of OpenCL on. On an earlier device they are [T.Advisory].
func (t *T) RequiredFrom(major, minor int, why string, f func()) {
	if t.Has(Version(major, minor)) {
		t.harness().Protect(f)
	} else {
		t.Advisory(why, f)
	}
}

// Parallel runs f(0) to f(n-1) on host threads of their own, and waits for them. In a goroutine started any other
// way, a helper that fails would take the worker down. Each f may check results, make buffers and call the binding;
// the current kernel, the parts and [T.Rand] belong to the case's first thread.
func (t *T) Parallel(n int, f func(i int)) {
	t.Queue()
	t.harness().Parallel(n, f)
}
