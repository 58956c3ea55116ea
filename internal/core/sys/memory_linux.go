package sys

import (
	"fmt"
	"os"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"golang.org/x/sys/unix"
)

var containerLimit = memlimit.FromCgroup

// TotalMemory returns the bytes of memory that the machine has, or the container if that has less. It is zero if neither
// will say.
func TotalMemory() uint64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	total := uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // it has 32 bits on some hosts
	if limit, err := containerLimit(); err == nil {
		return min(total, limit)
	}
	return total
}

// FreeMemory returns the bytes that could be allocated now without swapping, but no more than [TotalMemory].
func FreeMemory() uint64 {
	data, _ := os.ReadFile("/proc/meminfo") // without it, the total has to do
	_, line, _ := strings.Cut(string(data), "MemAvailable:")
	var kib uint64
	if _, err := fmt.Sscan(line, &kib); err != nil {
		return TotalMemory()
	}
	return min(kib<<10, TotalMemory())
}

// ScratchFile returns a file in memory, without a name.
func ScratchFile() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("oclutest", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), "scratch"), nil
}

// PrivateMemory returns this process's resident size less the pages of files, which workers share. Without /proc it
// is zero.
func PrivateMemory() int {
	var size, resident, shared int
	data, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(data), &size, &resident, &shared); err != nil {
		return 0
	}
	return (resident - shared) * os.Getpagesize()
}
