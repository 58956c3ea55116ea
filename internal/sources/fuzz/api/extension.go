package api

import (
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// CommandBufferLimits are zero for a device whose command buffers the binding cannot call.
type CommandBufferLimits struct {
	Revision              cl.Version
	Required, Supported   cl.QueueFlags // of a queue
	Simultaneous, Mutable bool          // Mutable is about a kernel's arguments
}

func commandBufferLimitsOf(c *harness.Case) CommandBufferLimits {
	caps, d := c.Session().Caps, c.Session().Device
	if clext.CommandBuffers.Lack(caps) != "" {
		return CommandBufferLimits{}
	}
	l := CommandBufferLimits{
		Revision:     caps.ExtensionVersions[clext.CommandBuffers.Name],
		Required:     answer(d, clext.DeviceCommandBufferRequiredQueues),
		Simultaneous: answer(d, clext.DeviceCommandBufferCapabilities)&clext.CanUseSimultaneously != 0,
		Mutable:      clext.MutableDispatch.Lack(caps) == "" && answer(d, clext.DeviceMutableFields)&clext.Arguments != 0,
	}
	l.Supported = l.Required
	if l.Revision >= clext.SupportedQueuesSince {
		l.Supported |= answer(d, clext.DeviceCommandBufferSupportedQueues)
	}
	return l
}

// allow reports whether a command buffer may be made for a queue.
func (l CommandBufferLimits) allow(q *queue) bool {
	return l.Revision != 0 && q.flags&l.Required == l.Required && q.flags&^l.Supported == 0
}

// USMLimits are the capabilities of each type of unified shared memory.
type USMLimits struct{ Host, Device, Shared uint64 }

func usmLimitsOf(c *harness.Case) USMLimits {
	if !c.Session().Caps.HasExtension(clext.USMName) {
		return USMLimits{}
	}
	of := func(t clext.MemoryType) uint64 { return answer(c.Session().Device, t.Capabilities()) }
	return USMLimits{Host: of(clext.HostMemory), Device: of(clext.DeviceMemory), Shared: of(clext.SharedMemory)}
}

func (l USMLimits) of(t clext.MemoryType) uint64 {
	switch t {
	case clext.HostMemory:
		return l.Host
	case clext.DeviceMemory:
		return l.Device
	}
	return l.Shared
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
