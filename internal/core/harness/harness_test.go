package harness_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// run runs a body that needs no device.
func run(body func(*harness.Case)) result.Result {
	return (&harness.Session{Caps: new(cl.Caps)}).Run("case", body, harness.Setup{}).Result
}

func TestACaseGetsItsStatus(t *testing.T) {
	wrong := harness.Failuref("wrong")
	for name, c := range map[string]struct {
		body    func(*harness.Case)
		status  result.Status
		parts   []string
		skipped int
	}{
		"a check":  {body: (*harness.Case).Checked, status: result.Pass},
		"no check": {body: func(*harness.Case) {}, status: result.Fail},
		"a panic":  {body: func(*harness.Case) { panic([]int{}) }, status: result.Fail},
		"a skip":   {body: func(c *harness.Case) { c.Skipf("why") }, status: result.Skip},
		"a stop ends only its part": {status: result.Fail, parts: []string{"a/b", "other"}, body: func(c *harness.Case) {
			c.Part("a", func() { c.Part("b", func() { c.Stop(wrong) }) })
			c.Fail(wrong)
		}},
		"one part skips": {status: result.Pass, skipped: 1, body: func(c *harness.Case) {
			c.Part("a", func() { c.Skipf("why") })
			c.Part("b", c.Checked)
		}},
		"every part skips": {status: result.Skip, skipped: 1, body: func(c *harness.Case) { c.Part("a", func() { c.Skipf("why") }) }},
		"a failure that is recovered from": {status: result.Fail, body: func(c *harness.Case) {
			defer func() { _ = recover() }()
			c.Stop(wrong)
		}},
		"a failure before a deferred skip": {status: result.Fail, body: func(c *harness.Case) {
			defer c.Skipf("why")
			c.Stop(wrong)
		}},
	} {
		if r := run(c.body); r.Status != c.status || !slices.Equal(r.Parts, c.parts) || len(r.SkippedParts) != c.skipped {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestCleanupsRunLastFirstWhateverHappens(t *testing.T) {
	var order []int
	run(func(c *harness.Case) {
		c.Cleanup(func() { order = append(order, 1) })
		c.Cleanup(func() { panic("in a cleanup") })
		c.Cleanup(func() { order = append(order, 3) })
		c.Skipf("why")
	})
	if !slices.Equal(order, []int{3, 1}) {
		t.Errorf("the order is %v", order)
	}
}

func TestAFailedCallIsARecord(t *testing.T) {
	err := &cl.CallError{Call: "clBuildProgram", Err: cl.BuildProgramFailure, Log: "a log"}
	for _, body := range []func(*harness.Case){
		func(*harness.Case) { harness.Must(err) },
		func(*harness.Case) { harness.MustDo("building", fmt.Errorf("wrapped: %w", err)) },
	} {
		r := run(body)
		f := r.Failures[0]
		if f.Kind != result.FailedBuild || f.Call != err.Call || f.Got != "CL_BUILD_PROGRAM_FAILURE" || f.Want != result.Success ||
			!strings.HasSuffix(r.Message, err.Error()) {
			t.Errorf("%+v", r)
		}
	}
}

func TestFailuresInALoopAreCountedAndNotKept(t *testing.T) {
	r := run(func(c *harness.Case) {
		for range 1000 {
			c.Fail(harness.Failuref("again"))
		}
		c.Part("last", func() { c.Fail(harness.Failuref("once")) })
	})
	if len(r.Failures) != 6 || !strings.HasSuffix(r.Message, "once\nand 995 more") {
		t.Errorf("%d failures: %s", len(r.Failures), r.Message)
	}
}

func failInHelper(c *harness.Case) {
	(*utest.T)(c).Helper()
	c.Fail(harness.Failuref("wrong"))
}

func TestAFailureNamesTheLineThatCalledItsHelper(t *testing.T) {
	var line int
	r := run(func(c *harness.Case) {
		_, _, line, _ = runtime.Caller(0)
		failInHelper(c)
	})
	if want := fmt.Sprint("harness/harness_test.go:", line+1); r.Failures[0].At != want {
		t.Errorf("the failure is at %s, want %s", r.Failures[0].At, want)
	}
	// Nothing outside the case is its author.
	if at := run(func(*harness.Case) {}).Failures[0].At; at != "" {
		t.Errorf("a case that checks nothing fails at %s", at)
	}
}
