// Package fuzz says what a kind of generated test gives the hunt. The kinds are in the folders below it, and package hunt
// has all that they share: the loop, the grouping, the steering and the reports. docs/fuzzing.md is the manual.
package fuzz

import (
	"context"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Signature is the constructs that a bug needs, by name and in order. Failures with one signature are one finding, and
// the hunt steers round a bug by drawing no test that has all of them. A name has no slash, comma, plus sign or space.
type Signature []string

// ParseSignature reads what String writes.
func ParseSignature(text string) Signature {
	return slices.Sorted(strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' }))
}

func (s Signature) String() string { return strings.Join(s, "+") }

// A Draw decides a test: on one device, the same draw always gives the same test.
type Draw struct {
	Seed    uint64
	Index   int
	Without []Signature
	Caps    *cl.Caps
	// GroupSize is the largest work-group that the simplest kernel may have, which may be less than the device's limit.
	GroupSize int
	// Facts are what the kind's probe has found, if it is a [Prober].
	Facts string
}

// A Kind is a generator of tests. Its methods run in the parent, which has no driver, and in several goroutines at once.
type Kind interface {
	// Name is the word for it on the command line.
	Name() string
	// BatchSize is how many tests a worker gets at once. No batch reaches across a multiple of it.
	BatchSize() int
	// Cases returns a case for each of so many tests, from the draw's index on. They run in order on one worker, and
	// may share a build. Each has an Origin, and the work of drawing its test is left to the worker. A case that
	// has a CPULimit or a Timeout keeps it, here and in a Test.
	Cases(d Draw, count int) ([]*registry.Case, error)
	// Test draws one of those tests again, after it has failed.
	Test(d Draw) (Test, error)
	// Known returns what to steer round if a baseline lists a case of the fixed suite, or nil.
	Known(name string) Signature
	// IsConstruct reports whether a name is one that a test of this kind could have.
	IsConstruct(name string) bool
}

// IsOf reports whether each name is that of one of a kind's constructs.
func (s Signature) IsOf(k Kind) bool {
	return !slices.ContainsFunc(s, func(name string) bool { return !k.IsConstruct(name) })
}

// A Prober is a Kind that must know more of the device than its Caps.
type Prober interface {
	// Probe returns a case that has an Origin. Its result's last note becomes the Facts of each draw.
	Probe() (*registry.Case, error)
}

// A Test is one that has been drawn, or cut from one.
type Test interface {
	// Case returns a case that has an Origin and shares nothing with another.
	Case() (*registry.Case, error)
	// Signature is what the test's failure is put down to, once it has been reduced.
	Signature() Signature
	// Details are other constructs of the test, which its bug may need too. At first the hunt leaves out only tests that
	// have these as well, so that another bug with the same signature can still show.
	Details() Signature
	// Has reports whether the test has all of some constructs.
	Has(Signature) bool
	// Without returns a valid test that lacks one of them and little else, if it can.
	Without(Signature) (Test, bool)
	// Reduce returns ever smaller tests that the oracle has seen fail, from this one to the best that it finds before
	// the context ends. None gains one of the signatures to avoid. The error is the oracle's.
	Reduce(ctx context.Context, oracle Oracle, avoid []Signature) ([]Test, error)
	// Text is the test for a person to read.
	Text() string
	// Files returns the texts, by name, that a finding's folder holds besides the reproducer and the report.
	Files() map[string]string
}

// An Oracle runs some cases in order on one worker, until one fails in the same way as the test that is being reduced. It
// returns the index of that one, or -1.
type Oracle func(candidates []*registry.Case) (first int, err error)
