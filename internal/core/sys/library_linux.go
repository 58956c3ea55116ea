package sys

import "golang.org/x/sys/unix"

// LoaderNames are the names of the ICD loader, in the order in which to try them.
var LoaderNames = []string{"libOpenCL.so.1", "libOpenCL.so"}

// LoaderTakesOneDriver says that variables can make the loader use one library, and no other.
const LoaderTakesOneDriver = true

// Path asks the dynamic linker where it found the library.
func (l Library) Path() (path string, ok bool) {
	const linkMapRequest = 2 // RTLD_DI_LINKMAP
	type linkMap struct {
		_    uintptr // the base address
		name *byte
	}
	if Process.Symbol("dlinfo") == 0 {
		return "", false
	}
	var found *linkMap
	dlinfo := libcFunction[func(Library, int32, **linkMap) int32]("dlinfo")
	if dlinfo()(l, linkMapRequest, &found) != 0 {
		return "", false
	}
	return unix.BytePtrToString(found.name), true
}
