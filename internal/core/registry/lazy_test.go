package registry

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
)

func TestLazyCasesAreRegisteredWhenTheirFolderIsNeeded(t *testing.T) {
	emptyRegistry(t)
	var loaded []string
	set := func(name string, folders ...string) {
		AddLazily(func() {
			loaded = append(loaded, name)
			Add(&Case{Name: name, Run: func(*harness.Case) {}})
		}, folders...)
	}
	set("a/b/one", "a/b")
	set("a/two", "a")
	set("a/three", "a")
	set("plain", "")
	set("b/astray", "c")

	if Lookup("a/two") == nil || Lookup("ab/x") != nil || !slices.Equal(loaded, []string{"a/two"}) || Check(nil) != nil {
		t.Errorf("one name loaded %v", loaded)
	}
	if Lookup("plain") == nil || len(All()) != 4 || len(loaded) != 5 {
		t.Errorf("all names loaded %v", loaded)
	}
	if err := Check(nil); err == nil || !strings.Contains(err.Error(), "b/astray") {
		t.Errorf("a case outside its folders: %v", err)
	}
}
