package sys

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// LoaderNames are the names of the ICD loader, in the order in which to try them. Apple's framework is its own driver.
var LoaderNames = []string{"/System/Library/Frameworks/OpenCL.framework/OpenCL", "libOpenCL.dylib"}

// LoaderTakesOneDriver says that variables can make the loader use one library, and no other.
const LoaderTakesOneDriver = false

// Path is not known on this system.
func (Library) Path() (path string, ok bool) { return "", false }

// TotalMemory returns the bytes of memory that the machine has, or zero if it will not say.
func TotalMemory() uint64 {
	total, _ := unix.SysctlUint64("hw.memsize") // zero after an error
	return total
}

// FreeMemory takes half of the memory to be free, since the system fills all that is idle with caches.
func FreeMemory() uint64 { return TotalMemory() / 2 }

// PrivateMemory is not known on this system, so no worker is replaced for its size.
func PrivateMemory() int { return 0 }

// ScratchFile returns a file without a name.
func ScratchFile() (*os.File, error) {
	file, err := os.CreateTemp("", "oclutest-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func ownProgram() string {
	self, _ := os.Executable() // starting "" fails with a message
	return self
}

func dieWithParent(*syscall.SysProcAttr) {}

// WatchParent ends this process, and all that it has started, once its parent has gone.
func WatchParent() {
	parent := os.Getppid()
	go func() {
		for os.Getppid() == parent {
			time.Sleep(time.Second)
		}
		_ = syscall.Kill(0, syscall.SIGKILL) // no one is left to tell
	}()
}

func (*Child) runningCPUTime() time.Duration { return 0 }
