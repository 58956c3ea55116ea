package repro

import (
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/tools/repro/calls"
)

// fromCalls makes a reproducer of the case's own calls. It returns a *Refusal if none shows the failure.
func (r Request) fromCalls(work string, guarded bool) (*Reproducer, error) {
	outcome, path, err := r.record(task{Step: recordCalls, NoGuards: !guarded}, work)
	if err != nil {
		return nil, err
	}
	journal, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, r.refuse(outcome, "the case fails before its first call")
	} else if err != nil {
		return nil, err
	}
	defer journal.Close()
	sequences, err := calls.Read(journal).Sequences(outcome, r.Part)
	if err != nil {
		return nil, r.refuse(outcome, err.Error())
	}
	alone, isolated := isolate(sequences[0])
	if blank, blanked := withoutData(alone); isolated || blanked {
		sequences = slices.Insert(sequences, 0, blank)
	}
	for _, s := range sequences {
		if slices.ContainsFunc(s.Calls, func(c calls.Call) bool { return needsGoneFolder(c.Arg("options").Data) }) {
			return nil, r.refuse(outcome, "the case's build needs a folder of headers that is gone when the case ends")
		}
		replayed, err := r.replay(replayCalls, s, work)
		if err != nil {
			return nil, err
		}
		if !s.ShowsIn(replayed) {
			continue
		}
		made, y := r.writeCalls(s), s.Symptom
		made.Notes = caveats(s)
		return r.complete(made, outcome, description{y.Part, y.Summary, y.Got, y.Want}), nil
	}
	return nil, r.refuse(outcome, "the case's calls, repeated on their own, do not show its failure")
}

// isolate returns a sequence of one program and one kernel without the program's other kernels.
func isolate(s calls.Sequence) (calls.Sequence, bool) {
	named := func(name string) []int {
		return lo.Filter(lo.Range(len(s.Calls)), func(i, _ int) bool { return s.Calls[i].Name == name })
	}
	programs, kernels := named("clCreateProgramWithSource"), named("clCreateKernel")
	// What a call says of the program itself, such as its kernels' names or that it must not build, might change.
	aboutProgram := s.Calls[s.Symptom.Call].Has("program") || len(named("clCreateKernelsInProgram")) > 0
	if len(programs) != 1 || len(kernels) != 1 || aboutProgram {
		return s, false
	}
	create := s.Calls[programs[0]]
	texts, lengths := create.Arg("strings"), create.Arg("lengths")
	if len(texts.Items) != 1 || len(lengths.Items) != 1 {
		return s, false
	}
	text, ok := isolateKernel(texts.Items[0].Data, s.Calls[kernels[0]].Arg("kernel_name").Data)
	if !ok {
		return s, false
	}
	texts.Items, lengths.Items = slices.Clone(texts.Items), slices.Clone(lengths.Items)
	texts.Items[0].Data, lengths.Items[0].Word = text, uint64(len(text))
	create.Args = slices.Clone(create.Args)
	create.Args[create.Signature().Index("strings")], create.Args[create.Signature().Index("lengths")] = texts, lengths
	s.Calls = slices.Clone(s.Calls)
	s.Calls[programs[0]] = create
	return s, true
}

// withoutData returns a sequence with zeros in its memory objects, if no data can bear on its symptom.
func withoutData(s calls.Sequence) (_ calls.Sequence, changed bool) {
	y := s.Symptom
	aboutData := y.Kind != calls.WrongStatus && y.Kind != calls.Crash && s.Objects[y.Block].Type != calls.Answer
	// A kernel may take an index or a count from its data, unless its launch is one that must be refused.
	launches := lo.CountBy(s.Calls, calls.Call.IsLaunch)
	if s.MustBeRefused(y.Call) && s.Calls[y.Call].IsLaunch() {
		launches--
	}
	if aboutData || launches > 0 {
		return s, false
	}
	s.Objects = maps.Clone(s.Objects)
	for _, c := range s.Calls {
		for _, id := range []calls.ID{c.Arg("host_ptr").Object, c.Arg("ptr").Object} {
			if o := s.Objects[id]; o.Type == calls.Host {
				o.Data = make([]byte, len(o.Data))
				s.Objects[id], changed = o, true
			}
		}
	}
	return s, changed
}

// caveats says what ties a sequence to this machine or this driver.
func caveats(s calls.Sequence) (notes []string) {
	for _, c := range s.Calls {
		if includePath.MatchString(c.Arg("options").Data) {
			notes = append(notes, needsHeaders)
		}
		if c.Name == "clCreateProgramWithBinary" && c.MustSucceed() {
			notes = append(notes, "the program holds a binary of this driver's, which another will refuse")
		}
	}
	return lo.Uniq(notes)
}

func isOverrun(f result.Failure) bool { return f.Kind == result.Overrun }
