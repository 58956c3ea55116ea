// Package extension holds the cases of the extensions that add calls or queries, and of those that OpenCL 3.1 took in.
package extension

import (
	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const (
	folder  = "api/extension"
	kernels = "extension/kernels"
	items   = 256
)

func init() {
	utest.RegisterLazily(func() {
		registerCommandBuffers()
		registerMutableDispatch()
		registerUSM()
		registerDeviceAddress()
		registerClock()
		registerPromoted()
	}, folder)
}

// register adds a case to the one group of this folder, whose cases share two programs.
func register(name string, body func(*utest.T), needs ...utest.Requirement) {
	utest.Helper()
	utest.Register(folder+"/"+name, body, utest.Needs(needs...), utest.Group(folder))
}

// requireKnown skips a device whose revision of a provisional extension has other calls than the binding's.
func requireKnown(t *utest.T, p clext.Provisional) {
	if lack := p.Lack(t.Caps()); lack != "" {
		t.Skipf("needs %s", lack)
	}
}

func bytesOf[E any](s []E) []byte { return utest.View[byte](s) }

// A mirrored buffer has a model of what it should hold.
type mirrored struct {
	*utest.Buffer[uint32]
	model []uint32
}

func newMirrored(t *utest.T, options ...utest.BufferOption) mirrored {
	model := batch.Words(t, items)
	return mirrored{utest.CreateBufferFrom(t, cl.MemReadWrite, model, options...), model}
}

func (m mirrored) renew(t *utest.T) {
	copy(m.model, batch.Words(t, items))
	utest.WriteBuffer(t, m.Buffer, m.model)
}

func (m mirrored) check(t *utest.T, what string) bool {
	t.Helper()
	return utest.CheckBuffer(t, what, m.Buffer, m.model)
}

// refuses checks one bad call. It is made within the part, so that the others are still checked if it crashes.
func refuses(t *utest.T, name string, call func() error, allowed ...cl.Status) {
	t.Helper()
	t.IndependentPart(name, func() {
		t.Helper()
		utest.ExpectError(t, name, call(), allowed...)
	})
}

func otherContextQueue(t *utest.T, flags cl.QueueFlags) (cl.Context, cl.Queue) {
	context := hostapi.NewContext(t)
	return context, utest.Own(t, utest.Must(cl.CreateCommandQueue(context, t.Device(), flags)))
}
