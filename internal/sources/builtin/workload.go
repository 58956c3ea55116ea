package builtin

import (
	"math/rand/v2"
	"sort"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// alignment suits the largest vector.
const alignment = 128

// A workload is all the calls of one case, laid out in buffers.
type workload struct {
	t         *utest.T
	device    check.Arithmetic
	kind      cltype.Kind // the overload's
	uniforms  []uniform
	kernels   []kernel
	groupSize int // the most work-items that the kernels have local memory for

	passes   []*pass
	launches []struct{ first, count int }
	alone    func(*site) string // the program with one site's call, for a reproducer

	inputSize   int
	jobs        []job
	jobBuffer   *utest.Buffer[job]
	inputBuffer *harness.Buffer
	outputs     []*output
}

// A pass is a site's calls on one set of inputs.
type pass struct {
	site     *site
	set      *set
	round    int
	firstJob int
	results  []int // where each result starts in its output
}

// An output holds every result of one type.
type output struct {
	kind   cltype.Kind
	size   int
	areas  []area
	data   []byte
	buffer *harness.Buffer
}

// An area is the part of an output that one result of one pass fills.
type area struct {
	start  int
	set    *set
	result int
}

func reserve(size *int, bytes int) (start int) {
	start = *size
	*size += (bytes + alignment - 1) / alignment * alignment
	return start
}

func newWorkload(t *utest.T, d check.Arithmetic, sites []*site, fixed *rand.Rand) *workload {
	work := &workload{t: t, device: d, uniforms: uniformsOf(sites)}
	for _, k := range outputsOf(sites) {
		work.outputs = append(work.outputs, &output{kind: k})
	}
	var sets []*set
	for round := range literalCount {
		first := len(work.jobs)
		for n, s := range sites {
			if round >= len(s.sets) {
				continue
			}
			set := s.sets[round]
			if set.inputs == nil {
				set.inputs = set.choose(fixed, t.Rand())
				work.prepare(set)
				sets = append(sets, set)
			}
			work.addPass(n, &pass{site: s, set: set, round: round, firstJob: len(work.jobs)})
		}
		if len(work.jobs) > first {
			work.launches = append(work.launches, struct{ first, count int }{first, len(work.jobs) - first})
		}
	}
	work.upload(sets)
	return work
}

// prepare places a set's operands and runs the reference.
func (work *workload) prepare(s *set) {
	c, f, n := (*harness.Case)(work.t), s.form, s.len()
	for _, o := range f.Operands {
		s.columns = append(s.columns, reserve(&work.inputSize, n*o.lanes()*o.Kind.Size()))
	}
	judged := false
	for r, result := range f.Results {
		k, lanes, first := result.Kind, result.lanes(), f.firstLane(r)
		accepted, poison := make([]byte, n*lanes*k.Size()), make([]byte, n*lanes*k.Size())
		var firm []bool
		for i := range n {
			for lane := range lanes {
				w, at := f.Want(s.at(i), first+lane), (i*lanes+lane)*k.Size()
				judged = judged || w.Rule != check.Unspecified
				k.Store(poison[at:], w.Poison(k))
				if w.Rule == check.Unbounded {
					w.Bits = ^w.Poison(k) // unlike any likely result, so that each has its error measured
				}
				k.Store(accepted[at:], w.Bits)
				if c.InSelfCheck() {
					firm = append(firm, isFirm(k, &w) && !f.MayFlushOperand(work.device, s.at(i)))
				}
			}
		}
		s.accepted = append(s.accepted, accepted)
		s.poison = append(s.poison, poison)
		s.firm = append(s.firm, firm)
	}
	if judged {
		c.Checked()
	}
}

// isFirm reports whether a change of the value by two or more, or of an integer's top bit, must be wrong.
func isFirm(k cltype.Kind, w *check.Want) bool {
	if w.Advisory != "" {
		return false
	}
	switch w.Rule {
	case check.Unbounded, check.Unspecified:
		return false
	case check.Within:
		return w.Or == nil && w.Bound < 0.5
	case check.SameBits:
		return w.Or == nil && !k.IsNaN(w.Best(k))
	}
	return w.Or == nil
}

// addPass places a pass's results, and adds its jobs.
func (work *workload) addPass(number int, p *pass) {
	s, f := p.site, p.site.form
	calls := p.set.len() / s.packing()
	for r, result := range f.Results {
		out := work.output(result.Kind)
		p.results = append(p.results, reserve(&out.size, len(p.set.accepted[r])))
		out.areas = append(out.areas, area{p.results[r], p.set, r})
	}
	var scratch, scratchStep int
	if s.spelling.Pointer == "global" {
		scratchStep = cltype.Room(s.width) * f.Results[1].Kind.Size()
		scratch = reserve(&work.output(f.Results[1].Kind).size, calls*scratchStep)
	}
	if s.folded() {
		calls = 1
	}
	for call := 0; call < calls; call += jobSize {
		next := job{Site: uint32(number + 1), Calls: uint32(min(jobSize, calls-call)), Scratch: uint32(scratch + call*scratchStep)}
		for r, result := range f.Results {
			next.Results[r] = uint32(p.results[r] + call*s.resultWidth(r)*result.Kind.Size())
		}
		for j, o := range f.Operands {
			next.Operands[j] = uint32(p.set.columns[j] + call*s.packing()*o.lanes()*o.Kind.Size())
		}
		if !s.needed((*harness.Case)(work.t)) {
			next = job{} // which keeps every other call where a whole run has it
		}
		work.jobs = append(work.jobs, next)
	}
	work.passes = append(work.passes, p)
}

func (work *workload) upload(sets []*set) {
	c := (*harness.Case)(work.t)
	create := func(flags cl.MemFlag, k cltype.Kind, data []byte) *harness.Buffer {
		return c.NewBuffer(harness.BufferSpec{Flags: flags, Layout: k.Vector(1).Layout(), Size: len(data), Data: data})
	}
	in := make([]byte, work.inputSize)
	for _, s := range sets {
		for j, o := range s.form.Operands {
			column, size, start, lanes := in[s.columns[j]:], o.Kind.Size(), s.form.start(j), o.lanes()
			for i := range s.len() {
				for lane, bits := range s.at(i)[start:][:lanes] {
					o.Kind.Store(column[(i*lanes+lane)*size:], bits)
				}
			}
		}
	}
	work.inputBuffer = create(cl.MemReadOnly, cltype.Uchar, in)
	work.jobBuffer = utest.CreateBufferFrom(work.t, cl.MemReadOnly, work.jobs)
	for _, out := range work.outputs {
		out.data = make([]byte, out.size)
		for _, a := range out.areas {
			copy(out.data[a.start:], a.set.poison[a.result])
		}
		out.buffer = create(cl.MemReadWrite, out.kind, out.data)
		out.buffer.Ignored = out.isOpen
	}
}

// isOpen tells a self-check whether the result at an offset lacks a firm verdict.
func (out *output) isOpen(offset int) bool {
	a := out.areas[sort.Search(len(out.areas), func(i int) bool { return out.areas[i].start > offset })-1]
	firm, i := a.set.firm[a.result], (offset-a.start)/out.kind.Size()
	return i >= len(firm) || !firm[i]
}
