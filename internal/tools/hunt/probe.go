package hunt

import (
	"context"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/worker"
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
