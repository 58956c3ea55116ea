package port_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A generator writes C++ without undefined behaviour, given that g++ runs with -fwrapv.
type generator struct{ *rand.Rand }

var (
	integerTypes = []string{"bool", "char", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "unsigned", "int64_t", "size_t"}
	realTypes    = []string{"float", "double"}
	integers     = strings.Fields(`0 1 2 7 31 127 128 255 256 0x7fff 65535 017 'a' '\xff' true 2147483647 0x80000000
		4294967295u 1u 3l 0xffffffffffffffff 9223372036854775807ll 16777217 INT_MIN UINT_MAX LONG_MIN sizeof(short) K KU KC M`)
	reals = strings.Fields("0.0 0.f 1.f .5 0.1f 0.1 3.f 2.5 1e-3f 1e10 1e30f 1e-42f 1e300 16777216.f M_PI FLT_MAX INFINITY KF KD")
)

const expressionPrelude = `#include "utest_helper.hpp"
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#define M (3 - 5)
struct pair { int x, y; };
const int K = -9; const unsigned KU = 0xfffffff0; const uint8_t KC = 200; const float KF = 0.3; const double KD = 7;
static uint64_t bits(double x) { uint64_t u; memcpy(&u, &x, sizeof u); return x != x ? 1 : u; }
static double tame(double x) { return x > -100 && x < 100 ? x : 1.5; }
`

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) integer(depth int) string {
	if depth == 0 {
		return g.pick(g.pick(integers...), "v_"+g.pick(integerTypes...), "v_"+g.pick(integerTypes...))
	}
	a := func() string { return g.integer(g.IntN(depth)) }
	switch g.IntN(11) {
	case 0:
		return fmt.Sprintf("(%s %s)", g.pick("-", "~", "!", "+"), a())
	case 1:
		return fmt.Sprintf("(%s)%s", g.pick(integerTypes...), a())
	case 2:
		return fmt.Sprintf("(%s %s %s)", a(), g.pick("/", "%"), g.divisor(a()))
	case 3:
		return fmt.Sprintf("(%s %s %s)", a(), g.pick("<<", ">>"), g.count(a()))
	case 4, 5:
		return fmt.Sprintf("(%s %s %s)", g.number(depth-1), g.pick("<", "<=", ">", ">=", "==", "!=", "&&", "||"), g.number(depth-1))
	case 6:
		return fmt.Sprintf("(%s ? %s : %s)", g.number(depth-1), a(), a())
	case 7:
		return fmt.Sprintf("(%s)%s", g.pick("int8_t", "int", "int64_t", "bool"), g.pick("tame("+g.real(depth-1)+")", "-2.75f"))
	}
	operator := func() string { return g.pick("+", "-", "*", "&", "|", "^") }
	if g.IntN(3) == 0 {
		return fmt.Sprintf("(%s %s %s %s %s)", a(), operator(), a(), operator(), a()) // Go ranks these differently
	}
	return fmt.Sprintf("(%s %s %s)", a(), operator(), a())
}

// divisor is never 0 or -1.
func (g generator) divisor(e string) string { return g.pick("(("+e+" | 2) & ~1)", "3", "-7", "10u") }

func (g generator) count(e string) string { return g.pick("("+e+" & 31)", "1", "8", "31") }

func (g generator) real(depth int) string {
	if depth == 0 {
		return g.pick(g.pick(reals...), "v_"+g.pick(realTypes...))
	}
	switch g.IntN(7) {
	case 0:
		return fmt.Sprintf("(%s)%s", g.pick(realTypes...), g.number(depth-1))
	case 1:
		return fmt.Sprintf("%s(%s)", g.pick("-", "fabs", "fabsf", "std::abs", "sqrtf", "std::sqrt", "floor", "rintf"), g.real(depth-1))
	case 2:
		return fmt.Sprintf("(!%s ? %s : %s)", g.number(depth-1), g.real(depth-1), g.number(depth-1))
	case 3:
		return fmt.Sprintf("(%s %s %s)", g.number(depth-1), g.pick("+", "-", "*", "/"), g.real(depth-1))
	}
	return fmt.Sprintf("(%s %s %s)", g.real(depth-1), g.pick("+", "-", "*", "/"), g.number(depth-1))
}

func (g generator) number(depth int) string {
	if g.IntN(3) == 0 {
		return g.real(depth)
	}
	return g.integer(depth)
}

// body returns the statements of a function, which return a result's bits.
func (g generator) body() string {
	target := "v_" + g.pick(integerTypes[1:]...)
	switch g.IntN(10) {
	case 9:
		return g.procedure()
	case 0:
		return fmt.Sprintf("%s %s %s; return %[1]s;", target, g.pick("=", "+=", "-=", "*=", "&=", "|=", "^="), g.integer(2))
	case 1:
		update := g.pick("/= "+g.divisor(g.integer(1)), "%= "+g.divisor(g.integer(1)), "<<= "+g.count(g.integer(1)), ">>= "+g.count(g.integer(1)))
		return fmt.Sprintf("return %s %s;", target, update)
	case 2:
		return fmt.Sprintf("int64_t r = %s; return r * 3 + %s;", g.pick(target+"++", "--"+target, "v_bool |= v_char", "v_int8_t *= 0.75"), target)
	case 3:
		return fmt.Sprintf("return bits(v_float %s %s);", g.pick("=", "+=", "-=", "*=", "/="), g.number(2))
	case 4, 5:
		return fmt.Sprintf("return bits(%s);", g.real(3))
	}
	return fmt.Sprintf("return %s;", g.integer(4))
}

