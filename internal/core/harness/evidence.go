package harness

import (
	"bytes"
	"cmp"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Span is a run of bytes in a buffer, or in the tightly packed pixels of an image.
type Span struct {
	Mem          cl.Mem
	Offset, Size int
}

// Evidence says where a wrong value came from, in enough detail to write a program that shows it. That program repeats
// the last launch so far that took the result's memory object.
type Evidence struct {
	Part    string
	Summary string // the call and the expected value, in one line
	Result  Span
	Kind    cltype.Kind
	Answers check.Answers
	// Operands are the input bytes that the result's work-item reads. The program leaves the rest of those buffers
	// zero. Without any, it holds every input whole.
	Operands []Span
	// OperandKind is how best to show those operands that are in a buffer of bytes.
	OperandKind cltype.Kind
	// Alone, if set, is a smaller text for the program, and says that no earlier launch bears on the result.
	Alone string
}

// WantsEvidence reports whether the case is being recorded for a reproducer.
func (c *Case) WantsEvidence() bool { return c.setup.OnEvidence != nil }

// AddEvidence completes e from a mismatch, and hands it to the recorder. accepts is the verdict on a value in that place.
func (c *Case) AddEvidence(m *check.Mismatch, e Evidence, accepts func(bits uint64) bool) {
	if !c.WantsEvidence() {
		return
	}
	e.Part, e.Summary, e.Kind = cmp.Or(e.Part, c.CurrentPart()), m.Summary(), m.Kind
	e.Answers = answersOf(m, accepts)
	c.setup.OnEvidence(e)
}

func answersOf(m *check.Mismatch, accepts func(bits uint64) bool) check.Answers {
	return check.AnswersOf(m.Kind, &m.Want, func(bits uint64) bool { return bits != m.Got && accepts(bits) })
}

// Describe returns the elements of a memory object that a helper made, or nil. In a case that is watched it also
// returns the poison that a buffer began with, if it had no data.
func (c *Case) Describe(m cl.Mem) (layout *cltype.Layout, poison []byte) {
	for _, b := range locked(c, func() []*Buffer { return c.buffers }) {
		if b.Mem == m {
			return b.Layout, b.poison
		}
	}
	for _, image := range locked(c, func() []*Image { return c.images }) {
		if image.Mem == m {
			return image.Layout, nil
		}
	}
	return nil, nil
}

// Locate finds the buffer or the image that some bytes were mapped or read from, unless the host has changed them since.
func (c *Case) Locate(data []byte) (Span, bool) {
	address := icd.Slice(data).Value()
	for _, m := range c.memories() {
		if start := icd.Slice(m.seen).Value(); start <= address && address < start+uintptr(len(m.seen)) {
			return Span{m.Mem, int(address - start), len(data)}, bytes.Equal(m.seen, m.asSeen)
		}
	}
	return Span{}, false
}

// Operands finds element i of n in the buffers that hold some columns of inputs. It returns nil unless each column
// is a whole buffer, since only then is it known what a work-item reads.
func (c *Case) Operands(columns [][]byte, n, i int) (spans []Span) {

	for _, column := range columns {
		found := len(spans)
		for _, b := range c.buffers {
			data := make([]byte, b.Size)
			if b.Size == len(column) && b.mapped == nil &&
				cl.EnqueueReadBuffer(c.Queue(), b.Mem, true, 0, data, nil, nil) == nil && bytes.Equal(data, column) {
				spans = append(spans, Span{b.Mem, i * b.Size / n, b.Size / n})
			}
		}
		if len(spans) == found {
			return nil
		}
	}
	return spans
}
