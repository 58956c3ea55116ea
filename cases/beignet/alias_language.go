package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerAliasLanguage, "") }

func registerAliasLanguage() {
	for name, targets := range map[string]string{
		"test_printf":   "control_flow work_items literals",
		"test_printf_1": "strings characters no_arguments",
		"test_printf_2": "int long vector/int",
		"test_printf_3": "fixed",
		"test_printf_4": "many_arguments",
	} {
		file("test_printf").alias(name, cross("language", "printf", targets))
	}

	sole("compiler_device_enqueue", "language/enqueue/children")
	sole("compiler_program_global", cross("language", "program_scope", "initial kept"))
	file("compiler_generic_atomic").alias("compiler_generic_atomic_int", "language/generic/atomic")
	for t := range strings.FieldsSeq("char short int long") {
		file("compiler_generic_pointer").alias("compiler_generic_pointer_"+t, "language/generic/pointer_"+t)
	}

	pipes := file("compiler_pipe_builtin")
	for name, access := range map[string]string{"convenience": "plain", "reserve": "reserved", "workgroup": "work_group"} {
		pipes.alias("compiler_pipe_"+name+"_int", "language/pipe/"+access+"/int")
		pipes.alias("compiler_pipe_"+name+"_mystruct", "language/pipe/"+access+"/struct")
	}
	pipes.alias("compiler_pipe_query", "language/pipe/query")
	sole("runtime_pipe_query", "api/pipe/info")

	sole("compiler_atomic_functions", builtin(`atomic_add atomic_sub atomic_inc atomic_dec atomic_min atomic_max
		atomic_and atomic_or atomic_xor atomic_xchg atomic_cmpxchg`, "int uint"))
	sole("compiler_atomic_functions_20", builtin(`atomic_init atomic_load atomic_store atomic_exchange
		atomic_compare_exchange_strong atomic_compare_exchange_weak atomic_fetch_add atomic_fetch_sub atomic_fetch_min
		atomic_fetch_max atomic_fetch_and atomic_fetch_or atomic_fetch_xor`, "int uint"))
}
