package basic

import "github.com/oclutest/oclutest/utest"

func init() {
	type size = utest.Range
	utest.Register("get_num_groups", utest.PerWorkItem(numGroupsCPU, "get_num_groups:get_num_groups_of_item",
		utest.Launch{Global: size{12}, Local: size{4}},
		utest.Launch{Global: size{12, 10}, Local: size{4, 2}},
		utest.Launch{Global: size{4, 4, 4}, Local: size{1, 1, 1}},
		utest.Launch{Global: size{4, 4, 4}, Local: size{2, 2, 2}},
		utest.Launch{Global: size{4, 4, 4}, Local: size{4, 4, 4}},
		utest.Launch{Global: size{4, 4, 4}, Local: size{4, 2, 1}},
	))
}

// A dimension that the launch does not use has both sizes 1, and so one group.
func numGroupsCPU(w utest.WorkItem) (groups [3]int32) {
	for d := range groups {
		groups[d] = int32(w.GlobalSize[d] / w.LocalSize[d])
	}
	return groups
}
