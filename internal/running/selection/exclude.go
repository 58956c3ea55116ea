package selection

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// identity is a case's name, but the same however the path of a program test is spelled.
func identity(c *registry.Case) string {
	if c.Origin == (registry.Origin{}) || c.File == "" {
		return c.Name
	}
	path, _ := filepath.Abs(c.File) // without a working folder, the file could not have been read
	return path + strings.TrimPrefix(c.Name, c.File)
}

// exclusions are what --exclude names, by identity: each case's parts, of which "" is the whole case.
type exclusions map[string][]string

// exclusionsAmong resolves the selectors of --exclude. A glob matches the selected program tests too.
func (f Filter) exclusionsAmong(selected []*registry.Case) (exclusions, error) {
	excluded, wide := exclusions{}, Filter{Benchmarks: true}
	onDisk := lo.Filter(selected, func(c *registry.Case, _ int) bool { return c.Origin != registry.Origin{} })
	for _, selector := range f.Exclude {
		matched, _, err := wide.match(selector)
		if matched = append(matched, wide.Match(onDisk, selector)...); len(matched) == 0 && err != nil {
			return nil, fmt.Errorf("--exclude: %w", err)
		}
		for _, named := range matched {
			for _, c := range append(Work(named), named) {
				_, part := OnePart(c)
				if part != "" && result.Within(part, result.OtherPart) {
					return nil, fmt.Errorf("--exclude: %q is what fails outside all parts, which cannot be left out", selector)
				}
				excluded[identity(c)] = append(excluded[identity(c)], part)
			}
		}
	}
	return excluded, nil
}

// from returns a case without its excluded parts, or nil if nothing is left of it.
func (e exclusions) from(c *registry.Case) *registry.Case {
	except, targets := slices.Clone(e[identity(c)]), lo.Uniq(c.Targets)
	for _, target := range targets {
		for _, part := range e[target] {
			except = append(except, partOfAlias(targets, target, part))
		}
	}
	if len(except) == 0 {
		return c
	}
	parts := result.PartFilter{Only: c.Parts.Only, Except: lo.Uniq(slices.Concat(c.Parts.Except, except))}
	parts.Only = lo.Reject(parts.Only, func(part string, _ int) bool { return parts.Excludes(part) })
	left := narrowed(c, parts)
	if slices.Contains(except, "") || len(parts.Only) == 0 && len(c.Parts.Only) > 0 || len(Work(left)) == 0 {
		return nil
	}
	return left
}

// exclude leaves out what f.Exclude names, and the faults of files that it names.
func (f Filter) exclude(cases []*registry.Case, faults []error) ([]*registry.Case, []error, error) {
	if len(f.Exclude) == 0 {
		return cases, faults, nil
	}
	excluded, err := f.exclusionsAmong(cases)
	for _, selector := range f.Exclude {
		if len(faults) > 0 {
			_, own, _ := f.match(selector)
			faults = lo.Reject(faults, func(fault error, _ int) bool {
				return slices.ContainsFunc(own, func(e error) bool { return e.Error() == fault.Error() })
			})
		}
	}
	return lo.Compact(lo.Map(cases, func(c *registry.Case, _ int) *registry.Case { return excluded.from(c) })), faults, err
}
