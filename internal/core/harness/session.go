// Package harness holds what a case works with while it runs, and the device that a worker's cases share.
package harness

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/utest/cl"
)

// Options are the settings of a run that reach its cases.
type Options struct {
	Seed         uint64
	BuildOptions string // appended to every build
	DumpDir      string
	KernelDir    string
	NoGuards     bool
	Compare      string // how program tests judge their results; see progtest.Mode
}

// A Session runs cases on one device, one at a time.
type Session struct {
	Options
	Device cl.Device
	Caps   *cl.Caps
	Finder source.Finder

	// Isolate builds each kernel without the others of its program.
	Isolate bool
	// OnSharedBuild is told when the build of a program with several kernels begins and ends.
	OnSharedBuild func(running bool)
	// OnNotice is told what the user should know of the whole run.
	OnNotice func(string)

	context      cl.Context
	group        string
	programs     map[programKey]built
	noSubBuffers bool
	tainted      bool
	staging      struct {
		sync.Mutex
		queue cl.Queue
	}
	kept kept
}

// NewSession prepares to run cases on a device. It creates nothing there until a case asks.
func NewSession(d cl.Device, kernels fs.FS, options Options) *Session {
	s := &Session{
		Options:       options,
		Device:        d,
		Caps:          cl.Describe(d),
		Finder:        source.Finder{Dir: options.KernelDir, Embedded: kernels},
		OnSharedBuild: func(bool) {},
		OnNotice:      func(string) {},

		programs: map[programKey]built{},
	}
	if p := s.Caps.Platform; p != 0 {
		extensions, _ := cl.Info(p, cl.PlatformExtensions) // a platform that cannot say is no ICD
		version, _ := cl.Info(p, cl.PlatformVersion)
		if words := strings.Fields(version); len(words) > 1 && slices.Contains(strings.Fields(extensions), "cl_khr_icd") {
			icd.Restrict(uintptr(p), words[1])
		}
	}
	return s
}

func (s *Session) openContext() (cl.Context, error) {
	if s.context != 0 {
		return s.context, nil
	}

	context, err := cl.CreateContext([]cl.Property{cl.ContextPlatform, cl.Property(s.Caps.Platform)}, s.Device)
	if err == nil {
		s.context = context
	}
	return context, err
}

// EnterGroup releases the programs of the last group, unless it is the same.
func (s *Session) EnterGroup(group string) {
	if group != s.group {
		s.ReleasePrograms()
		s.group = group
	}
}

// ReleasePrograms releases the programs that the cases of a group have shared.
func (s *Session) ReleasePrograms() {
	for key := range s.programs {
		s.forget(key)
	}
}

// Close releases all that the session holds.
func (s *Session) Close() {
	s.Discard()
	s.ReleasePrograms()
	if s.staging.queue != 0 {
		_ = s.staging.queue.Release() // nothing is left to fail
		s.staging.queue = 0
	}
	if s.context != 0 {
		_ = s.context.Release() // nothing is left to fail
		s.context = 0
	}
}

// Taint notes that the driver may have damaged the process, so that later cases get another worker.
func (s *Session) Taint() { s.tainted = true }

// Tainted reports whether the process should run no other case, whatever the last one's result.
func (s *Session) Tainted() bool { return s.tainted }

// Healthy returns an error if the process is no longer fit to run cases: there was a write out of bounds, or the
// context has stopped working, as NVIDIA's does after a fault.
func (s *Session) Healthy() error {
	if s.tainted {
		return errors.New("a kernel or the driver wrote outside a buffer")
	}
	if s.context == 0 {
		return nil
	}
	queue, err := cl.CreateCommandQueue(s.context, s.Device, 0)
	if err != nil {
		return err
	}
	defer queue.Release() //nolint:errcheck // the probe's answer is the write's
	probe, err := cl.CreateBuffer(s.context, cl.MemReadWrite, 4, nil)
	if err != nil {
		return err
	}
	defer probe.Release() //nolint:errcheck // the probe's answer is the write's
	return cl.EnqueueWriteBuffer(queue, probe, true, 0, []uint32{1}, nil, nil)
}
