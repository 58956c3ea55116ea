package api

import (
	"fmt"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSpir, "api") }

func registerSpir() {
	utest.Register("api/program/spir", programFromSPIR, utest.Needs(openCL12, utest.Extension("cl_khr_spir")))
}

func programFromSPIR(t *utest.T) {
	program := loadBinary(t, t.Context(), advanceSPIR(t.Caps().AddressBits))
	utest.Call(t, cl.BuildProgram(program, nil, "-x spir -spir-std=1.2", nil))
	advanceIn(t, t.Context(), t.Queue(), program)
}

// A bitstream is LLVM's container format, written without abbreviations.
type bitstream struct {
	words []uint32
	bits  int
}

// idWidth is the width of an entry's id, in every block. The top level has it too.
const idWidth = 2

func (b *bitstream) fixed(value, width int) {
	for i := range width {
		if b.bits%32 == 0 {
			b.words = append(b.words, 0)
		}
		b.words[b.bits/32] |= uint32(value>>i&1) << (b.bits % 32)
		b.bits++
	}
}

// variable writes a value in chunks, in each of which the top bit says that another follows.
func (b *bitstream) variable(value, width int) {
	more := 1 << (width - 1)
	for ; value >= more; value /= more {
		b.fixed(value%more|more, width)
	}
	b.fixed(value, width)
}

func (b *bitstream) record(code int, operands ...int) {
	b.fixed(3, idWidth)
	for _, value := range append([]int{code, len(operands)}, operands...) {
		b.variable(value, 6)
	}
}

// named writes a record whose last operands are the characters of a name.
func (b *bitstream) named(code int, name string, operands ...int) {
	for _, c := range []byte(name) {
		operands = append(operands, int(c))
	}
	b.record(code, operands...)
}

func (b *bitstream) block(id int, contents func()) {
	b.fixed(1, idWidth)
	b.variable(id, 8)
	b.variable(idWidth, 4)
	b.words = append(b.words, 0) // the length in words, once it is known
	start := len(b.words)
	b.bits = 32 * start
	contents()
	b.fixed(0, idWidth)
	b.bits = 32 * len(b.words)
	b.words[start-1] = uint32(len(b.words) - start)
}

// The types of the module, in the order of its table.
const (
	spirVoid = iota
	spirInt
	spirSize
	spirPointer
	spirKernelType
	spirKernelPointer
	spirQueryType
	spirQueryPointer
	spirMetadata
)

// Its values, in the order in which they are numbered: functions, constants, arguments and results.
const (
	spirKernel = iota
	spirGetGlobalID
	spirZero
	spirOne
	spirTwo
	spirFactor
	spirData
	spirKey
	spirIndex
	spirAddress
	spirOld
	spirProduct
	spirSum
)

// advanceSPIR writes the kernel of advance.cl as a module of SPIR 1.2. That is the bitcode of LLVM 3.2, which no
// current compiler writes.
func advanceSPIR(addressBits int) []byte {
	const spirFunc, spirKernelCall = 75, 76 // calling conventions
	b := new(bitstream)
	b.fixed(0xdec04342, 32)
	b.block(8, func() { // MODULE
		b.record(1, 0)       // VERSION: operands are absolute
		b.block(17, func() { // TYPE
			b.record(1, spirMetadata+1)                     // NUMENTRY
			b.record(2)                                     // VOID
			b.record(7, 32)                                 // INTEGER
			b.record(7, addressBits)                        // INTEGER
			b.record(8, spirInt, 1)                         // POINTER to global memory
			b.record(21, 0, spirVoid, spirPointer, spirInt) // FUNCTION
			b.record(8, spirKernelType, 0)                  // POINTER
			b.record(21, 0, spirSize, spirInt)              // FUNCTION
			b.record(8, spirQueryType, 0)                   // POINTER
			b.record(16)                                    // METADATA
		})
		b.named(2, map[int]string{32: "spir", 64: "spir64"}[addressBits]+"-unknown-unknown") // TRIPLE
		b.named(3, spirLayout(addressBits))                                                  // DATALAYOUT
		b.record(8, spirKernelPointer, spirKernelCall, 0, 0, 0, 0, 0, 0, 0, 0)               // FUNCTION
		b.record(8, spirQueryPointer, spirFunc, 1, 0, 0, 0, 0, 0, 0, 0)                      // FUNCTION, only declared
		b.block(11, func() {                                                                 // CONSTANTS
			b.record(1, spirInt) // SETTYPE
			for _, value := range []int{0, 1, 2, 31} {
				b.record(4, value<<1) // INTEGER, whose lowest bit is its sign
			}
		})
		b.block(15, b.spirMetadata)
		b.block(14, func() { // VALUE_SYMTAB
			b.named(1, "advance", spirKernel)
			b.named(1, "_Z13get_global_idj", spirGetGlobalID)
		})
		b.block(12, func() { // FUNCTION
			b.record(1, 1)                                          // DECLAREBLOCKS
			b.record(34, 0, spirFunc<<1, spirGetGlobalID, spirZero) // CALL
			b.record(30, spirData, spirIndex)                       // INBOUNDS_GEP
			b.record(20, spirAddress, 3, 0)                         // LOAD, aligned to 4
			b.record(2, spirOld, spirFactor, 2)                     // BINOP mul
			b.record(2, spirProduct, spirKey, 0)                    // BINOP add
			b.record(24, spirAddress, spirSum, 3, 0)                // STORE
			b.record(10)                                            // RET
		})
	})
	return utest.View[byte](b.words)
}

func spirLayout(addressBits int) string {
	layout := fmt.Sprintf("e-p:%d:%[1]d:%[1]d-i1:8:8", addressBits)
	for _, t := range []struct {
		kind  string
		sizes []int
	}{{"i", []int{8, 16, 32, 64}}, {"f", []int{32, 64}}, {"v", []int{16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024}}} {
		for _, size := range t.sizes {
			aligned := size
			if size%3 == 0 {
				aligned += size / 3
			}
			layout += fmt.Sprintf("-%s%d:%d:%[3]d", t.kind, size, aligned)
		}
	}
	return layout
}

// spirMetadata writes what SPIR requires of a module: its kernels with their arguments, and its versions.
func (b *bitstream) spirMetadata() {
	next := 0
	// Each function returns an operand of a node, which is a type and a value.
	written := func() []int { next++; return []int{spirMetadata, next - 1} }
	str := func(s string) []int { b.named(1, s); return written() }
	node := func(operands ...[]int) []int {
		var flat []int
		for _, o := range operands {
			flat = append(flat, o...)
		}
		b.record(8, flat...)
		return written()
	}
	name := func(name string, node []int) { b.named(4, name); b.record(10, node[1]) }
	integer := func(value int) []int { return []int{spirInt, value} }

	name("opencl.kernels", node([]int{spirKernelPointer, spirKernel},
		node(str("kernel_arg_addr_space"), integer(spirOne), integer(spirZero)),
		node(str("kernel_arg_access_qual"), str("none"), str("none")),
		node(str("kernel_arg_type"), str("uint*"), str("uint")),
		node(str("kernel_arg_base_type"), str("uint*"), str("uint")),
		node(str("kernel_arg_type_qual"), str(""), str(""))))
	version, empty := node(integer(spirOne), integer(spirTwo)), node()
	name("opencl.spir.version", version)
	name("opencl.ocl.version", version)
	name("opencl.used.extensions", empty)
	name("opencl.used.optional.core.features", empty)
	name("opencl.compiler.options", empty)
}
