//go:build linux || darwin

package sys

import (
	"errors"
	"os"
	"sync"
	"syscall"
)

// A PipeReader hands on all that arrives in a pipe, as it comes.
type PipeReader struct {
	file    *os.File
	conn    syscall.RawConn
	receive func([]byte)

	mu    sync.Mutex
	chunk [64 << 10]byte
}

// ReadPipe calls receive with each piece that arrives, never twice at once, until the pipe is closed.
func ReadPipe(pipe *os.File, receive func([]byte)) *PipeReader {
	r := &PipeReader{file: pipe, receive: receive}
	r.conn, _ = pipe.SyscallConn() // it fails only for a nil file
	go func() {
		// The only error is that of a closed file.
		_ = r.conn.Read(func(fd uintptr) (done bool) {
			for {
				if n, err := r.read(fd); n <= 0 {
					return !errors.Is(err, syscall.EAGAIN)
				}
			}
		})
	}()
	return r
}

// read holds the lock from the system call on, so that whatever has left the pipe has been received.
func (r *PipeReader) read(fd uintptr) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	n, err := syscall.Read(int(fd), r.chunk[:])
	if n > 0 {
		r.receive(r.chunk[:n])
	}
	return n, err
}

// CatchUp returns when what the pipe holds now has been received. It ends even if the writer never does.
func (r *PipeReader) CatchUp() {
	// The only error is that of a closed file.
	_ = r.conn.Control(func(fd uintptr) {
		for range 16 {
			if n, _ := r.read(fd); n <= 0 {
				return
			}
		}
	})
}

// Close receives what is left, and closes the pipe.
func (r *PipeReader) Close() {
	r.CatchUp()
	_ = r.file.Close() // a pipe holds nothing back
}
