package source

import "strings"

// Locate returns the text of a kernel in a file, and the number of its first line. For a kernel that a macro makes, the
// text is the macro's call.
func Locate(text, kernel string) (definition string, line int, found bool) {
	for _, u := range units(inert.ReplaceAllStringFunc(text, blank)) {
		if u.name == kernel {
			return text[u.start:u.end], 1 + strings.Count(text[:u.start], "\n"), true
		}
	}
	return "", 0, false
}
