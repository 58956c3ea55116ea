package harness

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// pointerSetters give a kernel an address in place of a buffer.
var pointerSetters = map[string]bool{
	"clSetKernelArgSVMPointer": true, "clSetKernelArgMemPointerINTEL": true, "clSetKernelArgDevicePointerEXT": true,
}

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
	r, err := c.observed(name, args, launch, proceed)
	c.noteCall(name, args, r)
	succeeded := err == nil && cl.Status(r) == cl.Success
	switch {
	case launch && succeeded:
		c.launches.Add(1)
	case name == "clBuildProgram" || name == "clCompileProgram":
		c.builds.Add(1)
	case name == "clCreateKernel": // the address may be that of a kernel since released
		c.update(func() { c.arguments[cl.Kernel(r)] = map[int]argument{} })
	case pointerSetters[name] && succeeded:
		c.noteArgument(args, argument{handle: args[2].Value(), size: icd.SizeOf[uintptr]()})
	case name == "clSetKernelArg" && succeeded:
		c.noteArgument(args, argumentAt(args[3].Value(), int(args[2].Value())))
	}
	return r, err
}

// An argument is what a kernel was given for one parameter.
type argument struct {
	handle uintptr // the value, if it is the size of a handle
	size   int     // the bytes that it takes among the parameters
	local  uint64  // the bytes of local memory that it asks for
}

// argumentAt takes the value and the size as clSetKernelArg does. Without a value, the parameter is a pointer.
func argumentAt(value uintptr, size int) argument {
	switch {
	case value == 0 && size == icd.SizeOf[cl.Mem](): // a null buffer, or very little local memory
		return argument{size: icd.SizeOf[uintptr]()}
	case value == 0:
		return argument{size: icd.SizeOf[uintptr](), local: uint64(size)}
	case size == icd.SizeOf[cl.Mem]():
		return argument{handle: icd.Memory[uintptr](value, 1)[0], size: size}
	}
	return argument{size: size}
}

func (c *Case) noteArgument(args []icd.Arg, a argument) {
	c.update(func() {
		if set := c.arguments[cl.Kernel(args[0].Value())]; set != nil {
			set[int(args[1].Value())] = a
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

// CheckLaunch stops a case that is about to launch a kernel with an argument unset or mapped, and skips one that asks
// for more than the device allows.
func (c *Case) CheckLaunch(kernel cl.Kernel, local []int) {
	count := ask(c, kernel, cl.KernelNumArgs, "CL_KERNEL_NUM_ARGS")
	Must(locked(c, func() error { return c.checkArguments(kernel, int(count)) }))
	c.requireLaunch(kernel, local)
}

func (c *Case) checkArguments(kernel cl.Kernel, count int) error {
	set, known := c.arguments[kernel]
	for i := 0; known && i < count; i++ {
		a, ok := set[i]
		if !ok {
			return fmt.Errorf("argument %d of the kernel's %d is not set: call utest.SetArg before the launch", i, count)
		}
		if at, mapped := c.mapped[cl.Mem(a.handle)]; mapped {
			return fmt.Errorf("argument %d is still mapped (%s): unmap it before the launch", i, at)
		}
	}
	return nil
}
