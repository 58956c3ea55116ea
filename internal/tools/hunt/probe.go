package hunt

import (
	"context"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/utest/cl"
)

const probeOrigin = "fuzz-probe"

func init() {
	registry.RegisterSource(probeOrigin, func(string) ([]*registry.Case, error) {
		return []*registry.Case{{Name: result.GeneratedPrefix + "probe", Run: measureGroupSize}}, nil
	})
}

func measureGroupSize(c *harness.Case) {
	c.CreateKernel("kernel void probe(global int *out) { out[get_global_id(0)] = 1; }", "probe", "")
	size, err := cl.Info(cl.KernelWorkGroup{Kernel: c.Kernel(), Device: c.Session().Device}, cl.KernelWorkGroupSize)
	harness.Must(err)
	c.Checked()
	c.Attach(func(r *result.Result) { r.Benchmark = &result.Measurement{Value: float64(size), Unit: "work-items"} })
}

// probe asks the device what the kinds need to know. One whose probe fails gets no facts, and its tests will say why.
func (h *hunt) probe(ctx context.Context, w *worker.Worker) {
	h.groupSize = probeGroupSize(ctx, w, h.session.Caps)
	for _, s := range h.series {
		prober, ok := s.Kind.(fuzz.Prober)
		if !ok {
			continue
		}
		if c, err := prober.Probe(); err == nil {
			results, _ := w.Run(ctx, []*registry.Case{c}, nil)
			s.facts = lo.LastOrEmpty(lo.FirstOrEmpty(results).Notes)
		}
	}
}

// probeGroupSize returns the largest work-group of the simplest kernel. If the driver cannot say, it is the device's
// limit, and the tests will show what is wrong.
func probeGroupSize(ctx context.Context, w *worker.Worker, caps *cl.Caps) int {
	cases, err := registry.Load(registry.Origin{Kind: probeOrigin})
	if err != nil {
		return caps.MaxWorkGroupSize
	}
	results, err := w.Run(ctx, cases, nil)
	if err != nil || results[0].Benchmark == nil {
		return caps.MaxWorkGroupSize
	}
	return min(caps.MaxWorkGroupSize, int(results[0].Benchmark.Value))
}
