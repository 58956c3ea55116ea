package result

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// CSVName spells a name as deqp-runner's files can hold it: on one line, without a comma, and not beginning like a
// comment or a spreadsheet's formula.
func CSVName(name string) string {
	name = strings.ReplaceAll(name, ",", "-")
	var b strings.Builder
	for i, r := range name {
		edge := i == 0 || i+len(string(r)) == len(name)
		if !unicode.IsGraphic(r) || edge && unicode.IsSpace(r) || i == 0 && strings.ContainsRune("#=+-@", r) {
			fmt.Fprintf(&b, `\x%02x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// CSVNames maps each name to its CSVName, with a number added where two would be the same. A name that needs no
// change is never the one that is numbered.
func CSVNames(names []string) map[string]string {
	spelled := make(map[string]string, len(names))
	uses := make(map[string]int, len(names))
	var changed []string
	for _, name := range names {
		if CSVName(name) == name {
			spelled[name], uses[name] = name, 1
		} else {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	for _, name := range slices.Compact(changed) {
		base := CSVName(name)
		unique := base
		for uses[unique] > 0 {
			uses[base]++
			unique = base + "~" + strconv.Itoa(uses[base])
		}
		spelled[name], uses[unique] = unique, 1
	}
	return spelled
}
