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
	spelled       map[string]string // each case's name in a baseline
	exact, folded map[string]string // the reverse, and that in lower case
	expected      map[string]expectation
	summaries     map[*Entry][]*Entry // in Mesa's lists: the row of a file, and those of its tests
	strays        []Entry
}

// Bind attaches a baseline, which may be nil. names returns those of all cases, since only they tell a part from a case
// with a longer name. It is called once at most, and not for a case that the baseline cannot be about.
func (j *Judge) Bind(b *Baseline, names func() []string) {
	var entries []Entry
	if b != nil {
		entries = b.Entries
	}
	j.bound = sync.OnceValue(func() *binding { return bind(entries, names()) })
	j.mentioned, j.hasMesaNames = map[string]bool{}, false
	for _, entry := range entries {
		j.hasMesaNames = j.hasMesaNames || IsMesaName(entry.Name)
		for prefix := range prefixes(strings.ToLower(entry.Name)) {
			j.mentioned[prefix] = true
		}
	}
}

// prefixes yields a name, then what is before each of its slashes, the longest first.
func prefixes(name string) iter.Seq[string] { return prefixesAt(name, '/') }

func prefixesAt(name string, separator byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], separator) {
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
	b := &binding{spelled: result.CSVNames(names), expected: map[string]expectation{}, summaries: map[*Entry][]*Entry{}}
	b.exact, b.folded = lo.Invert(b.spelled), make(map[string]string, len(names))
	for _, name := range names {
		b.folded[strings.ToLower(b.spelled[name])] = name
	}
	var strays []*Entry
	for i := range entries {
		entry := &entries[i]
		name, part := b.owner(entry.Name)
		e := b.expected[name]
		switch {
		case name == "":
			strays = append(strays, entry)
			continue
		case part == "":
			e.whole = entry
		default:
			e.parts = append(e.parts, partEntry{strings.TrimPrefix(part, "/"), entry})
		}
		b.expected[name] = e
	}
	fromMesa, strays := lo.FilterReject(strays, func(entry *Entry, _ int) bool { return IsMesaName(entry.Name) })
	if len(fromMesa) > 0 {
		strays = append(strays, b.bindMesaNames(fromMesa, names)...)
	}
	b.strays = lo.FromSlicePtr(strays)
	return b
}

// owner returns the case that an entry is about, and the rest of the entry's name.
func (b *binding) owner(entry string) (name, part string) {
	for prefix := range prefixes(entry) {
		if name := cmp.Or(b.exact[prefix], b.folded[strings.ToLower(prefix)]); name != "" {
			return name, entry[len(prefix):]
		}
	}
	if unregistered(entry) {
		return entry, ""
	}
	return "", ""
}

// lookup returns the baseline's entries for a case, and the case's name in a baseline.
func (j *Judge) lookup(name string) (e expectation, spelled string) {
	if j.bound == nil || result.CSVName(name) == name && !j.mentioned[strings.ToLower(name)] && !j.hasMesaNames {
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
