package api

import (
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSpirv, "api") }

func registerSpirv() {
	utest.Register("api/program/spirv", programFromSPIRV, utest.Needs(openCL21))
	utest.Register("api/program/invalid_il", invalidIL, utest.Needs(openCL21))
}

// advanceSPIRV assembles the kernel of advance.cl as a module of SPIR-V 1.0, for a device with addresses of this width.
func advanceSPIRV(addressBits int) []byte { return utest.Must(spvasm.Embedded(addressBits, "advance")) }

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
	if hostapi.DeviceInfo(t, cl.DeviceILVersion) == "" {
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
