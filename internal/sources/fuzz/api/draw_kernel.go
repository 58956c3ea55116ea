package api

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// A palette is the kernels and the local sizes that many sequences in a row share. A new kernel costs as much as a
// hundred sequences, and some drivers compile it again for each local size.
type palette struct {
	codes  []Code
	locals [][3]int // the first is for every kernel, and the others for the first kernel alone
	ranges [][3]int // in work-groups of the first local size, for launches that give none
}

const sequencesPerPalette = 4096

func newPalette(d dice, l Limits) palette {
	word := Param{Kind: valueParam, Lane: 4, Lanes: 1}
	image := func() Param { return Param{Kind: imageParam, Image: oneOf(d, imageTypes...)} }
	p := palette{
		codes: []Code{
			{Params: []Param{{}, word}},
			{Params: []Param{{Kind: localParam}, {Kind: constantParam}, {Kind: structParam, Lane: 4, Lanes: d.nearly(200)}, {Kind: localParam}}},
			{Params: []Param{{Kind: sampledParam}, {Kind: imageParam, Image: cl.MemObjectImage2D}}},
			{Output: image(), Params: []Param{image()}},
			{Output: Param{Kind: printfParam, Lanes: d.upTo(100)}, Params: []Param{word}},
			{Params: []Param{{Kind: indirectParam}}},
			d.code(l, 100+d.IntN(100)),
		},
		locals: [][3]int{{oneOf(d, 4, 8, 16)}, {}, {d.nearly(256)}, {d.upTo(8), d.upTo(8)}, {d.upTo(4), d.upTo(4), d.upTo(4)}},
		ranges: [][3]int{{d.upTo(64)}, {d.nearly(1 << 16)}},
	}
	for i := range p.locals {
		local := &p.locals[i]
		for k := range local {
			local[k] = min(local[k], l.Group[k], max(1, l.Group[0]/volume(Step{Size: *local}.extent())*local[k]))
		}
	}
	p.codes = lo.Filter(p.codes, func(code Code, _ int) bool { return code.fits(l) })
	return p
}

// code returns a kernel with some parameters, or as many as the device takes.
func (d dice) code(l Limits, params int) (code Code) {
	for range params {
		p := Param{Kind: []ParamKind{valueParam, globalParam, structParam, constantParam, localParam}[d.weighted(60, 30, 2, 3, 3)]}
		switch p.Kind {
		case valueParam:
			p.Lane, p.Lanes = oneOf(d, 1, 2, 4, 4, 8), []int{1, 2, 4, 8, 16}[d.weighted(85, 6, 5, 2, 2)]
		case structParam:
			p.Lane, p.Lanes = 4, d.upTo(16)
		}
		if more := (Code{Params: append(slices.Clip(code.Params), p)}); more.fits(l) {
			code = more
		}
	}
	return code
}

func drawKernel(g *generator, s *Step) {
	if built := choices(g, func(p *program) bool { return p.built }); len(built) > 0 {
		s.From = recent(g, built).id
		return
	}
	require(len(g.codes) > 0)
	s.Code = oneOf(g.dice, g.codes[0], oneOf(g.dice, g.codes...), oneOf(g.dice, g.codes...))
}

func (g *generator) kernel() *kernel {
	return choose(g, func(*kernel) bool { return true }, func() ID {
		s := g.begin("kernel")
		s.Again = 0
		drawKernel(g, &s)
		return g.need(s)
	})
}

func drawCloneKernel(g *generator, s *Step) { s.From = g.kernel().id }

// launchOf returns the last launch of a kernel, or of the one that it is a clone of.
func (g *generator) launchOf(id ID) (Step, bool) {
	for _, s := range slices.Backward(g.m.steps) {
		if s.Op == "launch" && s.From.first() == id {
			return s.clone(), true
		}
		if s.ID == id && s.Op == "clone-kernel" {
			id = s.From.first()
		}
	}
	return Step{}, false
}

