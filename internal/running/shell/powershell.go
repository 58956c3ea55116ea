package shell

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

func quotePowerShell(s string) string {
	// PowerShell splits a word such as -a.b, which it takes for a parameter of its own.
	splits := strings.HasPrefix(s, "-") && !strings.HasPrefix(s, "--") && strings.ContainsAny(s, ".:")
	if isPlain(s, `_-+=/\.:`) && !splits && s != "--" {
		return s
	}
	return powerShellString(s)
}

// powerShellString knows that a typographic quotation mark ends a string as a plain one does.
func powerShellString(s string) string {
	var text strings.Builder
	if !strings.ContainsFunc(s, unprintable) {
		for _, r := range s {
			if strings.ContainsRune("'‘’‚‛", r) {
				text.WriteRune(r)
			}
			text.WriteRune(r)
		}
		return "'" + text.String() + "'"
	}
	for _, unit := range utf16.Encode([]rune(s)) {
		if c := string(rune(unit)); isPlain(c, " _-+=/.,:") {
			text.WriteString(c)
		} else {
			fmt.Fprintf(&text, "$([char]%#x)", unit)
		}
	}
	return `"` + text.String() + `"`
}
