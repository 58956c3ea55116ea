package accuracy

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/cl"
)

func openSession(t *testing.T) *harness.Session {
	t.Helper()
	restore := icd.SaveFaultHandlers()
	survey, err := device.List("")
	if err != nil {
		t.Fatal(err)
	}
	info, err := survey.Pick("")
	if err != nil {
		t.Fatal(err)
	}
	s := harness.NewSession(info.Handle(), nil, harness.Options{Seed: 1})
	s.BeforeCase = restore
	t.Cleanup(s.Close)
	return s
}

func runChunk(s *harness.Session, j Job, chunk int, setup harness.Setup) result.Result {
	c := j.chunkCase(chunk)
	s.EnterGroup(c.Group)
	return s.Run(c.Name, c.Run, setup).Result
}

// before puts text before the source of every program.
func before(text string) harness.Setup {
	return harness.Setup{Watch: func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		if name == "clCreateProgramWithSource" {
			source := []byte(text + icd.GoString(icd.Memory[uintptr](args[2].Value(), 1)[0]) + "\x00")
			args[2], args[3] = icd.Slice([]*byte{&source[0]}), icd.Arg{}
		}
		return proceed()
	}}
}

func TestOneWrongResultAmongMillionsIsFound(t *testing.T) {
	const wrongAtOneInput = `
		#define OVERLOAD __attribute__((overloadable))
		OVERLOAD float planted(float x) { return sqrt(x); }
		OVERLOAD float3 planted(float3 x) { return as_float3(as_int3(sqrt(x)) + (4 & (x == 0x1.234568p+5f))); }
		#undef sqrt
		#define sqrt planted
		`
	const input = 0x4211a2b4
	job := Job{Function: "sqrt", Kind: cltype.Float, Widths: []int{1, 3}, Stride: 1}
	r := runChunk(openSession(t), job, input/job.batchSize()/batchesPerChunk, before(wrongAtOneInput))
	if !slices.Equal(r.Parts, []string{"3"}) || !strings.Contains(r.Message, "1 of 67108864 results are out of bounds") {
		t.Fatalf("%s, in parts %v: %s", r.Status, r.Parts, r.Message)
	}
	if sound, wrong := r.Accuracy[0], r.Accuracy[1]; sound.Failures != 0 || wrong.Worst.Input != "0x1.234568p+05" || wrong.Worst.ULP < 3.5 {
		t.Errorf("%v\n%v", sound, wrong)
	}
}

func TestAKernelThatNeverRunsFails(t *testing.T) {
	job := Job{Function: "exp", Kind: cltype.Float, Widths: []int{1}, Stride: 1 << 18}
	s := openSession(t)
	if r := runChunk(s, job, 0, harness.Setup{}); r.Status != result.Pass {
		t.Fatal(r.Message)
	}
	// The buffers are kept, and hold the right results.
	if r := runChunk(s, job, 0, harness.Setup{Fault: harness.Fault{Kind: harness.DropLaunches}}); !strings.Contains(r.Message, "never written") {
		t.Errorf("%s: %s", r.Status, r.Message)
	}
}

func TestReadingIntoPinnedMemoryGivesWhatMappingGives(t *testing.T) {
	for _, job := range []Job{
		{Function: "exp", Kind: cltype.Float, Widths: []int{1}, Stride: 1009},
		{Function: "ldexp", Kind: cltype.Double, Widths: []int{1, 3}, Samples: 30000},
	} {
		results := lo.Map([]cl.DeviceKind{cl.DeviceTypeCPU, cl.DeviceTypeGPU}, func(kind cl.DeviceKind, _ int) []result.Accuracy {
			s := openSession(t)
			s.Caps.Kind = kind
			return runChunk(s, job, 0, harness.Setup{}).Accuracy
		})
		if diff := cmp.Diff(results[0], results[1]); diff != "" || len(results[0]) == 0 || results[0][0].Inputs != job.inputs() {
			t.Errorf("%v: %v\n%s", job, results[0], diff)
		}
	}
}

func TestChunksHoldEveryInputOnce(t *testing.T) {
	for _, job := range []Job{
		{Kind: cltype.Float, Stride: 1}, {Kind: cltype.Float, Stride: 7}, {Kind: cltype.Float, Stride: 1<<32 - 1},
		{Kind: cltype.Half, Stride: 1}, {Kind: cltype.Half, Stride: 1 << 20}, {Kind: cltype.Double, Samples: 5_000_001},
	} {
		var next uint64
		for chunk := range job.chunks() {
			for _, b := range job.batchesOf(chunk) {
				if b.first != next || b.size <= 0 || b.size > job.capacity() {
					t.Fatalf("%v: the batch %+v follows input %d", job, b, next)
				}
				next += uint64(b.size)
			}
		}
		if stride := uint64(job.Stride); stride == 0 && next != job.Samples ||
			stride != 0 && ((next-1)*stride > job.Kind.Mask() || next*stride <= job.Kind.Mask()) {
			t.Errorf("%v has %d inputs", job, next)
		}
	}
}

func TestSamplesAreDefinedAndBeginWithTheEdges(t *testing.T) {
	s := Job{Function: "half_sin", Kind: cltype.Float, Samples: 1000}.on(builtin.Device{})
	inputs := make([]input, s.Samples)
	s.generate(inputs, 0, new(harness.Session).Rand("test"))
	for _, edge := range cltype.Edges(s.Kind) {
		if in := (input{edge}); s.defines(&in) && !slices.Contains(inputs, in) {
			t.Errorf("%#x is not among the inputs", edge)
		}
	}
	if i := slices.IndexFunc(inputs, func(in input) bool { return !s.defines(&in) }); i >= 0 {
		t.Errorf("%#x is outside the function's range", inputs[i][0])
	}
}
