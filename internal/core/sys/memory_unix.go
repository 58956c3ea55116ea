//go:build linux || darwin

package sys

import (
	"os"

	"golang.org/x/sys/unix"
)

// GuardedPage returns a page of memory after which any access faults.
func GuardedPage() (page []byte, free func() error, err error) {
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 2*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	return pages[:size], func() error { return unix.Munmap(pages) }, unix.Mprotect(pages[size:], unix.PROT_NONE)
}
