package beignet

import "github.com/oclutest/oclutest/utest"

func init() { utest.RegisterLazily(registerAliasWorkItem, "") }

func registerAliasWorkItem() {
	const anyIndex = "range unused_dimension index_3_or_more"
	sole("buildin_work_dim", builtin("get_work_dim", "range"))
	sole("builtin_global_id", builtin("get_global_id", "range"))
	sole("builtin_local_id", builtin("get_local_id get_group_id", "range"))
	sole("builtin_global_linear_id", builtin("get_global_linear_id", "range offset"))
	sole("builtin_local_linear_id", builtin("get_local_linear_id", "range"))
	sole("builtin_global_size", builtin("get_global_size", anyIndex))
	sole("builtin_local_size", builtin("get_local_size", anyIndex))
	sole("builtin_num_groups", builtin("get_num_groups", anyIndex))
	sole("compiler_workitem_builtin", builtin(`get_work_dim get_global_size get_global_id get_local_size get_local_id
		get_num_groups get_group_id get_global_offset`, "range offset"))
}
