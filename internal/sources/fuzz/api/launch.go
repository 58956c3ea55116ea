package api

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Launch is what a step needs to launch the kernel From, with On as its output. The step's Size counts work-groups. The
// output begins at the word or the pixel At, and the work-items read Count words or pixels of each input from Other on.
type Launch struct {
	Local  [3]int     `json:",omitzero"` // as many as there are dimensions; none stands for one work-item
	Offset [3]int     `json:",omitzero"`
	Args   []Argument `json:",omitempty"` // for each of the code's Params; those that are left out are zero
}

// An Argument is for one Param.
type Argument struct {
	Object, Sampler ID `json:",omitempty"` // without an object, a pointer is null
	// Value is the seed of a value's bytes, the words of local memory, or the first word in a block of shared memory.
	Value int `json:",omitempty"`
}

func (a Argument) String() string {
	switch {
	case a.Sampler != 0:
		return fmt.Sprint(a.Object, "&", a.Sampler)
	case a.Object == 0:
		return fmt.Sprint(a.Value)
	case a.Value != 0:
		return fmt.Sprint(a.Object, "+", a.Value)
	}
	return a.Object.String()
}

// The forms of a launch.
const (
	asTask        Form = "task"
	noLocalSize   Form = "no-local-size"
	setsAll       Form = "sets-all"     // even the arguments that have the right value
	accumulates   Form = "accumulates"  // the output depends on what it held
	withoutLaunch Form = "only-setting" // the arguments are set, and that is all
)

// A setting is the value of one of a kernel's arguments.
type setting struct {
	object object
	offset int    // in a block of shared memory
	data   []byte // a value
	local  int    // bytes
	number bool   // the object's address is passed as a number
}

func (s setting) equal(other setting) bool {
	return s.object == other.object && s.offset == other.offset && bytes.Equal(s.data, other.data) && s.local == other.local
}

func (s setting) is(kind viewKind) bool {
	v, ok := s.object.(*view)
	return ok && v.kind == kind
}

// pointer returns the memory of an argument that is passed as an address, or nil.
func (s setting) pointer() []byte {
	if v, ok := s.object.(*view); ok && v.kind.isBlock() && !s.number {
		return v.memory.host[s.offset:]
	}
	return nil
}

// value returns any other argument as clSetKernelArg takes it, and lends its bytes.
func (s setting) value(r *runner) (size int, data []byte) {
	switch {
	case s.local > 0:
		return s.local, nil
	case s.number:
		data = binary.NativeEndian.AppendUint64(nil, uint64(s.object.ref().handle)+uint64(s.offset))
	case s.object != nil:
		data = icd.BytesOf(&s.object.ref().handle)
	default:
		data = s.data
	}
	return len(data), lendSlice(r, data)
}

func (r *runner) setArgument(k *kernel, index int, s setting) {
	switch pointer := s.pointer(); {
	case pointer == nil:
		size, data := s.value(r)
		r.call("clSetKernelArg", cl.Word(k.handle), cl.Word(index), cl.Word(size), cl.Slice(data))
	case s.is(usmView):
		r.must(r.usm().SetKernelArg(cl.Kernel(k.handle), index, pointer))
	default:
		r.call("clSetKernelArgSVMPointer", cl.Word(k.handle), cl.Word(index), cl.Slice(pointer))
	}
}

// A hashing is what a parameter does to the hash of the work-item i. It reports whether the result is defined.
type hashing func(h uint32, i int) (uint32, bool)

// A launch is a call that is being planned.
type launch struct {
	*call
	kernel        *kernel
	dimensions    int
	local, global [3]int
	output        *view
	target        span // in the output's memory, unless that is an image
	settings      []setting
	indirect      []*view
	localMemory   int
	hashings      []func() hashing // each loads its input from the model
}

// launches plans the range and the arguments of a kernel.
func (c *call) launches(k *kernel) *launch {
	l := &launch{call: c, kernel: k}
	l.planRange()
	l.planOutput()
	require(len(c.Launch.Args) <= len(k.code.Params))
	for i, p := range k.code.Params {
		l.planArgument(i, p, lo.NthOr(c.Launch.Args, i, Argument{}))
	}
	require(l.localMemory <= c.m.LocalMemory/2)
	c.work += 4*volume(l.global)*(4+len(k.code.Params)) + l.localMemory*volume(c.extent())
	if slices.ContainsFunc(l.settings, func(s setting) bool { return s.is(usmView) }) {
		c.note("usm-argument")
	}
	return l
}

