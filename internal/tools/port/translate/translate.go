// Package translate turns the syntax tree of a legacy C++ test into a Go file.
//
// Each statement is translated on its own. One that cannot be stays as a comment, and fails its case. The file is then
// type-checked, and a statement that Go refuses is treated in the same way, so that what comes out always compiles.
package translate

import (
	"errors"
	"fmt"
	"go/constant"
	"go/format"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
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
	sources   map[string]*clang.Source
	uses      map[*node][]use
	enums     map[*node]map[*node]int
	constants map[*node]constant.Value // of variables
	inside    map[place]bool           // the comments that belong to a function or a type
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

	depth, typeDepth int
	probing          int // above zero while only an expression's constant value is wanted
}

func (a *analysis) pass() *translator {
	return &translator{
		analysis: a, fn: newFunction(nil), declared: map[string]bool{}, records: map[*node]*ctype{},
		functions: map[*node]*function{}, bindings: map[*node]*binding{}, enumNames: map[*node]string{},
		macros: map[string]string{}, sharing: sharing{state: map[string]value{}},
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
	for {
		x = a.pass()
		if why := try(x.file); why != "" {
			return nil, errors.New(why)
		}
		if again, err := x.check(); err == nil {
			break
		} else if !again {
			return nil, err
		}
	}
	x.foldTemplates()
	var err error
	x.out.Text, err = format.Source([]byte(unmarked(withImports(x.goText()))))
	return &x.out, err
}
