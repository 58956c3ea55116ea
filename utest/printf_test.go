package utest_test

import (
	"os"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
)

func TestCapturePrintf(t *testing.T) {
	say := func(t *utest.T, n int32) string {
		utest.CreateKernelFromSource(t, `kernel void say(int n) { printf("n is %d\n", n); }`, "say", "")
		utest.SetArg(t, 0, n)
		return utest.CapturePrintf(t, func() { utest.NDRange(t, utest.Range{1}, nil) })
	}
	twice := func(t *utest.T) { utest.Equal(t, "the output", say(t, 1)+say(t, 2), "n is 1\nn is 2\n") }
	before, err := os.Stdout.Stat()
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"each capture has its own text": {body: twice, want: result.Pass},
		"a changed bit is seen":         {twice, result.Fail, "the output", harness.Setup{Fault: harness.Fault{Kind: harness.ChangeBit, SelfCheck: true}}},
		"a launch that fails": {want: result.Fail, says: "there is no kernel", body: func(t *utest.T) {
			utest.CapturePrintf(t, func() { utest.NDRange(t, utest.Range{1}, nil) })
		}},
	})
	if after, afterErr := os.Stdout.Stat(); err != nil || afterErr != nil || !os.SameFile(before, after) {
		t.Errorf("standard output was not put back (%v, %v)", err, afterErr)
	}
}
