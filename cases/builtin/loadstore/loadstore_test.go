package loadstore

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

func TestWrongLoadsAndStoresFail(t *testing.T) {
	plant.Check(t, map[string]plant.Fault{
		"the address is aligned": {
			Case: "builtin/vload/short", Part: "2", Says: "vload2 at a global pointer + 1",
			Bug: plant.Define("vload2(i, p) vload4(0, p - shift % 2 + 2 * (i)).xy"),
		},
		"three lanes are written as four": {
			Case: "builtin/vstore/int", Part: "3", Says: "no call should write there",
			Bug: plant.Define("vstore3(v, i, p) vstore4((v).xyzz, 0, p + 3 * (i))"),
		},
		"a double is rounded twice": {
			Case: "builtin/vstorea_half/double", Part: "2", Says: "vstorea_half2_rte at a global pointer",
			Bug: plant.Define("vstorea_half2_rte(v, i, p) vstorea_half2(convert_float2(v), i, p)"),
		},
	})
}

func init() {
	plant.Register("three_lanes_read_as_four", "builtin/vload/end_of_buffer", plant.Define(
		"vload3(i, p) ((void)((volatile global char *)memory)[(3 * i + shift + 3) * sizeof *(p)], vload4(0, p + 3 * (i)).xyz)"))
}

func TestALoadPastTheEndCrashes(t *testing.T) {
	out, _ := exec.Command("utest_run", "three_lanes_read_as_four").CombinedOutput()
	if !strings.Contains(string(out), "[CRASHED]") {
		t.Errorf("%s", out)
	}
}
