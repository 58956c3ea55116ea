// Package registry holds the cases of a binary.
package registry

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/oclutest/oclutest/internal/core/harness"
	_ "github.com/oclutest/oclutest/internal/early" // it must come before the cases
)

// Case is a registered case, or an alias of some.
type Case struct {
	Name      string
	Family    string // what selects it with its kin; by default its name up to the last slash
	Group     string // cases of one group share programs, a worker and a shard; by default the family
	Site      fmt.Stringer
	Issue     bool          // registered with a known issue
	Benchmark bool          // runs only when asked for
	Timeout   time.Duration // in place of the default one
	Targets   []string      // for an alias: the cases that it stands for
	Missing   string        // for a name that is not implemented: why

	Origin Origin // how a worker finds a case that is not registered
	File   string // a program test's file
	Index  *int   // and the position of its section

	Run func(*harness.Case)
}

// Complete fills in the defaults.
func (c *Case) Complete() *Case {
	c.Family = cmp.Or(c.Family, c.Name[:max(0, strings.LastIndex(c.Name, "/"))], c.Name)
	c.Group = cmp.Or(c.Group, c.Family)
	return c
}

var (
	cases    = make(map[string]*Case, 6000) // room for utest_run's, since growing costs each start a millisecond
	problems []error
)

// Add registers a case. What is wrong with it is kept for Check, since an init function has no one to tell.
func Add(c *Case) {
	odd := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune("*?", r) }
	if c.Name == "" || strings.ContainsFunc(c.Name, odd) || strings.HasPrefix(c.Name, "-") || strings.HasSuffix(c.Name, "/") {
		Refuse(c, "cannot be a case's name: it would not select the case on a command line")
	} else if first, taken := cases[c.Name]; taken {
		Refuse(c, fmt.Sprintf("is registered twice; the first is at %v", first.Site))
	} else {
		cases[c.Name] = c.Complete()
	}
}

// Refuse records what is wrong with a registration.
func Refuse(c *Case, problem string) {
	problems = append(problems, fmt.Errorf("%v: %q %s", c.Site, c.Name, problem))
}

// Check returns what is wrong with the registrations.
func Check() error {
	var dangling []error
	for _, c := range cases {
		for _, name := range c.Targets {
			if target := cases[name]; target == nil || target.Run == nil {
				dangling = append(dangling, fmt.Errorf("%v: the alias %q stands for %q, which is not a case", c.Site, c.Name, name))
			}
		}
	}
	slices.SortFunc(dangling, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return errors.Join(slices.Concat(problems, dangling)...)
}

// Lookup returns the case or alias of a name, or nil.
func Lookup(name string) *Case { return cases[name] }

// Names yields the names of the cases and aliases, in no order.
func Names() iter.Seq[string] { return maps.Keys(cases) }

// All returns the cases and aliases, by name.
func All() []*Case {
	return slices.SortedFunc(maps.Values(cases), func(a, b *Case) int { return strings.Compare(a.Name, b.Name) })
}
