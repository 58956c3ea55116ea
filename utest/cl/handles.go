package cl

// Platform and the types beside it are the handles of OpenCL's objects. The zero value of each is null.
type (
	Platform uintptr // cl_platform_id
	Device   uintptr // cl_device_id
	Context  uintptr // cl_context
	Queue    uintptr // cl_command_queue
	Mem      uintptr // cl_mem: a buffer, an image or a pipe
	Sampler  uintptr // cl_sampler
	Program  uintptr // cl_program
	Kernel   uintptr // cl_kernel
	Event    uintptr // cl_event
)

// Retain is clRetainDevice.
func (d Device) Retain() error { return Call("clRetainDevice", Word(d)) }

// Release is clReleaseDevice.
func (d Device) Release() error { return Call("clReleaseDevice", Word(d)) }

// Retain is clRetainContext.
func (c Context) Retain() error { return Call("clRetainContext", Word(c)) }

// Release is clReleaseContext.
func (c Context) Release() error { return Call("clReleaseContext", Word(c)) }

// Retain is clRetainCommandQueue.
func (q Queue) Retain() error { return Call("clRetainCommandQueue", Word(q)) }

// Release is clReleaseCommandQueue.
func (q Queue) Release() error { return Call("clReleaseCommandQueue", Word(q)) }

// Retain is clRetainMemObject.
func (m Mem) Retain() error { return Call("clRetainMemObject", Word(m)) }

// Release is clReleaseMemObject.
func (m Mem) Release() error { return Call("clReleaseMemObject", Word(m)) }

// Retain is clRetainSampler.
func (s Sampler) Retain() error { return Call("clRetainSampler", Word(s)) }

// Release is clReleaseSampler.
func (s Sampler) Release() error { return Call("clReleaseSampler", Word(s)) }

// Retain is clRetainProgram.
func (p Program) Retain() error { return Call("clRetainProgram", Word(p)) }

// Release is clReleaseProgram.
func (p Program) Release() error { return Call("clReleaseProgram", Word(p)) }

// Retain is clRetainKernel.
func (k Kernel) Retain() error { return Call("clRetainKernel", Word(k)) }

// Release is clReleaseKernel.
func (k Kernel) Release() error { return Call("clReleaseKernel", Word(k)) }

// Retain is clRetainEvent.
func (e Event) Retain() error { return Call("clRetainEvent", Word(e)) }

// Release is clReleaseEvent.
func (e Event) Release() error { return Call("clReleaseEvent", Word(e)) }