// changedFrom returns the indexes of the arguments that must be set, after some that may be nil.
func (l *launch) changedFrom(before []setting) (changed []int) {
	for i, s := range l.settings {
		if before == nil || !s.equal(before[i]) || l.has(setsAll) {
			changed = append(changed, i)
		}
		for _, kind := range []viewKind{svmView, usmView} {
			if before != nil && before[i].is(kind) && !s.is(kind) {
				l.note(kind.String() + "-argument-replaced")
			}
		}
	}
	l.work += 256 * len(changed)
	return changed
}

func planLaunch(c *call) {
	k := find[*kernel](c.m, c.From)
	l := c.launches(k)
	changed := l.changedFrom(k.settings)
	declares := !slices.Equal(k.indirect, l.indirect)
	c.then(func() { k.settings, k.indirect = l.settings, l.indirect })
	switch {
	case c.has(withoutLaunch):
		c.accesses = nil
	case c.Into != 0:
		l.record()
	default:
		e := c.enqueues(lo.Ternary(c.has(asTask), cl.CommandTask, cl.CommandNDRangeKernel))
		c.then(func() { k.program.launches.add(e.index) })
	}
	c.run = func(r *runner) {
		for _, i := range changed {
			r.setArgument(k, i, l.settings[i])
		}
		if declares {
			size := len(l.indirect) * icd.SizeOf[uintptr]()
			r.call("clSetKernelExecInfo", cl.Word(k.handle), cl.Word(cl.KernelExecInfoSVMPtrs), cl.Word(size), lend(r, addresses(l.indirect)...))
		}
		if c.command != nil {
			l.predict(r)
		}
		if !c.has(withoutLaunch) {
			l.enqueue(r)
		}
	}
}

func (l *launch) planRange() {
	l.dimensions = max(1, len(lo.DropRightWhile(l.Launch.Local[:], func(n int) bool { return n == 0 })))
	for i, groups := range l.extent() {
		l.local[i] = max(1, l.Launch.Local[i])
		l.global[i] = groups * l.local[i]
		require(l.local[i] <= l.m.Group[i] && l.Launch.Offset[i]+l.global[i] <= math.MaxInt32)
		require(i < l.dimensions || groups == 1 && l.Launch.Offset[i] == 0)
	}
	require(volume(l.local) <= l.m.Group[0] && volume(l.global) <= math.MaxInt32)
	if l.Launch.Offset != [3]int{} {
		l.note("global-offset")
	}
	if l.dimensions > 1 {
		l.note("dimensions")
	}
	l.noteBytes("items", volume(l.global))
	require(!l.has(asTask) || l.dimensions == 1 && l.global[0] == 1 && l.Launch.Offset[0] == 0 && !l.has(noLocalSize))
}

// isHashable reports whether read_imageui and write_imageui carry all of an image's bits.
func isHashable(f cl.Format) bool {
	return f.Order == cl.RGBA && slices.Contains([]cl.ChannelType{cl.UnsignedInt8, cl.UnsignedInt16, cl.UnsignedInt32}, f.Type)
}

func (l *launch) image(id ID, t cl.MemObjectType) *view {
	v := l.view(id, imageView)
	require(v.Type == t && isHashable(v.Format))
	return v
}

func (l *launch) planOutput() {
	items, first := volume(l.global), l.At.Origin[0]
	switch out := l.kernel.code.Output; out.Kind {
	case globalParam:
		l.output = l.view(l.On, bufferView, svmView, usmView)
		l.target = l.within(l.output, line(4*first, 4*items)).span()
		l.settings = []setting{{object: l.output}}
		require(l.output.kernelReads() || !l.has(accumulates))
	case imageParam:
		l.output = l.image(l.On, out.Image)
		l.settings = []setting{{object: l.output}}
		require(first+items <= volume(l.output.extent) && !l.has(accumulates))
		l.work += 16*items + l.output.size
	case printfParam:
		// What a call takes of the buffer is the driver's affair, so there is a wide margin.
		size := 2 * items * (64 + out.Lanes)
		require(l.On == 0 && !l.has(accumulates) && l.m.printed+size <= l.m.Printing)
		l.accesses = append(l.accesses, access{memory: l.m.stdout, span: span{0, 1}, writes: true})
		l.then(func() { l.m.printed += size })
		l.work += 256 * items
	}
	if l.output != nil {
		require(l.output.kernelWrites())
		l.uses(l.output, true)
	}
	flags := lo.Ternary(l.has(noLocalSize), 0, hashesLocalSize) | lo.Ternary(l.has(accumulates), addsToOutput, 0)
	require(max(first, l.Other.Origin[0]+l.Count) <= math.MaxUint32/2)
	place := []uint32{uint32(first), uint32(flags), uint32(l.Other.Origin[0]), uint32(max(1, l.Count))}
	l.settings = append(l.settings, setting{data: icd.View[byte](place)})
}

