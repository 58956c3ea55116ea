package cases_test

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
)

func TestMadEnableExcusesOnlyAFusedProduct(t *testing.T) {
	const option, combination = "-cl-mad-enable", "language/combination/float"
	replace := func(pairs ...string) plant.Bug { return plant.Rewrite(strings.NewReplacer(pairs...).Replace) }
	fused := replace("x * y + z", "fma(x, y, z)", "x * y - y * x", "fma(x, y, -(y * x))", "x * y + x * z", "fma(x, y, x * z)")
	for _, c := range []struct {
		name, options string
		bug           plant.Bug
		want          result.Status
	}{
		{combination, "", fused, result.Fail},
		{combination, option, fused, result.Pass},
		{combination, option, replace("x * 3 * 7", "x * 21"), result.Fail},
		{"compiler_mandelbrot", option, nil, result.Skip},
	} {
		s := pocl.Session(t, kernels.FS)
		s.BuildOptions = c.options
		if r := plant.Run(s, c.name, c.bug); r.Status != c.want {
			t.Errorf("%s under %q: got %v, want %v: %s", c.name, c.options, r.Status, c.want, r.Message)
		}
	}
}
