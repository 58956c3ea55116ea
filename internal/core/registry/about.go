package registry

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/spec"
)

// About is what a case says of itself. All of it is known without a device.
type About struct {
	// Checks says in one line what must hold, such as "rotate moves the bits that leave on the left in on the right".
	Checks string
	// Rule is the part of the specification that asks for it.
	Rule spec.Rule
	// Topic decides how severe a failure is. The default is a valid program.
	Topic Topic
	// Parts gives the topic of the parts that differ from their case. A key is as in [Descriptions], for a part's name.
	Parts map[string]Topic
	// Needs names what the case skips without. What the Needs option names is added to it.
	Needs []string
	// Kernel says where the text of the case's programs comes from.
	Kernel Kernel
	// Table is the Go file that holds the case's row, if that is not where the case is registered.
	Table string
}

// A Topic is the kind of thing that a case asks of a driver.
type Topic string

// The topics.
const (
	ValidProgram Topic = "valid program" // it makes valid calls, and checks what they do
	InvalidCall  Topic = "invalid call"  // it makes a mistake on purpose, and checks that the driver refuses
	Query        Topic = "query"         // it checks only the answers to queries
)

// A Kernel says where the text of a case's programs comes from. The zero value says nothing.
type Kernel struct {
	Source KernelSource
	Files  []string // the kernel files that it reads, each "file" or "file:kernel"
	// Embedded is the file that holds the text, where the case's code embeds one of its own.
	Embedded string
}

// SplitKernel returns the file and the kernel that one of a [Kernel]'s files names. The kernel may be "".
func SplitKernel(name string) (file, kernel string) {
	file, kernel, _ = strings.Cut(name, ":")
	if path.Ext(file) == "" {
		file += ".cl"
	}
	return file, kernel
}

// A KernelSource is a way to come by a program's text.
type KernelSource int

// The sources.
const (
	NoKernel    KernelSource = iota + 1 // the case builds no program
	KernelFiles                         // kernel files, as they are
	Generated                           // the case writes the text when it runs, or adds to that of kernel files
	InGoSource                          // strings in the case's code
	Assembled                           // no text: the case assembles a module, such as SPIR-V
	InTestFile                          // the file of a program test
)

// About returns what the case says of itself. Where it leaves something out, the descriptions of its family and its
// folders fill that in. An alias says what its cases do.
func (c *Case) About() About {
	var a About
	if c.Describe != nil {
		a = c.Describe()
	}
	if c.Origin == (Origin{}) {
		a = a.Or(described(c))
	}
	a = a.Or(aboutAll(c.Targets))
	a.Topic = cmp.Or(a.Topic, ValidProgram)
	return a
}

// Or returns a with what it leaves out taken from b. The needs and the parts are those of both.
func (a About) Or(b About) About {
	a.Checks = cmp.Or(a.Checks, b.Checks)
	a.Rule = cmp.Or(a.Rule, b.Rule)
	a.Topic = cmp.Or(a.Topic, b.Topic)
	a.Table = cmp.Or(a.Table, b.Table)
	if a.Kernel.Source == 0 {
		a.Kernel = b.Kernel
	}
	if len(b.Parts) > 0 {
		a.Parts = lo.Assign(b.Parts, a.Parts)
	}
	a.Needs = lo.Uniq(slices.Concat(a.Needs, b.Needs))
	return a
}

// TopicOf returns the topic of a part. The part "" is the case outside its parts.
func (a About) TopicOf(part string) Topic {
	if matches := matching(lo.Keys(a.Parts), part); part != "" && len(matches) > 0 {
		return a.Parts[matches[0].key]
	}
	return a.Topic
}

// aboutAll is what an alias says of its cases. It skips only if they all do, so it needs only what they all need.
func aboutAll(names []string) About {
	targets := lo.Filter(lo.Map(lo.Uniq(names), func(name string, _ int) *Case { return Lookup(name) }),
		func(c *Case, _ int) bool { return c != nil && c.Run != nil })
	if len(targets) == 0 {
		return About{}
	}
	first := targets[0].About()
	if len(targets) == 1 {
		return first
	}
	all := About{Rule: first.Rule, Topic: first.Topic, Needs: first.Needs}
	for _, c := range targets[1:] {
		other := c.About()
		all.Needs = lo.Filter(all.Needs, func(need string, _ int) bool { return slices.Contains(other.Needs, need) })
		if other.Topic != all.Topic {
			all.Topic = ValidProgram
		}
	}
	if first.Checks != "" {
		all.Checks = fmt.Sprintf("%d cases, of which %s checks: %s", len(targets), targets[0].Name, first.Checks)
	}
	return all
}
