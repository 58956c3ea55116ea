package printf

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/plant"
)

// The printf command is the C library's, on integers of 64 bits and long doubles.
func TestReferenceAgreesWithThePrintfCommand(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, s := range []sweep{
		{"", long, integers, scalars("diuoxX", all...)},
		{"", double, moderate, scalars("fFeEgGaA", all...)},
		{"", double, wide, scalars("ega", plain, precise)},
		{"", double, notFinite, scalars("fEga", all...)},
	} {
		values := s.values(s.element, rng)
		for _, st := range s.statements(s.element) {
			c := st.conversion
			c.length = ""
			args := []string{c.String() + `\n`}
			for _, bits := range values {
				switch {
				case s.element.IsFloat():
					args = append(args, strconv.FormatFloat(math.Float64frombits(bits), 'x', -1, 64))
				case c.signed():
					args = append(args, strconv.FormatInt(int64(bits), 10))
				default:
					args = append(args, strconv.FormatUint(bits, 10))
				}
			}
			out, err := exec.Command("env", append([]string{"LC_ALL=C", "printf"}, args...)...).Output()
			if err != nil {
				t.Fatalf("printf %q: %v", args, err)
			}
			for i, got := range strings.Split(string(out), "\n")[:len(values)] {
				want, ok := c.judge(s.element, values[i], got)
				if !ok {
					t.Errorf("%v of %s: the command prints %q, and the reference %q", c, args[1+i], got, want)
				}
			}
		}
	}
}

func TestWrongTextIsRefused(t *testing.T) {
	of := func(flags string, width, precision int, verb byte) conversion {
		return conversion{flags: flags, width: width, precision: precision, verb: verb}
	}
	for _, c := range []struct {
		conversion
		x            float64
		right, wrong []string
	}{
		{of("", 0, 0, 'f'), 2.5, []string{"2", "3"}, []string{"2.", "2.5", "4"}},
		{of("", 0, 2, 'f'), 0.126, []string{"0.13"}, []string{"0.12", ".13", "+0.13"}},
		{of("", 0, -1, 'e'), math.Copysign(0, -1), []string{"-0.000000e+00"}, []string{"0.000000e+00", "-0.000000e+000"}},
		{of("#", 0, -1, 'g'), 999999.75, []string{"1.00000e+06"}, []string{"1.e+06", "1000000."}},
		{of("0", 6, -1, 'F'), math.Inf(-1), []string{"  -INF", "-INFINITY"}, []string{"-00INF", "  -inf", "   INF", "  -NAN"}},
		{of("", 0, -1, 'f'), math.NaN(), []string{"nan", "-nan", "nan(0x7f)"}, []string{"NaN", "inf", ""}},
		{of("", 0, -1, 'a'), 1.5, []string{"0x1.8p+0", "0xcp-3", "0x1.800p+0"}, []string{"0x1.8p+00", "0x1.9p+0", "0x0.cp+1", "1.8p+0"}},
		{of("", 0, 1, 'a'), 0x1.2cp0, []string{"0x1.3p+0", "0x9.6p-3"}, []string{"0x1.2p+0", "0x1.2cp+0"}},
	} {
		for i, text := range append(c.right, c.wrong...) {
			if _, ok := c.floating(c.x, text); ok != (i < len(c.right)) {
				t.Errorf("%v of %v: %q is judged right: %v", c.conversion, c.x, text, ok)
			}
		}
	}
}

func TestEachKindOfCheckNoticesAFault(t *testing.T) {
	plant.Check(t, map[string]plant.Fault{
		"a flag that is ignored": {
			Case: "language/printf/char", Part: "hex/zeros", Says: `"7 [00000000000000]\n"`,
			Bug: plant.Replace("%014hhx", "% 14hhx"),
		},
		"a wrong character": {
			Case: "language/printf/percent", Says: "the output differs", Bug: plant.Replace(`"%%\n"`, `"%%%%\n"`),
		},
		"a work-item that is silent": {
			Case: "language/printf/work_items", Says: `missing  ["group 2\n"]`,
			Bug: plant.Replace("get_local_id(0) == 0", "get_local_id(0) == 0 && id < 32"),
		},
	})
}
