// Package hostapi has the small things that the cases of the host API need in several folders.
package hostapi

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// DeviceInfo returns the answer of the case's device to a query.
func DeviceInfo[V any](t *utest.T, q cl.Query[cl.Device, V]) V {
	return utest.Must(cl.Info(t.Device(), q))
}

// AddressOf returns that of a slice's first element, as a driver sees it.
func AddressOf[E any](s []E) uintptr { return cl.Slice(s).Value() }

// PlatformProperty returns the properties of a context on the case's platform.
func PlatformProperty(t *utest.T) []cl.Property {
	return []cl.Property{cl.ContextPlatform, cl.Property(t.Platform())}
}

// CreateContext makes a context for some devices of the case's platform. The case must release it.
func CreateContext(t *utest.T, devices ...cl.Device) cl.Context {
	return utest.Must(cl.CreateContext(PlatformProperty(t), devices...))
}

// NewContext makes another context for the case's device, which is released when the case ends.
func NewContext(t *utest.T) cl.Context {
	return utest.Own(t, CreateContext(t, t.Device()))
}
