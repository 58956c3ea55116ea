package api

import (
	"slices"

	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// These three are package query's, under the short names that this folder uses on most of its lines.

func ask[O cl.Object, V any](t *utest.T, object O, q cl.Query[O, V]) V {
	return query.Ask(t, object, q)
}

func answers[O cl.Object, V any](t *utest.T, name string, object O, q cl.Query[O, V], allowed ...V) {
	query.Answers(t, name, object, q, allowed...)
}

func satisfies[O cl.Object, V any](t *utest.T, name string, object O, q cl.Query[O, V], rule string, ok func(V) bool) {
	query.Satisfies(t, name, object, q, rule, ok)
}

// counted checks a reference count. The specification calls any count stale at once, so all that it can show is that
// the object lives, and still does after a retain and a release.
func counted[O interface {
	cl.Object
	Retain() error
	Release() error
}](t *utest.T, name string, object O, q cl.Query[O, uint32]) {
	utest.Call(t, object.Retain())
	utest.Call(t, object.Release())
	satisfies(t, name, object, q, "at least 1", func(n uint32) bool { return n >= 1 })
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
