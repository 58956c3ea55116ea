package run

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
)

var extensionName = regexp.MustCompile(`\bcl(es)?_\w+`)

// inEveryDevice have been part of OpenCL since 1.1, or are how a device is reached, so cases use them without asking.
var inEveryDevice = []string{
	"cl_khr_icd", "cl_khr_byte_addressable_store",
	"cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics",
	"cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics",
}

// Uncovered returns the extensions, of those given, that no case names among its needs or in its rule. They are sorted.
// A suite that names none at all is not about extensions, and gets none.
func Uncovered(extensions []string, cases []*registry.Case) []string {
	var needs []string
	for _, c := range cases {
		if c.Run != nil && c.Missing == "" {
			about := c.About()
			needs = append(append(needs, about.Needs...), about.Rule.URL)
		}
	}
	covered := extensionName.FindAllString(strings.Join(lo.Uniq(needs), " "), -1)
	if len(covered) == 0 {
		return nil
	}
	return slices.Sorted(slices.Values(lo.Uniq(lo.Without(extensions, append(covered, inEveryDevice...)...))))
}
