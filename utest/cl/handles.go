package cl

// The handles of OpenCL's objects. The zero value of each is null.
type (
	// Platform is cl_platform_id.
	Platform uintptr
	// Device is cl_device_id.
	Device uintptr
	// Context is cl_context.
	Context uintptr
	// Queue is cl_command_queue.
	Queue uintptr
	// Mem is cl_mem: a buffer, an image or a pipe.
	Mem uintptr
	// Sampler is cl_sampler.
	Sampler uintptr
	// Program is cl_program.
	Program uintptr
	// Kernel is cl_kernel.
	Kernel uintptr
	// Event is cl_event.
	Event uintptr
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
