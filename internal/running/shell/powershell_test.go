package shell

import "testing"

func TestAWordForPowerShell(t *testing.T) {
	for word, want := range map[string]string{
		`C:\cl\a.cl`: `C:\cl\a.cl`, "--via=binary": "--via=binary", "": "''", "0,2": "'0,2'", "-a.b": "'-a.b'", "@a": "'@a'",
		"it's $(x)": "'it''s $(x)'", "a’;b": "'a’’;b'", "a\n\"$b": `"a$([char]0xa)$([char]0x22)$([char]0x24)b"`,
	} {
		if got := quotePowerShell(word); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}
