package language

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() {
	for _, table := range []func() utest.Descriptions{describeMemory, describeBarriers, describeExtremes, describeControlFlow, describeTypes, describeGenerated} {
		utest.Describe(table)
	}
}

func describeMemory() utest.Descriptions {
	const aliased = ", with two buffers or with one as both arguments"
	return utest.Descriptions{
		"language/aliasing":                          {Rule: spec.C("aliasing-rules")},
		"language/aliasing/load_after_store":         {Checks: "a load sees a store through another pointer" + aliased},
		"language/aliasing/const_pointer":            {Checks: "a second load through a const pointer sees a store between the two" + aliased},
		"language/aliasing/store_that_seems_dead":    {Checks: "a store that is later overwritten is seen through another pointer first" + aliased},
		"language/aliasing/sum_in_memory":            {Checks: "a sum that is kept in memory is right where it is among its own terms" + aliased},
		"language/aliasing/overlapping_copy":         {Checks: "a loop that copies forward goes one element at a time" + aliased},
		"language/aliasing/neighbouring_statements":  {Checks: "four like statements on adjacent words run in order" + aliased},
		"language/aliasing/vector_load_and_store":    {Checks: "vload4 and vstore4 on overlapping ranges run in order" + aliased},
		"language/aliasing/through_bytes":            {Checks: "a load of a uint sees stores through a uchar pointer" + aliased},
		"language/aliasing/pointers_compared":        {Checks: "two pointer arguments are equal just when they are the same buffer"},
		"language/aliasing/pointers_swapped_in_loop": {Checks: "loads and stores follow two pointers that a loop swaps" + aliased},
		"language/aliasing/pointers_in_array":        {Checks: "loads and stores follow pointers that are chosen from an array" + aliased},
		"language/aliasing/across_barrier":           {Checks: "after a barrier, a load sees another work-item's store through another pointer" + aliased},
		"language/aliasing/never_written":            {Checks: "one buffer that is only read may be two restrict arguments and a constant one"},

		"language/local_memory":                           {Rule: spec.C("local-or-local")},
		"language/local_memory/declared_variables":        {Checks: "local variables of odd sizes are aligned, and do not overlap"},
		"language/local_memory/arguments":                 {Checks: "local arguments of odd sizes are aligned, and overlap neither each other nor a local variable"},
		"language/local_memory/neighbouring_bytes":        {Checks: "four work-items each update a byte of one local word, and none disturbs another"},
		"language/local_memory/structs_in_two_dimensions": {Checks: "work-items exchange structs through a two-dimensional local array"},
		"language/local_memory/chosen_by_condition":       {Checks: "a pointer that is chosen between a local variable and a local argument leads to the right one"},
		"language/local_memory/groups_are_separate":       {Checks: "256 work-groups never see each other's local variables"},
		"language/local_memory/nearly_all":                {Checks: "a kernel uses all but 1 KB of the local memory that the device reports, up to 4 MiB"},

		"language/async_copy":                     {Rule: spec.C("async-copies")},
		"language/async_copy/plain/*":             {Checks: "async_work_group_copy moves $1 and each of its vectors to local memory and back"},
		"language/async_copy/strided/*":           {Checks: "async_work_group_strided_copy gathers and scatters $1 and each of its vectors, and leaves the gaps alone"},
		"language/async_copy/shared_event":        {Checks: "one wait covers two copies that share an event"},
		"language/async_copy/pipelined":           {Checks: "a copy may be under way while the work-items use the piece before it"},
		"language/async_copy/in_three_dimensions": {Checks: "a copy is complete in a three-dimensional work-group"},
	}
}

