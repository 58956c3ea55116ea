package worker

import (
	"fmt"
	"sync"
)

// keptOutput is how much of each end of a case's output is kept.
const keptOutput = 32 << 10

// A capture keeps the two ends of what a worker prints, in constant memory.
type capture struct {
	mu         sync.Mutex
	head, tail []byte
	total      int
}

func (c *capture) add(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total += len(data)
	room := min(len(data), keptOutput-len(c.head))
	c.head = append(c.head, data[:room]...)
	c.tail = append(c.tail, data[room:]...)
	if extra := len(c.tail) - keptOutput; extra > 0 {
		c.tail = append(c.tail[:0], c.tail[extra:]...)
	}
}

// take returns what has been added since the last call.
func (c *capture) take() string {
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