// generalize makes a body depend on a template's type T and number N.
func (g generator) generalize(body string) string {
	body = regexp.MustCompile(`v_(char|u?int(8|16)_t|unsigned)\b`).ReplaceAllString(body, "v_T")
	return g.pick("", "const int k = sizeof(T) * 2 + N; v_T += k; ", "if (N == 1) v_T /= 3; ", "if (sizeof(T) < 4) v_T >>= 1; ") + "in += v_T; " + body
}

// procedure returns statements in the style of C89, with stores that are dead and stores that only seem so.
func (g generator) procedure() string {
	return "int i, j, a = 1, b, c[3], *p = &a; pair s; b = 0; i = 0; j = 0; s.x = 0; s.y = 2; c[0] = 0; c[1] = 4; c[2] = b; " +
		g.statements(2, nil) + " return " + g.pick("a", "b", "a + b + c[1] + s.x", "i + b", "c[0] + c[2] + s.y + j") + ";"
}

// statements never change the counters of the loops around them.
func (g generator) statements(depth int, counters []string) string {
	variable := func() string { return g.pick("a", "b", "b", "c[0]", "c[1]", "c[2]", "s.x", "s.y", "*p") }
	value := func() string {
		return g.pick("0", "5", "(int)in", "i", "j", variable(), variable()+" + "+g.pick("1", "i", variable()))
	}
	var text strings.Builder
	for range 1 + g.IntN(4) {
		counter := g.pick("i", "j")
		switch kind := g.IntN(7); {
		case kind == 0 && depth > 0 && !slices.Contains(counters, counter):
			fmt.Fprintf(&text, "for (%s = %s; %[1]s %[3]s; %[1]s++%[4]s) { %[5]s } ", counter, g.pick("0", "0", "1"), g.pick("< 3", "!= 2", "< (in & 3)"),
				g.pick("", "", ", b += 2", ", b = "+counter), g.statements(depth-1, append(counters, counter)))
		case kind == 1 && depth > 0:
			fmt.Fprintf(&text, "if (%s & 1) { %s } else { %s } ", value(), g.pick("", g.statements(depth-1, counters)), g.pick("", g.statements(depth-1, counters)))
		case kind == 2 && len(counters) > 0:
			fmt.Fprintf(&text, "if (%s & 2) %s; ", value(), g.pick("break", "continue"))
		default:
			fmt.Fprintf(&text, "%s %s %s; ", variable(), g.pick("=", "=", "=", "+="), value())
		}
	}
	return text.String()
}

// expressions returns a C++ test in which evaluate(i, bits) is the i-th function, on variables made of those bits.
func expressions(seed uint64, n int) (source string, bodies []string) {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	var text, cases strings.Builder
	for i := range n {
		body := g.body()
		name := fmt.Sprint("e", i)
		isTemplate := i%25 == 0 && !strings.Contains(body, "return r * 3")
		if isTemplate {
			name = fmt.Sprint("template", i)
			text.WriteString("template <class T, int N> ")
			body = g.generalize(body)
		}
		fmt.Fprintf(&text, "static uint64_t %s(uint64_t in) {\n", name)
		if isTemplate {
			text.WriteString("  T v_T = in;\n")
		}
		for j, name := range append(realTypes[:2:2], integerTypes...) {
			if value := []string{"(int)in / 64.f", "(int64_t)in / 3.", "in & 4", "in", "in"}[min(j, 4)]; strings.Contains(body, "v_"+name) {
				fmt.Fprintf(&text, "  %s v_%[1]s = %s;\n", name, value)
			}
		}
		fmt.Fprintf(&text, "  %s\n}\n", body)
		if isTemplate {
			fmt.Fprintf(&text, "static uint64_t e%d(uint64_t in) {\n  uint64_t sum = 0;\n", i)
			for n, argument := range integerTypes[1:] {
				fmt.Fprintf(&text, "  sum = sum * 31 + %s<%s, %d>(in);\n", name, argument, n%3)
			}
			text.WriteString("  return sum;\n}\n")
		}
		fmt.Fprintf(&cases, "  case %d: return e%[1]d(in);\n", i)
		bodies = append(bodies, body)
	}
	return expressionPrelude + text.String() + "uint64_t evaluate(int i, uint64_t in) {\n switch (i) {\n" + cases.String() +
		" }\n return 0;\n}\nstatic void expressions() { OCL_ASSERT(evaluate(-1, 0) == 0); }\nMAKE_UTEST_FROM_FUNCTION(expressions)\n", bodies
}
