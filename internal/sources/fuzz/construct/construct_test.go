package construct

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// The hunt takes a signature that holds another for the same bug. So that of a barrier's place must be part of no other.
func TestSignaturesOfBarriers(t *testing.T) {
	for _, c := range []struct {
		body               string
		local              []int
		signature, details string
	}{
		{"if (x) SYNC", []int{4}, "barrier-in-if", "if"},
		{"while (x) { if (x) SYNC }", []int{4}, "barrier-in-if-in-loop", "if+loop"},
		{"if (x) SYNC", []int{1, 4}, "barrier+dimensions", "barrier-in-if+if"},
		{"if (x) return; SYNC", []int{4}, "barrier+return", "if"},
		{"if (x) return; if (x) SYNC", []int{4}, "barrier+return", "barrier-in-if+if"},
		{"if (x) { for (;;) {} SYNC }", []int{4}, "barrier+endless-loop", "barrier-in-if+if+loop"},
		{strings.Repeat("if (x) SYNC", mostBarriers), []int{4}, "barrier-in-if", "if"},
		{strings.Repeat("if (x) SYNC", mostBarriers+1) + "if (x) return;", []int{4}, ManyBarriers, ""},
		{"x = clz(x);", []int{1, 4}, "clz", "clz.int+dimensions"},
	} {
		text := "kernel void test(int x) {" + strings.ReplaceAll(c.body, "SYNC", "barrier(CLK_LOCAL_MEM_FENCE);") + "}"
		test := &tree.Test{
			Program: lo.Must(tree.Parse(text)),
			Launch:  tree.Launch{Groups: c.local, Local: c.local, Offset: make([]int, len(c.local))},
			Inputs:  map[string]tree.Input{"x": {Values: []uint64{0}}},
		}
		lo.Must(eval.Check(test))
		set := Of(test)
		signature, details := strings.Join(set.Signature(), "+"), strings.Join(set.Details(), "+")
		if signature != c.signature || details != c.details {
			t.Errorf("%s in groups of %v: got %s/%s, want %s/%s", c.body, c.local, signature, details, c.signature, c.details)
		}
	}
}
