package port_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/tools/port"
)

var (
	seed  = flag.Uint64("port.seed", 1, "the seed of the differential test's expressions")
	count = flag.Int("port.expressions", 750, "how many expressions the differential test makes")
)

const inputs = "0, 1, 0xffffffffffffffff, 0x8000000080008080, 0x7fffffff7fff7f7f, 0x123456789abcdef5, 0xfedcba9876543c12, 200"

// hostHarness is as much of beignet's as a test without a device needs.
const hostHarness = `#include <cassert>
#define OCL_ASSERT assert
#define MAKE_UTEST_FROM_FUNCTION(F) static int ran_##F = (F(), 0);
`

// runOnHost compiles C++ with g++ and returns what it prints.
func runOnHost(t *testing.T, source string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "utest_helper.hpp"), hostHarness)
	write(t, filepath.Join(dir, "host.cpp"), source)
	// Without -frounding-math, g++ 12 folds 0.0 - (double)n to a negation, which gives -0 for 0.
	run(t, dir, "g++", "-std=gnu++14", "-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-frounding-math",
		"-o", "host", "host.cpp")
	return run(t, dir, filepath.Join(dir, "host"))
}

func TestTheLanguageFixtureIsTrueOfCpp(t *testing.T) {
	runOnHost(t, read(t, "testdata/utests/language.cpp")+"int main() {}")
}

func TestPortedExpressionsAgreeWithGCC(t *testing.T) {
	source, bodies := expressions(*seed, *count)
	want := strings.Split(runOnHost(t, source+fmt.Sprintf(`#include <cstdio>
		int main() {
			const uint64_t inputs[] = {%s};
			for (int i = 0; i < %d; i++, puts("")) for (uint64_t in : inputs) printf("%%lx ", evaluate(i, in));
		}`, inputs, len(bodies))), "\n")

	file := filepath.Join(t.TempDir(), "expressions.cpp")
	write(t, file, source)
	dir, outcomes := portInto(t, file)
	if o := outcomes["expressions.cpp"]; o.Status != port.Ported {
		t.Fatalf("%v:\n%s", o.Status, strings.Join(o.Details, "\n"))
	}
	// The ported functions are called directly, so that no ported assertion or printf stands between the two.
	write(t, filepath.Join(dir, "main.go"), fmt.Sprintf(`package main
		import "fmt"
		func main() {
			for i := range int32(%d) {
				for _, in := range []uint64{%s} { fmt.Printf("%%x ", evaluate(i, in)) }
				fmt.Println()
			}
		}`, len(bodies), inputs))
	got := strings.Split(run(t, dir, "go", "run", "."), "\n")
	for i, body := range bodies {
		if got[i] != want[i] {
			ported := regexp.MustCompile(fmt.Sprintf(`(?s)func e%d\(.*?\n}\n`, i)).FindString(read(t, filepath.Join(dir, "expressions.go")))
			t.Errorf("%s\n%s got %s\nwant %s", body, ported, got[i], want[i])
		}
	}

	ported := filepath.Join(dir, "expressions.go")
	write(t, ported, strings.ReplaceAll(read(t, ported), " ^ ", " | "))
	if run(t, dir, "go", "run", ".") == strings.Join(want, "\n") {
		t.Error("a port with | for ^ agrees too")
	}
}
