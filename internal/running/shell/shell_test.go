package shell

import (
	"os/exec"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestAShellReadsEachWordBack(t *testing.T) {
	word := rapid.OneOf(rapid.StringOf(rapid.RuneFrom([]rune("a '\"\\$`!*~#;&|<>(){}%-=\n\té"))),
		rapid.Map(rapid.SliceOf(rapid.ByteMin(1)), func(b []byte) string { return string(b) }))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 8).Draw(t, "words")
		command := Join(words...)
		got, err := exec.Command("bash", "-c", `printf '%s\0' `+command).Output()
		if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(got) != want || strings.ContainsFunc(command, unicode.IsControl) {
			t.Fatalf("%s gives %q, %v", command, got, err)
		}
	})
}
