package harness

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/utest/cl"
)

// Case is the state of a running case. utest.T is this type under another name, so no field may be exported.
type Case struct {
	session    *Session
	name       string
	registered fmt.Stringer // the line that registered it; may be nil
	setup      Setup
	rng        *rand.Rand

	checks, launches, builds, skips atomic.Int64
	inFlight                        atomic.Bool          // a kernel has been launched since the case last waited
	calls                           atomic.Int64         // how many the observer has been told of
	row                             atomic.Pointer[Site] // see InRow
	nested                          bool                 // it runs inside another case

	mu sync.Mutex // for all below: a case may use several threads

	// The verdict so far.
	record        result.Result
	failures      []result.Failure
	failuresOf    map[string]int // how many each part has had
	kindsSeen     map[partAndKind]bool
	omitted       int // how many of those were not kept
	skipped       string
	part          string
	parts         []string // each that has begun
	omissions     omissions
	omissible     Omissible
	inSharedBuild bool
	buildOutcome  BuildOutcome
	advisory      string // within an advisory check, why it is one

	// What the case works with.
	queue     cl.Queue
	awaited   []cl.Queue
	kernel    cl.Kernel
	program   programKey
	created   map[cl.Kernel]programKey // the kernels that are the harness's to release
	arguments map[cl.Kernel]map[int]argument
	mapped    map[cl.Mem]Site
	buffers   []*Buffer
	images    []*Image
	expected  []Expected
	dumped    int // how many programs it has saved

	watchesSize bool // it has launched a kernel that depends on a local size which the driver chose
	guarded     int  // how many buffers with guard zones it has made

	recent   recentCalls
	captured capture

	unblock  []func()
	cleanups []func()
	fault    faultState
}

// Setup is how a case is to be run. The zero value is an ordinary run.
type Setup struct {
	// Parts are those that the caller will narrow the result to. The case may omit the others.
	Parts result.PartFilter
	// Crashed names what an earlier attempt has crashed in, each as [Omissible] did. This one goes on without those.
	Crashed []string
	Fault   Fault
	// Watch sees each OpenCL call of the case.
	Watch icd.Interceptor
	// OnRouted is told of each program that has been built by another route than its source, and what it was made of.
	OnRouted func(program cl.Program, text, options string)
	// OnEvidence is told where each wrong value came from, while its memory objects still exist.
	OnEvidence func(Evidence)
	// OnFailure is told of each failure as it happens, and OnSighting then of the data that it is about, if any.
	OnFailure  func(result.Failure)
	OnSighting func(Sighting)
}

// Outcome is what came of running a case.
type Outcome struct {
	result.Result
	Builds BuildOutcome

	ReadBacks int  // how many times the case read results in which a fault could be planted
	Planted   bool // whether the fault found a place
}

// Run runs a case to its end, releases what it created and judges it.
func (s *Session) Run(name string, body func(*Case), setup Setup) Outcome {
	for runFirst := 0; ; {
		c := s.newCase(name, setup, runFirst)
		outcome := c.run(body)
		if !c.omissions.abandoned.Load() {
			return outcome
		}
		runFirst = c.omissions.nextRunFirst()
	}
}

func (s *Session) newCase(name string, setup Setup, runFirst int) *Case {
	c := &Case{
		session: s, name: name, setup: setup, rng: s.Rand(name), failuresOf: map[string]int{}, kindsSeen: map[partAndKind]bool{},
		arguments: map[cl.Kernel]map[int]argument{}, mapped: map[cl.Mem]Site{}, created: map[cl.Kernel]programKey{},
	}
	if !setup.Parts.IsZero() {
		c.omissions.runFirst = runFirst
		c.rng = rand.New(guardedSource{c.rng, &c.omissions})
	}
	return c
}

func (c *Case) run(body func(*Case)) Outcome {
	start := time.Now()
	sys.RestoreProcessState()
	outer := running.Swap(c) // a self-check runs a case inside another
	defer running.Store(outer)
	c.nested = outer != nil
	icd.Intercept(c.intercept)
	defer icd.Intercept(nil)

	c.Protect(func() { body(c) })
	c.finish()

	r := c.conclude()
	r.Name, r.Launches, r.Seconds = c.name, int(c.launches.Load()), time.Since(start).Seconds()
	return Outcome{Result: r, Builds: c.buildOutcome, ReadBacks: c.fault.readBacks, Planted: c.fault.planted}
}

// conclude gives the ended case its status.
func (c *Case) conclude() result.Result {
	if c.checks.Load() == 0 && c.skipped == "" {
		if last, ok := lo.Last(c.record.SkippedParts); ok {
			c.skipped = last.Reason
		} else if len(c.record.OmittedParts) > 0 {
			c.skipped = result.AllLeftOut
		} else {
			c.Fail(result.Failure{
				Kind: result.BrokenCase,
				Text: "the case checked nothing: compare a result or assert something, or register it with utest.BuildOnly()",
			})
		}
	}
	if doubt := c.session.Doubt(); doubt != "" && (c.skipped != "" || len(c.record.SkippedParts) > 0) {
		c.Note(doubt)
	}
	r := c.record
	r.PassedParts = lo.Filter(lo.Uniq(c.parts), func(part string, _ int) bool {
		return c.failuresOf[part] == 0 && !slices.ContainsFunc(r.SkippedParts, func(s result.SkippedPart) bool { return s.Part == part })
	})
	switch {
	case len(c.failures) > 0:
		r.SetFailures(c.failures, c.omitted)
	case c.skipped != "":
		r.Status, r.Message = result.Skip, c.skipped
	default:
		r.Status = result.Pass
	}
	return r
}

