// Package accuracy measures the worst error of the math functions and the conversions. It makes the work ordinary cases, each a chunk of one
// function's inputs, so that a run shards, resumes and reports as any other does. docs/accuracy.md is its manual.
package accuracy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// The defaults and limits of a request.
const (
	DefaultStride  = 251 // a prime, so that the low bits take every value
	DefaultSamples = 1 << 20
	MaxSamples     = 1 << 36
)

var operandKinds = []cltype.Kind{cltype.Half, cltype.Float, cltype.Double, cltype.Int, cltype.Uint}

// A Request is what the user asks to have measured.
type Request struct {
	Functions     []string // names or globs
	Types, Widths string   // lists with commas, or "all"; without types, each function has its usual ones
	Stride        uint32   // if not zero, sweep every function
	Samples       uint64   // if not zero, sample every function
}

// Measurements returns a measurement for each function and type. What a glob or "all" takes in and cannot be measured is left out;
// what is asked for by name is an error.
func (r Request) Measurements() ([]Measurement, error) {
	kinds, typeErr := parseList("type", cmp.Or(r.Types, "all"), operandKinds, cltype.Kind.String)
	widths, widthErr := parseList("width", r.Widths, cltype.Widths, strconv.Itoa)
	if err := errors.Join(typeErr, widthErr); err != nil {
		return nil, err
	}
	if r.Samples > MaxSamples {
		return nil, fmt.Errorf("--samples: want at most %d", uint64(MaxSamples))
	}
	var measurements []Measurement
	for _, pattern := range r.Functions {
		names, err := match(pattern)
		if err != nil {
			return nil, err
		}
		before := len(measurements)
		var refusal error
		for _, name := range names {
			_, usual := functions()[name].kinds()
			for _, k := range lo.Ternary(r.Types == "", usual, kinds) {
				if measurement, err := r.measurement(name, k, widths); err == nil {
					measurements = append(measurements, measurement)
				} else {
					refusal = cmp.Or(refusal, err)
				}
			}
		}
		if refusal != nil && (len(measurements) == before || len(names) == 1 && !strings.EqualFold(r.Types, "all")) {
			return nil, refusal
		}
	}
	return lo.UniqBy(measurements, Measurement.String), nil
}

func (r Request) measurement(name string, k cltype.Kind, widths []int) (Measurement, error) {
	f, measurement := functions()[name], Measurement{Function: name, Kind: k, Widths: widths}
	kinds, _ := f.kinds()
	switch sweepable := f.arity() == 1 && k != cltype.Double; {
	case !slices.Contains(kinds, k) && namesConversions(name):
		return measurement, fmt.Errorf("%s is not measured from %v: --type is that of its operand, one of %v", name, k, kinds)
	case !slices.Contains(kinds, k):
		return measurement, fmt.Errorf("%s does not take %s %v", name, lo.Ternary(k == cltype.Int, "an", "a"), k)
	case r.Stride != 0 && !sweepable:
		return measurement, fmt.Errorf("%s of %v has too many inputs to sweep: --exhaustive and --stride are for a function of one "+
			"half or float, and --samples for any", name, k)
	case r.Samples != 0 || !sweepable, r.Stride == 0 && !k.IsFloat(): // a stride steps over the few integers that fit a narrow type
		measurement.Samples = cmp.Or(r.Samples, DefaultSamples)
	default:
		measurement.Stride = cmp.Or(r.Stride, lo.Ternary[uint32](k == cltype.Half, 1, DefaultStride))
	}
	return measurement, nil
}

// parseList returns the chosen values in the order of all.
func parseList[V any](flag, text string, all []V, name func(V) string) ([]V, error) {
	if strings.EqualFold(text, "all") {
		return all, nil
	}
	known := lo.Map(all, func(v V, _ int) string { return name(v) })
	chosen := lo.Map(strings.Split(strings.ToLower(text), ","), func(word string, _ int) string { return strings.TrimSpace(word) })
	if unknown := lo.Without(chosen, known...); len(unknown) > 0 {
		return nil, fmt.Errorf("--%s: %q is not one of %s; give some with commas between, or all", flag, unknown[0], strings.Join(known, ", "))
	}
	return lo.Filter(all, func(v V, _ int) bool { return slices.Contains(chosen, name(v)) }), nil
}
