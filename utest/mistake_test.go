package utest_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const mistakeKernels = `
typedef struct { int a; float b; } pair;
kernel void scale(global float *data, uint n) { data[get_global_id(0)] *= n; }
kernel void mixed(global pair *p, constant uint4 *v, local float *l, float4 f, read_only image2d_t i, sampler_t s, global half *h) {}
kernel void low_byte(global const uchar *x, global uint *out) { if (get_global_id(0) == 0) *out = *x; }
kernel void place(global int *out) { out[get_global_id(0)] = get_local_id(0); }
`

// sets returns a case that gives one argument to a kernel, and launches nothing.
func sets(kernel string, index int, value func(*utest.T) any) func(*utest.T) {
	return func(t *utest.T) {
		utest.CreateKernelFromFile(t, "mistakes", kernel)
		utest.SetArg(t, index, value(t))
		utest.Assert(t, true)
	}
}

func bufferOf[E any](t *utest.T) any { return utest.CreateBuffer[E](t, cl.MemReadWrite, 16) }

func just(value any) func(*utest.T) any { return func(*utest.T) any { return value } }

func places(local utest.Range) func(*utest.T) {
	return func(t *utest.T) {
		want := make([]int32, 66)
		for i := range want {
			want[i] = int32(i % 11)
		}
		utest.CreateKernelFromFile(t, "mistakes", "place")
		out := utest.CreateOutput(t, want)
		utest.SetArgs(t, out)
		utest.NDRange(t, utest.Range{len(want)}, local)
		utest.CheckBuffer(t, "out", out, want)
	}
}

// registered returns the body of a case with options.
func registered[B utest.Case | func(*utest.T)](name string, body B, options ...utest.Option) func(*utest.T) {
	if registry.Lookup(name) == nil {
		utest.Register(name, body, options...)
	}
	return func(t *utest.T) { registry.Lookup(name).Run((*harness.Case)(t)) }
}

func TestEachMistakeOfAnAuthorIsExplained(t *testing.T) {
	files := fstest.MapFS{"mistakes.cl": {Data: []byte(mistakeKernels)}}
	session := harness.NewSession(pocl.Device(t).Handle(), pocl.Device(t).Caps, files, harness.Options{Seed: 1, Warnings: true})
	defer session.Close()
	passes := func(t *utest.T) { utest.Assert(t, true) }
	for name, c := range map[string]struct {
		body             func(*utest.T)
		status           result.Status
		message, warning string // patterns
	}{
		"int32 buffers for a float *": {
			body: sets("scale", 0, bufferOf[int32]), status: result.Pass,
			warning: `argument 0 of kernel scale is a buffer of int32, and "global float \*data" takes a buffer of float32`,
		},
		"a float32 for a uint": {
			body: sets("scale", 1, just(float32(2))), status: result.Pass,
			warning: `argument 1 of kernel scale is one float32, and "uint n" takes one uint32`,
		},
		"a uint64 for a buffer": {
			body: sets("scale", 0, just(uint64(0))), status: result.Pass,
			warning: `argument 0 of kernel scale is one uint64, and "global float \*data" takes a buffer of float32`,
		},
		"a uint16 reference for a uint kernel": {
			body: registered("mistake/narrow", utest.Unary(func(x uint8) uint16 { return uint16(x) }, "mistakes:low_byte")), status: result.Fail,
			warning: `argument 1 of kernel low_byte is a buffer of uint16, and "global uint \*out" takes a buffer of uint32`,
		},
		"a buffer for local memory": {
			body: sets("mixed", 2, bufferOf[float32]), status: result.Fail,
			warning: `is a buffer of float32, and "local float \*l" takes local memory`,
		},
		"a scalar for a vector": {
			body: sets("mixed", 3, just(float32(1))), status: result.Fail,
			warning: `is one float32, and "float4 f" takes 4 lanes of float32`,
		},
		"a local size beyond any limit": {
			body: places(utest.Range{1 << 20}), status: result.Skip, message: `1048576.* 4096`,
			warning: `the local size \[1048576\] is larger than the global size \[66\]`,
		},
		"a misspelt kernel": {
			body: sets("scael", 0, just(nil)), status: result.Fail,
			message: `mistake_test.go:\d+: kernel scael: clCreateKernel: CL_INVALID_KERNEL_NAME\n  the call: .*"scael"\)\n  the program has scale, \w+, \w+, \w+$`,
		},
		"no local size": {
			body: places(nil), status: result.Fail,
			warning: `kernel place calls get_local_id, and the launch leaves the local size to the driver, ` +
				`which for the global size \[66\] chooses \[(1|2|3|6|22|33|66)\]`,
		},
		"Within on a free-form case": {
			body: registered("mistake/within", passes, utest.Within(utest.ULP(1))), status: result.Pass,
			warning: `Within does nothing for a free-form case; give the tolerance to Compare`,
		},
		"Where on a free-form case": {
			body: registered("mistake/where", passes, utest.Where1(func(int32) bool { return true })), status: result.Pass,
			warning: `Where does nothing for a free-form case`,
		},
		"no mistake in a launch": {body: places(utest.Range{11}), status: result.Pass},
		"no mistake in the arguments": {status: result.Pass, body: func(t *utest.T) {
			utest.CreateKernelFromFile(t, "mistakes", "mixed")
			desc := cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 2, Height: 2}
			image := utest.CreateImage[uint32](t, cl.MemReadOnly, cl.Format{Order: cl.RGBA, Type: cl.UnormInt8}, desc)
			sampler := utest.CreateSampler(t, false, cl.AddressNone, cl.FilterNearest)
			utest.SetArgs(t, bufferOf[byte](t), bufferOf[int32](t), utest.Local[float32](4), [4]float32{}, image, sampler, bufferOf[uint16](t))
			utest.SetArg(t, 0, utest.Null)
			utest.Assert(t, true)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := session.Run(name, func(state *harness.Case) { c.body((*utest.T)(state)) }, harness.Setup{}).Result
			if r.Status != c.status || !regexp.MustCompile(c.message).MatchString(r.Message) {
				t.Errorf("got %v: %s\nwant %v: %s", r.Status, r.Message, c.status, c.message)
			}
			want := `^$`
			if c.warning != "" {
				want = `^utest/mistake_test.go:\d+: .*` + c.warning + `.*$`
			}
			if got := strings.Join(r.Warnings, "\n"); !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got the warnings %q, want %s", got, want)
			}
		})
	}
}

func TestWithoutWarningsAProgramIsBuiltOnce(t *testing.T) {
	files := fstest.MapFS{"mistakes.cl": {Data: []byte(mistakeKernels)}}
	for warnings, want := range map[bool]int{false: 1, true: 2} {
		session := harness.NewSession(pocl.Device(t).Handle(), pocl.Device(t).Caps, files, harness.Options{Warnings: warnings})
		builds := &buildCounter{}
		session.Observer = builds
		for range 2 {
			session.Run("", func(c *harness.Case) { sets("scale", 0, bufferOf[int32])((*utest.T)(c)) }, harness.Setup{})
		}
		session.Close()
		if builds.n != want {
			t.Errorf("with warnings %v, two cases make %d builds, want %d", warnings, builds.n, want)
		}
	}
}

type buildCounter struct{ n int }

func (*buildCounter) End()                  {}
func (*buildCounter) Failed(result.Failure) {}
func (*buildCounter) Warned(string)         {}
func (*buildCounter) Offline(bool)          {}

func (b *buildCounter) Begin(a harness.Activity) {
	if a.Call == "clBuildProgram" {
		b.n++
	}
}
