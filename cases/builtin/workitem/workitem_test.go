package workitem

import (
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/plant"
)

func TestWrongFunctionsFail(t *testing.T) {
	groupFromGlobalID := plant.Define("get_group_id(d) (get_global_id(d) / get_local_size(d))")
	plant.Check(t, map[string]plant.Fault{
		"the offset moves the groups": {Case: "builtin/get_group_id/offset", Says: "get_group_id(0), launch 21in3+1", Bug: groupFromGlobalID},
		"so does it in a chosen size": {Case: "builtin/get_local_size/chosen_by_driver", Says: "GroupID", Bug: groupFromGlobalID},
		"the index is narrowed": {
			Case: "builtin/get_local_id/index_3_or_more", Says: "[uniform]…get_local_id(256)",
			Bug: plant.Define("get_local_id(d) get_local_id((uchar)(d))"),
		},
		"ids have 32 bits": {
			Case: "builtin/get_global_id/offset_32_bits", Says: "never written",
			Bug: plant.Define("get_global_id(d) ((size_t)(uint)get_global_id(d))"),
		},
	})
}