func describeBarriers() utest.Descriptions {
	d := utest.Descriptions{"language/barrier": {Rule: spec.C("synchronization-functions")}}
	for name, where := range map[string]string{
		"in_loop":                          "in a loop, which may run no times",
		"in_do_while":                      "in a do-while loop",
		"in_nested_loops":                  "in nested loops whose counts depend on the work-group",
		"in_branch":                        "in a branch that only some work-groups take",
		"in_both_branches":                 "in both arms of a branch",
		"in_branch_in_loop":                "in a branch in a loop",
		"in_switch":                        "in the cases of a switch that falls through",
		"in_function":                      "in functions that are called more than once",
		"break_on_shared_value":            "in a loop that all leave on a value in local memory",
		"continue_past":                    "in a loop whose continue skips some of them",
		"whole_group_returns":              "in a loop from which a whole work-group returns",
		"return_after_last":                "before a return that only some work-items take",
		"after_divergent_loop":             "after a loop whose count differs between work-items",
		"uniform_loop_in_divergent_branch": "around a uniform loop that only some work-items enter",
		"global_fence_in_loop":             "that fence global memory, in a loop",
		"both_fences":                      "that fence local and global memory at once, beside mem_fence and its kin",
		"in_three_dimensions":              "in a three-dimensional work-group, beside a condition on x alone",
		"tree_reduction":                   "in a tree reduction",
		"double_buffered_scan":             "in a scan whose two local arrays change roles",
		"strided_scan_then_reduction":      "in a scan up and down a tree, and in a reduction after it",
		"sorting_network":                  "in a bitonic sort",
	} {
		d["language/barrier/"+name] = utest.About{Checks: "work-items exchange values across barriers " + where}
	}
	d["language/untaken"] = utest.About{Rule: spec.C("table-builtin-synchronization")}
	for name, what := range map[string]string{
		"return_in_branch":       "a return in a branch that only some work-items enter",
		"return_in_loop":         "a return in their loop",
		"jumps_in_loop":          "a break, a continue and a goto in their loop",
		"barrier_in_branch":      "another in a branch that only some work-items enter",
		"barrier_in_uneven_loop": "another in a loop whose count differs between work-items",
		"endless_error_path":     "an error path that prints and then never ends",
		"union_in_guarded_loop":  "the other side of the range checks round a private union",
	} {
		d["language/untaken/"+name] = utest.About{Checks: "barriers work beside what no work-item takes: " + what}
	}
	d["language/barrier/private_state_survives"] = utest.About{Checks: "each work-item's private array, vector, struct, bool and pointer survive barriers"}
	return d
}

func describeControlFlow() utest.Descriptions {
	return utest.Descriptions{
		"language/control_flow":                     {Rule: batch.C99()},
		"language/control_flow/break_and_continue":  {Checks: "break and continue act on the innermost of two loops"},
		"language/control_flow/do_while":            {Checks: "continue in a do-while loop goes to its test, which has an effect"},
		"language/control_flow/switch_fallthrough":  {Checks: "a switch falls through its cases, and through a default in their midst"},
		"language/control_flow/switch_table":        {Checks: "a dense switch on a char, with negative labels and a hole, takes the right case"},
		"language/control_flow/switch_long":         {Checks: "a switch on a ulong tells apart labels whose low halves are equal"},
		"language/control_flow/switch_in_loop":      {Checks: "in a switch in a loop, break leaves the switch and continue the turn"},
		"language/control_flow/switch_into_loop":    {Checks: "a switch whose labels are inside a loop enters it at the right place", Rule: spec.C("restrictions")},
		"language/control_flow/short_circuit":       {Checks: "&&, || and ?: evaluate just the operands that they must, in order", Rule: spec.C("operators-logical")},
		"language/control_flow/return_from_loops":   {Checks: "a return from two nested loops gives its value"},
		"language/control_flow/goto_out_of_loops":   {Checks: "a goto out of two nested loops keeps their counters"},
		"language/control_flow/goto_backwards":      {Checks: "a loop made of gotos computes a greatest common divisor"},
		"language/control_flow/loop_carried_swap":   {Checks: "variables that change places in a loop end with the right values"},
		"language/control_flow/divergent_exit":      {Checks: "values that are uniform inside a loop are each work-item's own after it"},
		"language/control_flow/wrapping_counter":    {Checks: "a loop whose uchar counter wraps runs the right number of times"},
		"language/control_flow/closed_form":         {Checks: "sums of powers in a loop wrap, as they would with no closed form"},
		"language/control_flow/guarded_operations":  {Checks: "neither a division nor a load is moved ahead of the test that guards it"},
		"language/control_flow/kernel_calls_kernel": {Checks: "a kernel calls another kernel as an ordinary function", Rule: spec.C("kernel-or-kernel")},
		"language/control_flow/trip_counts":         {Checks: "loops that count up and down are right for every count below 256"},
	}
}

