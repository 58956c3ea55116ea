package utest

import (
	"math"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Case is a CPU reference with a device run. [Unary], [Binary], [Ternary] and [PerWorkItem] make one.
type Case struct {
	run   func(*T, *settings)
	about func() About // the kernel that it names, and the types that it needs
}

// An Option changes how a case is selected or run.
type Option func(*settings)

type settings struct {
	registry.Case
	needs     []Requirement
	buildOnly bool
	tolerance Tolerance
	domain    any // a predicate with the parameters of the reference

	descriptions []func() About
}

func configure(name string, options []Option) *settings {
	s := &settings{Case: registry.Case{Name: name, Site: harness.Mark()}}
	s.Describe = s.about
	for _, option := range options {
		option(s)
	}
	return s
}

// Register is MAKE_UTEST_FROM_FUNCTION. Call it from an init function. The body is a [Case], or a function that uses
// the helpers and checks something.
func Register[B Case | func(*T)](name string, body B, options ...Option) {
	s := configure(name, options)
	run, _ := any(body).(func(*T))
	s.Body = reflect.ValueOf(run).Pointer() //nolint:forbidigo // code does not move
	shaped, isShaped := any(body).(Case)
	if shaped.run != nil {
		run = func(t *T) { shaped.run(t, s) }
		s.descriptions = append(s.descriptions, shaped.about)
	}
	if run == nil {
		registry.Refuse(&s.Case, "has no body")
		return
	}
	s.Run = func(c *harness.Case) {
		c.RegisteredAt(s.Site)
		if !isShaped && s.tolerance != (Tolerance{}) {
			c.Warnf("Within does nothing for a free-form case; give the tolerance to Compare or CheckBuffer")
		}
		if !isShaped && s.domain != nil {
			c.Warnf("Where does nothing for a free-form case, which chooses its own inputs")
		}
		Require((*T)(c), s.needs...)
		run((*T)(c))
		if s.buildOnly && c.Builds() > 0 {
			c.Checked()
		}
	}
	registry.Add(&s.Case)
}

// RegisterLazily has register called only when a run needs a name in one of the folders, such as "builtin" or
// "api/image". The folder "" holds the names without a slash. It keeps a run of one case quick in a suite of thousands.
func RegisterLazily(register func(), folders ...string) { registry.AddLazily(register, folders...) }

// RegisterBenchmark is MAKE_BENCHMARK_FROM_FUNCTION. The body returns its measurement, in a unit such as "GB/s".
// A benchmark runs only when it is selected by name, or with --benchmarks.
func RegisterBenchmark(name, unit string, body func(*T) float64, options ...Option) {
	Register(name, func(t *T) {
		value := body(t)
		// Neither a NaN nor an infinity is a measurement, and JSON cannot hold them.
		Assertf(t, !math.IsNaN(value) && !math.IsInf(value, 0), "the benchmark measured %v", value)
		t.harness().Attach(func(r *result.Result) { r.Benchmark = &result.Measurement{Value: value, Unit: unit} })
	}, append(slices.Clip(options), func(s *settings) { s.Benchmark = true })...)
}

// Alias registers a name that selects other cases and reports their results as one. --all leaves it out, since it
// runs those cases anyway. Of the options, [Family] and [WithIssue] apply, and those that describe it. Without
// them it has the descriptions of its cases.
func Alias(name string, targets []string, options ...Option) {
	s := configure(name, options)
	s.Targets = targets
	if len(targets) == 0 {
		registry.Refuse(&s.Case, "is an alias of nothing")
		return
	}
	registry.Add(&s.Case)
}

// Unimplemented registers a name that always skips, and says why it has no case.
func Unimplemented(name, why string, options ...Option) {
	Register(name, func(t *T) { t.Skipf("not implemented: %s", why) },
		append(slices.Clip(options), func(s *settings) { s.Missing = why })...)
}

// WithIssue is MAKE_UTEST_FROM_FUNCTION_WITH_ISSUE: the case runs with --all or by its name, but not by default.
// A bug of one driver belongs in that driver's baseline instead.
func WithIssue() Option { return func(s *settings) { s.Issue = true } }

// KeepProgram is MAKE_UTEST_FROM_FUNCTION_KEEP_PROGRAM: it puts the case in one [Group] with the others of its Go
// file that ask for it, so that they build their program once.
func KeepProgram() Option {
	return func(s *settings) {
		file, _, _ := strings.Cut(s.Site.String(), ":")
		s.Group = path.Base(file)
	}
}

// Family gives the case a family, whose name selects all its cases. By default that is the case's name up to its
// last slash.
func Family(name string) Option { return func(s *settings) { s.Family = name } }

// Group puts the case in a group, by default its family. A group's cases run in one worker and one shard, and share
// each program that has the same text and options.
func Group(name string) Option { return func(s *settings) { s.Group = name } }

// Needs skips the case on a device that does not meet every requirement.
func Needs(requirements ...Requirement) Option {
	return func(s *settings) { s.needs = append(s.needs, requirements...) }
}

// BuildOnly declares that building a program is the case's check. Any other case that checks nothing fails.
func BuildOnly() Option { return func(s *settings) { s.buildOnly = true } }

// Timeout gives the case a time limit other than the default. --timeout overrides it.
func Timeout(d time.Duration) Option { return func(s *settings) { s.Timeout = d } }

// Memory declares the most bytes that a large case holds at once on a device: its own, and those of its buffers and
// images, which a driver may keep on the host. The case waits until other workers leave that much, and skips on a
// machine that cannot spare it.
func Memory(bytes func(*cl.Caps) uint64) Option { return func(s *settings) { s.Memory = bytes } }

// Within lets the results of a [Case] differ from its reference's. Without it the comparison is exact.
func Within(tolerance Tolerance) Option { return func(s *settings) { s.tolerance = tolerance } }

// Where1 limits a [Unary] case to the inputs for which the specification defines a result.
func Where1[A any](defined func(A) bool) Option { return func(s *settings) { s.domain = defined } }

// Where2 is [Where1] for a [Binary] case.
func Where2[A, B any](defined func(A, B) bool) Option {
	return func(s *settings) { s.domain = defined }
}

// Where3 is [Where1] for a [Ternary] case.
func Where3[A, B, C any](defined func(A, B, C) bool) Option {
	return func(s *settings) { s.domain = defined }
}
