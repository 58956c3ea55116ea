// Package progtest makes ordinary cases of program tests: files that give a kernel a table of arguments and expected
// results. docs/program-tests.md is their reference.
package progtest

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest/spec"
)

// originKind is the source of the cases of a file on disk. Its argument is the file's path.
const originKind = "program-test"

func init() {
	registry.RegisterSource(originKind, func(name string) ([]*registry.Case, error) {
		read := func(name string, limit int64) ([]byte, error) {
			return textfile.ReadBytes(filepath.FromSlash(name), limit)
		}
		file, err := testfile.Read(name, read)
		if err != nil {
			return nil, err
		}
		// The format has no place for a rule, and what a kernel must compute is the language's to say.
		return casesOf(file, read, spec.C("the-opencl-c-programming-language")), nil
	})
}

// Register adds the program tests among some embedded files to the registry, with a prefix to their names.
// Their rules are left to [utest.Describe].
func Register(files fs.FS, prefix string) {
	site := harness.Mark()
	read := func(name string, _ int64) ([]byte, error) {
		return fs.ReadFile(files, strings.TrimPrefix(name, prefix+"/"))
	}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !testfile.HasExtension(name) {
			return err
		}
		file, err := testfile.Read(path.Join(prefix, name), read)
		if err != nil {
			return err
		}
		for _, c := range casesOf(file, read, spec.Rule{}) {
			c.Site = site
			registry.Add(c)
		}
		return nil
	})
	if err != nil {
		registry.Refuse(&registry.Case{Name: prefix, Site: site}, "has a faulty file: "+err.Error())
	}
}

// casesOf returns a case for each test of a file or, if it has none, one that builds its program. They are one group,
// so that the program is built once.
func casesOf(file *testfile.File, read testfile.ReadFunc, rule spec.Rule) []*registry.Case {
	name := file.Path
	if len(file.Tests) == 0 {
		run := func(c *harness.Case) { program{c: c, file: file}.checkBuild() }
		about := func() registry.About { return aboutFile(file).Or(registry.About{Rule: rule}) }
		return []*registry.Case{{Name: name, Family: name, File: name, Describe: about, Run: run}}
	}
	cases := make([]*registry.Case, len(file.Tests))
	for i := range file.Tests {
		test := &file.Tests[i]
		run := func(c *harness.Case) { launch{program{c: c, file: file}, test}.run(read) }
		about := func() registry.About { return aboutTest(file, test).Or(registry.About{Rule: rule}) }
		cases[i] = &registry.Case{Name: name + "/" + test.Name, Family: name, File: name, Index: &i, Line: test.Line, Describe: about, Run: run}
	}
	return cases
}

// RunShared runs the first test of a file, as the body of a case. It takes the kernel from a text that the other cases
// of the group use too, unless that is empty or breaks the compiler.
func RunShared(c *harness.Case, file *testfile.File, shared string) {
	launch{program{c, file, shared}, &file.Tests[0]}.run(nil)
}
