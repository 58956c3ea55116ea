// Package harness holds what a case works with while it runs, and the device that a worker's cases share.
package harness

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/utest/cl"
)

// Options are the settings of a run that reach its cases.
type Options struct {
	Seed         uint64
	BuildOptions string // appended to every build
	Route        Route
	Tools        offline.Tools // for ViaSPIRV
	DumpDir      string

	KernelDir string
	NoGuards  bool
	Warnings  bool   // of what look like an author's mistakes
	Compare   string // how program tests judge their results; see progtest.Mode
}

// A Session runs cases on one device, one at a time.
type Session struct {
	Options
	Device cl.Device
	Caps   *cl.Caps
	Finder source.Finder

	// Isolate builds each kernel without the others of its program.
	Isolate bool
	// Observer may be nil.
	Observer Observer
	// OnNotice is told what the user should know of the whole run.
	OnNotice func(string)

	context                     cl.Context
	programs                    map[programKey]built
	signatures                  map[programKey]map[string][]parameter // by kernel
	noSubBuffers, hadSubBuffers bool
	tainted                     bool
	staging                     struct {
		sync.Mutex
		queue cl.Queue
	}
	kept kept
}

// NewSession prepares to run cases on a device. It creates nothing there until a case asks.
func NewSession(d cl.Device, caps *cl.Caps, kernels fs.FS, options Options) *Session {
	s := &Session{
		Options: options,
		Device:  d,
		Caps:    new(*caps), // a copy, which a test may change
		Finder:  source.Finder{Dir: options.KernelDir, Embedded: kernels},

		OnNotice: func(string) {},

		programs: map[programKey]built{}, signatures: map[programKey]map[string][]parameter{},
	}
	if p := s.Caps.Platform; p != 0 {
		extensions, err := cl.Info(p, cl.PlatformExtensions)
		version, versionErr := cl.Info(p, cl.PlatformVersion)
		if err = cmp.Or(err, versionErr); err != nil {
			s.Caps.Unanswered = append(slices.Clip(s.Caps.Unanswered), err.Error())
		}

		if words := strings.Fields(version); len(words) > 1 && slices.Contains(strings.Fields(extensions), "cl_khr_icd") {
			icd.Restrict(uintptr(p), words[1])
		}
	}
	return s
}

// Doubt says, if it is so, that the device has left questions unanswered. A skip may then be wrong.
func (s *Session) Doubt() string {
	first, ok := lo.First(s.Caps.Unanswered)
	if !ok {
		return ""
	}
	return fmt.Sprintf("the device has failed %d of the queries that say what it can do; the first: %s", len(s.Caps.Unanswered), first)
}

// Arithmetic describes the device under the options of --build-options alone.
func (s *Session) Arithmetic() check.Arithmetic { return check.ArithmeticOf(s.Caps, s.BuildOptions) }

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

// ReleasePrograms releases the programs that the cases of a group have shared. The part of a failure is the case that
// built the program.
func (s *Session) ReleasePrograms() result.Result {
	return s.tidy(func(c *Case) {
		for key, b := range s.programs {
			c.Part(b.by, func() { c.ReportCleanupError(s.forget(key)) })
		}
	})
}

// tidy runs the harness's own calls as a case, so that what goes wrong in them is recorded in the same way.
func (s *Session) tidy(calls func(*Case)) result.Result {
	return s.Run("", func(c *Case) {
		c.Checked()
		calls(c)
	}, Setup{}).Result
}

// Close releases all that the session holds.
func (s *Session) Close() result.Result {
	return s.tidy(func(c *Case) {
		c.ReportCleanupError(s.Discard())
		for key := range s.programs {
			c.ReportCleanupError(s.forget(key))
		}
		if s.staging.queue != 0 {
			c.ReportCleanupError(s.staging.queue.Release())
		}
		if s.context != 0 {
			c.ReportCleanupError(s.context.Release())
		}
		s.staging.queue, s.context = 0, 0
	})
}

// Taint notes that the driver may have damaged the process, so that later cases get another worker.
func (s *Session) Taint() { s.tainted = true }

// Tainted reports whether the process should run no other case, whatever the last one's result.
func (s *Session) Tainted() bool { return s.tainted }

// Healthy reports whether the context still works. NVIDIA's does not after a fault.
func (s *Session) Healthy() bool { return s.context == 0 || s.Probe(false).Status == result.Pass }

// Probe checks that the device does the least that a case could ask of it: a transfer, and perhaps a kernel.
func (s *Session) Probe(withKernel bool) result.Result {
	return s.tidy(func(c *Case) {
		word := c.NewBuffer(BufferSpec{Flags: cl.MemReadWrite, Layout: cltype.Int.Vector(1).Layout(), Size: 4, NoGuards: true})
		word.Write(make([]byte, word.Size))
		if withKernel {
			c.CreateKernel("kernel void probe(global int *word) { *word = 1; }", "probe", "")
			Must(cl.SetKernelArg(c.Kernel(), 0, word.Mem))
			Must(cl.EnqueueNDRangeKernel(c.Queue(), c.Kernel(), nil, []int{1}, nil, nil, nil))
		}
	})
}
