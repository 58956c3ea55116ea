package repro

import (
	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A candidate is all that a reproducer does: it builds a program, makes some launches and looks for a symptom.
// Its types cross between processes as gob, hence the exported fields.
type candidate struct {
	Program    program
	Memories   []memory // a launch's arguments index this; those that none does are not created
	Launches   []launch
	Symptom    symptom
	Error      string         // for failedCall: the call and its status
	WrongValue wrongValue     // for wrongResult
	Failure    result.Failure // for the others: the case's
}

// A symptom is how a bug shows.
type symptom uint8

const (
	wrongResult symptom = iota
	failedCall
	wrongBuild // a program that must be refused builds
	crash
	hang
)

type program struct {
	Source, Options string
	Route           harness.Route
}

// A memory is a buffer or an image with what the host put in it. Once the host changes that, it is another memory.
type memory struct {
	Flags  cl.MemFlag
	Kind   cltype.Kind // how Data is best shown
	Data   []byte      // an image's pixels are tightly packed
	Poison bool        // Data means nothing, but that no right result looks like it
	Image  *image
}

type image struct {
	Format cl.Format
	Desc   cl.ImageDesc
}

type launch struct {
	Program               int // among those recorded
	Kernel                string
	Arguments             []argument
	Offset, Global, Local []int // without a global size, the kernel is only created and given its arguments
}

// An argument is a memory, a sampler, a value or, with only a size, local memory or a null pointer.
type argument struct {
	Index, Size int
	IsMemory    bool
	Memory      int
	Sampler     *sampler
	Value       []byte
}

type sampler struct {
	Normalized bool
	Addressing cl.AddressingMode
	Filter     cl.FilterMode
}

// A span is a run of bytes in a memory.
type span struct{ Memory, Offset, Size int }

// A wrongValue is a harness.Evidence, in terms of what was recorded.
type wrongValue struct {
	Part, Summary string
	Alone         string
	Launch        int
	Result        span
	Operands      []span
	OperandKind   cltype.Kind
	Kind          cltype.Kind
	Answers       check.Answers
}

func (l launch) memories() (indices []int) {
	for _, a := range l.Arguments {
		if a.IsMemory {
			indices = append(indices, a.Memory)
		}
	}
	return indices
}
