// Package sharing lets the cases of several functions share one kernel, which costs far less to compile.
package sharing

import (
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
)

// Builds reports whether a text that other cases use too can be built. If it cannot, or has crashed the compiler, the
// case should build a text with its own function alone, so that it is not blamed for another.
func Builds(t *utest.T, text, options string) bool {
	c := (*harness.Case)(t)
	if c.Session().Isolate {
		return false
	}
	c.Session().OnSharedBuild(true)
	defer c.Session().OnSharedBuild(false)
	_, err := c.Build(text, options)
	return err == nil
}
