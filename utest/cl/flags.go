package cl

// DeviceKind is cl_device_type.
type DeviceKind uint64

// The values of DeviceKind.
const (
	DeviceTypeDefault     DeviceKind = 1 << 0
	DeviceTypeCPU         DeviceKind = 1 << 1
	DeviceTypeGPU         DeviceKind = 1 << 2
	DeviceTypeAccelerator DeviceKind = 1 << 3
	DeviceTypeCustom      DeviceKind = 1 << 4
	DeviceTypeAll         DeviceKind = 0xFFFFFFFF
)

// FPConfig is cl_device_fp_config.
type FPConfig uint64

// The values of FPConfig.
const (
	FPDenorm                     FPConfig = 1 << 0
	FPInfNaN                     FPConfig = 1 << 1
	FPRoundToNearest             FPConfig = 1 << 2
	FPRoundToZero                FPConfig = 1 << 3
	FPRoundToInf                 FPConfig = 1 << 4
	FPFMA                        FPConfig = 1 << 5
	FPSoftFloat                  FPConfig = 1 << 6
	FPCorrectlyRoundedDivideSqrt FPConfig = 1 << 7
)

// CacheType is cl_device_mem_cache_type.
type CacheType uint32

// The values of CacheType.
const (
	None           CacheType = 0x0
	ReadOnlyCache  CacheType = 0x1
	ReadWriteCache CacheType = 0x2
)

// LocalMemType is cl_device_local_mem_type.
type LocalMemType uint32

// The values of LocalMemType.
const (
	Local  LocalMemType = 0x1
	Global LocalMemType = 0x2
)

// ExecCapabilities is cl_device_exec_capabilities.
type ExecCapabilities uint64

// The values of ExecCapabilities.
const (
	ExecKernel       ExecCapabilities = 1 << 0
	ExecNativeKernel ExecCapabilities = 1 << 1
)

// AffinityDomain is cl_device_affinity_domain.
type AffinityDomain uint64

// The values of AffinityDomain.
const (
	DeviceAffinityDomainNUMA              AffinityDomain = 1 << 0
	DeviceAffinityDomainL4Cache           AffinityDomain = 1 << 1
	DeviceAffinityDomainL3Cache           AffinityDomain = 1 << 2
	DeviceAffinityDomainL2Cache           AffinityDomain = 1 << 3
	DeviceAffinityDomainL1Cache           AffinityDomain = 1 << 4
	DeviceAffinityDomainNextPartitionable AffinityDomain = 1 << 5
)

// SVMCapabilities is cl_device_svm_capabilities.
type SVMCapabilities uint64

// The values of SVMCapabilities.
const (
	DeviceSVMCoarseGrainBuffer SVMCapabilities = 1 << 0
	DeviceSVMFineGrainBuffer   SVMCapabilities = 1 << 1
	DeviceSVMFineGrainSystem   SVMCapabilities = 1 << 2
	DeviceSVMAtomics           SVMCapabilities = 1 << 3
)

// AtomicCapabilities is cl_device_atomic_capabilities.
type AtomicCapabilities uint64

// The values of AtomicCapabilities.
const (
	DeviceAtomicOrderRelaxed    AtomicCapabilities = 1 << 0
	DeviceAtomicOrderAcqRel     AtomicCapabilities = 1 << 1
	DeviceAtomicOrderSeqCst     AtomicCapabilities = 1 << 2
	DeviceAtomicScopeWorkItem   AtomicCapabilities = 1 << 3
	DeviceAtomicScopeWorkGroup  AtomicCapabilities = 1 << 4
	DeviceAtomicScopeDevice     AtomicCapabilities = 1 << 5
	DeviceAtomicScopeAllDevices AtomicCapabilities = 1 << 6
)

// EnqueueCapabilities is cl_device_device_enqueue_capabilities.
type EnqueueCapabilities uint64

// The values of EnqueueCapabilities.
const (
	DeviceQueueSupported          EnqueueCapabilities = 1 << 0
	DeviceQueueReplaceableDefault EnqueueCapabilities = 1 << 1
)

// Property is a key or a value in a list of properties. The binding adds the closing zero.
type Property uintptr

// The values of Property.
const (
	ContextPlatform                 Property = 0x1084
	ContextInteropUserSync          Property = 0x1085
	DevicePartitionEqually          Property = 0x1086
	DevicePartitionByCounts         Property = 0x1087
	DevicePartitionByCountsListEnd  Property = 0x0
	DevicePartitionByAffinityDomain Property = 0x1088
)

// QueueFlags is cl_command_queue_properties.
type QueueFlags uint64

// The values of QueueFlags.
const (
	QueueOutOfOrderExecModeEnable QueueFlags = 1 << 0
	QueueProfilingEnable          QueueFlags = 1 << 1
	QueueOnDevice                 QueueFlags = 1 << 2
	QueueOnDeviceDefault          QueueFlags = 1 << 3
)

// MemFlag is cl_mem_flags.
type MemFlag uint64

// The values of MemFlag.
const (
	MemReadWrite          MemFlag = 1 << 0
	MemWriteOnly          MemFlag = 1 << 1
	MemReadOnly           MemFlag = 1 << 2
	MemUseHostPtr         MemFlag = 1 << 3
	MemAllocHostPtr       MemFlag = 1 << 4
	MemCopyHostPtr        MemFlag = 1 << 5
	MemHostWriteOnly      MemFlag = 1 << 7
	MemHostReadOnly       MemFlag = 1 << 8
	MemHostNoAccess       MemFlag = 1 << 9
	MemSVMFineGrainBuffer MemFlag = 1 << 10
	MemSVMAtomics         MemFlag = 1 << 11
	MemKernelReadAndWrite MemFlag = 1 << 12
)

// MigrationFlags is cl_mem_migration_flags.
type MigrationFlags uint64

// The values of MigrationFlags.
const (
	MigrateMemObjectHost             MigrationFlags = 1 << 0
	MigrateMemObjectContentUndefined MigrationFlags = 1 << 1
)

// MapFlags is cl_map_flags.
type MapFlags uint64

// The values of MapFlags.
const (
	MapRead                  MapFlags = 1 << 0
	MapWrite                 MapFlags = 1 << 1
	MapWriteInvalidateRegion MapFlags = 1 << 2
)