func (l *launch) hashes(load func() hashing) { l.hashings = append(l.hashings, load) }

func (l *launch) planArgument(index int, p Param, a Argument) {
	switch p.Kind {
	case valueParam, structParam:
		l.planValue(p, a)
	case localParam:
		words := max(1, a.Value)
		l.localMemory += roundUp(4*words, 128)
		l.noteBytes("local", 4*words)
		l.settings = append(l.settings, setting{local: 4 * words}, setting{data: binary.LittleEndian.AppendUint32(nil, uint32(words))})
		l.hashes(func() hashing {
			return func(h uint32, i int) (uint32, bool) { return h*31 + uint32((i%words+words-1)*7+2*index), true }
		})
	case imageParam, sampledParam:
		l.planImageInput(p, a)
	default:
		l.planInput(p, a)
	}
}

// planValue gives each repetition other bytes.
func (l *launch) planValue(p Param, a Argument) {
	data := newData(p.Lane*p.Lanes, a.Value+l.repetition)
	l.settings = append(l.settings, setting{data: data})
	l.hashes(func() hashing {
		factor, sum := uint32(1), uint32(0)
		for lane := range slices.Chunk(data, p.Lane) {
			value := unsignedAt(lane, p.Lane)
			factor, sum = factor*31, sum*31+uint32(value)+uint32(value>>32)
		}
		return func(h uint32, _ int) (uint32, bool) { return h*factor + sum, true }
	})
}

// reads declares an input, which may be the output's buffer if they are apart.
func (l *launch) reads(v *view, source span) {
	require(v.kernelReads())
	require(l.output == nil || distinct(v, l.output) || v == l.output && v.kind != imageView && !source.overlaps(l.target))
	l.uses(v, false)
}

func (l *launch) planInput(p Param, a Argument) {
	if a.Object == 0 {
		require(p.Kind != indirectParam)
		l.settings = append(l.settings, setting{data: make([]byte, icd.SizeOf[uintptr]())})
		l.hashes(func() hashing { return func(h uint32, _ int) (uint32, bool) { return h * 31, true } })
		return
	}
	v, words := l.view(a.Object, bufferView, svmView, usmView), max(1, l.Count)
	require(v.kind.isBlock() || a.Value == 0)
	require(v.kind == svmView || p.Kind != indirectParam)
	source := l.within(v, line(4*(a.Value+l.Other.Origin[0]), 4*words))
	l.reads(v, source.span())
	l.points(v, 4*a.Value)
	switch p.Kind {
	case constantParam:
		require(v.kind == bufferView && v != l.output && v.size <= l.m.ConstantBuffer/l.kernel.code.count(constantParam))
	case indirectParam:
		l.indirect = lo.Union(l.indirect, []*view{v})
	}
	l.settings = append(l.settings, setting{object: v, offset: 4 * a.Value, number: p.Kind == indirectParam})
	l.hashes(func() hashing {
		in := v.memory.load(source)
		return func(h uint32, i int) (uint32, bool) {
			at := 4 * (i % words)
			return h*31 + binary.LittleEndian.Uint32(in.data[at:]), in.isDefined(at, 4)
		}
	})
}

func (l *launch) planImageInput(p Param, a Argument) {
	v := l.image(a.Object, lo.Ternary(p.Kind == sampledParam, cl.MemObjectImage2D, p.Image))
	l.reads(v, v.span)
	l.work += v.size
	l.settings = append(l.settings, setting{object: v})
	// pixelOf gives -1 for the border, which is zero.
	pixelOf := func(i int) (n int, defined bool) {
		return (l.Other.Origin[0] + i%max(1, l.Count)) % volume(v.extent), true
	}
	if p.Kind == sampledParam {
		s := find[*sampler](l.m, a.Sampler)
		l.settings = append(l.settings, setting{object: s})
		pixelOf = func(i int) (int, bool) {
			x, definedX := s.nearest(i%8*2-5, v.extent[0])
			y, definedY := s.nearest(i/8%4*2-1, v.extent[1])
			return lo.Ternary(x < 0 || y < 0, -1, y*v.extent[0]+x), definedX && definedY
		}
	}
	l.hashes(func() hashing {
		in, size := v.memory.load(v.pixels), v.Format.Size()
		return func(h uint32, i int) (uint32, bool) {
			n, defined := pixelOf(i)
			if n < 0 {
				return h * 31, defined
			}
			color := colorOf(v.Format, in.data[n*size:][:size])
			return h*31 + color[0] + 3*color[1] + 5*color[2] + 7*color[3], defined && in.isDefined(n*size, size)
		}
	})
}

