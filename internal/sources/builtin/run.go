package builtin

import (
	"errors"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Function is a built-in or an operator at all of its types. One program holds a kernel for each, since a program
// costs far more to build than a kernel, and a kernel far more than a call.
type Function struct {
	Name      string // as a failure's record has it
	Options   string // of its build
	Overloads []Overload
}

// An Overload is a function at one type: one case. Its forms are made on demand, which keeps registration cheap.
type Overload struct {
	Kind  cltype.Kind
	Forms func(check.Arithmetic) []*Form
}

// A program is the text of a function's kernels, for one device.
type program struct {
	function *Function
	caps     *cl.Caps
	text     string
}

// recent saves each case from writing its siblings' kernels again. A worker runs one case at a time.
var recent = map[bool]program{}

func available(t *utest.T, forms []*Form, latest bool) []*Form {
	return lo.Filter(forms, func(f *Form, _ int) bool { return f.Latest == latest && lo.EveryBy(f.Requirements(), t.Has) })
}

func (fn *Function) source(t *utest.T, d check.Arithmetic, latest bool) string {
	if p := recent[latest]; p.function == fn && p.caps == t.Caps() {
		return p.text
	}
	var b strings.Builder
	b.WriteString(preamble())
	for _, o := range fn.Overloads {
		if forms := available(t, o.formsUnder(d), latest); len(forms) > 0 {
			sites := plan(forms)
			for _, k := range kernelsOf(o.Kind, sites) {
				writeKernel(&b, k, sites, groupSizeOf(t.Caps(), sites))
			}
		}
	}
	recent[latest] = program{fn, t.Caps(), b.String()}
	return b.String()
}

// Check is the case of one overload. A device without the first form skips it; any other form that it lacks
// is left out, with a note.
func (fn *Function) Check(t *utest.T, o Overload) {
	c := (*harness.Case)(t)
	options, d := Prepare(t, fn.Options)
	forms := o.formsUnder(d)
	if len(forms) == 0 {
		t.Skipf(check.AllExcluded)
	}

	utest.Require(t, forms[0].Requirements()...)
	for _, f := range forms[1:] {
		if lacking := lo.Reject(f.Requirements(), func(r utest.Requirement, _ int) bool { return t.Has(r) }); len(lacking) > 0 {
			t.Logf("the calls that need %s are left out", strings.Join(utest.NamesOf(lacking...), " and "))
		}
	}

	name := fnv.New64a()
	name.Write([]byte(t.Name()))
	fixed := rand.New(rand.NewPCG(name.Sum64(), 0))
	verdicts := &tally{c: c, device: d, function: fn.Name}
	for _, latest := range []bool{false, true} {
		if forms := available(t, forms, latest); len(forms) > 0 {
			sites := plan(forms)
			work := newWorkload(t, d, sites, fixed)
			work.kind, work.groupSize = o.Kind, groupSizeOf(t.Caps(), sites)
			work.alone = func(s *site) string {
				var text strings.Builder
				writeKernel(&text, kernel{name: work.kernelOf(s).name, sites: []*site{s}}, sites, work.groupSize)
				return preamble() + text.String()
			}
			fn.run(work, sites, fn.source(t, d, latest), withStd(t, options, latest))
			verdicts.judge(work)
		}
	}
	verdicts.noteErrors()
}

// run makes every call that the driver can build, and reads the results.
func (fn *Function) run(work *workload, sites []*site, text, options string) {
	var refusal error
	ran := (*harness.Case)(work.t).Together(func() {
		work.kernels = kernelsOf(work.kind, sites)
		refusal = createAll(work.t, work.kernels, text, options)
		if !errors.Is(refusal, cl.BuildProgramFailure) {
			harness.Must(refusal)
			work.launchAll(work.kernels)
			work.read()
		}
	})
	if !ran || refusal != nil {
		(&separation{work: work, sites: sites, function: fn.Name, options: options}).checkApart(refusal)
		work.read()
	}
}

func (work *workload) launchAll(kernels []kernel) {
	for _, k := range kernels {
		k.use()
		for round := range work.launches {
			work.launch(round)
		}
	}
}

func (work *workload) read() {
	for _, out := range work.outputs {
		out.buffer.Read(out.data)
	}
}

// launch runs one round of jobs. The first has all sites; the others repeat those with uniform operands.
func (work *workload) launch(round int) {
	t, jobs := work.t, work.launches[round]
	args := []any{work.jobBuffer, uint32(jobs.first), work.inputBuffer.Mem}
	for _, out := range work.outputs {
		args = append(args, out.buffer.Mem)
	}
	utest.SetArgs(t, args...)
	for i, u := range work.uniforms {
		typ := u.passedAs()
		value := make([]byte, typ.Size())
		for lane, bits := range u.form.operand(u.literals.at(round), u.operand) {
			typ.Kind.Store(value[typ.Offset(lane):], bits)
		}
		utest.Call(t, cl.SetKernelArgBytes(t.Kernel(), len(args)+i, len(value), value))
	}
	// One local size, and a grid that is short on both sides, make PoCL generate the kernel's code once.
	local := utest.Range{work.groupSize, 1}
	for local[0] > 1 && !t.Fits(local) {
		local[0] /= 2
	}
	utest.NDRange(t, utest.Range{jobSize, jobs.count}, local)
}

func (work *workload) output(k cltype.Kind) *output {
	return work.outputs[slices.IndexFunc(work.outputs, func(out *output) bool { return out.kind == k })]
}

func withStd(t *utest.T, options string, latest bool) string {
	if latest && !clstd.Given(options) {
		return strings.TrimSpace(options) + " " + t.Caps().Std()
	}
	return options
}
