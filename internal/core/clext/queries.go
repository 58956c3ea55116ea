package clext

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// The queries that OpenCL 3.1 took from cl_khr_device_uuid, cl_khr_integer_dot_product and cl_khr_spirv_queries.
const (
	DeviceUUID      cl.Query[cl.Device, [16]byte] = 0x106A
	DriverUUID      cl.Query[cl.Device, [16]byte] = 0x106B
	DeviceLUIDValid cl.Query[cl.Device, bool]     = 0x106C
	DeviceLUID      cl.Query[cl.Device, [8]byte]  = 0x106D
	DeviceNodeMask  cl.Query[cl.Device, uint32]   = 0x106E

	DeviceDotProductCapabilities       cl.Query[cl.Device, uint64]    = 0x1073
	DeviceDotProductAcceleration       cl.Query[cl.Device, [6]uint32] = 0x1074
	DeviceDotProductPackedAcceleration cl.Query[cl.Device, [6]uint32] = 0x1075

	DeviceSPIRVInstructionSets cl.Query[cl.Device, []uintptr] = 0x12B9 // see Strings
	DeviceSPIRVExtensions      cl.Query[cl.Device, []uintptr] = 0x12BA
	DeviceSPIRVCapabilities    cl.Query[cl.Device, []uint32]  = 0x12BB
)

// The bits of DeviceDotProductCapabilities.
const (
	DotProductPacked = 1 << 0
	DotProduct4x8Bit = 1 << 1
)

// Strings copies the C strings whose addresses a query has given.
func Strings(addresses []uintptr) []string {
	return lo.Map(addresses, func(address uintptr, _ int) string { return icd.GoString(address) })
}
