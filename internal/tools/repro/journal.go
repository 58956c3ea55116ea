package repro

import (
	"bufio"
	"encoding/gob"
	"os"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// An entry is one step of a case, and sets one field. The worker writes it before it takes the step, so that a crash
// leaves the step in the journal.
type entry struct {
	Build      *program
	Memory     *memory
	Launch     *launch
	End        *end // of the last build or launch
	WrongValue *wrongValue
	Failure    *result.Failure // of the case, for the status of a call

	Unrecorded      bool // in place of a launch that cannot be repeated
	UnrecordedBuild bool // in place of the build of a program that has no source
}

type end struct {
	Error   string
	Changed []int // the memories that a launch wrote to
}

// A history is a journal, read.
type history struct {
	programs    []program
	memories    []memory
	launches    []launch
	changed     [][]int // by each launch
	wrongValues []wrongValue
	incomplete  bool // some launch was not recorded
	lacksBuild  bool // some build was not

	steps  []step
	inStep bool // the last has not ended
	blamed []blamedStep
}

// A blamedStep is one for whose status the case has failed.
type blamedStep struct {
	step
	failure result.Failure
}

// A step is a build or a launch.
type step struct {
	program, launch int // launch is -1 for a build
	err             string
}

// readJournal stops at the first entry that is not whole, as the last of a worker that died may be.
func readJournal(path string) (*history, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	h := new(history)
	for decoder := gob.NewDecoder(bufio.NewReader(file)); ; {
		var e entry
		if decoder.Decode(&e) != nil {
			return h, nil
		}
		h.add(e)
	}
}

func (h *history) add(e entry) {
	h.inStep = e.Build != nil || e.Launch != nil
	switch {
	case e.Build != nil:
		h.steps = append(h.steps, step{program: len(h.programs), launch: -1})
		h.programs = append(h.programs, *e.Build)
	case e.Memory != nil:
		h.memories = append(h.memories, *e.Memory)
	case e.Launch != nil:
		h.steps = append(h.steps, step{program: e.Launch.Program, launch: len(h.launches)})
		h.launches, h.changed = append(h.launches, *e.Launch), append(h.changed, nil)
	case e.End != nil:
		last := &h.steps[len(h.steps)-1]
		last.err = e.End.Error
		if last.launch >= 0 {
			h.changed[last.launch] = e.End.Changed
		}
	case e.WrongValue != nil:
		h.wrongValues = append(h.wrongValues, *e.WrongValue)
	case e.Failure != nil:
		h.blame(*e.Failure)
	case e.Unrecorded:
		h.incomplete = true
	case e.UnrecordedBuild:
		h.lacksBuild = true
	}
}

// blame finds the step that a failure is about, as the failure comes: a later step may rightly end in the same way.
func (h *history) blame(f result.Failure) {
	// By the route link, such a failure names another call.
	wronglyBuilds := f.Got == result.Success && f.Want == cl.BuildProgramFailure.String()
	isBuild := wronglyBuilds || f.Call == "clBuildProgram"
	if isBuild && h.lacksBuild || !isBuild && h.incomplete {
		return // it may be about the step that is missing
	}
	s, _, found := lo.FindLastIndexOf(h.steps, func(s step) bool {
		if wronglyBuilds {
			return s.launch < 0 && s.err == ""
		}
		return isFailedCall(f, s.err)
	})
	if found {
		h.blamed = append(h.blamed, blamedStep{s, f})
	}
}
