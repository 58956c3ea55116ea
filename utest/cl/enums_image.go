package cl

// ChannelOrder is cl_channel_order.
type ChannelOrder uint32

// The values of ChannelOrder.
const (
	R            ChannelOrder = 0x10B0
	A            ChannelOrder = 0x10B1
	RG           ChannelOrder = 0x10B2
	RA           ChannelOrder = 0x10B3
	RGB          ChannelOrder = 0x10B4
	RGBA         ChannelOrder = 0x10B5
	BGRA         ChannelOrder = 0x10B6
	ARGB         ChannelOrder = 0x10B7
	Intensity    ChannelOrder = 0x10B8
	Luminance    ChannelOrder = 0x10B9
	Rx           ChannelOrder = 0x10BA
	RGx          ChannelOrder = 0x10BB
	RGBx         ChannelOrder = 0x10BC
	Depth        ChannelOrder = 0x10BD
	DepthStencil ChannelOrder = 0x10BE
	SRGB         ChannelOrder = 0x10BF
	SRGBx        ChannelOrder = 0x10C0
	SRGBA        ChannelOrder = 0x10C1
	SBGRA        ChannelOrder = 0x10C2
	ABGR         ChannelOrder = 0x10C3
)

// String returns the CL_ name.
func (v ChannelOrder) String() string { return nameOf("cl_channel_order", v) }

// ChannelType is cl_channel_type.
type ChannelType uint32

// The values of ChannelType.
const (
	SnormInt8        ChannelType = 0x10D0
	SnormInt16       ChannelType = 0x10D1
	UnormInt8        ChannelType = 0x10D2
	UnormInt16       ChannelType = 0x10D3
	UnormShort565    ChannelType = 0x10D4
	UnormShort555    ChannelType = 0x10D5
	UnormInt101010   ChannelType = 0x10D6
	SignedInt8       ChannelType = 0x10D7
	SignedInt16      ChannelType = 0x10D8
	SignedInt32      ChannelType = 0x10D9
	UnsignedInt8     ChannelType = 0x10DA
	UnsignedInt16    ChannelType = 0x10DB
	UnsignedInt32    ChannelType = 0x10DC
	HalfFloat        ChannelType = 0x10DD
	Float            ChannelType = 0x10DE
	UnormInt24       ChannelType = 0x10DF
	UnormInt101010x2 ChannelType = 0x10E0
)

// String returns the CL_ name.
func (v ChannelType) String() string { return nameOf("cl_channel_type", v) }

// MemObjectType is cl_mem_object_type.
type MemObjectType uint32

// The values of MemObjectType.
const (
	MemObjectBuffer        MemObjectType = 0x10F0
	MemObjectImage2D       MemObjectType = 0x10F1
	MemObjectImage3D       MemObjectType = 0x10F2
	MemObjectImage2DArray  MemObjectType = 0x10F3
	MemObjectImage1D       MemObjectType = 0x10F4
	MemObjectImage1DArray  MemObjectType = 0x10F5
	MemObjectImage1DBuffer MemObjectType = 0x10F6
	MemObjectPipe          MemObjectType = 0x10F7
)

// String returns the CL_ name.
func (v MemObjectType) String() string { return nameOf("cl_mem_object_type", v) }

// AddressingMode is cl_addressing_mode.
type AddressingMode uint32

// The values of AddressingMode.
const (
	AddressNone           AddressingMode = 0x1130
	AddressClampToEdge    AddressingMode = 0x1131
	AddressClamp          AddressingMode = 0x1132
	AddressRepeat         AddressingMode = 0x1133
	AddressMirroredRepeat AddressingMode = 0x1134
)

// String returns the CL_ name.
func (v AddressingMode) String() string { return nameOf("cl_addressing_mode", v) }

// FilterMode is cl_filter_mode.
type FilterMode uint32

// The values of FilterMode.
const (
	FilterNearest FilterMode = 0x1140
	FilterLinear  FilterMode = 0x1141
)

// String returns the CL_ name.
func (v FilterMode) String() string { return nameOf("cl_filter_mode", v) }
