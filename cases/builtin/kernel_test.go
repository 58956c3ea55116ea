package builtin

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
)

// Mesa needs minutes for a kernel that has all the calls of one of these functions.
func TestACostlyFunctionHasShortKernels(t *testing.T) {
	s := pocl.Session(t, nil)
	call := regexp.MustCompile(`/\* \w+\((?:literal |uniform )?float(\d*)`)
	for _, function := range []string{"fmod", "remainder", "remquo", "lgamma_r", "sincos"} {
		var text string
		run(s, "builtin/"+function+"/float", harness.Setup{Watch: plant.Rewrite(func(program string) string {
			text = max(text, program)
			return "" // the text is all that is wanted
		})})
		var total int
		for kernel := range strings.SplitSeq(text, "\nkernel ") {
			var lanes int
			for _, match := range call.FindAllStringSubmatch(kernel, -1) {
				width, _ := strconv.Atoi(match[1]) // a scalar has none
				lanes += max(1, width)
			}
			if lanes > 16 {
				t.Errorf("a kernel of %s has calls on %d lanes", function, lanes)
			}
			total += lanes
		}
		if total < 1+2+3+4+8+16 {
			t.Errorf("the program of %s has calls on only %d lanes", function, total)
		}
	}
}

func TestAPointerIntoLocalMemoryFitsASmallDevice(t *testing.T) {
	s := pocl.Session(t, nil)
	s.Caps.LocalMemory = 1 << 10
	if r := run(s, "builtin/modf/float", harness.Setup{}); r.Launches == 0 {
		t.Errorf("got %v: %s", r.Status, r.Message)
	}
}
