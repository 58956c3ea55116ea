// Package query checks the answers of the clGet…Info calls.
package query

import (
	"bytes"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// Ask returns the answer to a query, and checks what every clGet…Info call owes: one size with and without a
// destination, no store beyond it, and a string's one zero at its end.
func Ask[O cl.Object, V any](t *utest.T, object O, q cl.Query[O, V]) V {
	const fill, spare = 0xa5, 16
	answer := utest.Must(cl.Info(object, q))
	size := utest.Must(cl.InfoInto(object, q, []byte(nil)))
	if size < 0 || size > 1<<30 {
		t.Fatalf("%v is said to have %d bytes", q, uint(size))
	}
	raw := bytes.Repeat([]byte{fill}, size+spare)
	utest.Equal(t, "the size that comes with "+q.String(), utest.Must(cl.InfoInto(object, q, raw[:size])), size)
	utest.Expectf(t, bytes.Count(raw[size:], []byte{fill}) == spare, "%v stored beyond its %d bytes", q, size)
	switch text := any(answer).(type) {
	case string:
		utest.Expectf(t, len(text) < size, "%v: the string %q has a size of %d, which leaves out its zero", q, text, size)
	case bool:
		utest.Expectf(t, size == 4 && utest.View[uint32](raw)[0] <= 1, "%v: % x is neither CL_TRUE nor CL_FALSE", q, raw[:size])
	}
	return answer
}

// Answers checks, as a part with the query's name, that a query gives one of the allowed values.
func Answers[O cl.Object, V any](t *utest.T, name string, object O, q cl.Query[O, V], allowed ...V) {
	t.IndependentPart(name, func() { utest.ExpectAnswer(t, q, Ask(t, object, q), allowed...) })
}

// Satisfies is Answers for a rule, which is worded to follow "want".
func Satisfies[O cl.Object, V any](t *utest.T, name string, object O, q cl.Query[O, V], rule string, ok func(V) bool) {
	t.IndependentPart(name, func() { utest.ExpectAnswerTo(t, q, Ask(t, object, q), rule, ok) })
}
