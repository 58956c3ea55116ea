package api

import (
	"math/bits"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// A command's size is drawn first, and then an object that has room for it is found or made. So the sizes of commands
// follow the scale, whatever the objects so far.

func anyView(*view) bool { return true }

// bytes returns a size for each of a step's repetitions.
func (g *generator) bytes(s *Step) int {
	return g.nearly(max(1, min(g.scale, (g.mostWork()/8)/(s.Again+1))))
}

// advance returns the room that a step's repetitions take beyond the first's.
func (s Step) advance() int { return lo.Ternary(s.has(advancing), s.Again*s.length(), 0) }

// windowsOf returns the parts of a view that are used.
func (g *generator) windowsOf(v *view) []span {
	if windows := g.windows[v.memory]; windows != nil && v.parent == nil {
		return windows
	}
	return []span{{0, v.size}}
}

// offset returns where some bytes go in a view.
func (g *generator) offset(v *view, size int) int {
	window := oneOf(g.dice, g.windowsOf(v)...)
	return window.offset + g.gap(window.size-size)
}

// room returns a buffer or a block of shared memory that has room for some bytes.
func (g *generator) room(kind viewKind, size int, suits func(*view) bool) *view {
	return choose(g, func(v *view) bool { return v.kind == kind && g.windowsOf(v)[0].size >= size && suits(v) }, func() ID {
		s := g.begin(lo.Ternary(kind.isBlock(), kind.String()+"-alloc", "buffer"))
		s.Again, s.Size[0] = 0, size+g.gap(min(g.scale, max(size, 1<<20)))
		if kind.isBlock() {
			s.Count = g.svmAlignment()
		}
		g.widen(&s, size)
		if s.length() > g.m.Allocation {
			s.Size[0] = size
		}
		c := call{Step: s}
		if !suits(&view{flags: c.accessFlags()}) {
			s.unset(accessForms...)
		}
		return g.need(s)
	})
}

// widen makes a very large object of a step's, if the sequence is to have one and has not.
func (g *generator) widen(s *Step, used int) {
	if g.reach > 16*g.scale && len(g.windows) == 0 && used <= 2*g.scale {
		s.Again, s.Size[0] = 0, g.reach-g.gap(g.reach/32)
		s.unset(useHostPtr, allocHostPtr, hostReadOnly, hostNoAccess)
		if s.Op == "buffer" {
			s.set(noData)
		}
	}
}

// initialize mostly writes a new object that has no contents.
func (g *generator) initialize(v *view, again int) {
	if v.kind != imageView && g.reach > 16*g.scale && v.size > g.reach/2 {
		size, power := 4*g.scale, 1<<(bits.Len(uint(v.size-1))-1)
		across := min(power-size/2, v.size-size)
		g.windows[v.memory] = []span{{0, size}, {across, size}, {across/2 - size/4, size}, {v.size - size, size}}
	} else if g.chance(0.1) {
		return
	}
	for _, window := range g.windowsOf(v) {
		s := g.begin("write-" + v.kind.String())
		if !v.hostWrites() {
			s = g.begin(lo.Ternary(v.kind == imageView, "fill-image", "fill-buffer"))
		}
		s.cover(v, window, v.id, again)
		g.add(s)
	}
}

// cover has a step take a window of a view, or a whole image.
func (s *Step) cover(v *view, window span, id ID, again int) {
	s.unset(advancing)
	s.On, s.Again, s.At.Origin[0], s.Size[0] = id, again, window.offset, window.size
	if v.kind == imageView {
		s.Size = v.extent
	}
}

// check reads a view, and the rest of its buffer. again goes through the repetitions of its step.
func (g *generator) check(v *view, id ID, again int) {
	again = min(again, g.m.repetitions[id.first()]-1)
	for v.parent != nil && !v.parent.released && g.chance(0.7) {
		v, id, again = v.parent, v.parent.id, 0
	}
	for _, window := range g.windowsOf(v) {
		s := g.begin("read-" + v.kind.String())
		s.cover(v, window, id, again)
		if v.hostReads() {
			g.add(s)
			continue
		}
		size := lo.Ternary(v.kind == imageView, v.pixels.size(), window.size)
		copied := Step{Op: lo.Ternary(v.kind == imageView, "copy-image-to-buffer", "copy-buffer"), Queue: s.Queue, From: id, Other: s.At, Size: s.Size}
		copied.On = g.add(Step{Op: "buffer", Forms: []Form{noData}, Size: [3]int{size}})
		if g.add(copied) != 0 {
			g.add(Step{Op: "read-buffer", Queue: s.Queue, On: copied.On, Size: [3]int{size}})
		}
	}
}

func drawBuffer(g *generator, s *Step) {
	s.Size[0] = g.bytes(s)
	g.widen(s, 0)
}

func (g *generator) svmAlignment() int { return oneOf(g.dice, 0, 0, 0, 2, 4, 6, 7) }

func drawSVMAlloc(g *generator, s *Step) { s.Size[0], s.Count = g.bytes(s), g.svmAlignment() }

// drawTouchUSM waits for what keeps the host from the memory.
func drawTouchUSM(g *generator, s *Step) {
	drawRange(usmView, func(v *view) bool { return v.usmType != clext.DeviceMemory })(g, s)
	v := find[*view](g.m, s.On)
	require(v.usmType != clext.DeviceMemory)
	g.finish(g.m.rivalsOfHost(v))
}

// drawBlockingFreeUSM mostly leaves a read of the memory under way.
func drawBlockingFreeUSM(g *generator, s *Step) {
	drawRange(usmView, anyView)(g, s)
	if g.chance(0.7) {
		g.try("read-usm", func(read *Step) {
			g.favored = []ID{s.On.first()}
			read.set(nonBlocking)
		})
		g.favored = nil
	}
	if !g.m.holding.common(g.m.unset).isEmpty() {
		s.set(setByThread)
	}
}

func drawBufferOverSVM(g *generator, s *Step) {
	s.Size[0] = g.bytes(s)
	s.From = g.room(svmView, s.Size[0], anyView).id
}

func drawSubBuffer(g *generator, s *Step) {
	s.Size[0] = g.bytes(s)
	if s.has(advancing) {
		s.Size[0] = roundUp(s.Size[0], g.m.Alignment)
	}
	size := s.length() + s.advance()
	parent := g.room(bufferView, size+oneOf(g.dice, 0, g.m.Alignment, 4*g.m.Alignment), func(v *view) bool { return v.parent == nil })
	s.From, s.At.Origin[0] = g.spread(s, parent.id), g.offset(parent, size)
}

// place finds room for the step's Size bytes, as On.
func (g *generator) place(s *Step, kind viewKind, suits func(*view) bool) {
	size := s.length() + s.advance()
	v := g.room(kind, size, suits)
	s.On, s.At.Origin[0] = g.spread(s, v.id), g.offset(v, size)
}

func drawRange(kind viewKind, suits func(*view) bool) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		s.Size[0] = g.bytes(s)
		g.place(s, kind, suits)
	}
}

