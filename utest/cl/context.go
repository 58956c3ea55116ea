package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// GetPlatformIDs is clGetPlatformIDs.
func GetPlatformIDs() ([]Platform, error) {
	return list[Platform]("clGetPlatformIDs")
}

// GetDeviceIDs is clGetDeviceIDs.
func GetDeviceIDs(p Platform, kind DeviceKind) ([]Device, error) {
	return list[Device]("clGetDeviceIDs", Word(p), Word(kind))
}

// CreateSubDevices is clCreateSubDevices.
func CreateSubDevices(d Device, partition []Property) ([]Device, error) {
	return list[Device]("clCreateSubDevices", Word(d), properties(partition))
}

// GetExtensionFunctionAddressForPlatform is clGetExtensionFunctionAddressForPlatform. It returns zero for
// a function that is missing.
func GetExtensionFunctionAddressForPlatform(p Platform, name string) uintptr {
	address, _ := icd.Call("clGetExtensionFunctionAddressForPlatform", Word(p), String(name))
	return address
}

// UnloadPlatformCompiler is clUnloadPlatformCompiler.
func UnloadPlatformCompiler(p Platform) error {
	return Call("clUnloadPlatformCompiler", Word(p))
}

// GetDeviceAndHostTimer is clGetDeviceAndHostTimer.
func GetDeviceAndHostTimer(d Device) (device, host uint64, err error) {
	err = Call("clGetDeviceAndHostTimer", Word(d), Pointer(&device), Pointer(&host))
	return device, host, err
}

// GetHostTimer is clGetHostTimer.
func GetHostTimer(d Device) (host uint64, err error) {
	err = Call("clGetHostTimer", Word(d), Pointer(&host))
	return host, err
}

// CreateContext is clCreateContext.
func CreateContext(props []Property, devices ...Device) (Context, error) {
	return Create[Context]("clCreateContext", properties(props), Word(len(devices)), Slice(devices), Arg{}, Arg{})
}

// CreateContextFromType is clCreateContextFromType.
func CreateContextFromType(props []Property, kind DeviceKind) (Context, error) {
	return Create[Context]("clCreateContextFromType", properties(props), Word(kind), Arg{}, Arg{})
}

// SetContextDestructorCallback is clSetContextDestructorCallback.
func SetContextDestructorCallback(c Context, f func(Context)) error {
	return setObjectCallback("clSetContextDestructorCallback", c, f)
}

// CreateCommandQueue is clCreateCommandQueue.
func CreateCommandQueue(c Context, d Device, flags QueueFlags) (Queue, error) {
	return Create[Queue]("clCreateCommandQueue", Word(c), Word(d), Word(flags))
}

// CreateCommandQueueWithProperties is clCreateCommandQueueWithProperties.
func CreateCommandQueueWithProperties(c Context, d Device, props []Property) (Queue, error) {
	return Create[Queue]("clCreateCommandQueueWithProperties", Word(c), Word(d), properties(props))
}

// SetDefaultDeviceCommandQueue is clSetDefaultDeviceCommandQueue.
func SetDefaultDeviceCommandQueue(c Context, d Device, q Queue) error {
	return Call("clSetDefaultDeviceCommandQueue", Word(c), Word(d), Word(q))
}

// Flush is clFlush.
func Flush(q Queue) error {
	return Call("clFlush", Word(q))
}

// Finish is clFinish. It also lets go of the Go memory of the queue's non-blocking transfers.
func Finish(q Queue) error {
	if pinner := takeTransfers(q); pinner != nil {
		defer pinner.Unpin()
	}
	return Call("clFinish", Word(q))
}
