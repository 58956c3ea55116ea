package expect

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A comment is the lines above a block of entries. They are its evidence, but for one of the form "kind: wrong_value",
// which says how those cases fail. Being a comment, it leaves the file fit for deqp-runner.
type comment struct {
	lines  []string
	kinds  []result.FailureKind
	joined *string // set once an entry has taken it
}

func (c *comment) add(line string) {
	if c.joined != nil {
		*c = comment{}
	}
	if kinds, ok := parseKinds(line); ok {
		c.kinds = kinds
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
	list, ok := strings.CutPrefix(strings.ToLower(line), "kind:")
	for word := range strings.FieldsSeq(list) {
		kinds = append(kinds, result.FailureKind(word))
	}
	return kinds, ok && len(kinds) > 0 && lo.Every(result.FailureKinds, kinds)
}
