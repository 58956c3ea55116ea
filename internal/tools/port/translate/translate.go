// Package translate turns the syntax tree of a legacy C++ test into a Go file.
//
// Each statement is translated on its own. One that cannot be stays as a comment, and fails its case. The file is then
// type-checked, and a statement that Go refuses is treated in the same way, so that what comes out always compiles.
// Package tidy then makes it read like Go.
package translate

import (
	"errors"
	"fmt"
	"go/constant"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
	"github.com/oclutest/oclutest/internal/tools/port/tidy"
)

type node = clang.Node

const (
	module = "github.com/oclutest/oclutest"
	// maxDepth is the limit on the nesting of an expression or a type.
	maxDepth = 1000
)

// A Job is one file to translate.
type Job struct {
	Unit      *clang.Unit
	Prelude   *clang.Node
	IsSystem  func(file string) bool
	Framework *Framework
	// Kernel returns the text of a file in the kernels' folder, or "".
	Kernel func(name string) string

	// Taken and TakenCases hold the package-level names and the cases of the suite's other files.
	Taken, TakenCases map[string]bool
}

// A Result is a translated file. It has no cases, and no text, if the source is not a test.
type Result struct {
	Text  []byte
	Cases []Case
	// Files are what the cases read from the kernels' folder. Strings are all the literals, which may name more.
	Files   []File
	Strings []string
	// Notes say where the port differs from its source, and name each statement or function that has left no Go.
	Notes []Note
}

// A Case is one registered function.
type Case struct {
	Name                string
	Renamed             string // its name in the source, if another case has that
	BuildOnly, Launches bool
	Problems            []Problem
}

// A File is a kernel or a picture that a case reads.
type File struct {
	Name string
	At   Problem
}

// A Problem is a place that needs hand work.
type Problem struct {
	File string
	Line int
	Why  string
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Why) }

// untranslatable is the panic that ends the translation of a statement.
type untranslatable string

func giveUp(format string, args ...any) { panic(untranslatable(fmt.Sprintf(format, args...))) }

// try runs f, and returns why it gave up, or "".
func try(f func()) (why string) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case untranslatable:
			why = string(p)
		case runtime.Error:
			// C++ has more shapes of tree than any porter foresees. One that surprises it costs one statement.
			why = "the porter does not understand this construct (" + p.Error() + ")"
		default:
			panic(p)
		}
	}()
	f()
	return ""
}

// attempt runs f, and keeps the lines that it emits only if it does not give up.
func (x *translator) attempt(f func()) (ok bool) {
	var lines []string
	if why := try(func() { lines = x.capture(f) }); why != "" {
		return false
	}
	x.emit(lines...)
	return true
}

type place struct {
	file   string
	offset int
}

// analysis is what stays the same from one pass over a file to the next.
type analysis struct {
	Job
	index
	facts     facts
	fixes     fixes
	stem      string
	suffix    string // for a name that another file of the suite has
	sources   map[string]*clang.Source
	uses      map[*node][]use
	enums     map[*node]map[*node]int
	constants map[*node]constant.Value // of variables
	inside    map[place]bool           // the comments that belong to a function or a type
	disabled  []clang.Lines            // what the preprocessor leaves out of the file
	copies    map[*node][]*node        // for a function, all that come from the same text
	generic   bool                     // such functions keep the branches that only other copies take
}

// A translator makes one pass over a file.
type translator struct {
	*analysis
	out Result
	fn  *function

	header    string // the licence
	chunks    []*chunk
	finished  []*function
	declared  map[string]bool
	records   map[*node]*ctype
	functions map[*node]*function
	bindings  map[*node]*binding
	enumNames map[*node]string
	macros    map[string]string
	sharing   sharing
	family    string            // the variable that holds the option
	wanted    map[string]string // the source's name for each that had to be changed
	absorbed  map[*node]bool    // statements that the Go for another stands for
	reasons   map[*node]string  // why a statement needs no Go

	depth, typeDepth int
	probing          int // above zero while only an expression's constant value is wanted
}

