package collective

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// The names of beignet's tests. Each selects the case that checks its function and type.
func init() {
	for name, function := range map[string]string{
		"builtin_max_sub_group_size":      "get_max_sub_group_size",
		"builtin_num_sub_groups":          "get_num_sub_groups",
		"builtin_sub_group_id":            "get_sub_group_id",
		"builtin_sub_group_size":          "get_sub_group_size",
		"compiler_get_max_sub_group_size": "get_max_sub_group_size",
		"compiler_get_sub_group_local_id": "get_sub_group_local_id",
	} {
		utest.Alias(name, []string{"builtin/" + function + "/range"})
	}
	for _, shuffle := range []string{"shuffle", "shuffle_down", "shuffle_up", "shuffle_xor"} {
		file := "compiler_sub_group_" + shuffle
		aliasTypes(file, file, "intel_sub_group_"+shuffle, cltype.Int, cltype.Short)
	}
	aliasCollectives("compiler_workgroup", "work_group")
	aliasCollectives("compiler_subgroup", "sub_group", cltype.Half, cltype.Short, cltype.Ushort)
	for _, dims := range []string{"1D", "2D", "3D"} {
		const file = "compiler_workgroup_broadcast"
		aliasTypes(file, file+"_"+dims, "work_group_broadcast", cltype.Int, cltype.Long)
	}
	const file = "compiler_subgroup_broadcast"
	aliasTypes(file, file+"_imm", "sub_group_broadcast", cltype.Int)
	aliasTypes(file, file, "sub_group_broadcast", cltype.Int, cltype.Long, cltype.Short, cltype.Half)
	aliasBlocks()
}

// aliasTypes registers stem_TYPE. beignet marked its 64-bit cases as having an issue, and had short only from Intel's
// extension.
func aliasTypes(file, stem, function string, kinds ...cltype.Kind) {
	for _, kind := range kinds {
		options, target := []utest.Option{utest.Family(file)}, function
		if kind.Size() == 8 {
			options = append(options, utest.WithIssue())
		}
		if kind.Size() == 2 && !kind.IsFloat() {
			target = "intel_" + strings.TrimPrefix(function, "intel_")
		}
		utest.Alias(stem+"_"+kind.String(), []string{caseName(target, kind)}, options...)
	}
}

func aliasCollectives(stem, prefix string, more ...cltype.Kind) {
	kinds := append([]cltype.Kind{cltype.Int, cltype.Uint, cltype.Long, cltype.Ulong, cltype.Float}, more...)
	for _, fold := range []string{"_reduce", "_scan_exclusive", "_scan_inclusive"} {
		for _, op := range coreOperators {
			aliasTypes(stem+fold, stem+fold+"_"+op.name, prefix+fold+"_"+op.name, kinds...)
		}
	}
	for _, vote := range []string{"_any", "_all"} {
		utest.Alias(stem+vote, []string{caseName(prefix+vote, cltype.Int)}, utest.Family(stem+"_reduce"))
	}
}

func aliasBlocks() {
	for _, typ := range blockTypes[:3] {
		suffix := lo.CoalesceOrEmpty(typ.suffix, "_ui")
		for _, writes := range []bool{false, true} {
			for _, width := range typ.widths {
				for _, memory := range []string{"buffer", "image", "media"} {
					b := block{typ, writes, memory == "image"}
					file := "compiler_subgroup_" + memory + "_" + b.kernel()
					switch name := fmt.Sprint(file, suffix, width); {
					case memory == "media":
						utest.Unimplemented(name, "no driver within reach has cl_intel_media_block_io", utest.Family(file))
					case typ.kind != cltype.Uchar:
						utest.Alias(name, []string{b.name()}, utest.Family(file))
					}
				}
			}
		}
	}
}
