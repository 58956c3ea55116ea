package legacy

import (
	"cmp"
	"fmt"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
)

// Each assertion here is OCL_ASSERT of one comparison. It ends the case with both values, and with the text of format
// and args, in which the porter writes the expression and the indexes.

// Equal asserts got == want.
func Equal[V comparable](t *utest.T, got, want V, format string, args ...any) {
	if Checked(t, got != want) {
		stop(t, got, fmt.Sprint(want), format, args)
	}
}

// NotEqual asserts got != other.
func NotEqual[V comparable](t *utest.T, got, other V, format string, args ...any) {
	if Checked(t, got == other) {
		stop(t, got, fmt.Sprint("anything but ", other), format, args)
	}
}

// Less asserts got < bound.
func Less[V cmp.Ordered](t *utest.T, got, bound V, format string, args ...any) {
	if !Checked(t, got < bound) {
		stop(t, got, fmt.Sprint("less than ", bound), format, args)
	}
}

// AtMost asserts got <= bound.
func AtMost[V cmp.Ordered](t *utest.T, got, bound V, format string, args ...any) {
	if !Checked(t, got <= bound) {
		stop(t, got, fmt.Sprint("at most ", bound), format, args)
	}
}

// Greater asserts got > bound.
func Greater[V cmp.Ordered](t *utest.T, got, bound V, format string, args ...any) {
	if !Checked(t, got > bound) {
		stop(t, got, fmt.Sprint("more than ", bound), format, args)
	}
}

// AtLeast asserts got >= bound.
func AtLeast[V cmp.Ordered](t *utest.T, got, bound V, format string, args ...any) {
	if !Checked(t, got >= bound) {
		stop(t, got, fmt.Sprint("at least ", bound), format, args)
	}
}

// Near asserts fabs(got - want) < bound. As in C, the difference has the operands' type, and is then compared in the
// bound's.
func Near[F, B constraints.Float](t *utest.T, got, want F, bound B, format string, args ...any) {
	if !Checked(t, B(Abs(got-want)) < bound) {
		stop(t, got, fmt.Sprintf("%v, within %v", want, bound), format, args)
	}
}

// SameBits asserts that memcmp finds no difference. It shows the first element that differs.
func SameBits[E any](t *utest.T, got, want []E, format string, args ...any) {
	if Checked(t, len(got) != len(want)) {
		stop(t, fmt.Sprint(len(got), " elements"), fmt.Sprint(len(want)), format, args)
	}
	for i := range got {
		if string(View[byte](got[i:i+1])) != string(View[byte](want[i:i+1])) {
			stop(t, got[i], fmt.Sprint(want[i]), "%s, element %d", []any{fmt.Sprintf(format, args...), i})
		}
	}
}

// Succeeds asserts that a call returned CL_SUCCESS. Unlike utest.Call, it counts as a check.
func Succeeds(t *utest.T, err error) {
	if Checked(t, err != nil) {
		utest.Call(t, err)
	}
}

// Checked returns a condition on which the case's verdict depends, and counts it as a check.
func Checked(t *utest.T, condition bool) bool {
	(*harness.Case)(t).Checked()
	return condition
}

func stop[V any](t *utest.T, got V, want, format string, args []any) {
	what := fmt.Sprintf(format, args...)
	(*harness.Case)(t).Stop(result.Failure{Kind: result.WrongValue, What: what, Got: fmt.Sprint(got), Want: want})
}
