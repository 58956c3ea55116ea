package kernels

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/reduce"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// fileName is that of a kernel's program test.
const fileName = "test.cl"

// preamble returns the lines that a kernel needs before it.
func preamble(needs eval.Needs) (lines []string) {
	extensions := slices.Clone(needs.Extensions)
	for _, k := range needs.Kinds {
		extensions = append(extensions, k.Extension())
	}
	if slices.Contains(needs.Features, eval.FeatureSubGroups) && needs.Version < 30 {
		extensions = append(extensions, "cl_khr_subgroups")
	}
	for _, name := range lo.Compact(extensions) {
		lines = append(lines, "#pragma OPENCL EXTENSION "+name+" : enable\n")
	}
	return append(lines, needs.Library...)
}

// programTest returns a kernel as a program test, whose names at file scope have a suffix.
func programTest(c reduce.Candidate, suffix string) *testfile.File {
	needs := c.Result.Needs
	file := &testfile.File{
		Path: fileName, SourcePath: fileName, BuildOptions: strings.Join(c.Options, " "),
		Source: strings.Join(preamble(needs), "") + c.Text(suffix),
	}
	file.DeviceExtensions, file.Features = slices.Clone(needs.Extensions), slices.Clone(needs.Features)
	if needs.Version > 11 {
		file.MinVersion = needs.Version
	}
	for _, k := range needs.Kinds {
		if k.Extension() != "" {
			file.DeviceExtensions = append(file.DeviceExtensions, k.Extension())
		} else {
			file.Features = lo.Uniq(append(file.Features, "__opencl_c_int64"))
		}
	}
	test := testfile.Test{Name: "run", Line: 1, Kernel: c.Kernel().Name + suffix, Global: c.Launch.Global(), Local: c.Launch.Local}
	if slices.Max(c.Launch.Offset) > 0 {
		test.Offset = c.Launch.Offset
	}
	for i, param := range c.Kernel().Params {
		test.Args = append(test.Args, argument(param, c.Inputs[param.Name].Count, c.Result.Args[i]))
	}
	file.Tests = []testfile.Test{test}
	return file
}

func argument(param *tree.Var, count int, memory eval.Arg) testfile.Arg {
	if param.Type.Class != tree.Pointer {
		carrier, _ := eval.Carrier(param.Type)
		return testfile.Arg{Kind: testfile.KindValue, In: data(carrier, memory.Before)}
	}
	elem := param.Type.Elem
	t := elem.Plain()
	if elem.Class == tree.Compound {
		t = cltype.Uchar.Vector(1)
	}
	if param.Type.To.Space == tree.Local {
		return testfile.Arg{Kind: testfile.KindBuffer, In: &testfile.Data{Type: t, Count: count * elem.Size() / t.Size(), Fill: testfile.Null}}
	}
	return testfile.Arg{Kind: testfile.KindBuffer, In: data(t, memory.Before), Out: data(t, memory.After)}
}

func data(t cltype.Type, memory []byte) *testfile.Data {
	if memory == nil {
		return nil
	}
	d := &testfile.Data{Line: 1, Type: t, Count: len(memory) / t.Size()}
	d.Values = lo.Times(d.Lanes(), func(n int) uint64 { return t.Kind.Load(memory[t.Offset(n):]) })
	return d
}

// fillForPiglit gives first values to an output that should hold a zero. piglit does not poison its outputs, and would
// miss a store that is dropped.
func fillForPiglit(a *testfile.Arg) {
	if a.In != nil || !slices.Contains(a.Out.Values, 0) {
		return
	}
	in := *a.Out
	one := lo.Ternary(in.Type.Kind.IsFloat(), in.Type.Kind.Format().Bits(1), 1)
	in.Values = lo.Map(in.Values, func(want uint64, _ int) uint64 { return lo.Ternary(want == 0, one, 0) })
	a.In = &in
}

// together returns the text of one program with the kernels of several tests, or "" if there is only one.
func together(sources []string) string {
	if len(sources) < 2 {
		return ""
	}
	var text strings.Builder
	defined := map[string]bool{}
	for _, source := range sources {
		for line := range strings.Lines(source) {
			if !defined[line] {
				text.WriteString(line)
			}
			if eval.IsDefinition(line) {
				defined[line] = true
			}
		}
	}
	return text.String()
}
