package check

import (
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/result"
)

// A Mismatch is the wrong values of one comparison: how many there are, and the worst.
type Mismatch struct {
	Kind             cltype.Kind
	Got              uint64
	Want             Want
	Error            float64
	Wrong, Unwritten int
	Trivial          int // those wrong only in the sign of a zero, or in the kind of a NaN
	computed         int // those that are floating-point values, and were written

	// The comparator fills in the rest once it has counted them all.
	Total    int
	What     string // the values, as the case calls them
	Function string // the built-in or the operator under test, if there is one
	Place    string // which of the values is the worst: "[3].x", "lane 2"
	Inputs   []result.Input
	Also     []string // other calls that are wrong in the same part
}

// Count adds a wrong value, and reports whether it is the worst so far. Where errors have no measure, that is the first.
func (m *Mismatch) Count(k cltype.Kind, got uint64, want *Want, unwritten bool) (worst bool) {
	m.Wrong++
	if unwritten {
		m.Unwritten++
	} else if k.IsFloat() {
		m.computed++
	}
	if best := want.Best(k); !unwritten && (k.IsFloatZero(got) && k.IsFloatZero(best) || k.IsNaN(got) && k.IsNaN(best)) {
		m.Trivial++
	}
	distance := want.Error(k, got)
	if m.Wrong > 1 && (!want.measures() || distance <= m.Error) {
		return false
	}
	m.Kind, m.Got, m.Want, m.Error = k, got, *want, distance
	return true
}

// Doubt says why the wrong values are a note and not a failure, if they are. ofRun is the arithmetic of the run's options
// alone. What a case expects was not written for those, and a comparator that is given only values cannot relax it.
func (m *Mismatch) Doubt(ofRun Arithmetic) string {
	if ofRun.Unsafe && m.computed == m.Wrong {
		return "the run's build options allow unsafe maths, and the case's answers are for the usual arithmetic"
	}
	return ""
}

// Failure returns the mismatch as the record that leaves the worker.
func (m *Mismatch) Failure() result.Failure {
	f := result.Failure{
		Kind: result.WrongValue, What: m.What, Function: m.Function, Place: m.Place, Inputs: m.Inputs, Also: m.Also,
		Got: m.Want.ValueText(m.Kind, m.Got), Want: m.Want.Text(m.Kind),
		Worst: m.Want.measures(), Wrong: m.Wrong, Total: m.Total, Unwritten: m.Unwritten, Trivial: m.Trivial,
	}
	if m.Wrong == 1 && m.Total > 1 && m.Kind.Size() == 1 {
		f.Unwritten = 0 // one wrong byte too easily equals the poison by chance
	}
	if !math.IsInf(m.Error, 0) {
		f.Error = m.Error
	}
	if m.Want.Rule == Rounded || m.Want.Rule == WithinULP || m.Want.Rule == WithinGaps {
		f.Unit = "ulp"
	}
	return f
}

// Summary says in one line which value is wrong, and what it should be.
func (m *Mismatch) Summary() string {
	text := strings.TrimSpace(m.What + " " + m.Place)
	for _, input := range m.Inputs {
		text += ", " + input.Name + " " + input.Value
	}
	return text + ", want " + m.Want.Text(m.Kind)
}

// measures reports whether one wrong value can be worse than another.
func (w *Want) measures() bool { return w.Rule != SameBits && w.Rule != InRange }
