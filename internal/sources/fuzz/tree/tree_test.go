package tree

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

const sample = `typedef struct __attribute__((packed)) { char m0; int2 m1[3]; } S;
constant int table[2] = {(-2147483647 - 1), 5};
static __attribute__((noinline)) float helper(private S *p, global const volatile int *q) {
  (*q)++;
  return -0.25f * (float)p->m1[1].x;
}
kernel void test(global uint4 *restrict out, S s) {
  local ulong tile[4][2];
  #pragma unroll 2
  for (int i = 0, n = 4; i < n; i++, n -= 1) {
    if (i - (n - 1) - 2 * i > 0 && (i & 1) == 0)
      continue;
    switch (i) {
      case -1:;
      bool b = !(i < 2);
      default:;
    }
  }
  do {
    goto done;
  } while (0);
  done:
  out[0].xy = ((uint2)(1u, 0x10001u)).yx << (s.m0 ? 1u : 2u);
}
`

func TestTextIsReadAsItIsWritten(t *testing.T) {
	p, err := Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	if got := p.Text(""); got != sample {
		t.Errorf("got\n%s", got)
	}
	for _, name := range []string{"S_7;", "table_7[", "helper_7(", "test_7(", "S_7 s"} {
		if !strings.Contains(p.Text("_7"), name) {
			t.Errorf("with a suffix, there is no %q", name)
		}
	}
}

func TestOperatorsBindAsInC(t *testing.T) {
	for text, want := range map[string]string{
		"a | b ^ c & d == e < f << g + h * i": "a | (b ^ (c & (d == (e < (f << (g + h * i))))))",
		"a * b + c >> d":                      "(a * b + c) >> d",
		"a - b - (c - d)":                     "a - b - (c - d)",
		"a / (b * c)":                         "a / (b * c)",
		"a ? b : c ? d : e":                   "a ? b : (c ? d : e)",
		"-(-a) + -(-1)":                       "-(-a) + -(-1)",
		"(*p)[1] + *(p[1]) + (*v).x":          "(*p)[1] + *p[1] + (*v).x",
	} {
		if got := Expression(text).String(); got != want {
			t.Errorf("%s is printed as %s, want %s", text, got, want)
		}
	}
}

func TestSelectors(t *testing.T) {
	for _, c := range []struct {
		width    int
		selector string
		want     []int
	}{
		{4, "wx", []int{3, 0}}, {16, "sfa0", []int{15, 10, 0}}, {8, "odd", []int{1, 3, 5, 7}}, {3, "lo", []int{0, 1}},
		{3, "hi", nil}, {8, "x", nil}, {2, "z", nil}, {8, "s01234", nil},
	} {
		if got := Lanes(c.width, c.selector); !slices.Equal(got, c.want) {
			t.Errorf(".%s of %d lanes: got %v, want %v", c.selector, c.width, got, c.want)
		}
	}
}

func TestLayoutOfStructs(t *testing.T) {
	fields := []*Var{{Type: Scalar(cltype.Char)}, {Type: Vector(cltype.Short, 3)}, {Type: ArrayOf(Scalar(cltype.Char), 3)}}
	for want, r := range map[[2]int]*Record{
		{24, 16}: {Fields: fields}, {12, 9}: {Fields: fields, Packed: true}, {8, 0}: {Fields: fields, Union: true},
	} {
		if got := [2]int{r.Type().Size(), r.Offsets()[2]}; got != want {
			t.Errorf("the size and the last offset are %v, want %v", got, want)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"kernel void k(int a) {\n  a = 1\n}":                     `line 3: found "}", want ";"`,
		"kernel void k(int a) {\n  a = 2147483648;\n}":           `line 2: found "2147483648", want an expression`,
		"kernel void k(int a) { a = " + strings.Repeat("(", 1e6): "line 1: the nesting is deeper than 500",
	} {
		if _, err := Parse(text); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		printed := p.Text("")
		if again, err := Parse(printed); err == nil && again.Text("") != printed {
			t.Errorf("%s\nis read back as\n%s", printed, again.Text(""))
		}
	})
}