func (a *analysis) pass() *translator {
	return &translator{
		analysis: a, fn: newFunction(nil), declared: map[string]bool{}, records: map[*node]*ctype{},
		functions: map[*node]*function{}, bindings: map[*node]*binding{}, enumNames: map[*node]string{},
		macros: map[string]string{}, sharing: sharing{state: map[string]value{}},
		wanted: map[string]string{}, absorbed: map[*node]bool{}, reasons: map[*node]string{},
	}
}

// source returns the text of a file that the tree refers to. That of one which cannot be read is empty.
func (a *analysis) source(file string) *clang.Source {
	if a.sources[file] == nil {
		var text []byte
		if !a.IsSystem(file) || strings.Contains(file, "CL/") {
			text, _ = os.ReadFile(file)
		}
		a.sources[file] = clang.Scan(string(text))
	}
	return a.sources[file]
}

// Translate translates a file.
func Translate(job Job) (*Result, error) {
	a := &analysis{
		Job: job, stem: strings.TrimSuffix(filepath.Base(job.Unit.Path), filepath.Ext(job.Unit.Path)),
		index: index{
			decls: map[string]*node{}, bodies: map[string]*node{}, scopes: map[*node]map[string]*node{},
			instances: map[string][]*node{}, aliases: map[*node]string{}, refs: map[string][]*node{}, words: map[string]bool{},
		},
		fixes: newFixes(), sources: job.Framework.headers(), uses: map[*node][]use{}, enums: map[*node]map[*node]int{},
		constants: map[*node]constant.Value{}, inside: map[place]bool{},
	}
	a.suffix = suffixOf(a.stem, job.Taken)
	x := a.pass()
	x.indexTree(job.Prelude, nil)
	// The IDs of another run of clang mean nothing in this one.
	a.decls, a.refs, a.words, a.own, a.preludeDecls = map[string]*node{}, map[string][]*node{}, map[string]bool{}, nil, a.decls
	x.indexTree(job.Unit.Root, nil)
	if why := try(x.survey); why != "" {
		return nil, errors.New(why)
	}
	if len(a.facts.stubs) == 0 {
		return &Result{}, nil
	}
	a.disabled, a.copies = x.disabledLines(), x.findCopies()
	result, err := a.translate()
	if len(a.copies) == 0 || err != nil {
		return result, err
	}
	// The copies of a template fold into one function only if they keep all their branches. If they still do not fold,
	// the branches that they never take are clutter.
	a.generic, a.fixes = true, newFixes()
	if generic, err := a.translate(); err == nil && problemCount(generic) <= problemCount(result) && len(generic.Text) < len(result.Text) {
		return generic, nil
	}
	return result, nil
}

func problemCount(r *Result) (n int) {
	for _, c := range r.Cases {
		n += len(c.Problems)
	}
	return n
}

// translate makes passes over the file until Go accepts one, and has that one tidied.
func (a *analysis) translate() (*Result, error) {
	for {
		x := a.pass()
		if why := try(x.file); why != "" {
			return nil, errors.New(why)
		}
		again, err := x.check()
		if err == nil {
			return x.finish()
		}
		if !again {
			return nil, err
		}
	}
}

func (x *translator) finish() (*Result, error) {
	text, everything := x.goText(), importsOfAll()
	tidied := tidy.Tidy(tidy.Job{
		Text: strings.Replace(text, importsHere, everything, 1), Importer: x.Framework, Templates: x.templates(), Wanted: x.wanted,
	})
	x.account(text, tidied.Dropped)
	for _, name := range tidied.Unfolded {
		x.note(x.templateNamed(name), "its copies differ in more than types and constants, so each is written out")
	}
	var err error
	x.out.Text, err = tidy.Format(withImports(strings.Replace(tidied.Text, everything, importsHere, 1)))
	return &x.out, err
}
