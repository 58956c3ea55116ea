package source

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"
	"pgregory.net/rapid"
)

func finder(files map[string]string) Finder {
	return Finder{Embedded: fstest.MapFS(lo.MapValues(files, func(text, _ string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(text)}
	}))}
}

func TestIncludesAreInlinedAndLinesKeepTheirNumbers(t *testing.T) {
	got, err := finder(map[string]string{
		"kernels/a/main.cl": "\ufeff#include \"near.h\"\r\n#include \"near.h\"\r\n#include \"system.h\"\r\nmain",
		"kernels/a/near.h":  "#pragma once\nnear\n",
	}).Load("a/main.cl")
	want := "#line 1 \"a/main.cl\"\n#line 1 \"a/near.h\"\n\nnear\n#line 2 \"a/main.cl\"\n#line 3 \"a/main.cl\"\n#include \"system.h\"\nmain\n"
	if err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestIncludesThatExplodeAreRefused(t *testing.T) {
	files := map[string]string{}
	for i := range 40 {
		files[fmt.Sprint(i)] = strings.Repeat(fmt.Sprintf("#include \"%d\"\n", i+1), 2)
	}
	if _, err := finder(files).Load("0"); err == nil || !strings.Contains(err.Error(), ":1: includes go past the limit") {
		t.Error(err)
	}
}

func TestIsolateKeepsOneKernelAndEverythingElse(t *testing.T) {
	forms := []string{
		"kernel void %s(global int *p) {\n if (*p) { *p = '}'; } /* } */\n}\n",
		"__kernel __attribute__((reqd_work_group_size(1, 1, 1)))\nvoid %s(void) { printf(\"}\"); }\n",
		"STAMP(%s, int, (1 + 2))\n",
	}
	const shared = "#define STAMP(n, T, v) \\\n kernel void n(global T *p) { *p = v; }\nstruct s { int a; };\nint helper(int x) { return x; }\n"
	rapid.Check(t, func(t *rapid.T) {
		text, n := shared, rapid.IntRange(2, 6).Draw(t, "kernels")
		kernels := lo.Times(n, func(i int) string {
			return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "form"), fmt.Sprint("name", i))
		})
		text += strings.Join(kernels, "")
		kept := rapid.IntRange(0, n-1).Draw(t, "kept")
		got, ok := Isolate(text, fmt.Sprint("name", kept))
		if !ok || !strings.HasPrefix(got, shared) || !strings.Contains(got, kernels[kept]) || strings.Count(got, "name") != 1 {
			t.Fatalf("%v:\n%s", ok, got)
		}
	})
}

func FuzzLoadAndIsolate(f *testing.F) {
	f.Add("#include \"a.cl\"\nkernel void k() {}\nM(j)\n")
	f.Fuzz(func(t *testing.T, text string) {
		text, err := finder(map[string]string{"a.cl": text}).Load("a.cl")
		if got, _ := Isolate(text, "k"); err == nil && strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines of %q have moved: %q", text, got)
		}
	})
}
