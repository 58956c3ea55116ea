package sys

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// memoryStatus is MEMORYSTATUSEX.
type memoryStatus struct {
	Length, Load uint32
	Total, Free  uint64
	_            [5]uint64
}

// memoryCounters is PROCESS_MEMORY_COUNTERS, on a 64-bit system.
type memoryCounters struct {
	_       [7]uint64
	Private uint64 // PagefileUsage
	_       uint64
}

// A page is the unit in which Windows protects memory.
type page [4096]byte

var (
	globalMemoryStatus = kernel32[func(*memoryStatus) int32]("GlobalMemoryStatusEx")
	processMemoryInfo  = kernel32[func(windows.Handle, *memoryCounters, uint32) int32]("K32GetProcessMemoryInfo")
	virtualAlloc       = kernel32[func(at *page, size uintptr, kind, protection uint32) *page]("VirtualAlloc")
	virtualFree        = kernel32[func(at *page, size uintptr, kind uint32) int32]("VirtualFree")
)

// readMemoryStatus returns zeros if the system will not say.
func readMemoryStatus() (s memoryStatus) {
	s.Length = uint32(binary.Size(s))
	globalMemoryStatus()(&s)
	return s
}

// TotalMemory returns the bytes of memory that the machine has.
func TotalMemory() uint64 { return readMemoryStatus().Total }

// FreeMemory returns the bytes that could be allocated now without swapping.
func FreeMemory() uint64 { return readMemoryStatus().Free }

// PrivateMemory returns the bytes that this process has committed for itself.
func PrivateMemory() int {
	var counters memoryCounters
	processMemoryInfo()(windows.CurrentProcess(), &counters, uint32(binary.Size(counters)))
	return int(counters.Private)
}

// ScratchFile returns a file that goes when it is closed.
func ScratchFile() (*os.File, error) {
	name := filepath.Join(os.TempDir(), "oclutest-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}

// GuardedPage returns a page of memory after which any access faults.
func GuardedPage() (memory []byte, free func() error, err error) {
	size := uintptr(len(page{}))
	first := virtualAlloc()(nil, 2*size, windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if first == nil || virtualAlloc()(first, size, windows.MEM_COMMIT, windows.PAGE_READWRITE) == nil {
		return nil, nil, errors.New("VirtualAlloc has failed")
	}
	return first[:], func() error {
		if virtualFree()(first, 0, windows.MEM_RELEASE) == 0 {
			return errors.New("VirtualFree has failed")
		}
		return nil
	}, nil
}