func drawLaunch(g *generator, s *Step) {
	k := g.kernel()
	s.From = g.spread(s, k.id)
	if last, ok := g.launchOf(k.id); ok && g.chance(0.4) {
		// The arguments stay as they are, but perhaps for one.
		s.unset(asTask, noLocalSize, accumulates, setsAll)
		s.set(lo.Intersect(last.Forms, []Form{asTask, noLocalSize, accumulates})...)
		s.On, s.Size, s.At, s.Other, s.Count, s.Launch = last.On, last.Size, last.At, last.Other, last.Count, last.Launch
		if i := g.gap(len(s.Launch.Args) - 1); len(s.Launch.Args) > 0 && g.chance(0.6) {
			s.Launch.Args[i] = g.argument(s, k.code, k.code.Params[i])
		}
		return
	}
	if s.Again > 0 && k.code.Output.Kind == globalParam {
		s.set(accumulates) // or only the last would show
	}
	items := max(1, g.bytes(s)/4/(1+len(k.code.Params)/4))
	var image *view
	switch out := k.code.Output; out.Kind {
	case imageParam:
		image = g.image([3]int{g.locals[0][0], 1, 1}, hashable(out.Image), (*view).kernelWrites)
		items = g.nearly(volume(image.extent))
		s.unset(accumulates)
	case printfParam:
		items = min(g.nearly(g.scale/4), (g.m.Printing-g.m.printed)/(2*(64+out.Lanes))/(s.Again+1))
		s.unset(accumulates)
	}
	items = g.drawRange(s, k.code, items)
	switch {
	case image != nil:
		s.On, s.At.Origin[0] = image.id, g.gap(volume(image.extent)-items)
	case k.code.Output.Kind == globalParam:
		g.drawOutput(s, g.pointerKind(), items)
	}
	s.Count, s.Other.Origin[0] = g.nearly(items), g.gap(min(items, 1024))
	if k.code.count(constantParam) > 0 {
		s.Count = min(s.Count, max(1, g.m.ConstantBuffer/8/k.code.count(constantParam)-1024))
	}
	for _, p := range k.code.Params {
		s.Launch.Args = append(s.Launch.Args, g.argument(s, k.code, p))
	}
}

// drawOutput finds room for a word from each of a launch's work-items.
func (g *generator) drawOutput(s *Step, kind viewKind, items int) {
	out := g.room(kind, 4*items, func(v *view) bool { return v.kernelWrites() && (v.kernelReads() || !s.has(accumulates)) })
	s.On, s.At.Origin[0] = out.id, g.offset(out, 4*items)/4
}

// drawRange gives a launch about so many work-items, and returns how many.
func (g *generator) drawRange(s *Step, code Code, items int) int {
	s.Launch.Local = g.locals[0]
	switch {
	case !slices.Equal(code.Params, g.codes[0].Params):
		s.unset(asTask, noLocalSize)
	case s.has(asTask):
		s.Launch.Local = [3]int{}
		return 1
	case s.has(noLocalSize):
		s.Size = g.ranges[lo.Ternary(items > g.ranges[1][0], 1, 0)]
		return s.length() * g.locals[0][0]
	default:
		s.Launch.Local = oneOf(g.dice, g.locals...)
	}
	local, limits := Step{Size: s.Launch.Local}.extent(), [3]int{math.MaxInt32, 1, 1}
	hasOffset := slices.Equal(code.Params, g.codes[0].Params) && g.chance(0.3)
	for i, size := range s.Launch.Local {
		if size > 0 {
			limits[i] = math.MaxInt32
		}
		if size > 0 && hasOffset {
			s.Launch.Offset[i] = g.upTo(1 << 30)
		}
	}
	s.Size = g.split(max(1, items/volume(local)), limits)
	return volume(s.Size) * volume(local)
}

func hashable(t cl.MemObjectType) func(ImageKind) bool {
	return func(k ImageKind) bool { return k.Type == t && isHashable(k.Format) }
}

// pointerKind is that of shared memory only in a sequence that has some.
func (g *generator) pointerKind() viewKind {
	if g.m.constructs["usm-alloc"] && g.chance(0.6) {
		return usmView
	}
	return lo.Ternary(g.m.constructs["svm-alloc"] && g.chance(0.6), svmView, bufferView)
}

