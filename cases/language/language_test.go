package language

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/oclutest/oclutest/cases/compiler"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

// A fault is an edit of a kernel file that does what a wrong compiler would.
type fault struct{ file, old, new string }

// defining redefines a word in every kernel.
func defining(macro string) fault {
	name, _, _ := strings.Cut(strings.Fields(macro)[0], "(")
	return fault{"language/shapes.cl", "#define ID ", "#undef " + name + "\n#define " + macro + "\n#define ID "}
}

var planted = map[string]fault{
	"language/barrier/in_loop":           defining("barrier(flags)"),
	"language/random/barrier/00":         defining("barrier(flags)"),
	"language/random/control_flow/00":    defining("continue break"),
	"language/layout/packed":             defining("packed unused"),
	"language/combination/float":         defining("fma(x, y, z) ((x) * (y) + (z))"),
	"language/aliasing/load_after_store": {"language/aliasing.cl", "uint *p,", "uint *restrict p,"},
	"language/async_copy/strided/int":    {"language/async_copy.cl", "from, COUNT, SCATTER,", "from, COUNT, 1,"},
	"language/conversion/ulong/float":    {"language/conversion.cl", "= in[ID];", "= (double)in[ID];"},
	"compiler_unstructured_branch1":      {"compiler/control_flow.cl", "goto second;\nfirst:", "goto first;\nfirst:"},
	"compiler_fdiv2rcp":                  {"compiler/floats.cl", "3.0f / x", "3.000002f / x"},
}

func run(t *testing.T, name, want string, args ...string) {
	t.Helper()
	out, _ := exec.Command("utest_run", append(args, "-j", "1", "--baseline", "none", name)...).CombinedOutput()
	if !strings.Contains(string(out), name+"()    ["+want+"]") || strings.Contains(string(out), "CL_BUILD_PROGRAM_FAILURE") {
		t.Errorf("want %s from a program that builds, got:\n%s", want, out)
	}
}

func TestEachKindOfCaseNoticesAPlantedFault(t *testing.T) {
	for name, f := range planted {
		t.Run(name, func(t *testing.T) {
			text, err := fs.ReadFile(kernels.FS, f.file)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			path := filepath.Join(dir, f.file)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(string(text), f.old, f.new)), 0o666); err != nil {
				t.Fatal(err)
			}
			run(t, name, "SUCCESS")
			run(t, name, "FAILED", "--kernels", dir)
		})
	}
}

func TestALayoutMayHaveMorePaddingButNotLess(t *testing.T) {
	plain := structOf(scalar(cltype.Char), vector(cltype.Int, 3), array(2, scalar(cltype.Short)))
	for _, c := range []struct {
		s       shape
		size    int
		offsets []int
		problem string
	}{
		{plain, 48, []int{0, 16, 32, 34}, ""},
		{plain, 64, []int{0, 32, 50, 52}, ""},
		{plain, 48, []int{0, 4, 32, 34}, ".b is not aligned"},
		{plain, 32, []int{0, 16, 28, 30}, ".c[0] does not come after"},
		{plain, 48, []int{0, 16, 32, 36}, ".c[1] has padding"},
		{plain, 36, []int{0, 16, 32, 34}, "the size"},
		{packed(plain), 21, []int{0, 1, 17, 19}, ""},
		{packed(plain), 24, []int{0, 1, 17, 19}, "the size"},
	} {
		if got := c.s.judge(c.size, c.offsets); !strings.HasPrefix(got, c.problem) || (got == "") != (c.problem == "") {
			t.Errorf("%s, %d bytes, at %v: got %q, want %q", c.s.specifier, c.size, c.offsets, got, c.problem)
		}
	}
}

func TestSelectorsFollowTheSpecification(t *testing.T) {
	for _, c := range []struct {
		width    int
		selector string
		want     []int
	}{
		{4, "wzyx", []int{3, 2, 1, 0}}, {8, "even.hi", []int{4, 6}}, {8, "odd.lo", []int{1, 3}},
		{3, "even", []int{0, 2}}, {16, "SaF", []int{10, 15}},
	} {
		if got := selected(c.width, c.selector); !slices.Equal(got, c.want) {
			t.Errorf("width %d, .%s: got %v, want %v", c.width, c.selector, got, c.want)
		}
	}
}
