package repro

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
)

// candidates returns those that may show a failure, the smallest first. In each a right driver would show nothing: no
// input that a result depends on is left out. Whether the wrong driver still shows it is for a replay to say.
func (h *history) candidates(r result.Result, part string) []candidate {
	whole, last, ok := h.symptom(r, part)
	if !ok {
		return nil
	}
	whole.Program, whole.Memories = h.programs[last.program], h.memories
	if last.launch < 0 {
		return []candidate{whole}
	}

	needed, ok := h.leadingTo(last.launch, func(int) bool { return false })
	if !ok {
		return nil
	}
	whole.Launches = needed
	var candidates []candidate
	if text := whole.WrongValue.Alone; text != "" {
		one := whole
		one.Launches = needed[len(needed)-1:]
		one = one.sparse()
		small := one
		small.Program.Source = text
		candidates = append(candidates, small, one.isolated())
	}
	for _, s := range []candidate{whole.sparse(), whole} {
		candidates = append(candidates, s.isolated(), s)
	}
	// A driver may go wrong because of what it has kept from an earlier launch.
	if all, ok := h.leadingTo(last.launch, func(i int) bool { return h.launches[i].Program == last.program && h.launches[i].Global != nil }); ok {
		whole.Launches = all
		candidates = append(candidates, whole)
	}
	return uniq(candidates)
}

func uniq(candidates []candidate) (distinct []candidate) {
	for _, s := range candidates {
		if !slices.ContainsFunc(distinct, func(other candidate) bool { return reflect.DeepEqual(s, other) }) {
			distinct = append(distinct, s)
		}
	}
	return distinct
}

// within reports whether a part is the chosen one or inside it, as in a baseline. To choose none is to choose all.
func within(part, chosen string) bool {
	return chosen == "" || result.Within(part, chosen)
}

// symptom returns a candidate with only its symptom, and the step at which that shows, if it is a build's or a launch's.
// A crash or a hang comes first, unless the chosen part is another that has failed before it.
func (h *history) symptom(r result.Result, part string) (_ candidate, _ step, ok bool) {
	value, hasValue := lo.Find(h.wrongValues, func(f wrongValue) bool { return within(f.Part, part) })
	call, hasCall := lo.Find(h.blamed, func(b blamedStep) bool { return within(b.failure.Part, part) })
	death, dies := lo.Find(r.Failures, func(f result.Failure) bool { return f.Kind.Status() != result.Fail })
	switch {
	case dies && within(death.Part, part):
		// Between two steps, or in any other call, the fault is not the last step's.
		if h.incomplete || !h.inStep {
			return candidate{}, step{}, false
		}
		return candidate{Symptom: lo.Ternary(death.Kind == result.Crashed, crash, hang), Failure: death}, h.steps[len(h.steps)-1], true
	case hasValue:
		return candidate{Symptom: wrongResult, WrongValue: value}, step{program: h.launches[value.Launch].Program, launch: value.Launch}, true
	case hasCall && call.err == "":
		return candidate{Symptom: wrongBuild, Failure: call.failure}, call.step, true
	}
	return candidate{Symptom: failedCall, Error: call.err, Failure: call.failure}, call.step, hasCall
}

// leadingTo returns a launch after the earlier ones that are wanted, or that wrote to a memory which a later one takes.
// It reports false if they are not all of one program.
func (h *history) leadingTo(last int, wanted func(int) bool) (launches []launch, ok bool) {
	var taken []int
	for i := last; i >= 0; i-- {
		if l := h.launches[i]; i == last || wanted(i) || lo.Some(taken, h.changed[i]) {
			if l.Program != h.launches[last].Program {
				return nil, false
			}
			launches, taken = append(launches, l), lo.Union(taken, l.memories())
		}
	}
	slices.Reverse(launches)
	return launches, true
}

// sparse returns the candidate with zeros in place of poison, and of the inputs of other work-items where those are known.
func (s candidate) sparse() candidate {
	kept := slices.Clone(s.WrongValue.Operands)
	if len(s.Launches) > 1 {
		kept = nil // an earlier launch may read anything
	}
	knownOperands := len(kept) > 0
	if s.Symptom == wrongResult {
		kept = append(kept, s.WrongValue.Result) // its poison shows a result that is never written
	}
	s.Memories = slices.Clone(s.Memories)
	for _, i := range s.memoriesTaken() {
		m := &s.Memories[i]
		spans := lo.Filter(kept, func(k span, _ int) bool { return k.Memory == i })
		if m.Poison || knownOperands && len(spans) > 0 {
			data := make([]byte, len(m.Data))
			for _, k := range spans {
				copy(data[k.Offset:], m.Data[k.Offset:][:k.Size])
			}
			m.Data = data
			if k := s.WrongValue.OperandKind; m.Kind == cltype.Uchar && k > m.Kind && len(data)%k.Size() == 0 && i != s.WrongValue.Result.Memory {
				m.Kind = k
			}
		}
	}
	return s
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

// isolated returns the candidate without the kernels that it does not launch.
func (s candidate) isolated() candidate {
	name := s.Launches[0].Kernel
	if slices.ContainsFunc(s.Launches, func(l launch) bool { return l.Kernel != name }) {
		return s
	}
	if alone, ok := isolateKernel(s.Program.Source, name); ok {
		s.Program.Source = alone
	}
	return s
}

func isolateKernel(text, kernel string) (string, bool) {
	alone, ok := source.Isolate(text, kernel)
	if !strings.Contains(alone, "__LINE__") {
		alone = blankLines.ReplaceAllString(alone, "\n\n")
	}
	return alone, ok
}
