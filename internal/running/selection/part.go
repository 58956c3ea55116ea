package selection

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// cutPart returns the case or alias whose part a selector names, narrowed to that part, or nil. Which parts a case has is
// known only when it runs.
func cutPart(selector string) *registry.Case {
	selector = strings.TrimSuffix(selector, "/")
	for end := strings.LastIndex(selector, "/"); end > 0; end = strings.LastIndex(selector[:end], "/") {
		c := registry.Lookup(selector[:end])
		if c == nil {
			continue
		}
		// A glob that matches nothing is no part, and an alias of several cases has only those for its parts.
		if c = narrowed(c, result.PartFilter{Only: []string{selector[end+1:]}}); strings.ContainsAny(selector, "*?") || len(Work(c)) == 0 {
			return nil
		}
		return c
	}
	return nil
}

func narrowed(c *registry.Case, parts result.PartFilter) *registry.Case {
	if c == nil || parts.IsZero() && c.Parts.IsZero() {
		return c
	}
	copied := *c
	copied.Parts = parts
	return &copied
}

// OnePart returns a case as it is registered, and the part to which one selector has narrowed it, or "".
func OnePart(c *registry.Case) (whole *registry.Case, part string) {
	return narrowed(c, result.PartFilter{}), lo.FirstOrEmpty(c.Parts.Only)
}

// joinRepeats keeps one case for each name, with the parts of all its mentions.
func joinRepeats(cases []*registry.Case) (joined []*registry.Case) {
	place := make(map[string]int, len(cases))
	for _, c := range cases {
		if i, seen := place[c.Name]; seen {
			joined[i] = narrowed(joined[i], joined[i].Parts.Or(c.Parts))
		} else {
			place[c.Name] = len(joined)
			joined = append(joined, c)
		}
	}
	return joined
}

// partOfAlias returns an alias's name for a part of one of its cases, or for all of it. Among several cases, each is a
// part of the alias.
func partOfAlias(targets []string, target, part string) string {
	if len(targets) == 1 {
		return part
	}
	return strings.TrimSuffix(target+"/"+part, "/")
}

// partsOfTarget returns what an alias's filter means for one of its cases, and whether that case runs at all.
func partsOfTarget(alias *registry.Case, target string) (parts result.PartFilter, runs bool) {
	if alias.Parts.IsZero() || len(lo.Uniq(alias.Targets)) == 1 {
		return alias.Parts, true
	}
	inside := func(names []string) []string {
		return lo.FilterMap(names, func(name string, _ int) (string, bool) {
			of, part := cutTarget(alias.Targets, name)
			return part, of == target
		})
	}
	only, except := inside(alias.Parts.Only), inside(alias.Parts.Except)
	if !slices.Contains(only, "") {
		parts.Only = only
	}
	parts.Except = except
	return parts, (len(only) > 0 || len(alias.Parts.Only) == 0) && !slices.Contains(except, "")
}

// cutTarget splits the part of an alias of several cases into one of those, and the part of that, if any.
func cutTarget(targets []string, name string) (target, part string) {
	for _, t := range targets {
		if len(t) > len(target) && (name == t || strings.HasPrefix(name, t+"/")) {
			target, part = t, strings.TrimPrefix(name[len(t):], "/")
		}
	}
	return target, part
}

// Spell returns the selectors that take a case with its parts, and those to give to --exclude.
func Spell(c *registry.Case) (selectors, excluded []string) {
	under := func(part string, _ int) string { return c.Name + "/" + part }
	if selectors = lo.Map(c.Parts.Only, under); len(selectors) == 0 {
		selectors = []string{c.Name}
	}
	return selectors, lo.Map(c.Parts.Except, under)
}
