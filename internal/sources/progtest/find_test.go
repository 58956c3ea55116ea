package progtest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFolderGivesItsCasesAndItsFaults(t *testing.T) {
	const kernel, test = "kernel void k() {}\n", "[test]\nname: x/y\nkernel_name: k\n"
	t.Chdir(write(t, map[string]string{
		"-dash.cl": kernel, "b/two.CL": "/*!\n[config]\n" + test + test + "!*/\n" + kernel, "b/shared.inc": kernel,
		"a/bad.program_test": "[config]\ncolour: x\n", ".git/hidden.cl": kernel, "b/._two.cl": "\x00", "empty/notes.txt": "", "c/notes.txt": "",
	}))
	for link, target := range map[string]string{"b/loop": "..", "dangling.cl": "nowhere", "linked": "b", "c/shelf": "../b"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	for root, want := range map[string][]string{
		".": {
			"./-dash.cl", "b/two.CL/x/y 0", "b/two.CL/x/y (2) 1",
			`a/bad.program_test:2: unknown key "colour"`, "dangling.cl: no such file",
		},
		"./linked//":   {"linked/two.CL/x/y 0", "linked/two.CL/x/y (2) 1"},
		"c":            {"c/shelf/two.CL/x/y 0", "c/shelf/two.CL/x/y (2) 1"},
		"empty":        {"empty: the folder holds no program test"},
		"b/shared.inc": {"b/shared.inc: not a program test"},
	} {
		var got []string
		cases, faults := Find(root)
		for _, c := range cases {
			got = append(got, c.Name)
			if c.Index != nil {
				got[len(got)-1] += fmt.Sprint(" ", *c.Index)
			}
			if c.Group != c.File || !strings.HasPrefix(c.Name, c.File) {
				t.Errorf("%s has the group %s and the file %s", c.Name, c.Group, c.File)
			}
		}
		for _, err := range faults {
			got = append(got, err.Error())
		}
		for i := len(cases); i < min(len(got), len(want)); i++ {
			got[i] = got[i][:min(len(got[i]), len(want[i]))]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", root, diff)
		}
	}

	for selector, want := range map[string]string{
		"b": "b||true", "b/two.CL/x/y": "b/two.CL|x/y|true", "b/two.CL/": "b/two.CL||true", "b/three.cl/x": "||false",
	} {
		if file, test, ok := Cut(selector); fmt.Sprintf("%s|%s|%t", file, test, ok) != want {
			t.Errorf("%s: got %q, %q, %t", selector, file, test, ok)
		}
	}
}
