// Package cl binds the OpenCL host API, without cgo or headers. It needs a 64-bit Linux host.
//
// Each function is the C function of that name without its prefix, with the arguments in the same order. Constants
// are spelt likewise: CL_MEM_READ_ONLY is [MemReadOnly]. The differences are few:
//
//   - A slice stands for a pointer and its count or size, and an empty one for null. size_t is int.
//   - A status is an error that prints the call and the CL_ name; errors.Is matches it against a [Status].
//   - Every clGet…Info is [Info], and each query carries the type of its answer.
//   - clRetain… and clRelease… are methods of the handles.
//   - A command's last two arguments are its wait list and where to store its event. Either may be nil.
//
// Entry points are looked up at their first call, so those of OpenCL 2.x and 3.0 are there when the driver has them
// and give [ErrMissing] when it does not. Go memory that the driver keeps is pinned for as long as it does. [Call]
// makes any call with raw arguments.
package cl
