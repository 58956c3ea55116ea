package collective

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(describeQueries) }

func describeQueries() utest.Descriptions {
	promises := [answerCount]string{
		idAnswer:       "counts a work-group's sub-groups from 0, of which only the last may be smaller",
		laneAnswer:     "counts each sub-group's work-items from 0",
		sizeAnswer:     "is the number of work-items that report the same sub-group",
		mostAnswer:     "is the same for all work-items, is what the host is told, and no sub-group exceeds it",
		countAnswer:    "is the number of sub-groups that a work-group reports, and what the host is told",
		enqueuedAnswer: "is the number of sub-groups in a whole work-group, even in a smaller last one",
	}
	d := utest.Descriptions{}
	for answer, q := range queries {
		about := utest.About{Checks: q.name + " " + promises[answer], Rule: spec.C("table-subgroup-work-item-functions"), Kernel: utest.KernelFiles("collective/queries")}
		if answer == enqueuedAnswer {
			about.Needs = utest.NamesOf(utest.CVersion(2, 0))
		}
		d["builtin/"+q.name] = about
	}
	return d
}

func (b block) about() utest.About {
	places := lo.Ternary(b.image, "in successive rows of an image", "a sub-group apart in a buffer")
	about := utest.About{
		Checks: fmt.Sprintf("intel_sub_group_%s%s %s each work-item's components %s, at each width and at the least alignment",
			b.kernel(), b.suffix, lo.Ternary(b.writes, "stores", "loads"), places),
		Rule:   intelRule(b.extension, "read_and_write"),
		Needs:  []string{b.extension, fmt.Sprint("a sub-group size that divides ", blockGroup)},
		Kernel: utest.KernelFiles("collective/block:" + b.kernel()),
	}
	if b.image {
		about.Needs = append(about.Needs, utest.NamesOf(utest.Images)...)
	}
	return about
}

// intelRule returns a section of one of Intel's extensions. Those for a type have one section on their additions.
func intelRule(extension, functions string) spec.Rule {
	if extension != intel {
		return spec.Extension(extension, "_modifications_to_the_opencl_c_specification")
	}
	return spec.Extension(intel, "_add_a_new_section_6_13_x_sub_group_"+functions+"_functions")
}

func (fam *family) about(f function, kind cltype.Kind) utest.About {
	subject := fmt.Sprintf("%s of %v", f.name, kind)
	if fam.name == "sub_group_ballot" || fam.name == "sub_group_barrier" || f.name == "sub_group_elect" {
		subject = f.name
	}
	about := utest.About{Rule: fam.rule(), Needs: utest.NamesOf(utest.Type(kind.String()), fam.needs), Kernel: utest.GeneratedKernel("collective/frame.h")}
	if text := promise(f.name, lo.Ternary(fam.scope == inWorkGroup, "work-group", "sub-group")); text != "" {
		about.Checks = subject + " " + text + lo.Ternary(fam.divergent, ", even if only some call it", "")
	}
	return about
}

func (fam *family) rule() spec.Rule {
	if strings.HasPrefix(fam.name, "intel_") {
		return intelRule(utest.NamesOf(fam.needs)[0], "shuffle")
	}
	return spec.C(cmp.Or(map[string]string{
		"work_group":                      "work-group-functions",
		"sub_group_barrier":               "synchronization-functions",
		"sub_group_non_uniform":           "_built_in_sub_group_non_uniform_scan_and_reduction_functions",
		"sub_group_non_uniform_vote":      "_built_in_sub_group_non_uniform_vote_functions",
		"sub_group_non_uniform_broadcast": "sub-group-ballot-functions",
		"sub_group_ballot":                "sub-group-ballot-functions",
		"sub_group_clustered":             "sub-group-clustered-reduction-functions",
		"sub_group_rotate":                "sub-group-rotate-functions",
		"sub_group_shuffle":               "_built_in_sub_group_general_purpose_shuffle_functions",
		"sub_group_shuffle_relative":      "_built_in_sub_group_relative_shuffle_functions",
	}[fam.name], "sub-group-functions"))
}

// promise words what a function gives. team is "sub-group" or "work-group".
func promise(name, team string) string {
	for _, fold := range []struct{ word, over string }{
		{"_clustered_reduce_", "each cluster of 2 or 8 work-items"},
		{"_reduce_", "the " + team},
		{"_scan_inclusive_", "this and earlier work-items of the " + team},
		{"_scan_exclusive_", "the earlier work-items of the " + team},
	} {
		if _, operator, ok := strings.Cut(name, fold.word); ok {
			result := map[string]string{"add": "sum", "mul": "product", "min": "minimum", "max": "maximum"}[operator]
			if result == "" && !strings.HasPrefix(operator, "logical_") {
				result = "bitwise " + operator
			}
			return fmt.Sprintf("is the %s over %s", cmp.Or(result, strings.ReplaceAll(operator, "_", " ")), fold.over)
		}
	}
	_, short, _ := strings.Cut(name, "_group_")
	return strings.ReplaceAll(cmp.Or(promises()[name], promises()[strings.TrimPrefix(short, "non_uniform_")]), "TEAM", team)
}

// promises has the functions that are no fold, by their names, or by what follows sub_group_ or work_group_.
var promises = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"all":              "is true if the predicate holds throughout the TEAM",
		"any":              "is true if the predicate holds somewhere in the TEAM",
		"all_equal":        "is true if the value is the same throughout the TEAM",
		"elect":            "is true in just the first work-item that calls it",
		"broadcast":        "gives the whole TEAM the value of the work-item that it names",
		"broadcast_first":  "gives the value of the first work-item that calls it",
		"barrier":          "lets a sub-group's work-items exchange values through local and global memory",
		"shuffle":          "gives the value of the work-item that its index names",
		"shuffle_xor":      "gives the value of the work-item whose id differs by the mask",
		"shuffle_up":       "gives the value of the work-item that is delta before it",
		"shuffle_down":     "gives the value of the work-item that is delta after it",
		"rotate":           "gives the value of the work-item that is delta after it, around the sub-group",
		"clustered_rotate": "gives the value of the work-item that is delta after it, around its cluster of 2 or 8",

		"intel_sub_group_shuffle_up":   "gives the value that is delta work-items before, running on into the previous operand",
		"intel_sub_group_shuffle_down": "gives the value that is delta work-items after, running on into the next operand",

		"ballot":                "sets the bit of each work-item whose predicate is not zero",
		"inverse_ballot":        "is true if the work-item's own bit is set",
		"ballot_bit_extract":    "is true if the bit that it names is set",
		"ballot_bit_count":      "counts the bits that are set, of those that stand for the sub-group",
		"ballot_inclusive_scan": "counts the bits that are set, up to and with the work-item's own",
		"ballot_exclusive_scan": "counts the bits that are set below the work-item's own",
		"ballot_find_lsb":       "gives the lowest bit that is set, of those that stand for the sub-group",
		"ballot_find_msb":       "gives the highest bit that is set, of those that stand for the sub-group",
		"eq_mask":               "sets just the work-item's own bit",
		"ge_mask":               "sets the sub-group's bits from the work-item's own up",
		"gt_mask":               "sets the sub-group's bits above the work-item's own",
		"le_mask":               "sets the bits up to and with the work-item's own",
		"lt_mask":               "sets the bits below the work-item's own",
	}
})
