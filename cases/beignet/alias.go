package beignet

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// A file is a source file of beignet's utests.
type file string

// alias registers a name of the file. Each target is a list of cases, separated by spaces.
func (f file) alias(name string, targets ...string) {
	utest.Alias(name, strings.Fields(strings.Join(targets, " ")), utest.Family(string(f)))
}

// sole registers a file's one case, which has the file's name.
func sole(name string, targets ...string) { file(name).alias(name, targets...) }

// cross lists the cases PREFIX/A/B for each word A of one list and each word B of another.
func cross(prefix, first, second string) string {
	var names []string
	for a := range strings.FieldsSeq(first) {
		for b := range strings.FieldsSeq(second) {
			names = append(names, prefix+"/"+a+"/"+b)
		}
	}
	return strings.Join(names, " ")
}

func builtin(functions, types string) string  { return cross("builtin", functions, types) }
func operator(operators, types string) string { return cross("operator", operators, types) }

const (
	upToInt  = "char uchar short ushort int uint"
	integers = upToInt + " long ulong"
)

// suffixes returns what each width adds to a name. One case has all the widths, so those names share it.
func suffixes(widths []int) []string {
	return lo.Map(widths, func(width, _ int) string { return cltype.Suffix(width) })
}
