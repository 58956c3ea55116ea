package image

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerAccess, "api/image", "api/sampler") }

func registerAccess() {
	for _, k := range kernelKinds {
		k.register("api/image/read", func(t *utest.T) { k.read(t, ref.Float, k.extent, k.fits) })
		k.register("api/image/write", func(t *utest.T) { k.write(t, ref.Float, k.fits) }, k.writes())
		k.register("api/image/read_write", k.update, k.writes(), utest.Feature("__opencl_c_read_write_images"))
		k.register("api/image/describe", k.describe)
	}
	for _, k := range hostKinds {
		takes := func(c *texel.Codec) bool {
			return k.fits(c) && slices.Contains(halfTypes, c.Format.Type) && !c.IsSRGB()
		}
		k.register("api/image/read_half", func(t *utest.T) { k.read(t, ref.Half, k.extent, takes) }, utest.FP16)
		k.register("api/image/write_half", func(t *utest.T) { k.write(t, ref.Half, takes) }, utest.FP16, k.writes())
	}
	image2D.register("api/image/write_nan", writeNaN)
	// The other reads try every value of the channels of 8 bits.
	image2D.register("api/image/read_every_value", func(t *utest.T) {
		image2D.read(t, ref.Float, [3]int{256, 256, 1}, func(c *texel.Codec) bool {
			return c.Class == texel.Float && c.Format.Order == cl.RGBA && c.Size == 8 || c.Format.Type == cl.UnormInt101010
		})
	})
}

// halfTypes are those with rules for read_imageh and write_imageh.
var halfTypes = []cl.ChannelType{cl.UnormInt8, cl.UnormInt16, cl.SnormInt8, cl.SnormInt16, cl.HalfFloat}

func variantFor(f ref.Format) string { return lo.Ternary(f == ref.Half, "HALF", "") }

// read reads every pixel without a sampler.
func (k kind) read(t *utest.T, result ref.Format, extent [3]int, takes func(*texel.Codec) bool) {
	p := k.program(t, variantFor(result), "")
	k.sweep(t, cl.MemReadOnly, takes, func(c *texel.Codec) {
		m := k.model(t, c, extent, c.Hard).create(cl.MemReadOnly)
		defer m.release()
		n := (m.Pixels() + groupSize - 1) / groupSize * groupSize
		m.readPlaces(p, lo.Times(n, func(i int) [3]int { return m.Place(i % m.Pixels()) }), result)
	})
}

func (m *modelledImage) readPlaces(p *program, places [][3]int, result ref.Format) {
	p.use("read_" + string(m.Class))
	utest.SetArg(m.t, 0, m.device)
	defer buffersOfClass[texel.Signed].input(m.t, 1, coordinates(places))()
	results := buffersOfClass[m.Class].output(m.t, 2, len(places))
	launch(m.t, len(places))
	m.judgeReads("read_image", results(), places, result)
}

// scatter returns most of the image's places in a random order, with a colour for each.
func (m *modelledImage) scatter(f ref.Format) ([][3]int, []color) {
	n := (m.Pixels() - groupSize) / groupSize * groupSize
	places := lo.Map(m.t.Rand().Perm(m.Pixels())[:n], func(i, _ int) [3]int { return m.Place(i) })
	colors, arithmetic := m.Colors(m.t.Rand(), n, f), batch.Arithmetic(m.t)
	for i := range colors {
		for lane, x := range colors[i] {
			colors[i][lane] = batch.Admitted(arithmetic, x)
		}
	}
	return places, colors
}

// writable narrows takes to the formats that a kernel may write.
func writable(t *utest.T, takes func(*texel.Codec) bool) func(*texel.Codec) bool {
	return func(c *texel.Codec) bool {
		return takes(c) && (!c.IsSRGB() || t.Caps().HasExtension("cl_khr_srgb_image_writes"))
	}
}

func (k kind) write(t *utest.T, source ref.Format, takes func(*texel.Codec) bool) {
	p := k.program(t, variantFor(source), "")
	k.sweep(t, cl.MemWriteOnly, writable(t, takes), func(c *texel.Codec) { k.writeFormat(p, c, source, nil)() })
}

