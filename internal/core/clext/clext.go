// Package clext binds the extensions that the suite tests, in the manner of package cl. It is not public, since some of
// them are provisional and their calls may change again.
//
// A driver gives each platform its own entry points, so every handle here carries its platform.
package clext

import (
	"fmt"

	"github.com/oclutest/oclutest/utest/cl"
)

// A Provisional extension has changed its calls from one revision to the next. Calling a revision with another's
// arguments would crash a driver that is right.
type Provisional struct {
	Name        string
	First, Last cl.Version // the provisional revisions whose calls are those of this package
}

// Revision returns the provisional version 0.9.patch.
func Revision(patch int) cl.Version { return cl.MakeVersion(0, 9) + cl.Version(patch) }

// The provisional extensions.
var (
	// CommandBuffers gave each recording call a list of properties in 0.9.5.
	CommandBuffers = Provisional{"cl_khr_command_buffer", Revision(5), Revision(8)}
	// MutableDispatch has taken its updates as an array since 0.9.2.
	MutableDispatch = Provisional{"cl_khr_command_buffer_mutable_dispatch", Revision(2), Revision(5)}
)

// Lack says why this package cannot call the extension on a device, in words that follow "needs". It is "" if it can.
func (p Provisional) Lack(c *cl.Caps) string {
	version, reported := c.ExtensionVersions[p.Name]
	known := fmt.Sprintf("%s %s to %s, or 1.x", p.Name, spell(p.First), spell(p.Last))
	switch {
	case !c.HasExtension(p.Name):
		return p.Name
	case !reported:
		return known + "; the device does not say which version it has"
	case version < p.First:
		return fmt.Sprintf("%s; the device has %s, whose calls differ", known, spell(version))
	case version > p.Last && version.Major() != 1:
		return fmt.Sprintf("%s; the device has %s, whose calls may differ", known, spell(version))
	}
	return ""
}

func spell(v cl.Version) string { return fmt.Sprintf("%v.%d", v, v.Patch()) }

// properties ends a list with its zero. A nil list is a null pointer.
func properties(list []uint64) cl.Arg {
	if list == nil {
		return cl.Arg{}
	}
	return cl.Slice(append(list[:len(list):len(list)], 0))
}

func enqueue(p cl.Platform, name string, wait []cl.Event, event *cl.Event, args ...cl.Arg) error {
	return cl.CallExtension(p, name, append(args, cl.Word(len(wait)), cl.Slice(wait), cl.Pointer(event))...)
}
