package clext

import "github.com/oclutest/oclutest/utest/cl"

// The property, the query and the name for clSetKernelExecInfo of cl_ext_buffer_device_address.
const (
	MemDevicePrivateAddress cl.Property                = 0x5000
	MemDeviceAddress        cl.Query[cl.Mem, []uint64] = 0x5001
	DevicePointers          cl.ExecInfo                = 0x5002
)

// SetKernelArgDevicePointer is clSetKernelArgDevicePointerEXT.
func SetKernelArgDevicePointer(p cl.Platform, k cl.Kernel, index int, address uint64) error {
	return cl.CallExtension(p, "clSetKernelArgDevicePointerEXT", cl.Word(k), cl.Word(index), cl.Word(address))
}
