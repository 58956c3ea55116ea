package repro

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// mostData is how many bytes of a case's buffers and images are recorded.
const mostData = 256 << 20

// An object is a memory object of the case that is being recorded.
type object struct {
	mem    cl.Mem
	parent cl.Mem // of a sub-buffer
	image  *image
	memory int    // which of the journal's it is now
	data   []byte // what it held when last read
	launch int    // the last that took it
	// unknown is why its contents are not simply what that launch left, or nil.
	unknown error
}

var errNoKernel = errors.New("the wrong value does not come straight from a kernel")

func (r *recorder) createObject(c call) (uintptr, error) {
	handle, err := c.proceed()
	mem := cl.Mem(handle)
	delete(r.objects, mem)
	delete(r.samplers, cl.Sampler(handle))
	switch {
	case handle == 0:
	case strings.HasPrefix(c.name, "clCreateSampler"):
		r.samplers[cl.Sampler(handle)] = true
	case c.name == "clCreateSubBuffer":
		r.objects[mem] = &object{mem: mem, parent: cl.Mem(c.word(0)), unknown: errNoKernel}
	default:
		r.objects[mem] = &object{mem: mem, unknown: errNoKernel}
	}
	return handle, err
}

// transfer notes that a command other than a launch may write to its objects.
func (r *recorder) transfer(c call) (uintptr, error) {
	for i := range min(len(c.args), 3) {
		if o := r.objects[cl.Mem(c.word(i))]; o != nil {
			o.unknown = errNoKernel
		}
	}
	return c.proceed()
}

// ask keeps the first error of a run of queries.
func ask[O cl.Object, V any](first *error, object O, query cl.Query[O, V]) V {
	v, err := cl.Info(object, query)
	*first = cmp.Or(*first, err)
	return v
}

func describeSampler(s cl.Sampler) (_ *sampler, err error) {
	described := &sampler{ask(&err, s, cl.SamplerNormalizedCoords), ask(&err, s, cl.SamplerAddressingMode), ask(&err, s, cl.SamplerFilterMode)}
	return described, err
}

func (o *object) read(queue cl.Queue) (data []byte, err error) {
	size := ask(&err, o.mem, cl.MemSize)
	switch kind := ask(&err, o.mem, cl.MemType); {
	case err != nil:
		return nil, err
	case size > mostData:
		return nil, fmt.Errorf("it has over %d MiB", mostData>>20)
	case kind == cl.MemObjectPipe || kind == cl.MemObjectImage1DBuffer:
		return nil, fmt.Errorf("it is a %v", kind)
	case kind == cl.MemObjectBuffer:
		data = make([]byte, size)
		return data, cl.EnqueueReadBuffer(queue, o.mem, true, 0, data, nil, nil)
	default:
		m := cl.Image(o.mem)
		o.image = &image{ask(&err, m, cl.ImageFormat), cl.ImageDesc{
			Type: kind, Width: ask(&err, m, cl.ImageWidth), Height: ask(&err, m, cl.ImageHeight),
			Depth: ask(&err, m, cl.ImageDepth), ArraySize: ask(&err, m, cl.ImageArraySize),
		}}
	}
	region := o.image.Desc.Region()
	data = make([]byte, region[0]*region[1]*region[2]*o.image.Format.Size())
	return data, cmp.Or(err, cl.EnqueueReadImage(queue, o.mem, true, [3]int{}, region, 0, 0, data, nil, nil))
}

// snapshot records what an object holds before a launch, unless that is what the last launch left there.
func (r *recorder) snapshot(o *object, queue cl.Queue, others []*object) error {
	root := func(o *object) cl.Mem { return cmp.Or(o.parent, o.mem) }
	if slices.ContainsFunc(others, func(other *object) bool { return other != o && root(other) == root(o) }) {
		return errors.New("shares a buffer with another argument")
	}
	data, err := o.read(queue)
	flags := ask(&err, o.mem, cl.MemFlags)
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	layout, poison := r.c.Describe(o.mem)
	if o.data != nil && bytes.Equal(data, o.data) {
		return nil
	}
	r.size += len(data)
	if r.size > mostData {
		r.stopped = fmt.Errorf("its launches take over %d MiB of data", mostData>>20)
	}
	o.memory, o.data = r.memories, data
	r.memories++
	r.write(entry{Memory: &memory{
		Flags: cmp.Or(flags&(cl.MemReadOnly|cl.MemWriteOnly), cl.MemReadWrite), Kind: kindOf(layout, len(data)),
		Data: data, Poison: bytes.Equal(data, poison), Image: o.image,
	}})
	return nil
}

// kindOf returns the one type of a layout's lanes, or that of bytes.
func kindOf(layout *cltype.Layout, size int) cltype.Kind {
	if layout == nil || len(layout.Lanes) == 0 {
		return cltype.Uchar
	}
	kind := layout.Lanes[0].Kind
	if size%kind.Size() != 0 || slices.ContainsFunc(layout.Lanes, func(l cltype.Lane) bool { return l.Kind != kind }) {
		return cltype.Uchar
	}
	return kind
}

// afterLaunch reports whether a launch changed the object.
func (o *object) afterLaunch(queue cl.Queue, launch int) bool {
	before := o.data
	o.data, o.unknown = o.read(queue)
	o.launch = launch
	return !bytes.Equal(before, o.data)
}
