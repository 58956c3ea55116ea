package extension

import (
	"slices"
	"time"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const deviceClockCapabilities cl.Query[cl.Device, uint64] = 0x1076

// clockScopes are in the order of their bits in CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR.
var clockScopes = [...]string{"device", "work_group", "sub_group"}

func registerClock() {
	clock := utest.Extension("cl_khr_kernel_clock")
	for bit, scope := range clockScopes {
		register("kernel_clock/"+scope, func(t *utest.T) { readClock(t, bit, scope) }, clock, utest.Int64)
	}
	register("kernel_clock/features", clockFeatures, clock, utest.CVersion(3, 0))
}

func hasClock(t *utest.T, bit int) bool {
	return hostapi.DeviceInfo(t, deviceClockCapabilities)>>bit&1 != 0
}

func clockFeatures(t *utest.T) {
	for bit, scope := range clockScopes {
		t.Part(scope, func() {
			feature := "__opencl_c_kernel_clock_scope_" + scope
			listed, capable := t.Caps().HasFeature(feature), hasClock(t, bit)
			utest.Expectf(t, listed == capable, "%s is listed: %v; CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR says %v", feature, listed, capable)
		})
	}
}

// readClock lets one of the launches see the clock go back, since a clock of any width may wrap around.
func readClock(t *utest.T, bit int, scope string) {
	const launches = 4
	if !hasClock(t, bit) {
		t.Skipf("needs a clock of the scope %s", scope)
	}
	utest.KernelInit(t, "extension/clock", "sample_clock", t.Caps().Std()+" -D SCOPE="+scope)
	var backwards, all [][]uint64
	for range launches {
		out := utest.CreateBuffer[uint64](t, cl.MemReadWrite, 3)
		utest.SetArgs(t, out, utest.CreateBufferFrom(t, cl.MemReadWrite, []uint32{0}))
		utest.NDRange(t, utest.Range{1}, nil)
		samples := utest.ReadBuffer(t, out)
		if samples[1] < samples[0] || samples[2] < samples[1] {
			backwards = append(backwards, samples)
		}
		all = append(all, samples)
		time.Sleep(5 * time.Millisecond)
	}
	narrow := slices.Max(slices.Concat(all...)) < 1<<31 // it may wrap in every launch
	utest.Expectf(t, narrow || len(backwards) <= 1, "the clock, read whole, in halves and whole again, goes back in %d of %d launches: %#x",
		len(backwards), launches, backwards)
	first, last := all[0][0], all[launches-1][2]
	utest.Expectf(t, first != last || all[0][2] != first, "the clock stands at %#x through %d launches", first, launches)
}
