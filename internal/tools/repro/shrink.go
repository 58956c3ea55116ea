package repro

import (
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
)

// scenes returns those that may show a failure, the smallest first. In each a right driver would show nothing: no
// input that a result depends on is left out. Whether the wrong driver still shows it is for a replay to say.
func (h *history) scenes(r result.Result, part string) ([]scene, error) {
	whole, last, err := h.symptom(r, part)
	if err != nil {
		return nil, err
	}
	whole.Program, whole.Memories = h.programs[last.program], h.memories
	if last.launch < 0 {
		return []scene{whole}, nil
	}

	needed, ok := h.leadingTo(last.launch, func(int) bool { return false })
	if !ok {
		return nil, errors.New("its inputs come from the kernels of another program")
	}
	whole.Launches = needed
	var scenes []scene
	if text := whole.Finding.Alone; text != "" {
		one := whole
		one.Launches = needed[len(needed)-1:]
		one = one.sparse()
		small := one
		small.Program.Source = text
		scenes = append(scenes, small, one.isolated())
	}
	for _, s := range []scene{whole.sparse(), whole} {
		scenes = append(scenes, s.isolated(), s)
	}
	// A driver may go wrong because of what it has kept from an earlier launch.
	if all, ok := h.leadingTo(last.launch, func(i int) bool { return h.launches[i].Program == last.program && h.launches[i].Global != nil }); ok {
		whole.Launches = all
		scenes = append(scenes, whole)
	}
	return uniq(scenes), nil
}

func uniq(scenes []scene) (distinct []scene) {
	for _, s := range scenes {
		if !slices.ContainsFunc(distinct, func(other scene) bool { return reflect.DeepEqual(s, other) }) {
			distinct = append(distinct, s)
		}
	}
	return distinct
}

// within reports whether a part is the chosen one or inside it, as in a baseline. To choose none is to choose all.
func within(part, chosen string) bool {
	return chosen == "" || strings.HasPrefix(cmp.Or(part, result.OtherPart)+"/", chosen+"/")
}

// symptom returns a scene with only its symptom, and the step at which that shows.
func (h *history) symptom(r result.Result, part string) (scene, step, error) {
	wanted := func(name string) bool { return within(name, part) }
	blocked, isBlocked := lo.Find(h.obstacles, func(o obstacle) bool { return wanted(o.Part) })
	if r.Status != result.Fail {
		if len(h.obstacles) > 0 || len(h.steps) == 0 {
			return scene{}, step{}, errors.New(cmp.Or(blocked.Reason, "the crash or the hang is in neither a build from source nor a launch"))
		}
		return scene{Symptom: lo.Ternary(r.Status == result.Crash, crash, hang)}, h.steps[len(h.steps)-1], nil
	}
	if f, ok := lo.Find(h.findings, func(f finding) bool { return wanted(f.Part) }); ok {
		return scene{Symptom: wrongResult, Finding: f}, step{program: h.launches[f.Launch].Program, launch: f.Launch}, nil
	}
	if h.wrongBuild != nil {
		return scene{Symptom: wrongBuild}, *h.wrongBuild, nil
	}
	for _, s := range slices.Backward(h.steps) {
		// A case that expected another error words it as "got …, want …", and no driver would pass a bare repeat.
		if s.err != "" && strings.Contains(r.Message, s.err) && !strings.Contains(r.Message, "got "+s.err) {
			return scene{Symptom: failedCall, Error: s.err}, s, nil
		}
	}
	if isBlocked {
		return scene{}, step{}, errors.New(blocked.Reason)
	}
	return scene{}, step{}, errors.New("what is wrong is neither a value that a kernel stored, nor a build or a launch that failed")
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

// sparse returns the scene with zeros in place of poison, and of the inputs of other work-items where those are known.
func (s scene) sparse() scene {
	kept := slices.Clone(s.Finding.Operands)
	if len(s.Launches) > 1 {
		kept = nil // an earlier launch may read anything
	}
	knownOperands := len(kept) > 0
	if s.Symptom == wrongResult {
		kept = append(kept, s.Finding.Result) // its poison shows a result that is never written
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
			if k := s.Finding.OperandKind; m.Kind == cltype.Uchar && k > m.Kind && len(data)%k.Size() == 0 && i != s.Finding.Result.Memory {
				m.Kind = k
			}
		}
	}
	return s
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

// isolated returns the scene without the kernels that it does not launch.
func (s scene) isolated() scene {
	name := s.Launches[0].Kernel
	if slices.ContainsFunc(s.Launches, func(l launch) bool { return l.Kernel != name }) {
		return s
	}
	if alone, ok := source.Isolate(s.Program.Source, name); ok {
		s.Program.Source = lo.Ternary(strings.Contains(alone, "__LINE__"), alone, blankLines.ReplaceAllString(alone, "\n\n"))
	}
	return s
}
