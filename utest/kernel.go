package utest

import (
	"path"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// CreateKernel is OCL_CREATE_KERNEL: it builds name.cl and makes its kernel of that name the current one.
// The name may begin with a folder, as in "api/copy".
func CreateKernel(t *T, name string) { KernelInit(t, name, path.Base(name), "") }

// CreateKernelFromFile is OCL_CREATE_KERNEL_FROM_FILE: it builds file.cl and makes one of its kernels the current one.
func CreateKernelFromFile(t *T, file, kernel string) { KernelInit(t, file, kernel, "") }

// KernelInit is cl_kernel_init: [CreateKernelFromFile] with build options.
func KernelInit(t *T, file, kernel, options string) {
	CreateKernelFromSource(t, Source(t, file), kernel, options)
}

// CreateKernelFromSource is [KernelInit] for a program's text.
//
// A group builds each text once. If it does not build, or the compiler crashes, it is built again without the other
// kernels, so that a case fails only for its own. That works for kernels written out, and for those made by a macro
// in capitals whose first argument is the kernel's name.
func CreateKernelFromSource(t *T, source, kernel, options string) {
	t.harness().CreateKernel(source, kernel, options)
}

// BuildProgram builds a text as [CreateKernelFromSource] does, but returns the driver's error, for a program that it
// may or must refuse. The group keeps the program, so the case must not release it. A case that demands
// a refusal should first call [SkipVia] with [ViaSPIRV].
func BuildProgram(t *T, source, options string) (cl.Program, error) {
	return t.harness().Build(source, options)
}

// CreateKernelFromIL builds a module of SPIR-V, and makes one of its kernels the current one. See [SPIRV].
func CreateKernelFromIL(t *T, module []byte, kernel, options string) {
	t.harness().CreateKernelFromIL(module, kernel, options)
}

// A Route is how --via has a program's text reach the driver.
type Route = harness.Route

// The routes, besides the text itself.
const (
	ViaBinary = harness.ViaBinary
	ViaLink   = harness.ViaLink
	ViaSPIRV  = harness.ViaSPIRV
)

// SkipVia skips the case if the run takes one of the routes. By [ViaSPIRV] the driver never sees the text, so a case of the
// predefined macros, or of a program that must be refused, would test clang.
func SkipVia(t *T, routes ...Route) { t.harness().SkipVia(routes...) }

// RequireSource is [SkipVia] for all three routes, for what holds only of a program that the driver builds straight from its
// source, such as the names of a kernel's arguments.
func RequireSource(t *T) { SkipVia(t, ViaBinary, ViaLink, ViaSPIRV) }

// BuildsShared builds a text that other cases of the group use too, and reports whether it can serve. If it breaks the
// compiler, the case should go on with a text that holds its own code alone, so that it is not blamed for another's.
// This is for cases that share one kernel; [CreateKernelFromSource] tells separate kernels apart by itself.
func BuildsShared(t *T, source, options string) bool { return t.harness().BuildShared(source, options) }

// Source returns the text of a kernel file, with the files that it includes in place. A name without an extension
// gets ".cl".
func Source(t *T, file string) string {
	if path.Ext(file) == "" {
		file += ".cl"
	}
	return Must(t.harness().Session().Finder.Load(file))
}

// ReadFile returns the bytes of a file that is kept with the kernels, such as a program binary.
func ReadFile(t *T, name string) []byte { return Must(t.harness().Session().Finder.Read(name)) }

// UseKernel makes a kernel the current one: one that [T.Kernel] returned earlier, or one made with the binding.
func UseKernel(t *T, kernel cl.Kernel) { t.harness().UseKernel(kernel) }

// DestroyKernelKeepProgram is OCL_DESTROY_KERNEL_KEEP_PROGRAM: it releases the current kernel now, and its program
// unless keep is set. A case needs it only to get a fresh program, since all is released in the end.
func DestroyKernelKeepProgram(t *T, keep bool) { t.harness().DestroyKernel(keep) }
