package expect

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// Mesa's lists have piglit's names for program tests: a group, the file without its extension, and the test, joined by @.
const mesaSeparator = "@"

// IsMesaName reports whether an entry's name has the form that piglit gives to a program test.
func IsMesaName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "program@execute@") || strings.HasPrefix(name, "program@build@")
}

// piglitFolder matches the folders of piglit's tree that have a group of their own.
var piglitFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^.*/(?:program/(execute|build/fail|build)|cl/(builtin|store|vload|vstore))/`)
})

// mesaNames returns, in lower case, piglit's names for the file of a program test and for the test itself. They are the
// same for a file without tests, and empty for any other case.
func mesaNames(name string) (ofFile, ofTest string) {
	var file string
	for prefix := range prefixes(name) {
		if testfile.HasExtension(prefix) {
			file = prefix
		}
	}
	if file == "" || registry.Lookup(name) != nil {
		return "", ""
	}
	test, isTest := strings.CutPrefix(name, file+"/")
	absolute, _ := filepath.Abs(file) // without a working folder, the file is in none of piglit's
	group := "build"
	switch folder := piglitFolder().FindStringSubmatch(filepath.ToSlash(absolute)); {
	case folder != nil && folder[1] != "":
		group = strings.ReplaceAll(folder[1], "/", mesaSeparator)
	case folder != nil:
		group = "execute@" + folder[2]
	case isTest:
		group = "execute"
	}
	ofFile = strings.ToLower(result.CSVName("program@" + group + "@" + strings.TrimSuffix(path.Base(file), path.Ext(file))))
	if !isTest {
		return ofFile, ofFile
	}
	return ofFile, ofFile + mesaSeparator + strings.ToLower(spelledPart(test))
}

// bindMesaNames gives the entries that have piglit's names to the program tests that have none under their own, and
// returns those that name no test.
func (b *binding) bindMesaNames(entries []*Entry, names []string) (strays []*Entry) {
	byName := map[string]*Entry{}
	for _, entry := range entries {
		byName[strings.ToLower(entry.Name)] = entry
	}
	used := map[*Entry]bool{}
	for _, entry := range entries {
		// A file's row has the worst result of its tests, so beside theirs it says nothing. But a crash or a hang leaves
		// the later tests without rows.
		for file := range prefixesAt(strings.ToLower(entry.Name), '@') {
			row := byName[file]
			if row != nil && row != entry && (row.Status == result.VerdictFail || row.Status == result.VerdictExpectedFail) {
				b.summaries[row] = append(b.summaries[row], entry)
			}
		}
	}
	for _, name := range names {
		file, test := mesaNames(name)
		ofFile, ofTest := byName[file], byName[test]
		used[ofFile], used[ofTest] = true, true
		e := b.expected[name]
		switch {
		case e.whole != nil || len(e.parts) > 0:
		case ofTest != nil:
			b.expected[name] = expectation{whole: ofTest}
		case ofFile != nil && b.summaries[ofFile] == nil:
			b.expected[name] = expectation{whole: ofFile, shared: true}
		}
	}
	for _, entry := range entries {
		if !used[entry] {
			strays = append(strays, entry)
		}
	}
	return strays
}
