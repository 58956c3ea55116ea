package spirv

import (
	"math"
	"math/bits"

	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// registerPromoted adds the instructions that OpenCL 3.1 made mandatory. A device of 3.1 must list their extensions too.
func registerPromoted() {
	add := func(name, extension string, version utest.Requirement, checks string, body func(*utest.T)) {
		moduleCase{
			name: name, checks: checks, files: []string{name}, rule: spec.Environment("_" + extension),
			needs: needs(version, utest.AnyOf(utest.Extension(extension), utest.Version(3, 1))),
		}.register(body)
	}
	version13, sum := utest.SPIRV(1, 3), func(x, key uint32) uint32 { return x + key }
	add("bit_instructions", "cl_khr_extended_bit_ops", version10,
		"OpBitReverse, OpBitFieldInsert, OpBitFieldUExtract and OpBitFieldSExtract are right, also for a field of no bits", bitInstructions)
	add("dot_product", "cl_khr_integer_dot_product", version10,
		"the dot products of packed bytes are right for each pair of signs, and saturate when they accumulate", dotProducts)
	add("shuffle", "cl_khr_subgroup_shuffle", version13,
		"OpGroupNonUniformShuffle from a sub-group's first work-item agrees with OpGroupBroadcast", keyed("shuffle", sum))
	add("shuffle_relative", "cl_khr_subgroup_shuffle_relative", version13,
		"OpGroupNonUniformShuffleUp and OpGroupNonUniformShuffleDown by one give the values of a lane's neighbours", keyed("shuffle_relative", sum))
	add("rotate", "cl_khr_subgroup_rotate", version13,
		"OpGroupNonUniformRotateKHR by one gives the value of the next lane", keyed("rotate", sum))
	moduleCase{
		name: "image_operand", checks: "from OpenCL 3.1 on, OpImageWrite may have an optional operand, such as ZeroExtend",
		files: []string{"image_operand"}, rule: spec.Environment("validation-rules"), needs: needs(utest.Version(3, 1), utest.SPIRV(1, 4), utest.Images),
	}.register(imageOperand)
}

func bitInstructions(t *utest.T) {
	const base = 0x5a5a5a5a
	field := func(x uint32) (offset, count uint32) { return x % 16, x / 16 % 16 }
	extract := func(x uint32) uint32 {
		offset, count := field(x)
		return x >> offset & (1<<count - 1)
	}
	build(t, spvasm.Text(t, "bit_instructions"))
	checkChoices(t, []choice{
		{"reverse", anyWords, bits.Reverse32},
		{"insert", anyWords, func(x uint32) uint32 {
			offset, count := field(x)
			mask := uint32(1<<count-1) << offset
			return base&^mask | x<<offset&mask
		}},
		{"extract_unsigned", anyWords, extract},
		{"extract_signed", anyWords, func(x uint32) uint32 {
			_, count := field(x)
			return uint32(int32(extract(x)<<(32-count)) >> (32 - count))
		}},
	})
}

func dotProducts(t *utest.T) {
	const mixer, headroom = 0x9e3779b1, 0x4000
	signed := func(b uint32) int64 { return int64(int8(b)) }
	unsigned := func(b uint32) int64 { return int64(uint8(b)) }
	var plain, saturating []choice
	for _, form := range []struct {
		name          string
		first, second func(uint32) int64
		most          int64
	}{{"signed", signed, signed, math.MaxInt32}, {"unsigned", unsigned, unsigned, math.MaxUint32}, {"mixed", signed, unsigned, math.MaxInt32}} {
		dot := func(x uint32) (sum int64) {
			for shift := 0; shift < 32; shift += 8 {
				sum += form.first(x>>shift) * form.second((x*mixer)>>shift)
			}
			return sum
		}
		plain = append(plain, choice{form.name, anyWords, func(x uint32) uint32 { return uint32(dot(x)) }})
		saturating = append(saturating, choice{form.name + "_saturating", anyWords, func(x uint32) uint32 {
			return uint32(min(form.most-headroom+dot(x), form.most))
		}})
	}
	build(t, spvasm.Text(t, "dot_product"))
	checkChoices(t, append(plain, saturating...))
}

func imageOperand(t *utest.T) {
	colour := cl.Vec4[uint32]{1, 127, 128, 255}
	image := utest.CreateImage[cl.Vec4[uint8]](t, cl.MemWriteOnly, cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt8},
		cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 1, Height: 1})
	utest.CreateKernelFromIL(t, spvasm.Library(t, spvasm.Text(t, "image_operand")), "write_pixel", "")
	utest.SetArgs(t, image, colour)
	utest.NDRange(t, utest.Range{1}, nil)
	utest.Compare(t, "the pixel", utest.ReadImage(t, image), []cl.Vec4[uint8]{{1, 127, 128, 255}})
}
