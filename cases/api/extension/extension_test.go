package extension

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	files "github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestAnotherRevisionIsASkipThatNamesIt(t *testing.T) {
	session := pocl.Session(t, files.FS)
	session.Caps.ExtensionVersions = map[string]cl.Version{clext.CommandBuffers.Name: clext.Revision(0)}
	r := plant.Run(session, folder+"/command_buffer/copy", nil)
	if want := "needs cl_khr_command_buffer 0.9.5 to 0.9.8, or 1.x; the device has 0.9.0, whose calls differ"; r.Status != result.Skip || r.Message != want {
		t.Errorf("got %v: %s\nwant a skip: %s", r.Status, r.Message, want)
	}
}

// PoCL 3.1 runs a recorded kernel with its latest arguments, so only the transfers pass without a fault.
func TestCommandBufferChecksNoticeAFault(t *testing.T) {
	session := pocl.Session(t, files.FS)
	session.Caps.ExtensionVersions = map[string]cl.Version{clext.CommandBuffers.Name: clext.Revision(5)}
	for name, bug := range map[string]plant.Bug{
		"copy":      plant.In("clCommandCopyBufferKHR", plant.Zeroes(5)),
		"copy_rect": plant.In("clCommandCopyBufferRectKHR", plant.Passes(icd.Word(224), 11)),
		"fill":      plant.In("clEnqueueCommandBufferKHR", plant.Returns(cl.Success)),
	} {
		t.Run(name, func(t *testing.T) {
			run := func(bug plant.Bug) result.Result {
				return plant.Run(session, folder+"/command_buffer/"+name, plant.AsFirstRevision(session.Caps.Platform, bug))
			}
			if r := run(nil); r.Status != result.Pass {
				t.Fatalf("without the bug: %v: %s", r.Status, r.Message)
			}
			if r := run(bug); r.Status != result.Fail || !strings.Contains(r.Message, "after the first run") {
				t.Errorf("with the bug: %v: %s", r.Status, r.Message)
			}
		})
	}
}

// PoCL's atomics are the same at every scope, so it does what OpenCL 3.1 asks.
func TestMixedScopesNoticesAFault(t *testing.T) {
	session := pocl.Session(t, files.FS)
	session.Caps.Version = cl.MakeVersion(3, 1)
	if r := plant.Run(session, folder+"/mixed_scopes", nil); r.Status != result.Pass {
		t.Fatalf("without a bug: %v: %s", r.Status, r.Message)
	}
	for says, bug := range map[string]plant.Bug{
		"atomic counter": plant.Replace("counters + g, 1,", "counters + g, scope == memory_scope_device,"),
		"lock guards":    plant.Replace("guarded[g]++;", "guarded[g] += scope == memory_scope_device;"),
	} {
		if r := plant.Run(session, folder+"/mixed_scopes", bug); r.Status != result.Fail || !strings.Contains(r.Message, says) {
			t.Errorf("with updates of one scope lost: %v: %s\nwant a failure that says %q", r.Status, r.Message, says)
		}
	}
}
