// Package clstd reads the version of the language that build options ask for.
package clstd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest/cl"
)

// ofCPlusPlus has the OpenCL C that each version of C++ for OpenCL is based on.
var ofCPlusPlus = map[string]cl.Version{
	"CLC++": cl.MakeVersion(2, 0), "CLC++1.0": cl.MakeVersion(2, 0), "CLC++2021": cl.MakeVersion(3, 0),
}

// Name returns the value of the last -cl-std in capitals, since clang takes either case, and whether the options have one.
func Name(options string) (name string, given bool) {
	for _, word := range slices.Backward(strings.Fields(options)) {
		if value, ok := strings.CutPrefix(word, "-cl-std="); ok {
			return strings.ToUpper(value), true
		}
	}
	return "", false
}

// Of returns the version of OpenCL C that the last -cl-std names, and whether the options have one. The version is
// zero if they have none, or if its value is unknown.
func Of(options string) (version cl.Version, given bool) {
	name, given := Name(options)
	var major, minor int
	if _, err := fmt.Sscanf(name, "CL%1d.%1d", &major, &minor); err == nil {
		return cl.MakeVersion(major, minor), true
	}
	return ofCPlusPlus[name], given
}

// Given reports whether the options choose a version.
func Given(options string) bool {
	_, given := Of(options)
	return given
}

// Since20 reports whether the options choose OpenCL C 2.0 or later. Without -cl-std a program is at most 1.2.
func Since20(options string) bool {
	version, _ := Of(options)
	return version >= cl.MakeVersion(2, 0)
}