// writeFormat stores colours in most of the pixels, and returns the check of the image. If extra is not nil, every second
// colour is that.
func (k kind) writeFormat(p *program, c *texel.Codec, source ref.Format, extra *color) (judge func()) {
	t := p.t
	m := k.plain(t, cl.MemWriteOnly, c)
	places, colors := m.scatter(source)
	for i := 0; extra != nil && i < len(colors); i += 2 {
		colors[i] = *extra
	}

	p.use("write_" + string(c.Class))
	utest.SetArg(t, 0, m.device)
	defer buffersOfClass[texel.Signed].input(t, 1, coordinates(places))()
	defer buffersOfClass[c.Class].input(t, 2, colors)()
	launch(t, len(places))
	return func() {
		defer m.release()
		m.judgeWrites("write_image", places, colors)
	}
}

// writeNaN stores NaN. A normalized channel gets it through a saturated conversion.
func writeNaN(t *utest.T) {
	batch.RequireNonFinite(t)
	nan := math.NaN()
	takes := func(c *texel.Codec) bool { return c.Class == texel.Float && c.Format.Order == cl.RGBA }
	p := image2D.program(t, "", "")
	image2D.sweep(t, cl.MemWriteOnly, takes, func(c *texel.Codec) {
		judge := image2D.writeFormat(p, c, ref.Float, &color{nan, nan, nan, nan})
		if c.IsFloating() {
			judge()
		} else {
			t.RequiredFrom(3, 1, `before OpenCL 3.1, a saturated conversion only "should" turn NaN into 0`, judge)
		}
	})
}

// update reads a pixel, writes it and reads it again, in one work-item.
func (k kind) update(t *utest.T) {
	p := k.program(t, "READ_WRITE", t.Caps().Std())
	k.sweep(t, cl.MemKernelReadAndWrite, writable(t, k.allIn2D), func(c *texel.Codec) {
		m := k.plain(t, cl.MemReadWrite, c)
		defer m.release()
		places, colors := m.scatter(ref.Float)

		p.use("update_" + string(c.Class))
		utest.SetArg(t, 0, m.device)
		defer buffersOfClass[texel.Signed].input(t, 1, coordinates(places))()
		defer buffersOfClass[c.Class].input(t, 2, colors)()
		before, after := buffersOfClass[c.Class].output(t, 3, len(places)), buffersOfClass[c.Class].output(t, 4, len(places))
		launch(t, len(places))
		m.judgeReads("read_image before the write", before(), places, ref.Float)
		m.judgeWrites("write_image", places, colors)
		m.judgeReads("read_image after the write", after(), places, ref.Float)
	})
}

// A description is what the kernel's query functions return. One that the kind lacks is zero.
type description struct {
	Width, Height, Depth, ArraySize int32
	Dim                             [4]int32
	Order, Type                     int32 // counted from CL_R and CL_SNORM_INT8; -1 for what OpenCL C 1.2 has no name
}

func (k kind) describe(t *utest.T) {
	p := k.program(t, "", "")
	desc := k.desc(k.extent)
	want := description{
		Width: int32(desc.Width), Height: int32(desc.Height), Depth: int32(desc.Depth), ArraySize: int32(desc.ArraySize),
	}
	if k.axes > 1 {
		want.Dim = [4]int32{want.Width, want.Height, want.Depth}
	}
	try := func(qualifier string, access cl.MemFlag) {
		k.sweep(t, access, k.allIn2D, func(c *texel.Codec) {
			m := k.plain(t, access, c)
			defer m.release()
			want.Order = lo.Ternary(c.Format.Order <= cl.RGBx, int32(c.Format.Order-cl.R), -1)
			want.Type = lo.Ternary(c.Format.Type <= cl.Float, int32(c.Format.Type-cl.SnormInt8), -1)
			out := utest.CreateOutput(t, []description{want})
			defer utest.ReleaseBuffer(t, out)
			p.use("describe_" + qualifier)
			utest.SetArgs(t, m.device, out)
			utest.NDRange(t, utest.Range{1}, utest.Range{1})
			utest.CheckBuffer(t, "the queries", out, []description{want})
		})
	}
	t.Part("read_only", func() { try("read_only", cl.MemReadOnly) })
	t.Part("write_only", func() {
		utest.Require(t, k.writes())
		try("write_only", cl.MemWriteOnly)
	})
}
