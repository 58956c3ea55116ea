package expect

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

// bugsFile lies beside the bundles' folders, and is optional.
const bugsFile = "bugs.txt"

// A Bug is described once, however many drivers have it. A block of a bundle refers to it as "# bug: NAME".
type Bug struct {
	Name     string
	Severity result.Severity
	Text     string
}

// readBugs returns the bugs in the order of their file.
func readBugs(files fs.FS) (bugs []Bug, err error) {
	data, err := fs.ReadFile(files, bugsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	lines := map[string]int{}
	err = eachLine(bundledFolder+bugsFile, textfile.Decode(data), func(number int, line string) error {
		if _, ok := commentOf(line); ok || line == "" {
			return nil
		}
		words := strings.Fields(line)
		if len(words) < 3 {
			return errors.New("want a name, a severity, and what goes wrong")
		}
		bug := Bug{Name: words[0], Text: strings.Join(words[2:], " ")}
		if err := bug.Severity.Set(words[1]); err != nil {
			return fmt.Errorf("the severity is %.60q: %w", words[1], err)
		}
		if first, twice := lines[bug.key()]; twice {
			return fmt.Errorf("%.60q is given twice; the first is on line %d", bug.Name, first)
		}
		lines[bug.key()] = number
		bugs = append(bugs, bug)
		return nil
	})
	return bugs, err
}

func (b Bug) key() string { return strings.ToLower(b.Name) }

// describe puts a bug's text in the place of each reference to it. A comment that names no bug stays as it is, since it
// may be "bug: 1234" of some tracker.
func describe(entries []Entry, bugs []Bug) {
	byName := lo.KeyBy(bugs, Bug.key)
	described := map[string]Entry{} // the entries of a block share their comment
	for i := range entries {
		e := &entries[i]
		like, ok := described[e.Evidence]
		if !ok {
			like.Bug, like.Evidence = resolve(e.Evidence, byName)
			described[e.Evidence] = like
		}
		e.Bug, e.Evidence = like.Bug, like.Evidence
	}
}

func resolve(comment string, bugs map[string]Bug) (name, evidence string) {
	words := strings.Fields(comment)
	if len(words) < 2 || !strings.EqualFold(words[0], "bug:") {
		return "", comment
	}
	bug, ok := bugs[strings.ToLower(words[1])]
	if !ok {
		return "", comment
	}
	return bug.Name, strings.Join(slices.Insert(words[2:], 0, bug.Text), " ")
}
