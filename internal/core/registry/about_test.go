package registry

import (
	"reflect"
	"slices"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/spec"
)

// emptyRegistry gives a test a registry of its own.
func emptyRegistry(t *testing.T) {
	reset := func() {
		cases, problems, pending = map[string]*Case{}, nil, nil
		descriptions.pending, descriptions.byKey, descriptions.globs = nil, nil, nil
	}
	reset()
	t.Cleanup(reset)
}

func addCase(c Case) *Case {
	c.Run = func(*harness.Case) {}
	Add(&c)
	return &c
}

func TestEachFieldComesFromTheMostParticularDescription(t *testing.T) {
	emptyRegistry(t)
	folder, family := spec.API("_buffer_objects"), spec.API("clEnqueueFillBuffer")
	made := 0
	AddDescriptions(func() Descriptions {
		made++
		return Descriptions{
			"api":              {Rule: folder, Needs: []string{"a"}, Topic: InvalidCall, Kernel: Kernel{Source: NoKernel}},
			"api/*/*":          {Checks: "$1 of $2", Kernel: Kernel{Source: KernelFiles, Files: []string{"api/$1"}}},
			"api/fill/*":       {Checks: "fills $1", Rule: family, Needs: []string{"type $1"}},
			"api/fill/u*":      {Checks: "fills unsigned $1"},
			"api/fill/none":    {Topic: ValidProgram},
			"api/fil":          {Checks: "half a word is no key"},
			"api/fill/int/sub": {Checks: "nor is a longer name"},
			"legacy.cpp":       {Checks: "by family"},
		}
	})
	own := func() About { return About{Checks: "its own"} }
	addCase(Case{Name: "api/copy/int"})
	addCase(Case{Name: "api/fill/int"})
	addCase(Case{Name: "api/fill/uint"})
	addCase(Case{Name: "api/fill/none", Describe: own})
	addCase(Case{Name: "plain", Family: "legacy.cpp"})
	addCase(Case{Name: "bare"})
	if made != 0 {
		t.Error("registering made the table")
	}

	fills := Kernel{Source: KernelFiles, Files: []string{"api/fill"}}
	for name, want := range map[string]About{
		"api/copy/int":  {Checks: "copy of int", Rule: folder, Topic: InvalidCall, Needs: []string{"a"}, Kernel: Kernel{Source: KernelFiles, Files: []string{"api/copy"}}},
		"api/fill/int":  {Checks: "fills int", Rule: family, Topic: InvalidCall, Needs: []string{"type int", "a"}, Kernel: fills},
		"api/fill/uint": {Checks: "fills unsigned uint", Rule: family, Topic: InvalidCall, Needs: []string{"type uint", "a"}, Kernel: fills},
		"api/fill/none": {Checks: "its own", Rule: family, Topic: ValidProgram, Needs: []string{"type none", "a"}, Kernel: fills},
		"plain":         {Checks: "by family", Topic: ValidProgram},
		"bare":          {Topic: ValidProgram},
	} {
		got := Lookup(name).About()
		if got.Needs = append([]string(nil), got.Needs...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
	if got, want := UnusedDescriptions(), []string{"api/fil", "api/fill/int/sub"}; made != 1 || !slices.Equal(got, want) {
		t.Errorf("the table was made %d times; its unused keys are %q, want %q", made, got, want)
	}
	onDisk := Case{Name: "api/fill/test.cl", Origin: Origin{Kind: "file"}}
	if got := onDisk.About(); got.Checks != "" {
		t.Errorf("a case that is not registered took a description by its name: %+v", got)
	}
}

func TestAPartMayHaveAnotherTopic(t *testing.T) {
	about := About{Topic: ValidProgram, Parts: map[string]Topic{"CL_*": Query, "CL_X/run": ValidProgram, "[a]": InvalidCall, "*/info": Query}}
	for part, want := range map[string]Topic{
		"": ValidProgram, "launch": ValidProgram, "CL_X": Query, "CL_X/size": Query, "CL_X/run": ValidProgram,
		"[a]": InvalidCall, "a": ValidProgram, "first/info": Query, "info": ValidProgram,
	} {
		if got := about.TopicOf(part); got != want {
			t.Errorf("%q: got %q, want %q", part, got, want)
		}
	}
}

func TestAnAliasSaysWhatItsCasesDo(t *testing.T) {
	emptyRegistry(t)
	rule := spec.C("math-functions")
	one := About{Checks: "one holds", Rule: rule, Topic: Query, Needs: []string{"images", "double"}}
	addCase(Case{Name: "one", Describe: func() About { return one }})
	addCase(Case{Name: "two", Describe: func() About { return About{Checks: "two holds", Needs: []string{"images"}} }})

	if got := (&Case{Name: "same", Targets: []string{"one", "one"}}).About(); !reflect.DeepEqual(got, one) {
		t.Errorf("an alias of one case: %+v", got)
	}
	want := About{Checks: "2 cases, of which one checks: one holds", Rule: rule, Topic: ValidProgram, Needs: []string{"images"}}
	if got := (&Case{Name: "both", Targets: []string{"one", "two", "gone"}}).About(); !reflect.DeepEqual(got, want) {
		t.Errorf("an alias of two cases: %+v", got)
	}
}
