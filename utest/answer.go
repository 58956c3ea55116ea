package utest

import (
	"reflect"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// ExpectAnswer checks that what a query has just answered is one of the allowed values, and lets the case go on. A
// failure has the CL_ names of the query and of the values.
func ExpectAnswer[O cl.Object, V any](t *T, q cl.Query[O, V], got V, allowed ...V) bool {
	t.harness().Checked()
	if slices.ContainsFunc(allowed, func(want V) bool { return reflect.DeepEqual(got, want) }) {
		return true
	}
	failAnswer(t, q, got, strings.Join(lo.Map(allowed, func(want V, _ int) string { return clcall.AnswerText(want) }), " or "))
	sightAnswer(t, q, got, allowed)
	return false
}

// ExpectAnswerTo is [ExpectAnswer] for a rule, which is worded to follow "want": "at least 1".
func ExpectAnswerTo[O cl.Object, V any](t *T, q cl.Query[O, V], got V, rule string, meets func(V) bool) bool {
	t.harness().Checked()
	if meets(got) {
		return true
	}
	failAnswer(t, q, got, rule)
	sightAnswer(t, q, got, nil)
	return false
}

func failAnswer[O cl.Object, V any](t *T, q cl.Query[O, V], got V, want string) {
	f := result.Failure{Kind: result.WrongValue, What: q.String(), Query: q.String(), Got: clcall.AnswerText(got), Want: want}
	if f.Got == f.Want { // handles, whose addresses are not shown
		f.Got = "another " + f.Got
	}
	t.harness().Fail(f)
}

// answerBytes returns an answer as the driver stores it.
func answerBytes[V any](answer V) []byte {
	switch v := any(answer).(type) {
	case string:
		return append([]byte(v), 0)
	case bool:
		return icd.BytesOf(new(lo.Ternary[uint32](v, 1, 0)))
	}
	return slices.Clone(icd.BytesOfValue(reflect.ValueOf(&answer).Elem()))
}

func sightAnswer[O cl.Object, V any](t *T, q cl.Query[O, V], got V, allowed []V) {
	item := reflect.TypeFor[V]()
	if item.Kind() == reflect.Slice {
		item = item.Elem()
	}
	s := harness.Sighting{All: answerBytes(got), Query: q.String(), Handles: item.Kind() == reflect.Uintptr}
	s.Size = len(s.All)
	for _, want := range allowed {
		s.Allowed = append(s.Allowed, answerBytes(want))
	}
	// The case asked with room for the wrong answer. Where a right one needs more, that call would be refused.
	if !slices.ContainsFunc(s.Allowed, func(want []byte) bool { return len(want) > s.Size || len(want) == 0 }) {
		t.harness().Sight(s)
	}
}