func describeTypes() utest.Descriptions {
	return utest.Descriptions{
		"language/conversion/*/*":   {Checks: "an assignment converts $1 to $2 as C does, wherever C defines the result", Rule: spec.C("implicit-conversions")},
		"language/constants/double": {Checks: "DBL_MAX, M_PI and the other constants of double have their exact values", Rule: spec.C("floating-point-macros-and-pragmas")},

		"language/struct":                       {Rule: batch.C99()},
		"language/struct/passed_and_returned":   {Checks: "a function gets its own copy of a struct, and returns one"},
		"language/struct/assigned_from_itself":  {Checks: "a struct may be assigned a value that is computed from its own members"},
		"language/struct/chosen_by_condition":   {Checks: "?: chooses between two structs, and between pointers to them"},
		"language/struct/nested_arrays":         {Checks: "a store into arrays of structs within structs changes just its member"},
		"language/struct/initializers":          {Checks: "what a designated initializer leaves out is zero, each time that it is reached"},
		"language/struct/linked_by_pointers":    {Checks: "a list of private structs is sorted through pointers to pointers"},
		"language/struct/members_written_apart": {Checks: "four work-items each write a member of one struct, and none disturbs another"},
		"language/struct/argument_is_private":   {Checks: "each work-item changes its own copy of a struct argument", Rule: spec.C("private-or-private")},
		"language/struct/endian_attribute":      {Checks: "pointers with the endian attribute read and write the right values", Rule: spec.C("specifying-attributes-of-variables")},

		"language/union":                   {Rule: spec.C("reinterpreting-types-using-unions")},
		"language/union/float_bits":        {Checks: "a union shows a float's bits as a uint, and the reverse"},
		"language/union/lanes_as_array":    {Checks: "a union shows a vector's lanes as an array, at any index"},
		"language/union/in_private_memory": {Checks: "bytes stored in a private union are read through each of its other members"},
		"language/union/in_global_memory":  {Checks: "bytes stored in a global union are read through each of its other members"},
		"language/union/in_local_memory":   {Checks: "bytes stored in a local union are read through each of its other members"},
		"language/union/copied_whole":      {Checks: "a copy of a union keeps the bytes that are padding to its first member"},
	}
}

func describeExtremes() utest.Descriptions {
	written := utest.GeneratedKernel()
	return utest.Descriptions{
		"language/extremes/optional_stages": {
			Checks: "a kernel with 24 branches in a row, each with barriers, builds and runs", Rule: spec.C("synchronization-functions"),
		},
		"language/extremes/private_memory_in_largest_group": {
			Checks: "a kernel with 10 KB of private memory runs in the largest work-group that is reported for it, or is refused",
			Rule:   spec.API("clGetKernelWorkGroupInfo"),
		},
		"language/extremes/over_aligned_types": {
			Checks: "arguments and variables that ask for 64 or 256 bytes of alignment have their values, and one address each",
			Rule:   spec.C("specifying-attributes-of-types"),
		},
		"language/extremes/smaller_last_sub_group": {
			Checks: "in a work-group of two and a half sub-groups, the half reports its own size", Rule: spec.C("work-item-functions"),
			Kernel: utest.KernelFiles("collective/required_size"),
		},
		"language/extremes/long_kernel_name":   {Checks: "a kernel whose name has 726 characters runs", Rule: batch.C99(), Kernel: written},
		"language/extremes/long_variable_name": {Checks: "a variable's name may have 728 characters", Rule: batch.C99(), Kernel: written},
		"language/extremes/many_options": {
			Checks: "300 macros can be defined in the build options", Rule: spec.API("preprocessor-options"), Kernel: written,
		},
	}
}

