package sys

import (
	"os"
	"sync"
	"time"

	"golang.org/x/sys/windows"
)

var peekPipe = kernel32[func(pipe windows.Handle, buffer uintptr, size uint32, read, available, left *uint32) int32]("PeekNamedPipe")

// A PipeReader hands on all that arrives in a pipe, as it comes.
type PipeReader struct {
	file    *os.File
	receive func([]byte)

	mu     sync.Mutex
	closed bool
	chunk  [64 << 10]byte
}

// ReadPipe calls receive with each piece that arrives, never twice at once, until the pipe is closed. It polls, since
// a read of an anonymous pipe cannot be interrupted, and CatchUp must know that none holds data.
func ReadPipe(pipe *os.File, receive func([]byte)) *PipeReader {
	const pause = 5 * time.Millisecond
	r := &PipeReader{file: pipe, receive: receive}
	go func() {
		for n, open := r.read(); open; n, open = r.read() {
			if n == 0 {
				time.Sleep(pause)
			}
		}
	}()
	return r
}

// read takes what the pipe holds, and never waits for more.
func (r *PipeReader) read() (n int, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var available uint32
	if r.closed || peekPipe()(windows.Handle(r.file.Fd()), 0, 0, nil, &available, nil) == 0 {
		return 0, false
	}
	if available == 0 {
		return 0, true
	}
	n, err := r.file.Read(r.chunk[:min(int(available), len(r.chunk))])
	r.receive(r.chunk[:n])
	return n, err == nil
}

// CatchUp returns when what the pipe holds now has been received. It ends even if the writer never does.
func (r *PipeReader) CatchUp() {
	for range 16 {
		if n, _ := r.read(); n == 0 {
			return
		}
	}
}

// Close receives what is left, and closes the pipe.
func (r *PipeReader) Close() {
	r.CatchUp()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	_ = r.file.Close() // a pipe holds nothing back
}
