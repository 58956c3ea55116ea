package registry

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"
)

// Descriptions describe cases by their names. A key is a name, a family, or the start of some names up to a slash. A *
// in it stands for any text without a slash. In Checks, Needs and the kernel's files, $1 is then the piece of the name
// between slashes that the first * is in, $2 that of the next, and so on.
//
// A case takes each field from the most particular key that has it, so a folder can give the rule for all its cases.
type Descriptions map[string]About

var descriptions struct {
	sync.Mutex
	pending []func() Descriptions
	byKey   Descriptions
	globs   []string // the keys that have a *
}

// AddDescriptions has a table made when a case is first asked about itself, which a run without a failure never does.
func AddDescriptions(table func() Descriptions) {
	descriptions.Lock()
	defer descriptions.Unlock()
	descriptions.pending = append(descriptions.pending, table)
}

func loadDescriptions() (byKey Descriptions, globs []string) {
	d := &descriptions
	d.Lock()
	defer d.Unlock()
	if len(d.pending) > 0 {
		all := lo.Assign(d.byKey)
		for _, table := range d.pending {
			for key, about := range table() {
				all[key] = all[key].Or(about)
			}
		}
		d.pending, d.byKey = nil, all
		d.globs = lo.Filter(lo.Keys(all), func(key string, _ int) bool { return strings.Contains(key, "*") })
	}
	return d.byKey, d.globs
}

// keysOf returns the keys that apply to a case, the most particular first.
func keysOf(c *Case) []match {
	byKey, globs := loadDescriptions()
	var plain []string
	for i, letter := range c.Name + "/" {
		if letter == '/' && lo.HasKey(byKey, c.Name[:i]) {
			plain = append(plain, c.Name[:i])
		}
	}
	matches := matching(slices.Concat(plain, globs), c.Name)
	if lo.HasKey(byKey, c.Family) && !slices.Contains(plain, c.Family) {
		matches = append(matches, match{key: c.Family})
	}
	return matches
}

func described(c *Case) (about About) {
	byKey, _ := loadDescriptions()
	for _, m := range keysOf(c) {
		about = about.Or(m.expand(byKey[m.key]))
	}
	return about
}

// UnusedDescriptions returns the keys that apply to no case, such as those of cases that have been renamed.
func UnusedDescriptions() []string {
	byKey, _ := loadDescriptions()
	unused := maps.Clone(byKey)
	for _, c := range All() {
		for _, m := range keysOf(c) {
			delete(unused, m.key)
		}
	}
	return slices.Sorted(maps.Keys(unused))
}

// A match is a key that applies to a name, with the pieces of the name that its * are in.
type match struct {
	key    string
	pieces []string
}

// matching returns the keys that apply to a name: those with more slashes first, and then those with more letters.
func matching(keys []string, name string) (matches []match) {
	for _, key := range keys {
		if m, ok := matchKey(key, name); ok {
			matches = append(matches, m)
		}
	}
	letters := func(m match) int { return len(m.key) - strings.Count(m.key, "*") }
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(strings.Count(b.key, "/")-strings.Count(a.key, "/"), letters(b)-letters(a), strings.Compare(a.key, b.key))
	})
	return matches
}

// literal keeps path.Match from seeing a pattern in anything but a *.
var literal = strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`)

func matchKey(key, name string) (match, bool) {
	m, more := match{key: key}, true
	for want := range strings.SplitSeq(key, "/") {
		if !more {
			return match{}, false
		}
		var piece string
		piece, name, more = strings.Cut(name, "/")
		same := piece == want
		if strings.Contains(want, "*") {
			same, _ = path.Match(literal.Replace(want), piece)
			m.pieces = append(m.pieces, piece)
		}
		if !same {
			return match{}, false
		}
	}
	return m, true
}

// expand puts the pieces of the name in place of $1, $2 and so on.
func (m match) expand(a About) About {
	fill := func(text string, _ int) string {
		for i, piece := range m.pieces {
			text = strings.ReplaceAll(text, fmt.Sprint("$", i+1), piece)
		}
		return text
	}
	a.Checks = fill(a.Checks, 0)
	a.Needs = lo.Map(a.Needs, fill)
	if a.Kernel.Files != nil {
		a.Kernel.Files = lo.Map(a.Kernel.Files, fill)
	}
	return a
}