// describeGenerated has the cases that write their own programs.
func describeGenerated() utest.Descriptions {
	generated := utest.GeneratedKernel("language/shapes")
	const integerIdioms = " that optimisers rewrite, such as rotations and saturating sums, are exact on scalars and vectors"
	const floatIdioms = " that look like identities, such as x * 0 and x - x, round each step, on scalars and vectors"
	d := utest.Descriptions{
		"language/combination":        {Kernel: generated},
		"language/combination/uint":   {Checks: "expressions of uint" + integerIdioms, Rule: spec.C("operators")},
		"language/combination/ulong":  {Checks: "expressions of ulong" + integerIdioms, Rule: spec.C("operators")},
		"language/combination/float":  {Checks: "expressions of float" + floatIdioms, Rule: spec.C("opencl-numerical-compliance")},
		"language/combination/double": {Checks: "expressions of double" + floatIdioms, Rule: spec.C("opencl-numerical-compliance")},

		"language/swizzle/*": {
			Checks: "selectors such as .yx, .s3210 and .hi read and write the right lanes of each vector of $1, and a literal mixes them",
			Rule:   spec.C("vector-components"), Kernel: generated,
		},
		"language/swizzle/shuffle_by_large_constants": {
			Checks: "shuffle and shuffle2 use only the low bits of a constant mask", Rule: spec.C("miscellaneous-vector-functions"),
		},

		"language/random":              {Rule: batch.C99()},
		"language/random/expression":   {Checks: "twelve deep, random expressions of scalars and vectors have the values that the host computes", Rule: spec.C("operators")},
		"language/random/in_place":     {Checks: "a random kernel that updates vectors from their own lanes ends as the host computes", Rule: spec.C("vector-components")},
		"language/random/control_flow": {Checks: "a random kernel of nested branches, loops and jumps ends as the host computes"},
		"language/random/barrier":      {Checks: "a random kernel with barriers among its branches and loops ends as the host computes", Rule: spec.C("synchronization-functions")},
	}
	for _, family := range []string{"expression", "in_place", "control_flow", "barrier"} {
		kernel := utest.InlineKernel("language/shapes")
		kernel.Embedded = "cases/language/random/" + family + ".cl"
		d["language/random/"+family+"/*"] = utest.About{Kernel: kernel}
	}
	members := map[string]string{
		"one_byte":        "one char",
		"three_bytes":     "three bytes",
		"padded":          "integers that need padding",
		"two_floats":      "two floats",
		"float_and_int":   "floats among integers",
		"three_floats":    "an array of three floats",
		"long_after_char": "a long after a char",
		"doubles":         "doubles among narrower members",
		"halves":          "a half and a half3",
		"vectors":         "vectors among scalars",
		"three_lanes":     "vectors of three lanes",
		"wide_vector":     "a long16 between two chars",
		"nested":          "structs within structs",
		"arrays":          "arrays, one of them of structs",
		"large":           "an array of 24 ints",
		"packed":          "the packed attribute",
		"packed_inside":   "a packed struct as a member",
		"aligned_member":  "members that have the aligned attribute",
		"aligned_type":    "a member whose type has the aligned attribute",
	}
	for name, s := range shapes() {
		about := utest.About{
			Checks: fmt.Sprintf("a struct with %s is laid out by the rules, and keeps its members as an argument and in each address space",
				cmp.Or(members[name], s.specifier)),
			Rule: spec.C("alignment-of-types"), Needs: utest.NamesOf(batch.Requirements(s.kinds()...)...), Kernel: generated,
			Table: "cases/language/shapes.go",
		}
		if strings.Contains(s.specifier, "__attribute__") {
			about.Rule = spec.C("attribute-qualifiers")
		}
		d["language/layout/"+name] = about
	}
	return d
}
