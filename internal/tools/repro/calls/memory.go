package calls

import (
	"bytes"
	"slices"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// What the driver has written must never be recorded as data of the host's: a wrong driver's results would then be part
// of the reproducer, which would blame any driver. So the recorder follows each block that the driver writes.

// A block is such memory, in the process that is being recorded.
type block struct {
	id      ID
	live    []byte // keeps Go's memory from being used again
	written []byte // what the driver left there; nil until that is known
	writer  int    // the last call that writes it
	image   bool   // it is a mapped image, whose size and pitches are the driver's choice
}

func address(data []byte) uintptr { return icd.Slice(data).Value() }

func (r *Recorder) newBlock(kind string, data []byte) *block {
	b := &block{id: r.newObject(Object{Type: kind, Data: bytes.Clone(data)}), live: data, writer: len(r.calls)}
	r.blocks = append(r.blocks, b)
	return b
}

func (r *Recorder) addDriversBlock(c Call, start uintptr) {
	b := &block{id: c.Makes, writer: r.objects[c.Makes].Maker, image: c.Name == "clEnqueueMapImage"}
	b.live = icd.Memory[byte](start, max(1, int(c.Arg("size").Word)))
	r.blocks = append(r.blocks, b)
}

func (r *Recorder) block(id ID) *block {
	for _, b := range slices.Backward(r.blocks) {
		if b.id == id {
			return b
		}
	}
	return nil
}

func (r *Recorder) forget(b *block) {
	r.blocks = slices.DeleteFunc(r.blocks, func(other *block) bool { return other == b })
}

// blockAt returns the newest block that holds some bytes, and their offset in it.
func (r *Recorder) blockAt(start uintptr, size int) (*block, int) {
	for _, b := range slices.Backward(r.blocks) {
		if first := address(b.live); first <= start && start+uintptr(max(1, size)) <= first+uintptr(len(b.live)) {
			return b, int(start - first)
		}
	}
	return nil, 0
}

// holdsAsWritten reports whether the host has left some of a block as the driver wrote it.
func (b *block) holdsAsWritten(offset, size int) bool {
	return b.written != nil && bytes.Equal(b.live[offset:][:size], b.written[offset:][:size])
}

// locate gives an address its block.
func (r *Recorder) locate(c *Call, a *Arg, data []byte) {
	if a.Name == "mapped_ptr" {
		data = nil // of a mapped image, only the start is known
	}
	b, offset := r.blockAt(uintptr(a.Word), len(data))
	keeps := a.Name == "host_ptr" && cl.MemFlag(c.Arg("flags").Word)&cl.MemUseHostPtr != 0
	switch {
	case b != nil && (r.objects[b.id].Type == Allocation || r.objects[b.id].Type == Mapping && a.Kind == clcall.Address):
		a.Object, a.Offset = b.id, offset
		if c.Name == "clSVMFree" {
			r.forget(b)
		}
	case len(data) == 0:
	case c.isQuery():
		a.Object = r.newBlock(Answer, data).id
	case b != nil && b.written == nil && a.Kind == clcall.Input:
		c.Obstacle = "reads memory that a command may still be writing"
	case b != nil && !keeps && (b.written == nil || b.holdsAsWritten(offset, len(data))):
		a.Object, a.Offset = b.id, offset
	case a.Kind == clcall.Output:
		a.Object = r.newBlock(Host, data).id
	default:
		a.Object = r.newObject(Object{Type: Host, Data: bytes.Clone(data)})
		if keeps {
			r.objects[a.Object].Aligned, r.objects[a.Object].Skew = true, int(a.Word%128)
		}
	}
}

// filledBy returns the blocks that a call has the driver write.
func (r *Recorder) filledBy(c Call) (blocks []*block) {
	ids := []ID{c.Makes}
	for _, a := range c.Args {
		if a.Kind == clcall.Output || a.Kind == clcall.Results {
			ids = append(ids, a.Object)
		}
	}
	for _, id := range ids {
		if kind := r.objects[id].Type; kind == Host || kind == Answer || kind == Mapping {
			if b := r.block(id); b != nil {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

func (r *Recorder) markPending(command int) {
	for _, b := range r.filledBy(r.calls[command]) {
		b.written, b.writer = nil, command
	}
}

// settle takes a copy of what a call has written, once that has ended.
func (r *Recorder) settle(index int) {
	for _, b := range r.filledBy(r.calls[index]) {
		if b.writer == index {
			b.written = bytes.Clone(b.live)
			r.size += len(b.live)
		}
	}
}

// unmap records what the host has stored in a mapping.
func (r *Recorder) unmap(c *Call) {
	b := r.block(c.Arg("mapped_ptr").Object)
	if b == nil || r.objects[b.id].Type != Mapping {
		return
	}
	mapped := r.calls[r.objects[b.id].Maker]
	if c.Arg("memobj").Object != mapped.Args[1].Object {
		return // the call is to be refused, and the mapping stays
	}
	defer r.forget(b)
	flags := cl.MapFlags(mapped.Arg("map_flags").Word)
	switch {
	case flags&(cl.MapWrite|cl.MapWriteInvalidateRegion) == 0:
	case b.image:
		c.Obstacle = "ends a map of an image that the host may have written"
	case b.written == nil:
		c.Obstacle = "ends a map for writing that the case was not seen to wait for"
	case flags&cl.MapWriteInvalidateRegion != 0:
		c.Before = &Store{b.id, 0, bytes.Clone(b.live)}
	default:
		first, last := 0, len(b.live)
		for first < last && b.live[first] == b.written[first] {
			first++
		}
		for first < last && b.live[last-1] == b.written[last-1] {
			last--
		}
		if first < last {
			c.Before = &Store{b.id, first, bytes.Clone(b.live[first:last])}
		}
	}
}

// source finds where the driver wrote some bytes that the case has judged: all[offset:][:size]. all may be a copy of a
// whole block. It returns nil if the host has made or changed them.
func (r *Recorder) source(all []byte, offset, size int) (*block, int) {
	if b, at := r.blockAt(address(all)+uintptr(offset), size); b != nil {
		// Where the host has worked on a block in place, a byte that it left as it was has another meaning too.
		if b.image || !b.holdsAsWritten(0, len(b.live)) {
			return nil, 0
		}
		return b, at
	}
	// A short run of bytes may equal an earlier read by chance, so only the last can be meant.
	for _, b := range slices.Backward(r.blocks) {
		if r.objects[b.id].Type == Host && bytes.Equal(b.written, all) {
			return b, offset
		} else if r.objects[b.id].Type != Answer {
			break
		}
	}
	return nil, 0
}
