package utest_test

import (
	"testing"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
)

func TestLinkHelpers(t *testing.T) {
	link := func(library string) func(*utest.T) {
		return func(t *utest.T) {
			caller := utest.CompileProgram(t, "#include \"lib/answer.h\"\nkernel void ask(global int *out) { *out = answer(); }",
				"", map[string]string{"lib/answer.h": "int answer(void);"})
			archive := utest.LinkProgram(t, "-create-library", utest.CompileProgram(t, library, "-D ANSWER=42", nil))
			utest.CreateKernelFromProgram(t, utest.LinkProgram(t, "", caller, archive), "ask")
			out := utest.CreateOutput(t, []int32{42})
			utest.SetArg(t, 0, out)
			utest.NDRange(t, utest.Range{1}, nil)
			utest.CheckBuffer(t, "the answer", out, []int32{42})
		}
	}
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"a header and a library": {body: link("int answer(void) { return ANSWER; }"), want: result.Pass},
		"a wrong library":        {body: link("int answer(void) { return 41; }"), want: result.Fail, says: "the answer"},
		"the compiler's log":     {body: link("int answer(void) { return nonsense; }"), want: result.Fail, says: "nonsense"},
	})
}
