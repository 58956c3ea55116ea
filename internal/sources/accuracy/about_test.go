package accuracy

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/selfcheck"
)

func TestAMeasurementSaysWhatItChecks(t *testing.T) {
	lines := map[string]bool{}
	for _, m := range lo.Must(Request{Functions: []string{"*"}, Types: "all", Widths: "1"}.Measurements()) {
		c := lo.Must(m.Cases())[0]
		about := c.About()
		lines[about.Checks] = true
		if !about.Rule.Verified() || strings.Contains(c.Name, "/double/") != slices.Contains(about.Needs, "double precision (cl_khr_fp64)") {
			t.Errorf("%s: %+v", c.Name, about)
		}
		if wrapped := selfcheck.Wrap(c, selfcheck.Faults{Bit: true}).About(); wrapped.Rule != about.Rule || !strings.HasSuffix(wrapped.Checks, ": "+about.Checks) {
			t.Errorf("the self-check of %s: %+v", c.Name, wrapped)
		}
	}
	for _, want := range []string{
		"over one input in 251, sin of float is within 4 ulp",
		"over every input, sqrt of half is within 1.5 ulp",
		"over 1048576 edge and random inputs, sqrt of double is correctly rounded",
		"over one input in 251, exp of float is within 3 ulp (embedded profile: 4)",
	} {
		if !lines[want] {
			t.Errorf("no measurement says %q", want)
		}
	}
}
