// Package selection turns the selectors of a command line into cases, and reports the results of an alias as one.
package selection

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

// Filter narrows a selection.
type Filter struct {
	All        bool // without a selector, take the cases with a known issue too
	NoIssue    bool // leave those out even where a selector matches them
	OnlyIssue  bool
	Benchmarks bool
	Exclude    []string // selectors
	// Among, unless it is nil, is what a run without a selector takes, and what selectors choose from.
	Among []*registry.Case
}

func (f Filter) admits(c *registry.Case) bool {
	if c.Issue {
		return !f.NoIssue
	}
	return !f.OnlyIssue
}

// Select returns the cases that some selectors name, each once, and narrowed to the parts that they name.
// A file that does not parse is among the faults, and the other files are still taken.
func (f Filter) Select(selectors []string) (cases []*registry.Case, faults []error, err error) {
	if f.NoIssue && (f.All || f.OnlyIssue) {
		return nil, nil, errors.New("-n leaves out the cases with a known issue, and -a or -i asks for them")
	}
	if len(selectors) == 0 && f.Among == nil {
		cases = lo.Filter(registry.All(), func(c *registry.Case, _ int) bool { return f.takesByDefault(c) })
	}
	for _, selector := range selectors {
		matched, fileFaults, unmatched := f.match(selector)
		cases, faults, err = append(cases, matched...), append(faults, fileFaults...), errors.Join(err, unmatched)
	}
	if f.Among != nil && len(selectors) == 0 {
		cases = f.Among
	} else if f.Among != nil {
		cases = f.among(joinRepeats(cases))
	}
	cases = lo.Filter(cases, func(c *registry.Case, _ int) bool { return f.admits(c) })
	if err = cmp.Or(registry.Check(cases), err); err != nil {
		return nil, faults, err
	}
	return f.exclude(joinRepeats(cases), faults)
}

// match returns the cases of one selector. It names a part only if it can mean nothing else.
func (f Filter) match(selector string) (cases []*registry.Case, faults []error, unmatched error) {
	if cases = f.matchRegistered(selector); len(cases) > 0 {
		return cases, nil, nil
	}
	if _, _, isPath := progtest.Cut(selector); !isPath {
		if c := cutPart(selector); c != nil {
			return []*registry.Case{c}, nil, nil
		}
	}
	return matchPath(selector)
}

// takesByDefault reports whether a case runs without a selector. No alias does, since its cases run anyway.
func (f Filter) takesByDefault(c *registry.Case) bool {
	return c.Run != nil && (!c.Issue || f.All || f.OnlyIssue) && (!c.Benchmark || f.Benchmarks)
}

func (f Filter) matchRegistered(selector string) []*registry.Case {
	if c := registry.Lookup(selector); c != nil {
		return []*registry.Case{c}
	}
	return f.Match(registry.All(), selector)
}

// Match returns the case of that name, or else a family's cases or a glob's.
func (f Filter) Match(all []*registry.Case, selector string) []*registry.Case {
	if c, ok := lo.Find(all, func(c *registry.Case) bool { return c.Name == selector }); ok {
		return []*registry.Case{c}
	}
	family := strings.TrimSuffix(selector, "/")
	matches := func(c *registry.Case) bool { return c.Family == family || strings.HasPrefix(c.Name, family+"/") }
	if strings.ContainsAny(selector, "*?") {
		glob, err := compileGlob(selector)
		matches = func(c *registry.Case) bool { return err == nil && glob.MatchString(c.Name) }
	}
	matched := lo.Filter(all, func(c *registry.Case, _ int) bool { return matches(c) })
	tests := lo.Reject(matched, func(c *registry.Case, _ int) bool { return c.Benchmark })
	if f.Benchmarks || len(tests) == 0 { // what matches nothing but benchmarks names them
		return matched
	}
	return tests
}

func compileGlob(glob string) (*regexp.Regexp, error) {
	if strings.HasSuffix(glob, "/") {
		glob += "*"
	}
	return regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(glob)) + "$")
}

// noMatch returns the error for a selector that matches nothing, with the nearest names of cases and families.
func noMatch(all []*registry.Case, selector string) error {
	const longest, offered = 200, 5
	want := strings.ToLower(strings.Trim(selector[:min(len(selector), longest)], "*/"))
	distances := map[string]int{}
	for _, c := range all {
		for _, name := range []string{c.Name, c.Family} {
			lower := strings.ToLower(name)
			distance := levenshtein.ComputeDistance(want, lower)
			if len(want) > 2 && strings.Contains(lower, want) {
				distance = min(distance, lo.Ternary(strings.HasSuffix(lower, "/"+want), 1, 2))
			}
			distances[name] = distance
		}
	}
	near := lo.Keys(lo.PickBy(distances, func(_ string, distance int) bool { return distance <= max(2, len(want)/2) }))
	if len(near) == 0 {
		return fmt.Errorf("%q matches no case, family or file; -l lists the cases", selector)
	}
	slices.SortFunc(near, func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], len(a)-len(b), strings.Compare(a, b))
	})
	return fmt.Errorf("%q matches no case, family or file; the nearest names are:\n  %s",
		selector, strings.Join(near[:min(offered, len(near))], "\n  "))
}
