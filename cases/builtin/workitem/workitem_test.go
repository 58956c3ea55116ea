package workitem

import (
	"testing"

	"github.com/oclutest/oclutest/cases/internal/plant"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

func TestWrongFunctionsFail(t *testing.T) {
	const groupFromGlobalID = "#define get_group_id(d) (get_global_id(d) / get_local_size(d))"
	plant.Try(t, "workitem/query.cl", []plant.Fault{
		{Name: "none", Case: "builtin/get_group_id/offset", Output: `SUCCESS`},
		{Name: "the offset moves the groups", Code: groupFromGlobalID, Case: "builtin/get_group_id/offset", Output: `FAILED.*get_group_id\(0\), launch 21in3\+1`},
		{Name: "so does it in a chosen size", Code: groupFromGlobalID, Case: "builtin/get_local_size/chosen_by_driver", Output: `FAILED.*GroupID`},
		{
			Name: "the index is narrowed", Code: "#define get_local_id(d) get_local_id((uchar)(d))",
			Case: "builtin/get_local_id/index_3_or_more", Output: `FAILED.*\[uniform\].*get_local_id\(256\)`,
		},
		{
			Name: "ids have 32 bits", Code: "#define get_global_id(d) ((size_t)(uint)get_global_id(d))",
			Case: "builtin/get_global_id/offset_32_bits", Output: `FAILED.*never written`,
		},
	}...)
}
