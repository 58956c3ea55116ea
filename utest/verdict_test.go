package utest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// An expectedVerdict is a case's body with the verdict that it should get.
type expectedVerdict struct {
	body  func(*utest.T)
	want  result.Status
	says  string
	setup harness.Setup
}

// run runs the body on the driver, with files beside its kernels, and returns the folder of --dump too.
func (c expectedVerdict) run(t *testing.T, files fstest.MapFS) (result.Result, string) {
	t.Helper()
	dump := t.TempDir()
	d := pocl.Device(t)
	session := harness.NewSession(d.Handle(), d.Caps, files, harness.Options{Seed: 1, DumpDir: dump})
	defer session.Close()
	r := session.Run("expectedVerdict", func(s *harness.Case) { c.body((*utest.T)(s)) }, c.setup).Result
	if r.Status != c.want || !strings.Contains(r.Message, c.says) {
		t.Errorf("got %v: %s\nwant %v: %s", r.Status, r.Message, c.want, c.says)
	}
	return r, dump
}

func TestManyFailuresDoNotHideOneOfAnotherKind(t *testing.T) {
	expectedVerdict{want: result.Fail, says: "CL_INVALID_VALUE", body: func(t *utest.T) {
		for i := range 20 {
			utest.Equal(t, "n", i, -1)
		}
		utest.Call(t, cl.InvalidValue)
	}}.run(t, nil)
}

func checkVerdicts(t *testing.T, files fstest.MapFS, verdicts map[string]expectedVerdict) {
	for name, c := range verdicts {
		t.Run(name, func(t *testing.T) { c.run(t, files) })
	}
}

// runCase stands for utest_run in the examples. It leaves out the failures' lines, which move.
func runCase(name string) {
	d := lo.Must(pocl.Find())
	session := harness.NewSession(d.Handle(), d.Caps, os.DirFS("testdata/kernels"), harness.Options{Seed: 1})
	defer session.Close()
	r := session.Run(name, registry.Lookup(name).Run, harness.Setup{})
	fmt.Printf("%s: %s\n", name, r.Status)
	for _, f := range r.Failures {
		f.At = ""
		fmt.Println(f)
	}
	fmt.Println(strings.Join(r.Remarks(), "\n"))
}
