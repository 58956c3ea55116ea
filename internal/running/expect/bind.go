package expect

import (
	"cmp"
	"iter"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A binding is a baseline's entries, sorted to the cases that they are about.
type binding struct {
	spelled  map[string]string // each case's name in a baseline
	expected map[string]expectation
	strays   []Entry
}

// Bind attaches a baseline, which may be nil. names returns those of all cases, since only they tell a part from a case
// with a longer name. It is called once at most, and not for a case that the baseline cannot be about.
func (j *Judge) Bind(b *Baseline, names func() []string) {
	var entries []Entry
	if b != nil {
		entries = b.Entries
	}
	j.bound = sync.OnceValue(func() *binding { return bind(entries, names()) })
	j.mentioned = map[string]bool{}
	for _, entry := range entries {
		for prefix := range prefixes(strings.ToLower(entry.Name)) {
			j.mentioned[prefix] = true
		}
	}
}

// prefixes yields a name, then what is before each of its slashes, the longest first.
func prefixes(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			if !yield(name[:end]) {
				return
			}
		}
	}
}

// unregistered reports whether a name is that of a result which exists only when something goes wrong.
func unregistered(name string) bool {
	return strings.HasPrefix(name, result.IncidentPrefix) || strings.HasPrefix(name, result.GeneratedPrefix)
}

func bind(entries []Entry, names []string) *binding {
	b := &binding{spelled: result.CSVNames(names), expected: map[string]expectation{}}
	exact, folded := lo.Invert(b.spelled), make(map[string]string, len(names))
	for _, name := range names {
		folded[strings.ToLower(b.spelled[name])] = name
	}
	owner := func(entry string) (name, part string) {
		for prefix := range prefixes(entry) {
			if name := cmp.Or(exact[prefix], folded[strings.ToLower(prefix)]); name != "" {
				return name, entry[len(prefix):]
			}
		}
		if unregistered(entry) {
			return entry, ""
		}
		return "", ""
	}
	for i := range entries {
		entry := &entries[i]
		name, part := owner(entry.Name)
		e := b.expected[name]
		switch {
		case name == "":
			b.strays = append(b.strays, *entry)
			continue
		case part == "":
			e.whole = entry
		default:
			e.parts = append(e.parts, partEntry{strings.TrimPrefix(part, "/"), entry})
		}
		b.expected[name] = e
	}
	return b
}

// lookup returns the baseline's entries for a case, and the case's name in a baseline.
func (j *Judge) lookup(name string) (e expectation, spelled string) {
	if j.bound == nil || result.CSVName(name) == name && !j.mentioned[strings.ToLower(name)] {
		return e, name
	}
	spelled = cmp.Or(j.bound().spelled[name], result.CSVName(name))
	if unregistered(name) && j.bound().spelled[name] == "" {
		name = spelled
	}
	return j.bound().expected[name], spelled
}

// Strays returns the entries that name no case.
func (j *Judge) Strays() []Entry { return j.bound().strays }
