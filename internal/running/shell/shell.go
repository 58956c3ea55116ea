// Package shell writes commands that the system's shell reads back as they were meant: PowerShell on Windows, and a
// POSIX shell elsewhere.
package shell

import (
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"
)

const isPowerShell = runtime.GOOS == "windows"

// Quote returns a word that stands for s, on one line of printable text.
func Quote(s string) string {
	if isPowerShell {
		return quotePowerShell(s)
	}
	return quotePOSIX(s)
}

// Join returns a command with these words.
func Join(words ...string) string {
	command := strings.Join(lo.Map(words, func(w string, _ int) string { return Quote(w) }), " ")
	if isPowerShell && len(words) > 0 && Quote(words[0]) != words[0] {
		return "& " + command // a string alone would only be printed
	}
	return command
}

// Assign returns what sets a variable, when it stands before a command.
func Assign(name, value string) string {
	if isPowerShell {
		return "$env:" + name + "=" + powerShellString(value) + "; "
	}
	return name + "=" + quotePOSIX(value) + " "
}

// isPlain reports whether a word has only ASCII's letters and digits, and some punctuation.
func isPlain(s, punctuation string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
	})
}

func unprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsPrint(r) }
