package clext

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestOnlyAKnownRevisionIsCalled(t *testing.T) {
	name := CommandBuffers.Name
	for version, says := range map[cl.Version]string{
		Revision(4): "has 0.9.4, whose calls differ", Revision(5): "", Revision(8): "", Revision(9): "has 0.9.9, whose calls may differ",
		cl.MakeVersion(1, 0): "", cl.MakeVersion(1, 3): "", cl.MakeVersion(2, 0): "has 2.0.0, whose calls may differ",
	} {
		got := CommandBuffers.Lack(&cl.Caps{Extensions: []string{name}, ExtensionVersions: map[string]cl.Version{name: version}})
		if !strings.HasSuffix(got, says) || (got == "") != (says == "") {
			t.Errorf("%s: got %q, want %q", spell(version), got, says)
		}
	}
	if got := CommandBuffers.Lack(&cl.Caps{Extensions: []string{name}}); !strings.Contains(got, "does not say") {
		t.Errorf("without a version: %q", got)
	}
	if got := CommandBuffers.Lack(&cl.Caps{}); got != name {
		t.Errorf("without the extension: %q", got)
	}
}

func TestLimitsAllowOnlyWhatTheyPromise(t *testing.T) {
	const profiling, unordered = cl.QueueProfilingEnable, cl.QueueOutOfOrderExecModeEnable
	l := CommandBufferLimits{Revision: Revision(7), Required: profiling, Supported: profiling}
	if !l.Allow(profiling) || l.Allow(0) || l.Allow(profiling|unordered) || (CommandBufferLimits{}).Allow(0) {
		t.Error("a queue must have the required properties, and only those that are supported")
	}
	if l.MayPend(false) || !l.MayPend(true) || !(CommandBufferLimits{Revision: Revision(8)}).MayPend(false) {
		t.Error("a pending command buffer needs the flag until 0.9.8")
	}
	usm := USMLimits{Host: CanAccess | CanAccessConcurrently, Device: CanAccess, Shared: CanAccessConcurrently}
	if !usm.Has(DeviceMemory) || usm.Has(SharedMemory) || !usm.Concurrent(HostMemory) || usm.Concurrent(DeviceMemory) {
		t.Errorf("%+v is misread", usm)
	}
}
