package tree

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

const (
	laneLetters = "xyzw"
	laneDigits  = "0123456789abcdef"
)

// Halves are the selectors that name half of a vector's lanes.
var Halves = []string{"lo", "hi", "even", "odd"}

// Selector returns the text that selects some lanes of a vector.
func Selector(width int, lanes []int) string {
	text, names := "s", laneDigits
	if width <= len(laneLetters) {
		text, names = "", laneLetters
	}
	for _, lane := range lanes {
		text += names[lane : lane+1]
	}
	return text
}

// Lanes returns the lanes that a selector names in a vector, or nil if it is invalid or names one that is not there.
func Lanes(width int, selector string) (lanes []int) {
	if which := slices.Index(Halves, selector); which >= 0 {
		half := cltype.Room(width) / 2
		for i := range half {
			lanes = append(lanes, []int{i, half + i, 2 * i, 2*i + 1}[which])
		}
	} else if digits, ok := strings.CutPrefix(selector, "s"); ok {
		for _, digit := range digits {
			lanes = append(lanes, strings.IndexRune(laneDigits, digit))
		}
	} else if width <= len(laneLetters) {
		for _, letter := range selector {
			lanes = append(lanes, strings.IndexRune(laneLetters, letter))
		}
	}
	missing := func(lane int) bool { return lane < 0 || lane >= width }
	if !slices.Contains(cltype.Widths, len(lanes)) || slices.ContainsFunc(lanes, missing) {
		return nil
	}
	return lanes
}