func drawFill(kind viewKind) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		s.Count = g.IntN(8)
		s.Size[0] = roundUp(g.bytes(s), 1<<s.Count)
		g.place(s, kind, anyView)
	}
}

// source returns an object from which some bytes may be copied to another. It may be that one, if it has room for both.
func (g *generator) source(kind viewKind, size int, to ID) *view {
	target := find[*view](g.m, to)
	return g.room(kind, size, func(v *view) bool { return distinct(v, target) || v == target && v.size >= 3*size })
}

func drawCopy(kind viewKind) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		s.Size[0] = g.bytes(s)
		g.place(s, kind, anyView)
		from := g.source(kind, s.length(), s.On)
		s.From, s.Other.Origin[0] = from.id, g.offset(from, s.length())
	}
}

func drawList(kinds ...viewKind) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		all := choices(g, func(v *view) bool { return slices.Contains(kinds, v.kind) && g.windows[v.memory] == nil })
		for range g.upTo(4) {
			s.List = append(s.List, recent(g, all).id)
		}
		s.List = lo.UniqBy(s.List, func(id ID) *memory { return find[*view](g.m, id).memory })
	}
}

// padding returns some for an extent, so that it takes at most about twice its room, or the scale.
func (g *generator) padding(extent [3]int, unit int, slices bool) (padding [2]int) {
	spare := max(1, min(g.scale, 1<<20)/(volume(extent)*unit)/4)
	if g.chance(0.6) {
		padding[0] = g.upTo(extent[0] * spare)
	}
	if slices && g.chance(0.5) {
		padding[1] = g.upTo(extent[1]/2 + 2)
	}
	return padding
}