// Rand returns a generator that depends on the run's seed and a name, and on nothing else.
func (s *Session) Rand(name string) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(name))
	return rand.New(rand.NewPCG(s.Seed, h.Sum64()))
}

func (c *Case) finish() {
	for _, f := range c.unblock {
		c.Protect(f)
	}
	// One queue may wait for another, so all are flushed before any is awaited. The first needs no flush of its own,
	// after which rusticl's clFinish can return early.
	for _, q := range c.awaited[min(1, len(c.awaited)):] {
		c.ReportCleanupError(cl.Flush(q))
	}
	for _, q := range c.awaited {
		c.ReportCleanupError(cl.Finish(q))
	}
	for len(c.cleanups) > 0 {
		last := c.cleanups[len(c.cleanups)-1]
		c.cleanups = c.cleanups[:len(c.cleanups)-1]
		c.Protect(last)
	}
	if c.queue != 0 {
		c.ReportCleanupError(cl.Finish(c.queue))
		c.ReportCleanupError(c.queue.Release())
	}
}

// Name returns the name that the case was registered with.
func (c *Case) Name() string { return c.name }

// RegisteredAt gives the line to which a failure belongs when no line of the author's is running.
func (c *Case) RegisteredAt(line fmt.Stringer) { c.registered = line }

// Arithmetic describes the device, for a program with the current one's build options.
func (c *Case) Arithmetic() check.Arithmetic {
	return check.ArithmeticOf(c.session.Caps, c.BuildOptions())
}

// ArithmeticOfResults is Arithmetic for values that the case has read. If no kernel has run, none has been flushed.
func (c *Case) ArithmeticOfResults() check.Arithmetic {
	if c.launches.Load() == 0 {
		return check.Arithmetic{}
	}
	return c.Arithmetic()
}

// Session returns the session that runs the case.
func (c *Case) Session() *Session { return c.session }

// Rand returns the case's generator.
func (c *Case) Rand() *rand.Rand { return c.rng }

// Checked notes that the case compared or asserted something.
func (c *Case) Checked() { c.checks.Add(1) }

// Builds counts the programs that the case has built, compiled or taken from its group.
func (c *Case) Builds() int { return int(c.builds.Load()) }

// Context returns the context, which a worker's cases share.
func (c *Case) Context() cl.Context {
	context, err := c.session.openContext()
	c.mustSetUp(err)
	return context
}

// Queue returns the case's own in-order queue.
func (c *Case) Queue() cl.Queue {
	if q := locked(c, func() cl.Queue { return c.queue }); q != 0 {
		return q
	}
	q := c.NewQueue()
	c.update(func() { c.queue = q })
	c.Await(q)
	return q
}

// NewQueue creates an in-order queue, which the caller releases.
func (c *Case) NewQueue() cl.Queue {
	q, err := cl.CreateCommandQueue(c.Context(), c.session.Device, 0)
	if errors.Is(err, cl.ErrMissing) { // a driver may leave out what OpenCL 2.0 deprecates
		q, err = cl.CreateCommandQueueWithProperties(c.Context(), c.session.Device, nil)
	}
	c.mustSetUp(err)
	return q
}

// mustSetUp stops a case that could not get as far as its own subject.
func (c *Case) mustSetUp(err error) {
	if err != nil {
		f := FailureOf(err)
		f.Kind = result.FailedSetUp
		c.Stop(f)
	}
}

// Await has the ending case wait for a queue before it releases anything.
func (c *Case) Await(q cl.Queue) { c.update(func() { c.awaited = append(c.awaited, q) }) }

// Cleanup adds a function to run when the case ends, before those added earlier.
func (c *Case) Cleanup(f func()) { c.update(func() { c.cleanups = append(c.cleanups, f) }) }

// Own releases a handle when the case ends.
func (c *Case) Own(handle interface{ Release() error }) {
	c.Cleanup(func() { c.ReportCleanupError(handle.Release()) })
}

// Unblock adds a function to run before the ending case waits for its queue: one that completes a user event.
func (c *Case) Unblock(f func()) { c.update(func() { c.unblock = append(c.unblock, f) }) }

// Attach lets f add to the case's result: a measurement or pictures.
func (c *Case) Attach(f func(*result.Result)) { c.update(func() { f(&c.record) }) }

// Note adds a line to the result's notes.
func (c *Case) Note(text string) {
	const most = 200
	c.Attach(func(r *result.Result) {
		if len(r.Notes) < most && !slices.Contains(r.Notes, text) {
			r.Notes = append(r.Notes, clip(text))
		}
	})
}

func (c *Case) update(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

func locked[V any](c *Case, f func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	return f()
}
