package kernels

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/generate"
)

// foundPrefix begins the names of the program tests that hunts have written.
const foundPrefix = "program_test/found/"

// knownBugs has the constructs to steer round on a driver that fails a case of the fixed suite.
var knownBugs = [][2]string{
	{"language/barrier/in_switch", "barrier+switch"},
	{"language/combination/uint/sign_of_abs", "abs.int"},
	{"language/combination/ulong/sign_of_abs", "abs.long"},
	{"language/extremes/optional_stages", construct.ManyBarriers},
	{"language/layout/packed", "packed"},
	{"language/layout/padded", "struct-argument"},
	{"language/struct/argument_is_private", "struct-argument"},
	{"language/struct/passed_and_returned", "struct-parameter"},
	{"language/untaken/barrier_in_branch", "barrier-in-if-in-if"},
	{"language/untaken/barrier_in_uneven_loop", "barrier-in-if-in-loop"},
	{"language/untaken/endless_error_path", "barrier+endless-loop"},
	{"language/untaken/return_in_branch", "barrier+return"},
	{"language/untaken/union_in_guarded_loop", "barrier-in-loop+union"},
	{foundPrefix + "all_of_local_argument.cl", "all.int"},
	{foundPrefix + "array_across_switch.cl", "array+switch"},
	{foundPrefix + "array_of_triples.cl", "three-lane-member"},
	{foundPrefix + "clamped_char.cl", "choose.int+compare.char+convert.char"},
	{foundPrefix + "constant_table_and_argument.cl", "cl-opt-disable+constant-argument"},
	{foundPrefix + "difference_or_zero.cl", "choose.int+compare.int+sub.int"},
	{foundPrefix + "doubling_barrier_loop.cl", "barrier-in-loop+get_local_size"},
	{foundPrefix + "hadd_of_mad_hi.cl", "hadd.uint+mad_hi.uint"},
	{foundPrefix + "local_id_in_function.cl", "cl-opt-disable+function"},
	{foundPrefix + "min_in_loop.cl", "loop+min.int"},
	{foundPrefix + "noinline_struct_member.cl", "noinline+struct"},
	{foundPrefix + "pointer_walk.cl", "pointer-walk"},
	{foundPrefix + "rhadd_of_abs.cl", "abs.short"},
	{foundPrefix + "shift_of_widened.cl", "convert_long.uint"},
	{foundPrefix + "shuffle_by_literal.cl", "shuffle.int"},
	{foundPrefix + "sum_of_mul_hi.cl", "loop+mul_hi.int"},
	{foundPrefix + "union_of_bytes_and_short.cl", "convert_uchar.short+union"},
	{foundPrefix + "unrolled_endless_loop.cl", "endless-loop+unroll"},
	{foundPrefix + "untaken_barrier_in_loop.cl", "barrier-in-if-in-loop"},
	{foundPrefix + "vector_remainder.cl", "vector-division"},
}

// IsConstruct implements [fuzz.Kind]. The generator's features can be left out too.
func (Kind) IsConstruct(name string) bool { return construct.IsName(name) || generate.IsFeature(name) }

// Known implements [fuzz.Kind]. Besides the cases above, it knows builtin/FUNCTION/TYPE.
func (Kind) Known(name string) fuzz.Signature {
	for _, bug := range knownBugs {
		if strings.HasPrefix(name+"/", bug[0]+"/") {
			return fuzz.ParseSignature(bug[1])
		}
	}
	words := strings.Split(name, "/")
	if len(words) >= 3 && words[2] == "index_3_or_more" {
		return fuzz.Signature{construct.AnyDimension}
	}
	if len(words) < 3 || words[0] != "builtin" || !eval.IsBuiltin(words[1]) || construct.BuiltinName(words[1]) != words[1] {
		return nil
	}
	if _, isType := cltype.Named(words[2]); !isType {
		return nil
	}
	return fuzz.Signature{words[1] + "." + words[2]}
}
