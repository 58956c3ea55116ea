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
)

// originKind is the source of the cases of a file on disk. Its argument is the file's path.
const originKind = "program-test"

func init() {
	registry.RegisterSource(originKind, func(name string) ([]*registry.Case, error) {
		file, err := testfile.Read(name, func(name string, limit int64) ([]byte, error) {
			return textfile.ReadBytes(filepath.FromSlash(name), limit)
		})
		if err != nil {
			return nil, err
		}
		return casesOf(file), nil
	})
}

// Register adds the program tests among some embedded files to the registry, with a prefix to their names.
func Register(files fs.FS, prefix string) {
	site := harness.Mark()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !testfile.HasExtension(name) {
			return err
		}
		file, err := testfile.Read(path.Join(prefix, name), func(name string, _ int64) ([]byte, error) {
			return fs.ReadFile(files, strings.TrimPrefix(name, prefix+"/"))
		})
		if err != nil {
			return err
		}
		for _, c := range casesOf(file) {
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
func casesOf(file *testfile.File) []*registry.Case {
	name := file.Path
	if len(file.Tests) == 0 {
		run := func(c *harness.Case) { program{c, file}.checkBuild() }
		return []*registry.Case{{Name: name, Family: name, File: name, Run: run}}
	}
	cases := make([]*registry.Case, len(file.Tests))
	for i := range file.Tests {
		test := &file.Tests[i]
		run := func(c *harness.Case) { launch{program{c, file}, test}.run() }
		cases[i] = &registry.Case{Name: name + "/" + test.Name, Family: name, File: name, Index: &i, Run: run}
	}
	return cases
}
