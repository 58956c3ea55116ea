package repro_test

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/layer"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

//go:embed testdata/kernels
var kernels embed.FS

func TestMain(m *testing.M) { clitest.Main(m, lo.Must(fs.Sub(kernels, "testdata"))) }

func TestScripts(t *testing.T) {
	clitest.Run(t, "testdata/script", "CHECK="+lo.Must(filepath.Abs("testdata/check.sh")), "WRONG="+layer.Build(t, "wrong.c"))
}

func init() {
	utest.Register("halve", utest.Unary(func(x float32) float32 { return x / 2 }, "planted:halve"), utest.Within(utest.ULP(3)),
		utest.Checks("halving is exact", spec.Rule{}))
	utest.Register("subtract", utest.Binary(func(x, y int64) int64 { return x - y }, "planted:subtract"))
	utest.Register("group", utest.PerWorkItem(func(w utest.WorkItem) int32 { return int32(w.GroupID[0]) }, "planted:group_of",
		utest.Launch{Global: utest.Range{8}, Local: utest.Range{4}}, utest.Launch{Global: utest.Range{8}, Local: utest.Range{2}}))

	floor := builtin.Overload{Kind: cltype.Float, Forms: func(d check.Arithmetic) []*builtin.Form {
		f := builtin.LookupMath("floor").Form(d, cltype.Float)
		f.Spellings[0].Code = "r = floor($0); if (BUG) r = trunc($0);"
		return []*builtin.Form{f}
	}}
	planted := &builtin.Function{Overloads: []builtin.Overload{floor}}
	utest.Register("floor", func(t *utest.T) { planted.Check(t, floor) })

	// The first launch is the wrong one, and only the second's result is checked.
	utest.Register("chain", func(t *utest.T) {
		total := count(t, 2, 3)
		utest.CheckBuffer(t, "total", total, []int32{15})
	})
	utest.Register("overwritten", func(t *utest.T) {
		total := count(t, 3)
		utest.WriteBuffer(t, total, []int32{0})
		utest.CheckBuffer(t, "total", total, []int32{13})
	})
	utest.Register("passing_folder", func(t *utest.T) {
		folder := utest.Must(os.MkdirTemp("", "headers"))
		defer os.RemoveAll(folder)
		utest.Call(t, os.WriteFile(folder+"/k.h", []byte("#error planted"), 0o600))
		utest.CreateKernelFromSource(t, "#include \"k.h\"\nkernel void k(void) {}", "k", "-I "+folder)
	})
	utest.Register("query", func(t *utest.T) {
		utest.Equal(t, "the platform's name", utest.Must(cl.Info(t.Platform(), cl.PlatformName)), "")
	})
}

func count(t *utest.T, steps ...int32) *utest.Buffer[int32] {
	utest.CreateKernelFromFile(t, "planted", "count")
	total := utest.CreateBufferFrom(t, cl.MemReadWrite, []int32{10})
	for _, step := range steps {
		utest.SetArgs(t, total, step)
		utest.NDRange(t, utest.Range{1}, nil)
	}
	return total
}
