package translate

import (
	"strings"
	"testing"
)

var typeNames = map[string]string{
	"const unsigned long":                    "uint64",
	"const char *":                           "string",
	"char *const *":                          "[][]int8",
	"float[2][3]":                            "[2][3]float32",
	"volatile short (*)[4]":                  "[][4]int16",
	"struct _cl_mem **":                      "[]cl.Mem",
	"int &":                                  "*int32",
	"const double &":                         "float64",
	"int (*)(void *, bool) noexcept":         "func(*utest.T, []byte, bool) int32",
	"std::vector<std::vector<float>> &":      "*[][]float32",
	"const std::__cxx11::basic_string<char>": "string",
}

func readType(name string) (goType, why string) {
	x := (&analysis{}).pass()
	why = try(func() { goType = x.typeNamed(name, nil).String() })
	return goType, why
}

func TestClangsNameOfATypeIsRead(t *testing.T) {
	for name, want := range typeNames {
		if got, why := readType(name); got != want {
			t.Errorf("%s: got %s %s, want %s", name, got, why, want)
		}
	}
}

func FuzzTypeName(f *testing.F) {
	for name := range typeNames {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if goType, why := readType(name); goType == "" && why == "" || strings.Contains(why, "runtime error") {
			t.Errorf("got %q, %q", goType, why)
		}
	})
}
