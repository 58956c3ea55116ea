package api

import (
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/harness"
)

// A query that fails promises nothing here; the fixed cases report it.

func commandBufferLimitsOf(c *harness.Case) clext.CommandBufferLimits {
	l, _ := clext.CommandBufferLimitsOf(c.Session().Device, c.Session().Caps)
	return l
}

func usmLimitsOf(c *harness.Case) clext.USMLimits {
	l, _ := clext.USMLimitsOf(c.Session().Device, c.Session().Caps)
	return l
}

// requireExtensions skips a sequence that was drawn for another device, whose extensions promise other things.
func (m *model) requireExtensions(c *harness.Case) {
	const other = "needs %s with the capabilities of the device that the sequence was drawn for"
	if m.constructs["command-buffer"] {
		if lack := clext.CommandBuffers.Lack(c.Session().Caps); lack != "" {
			c.Skipf("needs %s", lack)
		}
		if commandBufferLimitsOf(c) != m.CommandBuffers {
			c.Skipf(other, clext.CommandBuffers.Name)
		}
	}
	if m.constructs["usm-alloc"] {
		if !c.Session().Caps.HasExtension(clext.USMName) {
			c.Skipf("needs %s", clext.USMName)
		}
		if usmLimitsOf(c) != m.USM {
			c.Skipf(other, clext.USMName)
		}
	}
}
