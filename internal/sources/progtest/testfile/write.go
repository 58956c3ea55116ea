package testfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// Header returns the comment that makes the file's source a .cl file with these tests. It knows what a generated kernel
// needs: values and buffers that are compared exactly, and the conditions on versions, extensions and features.
func (f *File) Header() string {
	var text strings.Builder
	line := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s: %s\n", key, value)
		}
	}
	text.WriteString("/*!\n[config]\n")
	line("build_options", f.BuildOptions)
	if f.MinVersion > 0 {
		line("clc_version_min", strconv.Itoa(f.MinVersion))
	}
	line("require_device_extensions", strings.Join(f.DeviceExtensions, " "))
	line("require_device_features", strings.Join(f.Features, " "))
	for _, test := range f.Tests {
		text.WriteString("\n[test]\n")
		line("name", test.Name)
		line("kernel_name", test.Kernel)
		line("dimensions", strconv.Itoa(len(test.Global)))
		line("global_size", threeSizes(test.Global))
		line("local_size", threeSizes(test.Local))
		if test.Offset != nil {
			line("global_offset", threeSizes(test.Offset))
		}
		for i, arg := range test.Args {
			line("arg_in", arg.describe(i, arg.In))
			line("arg_out", arg.describe(i, arg.Out))
		}
	}
	return text.String() + "!*/\n"
}

// threeSizes writes all three numbers, as piglit asks.
func threeSizes(sizes []int) string {
	if sizes == nil {
		return "NULL"
	}
	sizes = append(slices.Clone(sizes), 0, 0)
	return fmt.Sprint(sizes[0], sizes[1], sizes[2])
}

func (a Arg) describe(index int, d *Data) string {
	switch {
	case d == nil:
		return ""
	case a.Kind == KindValue:
		return fmt.Sprintf("%d %v%s", index, d.Type, d.listed(d.Lanes()))
	}
	text := fmt.Sprintf("%d buffer %v[%d]", index, d.Type, d.Count)
	if d.Fill == Null {
		return text + " NULL"
	}
	// A period is of whole elements, since piglit repeats those.
	for period := d.Type.Width; 2*period <= d.Lanes(); period += d.Type.Width {
		if d.hasPeriod(period) {
			return text + " repeat" + d.listed(period)
		}
	}
	return text + d.listed(d.Lanes())
}

func (d *Data) hasPeriod(period int) bool {
	for n := period; n < d.Lanes(); n++ {
		if d.Lane(n) != d.Lane(n-period) {
			return false
		}
	}
	return true
}

// listed returns the first few lanes, each after a space.
func (d *Data) listed(lanes int) string {
	const lineLength = 100
	var text strings.Builder
	var lineStart int
	for n := range lanes {
		if text.Len()-lineStart > lineLength {
			text.WriteString(" \\\n ")
			lineStart = text.Len()
		}
		text.WriteString(" " + scalarText(d.Type.Kind, d.Lane(n)))
	}
	return text.String()
}

func scalarText(k cltype.Kind, bits uint64) string {
	switch {
	case k.IsFloat():
		return strings.ToLower(strconv.FormatFloat(k.Value(bits), 'g', -1, 64))
	case k.IsSigned():
		return strconv.FormatInt(k.Signed(bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}
