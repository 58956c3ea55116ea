package clext

import (
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// The status, the query and the properties of cl_khr_command_buffer_mutable_dispatch.
const (
	InvalidMutableCommand cl.Status = -1141

	DeviceMutableFields cl.Query[cl.Device, Fields] = 0x12B0

	UpdatableFields        = 0x12B1 // a property of a command, whose value is its Fields
	DispatchAsserts        = 0x12B8 // another, whose value has this bit:
	NoAdditionalWorkGroups = 1 << 0
)

// Fields is cl_mutable_dispatch_fields_khr.
type Fields uint64

// The bits of Fields.
const (
	GlobalOffset Fields = 1 << iota
	GlobalSize
	LocalSize
	Arguments
)

// The queries of clGetMutableCommandInfoKHR.
const (
	MutableCommandQueue      cl.Query[cl.ExtensionObject, cl.Queue]       = 0x12A0
	MutableCommandBuffer     cl.Query[cl.ExtensionObject, uintptr]        = 0x12A1
	MutableCommandProperties cl.Query[cl.ExtensionObject, []uint64]       = 0x12A2
	MutableKernel            cl.Query[cl.ExtensionObject, cl.Kernel]      = 0x12A3
	MutableDimensions        cl.Query[cl.ExtensionObject, uint32]         = 0x12A4
	MutableGlobalOffset      cl.Query[cl.ExtensionObject, []int]          = 0x12A5
	MutableGlobalSize        cl.Query[cl.ExtensionObject, []int]          = 0x12A6
	MutableLocalSize         cl.Query[cl.ExtensionObject, []int]          = 0x12A7
	MutableCommandType       cl.Query[cl.ExtensionObject, cl.CommandType] = 0x12AD
)

// CommandObject is what [cl.Info] takes for clGetMutableCommandInfoKHR.
func (b CommandBuffer) CommandObject(command uintptr) cl.ExtensionObject {
	return cl.ExtensionObject{Platform: b.Platform, Call: "clGetMutableCommandInfoKHR", Args: []cl.Arg{cl.Word(command)}}
}

// Argument is cl_mutable_dispatch_arg_khr.
type Argument struct {
	Index uint32
	Size  int
	Value *byte
}

// ArgumentOf holds a value as clSetKernelArg takes it.
func ArgumentOf[V any](index uint32, value V) Argument {
	return Argument{index, icd.SizeOf[V](), &icd.BytesOf(&value)[0]}
}

// ArgumentAt is for some bytes, for local memory if there are none, or for an address in shared virtual memory.
func ArgumentAt(index uint32, size int, data []byte) Argument {
	return Argument{index, size, first(data)}
}

// An Update is cl_mutable_dispatch_config_khr. What is left out does not change.
type Update struct {
	Command               uintptr
	Args, SVMArgs         []Argument
	Dimensions            int
	Offset, Global, Local []int
}

// config has the layout of cl_mutable_dispatch_config_khr.
type config struct {
	command                                    uintptr
	numArgs, numSVMArgs, numExecInfos, workDim uint32
	args, svmArgs                              *Argument
	execInfos                                  *byte
	offset, global, local                      *int
}

func first[E any](s []E) *E {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

// Update is clUpdateMutableCommandsKHR.
func (b CommandBuffer) Update(updates ...Update) error {
	types := make([]uint32, len(updates)) // CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR is zero
	var configs []*config
	for _, u := range updates {
		configs = append(configs, &config{
			command: u.Command, workDim: uint32(u.Dimensions),
			numArgs: uint32(len(u.Args)), args: first(u.Args),
			numSVMArgs: uint32(len(u.SVMArgs)), svmArgs: first(u.SVMArgs),
			numExecInfos: 0, execInfos: nil, // no case updates those
			offset: first(u.Offset), global: first(u.Global), local: first(u.Local),
		})
	}
	return b.Call("clUpdateMutableCommandsKHR", cl.Word(len(updates)), cl.Slice(types), cl.Slice(configs))
}
