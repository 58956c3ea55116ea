package clcall

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Value is an argument, an item of a list or a field of a struct. It keeps nothing of the caller's memory alive.
type Value struct {
	Kind  Kind
	Type  string
	Name  string  // of the parameter or the field
	Word  uint64  // the number, the handle or the address
	Size  int     // how many bytes are at the address, if the caller has said
	Data  string  // of a String, a Binary or Bytes
	Items []Value // of a List or a Struct
}

// IsNull reports whether the value is a null handle or pointer.
func (v Value) IsNull() bool { return v.Kind != Number && v.Word == 0 }

// Decode returns the values of a call's arguments, or nil if they are not as many as the parameters. It reads no more
// than each argument says that it holds, whatever a count may claim, since the call may be invalid on purpose.
func (s *Signature) Decode(args []icd.Arg) []Value {
	if len(args) != len(s.Params) {
		return nil
	}
	values := make([]Value, len(args))
	for i, p := range s.Params {
		v, data := Value{Kind: p.Kind, Type: p.Type, Word: uint64(args[i].Value())}, args[i].Bytes()
		switch p.Kind {
		case Number:
			v = NumberOf(p.Type, v.Word)
		case String:
			v.Data, _, _ = strings.Cut(string(data), "\x00")
		case Bytes:
			v.Data = string(data)
		case Struct:
			v.Items = fields(p.Type, data)
		case List:
			v.Items = items(p.Type, icd.View[uint64](data), s.lengths(args))
		}
		v.Name, v.Size = p.Name, len(data)
		values[i] = v
	}
	return values
}

// lengths returns those of the call's sources or binaries.
func (s *Signature) lengths(args []icd.Arg) []int {
	if i := s.Index("lengths"); i >= 0 {
		return icd.View[int](args[i].Bytes())
	}
	return nil
}

// NumberOf returns the value of a type that a word holds.
func NumberOf(typeName string, word uint64) Value {
	switch {
	case isSigned(typeName):
		word = uint64(int32(word))
	case SizeOf(typeName) == 4:
		word = uint64(uint32(word))
	}
	return Value{Kind: Number, Type: typeName, Word: word}
}

func isSigned(typeName string) bool {
	return typeName == "cl_int" || typeName == "status" || typeName == "execution_status" || typeName == "cl_build_status"
}

func isBitfield(typeName string) bool {
	switch typeName {
	case "cl_device_type", "cl_command_queue_properties", "cl_device_fp_config", "cl_device_affinity_domain", "cl_kernel_arg_type_qualifier":
		return true
	}
	return strings.HasSuffix(typeName, "_flags") || strings.HasSuffix(typeName, "_capabilities")
}

// isPropertyList reports whether a type is that of the keys and values in a list of properties.
func isPropertyList(typeName string) bool {
	return typeName != "cl_command_queue_properties" && strings.Contains(typeName, "_propert")
}

// SizeOf returns the bytes of a number or a handle of a type.
func SizeOf(typeName string) int {
	if typeName == "size_t" || typeName == "cl_ulong" || isBitfield(typeName) || isPropertyList(typeName) || Noun(typeName) != "" {
		return 8
	}
	return 4
}

func items(typeName string, words []uint64, lengths []int) []Value {
	values := make([]Value, len(words))
	for i, word := range words {
		v := Value{Kind: kindOf(typeName), Type: typeName, Word: word}
		switch {
		case isPropertyList(typeName):
			v = property(typeName, words, i)
		case (v.Kind == String || v.Kind == Binary) && i < len(lengths) && lengths[i] > 0:
			v.Data = string(icd.Memory[byte](uintptr(word), lengths[i]))
		case v.Kind == String:
			v.Data = icd.GoString(uintptr(word))
		}
		values[i] = v
	}
	return values
}

// keyTypes has the lists whose keys are named as queries are.
var keyTypes = map[string]string{"cl_queue_properties": "cl_command_queue_info", "cl_sampler_properties": "cl_sampler_info"}

// propertyTypes has the type of each key's value, where that is no plain number.
var propertyTypes = map[uint64]string{
	uint64(cl.ContextPlatform):                 "cl_platform_id",
	uint64(cl.ContextInteropUserSync):          "cl_bool",
	uint64(cl.DevicePartitionByAffinityDomain): "cl_device_affinity_domain",
	uint64(cl.QueueProperties):                 "cl_command_queue_properties",
	uint64(cl.SamplerNormalizedCoords):         "cl_bool",
	uint64(cl.SamplerAddressingMode):           "cl_addressing_mode",
	uint64(cl.SamplerFilterMode):               "cl_filter_mode",
}

func property(listType string, words []uint64, i int) Value {
	typeName := "cl_ulong"
	switch {
	case i%2 == 1 && propertyTypes[words[i-1]] != "":
		typeName = propertyTypes[words[i-1]]
	case i%2 == 1 || words[i] == 0:
	case keyTypes[listType] != "":
		typeName = keyTypes[listType]
	default:
		typeName = listType
	}
	return Value{Kind: kindOf(typeName), Type: typeName, Word: words[i]}
}

// structs has the types and the names of each struct's fields.
var structs = map[string][][2]string{
	"cl_image_format": {{"cl_channel_order", "image_channel_order"}, {"cl_channel_type", "image_channel_data_type"}},
	"cl_image_desc": {
		{"cl_mem_object_type", "image_type"}, {"size_t", "image_width"}, {"size_t", "image_height"}, {"size_t", "image_depth"},
		{"size_t", "image_array_size"}, {"size_t", "image_row_pitch"}, {"size_t", "image_slice_pitch"},
		{"cl_uint", "num_mip_levels"}, {"cl_uint", "num_samples"}, {"cl_mem", "buffer"},
	},
}

// fieldAt returns where a field of a type lies, if the one before it ends at an offset.
func fieldAt(offset int, typeName string) (start, end int) {
	size := SizeOf(typeName)
	start = (offset + size - 1) / size * size
	return start, start + size
}

func fields(typeName string, data []byte) (values []Value) {
	var start, end int
	for _, field := range structs[typeName] {
		start, end = fieldAt(end, field[0])
		if end > len(data) {
			return nil
		}
		v := Value{Kind: kindOf(field[0]), Type: field[0], Name: field[1]}
		copy(icd.BytesOf(&v.Word), data[start:end])
		values = append(values, v)
	}
	return values
}

// Pack lays out the items of a list or the fields of a struct as C does.
func (v Value) Pack() []byte {
	var data []byte
	for _, item := range v.Items {
		start, end := len(data), len(data)+8
		if v.Kind == Struct {
			start, end = fieldAt(len(data), item.Type)
		}
		data = append(data, make([]byte, end-len(data))...)
		copy(data[start:], icd.BytesOf(&item.Word))
	}
	return data
}
