package harness

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// intercept follows the case's calls, whether a helper made them or the case itself.
func (c *Case) intercept(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
	if watch := c.setup.Watch; watch != nil {
		direct := proceed
		proceed = func() (uintptr, error) { return watch(name, args, direct) }
	}
	launch := name == "clEnqueueNDRangeKernel" || name == "clEnqueueTask"
	if launch && c.setup.Fault.Kind == DropLaunches {
		proceed = func() (uintptr, error) { return c.dropLaunch(args) }
	}
	r, err := c.observed(name, launch, proceed)
	succeeded := err == nil && cl.Status(r) == cl.Success
	switch {
	case launch && succeeded:
		c.launches.Add(1)
	case name == "clBuildProgram" || name == "clCompileProgram":
		c.builds.Add(1)
	case name == "clCreateKernel": // the address may be that of a kernel since released
		c.update(func() { c.arguments[cl.Kernel(r)] = map[int]uintptr{} })
	case name == "clSetKernelArgSVMPointer" && succeeded:
		c.noteArgument(args, args[2].Value())
	case name == "clSetKernelArg" && succeeded:
		var handle uintptr
		if value := args[3].Value(); value != 0 && int(args[2].Value()) == icd.SizeOf[cl.Mem]() {
			handle = icd.Memory[uintptr](value, 1)[0]
		}
		c.noteArgument(args, handle)
	}
	return r, err
}

func (c *Case) noteArgument(args []icd.Arg, handle uintptr) {
	c.update(func() {
		if set := c.arguments[cl.Kernel(args[0].Value())]; set != nil {
			set[int(args[1].Value())] = handle
		}
	})
}

// SetMapped notes that the host has mapped a memory object, or has unmapped it. Shared virtual memory goes by its
// address.
func (c *Case) SetMapped(m cl.Mem, mapped bool) {
	at := here()
	c.update(func() {
		if mapped {
			c.mapped[m] = at
		} else {
			delete(c.mapped, m)
		}
	})
}

// CheckLaunch stops a case that is about to launch a kernel with an argument unset or mapped, and skips one whose
// work-groups are larger than the device allows.
func (c *Case) CheckLaunch(kernel cl.Kernel, local []int) {
	count, err := cl.Info(kernel, cl.KernelNumArgs)
	if err != nil {
		c.goOnWithout("a check of the arguments", err)
	}
	Must(locked(c, func() error { return c.checkArguments(kernel, int(count)) }))
	if !c.Fits(kernel, local) {
		c.Skipf("needs work-groups of %v, more than the device allows this kernel", local)
	}
}

func (c *Case) checkArguments(kernel cl.Kernel, count int) error {
	set, known := c.arguments[kernel]
	for i := 0; known && i < count; i++ {
		handle, ok := set[i]
		if !ok {
			return fmt.Errorf("argument %d of the kernel's %d is not set: call utest.SetArg before the launch", i, count)
		}
		if at, mapped := c.mapped[cl.Mem(handle)]; mapped {
			return fmt.Errorf("argument %d is still mapped (%s): unmap it before the launch", i, at)
		}
	}
	return nil
}

// Fits reports whether a kernel can run in work-groups of a size.
func (c *Case) Fits(kernel cl.Kernel, local []int) bool {
	if len(local) == 0 {
		return true
	}
	items := 1
	for i, n := range local {
		if limits := c.session.Caps.MaxWorkItemSizes; i < len(limits) && n > limits[i] {
			return false
		}
		items *= n
	}
	most, err := cl.Info(cl.KernelWorkGroup{Kernel: kernel, Device: c.session.Device}, cl.KernelWorkGroupSize)
	if err != nil {
		c.goOnWithout("the kernel's limit", err)
	}
	return err != nil || items <= most
}
