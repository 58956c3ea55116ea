package utest

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/utest/spec"
)

// About is what a case says of itself, for "utest_run explain", --describe and findings. Any field may be left out:
//
//	Checks  string            one line on what must hold
//	Rule    spec.Rule         the part of the specification that asks for it
//	Topic   Topic             by default, ValidProgram
//	Parts   map[string]Topic  the parts whose topic is not the case's; a key is as in Descriptions
//	Needs   []string          what the body skips without; the Needs option adds its own
//	Kernel  Kernel            where its programs' text comes from; a Case that names its kernel needs none
//	Table   string            the Go file that holds the case's row, if the case is registered in another
type About = registry.About

// Descriptions describe cases by their names. A key is a name, a family, or the start of some names up to a slash. A *
// in it stands for any text without a slash. In Checks, Needs and the kernel's files, $1 is then the piece of the name
// between slashes that the first * is in, $2 that of the next, and so on.
//
// A case takes each field from its own options, or else from the most particular key that has it. It takes the needs and
// the parts of all.
type Descriptions = registry.Descriptions

// A Topic is the kind of thing that a case asks of a driver. It decides how severe a failure is.
type Topic = registry.Topic

// The topics.
const (
	ValidProgram = registry.ValidProgram // the case makes valid calls, and checks what they do
	InvalidCall  = registry.InvalidCall  // it makes a mistake on purpose, and checks that the driver refuses
	Query        = registry.Query        // it checks only the answers to queries
)

// A Kernel says where the text of a case's programs comes from.
type Kernel = registry.Kernel

// KernelFiles is the [Kernel] of a case that builds kernel files as they are. A name is "file" or "file:kernel".
func KernelFiles(names ...string) Kernel { return Kernel{Source: registry.KernelFiles, Files: names} }

// GeneratedKernel is that of a case that writes its program when it runs, with the kernel files that it draws on.
func GeneratedKernel(files ...string) Kernel { return Kernel{Source: registry.Generated, Files: files} }

// InlineKernel is that of a case whose programs are strings in its Go code, with any kernel files that it builds too.
func InlineKernel(files ...string) Kernel { return Kernel{Source: registry.InGoSource, Files: files} }

// AssembledKernel is that of a case that has no text, and assembles a module such as SPIR-V.
func AssembledKernel() Kernel { return Kernel{Source: registry.Assembled} }

// NoKernel is that of a case that builds no program.
func NoKernel() Kernel { return Kernel{Source: registry.NoKernel} }

// Checks says in one line what the case checks, and which part of the specification asks for it.
func Checks(what string, rule spec.Rule) Option {
	return DescribedBy(func() About { return About{Checks: what, Rule: rule} })
}

// OnTopic says that the case makes an [InvalidCall] on purpose, or checks only the answers to a [Query].
func OnTopic(topic Topic) Option { return DescribedBy(func() About { return About{Topic: topic} }) }

// DescribedBy gives the case a function that describes it, such as a method of a table's row. It is called only when
// the description is wanted.
func DescribedBy(about func() About) Option {
	return func(s *settings) { s.descriptions = append(s.descriptions, about) }
}

// Describe adds descriptions of many cases, by name, family or folder. Call it from an init function. table is called
// only when a description is wanted.
func Describe(table func() Descriptions) { registry.AddDescriptions(table) }

// NamesOf returns the names of some requirements for [About], without those that every device meets.
func NamesOf(requirements ...Requirement) []string {
	return lo.Uniq(lo.FilterMap(requirements, func(r Requirement, _ int) (string, bool) { return r.name, !r.always }))
}

// about returns what the case's options say of it, and what follows from its shape.
func (s *settings) about() About {
	about := About{Needs: NamesOf(s.needs...)}
	if s.Memory != nil {
		about.Needs = append(about.Needs, "much of the machine's memory")
	}
	for _, describe := range s.descriptions {
		about = about.Or(describe())
	}
	if s.Missing != "" {
		about = about.Or(About{Checks: "nothing; it is not implemented: " + s.Missing, Kernel: NoKernel()})
	}
	return about
}
