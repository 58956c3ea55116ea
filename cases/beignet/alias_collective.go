package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerAliasCollective, "") }

func registerAliasCollective() {
	for name, function := range map[string]string{
		"builtin_max_sub_group_size":      "get_max_sub_group_size",
		"builtin_num_sub_groups":          "get_num_sub_groups",
		"builtin_sub_group_id":            "get_sub_group_id",
		"builtin_sub_group_size":          "get_sub_group_size",
		"compiler_get_max_sub_group_size": "get_max_sub_group_size",
		"compiler_get_sub_group_local_id": "get_sub_group_local_id",
	} {
		sole(name, builtin(function, "range"))
	}
	for shuffle := range strings.FieldsSeq("shuffle shuffle_down shuffle_up shuffle_xor") {
		name := "compiler_sub_group_" + shuffle
		file(name).aliasTypes(name, "intel_sub_group_"+shuffle, "int short")
	}

	const types = "int uint long ulong float"
	aliasCollectives("compiler_workgroup", "work_group", types)
	aliasCollectives("compiler_subgroup", "sub_group", types+" half short ushort")
	for dims := range strings.FieldsSeq("1D 2D 3D") {
		file("compiler_workgroup_broadcast").aliasTypes("compiler_workgroup_broadcast_"+dims, "work_group_broadcast", "int long")
	}
	broadcast := file("compiler_subgroup_broadcast")
	broadcast.aliasTypes("compiler_subgroup_broadcast_imm", "sub_group_broadcast", "int")
	broadcast.aliasTypes("compiler_subgroup_broadcast", "sub_group_broadcast", "int long short half")

	for access := range strings.FieldsSeq("block_read block_write") {
		for memory, prefix := range map[string]string{"buffer": "", "image": "image_"} {
			name := "compiler_subgroup_" + memory + "_" + access
			for suffix, t := range map[string]string{"_ui": "uint", "_us": "ushort"} {
				for width := range strings.FieldsSeq(blockWidths) {
					file(name).alias(name+suffix+width, builtin("intel_sub_group_"+access, prefix+t))
				}
			}
		}
	}
}

// blockWidths are those of Intel's block reads and writes. Only bytes also come in sixteens.
const blockWidths = "1 2 4 8"

// aliasTypes registers STEM_TYPE. beignet marked its 64-bit cases as having an issue, and had short only from Intel's
// extension.
func (f file) aliasTypes(stem, function, types string) {
	for t := range strings.FieldsSeq(types) {
		options, target := []utest.Option{utest.Family(string(f))}, function
		switch t {
		case "long", "ulong":
			options = append(options, utest.WithIssue())
		case "short", "ushort":
			target = "intel_" + strings.TrimPrefix(function, "intel_")
		}
		utest.Alias(stem+"_"+t, []string{builtin(target, t)}, options...)
	}
}

func aliasCollectives(stem, scope, types string) {
	for fold := range strings.FieldsSeq("_reduce _scan_exclusive _scan_inclusive") {
		for op := range strings.FieldsSeq("_add _min _max") {
			file(stem+fold).aliasTypes(stem+fold+op, scope+fold+op, types)
		}
	}
	for vote := range strings.FieldsSeq("_any _all") {
		file(stem+"_reduce").alias(stem+vote, builtin(scope+vote, "int"))
	}
}
