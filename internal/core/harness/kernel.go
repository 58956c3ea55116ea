package harness

import (
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/utest/cl"
)

// CreateKernel makes a kernel of a program's text the current one. Where the other kernels of the text break its build,
// they are left out, so that only their own cases fail.
func (c *Case) CreateKernel(text, name, options string) { Must(c.TryKernel(text, name, options)) }

// TryKernel is CreateKernel that returns the error of the build.
func (c *Case) TryKernel(text, name, options string) error {
	var isolated bool
	if !c.BuildShared(text, options) {
		if alone, ok := source.Isolate(text, name); ok {
			text, isolated = alone, true
		}
	}
	program, err := c.Build(text, options)
	if err != nil {
		return err
	}
	if isolated {
		c.Note("built without the other kernels of its program, one of which breaks the compiler")
	}
	c.useNewKernel(program, name, programKey{text, options})
	return nil
}

// CreateKernelFromIL is CreateKernel for a module of SPIR-V.
func (c *Case) CreateKernelFromIL(module []byte, name, options string) {
	program, err := c.BuildIL(module, options)
	Must(err)
	c.useNewKernel(program, name, programKey{options: options})
}

// useNewKernel makes a new kernel the current one, and records what its program was made of.
func (c *Case) useNewKernel(program cl.Program, name string, key programKey) {
	kernel := c.NewKernel(program, name)
	c.Cleanup(func() { c.releaseKernel(kernel) })
	c.update(func() {
		c.kernel, c.program = kernel, key
		c.created[kernel] = key
	})
}

func (c *Case) releaseKernel(kernel cl.Kernel) {
	var ours bool
	c.update(func() {
		_, ours = c.created[kernel]
		delete(c.created, kernel)
	})
	if ours {
		c.ReportCleanupError(kernel.Release())
	}
}

// DestroyKernel releases the current kernel if CreateKernel made it, and unless told to keep it, its program.
func (c *Case) DestroyKernel(keepProgram bool) {
	c.releaseKernel(locked(c, func() cl.Kernel { return c.kernel }))
	c.UseKernel(0)
	if !keepProgram {
		c.ReportCleanupError(c.session.forget(c.program))
	}
}

// UseKernel makes a kernel the current one.
func (c *Case) UseKernel(kernel cl.Kernel) { c.update(func() { c.kernel = kernel }) }

// Kernel returns the current kernel.
func (c *Case) Kernel() cl.Kernel {
	kernel := locked(c, func() cl.Kernel { return c.kernel })
	if kernel == 0 {
		Stopf("there is no kernel: call utest.CreateKernel first")
	}
	return kernel
}
