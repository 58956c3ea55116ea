package loadstore

import (
	"testing"

	"github.com/oclutest/oclutest/cases/internal/plant"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

func TestWrongLoadsFail(t *testing.T) {
	const fourLanes = "#undef vload3\n#define vload3(i, p) ((void)((volatile global char *)memory)[(3 * i + shift + 3) * sizeof *(p)], vload4(0, p + 3 * (i)).xyz)"
	plant.Try(t, "loadstore/vload.cl", []plant.Fault{
		{Name: "none", Case: "builtin/vload/short", Output: `SUCCESS`},
		{
			Name: "the address is aligned", Code: "#undef vload2\n#define vload2(i, p) vload4(0, p - shift % 2 + 2 * (i)).xy",
			Case: "builtin/vload/short", Output: `FAILED.*\[2\].*vload2 at a global pointer \+ 1`,
		},
		{Name: "three lanes are read as four", Code: fourLanes, Case: "builtin/vload/end_of_buffer", Output: `CRASHED`},
	}...)
}

func TestWrongStoresFail(t *testing.T) {
	plant.Try(t, "loadstore/vstore.cl", plant.Fault{
		Name: "three lanes are written as four", Code: "#undef vstore3\n#define vstore3(v, i, p) vstore4((v).xyzz, 0, p + 3 * (i))",
		Case: "builtin/vstore/int", Output: `FAILED.*\[3\].*no call should write there`,
	})
	plant.Try(t, "loadstore/vstore_half.cl", plant.Fault{
		Name: "a double is rounded twice", Code: "#undef vstorea_half2_rte\n#define vstorea_half2_rte(v, i, p) vstorea_half2(convert_float2(v), i, p)",
		Case: "builtin/vstorea_half/double", Output: `FAILED.*\[2\].*vstorea_half2_rte at a global pointer`,
	})
}
