package expect

import (
	"cmp"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A comment is the lines above a block of entries. They are its evidence, but for one of the form "kind: wrong_value",
// which says how those cases fail, and one such as "option: -cl-mad-enable", which says when. A line such as
// "only with: AVX-512" says where, and is evidence too. Being comments, these leave the file fit for deqp-runner.
type comment struct {
	first    int // the number of its first line
	lines    []string
	kinds    []result.FailureKind
	option   string
	onlyWith string
	joined   *string // set once an entry has taken it
}

func (c *comment) add(number int, line string) {
	if c.joined != nil {
		*c = comment{}
	}
	c.first = cmp.Or(c.first, number)
	if kinds, ok := parseKinds(line); ok {
		c.kinds = kinds
	} else if option, ok := parseOption(line); ok {
		c.option = option
	} else if need := labelled("only with", line); need != "" {
		c.onlyWith = need
		c.lines = append(c.lines, "Only with "+strings.TrimSuffix(need, ".")+".")
	} else {
		c.lines = append(c.lines, line)
	}
}

func (c *comment) evidence() string {
	if c.joined == nil {
		c.joined = new(strings.Join(c.lines, " "))
	}
	return *c.joined
}

// parseKinds takes a line for prose unless each of its words is a kind.
func parseKinds(line string) (kinds []result.FailureKind, ok bool) {
	for word := range strings.FieldsSeq(strings.ToLower(labelled("kind", line))) {
		kinds = append(kinds, result.FailureKind(word))
	}
	return kinds, len(kinds) > 0 && lo.Every(result.FailureKinds, kinds)
}

// parseOption takes a line for prose unless it names exactly one build option.
func parseOption(line string) (option string, ok bool) {
	words := strings.Fields(labelled("option", line))
	if len(words) != 1 || !strings.HasPrefix(words[0], "-") {
		return "", false
	}
	return words[0], true
}

// labelled returns what follows a label and its colon, or "" if the line begins otherwise.
func labelled(label, line string) string {
	first, rest, _ := strings.Cut(line, ":")
	if !strings.EqualFold(first, label) {
		return ""
	}
	return strings.TrimSpace(rest)
}
