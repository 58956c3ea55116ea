package api

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// dice draw the numbers of a sequence.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func oneOf[E any](d dice, choices ...E) E { return choices[d.IntN(len(choices))] }

// weighted returns the index of one of some weights.
func (d dice) weighted(weights ...float64) int {
	x := d.Float64() * lo.Sum(weights)
	for i, w := range weights {
		if x -= w; x < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// upTo returns a number from 1 to n on a logarithmic scale. It is often n, or a power of two, or beside one.
func (d dice) upTo(n int) int {
	if n <= 1 || d.chance(0.05) {
		return max(1, n)
	}
	power := 1 << d.IntN(bits.Len(uint(n)))
	if d.chance(0.35) {
		return max(1, min(n, power+oneOf(d, -1, 0, 0, 1)))
	}
	return power + d.IntN(min(power, n-power+1))
}

// nearly is upTo that half of the time is over n/2. A sequence that may be large is dear, and should use its chance.
func (d dice) nearly(n int) int {
	if n <= 2 || d.chance(0.5) {
		return d.upTo(n)
	}
	if d.chance(0.25) {
		return 1 << (bits.Len(uint(n)) - 1)
	}
	return n - d.IntN(n/2)
}

// gap returns a number from 0 to n: often either end, and otherwise a logarithmic distance from one.
func (d dice) gap(n int) int {
	switch {
	case n <= 0 || d.chance(0.25):
		return 0
	case d.chance(0.15):
		return n
	case d.chance(0.3):
		return n - d.upTo(n)
	}
	return d.nearly(n)
}

// split returns an extent within some limits, whose volume is about total.
func (d dice) split(total int, limits [3]int) [3]int {
	extent := [3]int{1, 1, 1}
	dimensions := lo.Filter(d.Perm(3), func(i, _ int) bool { return limits[i] > 1 })
	for n, i := range dimensions {
		extent[i] = max(1, min(total, limits[i]))
		if n < len(dimensions)-1 {
			extent[i] = d.upTo(extent[i])
		}
		total /= extent[i]
	}
	for _, i := range dimensions { // what a limit has cut off goes to the others
		more := max(1, min(total, limits[i]/extent[i]))
		extent[i], total = extent[i]*more, total/more
	}
	return extent
}

// A size says how large a sequence may be. It is drawn first, since the memory for it is set aside before it runs.
type size struct {
	scale int // the most bytes of a command
	reach int // the most bytes of a buffer of which only some windows are used; zero for none
}

// scales give each its share of the sequences. The shares fall as the costs rise, so that each has a like share of the time.
var scales = []struct {
	bits  int
	share float64
}{{8, 20}, {11, 25}, {14, 25}, {17, 18}, {19, 7}, {21, 3.5}, {23, 1.2}, {25, 0.3}, {27, 0.06}, {29, 0.008}, {31, 0.001}}

func (d dice) size(l Limits) size {
	var shares []float64
	for _, s := range scales {
		shares = append(shares, s.share)
	}
	// Half as much again, so that sizes fall on both sides of the power of two.
	s := size{scale: min(3<<(scales[d.weighted(shares...)].bits-1), l.Allocation, l.Memory/4)}
	if s.scale < 1<<20 && d.chance(0.04) {
		s.reach = min(oneOf(d, 1<<26, 1<<29, 1<<31+1<<28, 1<<32+1<<28), l.Allocation, l.Memory/2)
	}
	return s
}

// mostWork is in bytes moved, for the steps before the last reads.
func (s size) mostWork() int {
	if s.scale > 1<<28 {
		return 5 * s.scale
	}
	return 12*s.scale + 8<<20
}

func (s size) mostAllocated() int { return s.mostWork()/2 + s.reach }

// memory is about the most that a worker holds for the sequence: the driver's copy, the model's, and the host's side of
// each transfer.
func (s size) memory() int { return s.mostAllocated() + 2*s.mostWork() }

// A policy is the mix of one sequence. Each leaves most things out, and so goes deeper into the rest.
type policy struct {
	size
	steps   int
	weights []float64 // of the operations
	forms   map[Form]float64
	count   int // the most repetitions, and the most of other things that are counted

	// The chances that a step
	repeats float64 // is repeated
	waits   float64 // waits for events that it need not
	isHeld  float64 // waits for a new user event
	varies  float64 // is an earlier one with one thing changed
	isRead  float64 // has its result read at once
}

// rareForms leave less that may be done with an object, or less to check.
var rareForms = []Form{
	readOnly, writeOnly, hostReadOnly, hostWriteOnly, hostNoAccess, noData, contentsDropped, deprecated, withoutLaunch, asTask,
}

func (d dice) policy(s size, l Limits) policy {
	p := policy{
		size: s, steps: oneOf(d, 8, 16, 32, 64), forms: map[Form]float64{},
		count:   []int{6, 40, 300, 1200, 6000}[d.weighted(40, 35, 18, 6, 1)],
		repeats: oneOf(d, 0, 0.05, 0.2), waits: oneOf(d, 0, 0.1, 0.4), isHeld: oneOf(d, 0, 0.1, 0.4),
		varies: oneOf(d, 0.05, 0.2, 0.4), isRead: oneOf(d, 0, 0.3, 0.9),
	}
	if s.scale > 1<<22 {
		p.isRead = 0.9
	}
	chances := [topics]float64{
		everyTopic: 1, buffers: 0.6, rects: 0.3, mappings: 0.3, images: 0.35, svm: 0.2, events: 0.55, callbacks: 0.25,
		launches: 0.4, programs: 0.006, failures: 0.01,
	}
	if len(l.Images) == 0 {
		chances[images] = 0
	}
	if l.SVM == 0 {
		chances[svm] = 0
	}
	var has [topics]bool
	for t, chance := range chances[:commandBuffers] {
		has[t] = d.chance(chance)
	}
	has[buffers] = has[buffers] || !has[rects] && !has[mappings] && !has[images] && !has[svm] && !has[launches]
	p.weigh(d, has, lo.Reject(operations(), isExtension))
	p.forms[setByThread], p.forms[afterPause] = 0, 0.7
	return p
}

func isExtension(op *operation, _ int) bool { return op.topic.isExtension() }

// addExtensions gives some sequences the topics of the device's extensions. The others are drawn as if it had none, and
// so are all if the operation that each topic begins with is left out.
func (p *policy) addExtensions(d dice, l Limits, without []fuzz.Signature) {
	allowed := func(name string) bool {
		return !slices.ContainsFunc(without, func(s fuzz.Signature) bool { return s.String() == name })
	}
	var has [topics]bool
	has[commandBuffers] = d.chance(0.25) && l.CommandBuffers != clext.CommandBufferLimits{} && allowed("command-buffer")
	has[usm] = d.chance(0.2) && l.USM != clext.USMLimits{} && allowed("usm-alloc")
	if has[commandBuffers] || has[usm] {
		p.weigh(d, has, lo.Filter(operations(), isExtension))
	}
}

// weigh draws the weights of the table's next operations, and the chances of their forms.
func (p *policy) weigh(d dice, has [topics]bool, ops []*operation) {
	for _, op := range ops {
		weight := op.weight * oneOf(d, 0.0, 1, 1, 3)
		p.weights = append(p.weights, lo.Ternary(has[op.topic], weight, 0))
		for _, f := range op.forms {
			if _, drawn := p.forms[f]; drawn {
				continue
			}
			p.forms[f] = oneOf(d, 0, 0.2, 0.5, 0.9)
			if lo.Contains(rareForms, f) {
				p.forms[f] = oneOf(d, 0, 0, 0.1, 0.3)
			}
		}
	}
}