// nearest returns the pixel at a coordinate that is given in quarters, or -1 for the border. A normalized coordinate may
// lose precision, so the pixel is defined only a quarter away from its edges, in a small image.
func (s *sampler) nearest(quarters, size int) (pixel int, defined bool) {
	if s.normalized {
		quarters *= size
	}
	pixel, defined = quarters>>2, !s.normalized || quarters%4 != 0 && size <= 1024
	switch s.addressing {
	case cl.AddressClampToEdge:
		return max(0, min(pixel, size-1)), defined
	case cl.AddressClamp:
		return lo.Ternary(pixel >= size, -1, max(pixel, -1)), defined
	case cl.AddressRepeat:
		return (pixel + 2*size) % size, defined
	}
	pixel = (pixel + 2*size) % (2 * size)
	return min(pixel, 2*size-1-pixel), defined
}

// evaluate returns the hash of each work-item.
func (l *launch) evaluate() values {
	hashings := lo.Map(l.hashings, func(load func() hashing, _ int) hashing { return load() })
	var base [3]uint32
	for d := range base {
		base[d] = uint32(l.Launch.Offset[d] + lo.Ternary(l.has(noLocalSize), 0, 1000*l.local[d]))
	}
	out := values{data: make([]byte, 4*volume(l.global))}
	for first, row := range (box{extent: l.global, rowPitch: 1, slicePitch: l.global[1]}).rows() {
		y, z := uint32(row%l.global[1]), uint32(row/l.global[1])
		start := ((l.kernel.salt+uint32(l.dimensions))*31+base[2]+z)*31 + base[1] + y
		for x := range l.global[0] {
			h, i := start*31+base[0]+uint32(x), first+x
			for _, hash := range hashings {
				var defined bool
				if h, defined = hash(h, i); !defined {
					out.undefine(4*i, 4)
				}
			}
			binary.LittleEndian.PutUint32(out.data[4*i:], h)
		}
	}
	return out
}

// predict does to the model what the launch will do.
func (l *launch) predict(r *runner) {
	if out := l.kernel.code.Output; out.Kind == printfParam {
		l.command.whenDone = r.expectOutput(l.call, l.evaluate(), out.Lanes)
		return
	}
	l.store()
}

// store is predict for a kernel that does not print.
func (l *launch) store() {
	if l.kernel.code.Output.Kind == imageParam {
		l.storePixels(l.evaluate())
		return
	}
	l.storeWords(l.evaluate())
}

func (l *launch) enqueue(r *runner) {
	k := l.kernel
	if l.has(asTask) {
		r.enqueue("clEnqueueTask", cl.Word(k.handle))
		return
	}
	var offset, local cl.Arg
	if l.Launch.Offset != [3]int{} {
		offset = lend(r, l.Launch.Offset[:l.dimensions]...)
	}
	if !l.has(noLocalSize) {
		if volume(l.local) > r.largestGroup(k) {
			r.c.Skipf("a kernel cannot have the work-group that a sequence asks for")
		}
		local = lend(r, l.local[:l.dimensions]...)
	}
	r.enqueue("clEnqueueNDRangeKernel", cl.Word(k.handle), cl.Word(l.dimensions), offset, lend(r, l.global[:l.dimensions]...), local)
}

func (r *runner) largestGroup(k *kernel) int {
	if k.largestGroup == 0 {
		k.largestGroup = ask(r, cl.KernelWorkGroup{Kernel: cl.Kernel(k.handle), Device: r.device}, cl.KernelWorkGroupSize)
	}
	return k.largestGroup
}

func (l *launch) storeWords(hashes values) {
	target := line(l.target.offset, l.target.size)
	if l.has(accumulates) {
		before := l.output.memory.load(target)
		for at := 0; at < len(hashes.data); at += 4 {
			binary.LittleEndian.PutUint32(hashes.data[at:], 3*binary.LittleEndian.Uint32(before.data[at:])+binary.LittleEndian.Uint32(hashes.data[at:]))
			if !before.isDefined(at, 4) {
				hashes.undefine(at, 4)
			}
		}
	}
	l.output.memory.store(target, hashes)
}

// storePixels puts a byte of a hash in each channel.
func (l *launch) storePixels(hashes values) {
	v := l.output
	pixels, channel := v.memory.load(v.pixels), channelSize(v.Format)
	wide := values{data: make([]byte, channel*len(hashes.data))}
	for i, b := range hashes.data {
		wide.data[i*channel] = b
		if !hashes.isDefined(i, 1) {
			wide.undefine(i*channel, channel)
		}
	}
	pixels.copyFrom(l.At.Origin[0]*v.Format.Size(), wide, 0, len(wide.data))
	v.memory.store(v.pixels, pixels)
}
