package repro

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// shown is the part that a replay fails when it sees the scene's wrong result or wrong build.
const shown = "shown"

// replay makes the calls that the scene's C program makes.
func (s scene) replay(c *harness.Case) {
	t := (*utest.T)(c)
	c.Checked()
	built := utest.Own(t, utest.Must(cl.CreateProgramWithSource(c.Context(), s.Program.Source)))
	c.Must(cl.BuildProgram(built, []cl.Device{t.Device()}, s.Program.Options, nil))
	c.Session().BeforeCase()

	mems, kernels := map[int]cl.Mem{}, map[string]cl.Kernel{}
	for _, i := range s.memoriesTaken() {
		mems[i] = utest.Own(t, utest.Must(s.Memories[i].create(c.Context())))
	}
	for _, l := range s.Launches {
		if kernels[l.Kernel] == 0 {
			kernels[l.Kernel] = utest.Own(t, utest.Must(cl.CreateKernel(built, l.Kernel)))
		}
		for _, a := range l.Arguments {
			c.Must(a.set(t, kernels[l.Kernel], mems))
		}
		if l.Global != nil {
			c.Must(cl.EnqueueNDRangeKernel(c.Queue(), kernels[l.Kernel], l.Offset, l.Global, l.Local, nil, nil))
			c.Must(cl.Finish(c.Queue()))
		}
	}

	switch f := s.Finding; s.Symptom {
	case wrongBuild:
		c.FailPart(shown, "the program builds")
	case wrongResult:
		o := object{mem: mems[f.Result.Memory]}
		if got := f.Kind.Load(utest.Must(o.read(c.Queue()))[f.Result.Offset:]); !f.accepts(got) {
			c.FailPart(shown, f.Kind.Text(got))
		}
	}
}

func (m memory) create(context cl.Context) (cl.Mem, error) {
	if m.Image != nil {
		return cl.CreateImage(context, m.Flags|cl.MemCopyHostPtr, m.Image.Format, m.Image.Desc, m.Data)
	}
	return cl.CreateBuffer(context, m.Flags|cl.MemCopyHostPtr, len(m.Data), m.Data)
}

func (a argument) set(t *utest.T, kernel cl.Kernel, mems map[int]cl.Mem) error {
	switch s := a.Sampler; {
	case a.IsMemory:
		return cl.SetKernelArg(kernel, a.Index, mems[a.Memory])
	case s != nil:
		return cl.SetKernelArg(kernel, a.Index, utest.CreateSampler(t, s.Normalized, s.Addressing, s.Filter))
	}
	return cl.SetKernelArgBytes(kernel, a.Index, a.Size, a.Value)
}

func (f finding) accepts(got uint64) bool {
	return f.NaN && builtin.IsNaN(f.Kind, got) || slices.ContainsFunc(f.Accept, func(i cltype.Interval) bool {
		return f.Kind.Rank(i.Low) <= f.Kind.Rank(got) && f.Kind.Rank(got) <= f.Kind.Rank(i.High)
	})
}

// showsIn reports whether the result of a replay has the scene's symptom.
func (s scene) showsIn(r result.Result) bool {
	switch s.Symptom {
	case crash:
		return r.Status == result.Crash
	case hang:
		return r.Status == result.Timeout
	case failedCall:
		return r.Status == result.Fail && strings.Contains(r.Message, s.Error)
	}
	return slices.Contains(r.Parts, shown)
}
