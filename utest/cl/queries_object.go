package cl

// The queries of clGetContextInfo.
const (
	ContextReferenceCount Query[Context, uint32]     = 0x1080
	ContextDevices        Query[Context, []Device]   = 0x1081
	ContextProperties     Query[Context, []Property] = 0x1082
	ContextNumDevices     Query[Context, uint32]     = 0x1083
)

// The queries of clGetCommandQueueInfo.
const (
	QueueContext         Query[Queue, Context]    = 0x1090
	QueueDevice          Query[Queue, Device]     = 0x1091
	QueueReferenceCount  Query[Queue, uint32]     = 0x1092
	QueueProperties      Query[Queue, QueueFlags] = 0x1093
	QueueSize            Query[Queue, uint32]     = 0x1094
	QueueDeviceDefault   Query[Queue, Queue]      = 0x1095
	QueuePropertiesArray Query[Queue, []Property] = 0x1098
)

// The queries of clGetMemObjectInfo.
const (
	MemType                Query[Mem, MemObjectType] = 0x1100
	MemFlags               Query[Mem, MemFlag]       = 0x1101
	MemSize                Query[Mem, int]           = 0x1102
	MemHostPtr             Query[Mem, uintptr]       = 0x1103
	MemMapCount            Query[Mem, uint32]        = 0x1104
	MemReferenceCount      Query[Mem, uint32]        = 0x1105
	MemContext             Query[Mem, Context]       = 0x1106
	MemAssociatedMemobject Query[Mem, Mem]           = 0x1107
	MemOffset              Query[Mem, int]           = 0x1108
	MemUsesSVMPointer      Query[Mem, bool]          = 0x1109
	MemProperties          Query[Mem, []Property]    = 0x110A
)

// The queries of clGetImageInfo.
const (
	ImageFormat       Query[Image, Format] = 0x1110
	ImageElementSize  Query[Image, int]    = 0x1111
	ImageRowPitch     Query[Image, int]    = 0x1112
	ImageSlicePitch   Query[Image, int]    = 0x1113
	ImageWidth        Query[Image, int]    = 0x1114
	ImageHeight       Query[Image, int]    = 0x1115
	ImageDepth        Query[Image, int]    = 0x1116
	ImageArraySize    Query[Image, int]    = 0x1117
	ImageBuffer       Query[Image, Mem]    = 0x1118
	ImageNumMipLevels Query[Image, uint32] = 0x1119
	ImageNumSamples   Query[Image, uint32] = 0x111A
)

// The queries of clGetPipeInfo.
const (
	PipePacketSize Query[Pipe, uint32]     = 0x1120
	PipeMaxPackets Query[Pipe, uint32]     = 0x1121
	PipeProperties Query[Pipe, []Property] = 0x1122
)

// The queries of clGetSamplerInfo.
const (
	SamplerReferenceCount   Query[Sampler, uint32]         = 0x1150
	SamplerContext          Query[Sampler, Context]        = 0x1151
	SamplerNormalizedCoords Query[Sampler, bool]           = 0x1152
	SamplerAddressingMode   Query[Sampler, AddressingMode] = 0x1153
	SamplerFilterMode       Query[Sampler, FilterMode]     = 0x1154
	SamplerProperties       Query[Sampler, []Property]     = 0x1158
)

// The queries of clGetProgramInfo. GetProgramBinaries asks for CL_PROGRAM_BINARIES.
const (
	ProgramReferenceCount          Query[Program, uint32]   = 0x1160
	ProgramContext                 Query[Program, Context]  = 0x1161
	ProgramNumDevices              Query[Program, uint32]   = 0x1162
	ProgramDevices                 Query[Program, []Device] = 0x1163
	ProgramSource                  Query[Program, string]   = 0x1164
	ProgramBinarySizes             Query[Program, []int]    = 0x1165
	ProgramNumKernels              Query[Program, int]      = 0x1167
	ProgramKernelNames             Query[Program, string]   = 0x1168
	ProgramIL                      Query[Program, []byte]   = 0x1169
	ProgramScopeGlobalCtorsPresent Query[Program, bool]     = 0x116A
	ProgramScopeGlobalDtorsPresent Query[Program, bool]     = 0x116B
)

