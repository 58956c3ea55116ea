package image

import (
	"bytes"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// PoCL has no sRGB images, so one of plain bytes stands for what a fill has left.
func TestAnSRGBFillMayBeOneStepOff(t *testing.T) {
	s := pocl.Session(t, nil)
	for stored, want := range map[byte]result.Status{209: result.Pass, 210: result.Pass, 211: result.Fail} {
		r := s.Run("fill", func(c *harness.Case) {
			m := image2D.model((*utest.T)(c), texel.For(texel.RGBA8), image2D.extent, texel.For(texel.RGBA8).Plain)
			m.Data = bytes.Repeat([]byte{stored}, len(m.Data))
			m.create(cl.MemReadOnly)
			m.Data = bytes.Repeat([]byte{209}, len(m.Data))
			m.allowOneStep(m.whole())
			m.agrees("the fill")
		}, harness.Setup{})
		if noted := strings.Contains(strings.Join(r.Notes, ""), "one step off"); r.Status != want || noted != (stored == 210) {
			t.Errorf("%d for 209: got %v with the notes %q, want %v", stored, r.Status, r.Notes, want)
		}
	}
}
