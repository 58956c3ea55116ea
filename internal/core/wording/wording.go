// Package wording has the phrases that many messages share.
package wording

import (
	"fmt"
	"strings"

	"github.com/samber/lo"
)

// Counted returns "1 case" or "2 cases".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Some lists the first few items, and counts the others: "a, b and 7 more".
func Some(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// FirstError returns the line of a compiler's log that most likely gives the cause.
func FirstError(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return lo.FindOrElse(lines, lines[0], func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
}