func (g *generator) argument(s *Step, code Code, p Param) Argument {
	output, _ := g.m.objects[s.On].(*view)
	isInput := func(v *view) bool { return v.kernelReads() && (output == nil || distinct(v, output)) }
	words := s.Other.Origin[0] + max(1, s.Count)
	switch p.Kind {
	case valueParam, structParam:
		return Argument{Value: g.IntN(1000)}
	case localParam:
		most := min(g.m.LocalMemory/2/code.count(localParam)-128, g.mostWork()/16/volume(s.extent())/(s.Again+1))
		return Argument{Value: g.nearly(most / 4)}
	case imageParam:
		return Argument{Object: g.image([3]int{}, hashable(p.Image), isInput).id}
	case sampledParam:
		a := Argument{Object: g.image([3]int{}, hashable(cl.MemObjectImage2D), isInput).id}
		a.Sampler = choose(g, func(*sampler) bool { return true }, func() ID {
			s := g.begin("sampler")
			drawSampler(g, &s)
			return g.need(s)
		}).id
		return a
	case constantParam:
		most := g.m.ConstantBuffer / code.count(constantParam)
		return Argument{Object: choose(g, func(v *view) bool {
			return v.kind == bufferView && v.size >= 4*words && v.size <= most && isInput(v)
		}, func() ID {
			return g.need(Step{Op: "buffer", Size: [3]int{4*words + g.gap(min(most-4*words, g.scale))}})
		}).id}
	case globalParam:
		if g.chance(0.08) {
			return Argument{}
		}
	}
	kind := lo.Ternary(p.Kind == indirectParam, svmView, g.pointerKind())
	v := g.room(kind, 4*words, isInput)
	if kind.isBlock() {
		return Argument{Object: v.id, Value: g.offset(v, 4*words) / 4}
	}
	return Argument{Object: v.id + ID(g.gap(g.m.repetitions[v.id]-1))}
}

// drawProgram mostly repeats the start of an earlier source, so that a cache of programs must look to the end.
func drawProgram(g *generator, s *Step) {
	s.Again, s.Value = 0, g.IntN(1000)
	if earlier, ok := lo.Find(g.m.steps, func(s Step) bool { return s.Op == "program" }); ok && g.chance(0.7) {
		s.Code, s.Size, s.Count = earlier.Code, earlier.Size, earlier.Count
		return
	}
	s.Code, s.Count = g.code(g.m.Limits, g.upTo(32)-1), g.nearly(2000)
	s.Size = [3]int{g.gap(4 << 20), oneOf(g.dice, 0, g.nearly(300)), oneOf(g.dice, 0, g.upTo(150))}
}

// mostBuilds is for one sequence.
const mostBuilds = 3

// idleProgram returns one with a source, whose kernels have ended and been released.
func (g *generator) idleProgram() ID {
	require(g.builds < mostBuilds)
	g.builds++
	g.m.mostWork += 8 * buildWork
	p := choose(g, func(p *program) bool { return p.source != "" }, func() ID {
		s := g.begin("program")
		drawProgram(g, &s)
		return g.need(s)
	})
	if p.kernels > 0 || !p.launches.isEmpty() {
		g.finish(g.m.commandsIn(p.launches))
		for _, k := range choices(g, func(k *kernel) bool { return k.program == p }) {
			g.add(Step{Op: "release", On: k.id, Again: g.m.repetitions[k.id] - 1})
		}
	}
	return p.id
}

func drawBuild(g *generator, s *Step) {
	s.On, s.Value, s.Again = g.idleProgram(), g.IntN(3), min(s.Again, g.upTo(16))
	s.Count = oneOf(g.dice, 0, g.nearly(600))
	if earlier, ok := lo.Find(g.m.steps, func(s Step) bool { return s.Op == "build" }); ok && g.chance(0.6) {
		s.Count = earlier.Count
	}
}

func drawLink(g *generator, s *Step) {
	s.From, s.Value, s.Count = g.idleProgram(), g.IntN(3), g.gap(300)
	s.Size = [3]int{g.gap(100), oneOf(g.dice, 1, 1, g.gap(10))}
}

func drawReload(g *generator, s *Step) {
	require(g.builds <= mostBuilds)
	g.builds++
	s.From = choose(g, func(p *program) bool { return p.built && p.others < 4 }, nil).id
}

// launchProgram looks at what a build has made.
func (g *generator) launchProgram(p *program) {
	if !p.built {
		return
	}
	kernel := g.begin("kernel")
	kernel.From, kernel.Again = p.id, 0
	isRead := g.isRead
	g.favored, g.isRead = []ID{g.add(kernel)}, 1
	g.try("launch", func(s *Step) { s.unset(withoutLaunch) })
	g.favored, g.isRead = nil, isRead
	g.add(Step{Op: "query", On: p.id})
}
