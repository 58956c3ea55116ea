// Package registry holds the cases of a binary.
package registry

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// DefaultTimeout is the time limit of a case that names none.
const DefaultTimeout = 2 * time.Minute

// Case is a registered case, or an alias of some.
type Case struct {
	Name      string
	Family    string // what selects it with its kin; by default its name up to the last slash
	Group     string // cases of one group share programs, a worker and a shard; by default the family
	Site      harness.Site
	Issue     bool          // registered with a known issue
	Benchmark bool          // runs only when asked for
	Timeout   time.Duration // in place of the default one
	CPULimit  time.Duration // if set, the worker's processor time is measured, and the case hangs when it has used this much
	Targets   []string      // for an alias: the cases that it stands for
	Missing   string        // for a name that is not implemented: why

	// Memory, if set, gives the most bytes of the machine's memory that the case holds at once on a device.
	Memory func(*cl.Caps) uint64

	Parts result.PartFilter // in the copy that a selector with a part has made

	Origin Origin // how a worker finds a case that is not registered
	File   string // a program test's file
	Index  *int   // and the position of its section
	Line   int    // and that section's first line

	Describe func() About // what the case itself says; see [Case.About]
	Body     uintptr      // the address of the function that its author wrote, if there is one

	Run func(*harness.Case)
}

// Complete fills in the defaults.
func (c *Case) Complete() *Case {
	c.Family = cmp.Or(c.Family, c.Name[:max(0, strings.LastIndex(c.Name, "/"))], c.Name)
	c.Group = cmp.Or(c.Group, c.Family)
	return c
}

var (
	cases    = map[string]*Case{}
	problems []error
)

// Add registers a case. What is wrong with it is kept for Check, since an init function has no one to tell.
func Add(c *Case) {
	odd := func(r rune) bool { return !unicode.IsPrint(r) || r == '*' || r == '?' }
	switch {
	case c.Name == "", strings.ContainsFunc(c.Name, odd), strings.HasPrefix(c.Name, "-"), strings.HasSuffix(c.Name, "/"):
		Refuse(c, "cannot be a case's name: it would not select the case on a command line")
	case cases[c.Name] != nil:
		Refuse(c, fmt.Sprintf("is registered twice; the first is at %v", cases[c.Name].Site))
	case loading != nil && !loading.holds(c.Name):
		Refuse(c, fmt.Sprintf("is registered lazily, and is in none of the folders %q", loading.folders))
	default:
		cases[c.Name] = c.Complete()
	}
}

// Refuse records what is wrong with a registration.
func Refuse(c *Case, problem string) {
	problems = append(problems, fmt.Errorf("%v: %q %s", c.Site, c.Name, problem))
}

// Check returns what is wrong with the registrations so far, and with the targets of these aliases.
func Check(aliases []*Case) error {
	var dangling []error
	for _, c := range aliases {
		for _, name := range c.Targets {
			if target := Lookup(name); target == nil || target.Run == nil {
				dangling = append(dangling, fmt.Errorf("%v: the alias %q stands for %q, which is not a case", c.Site, c.Name, name))
			}
		}
	}
	return errors.Join(slices.Concat(problems, dangling)...)
}

// Lookup returns the case or alias of a name, or nil.
func Lookup(name string) *Case {
	for cases[name] == nil {
		i := slices.IndexFunc(pending, func(set *lazySet) bool { return set.holds(name) })
		if i < 0 {
			break
		}
		load(i)
	}
	return cases[name]
}

// All returns the cases and aliases, by name.
func All() []*Case {
	for len(pending) > 0 {
		load(0)
	}
	return Loaded()
}

// Loaded is All without those whose registration is lazy and has not been needed yet.
func Loaded() []*Case {
	return slices.SortedFunc(maps.Values(cases), func(a, b *Case) int { return strings.Compare(a.Name, b.Name) })
}

// Names returns the names of some cases.
func Names(list []*Case) []string {
	return lo.Map(list, func(c *Case, _ int) string { return c.Name })
}
