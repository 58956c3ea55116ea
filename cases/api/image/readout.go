package image

import (
	"reflect"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// expectedColors are the right answers for some colours, and what each was made from.
type expectedColors struct {
	ranges func(i int) texel.Ranges
	origin func(i int) string
	// If the colours are wrong, but each is among the answers of another layer, the choice of layers is the suspect.
	ofEachLayer func(i int) []texel.Ranges // may be nil
	layerChoice string
}

// compareColors checks each lane against its range.
func compareColors[C any](t *utest.T, what string, got []C, want expectedColors) bool {
	t.Helper()
	var ranges texel.Ranges
	rangesOf := -1
	function, _, _ := strings.Cut(strings.ReplaceAll(what, "'", " "), " ")
	return utest.Comparison[C]{
		What: what, Function: function, Got: got,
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
	if !compareColors(t, what, r.colors, want) && want.ofEachLayer != nil && r.comeFromSomeLayer(want) {
		t.Suspect(want.layerChoice)
	}

	if r.buffer != nil {
		utest.ReleaseBuffer(t, r.buffer)
	}
}

func (r readoutOf[E]) slice(from, n int) readout { return readoutOf[E]{colors: r.colors[from:][:n]} }

func (r readoutOf[E]) comeFromSomeLayer(want expectedColors) bool {
	for i, got := range r.colors {
		matches := func(ranges texel.Ranges) bool {
			for lane, value := range got {
				if x := asFloat(value); x < ranges[lane].Lo || x > ranges[lane].Hi {
					return false
				}
			}
			return true
		}
		if !slices.ContainsFunc(want.ofEachLayer(i), matches) {
			return false
		}
	}
	return true
}

// asFloat is for the lanes that a sampler gives.
func asFloat[E cl.Scalar](lane E) float64 {
	return reflect.ValueOf(lane).Convert(reflect.TypeFor[float64]()).Float()
}
