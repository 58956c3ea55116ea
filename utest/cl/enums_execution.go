package cl

// BinaryType is cl_program_binary_type.
type BinaryType uint32

// The values of BinaryType.
const (
	ProgramBinaryTypeNone           BinaryType = 0x0
	ProgramBinaryTypeCompiledObject BinaryType = 0x1
	ProgramBinaryTypeLibrary        BinaryType = 0x2
	ProgramBinaryTypeExecutable     BinaryType = 0x4
)

// BuildStatus is cl_build_status.
type BuildStatus int32

// The values of BuildStatus.
const (
	BuildSuccess    BuildStatus = 0
	BuildNone       BuildStatus = -1
	BuildError      BuildStatus = -2
	BuildInProgress BuildStatus = -3
)

// AddressQualifier is cl_kernel_arg_address_qualifier.
type AddressQualifier uint32

// The values of AddressQualifier.
const (
	KernelArgAddressGlobal   AddressQualifier = 0x119B
	KernelArgAddressLocal    AddressQualifier = 0x119C
	KernelArgAddressConstant AddressQualifier = 0x119D
	KernelArgAddressPrivate  AddressQualifier = 0x119E
)

// AccessQualifier is cl_kernel_arg_access_qualifier.
type AccessQualifier uint32

// The values of AccessQualifier.
const (
	KernelArgAccessReadOnly  AccessQualifier = 0x11A0
	KernelArgAccessWriteOnly AccessQualifier = 0x11A1
	KernelArgAccessReadWrite AccessQualifier = 0x11A2
	KernelArgAccessNone      AccessQualifier = 0x11A3
)

// TypeQualifier is cl_kernel_arg_type_qualifier.
type TypeQualifier uint64

// The values of TypeQualifier.
const (
	KernelArgTypeNone     TypeQualifier = 0
	KernelArgTypeConst    TypeQualifier = 1 << 0
	KernelArgTypeRestrict TypeQualifier = 1 << 1
	KernelArgTypeVolatile TypeQualifier = 1 << 2
	KernelArgTypePipe     TypeQualifier = 1 << 3
)

// ExecInfo is cl_kernel_exec_info.
type ExecInfo uint32

// The values of ExecInfo.
const (
	KernelExecInfoSVMPtrs            ExecInfo = 0x11B6
	KernelExecInfoSVMFineGrainSystem ExecInfo = 0x11B7
)

// CommandType is cl_command_type.
type CommandType uint32

// The values of CommandType.
const (
	CommandNDRangeKernel     CommandType = 0x11F0
	CommandTask              CommandType = 0x11F1
	CommandNativeKernel      CommandType = 0x11F2
	CommandReadBuffer        CommandType = 0x11F3
	CommandWriteBuffer       CommandType = 0x11F4
	CommandCopyBuffer        CommandType = 0x11F5
	CommandReadImage         CommandType = 0x11F6
	CommandWriteImage        CommandType = 0x11F7
	CommandCopyImage         CommandType = 0x11F8
	CommandCopyImageToBuffer CommandType = 0x11F9
	CommandCopyBufferToImage CommandType = 0x11FA
	CommandMapBuffer         CommandType = 0x11FB
	CommandMapImage          CommandType = 0x11FC
	CommandUnmapMemObject    CommandType = 0x11FD
	CommandMarker            CommandType = 0x11FE
	CommandAcquireGLObjects  CommandType = 0x11FF
	CommandReleaseGLObjects  CommandType = 0x1200
	CommandReadBufferRect    CommandType = 0x1201
	CommandWriteBufferRect   CommandType = 0x1202
	CommandCopyBufferRect    CommandType = 0x1203
	CommandUser              CommandType = 0x1204
	CommandBarrier           CommandType = 0x1205
	CommandMigrateMemObjects CommandType = 0x1206
	CommandFillBuffer        CommandType = 0x1207
	CommandFillImage         CommandType = 0x1208
	CommandSVMFree           CommandType = 0x1209
	CommandSVMMemcpy         CommandType = 0x120A
	CommandSVMMemfill        CommandType = 0x120B
	CommandSVMMap            CommandType = 0x120C
	CommandSVMUnmap          CommandType = 0x120D
	CommandSVMMigrateMem     CommandType = 0x120E
)

// ExecutionStatus is an event's state. A negative one is an error.
type ExecutionStatus int32

// The values of ExecutionStatus.
const (
	Complete  ExecutionStatus = 0x0
	Running   ExecutionStatus = 0x1
	Submitted ExecutionStatus = 0x2
	Queued    ExecutionStatus = 0x3
)
