package workitem

import (
	"fmt"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	d := utest.Descriptions{
		"builtin/get_local_size/chosen_by_driver": {
			Checks: "a local size that the driver chooses divides the range, and the ids and the number of groups agree with it",
			Kernel: utest.KernelFiles("workitem/query:grouping"),
		},
	}
	for _, f := range functions {
		family := "builtin/" + f.name
		d[family] = utest.About{Rule: spec.C("work-item-functions")}
		if indexed(f) && !f.since20 {
			d[family+"/index_in_loop"] = utest.About{Checks: f.name + " is right where a loop gives its dimension"}
		}
		for _, r := range rules {
			if r.applies == nil || r.applies(f) {
				d[family+"/"+r.name] = r.about(f)
			}
		}
	}
	return d
}

func (r rule) about(f function) utest.About {
	promises := map[string]string{
		"range":            "is right for every work-item, in one, two and three dimensions",
		"offset":           "is right as the global offset changes from launch to launch",
		"offset_31_bits":   "is right where the ids pass 2^31",
		"offset_32_bits":   "is right where the ids pass 2^32",
		"unused_dimension": fmt.Sprintf("is %d for a dimension that the launch does not use", f.beyond),
		"index_3_or_more":  fmt.Sprintf("is %d for a dimension of 3 or more", f.beyond),
		"non_uniform":      "is right where the local size does not divide the range",
	}
	about := utest.About{Checks: f.name + " " + promises[r.name], Kernel: utest.KernelFiles("workitem/query:query")}
	if r.indices(1)[0] >= 3 {
		about.Kernel = utest.KernelFiles("workitem/query:query_beyond")
	}
	if f.since20 || r.since20 {
		about.Needs = utest.NamesOf(utest.CVersion(2, 0))
	}
	if r.since20 {
		about.Needs = append(about.Needs, "non-uniform work-groups")
	}
	return about
}
