// Package eval says whether a generated kernel is valid, and what it must compute. [Check] holds the rules that need no
// inputs, and [Run] those that do. Both are stricter than the language wherever that is simpler: to refuse a valid
// kernel costs a test, and to accept an invalid one blames a driver for nothing.
//
// The work-items of a group run in lockstep. That is one of the orders that a device may choose, and since no two
// accesses may race, every other order has the same result.
package eval

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A Rule is a reason for a kernel to be invalid.
type Rule string

// The rules.
const (
	IllFormed     Rule = "ill-formed"
	Overflow      Rule = "signed overflow"
	Narrowing     Rule = "conversion to a signed type that cannot hold the value"
	Unspecified   Rule = "unspecified result"
	Inexact       Rule = "inexact floating-point result"
	OutOfBounds   Rule = "access out of bounds"
	Uninitialised Rule = "read of an indeterminate value"
	Race          Rule = "data race"
	Divergence    Rule = "not reached by the whole work-group"
	NotDead       Rule = "code that must be dead is executed"
	TooLong       Rule = "too much work"
)

// A Fault is a place where a kernel breaks a rule.
type Fault struct {
	Rule   Rule
	Detail string
	Expr   *tree.Expr // may be nil
	Stmt   *tree.Stmt // may be nil
}

func (f *Fault) Error() string {
	text := string(f.Rule)
	if f.Detail != "" {
		text += ": " + f.Detail
	}
	switch {
	case f.Expr != nil:
		return fmt.Sprintf("%s, in %.200s", text, f.Expr)
	case f.Stmt != nil:
		return fmt.Sprintf("%s, in %.200s", text, f.Stmt)
	}
	return text
}

// catch, when deferred, turns the panic of a *Fault into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Fault:
		*err = r
	default:
		panic(r)
	}
}
