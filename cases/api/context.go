package api

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerContext, "api") }

func registerContext() {
	utest.Register("api/context/info", contextInfo, utest.Needs(openCL11))
	utest.Register("api/context/from_type", contextFromType)
	utest.Register("api/context/repeated_device", repeatedDevice, utest.Needs(openCL11))
	utest.Register("api/context/outlived", contextOutlived)
	utest.Register("api/context/destructor", contextDestructors, utest.Needs(openCL30))
	utest.Register("api/context/sub_devices/equally", onSubDevices(cl.DevicePartitionEqually, 1), utest.Needs(openCL12))
	utest.Register("api/context/sub_devices/by_counts",
		onSubDevices(cl.DevicePartitionByCounts, 1, 1, cl.DevicePartitionByCountsListEnd), utest.Needs(openCL12))
	declare("error/unnamed_device", queryWithoutDevice, "clGetKernelWorkGroupInfo",
		"a query of a kernel that has two devices returns CL_INVALID_DEVICE if it names neither",
		utest.Needs(utest.Compiler), utest.OnTopic(utest.InvalidCall), skipsWithout(partitionable), withKernel(utest.InlineKernel()))
}

func contextInfo(t *utest.T) {
	c := hostapi.NewContext(t)
	answers(t, "CL_CONTEXT_NUM_DEVICES", c, cl.ContextNumDevices, 1)
	answers(t, "CL_CONTEXT_DEVICES", c, cl.ContextDevices, devices(t))
	answers(t, "CL_CONTEXT_PROPERTIES", c, cl.ContextProperties, append(hostapi.PlatformProperty(t), 0))
	counted(t, "CL_CONTEXT_REFERENCE_COUNT", c, cl.ContextReferenceCount)
}

// advanceIn runs a kernel on a queue of any context, and checks the result.
func advanceIn(t *utest.T, c cl.Context, q cl.Queue, program cl.Program) {
	want, key := randomWords(t, items), t.Rand().Uint32()
	m := utest.Own(t, utest.Must(cl.CreateBuffer(c, cl.MemCopyHostPtr, 4*items, utest.View[byte](want))))
	utest.CreateKernelFromProgram(t, program, "advance")
	utest.SetArgs(t, m, key)
	utest.NDRange(t, utest.Range{items}, nil, utest.OnQueue(q))
	batch.Advance(want, key)
	checkMem(t, "the kernel's result", q, m, want)
}

func queueIn(t *utest.T, c cl.Context, d cl.Device) cl.Queue {
	return utest.Own(t, utest.Must(cl.CreateCommandQueue(c, d, 0)))
}

func buildAdvance(t *utest.T, c cl.Context) cl.Program {
	return buildProgram(t, c, utest.Source(t, "api/advance"), "")
}

func contextFromType(t *utest.T) {
	kind := t.Caps().Kind &^ cl.DeviceTypeDefault
	c := utest.Own(t, utest.Must(cl.CreateContextFromType(hostapi.PlatformProperty(t), kind)))
	// The context may have only some of the devices of that type.
	members, ofType := ask(t, c, cl.ContextDevices), utest.Must(cl.GetDeviceIDs(t.Platform(), kind))
	utest.Assertf(t, len(members) > 0, "the context has no device")
	for _, d := range members {
		utest.Expectf(t, slices.Contains(ofType, d), "the context has the device %#x, which is not of type %d", d, kind)
	}
	advanceIn(t, c, queueIn(t, c, members[0]), buildAdvance(t, c))
}

func repeatedDevice(t *utest.T) {
	c := utest.Own(t, hostapi.CreateContext(t, t.Device(), t.Device()))
	// Duplicates in the list are ignored.
	answers(t, "CL_CONTEXT_DEVICES", c, cl.ContextDevices, devices(t))
}

// contextOutlived releases a context that still has objects, which keep it alive.
func contextOutlived(t *utest.T) {
	c := hostapi.CreateContext(t, t.Device())
	q, data := queueIn(t, c, t.Device()), randomBytes(t, 256)
	m := utest.Own(t, utest.Must(cl.CreateBuffer(c, cl.MemReadWrite, len(data), nil)))
	utest.Call(t, c.Release())
	utest.Call(t, cl.EnqueueWriteBuffer(q, m, true, 0, data, nil, nil))
	checkMem(t, "a buffer of the released context", q, m, data)
}

