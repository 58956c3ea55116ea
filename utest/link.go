package utest

import (
	"github.com/oclutest/oclutest/utest/cl"
)

// CompileProgram is cl_kernel_compile: it compiles a text, such as one from [Source], for [LinkProgram]. headers maps
// the name in an #include to that header's text, and may be nil.
func CompileProgram(t *T, source, options string, headers map[string]string) cl.Program {
	return t.harness().Compile(source, options, headers)
}

// LinkProgram is cl_kernel_link: it joins compiled programs and libraries into an executable or, with the option
// -create-library, a library.
func LinkProgram(t *T, options string, inputs ...cl.Program) cl.Program {
	return t.harness().Link(options, inputs)
}

// CreateKernelFromProgram makes a kernel of a linked or built program the current one.
func CreateKernelFromProgram(t *T, program cl.Program, kernel string) {
	UseKernel(t, Own(t, t.harness().NewKernel(program, kernel)))
}
