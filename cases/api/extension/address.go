package extension

import (
	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const deviceAddresses = "cl_ext_buffer_device_address"

// Before 1.0.2 the call that sets an argument took a pointer to the address.
var addressesByValue = utest.Condition(deviceAddresses+" 1.0.2 or later", func(c *cl.Caps) bool {
	return !c.HasExtension(deviceAddresses) || c.ExtensionVersions[deviceAddresses] >= cl.MakeVersion(1, 0)+2
})

func registerDeviceAddress() {
	for name, body := range map[string]func(*utest.T){
		"argument": addressArgument, "indirect": addressIndirect, "fixed": addressIsFixed, "sub_buffer": addressOfSubBuffer,
		"svm": addressOfSVM, "errors": addressErrors,
	} {
		register("device_address/"+name, body, utest.Extension(deviceAddresses), addressesByValue, utest.Version(3, 0), pointers64)
	}
}

// An addressed buffer has an address on the device, and a model of what it should hold.
type addressed struct {
	mem     cl.Mem
	address uint64
	model   []uint32
}

func newAddressed(t *utest.T, words int) addressed {
	model := batch.Words(t, words)
	mem := createAddressed(t, cl.MemCopyHostPtr, bytesOf(model))
	return addressed{mem, deviceAddress(t, mem), model}
}

func createAddressed(t *utest.T, flags cl.MemFlag, host []byte) cl.Mem {
	properties := []cl.Property{clext.MemDevicePrivateAddress, 1}
	return utest.Own(t, utest.Must(cl.CreateBufferWithProperties(t.Context(), properties, flags, len(host), host)))
}

func deviceAddress(t *utest.T, mem cl.Mem) uint64 {
	addresses := query.Ask(t, mem, clext.MemDeviceAddress)
	utest.Assertf(t, len(addresses) == 1 && addresses[0] != 0, "the addresses are %#x, in a context of one device", addresses)
	return addresses[0]
}

func (b addressed) check(t *utest.T, what string) {
	t.Helper()
	got := make([]uint32, len(b.model))
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), b.mem, true, 0, got, nil, nil))
	utest.Compare(t, what, got, b.model)
}

// advance launches that kernel on the address of one of the words.
func (b addressed) advance(t *utest.T, word int) {
	key := t.Rand().Uint32()
	utest.CreateKernel(t, "api/advance")
	utest.Call(t, clext.SetKernelArgDevicePointer(t.Platform(), t.Kernel(), 0, b.address+uint64(4*word)))
	utest.SetArg(t, 1, key)
	utest.NDRange(t, utest.Range{items}, nil)
	batch.Advance(b.model[word:][:items], key)
}

func addressArgument(t *utest.T) {
	const inner = 37
	b := newAddressed(t, items+2*inner)
	b.advance(t, 0)
	b.check(t, "the buffer")
	copy(b.model, batch.Words(t, items))
	utest.Call(t, cl.EnqueueWriteBuffer(t.Queue(), b.mem, true, 0, b.model, nil, nil))
	b.advance(t, inner)
	b.check(t, "the buffer after a write, and a launch on an address inside it")
}

func addressIndirect(t *utest.T) {
	b := newAddressed(t, items)
	launchIndirectly(t, b.address, b.model, func(k cl.Kernel) error { return cl.SetKernelExecInfo(k, clext.DevicePointers, []uint64{b.address}) })
	b.check(t, "the buffer")
}

// seenAddress returns the address at which a kernel finds a buffer that is an ordinary argument.
func seenAddress(t *utest.T, mem cl.Mem) uint64 {
	out := utest.CreateBuffer[uint64](t, cl.MemReadWrite, 1)
	utest.CreateKernelFromFile(t, kernels, "address_of")
	utest.SetArgs(t, out.Mem(), mem)
	utest.NDRange(t, utest.Range{1}, nil)
	return utest.ReadBuffer(t, out)[0]
}

func addressIsFixed(t *utest.T) {
	b := newAddressed(t, items)
	utest.Equal(t, "the address that a kernel sees", seenAddress(t, b.mem), b.address)
	utest.Call(t, cl.EnqueueMigrateMemObjects(t.Queue(), []cl.Mem{b.mem}, cl.MigrateMemObjectHost, nil, nil))
	utest.Equal(t, "the address that a kernel sees after a migration", seenAddress(t, b.mem), b.address)
	utest.Equal(t, "the address that the query gives after a migration", deviceAddress(t, b.mem), b.address)
}

func addressOfSubBuffer(t *utest.T) {
	origin := t.Caps().BaseAddressAlign
	b := newAddressed(t, origin/4+items)
	sub := utest.Own(t, utest.Must(cl.CreateSubBuffer(b.mem, 0, origin, 4*items)))
	utest.Equal(t, "the address at which a kernel sees the sub-buffer", seenAddress(t, sub), b.address+uint64(origin))
}

func addressOfSVM(t *utest.T) {
	_, memory := sharedWords(t, batch.Words(t, items))
	utest.Equal(t, "the buffer's address", deviceAddress(t, createAddressed(t, cl.MemUseHostPtr, memory)), uint64(hostapi.AddressOf(memory)))
}

func addressErrors(t *utest.T) {
	b := newAddressed(t, items)
	utest.CreateKernel(t, "api/advance")
	set := func(k cl.Kernel, index int) func() error {
		return func() error { return clext.SetKernelArgDevicePointer(t.Platform(), k, index, b.address) }
	}
	refuses(t, "null_kernel", set(0, 0), cl.InvalidKernel)
	refuses(t, "argument_index", set(t.Kernel(), 2), cl.InvalidArgIndex)
	refuses(t, "query_of_a_plain_buffer", func() error {
		_, err := cl.Info(newMirrored(t, utest.NoGuards).Mem(), clext.MemDeviceAddress)
		return err
	}, cl.InvalidOperation)
	t.RequiredFrom(3, 1, "OpenCL 3.1 added this error to the extension, under the same revision", func() {
		refuses(t, "not_a_pointer", set(t.Kernel(), 1), cl.InvalidArgIndex)
	})
}
