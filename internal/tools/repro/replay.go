package repro

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// shown is the part that a replay fails when it sees the candidate's wrong result or wrong build.
const shown = "shown"

// moduleFile is where, in the scratch folder, a replay leaves the module that the offline tools make of its program.
const moduleFile = "module.spv"

func (p program) build(c *harness.Case, work string) cl.Program {
	if p.Route == harness.ViaSource {
		built := utest.Own((*utest.T)(c), utest.Must(cl.CreateProgramWithSource(c.Context(), p.Source)))
		harness.Must(cl.BuildProgram(built, []cl.Device{c.Session().Device}, p.Options, nil))
		return built
	}
	return c.BuildAgain(p.Source, p.Options, func(module []byte) {
		harness.Must(os.WriteFile(filepath.Join(work, moduleFile), module, 0o600))
	})
}

// replay makes the calls that the candidate's C program makes. work is the scratch folder.
func (s candidate) replay(c *harness.Case, work string) {
	t := (*utest.T)(c)
	c.Checked()
	built := s.Program.build(c, work)

	mems, kernels := map[int]cl.Mem{}, map[string]cl.Kernel{}
	for _, i := range s.memoriesTaken() {
		mems[i] = utest.Own(t, utest.Must(s.Memories[i].create(c.Context())))
	}
	for _, l := range s.Launches {
		if kernels[l.Kernel] == 0 {
			kernels[l.Kernel] = utest.Own(t, utest.Must(cl.CreateKernel(built, l.Kernel)))
		}
		for _, a := range l.Arguments {
			harness.Must(a.set(t, kernels[l.Kernel], mems))
		}
		if l.Global != nil {
			harness.Must(cl.EnqueueNDRangeKernel(c.Queue(), kernels[l.Kernel], l.Offset, l.Global, l.Local, nil, nil))
			harness.Must(cl.Finish(c.Queue()))
		}
	}

	switch f := s.WrongValue; s.Symptom {
	case wrongBuild:
		c.Record(result.Failure{Kind: result.WrongStatus, Part: shown, Text: "the program builds"})
	case wrongResult:
		o := object{mem: mems[f.Result.Memory]}
		if got := f.Kind.Load(utest.Must(o.read(c.Queue()))[f.Result.Offset:]); !f.Answers.Hold(f.Kind, got) {
			c.Record(result.Failure{Kind: result.WrongValue, Part: shown, Got: f.Kind.Text(got), Want: f.want()})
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

// showsIn reports whether the result of a replay has the candidate's symptom.
func (s candidate) showsIn(r result.Result) bool {
	switch s.Symptom {
	case crash:
		return r.Status == result.Crash
	case hang:
		return r.Status == result.Timeout
	case failedCall:
		return slices.ContainsFunc(r.Failures, func(f result.Failure) bool { return isFailedCall(f, s.Error) })
	}
	return slices.Contains(r.Parts, shown)
}

// isFailedCall reports whether a call that should have succeeded failed in this way: "clBuildProgram: CL_INVALID_VALUE".
// A case that expected another error does not count, since no driver would pass a bare repeat of its call.
func isFailedCall(f result.Failure, failure string) bool {
	return f.Want == result.Success && f.Call+": "+f.Got == failure
}
