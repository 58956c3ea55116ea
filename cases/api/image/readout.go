package image

import (
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// expectedColors are the right answers for some colours, and what each was made from.
type expectedColors struct {
	ranges func(i int) texel.Ranges
	origin func(i int) string
}

// compareColors checks each lane against its range.
func compareColors[C any](t *utest.T, what string, got []C, want expectedColors) {
	t.Helper()
	var ranges texel.Ranges
	rangesOf := -1
	utest.Comparison[C]{
		What: what, Got: got,
		Allowed: func(i, lane int) utest.Allowed {
			if i != rangesOf {
				ranges, rangesOf = want.ranges(i), i
			}
			return ranges[lane].Allowed()
		},
		Inputs: func(i int) []utest.Input { return []utest.Input{{Name: "from", Value: want.origin(i)}} },
	}.Check(t)
}

// A readout is the colours that a kernel left in a buffer.
type readout interface {
	// compare checks the colours, and releases the buffer.
	compare(t *utest.T, what string, want expectedColors)
	// slice returns n of the colours, which leave the buffer to the case's end.
	slice(from, n int) readout
}

type readoutOf[E cl.Scalar] struct {
	colors []cl.Vec4[E]
	buffer *utest.Buffer[cl.Vec4[E]] // may be nil
}

func (r readoutOf[E]) compare(t *utest.T, what string, want expectedColors) {
	t.Helper()
	compareColors(t, what, r.colors, want)
	if r.buffer != nil {
		utest.ReleaseBuffer(t, r.buffer)
	}
}

func (r readoutOf[E]) slice(from, n int) readout { return readoutOf[E]{colors: r.colors[from:][:n]} }