// destroyedInReverse registers destructor callbacks and releases the object. They run in the reverse order.
func destroyedInReverse[H comparable](t *utest.T, callbacks int, object H, register func(H, func(H)) error, release func() error) {
	type call struct {
		index  int
		object H
	}
	calls := make(chan call, callbacks)
	for i := range callbacks {
		utest.Call(t, register(object, func(got H) { calls <- call{i, got} }))
	}
	utest.Equal(t, "destructors called before the release", len(calls), 0)
	utest.Call(t, release())
	for i := callbacks - 1; i >= 0; i-- {
		utest.Equal(t, "the next destructor and its object", receive(t, "a destructor", calls, overdue), call{i, object})
	}
}

func contextDestructors(t *utest.T) {
	c := hostapi.CreateContext(t, t.Device())
	destroyedInReverse(t, 3, c, cl.SetContextDestructorCallback, c.Release)
}

const partitionable = "a device that can be partitioned by the scheme"

func requirePartition(t *utest.T, scheme cl.Property) {
	if !slices.Contains(hostapi.DeviceInfo(t, cl.DevicePartitionProperties), scheme) ||
		hostapi.DeviceInfo(t, cl.DevicePartitionMaxSubDevices) < 2 {
		t.Skipf("needs %s %#x", partitionable, scheme)
	}
}

// queryWithoutDevice uses two sub-devices, since a run has one device.
func queryWithoutDevice(t *utest.T) {
	requirePartition(t, cl.DevicePartitionByCounts)
	parts := subDevices(t, cl.DevicePartitionByCounts, 1, 1, cl.DevicePartitionByCountsListEnd)
	c := utest.Own(t, hostapi.CreateContext(t, parts[:2]...))
	kernel := newKernel(t, buildProgram(t, c, emptyKernel, ""), "empty")
	const what = "a null device for a kernel that has two"
	t.IndependentPart("clGetKernelWorkGroupInfo", func() {
		_, err := cl.Info(cl.KernelWorkGroup{Kernel: kernel}, cl.KernelWorkGroupSize)
		utest.ExpectError(t, what, err, cl.InvalidDevice)
	})
	if hasSubGroups(t) {
		t.IndependentPart("clGetKernelSubGroupInfo", func() {
			_, err := cl.Info(cl.KernelSubGroup{Kernel: kernel}, cl.KernelMaxNumSubGroups)
			utest.ExpectError(t, what, err, cl.InvalidDevice)
		})
	}
}

// subDevices returns at least two.
func subDevices(t *utest.T, partition ...cl.Property) []cl.Device {
	// PoCL's threads sometimes fault after sub-devices are released, which must not be laid at the next case.
	t.ReplaceWorker()
	parts := utest.Must(cl.CreateSubDevices(t.Device(), partition))
	for _, d := range parts {
		utest.Own(t, d)
	}
	utest.Assertf(t, len(parts) >= 2, "got %d sub-devices, want at least 2", len(parts))
	return parts
}

// onSubDevices splits the device into single compute units, and runs a kernel on the first two.
func onSubDevices(partition ...cl.Property) func(*utest.T) {
	return func(t *utest.T) {
		requirePartition(t, partition[0])
		if partition[0] == cl.DevicePartitionEqually && int(hostapi.DeviceInfo(t, cl.DevicePartitionMaxSubDevices)) < t.Caps().ComputeUnits {
			t.Skipf("needs a sub-device for each compute unit")
		}
		parts := subDevices(t, partition...)
		d := parts[0]
		answers(t, "CL_DEVICE_PARENT_DEVICE", d, cl.DeviceParentDevice, t.Device())
		answers(t, "CL_DEVICE_MAX_COMPUTE_UNITS", d, cl.DeviceMaxComputeUnits, 1)
		// The zero that ends a list of counts may also end the whole list.
		ends := [][]cl.Property{slices.Concat(partition, []cl.Property{0}), partition}
		answers(t, "CL_DEVICE_PARTITION_TYPE", d, cl.DevicePartitionType, ends[:1+lo.Count(partition, 0)]...)
		counted(t, "CL_DEVICE_REFERENCE_COUNT", d, cl.DeviceReferenceCount)

		c := utest.Own(t, hostapi.CreateContext(t, parts[:2]...))
		program := buildAdvance(t, c)
		for i, d := range parts[:2] {
			t.Part(fmt.Sprint("launch_", i), func() { advanceIn(t, c, queueIn(t, c, d), program) })
		}
	}
}
