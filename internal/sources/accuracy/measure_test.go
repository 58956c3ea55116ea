package accuracy

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest/cl"
)

func runChunk(s *harness.Session, j Measurement, chunk int, setup harness.Setup) result.Result {
	c := j.chunkCase(chunk)
	s.ReleasePrograms()
	return s.Run(c.Name, c.Run, setup).Result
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
	measurement := Measurement{Function: "sqrt", Kind: cltype.Float, Widths: []int{1, 3}, Stride: 1}
	r := runChunk(pocl.Session(t, nil), measurement, input/measurement.batchSize()/batchesPerChunk, harness.Setup{Watch: plant.Prelude(wrongAtOneInput)})
	if !slices.Equal(r.Parts, []string{"3"}) || !strings.Contains(r.Message, "1 of 67108864 values are wrong") {
		t.Fatalf("%s, in parts %v: %s", r.Status, r.Parts, r.Message)
	}
	if sound, wrong := r.Accuracy[0], r.Accuracy[1]; sound.Failures != 0 || wrong.Worst.Input != "0x1.234568p+05" || wrong.Worst.ULP < 3.5 {
		t.Errorf("%v\n%v", sound, wrong)
	}
}

func TestAKernelThatNeverRunsFails(t *testing.T) {
	measurement := Measurement{Function: "exp", Kind: cltype.Float, Widths: []int{1}, Stride: 1 << 18}
	s := pocl.Session(t, nil)
	if r := runChunk(s, measurement, 0, harness.Setup{}); r.Status != result.Pass {
		t.Fatal(r.Message)
	}
	// The buffers are kept, and hold the right results.
	if r := runChunk(s, measurement, 0, harness.Setup{Fault: harness.Fault{Kind: harness.DropLaunches}}); !strings.Contains(r.Message, "never written") {
		t.Errorf("%s: %s", r.Status, r.Message)
	}
}

func TestReadingIntoPinnedMemoryGivesWhatMappingGives(t *testing.T) {
	for _, measurement := range []Measurement{
		{Function: "exp", Kind: cltype.Float, Widths: []int{1}, Stride: 1009},
		{Function: "ldexp", Kind: cltype.Double, Widths: []int{1, 3}, Samples: 30000},
	} {
		results := lo.Map([]cl.DeviceKind{cl.DeviceTypeCPU, cl.DeviceTypeGPU}, func(kind cl.DeviceKind, _ int) []result.Accuracy {
			s := pocl.Session(t, nil)
			s.Caps.Kind = kind
			return runChunk(s, measurement, 0, harness.Setup{}).Accuracy
		})
		if diff := cmp.Diff(results[0], results[1]); diff != "" || len(results[0]) == 0 || results[0][0].Inputs != measurement.inputs() {
			t.Errorf("%v: %v\n%s", measurement, results[0], diff)
		}
	}
}

func TestChunksHoldEveryInputOnce(t *testing.T) {
	for _, measurement := range []Measurement{
		{Kind: cltype.Float, Stride: 1}, {Kind: cltype.Float, Stride: 7}, {Kind: cltype.Float, Stride: 1<<32 - 1},
		{Kind: cltype.Half, Stride: 1}, {Kind: cltype.Half, Stride: 1 << 20}, {Kind: cltype.Double, Samples: 5_000_001},
	} {
		var next uint64
		for chunk := range measurement.chunks() {
			for _, b := range measurement.batchesOf(chunk) {
				if b.first != next || b.size <= 0 || b.size > measurement.capacity() {
					t.Fatalf("%v: the batch %+v follows input %d", measurement, b, next)
				}
				next += uint64(b.size)
			}
		}
		if stride := uint64(measurement.Stride); stride == 0 && next != measurement.Samples ||
			stride != 0 && ((next-1)*stride > measurement.Kind.Mask() || next*stride <= measurement.Kind.Mask()) {
			t.Errorf("%v has %d inputs", measurement, next)
		}
	}
}