func (g *generator) rectExtent(s *Step) {
	const mostRows = 1 << 18
	size := g.bytes(s)
	s.Size = g.split(size, [3]int{size, mostRows, oneOf(g.dice, 1, mostRows, mostRows)})
	for s.Size[1]*s.Size[2] > mostRows {
		i := 1 + g.IntN(2)
		s.Size[0], s.Size[i] = s.Size[0]*min(2, s.Size[i]), max(1, s.Size[i]/2)
	}
}

// originAt returns an origin at about an offset. Mostly each row of the region then lies within one of the pitch's.
func (g *generator) originAt(offset int, p Place, extent [3]int) [3]int {
	b := boxAt(Place{Padding: p.Padding}, extent, 1)
	origin := [3]int{offset % b.rowPitch, offset % b.slicePitch / b.rowPitch, offset / b.slicePitch}
	if g.chance(0.8) {
		origin[0], origin[1] = min(origin[0], p.Padding[0]), min(origin[1], p.Padding[1])
	}
	if extent[2] == 1 && g.chance(0.6) {
		origin[1], origin[2] = offset/b.rowPitch, 0
	}
	return origin
}

// placeRect finds a buffer for the step's rectangle.
func (g *generator) placeRect(s *Step, p *Place, room func(size int) *view) ID {
	b := boxAt(Place{Padding: p.Padding}, s.extent(), 1)
	size := oneOf(g.dice, b.paddedEnd(), b.paddedEnd(), b.span().size) + s.advance()
	v := room(size)
	p.Origin = g.originAt(g.offset(v, size), *p, s.extent())
	return v.id
}

func drawHostRect(suits func(*view) bool) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		g.rectExtent(s)
		s.At.Padding = g.padding(s.Size, 1, true)
		s.Other.Padding = oneOf(g.dice, s.At.Padding, g.padding(s.Size, 1, true), g.padding(s.Size, 1, true))
		s.Other.Origin = g.originAt(g.gap(min(2*boxAt(s.Other, s.Size, 1).slicePitch, g.scale/2)), s.Other, s.Size)
		s.On = g.placeRect(s, &s.At, func(size int) *view { return g.room(bufferView, size, suits) })
	}
}

func drawCopyRect(g *generator, s *Step) {
	g.rectExtent(s)
	s.At.Padding = g.padding(s.Size, 1, true)
	s.Other.Padding = oneOf(g.dice, s.At.Padding, g.padding(s.Size, 1, true), g.padding(s.Size, 1, true))
	s.On = g.placeRect(s, &s.At, func(size int) *view { return g.room(bufferView, size, anyView) })
	s.From = g.placeRect(s, &s.Other, func(size int) *view { return g.source(bufferView, size, s.On) })
}

// imageKind returns one that the device has, of some types.
func (g *generator) imageKind(suits func(ImageKind) bool) ImageKind {
	kinds := lo.Filter(g.m.Images, func(k ImageKind, _ int) bool { return suits(k) })
	require(len(kinds) > 0)
	kind := oneOf(g.dice, kinds...)
	for _, simpler := range []ImageKind{{kind.Type, plainFormat}, {cl.MemObjectImage2D, kind.Format}} {
		if g.chance(0.25) && slices.Contains(kinds, simpler) {
			kind = simpler
		}
	}
	return kind
}

// shapeImage gives a step that makes an image its type, format and size.
func (g *generator) shapeImage(s *Step, kind ImageKind, least [3]int) {
	s.Image = kind
	s.Size = g.split(max(1, g.bytes(s)/kind.Format.Size()), g.m.ImageExtent[kind.Type])
	if least != [3]int{} {
		for i, limit := range g.m.ImageExtent[kind.Type] {
			s.Size[i] = min(limit, least[i]+g.gap(least[i]/2+2))
		}
	}
	if kind.Type == cl.MemObjectImage3D {
		s.Size[2] = max(2, s.Size[2])
	}
	if s.Op == "image" {
		s.Other.Padding = g.padding(s.Size, kind.Format.Size(), hasSlices(kind.Type))
		return
	}
	width := s.Size[0]
	if kind.Type == cl.MemObjectImage2D {
		s.At.Padding[0] = g.gap(width)
		width = roundUp(width+s.At.Padding[0], max(1, g.m.PitchAlignment))
	}
	s.From = g.room(bufferView, width*s.Size[1]*kind.Format.Size(), func(v *view) bool {
		return g.windows[v.memory] == nil && v.flags&(cl.MemReadOnly|cl.MemWriteOnly|hostAccess) == 0
	}).id
}

