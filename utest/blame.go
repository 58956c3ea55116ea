package utest

import (
	"bytes"
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
)

// Blame says which bytes the failure just before it is about, so that "utest_run repro" can check them. A case needs it
// only where it judges data in its own code. got is part of the very memory that was read or mapped, and allowed has all
// that a right driver may leave there.
func Blame(t *T, got []byte, allowed ...[]byte) {
	wrongSize := func(want []byte) bool { return len(want) != len(got) }
	if len(got) == 0 || len(allowed) == 0 || slices.ContainsFunc(allowed, wrongSize) {
		harness.Stopf("Blame needs some bytes, and at least one right answer of the same length")
	}
	copies := make([][]byte, len(allowed))
	for i, want := range allowed {
		copies[i] = bytes.Clone(want)
	}
	t.harness().Sight(harness.Sighting{All: got, Size: len(got), Allowed: copies})
}

// BlameLine is [Blame] for a line, counted from zero, of what [CapturePrintf] last returned. want is a right text of
// it, with its newline.
func BlameLine(t *T, line int, want string) { t.harness().SightLine(line, want) }
