package utest

import (
	"maps"
	"slices"

	"github.com/oclutest/oclutest/utest/cl"
)

// CompileProgram is cl_kernel_compile: it compiles a text, such as one from [Source], for [LinkProgram]. headers maps
// the name in an #include to that header's text, and may be nil.
func CompileProgram(t *T, source, options string, headers map[string]string) cl.Program {
	create := func(text string) cl.Program { return Own(t, Must(cl.CreateProgramWithSource(t.Context(), text))) }
	var embedded []cl.Header
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		embedded = append(embedded, cl.Header{Name: name, Program: create(headers[name])})
	}
	program := create(source)
	Call(t, t.state().Compile(program, source, options, embedded))
	return program
}

// LinkProgram is cl_kernel_link: it joins compiled programs and libraries into an executable or, with the option
// -create-library, a library.
func LinkProgram(t *T, options string, inputs ...cl.Program) cl.Program {
	program, err := cl.LinkProgram(t.Context(), []cl.Device{t.Device()}, options, inputs, nil)
	t.state().Session().BeforeCase() // a compiler may have taken over Go's signals
	if program != 0 {
		Own(t, program)
	}
	Call(t, err)
	return program
}

// CreateKernelFromProgram makes a kernel of a linked or built program the current one.
func CreateKernelFromProgram(t *T, program cl.Program, kernel string) {
	handle, err := cl.CreateKernel(program, kernel)
	if err != nil {
		t.Fatalf("kernel %s: %v", kernel, err)
	}
	UseKernel(t, Own(t, handle))
}
