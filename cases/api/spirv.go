package api

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSpirv, "api") }

func registerSpirv() {
	utest.Register("api/program/spirv", programFromSPIRV, utest.Needs(openCL21))
	utest.Register("api/program/invalid_il", invalidIL, utest.Needs(openCL21))
}

// advanceSPIRV assembles the kernel of advance.cl as a module of SPIR-V 1.0, for a device with addresses of this width.
func advanceSPIRV(addressBits int) []byte {
	const (
		_ = iota // the ids
		void
		u32
		u64
		ids
		idsPointer
		u32Pointer
		signature
		factor
		globalID
		function
		data
		key
		entry
		allIDs
		index
		address
		old
		product
		sum
		bound
	)
	const input, crossWorkgroup = 1, 5 // storage classes
	words := []uint32{0x07230203, 0x00010000, 0, bound, 0}
	op := func(code uint32, operands ...uint32) {
		words = append(append(words, uint32(1+len(operands))<<16|code), operands...)
	}
	wide, sizeType := addressBits == 64, uint32(u32)
	op(17, 4) // OpCapability Addresses
	op(17, 6) // OpCapability Kernel
	if wide {
		op(17, 11) // OpCapability Int64
	}
	op(14, uint32(addressBits/32), 2) // OpMemoryModel Physical32 or Physical64, OpenCL
	name := utest.View[uint32]([]byte("advance\x00"))
	op(15, 6, function, name[0], name[1], globalID) // OpEntryPoint Kernel
	op(71, globalID, 11, 28)                        // OpDecorate BuiltIn GlobalInvocationId
	op(71, globalID, 22)                            // OpDecorate Constant
	op(19, void)                                    // OpTypeVoid
	op(21, u32, 32, 0)                              // OpTypeInt
	if wide {
		sizeType = u64
		op(21, u64, 64, 0)
	}
	op(23, ids, sizeType, 3)                 // OpTypeVector
	op(32, idsPointer, input, ids)           // OpTypePointer
	op(32, u32Pointer, crossWorkgroup, u32)  // OpTypePointer
	op(33, signature, void, u32Pointer, u32) // OpTypeFunction
	op(43, u32, factor, 31)                  // OpConstant
	op(59, idsPointer, globalID, input)      // OpVariable
	op(54, void, function, 0, signature)     // OpFunction
	op(55, u32Pointer, data)                 // OpFunctionParameter
	op(55, u32, key)                         // OpFunctionParameter
	op(248, entry)                           // OpLabel
	op(61, ids, allIDs, globalID)            // OpLoad
	op(81, sizeType, index, allIDs, 0)       // OpCompositeExtract
	op(70, u32Pointer, address, data, index) // OpInBoundsPtrAccessChain
	op(61, u32, old, address)                // OpLoad
	op(132, u32, product, old, factor)       // OpIMul
	op(128, u32, sum, product, key)          // OpIAdd
	op(62, address, sum)                     // OpStore
	op(253)                                  // OpReturn
	op(56)                                   // OpFunctionEnd
	return utest.View[byte](words)
}

func programFromSPIRV(t *utest.T) {
	if !hasSPIRV(t) {
		t.Skipf("needs SPIR-V 1.0")
	}
	module := advanceSPIRV(t.Caps().AddressBits)
	program := utest.Own(t, utest.Must(cl.CreateProgramWithIL(t.Context(), module)))
	t.Part("CL_PROGRAM_IL", func() { utest.Compare(t, "the module", ask(t, program, cl.ProgramIL), module) })
	utest.Call(t, cl.BuildProgram(program, nil, "", nil))
	advanceIn(t, t.Context(), t.Queue(), program)
}

func invalidIL(t *utest.T) {
	allowed := []cl.Status{cl.InvalidValue}
	if deviceInfo(t, cl.DeviceILVersion) == "" {
		allowed = append(allowed, cl.InvalidOperation)
	}
	for _, il := range []struct {
		name  string
		bytes []byte
	}{{"null", nil}, {"text", notABinary}} {
		t.Part(il.name, func() {
			_, err := cl.CreateProgramWithIL(t.Context(), il.bytes)
			utest.ExpectError(t, "what is not a module", err, allowed...)
		})
	}
}
