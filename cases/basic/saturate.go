package basic

import (
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() {
	saturate[int8]("int8_t", "char")
	saturate[uint8]("uint8_t", "uchar")
	saturate[int16]("int16_t", "short")
	saturate[uint16]("uint16_t", "ushort")
	saturate[int32]("int32_t", "int")
	saturate[uint32]("uint32_t", "uint")
	saturate[int64]("int64_t", "long")
	saturate[uint64]("uint64_t", "ulong")
}

// The framework crosses the edge values of T, which puts results at and around both limits.
func saturate[T constraints.Integer](hostType, kernelType string) {
	shared := utest.Group("compiler_saturate")
	utest.Register("compiler_saturate_"+hostType,
		utest.Binary(ref.AddSat[T], "compiler_saturate:add_"+kernelType), utest.Family("compiler_saturate"), shared)
	utest.Register("compiler_saturate_sub_"+hostType,
		utest.Binary(ref.SubSat[T], "compiler_saturate:sub_"+kernelType), utest.Family("compiler_saturate_sub"), shared)
}