func TestSamplesAreDefinedAndBeginWithTheEdges(t *testing.T) {
	s := Measurement{Function: "half_sin", Kind: cltype.Float, Samples: 1000}.on(check.Arithmetic{})
	inputs := make([]input, s.Samples)
	s.generate(inputs, 0, new(harness.Session).Rand("test"))
	for _, edge := range cltype.Edges(s.Kind) {
		if in := (input{edge}); s.judges(&in) && !slices.Contains(inputs, in) {
			t.Errorf("%#x is not among the inputs", edge)
		}
	}
	if i := slices.IndexFunc(inputs, func(in input) bool { return !s.judges(&in) }); i >= 0 {
		t.Errorf("%#x is outside the function's range", inputs[i][0])
	}
}

func TestBoundsFollowTheBuildOptions(t *testing.T) {
	const relaxed, rounded = "-cl-fast-relaxed-math", "-cl-fp32-correctly-rounded-divide-sqrt"
	for _, c := range []struct {
		function, options string
		planted           string // in place of the function; exact(x) is correctly rounded, or very nearly
		want              result.Status
	}{
		{"asin", "", "as_float(as_int(exact(x)) + 4000)", result.Fail},
		{"asin", relaxed, "as_float(as_int(exact(x)) + 2000)", result.Pass},
		{"asin", relaxed, "as_float(as_int(exact(x)) + 4200)", result.Fail},
		{"sin", relaxed, "fabs(x) < 3.2f ? exact(x) + 0x1p-12f : 5", result.Pass},
		{"sin", relaxed, "exact(x) + 0x1p-10f", result.Fail},
		{"sqrt", "", "x > 1 && x < 9 ? as_float(as_int(exact(x)) + 1) : exact(x)", result.Pass},
		{"sqrt", rounded, "exact(x)", result.Pass},
		{"sqrt", rounded, "x > 1 && x < 9 ? as_float(as_int(exact(x)) + 1) : exact(x)", result.Fail},
	} {
		d := pocl.Device(t)
		s := harness.NewSession(d.Handle(), d.Caps, nil, harness.Options{Seed: 1, BuildOptions: c.options})
		bug := plant.Prelude(fmt.Sprintf("float exact(float x) { return %[1]s((double)x); }\nfloat planted(float x) { return %[2]s; }\n"+
			"#undef %[1]s\n#define %[1]s planted", c.function, c.planted))
		m := Measurement{Function: c.function, Kind: cltype.Float, Widths: []int{1}, Stride: 1<<19 + 1}
		if r := runChunk(s, m, 0, harness.Setup{Watch: bug}); r.Status != c.want || len(r.Accuracy) == 0 {
			t.Errorf("%s as %s, under %q: %s, want %s: %s", c.function, c.planted, c.options, r.Status, c.want, r.Message)
		}
		s.Close()
	}
}

func TestWhatTheBuildOptionsMayViolateDoesNotFail(t *testing.T) {
	const finite, fast = "-cl-finite-math-only", "-cl-fast-relaxed-math -cl-std=CL2.0"
	for _, c := range []struct {
		options  string
		x, got   float32
		want     outcome
		measured bool
	}{
		{"", 0, 7, wrong, true},
		{fast, 0, 7, unadvised, false},
		{fast, 4, 7, wrong, true},
		{finite, 0, 7, unadvised, false},
		{finite, 4, 7, right, true},
	} {
		s := Measurement{Function: "sqrt", Kind: cltype.Float}.on(check.ArithmeticOf(&cl.Caps{}, c.options))
		in := input{uint64(math.Float32bits(c.x))}
		want := s.form.Want(s.operands(&in), 0)
		if ulp, got := s.verdict(&in, &want, uint64(math.Float32bits(c.got))); got != c.want || ulp > 0 != c.measured {
			t.Errorf("%+v: got the outcome %v, and %v ulp", c, got, ulp)
		}
	}
}