// The queries of clGetProgramBuildInfo.
const (
	ProgramBuildStatus                  Query[ProgramBuild, BuildStatus] = 0x1181
	ProgramBuildOptions                 Query[ProgramBuild, string]      = 0x1182
	ProgramBuildLog                     Query[ProgramBuild, string]      = 0x1183
	ProgramBinaryType                   Query[ProgramBuild, BinaryType]  = 0x1184
	ProgramBuildGlobalVariableTotalSize Query[ProgramBuild, int]         = 0x1185
)

// The queries of clGetKernelInfo.
const (
	KernelFunctionName   Query[Kernel, string]  = 0x1190
	KernelNumArgs        Query[Kernel, uint32]  = 0x1191
	KernelReferenceCount Query[Kernel, uint32]  = 0x1192
	KernelContext        Query[Kernel, Context] = 0x1193
	KernelProgram        Query[Kernel, Program] = 0x1194
	KernelAttributes     Query[Kernel, string]  = 0x1195
)

// The queries of clGetKernelArgInfo.
const (
	KernelArgAddressQualifier Query[KernelArg, AddressQualifier] = 0x1196
	KernelArgAccessQualifier  Query[KernelArg, AccessQualifier]  = 0x1197
	KernelArgTypeName         Query[KernelArg, string]           = 0x1198
	KernelArgTypeQualifier    Query[KernelArg, TypeQualifier]    = 0x1199
	KernelArgName             Query[KernelArg, string]           = 0x119A
)

// The queries of clGetKernelWorkGroupInfo.
const (
	KernelWorkGroupSize                  Query[KernelWorkGroup, int]    = 0x11B0
	KernelCompileWorkGroupSize           Query[KernelWorkGroup, [3]int] = 0x11B1
	KernelLocalMemSize                   Query[KernelWorkGroup, uint64] = 0x11B2
	KernelPreferredWorkGroupSizeMultiple Query[KernelWorkGroup, int]    = 0x11B3
	KernelPrivateMemSize                 Query[KernelWorkGroup, uint64] = 0x11B4
	KernelGlobalWorkSize                 Query[KernelWorkGroup, [3]int] = 0x11B5
)

// The queries of clGetKernelSubGroupInfo.
const (
	KernelMaxSubGroupSizeForNDRange Query[KernelSubGroup, int]    = 0x2033
	KernelSubGroupCountForNDRange   Query[KernelSubGroup, int]    = 0x2034
	KernelLocalSizeForSubGroupCount Query[KernelSubGroup, [3]int] = 0x11B8
	KernelMaxNumSubGroups           Query[KernelSubGroup, int]    = 0x11B9
	KernelCompileNumSubGroups       Query[KernelSubGroup, int]    = 0x11BA
)

// The queries of clGetEventInfo.
const (
	EventCommandQueue           Query[Event, Queue]           = 0x11D0
	EventCommandType            Query[Event, CommandType]     = 0x11D1
	EventReferenceCount         Query[Event, uint32]          = 0x11D2
	EventCommandExecutionStatus Query[Event, ExecutionStatus] = 0x11D3
	EventContext                Query[Event, Context]         = 0x11D4
)

// The queries of clGetEventProfilingInfo.
const (
	ProfilingCommandQueued   Query[Profiling, uint64] = 0x1280
	ProfilingCommandSubmit   Query[Profiling, uint64] = 0x1281
	ProfilingCommandStart    Query[Profiling, uint64] = 0x1282
	ProfilingCommandEnd      Query[Profiling, uint64] = 0x1283
	ProfilingCommandComplete Query[Profiling, uint64] = 0x1284
)
