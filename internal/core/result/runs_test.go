package result

import (
	"slices"
	"testing"
)

func failedWith(failures ...Failure) (r Result) {
	r.SetFailures(failures, 0)
	return r
}

func TestJoinLosesNoPartToALaterCrash(t *testing.T) {
	a, b := Failure{Kind: WrongValue, Part: "a"}, Failure{Kind: WrongValue, Part: "b"}
	joined := Join(failedWith(a, b), failedWith(a, a, a, Failure{Kind: Crashed, Part: "c"}))
	if joined.Status != Crash || !slices.Equal(joined.Parts, []string{"a", "b", "c"}) {
		t.Errorf("got %s in %v", joined.Status, joined.Parts)
	}
}

func TestJoinKeepsAWrongValueBesideAWrongSignOfZero(t *testing.T) {
	signOfZero, wrong := Failure{Kind: WrongValue, Wrong: 1, Trivial: 1}, Failure{Kind: WrongValue, Wrong: 1}
	if joined := Join(failedWith(signOfZero), failedWith(wrong)); len(joined.Failures) != 2 {
		t.Errorf("got %+v", joined.Failures)
	}
}
