package expect

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

// MaxPatterns is the most regular expressions in a list.
const MaxPatterns = 20_000

// Patterns is a skip list or a flake list.
type Patterns struct {
	list         []pattern
	index        literalIndex
	hasMesaNames bool

	Notices []string // what was passed over, for the user to see
}

type pattern struct {
	*regexp.Regexp
	where    string
	fromMesa bool // it has an @. Without that, "build" would match every program@build@…
}

// Read adds the patterns in a file.
func (p *Patterns) Read(path string) error {
	text, err := textfile.Read(path, MaxFile)
	if err != nil {
		return err
	}
	return p.Parse(path, text)
}

var (
	patternHeader = regexp.MustCompile(`(?i)^((test|case)[ _]?)?(name|pattern|regexp?|regular expression|skip|flake|case)s?` +
		`("?[,;\t].*)?$|^Tests?$`)
	// A # that belongs to a name, as in "test #1", has a digit after it.
	trailingComment = regexp.MustCompile(`\s+#(\D|$)`)
	// No name that a pattern is written for has a comma, and a regular expression has one only in {1,2} or [,].
	secondCell = regexp.MustCompile(`^[^{\[]*,|\t|;"?\pL|";`)
)

// Parse adds the patterns in the text of a file. They ignore letter case.
func (p *Patterns) Parse(file, text string) error {
	first := true
	return eachLine(file, text, func(number int, line string) error {
		if _, ok := commentOf(line); ok || isBlank(line) {
			return nil
		}
		where, source := fmt.Sprintf("%s:%d", file, number), firstCell(line)
		if at := trailingComment.FindStringIndex(source); at != nil {
			source = source[:at[0]]
		}
		// As a pattern, "test" selects many cases, so only the capital marks it as a heading.
		header := first && patternHeader.MatchString(source) && !strings.HasPrefix("tests", source)
		first = false
		switch {
		case header:
			p.Notices = append(p.Notices, fmt.Sprintf("%s: took %q for a header; as a pattern, put it in ( )", where, source))
			return nil
		case secondCell.MatchString(source):
			return fmt.Errorf("%.80q has several columns: want one regular expression a line "+
				"(with - for a comma in a name, and [;] for a semicolon)", line)
		case len(p.list) == MaxPatterns:
			return fmt.Errorf("more than the limit of %d patterns", MaxPatterns)
		}
		parsed, err := syntax.Parse(source, syntax.Perl)
		if err != nil {
			return fmt.Errorf("%w (a line is a regular expression, not a glob)", err)
		}
		re, err := regexp.Compile("(?i)" + source)
		if err == nil {
			p.index.add(len(p.list), parsed)
			fromMesa := strings.Contains(source, mesaSeparator)
			p.list = append(p.list, pattern{re, where, fromMesa})
			p.hasMesaNames = p.hasMesaNames || fromMesa
		}
		return err
	})
}

// Match returns the file and line of the first pattern that matches a name: as it is, as a baseline spells it, or as
// Mesa's lists do.
func (p *Patterns) Match(name string) (where string, ok bool) {
	if len(p.list) == 0 {
		return "", false
	}
	own := lo.Uniq([]string{name, result.CSVName(name)})
	all := own
	if p.hasMesaNames {
		file, test := mesaNames(name)
		all = lo.Union(own, lo.Compact([]string{file, test}))
	}
	for _, i := range p.index.candidates(all) {
		if re := p.list[i]; slices.ContainsFunc(lo.Ternary(re.fromMesa, all, own), re.MatchString) {
			return re.where, true
		}
	}
	return "", false
}
