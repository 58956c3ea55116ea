package image

import (
	"fmt"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.RegisterLazily(registerLayouts, "api/image", "api/sampler") }

// These images are small. What varies is the memory on the other side: its offsets, its pitches, and what else uses it.
func registerLayouts() {
	for _, k := range []kind{image2D, image3D} {
		register := func(family string, body func(*utest.T), rule, checks string) {
			utest.Helper()
			utest.Register("api/image/"+family+"/"+k.name, body, images, utest.DescribedBy(func() utest.About {
				return utest.About{Checks: fmt.Sprintf(checks, "image"+k.name+"_t"), Rule: spec.API(rule)}
			}))
		}
		register("far_offset", k.farOffsets, "clEnqueueCopyImageToBuffer", "an %s is copied to and from a buffer at offsets of up to 17 MiB")
		register("far_pitch", k.farPitches, "clEnqueueReadImage", "an %s is read and written with pitches of up to 1 MiB in the host's memory")
		register("next_pitch", k.nextPitches, "clCreateImage", "an %s has its own pitches, though the last one differed in nothing else")
		register("overlapping_maps", k.overlappingMaps, "accessing-mapped-regions", "two maps of an %s for reading are both right, however they overlap")
	}
}

// small returns a model with two pixels along each axis after the first, and no image yet.
func (k kind) small(t *utest.T) *modelledImage {
	c := texel.For(texel.RGBA8)
	return k.model(t, c, [3]int{5, 2, k.axes - 1}, c.Plain)
}

// distances returns numbers of bytes from 4 KiB up, in steps of 16, that are not powers of two.
func distances(most int) (all []int) {
	for d := 4096 + 256; d <= most; d *= 16 {
		all = append(all, d)
	}
	return all
}

func (k kind) farOffsets(t *utest.T) {
	q, m := t.Queue(), k.small(t).create(cl.MemReadOnly)
	size, b := int(min(18<<20, t.Caps().MaxAllocation)), m.whole()
	buffer := utest.Own(t, utest.Must(cl.CreateBuffer(t.Context(), cl.MemReadWrite, size, nil)))
	offsets := distances(size - len(m.Data))
	t.IndependentPart("to_buffer", func() {
		for _, offset := range offsets {
			got := m.Plain(t.Rand(), b.pixels())
			utest.Call(t, cl.EnqueueWriteBuffer(q, buffer, true, offset, got, nil, nil))
			utest.Call(t, cl.EnqueueCopyImageToBuffer(q, m.mem(), buffer, b.origin, b.region, offset, nil, nil))
			utest.Call(t, cl.EnqueueReadBuffer(q, buffer, true, offset, got, nil, nil))
			m.holds(fmt.Sprint("the buffer after clEnqueueCopyImageToBuffer to offset ", offset), got, b, pitches{})
		}
	})
	t.IndependentPart("from_buffer", func() {
		for _, offset := range offsets {
			m.repaint(b)
			utest.Call(t, cl.EnqueueWriteBuffer(q, buffer, true, offset, m.Data, nil, nil))
			utest.Call(t, cl.EnqueueCopyBufferToImage(q, buffer, m.mem(), offset, b.origin, b.region, nil, nil))
			m.agrees("after clEnqueueCopyBufferToImage from offset %d", offset)
		}
	})
}

func (k kind) farPitches(t *utest.T) {
	m := k.small(t).create(cl.MemReadOnly)
	var all []pitches
	for _, d := range distances(2 << 20) {
		all = append(all, pitches{row: d})
		if k.sliced() {
			all = append(all, pitches{row: 32, slice: d})
		}
	}
	t.IndependentPart("read", func() {
		for _, p := range all {
			m.hostRead(m.whole(), p, true)
		}
	})
	t.IndependentPart("write", func() {
		for _, p := range all {
			m.hostWrite(m.whole(), p, true)
		}
	})
}

// nextPitches makes each pitch longer and then shorter, with the last image kept and with it released.
func (k kind) nextPitches(t *utest.T) {
	all := []pitches{{}, {row: 32}, {row: 4096}, {row: 24}, {}}
	if k.sliced() {
		all = append(all, pitches{32, 64}, pitches{32, 4096}, pitches{32, 96})
	}
	for _, keep := range []bool{true, false} {
		for _, p := range all {
			m := k.small(t)
			m.createPitched(cl.MemReadOnly|cl.MemCopyHostPtr, p)
			m.agrees("an image made with the pitches %v", p)
			if !keep {
				m.release()
			}
		}
	}
}

func (k kind) overlappingMaps(t *utest.T) {
	q, m := t.Queue(), k.plain(t, cl.MemReadOnly, texel.For(texel.RGBA8))
	inner := m.inner()
	// Two boxes have the same origin as a larger one.
	boxes := []box{m.whole(), inner, {region: inner.region}, {inner.origin, [3]int{1, 1, 1}}}
	for _, first := range boxes {
		for _, second := range boxes {
			m.hostWrite(m.whole(), pitches{}, true) // so that an earlier map's pixels cannot pass
			open := utest.Must(cl.EnqueueMapImage(q, m.mem(), true, cl.MapRead, first.origin, first.region, nil, nil))
			m.mapBox(second, cl.MapRead, true)
			m.checkMapping(open, first, cl.MapRead)
			utest.Call(t, cl.EnqueueUnmapMemObject(q, m.mem(), open.Data, nil, nil))
		}
	}
}
