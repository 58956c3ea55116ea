package clstd

import (
	"testing"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestTheLastStandardCounts(t *testing.T) {
	for options, want := range map[string]struct {
		version        cl.Version
		given, since20 bool
	}{
		"":                            {},
		"-w -I x-cl-std=CL2.0":        {},
		"-cl-std=CL1.1":               {cl.MakeVersion(1, 1), true, false},
		"-cl-std=CL3.0 -cl-std=CL1.2": {cl.MakeVersion(1, 2), true, false},
		"-cl-std=CL1.2 -cl-std=CL3.1": {cl.MakeVersion(3, 1), true, true},
		"-cl-std=cl2.0 -w":            {cl.MakeVersion(2, 0), true, true},
		"-cl-std=CLC++2021":           {cl.MakeVersion(3, 0), true, true},
		"-cl-std=latest":              {0, true, false},
	} {
		version, given := Of(options)
		if version != want.version || given != want.given || Given(options) != given || Since20(options) != want.since20 {
			t.Errorf("%q: got %v, %v and %v, want %+v", options, version, given, Since20(options), want)
		}
	}
}