func drawImage(g *generator, s *Step) {
	g.shapeImage(s, g.imageKind(func(k ImageKind) bool { return k.Type != cl.MemObjectImage1DBuffer }), [3]int{})
}

func drawImageOverBuffer(g *generator, s *Step) {
	g.shapeImage(s, g.imageKind(func(k ImageKind) bool {
		return k.Type == cl.MemObjectImage1DBuffer || k.Type == cl.MemObjectImage2D && g.m.PitchAlignment > 0
	}), [3]int{})
}

func holds(extent, least [3]int) bool {
	return extent[0] >= least[0] && extent[1] >= least[1] && extent[2] >= least[2]
}

// image returns one of at least some extent, which may be zero.
func (g *generator) image(least [3]int, kinds func(ImageKind) bool, suits func(*view) bool) *view {
	return choose(g, func(v *view) bool {
		return v.kind == imageView && holds(v.extent, least) && kinds(v.ImageKind) && suits(v)
	}, func() ID {
		kind := g.imageKind(func(k ImageKind) bool { return kinds(k) && holds(g.m.ImageExtent[k.Type], least) })
		s := g.begin(lo.Ternary(kind.Type == cl.MemObjectImage1DBuffer, "image-over-buffer", "image"))
		s.Again = 0
		if c := (call{Step: s}); !suits(&view{flags: c.accessFlags()}) {
			s.unset(accessForms...)
		}
		g.shapeImage(&s, kind, least)
		return g.need(s)
	})
}

func anyKind(ImageKind) bool { return true }

// region draws the step's Size and a place for it in an image.
func (g *generator) region(s *Step, p *Place, v *view) {
	for i, size := range v.extent {
		s.Size[i] = oneOf(g.dice, size, g.nearly(size), g.nearly(size))
	}
	if s.has(advancing) {
		s.Size[0] = max(1, s.Size[0]/(s.Again+1))
	}
	g.placeRegion(s, p, v)
}

func (g *generator) placeRegion(s *Step, p *Place, v *view) {
	for i, size := range v.extent {
		p.Origin[i] = g.gap(size - s.Size[i] - lo.Ternary(i == 0, s.advance(), 0))
	}
}

func drawRegion(suits func(*view) bool) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		v := g.image([3]int{}, anyKind, suits)
		s.On = g.spread(s, v.id)
		g.region(s, &s.At, v)
	}
}

func drawHostRegion(suits func(*view) bool) func(*generator, *Step) {
	return func(g *generator, s *Step) {
		drawRegion(suits)(g, s)
		v := find[*view](g.m, s.On)
		s.Other.Padding = g.padding(s.Size, v.Format.Size(), hasSlices(v.Type))
	}
}

func drawCopyImage(g *generator, s *Step) {
	drawRegion(anyView)(g, s)
	to := find[*view](g.m, s.On)
	from := g.image(s.Size, func(k ImageKind) bool { return k.Format == to.Format }, func(v *view) bool {
		return distinct(v, to) || v == to && 4*volume(s.Size) <= volume(v.extent)
	})
	s.From = from.id
	g.placeRegion(s, &s.Other, from)
}

func drawCopyImageToBuffer(g *generator, s *Step) {
	from := g.image([3]int{}, anyKind, anyView)
	g.region(s, &s.Other, from)
	size := volume(s.Size) * from.Format.Size()
	to := g.source(bufferView, size, from.id)
	s.From, s.On, s.At.Origin[0] = from.id, to.id, g.offset(to, size)
}

func drawCopyBufferToImage(g *generator, s *Step) {
	drawRegion(anyView)(g, s)
	size := volume(s.Size) * find[*view](g.m, s.On).Format.Size()
	from := g.source(bufferView, size, s.On)
	s.From, s.Other.Origin[0] = from.id, g.offset(from, size)
}

func drawSampler(g *generator, s *Step) { s.Value = g.IntN(lo.Ternary(s.has(normalized), 4, 2)) }
