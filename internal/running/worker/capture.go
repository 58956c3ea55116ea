package worker

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
)

// keptOutput is how much of each end of a case's output is kept.
const keptOutput = 32 << 10

// A capture reads a worker's standard output and error, in constant memory.
type capture struct {
	file *os.File
	conn syscall.RawConn

	mu         sync.Mutex
	chunk      [64 << 10]byte
	head, tail []byte
	total      int
}

func newCapture(pipe *os.File) *capture {
	c := &capture{file: pipe}
	c.conn, _ = pipe.SyscallConn() // it fails only for a nil file
	go func() {
		_ = c.conn.Read(func(fd uintptr) (done bool) { // the error is that of a closed file
			for {
				if n, err := c.read(fd); n <= 0 {
					return !errors.Is(err, syscall.EAGAIN)
				}
			}
		})
	}()
	return c
}

// read holds the lock from the system call on, so that whatever has left the pipe is there for take.
func (c *capture) read(fd uintptr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := syscall.Read(int(fd), c.chunk[:])
	if n > 0 {
		c.total += n
		room := min(n, keptOutput-len(c.head))
		c.head, c.tail = append(c.head, c.chunk[:room]...), append(c.tail, c.chunk[room:n]...)
		if extra := len(c.tail) - keptOutput; extra > 0 {
			c.tail = append(c.tail[:0], c.tail[extra:]...)
		}
	}
	return n, err
}

// catchUp reads what the pipe holds now. It ends even if the driver prints without end.
func (c *capture) catchUp() {
	_ = c.conn.Control(func(fd uintptr) { // as in newCapture
		for range 16 {
			if n, _ := c.read(fd); n <= 0 {
				return
			}
		}
	})
}

func (c *capture) take() string {
	c.catchUp()
	c.mu.Lock()
	defer c.mu.Unlock()
	text := string(c.head)
	if lost := c.total - len(c.head) - len(c.tail); lost > 0 {
		text += fmt.Sprintf("\n[%d bytes left out]\n", lost)
	}
	text += string(c.tail)
	c.head, c.tail, c.total = c.head[:0], c.tail[:0], 0
	return text
}

func (c *capture) close() {
	c.catchUp()
	closeAll(c.file)
}
