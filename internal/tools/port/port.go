// Package port turns legacy C++ tests into the cases of a Go suite. Package clang parses them, package translate
// writes the Go, and this one puts it and the kernels in the suite.
package port

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/tools/port/clang"
	"github.com/oclutest/oclutest/internal/tools/port/translate"
	"github.com/oclutest/oclutest/internal/tools/suite"
)

// MaxSource is the most bytes of a C++ file.
const MaxSource = 4 << 20

// Options say where the tests go and how they are read.
type Options struct {
	Out     string
	Kernels string // by default, the folder kernels beside each source's folder
	Force   bool
	Clang   string
	Flags   []string // for clang
	// HasCase reports whether the running program has a case of a name. It may be nil.
	HasCase func(name string) bool
}

// A Status is what came of a file.
type Status int

// The statuses, from best to worst.
const (
	Ported Status = iota
	NeedsWork
	NotATest
	Kept // its Go file has been edited
	Failed
)

func (s Status) String() string {
	return [...]string{"ported", "needs hand work", "not a utest", "kept", "error"}[s]
}

// An Outcome is the report on one source file.
type Outcome struct {
	Source, GoFile string
	Status         Status
	Cases          []translate.Case
	Details        []string
	Notes          []translate.Note // these are among the details too
}

var extensions = []string{".cpp", ".cc", ".cxx", ".c++"}

// sourceFiles lists the files that are named, and the C++ files in the folders that are.
func sourceFiles(sources []string) (files []string, err error) {
	for _, source := range sources {
		info, err := os.Stat(source)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, filepath.Clean(source))
			continue
		}
		count := len(files)
		err = filepath.WalkDir(source+string(filepath.Separator), func(path string, entry os.DirEntry, err error) error {
			if err == nil && entry.IsDir() && entry.Name() == "CMakeFiles" {
				return filepath.SkipDir
			}
			if err == nil && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == count {
			return nil, fmt.Errorf("%s holds no C++ file (%s)", source, strings.Join(extensions, ", "))
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// Run ports files and folders, and reports each file in turn. Its error is one that concerns them all.
func Run(ctx context.Context, sources []string, options Options, report func(Outcome)) error {
	files, err := sourceFiles(sources)
	if err != nil {
		return err
	}
	if options.Kernels != "" {
		if _, err := os.ReadDir(options.Kernels); err != nil {
			return fmt.Errorf("--kernels: %w", err)
		}
	}
	framework, err := translate.NewFramework(suite.Framework)
	if err != nil {
		return err
	}
	target, err := openTarget(options.Out, options.Force)
	if err != nil {
		return err
	}
	parser, err := clang.New(ctx, options.Clang, options.Flags)
	if err != nil {
		return errors.Join(ctx.Err(), err)
	}
	defer parser.Close()
	p := porter{Options: options, parser: parser, framework: framework, target: target, sourceOf: map[string]string{}}
	// Files are parsed ahead but translated in order, since the first to use a name keeps it.
	for pending := range p.parseAhead(ctx, files) {
		if file := <-pending; ctx.Err() == nil {
			report(p.port(file))
		}
	}
	return ctx.Err()
}

type porter struct {
	Options
	parser    *clang.Parser
	framework *translate.Framework
	target    *target
	sourceOf  map[string]string // by Go file, in this run
}

type parsed struct {
	path string
	unit *clang.Unit // nil for a file that is plainly not a test
	err  error
}

func (p *porter) parseAhead(ctx context.Context, files []string) <-chan chan parsed {
	queue := make(chan chan parsed, min(runtime.GOMAXPROCS(0), 8))
	go func() {
		defer close(queue)
		for _, path := range files {
			if ctx.Err() != nil {
				return
			}
			pending := make(chan parsed, 1)
			queue <- pending
			go func() { pending <- p.parse(ctx, path) }()
		}
	}()
	return queue
}

var registers = regexp.MustCompile(`\b(MAKE_UTEST|MAKE_BENCHMARK|UTEST_REGISTER)`)

func (p *porter) parse(ctx context.Context, path string) parsed {
	text, err := textfile.Read(path, MaxSource)
	if err != nil {
		return parsed{path: path, err: err}
	}
	unit, err := p.parser.Parse(ctx, path)
	if err != nil && !registers.MatchString(text) {
		return parsed{path: path} // such as the harness itself, which cannot compile against its stand-in
	} else if err != nil {
		err = fmt.Errorf("it does not compile:\n%w", err)
	}
	return parsed{path, unit, err}
}

func (p *porter) port(file parsed) Outcome {
	o := Outcome{Source: file.path, Status: NotATest}
	err := file.err
	if err == nil && file.unit != nil {
		err = p.translate(file.unit, &o)
	}
	if err != nil {
		o.Status, o.Details = Failed, strings.Split(err.Error(), "\n")
	}
	return o
}

func (p *porter) translate(unit *clang.Unit, o *Outcome) error {
	name := goFileName(unit.Path)
	names, cases := p.target.namesBesides(name)
	result, err := translate.Translate(translate.Job{
		Unit: unit, Prelude: p.parser.Prelude, IsSystem: p.parser.IsSystem, Framework: p.framework,
		Taken: names, TakenCases: cases, Kernel: func(name string) string { return p.kernelText(o.Source, name) },
	})
	if err != nil || len(result.Cases) == 0 {
		return err
	}
	if other := p.sourceOf[name]; other != "" {
		return fmt.Errorf("it would become %s, as %s did; rename one of them", name, other)
	}
	p.sourceOf[name], o.GoFile, o.Cases = o.Source, filepath.Join(p.Out, name), result.Cases
	if why, err := p.target.writeCases(name, result); why != "" || err != nil {
		o.Status, o.Details = Kept, []string{why}
		return err
	}
	missing, notes, err := p.copyKernels(o.Source, result)
	o.Status, o.Details, o.Notes = Ported, missing, result.Notes
	var known []string
	for _, c := range result.Cases {
		if p.HasCase != nil && p.HasCase(c.Name) {
			known = append(known, c.Name)
		}
		for _, problem := range c.Problems {
			if !slices.Contains(o.Details, problem.String()) {
				o.Details = append(o.Details, problem.String())
			}
		}
		if c.Renamed != "" {
			notes = append(notes, fmt.Sprintf("the suite has a case %s already, so this one is %s", c.Renamed, c.Name))
		}
		if c.BuildOnly {
			notes = append(notes, c.Name+" only builds a kernel, so it is a build check")
		}
	}
	for _, note := range result.Notes {
		notes = append(notes, note.String())
	}
	if len(known) > 0 {
		notes = append(notes, alreadyHere(known))
	}
	if len(o.Details) > 0 {
		o.Status = NeedsWork
	}
	o.Details = append(o.Details, notes...)
	return err
}

func alreadyHere(names []string) string {
	const most = 3
	if len(names) == 1 {
		return "this program has a case " + names[0] + " already, which may spare you the port"
	}
	return "this program has the cases " + wording.Some(names, most) + " already, which may spare you the port"
}
