package clext

import (
	"errors"

	"github.com/oclutest/oclutest/utest/cl"
)

// An inquiry asks a device several things, and keeps the errors. The answer to a query that fails is zero.
type inquiry struct {
	device cl.Device
	err    error
}

func ask[V any](i *inquiry, q cl.Query[cl.Device, V]) V {
	answer, err := cl.Info(i.device, q)
	if err != nil {
		i.err = errors.Join(i.err, err)
		return *new(V)
	}
	return answer
}

// CommandBufferLimits are zero for a device whose command buffers this package cannot call.
type CommandBufferLimits struct {
	Revision              cl.Version
	Required, Supported   cl.QueueFlags // of a queue
	Simultaneous, Mutable bool          // Mutable is about a kernel's arguments
}

// CommandBufferLimitsOf asks a device. With an error, it returns what the other queries have answered.
func CommandBufferLimitsOf(d cl.Device, caps *cl.Caps) (CommandBufferLimits, error) {
	if CommandBuffers.Lack(caps) != "" {
		return CommandBufferLimits{}, nil
	}
	i := &inquiry{device: d}
	l := CommandBufferLimits{
		Revision:     caps.ExtensionVersions[CommandBuffers.Name],
		Required:     ask(i, DeviceCommandBufferRequiredQueues),
		Simultaneous: ask(i, DeviceCommandBufferCapabilities)&CanUseSimultaneously != 0,
		Mutable:      MutableDispatch.Lack(caps) == "" && ask(i, DeviceMutableFields)&Arguments != 0,
	}
	l.Supported = l.Required
	if l.Revision >= SupportedQueuesSince {
		l.Supported |= ask(i, DeviceCommandBufferSupportedQueues)
	}
	return l, i.err
}

// Allow reports whether a command buffer may be made for a queue with these properties.
func (l CommandBufferLimits) Allow(flags cl.QueueFlags) bool {
	return l.Revision != 0 && flags&l.Required == l.Required && flags&^l.Supported == 0
}

// MayPend reports whether a command buffer, made with SimultaneousUse or without, may be enqueued behind its own
// submission, or updated before that has ended.
func (l CommandBufferLimits) MayPend(simultaneous bool) bool {
	return simultaneous || l.Revision >= NeverPendingSince
}

// USMLimits are the capabilities of each type of unified shared memory. They are zero without the extension.
type USMLimits struct{ Host, Device, Shared uint64 }

// USMLimitsOf asks a device. With an error, it returns what the other queries have answered.
func USMLimitsOf(d cl.Device, caps *cl.Caps) (USMLimits, error) {
	if !caps.HasExtension(USMName) {
		return USMLimits{}, nil
	}
	i := &inquiry{device: d}
	l := USMLimits{
		Host:   ask(i, DeviceHostMemCapabilities),
		Device: ask(i, DeviceDeviceMemCapabilities),
		Shared: ask(i, DeviceSharedMemCapabilities),
	}
	return l, i.err
}

// Has reports whether the device can use a type of memory.
func (l USMLimits) Has(t MemoryType) bool { return l.of(t)&CanAccess != 0 }

// Concurrent reports whether the host may touch a type of memory while the device runs commands that do not use it.
func (l USMLimits) Concurrent(t MemoryType) bool { return l.of(t)&CanAccessConcurrently != 0 }

func (l USMLimits) of(t MemoryType) uint64 {
	switch t {
	case HostMemory:
		return l.Host
	case DeviceMemory:
		return l.Device
	}
	return l.Shared
}
