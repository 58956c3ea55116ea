// Package suite writes a Go module for cases that are kept outside this repository.
package suite

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// Framework is the source of oclutest, which only the root package can embed.
var Framework fs.FS

// Release is the version of oclutest. CMakeLists.txt reads it here.
const Release = "0.1.0"

//go:embed all:template
var template embed.FS

const (
	module = "github.com/oclutest/oclutest"
	// The module cannot be downloaded, so a suite holds a copy.
	copyDir = "third_party/oclutest"
)

// Exists reports whether a folder holds a suite.
func Exists(dir string) bool {
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && strings.Contains(string(goMod), module)
}

// Create writes a suite, with an example case or without any. It refuses to overwrite a file.
func Create(dir string, example bool) error {
	files, err := frameworkFiles()
	if err != nil {
		return err
	}
	files["go.sum"] = files[copyDir+"/go.sum"]
	_, requirements, _ := strings.Cut(files[copyDir+"/go.mod"], "\n")
	files["go.mod"] = fmt.Sprintf("module %s\n%s\nrequire %s v%s\n\nreplace %[3]s => ./%[5]s\n",
		moduleName(dir), requirements, module, Release, copyDir)
	err = readAll(template, "template", func(name, text string) {
		if example || !strings.Contains(name, "example") {
			files[strings.TrimSuffix(strings.TrimPrefix(name, "template/"), ".txt")] = text
		}
	})
	if err != nil {
		return err
	}
	if _, err := os.Lstat(filepath.Join(dir, "README.md")); err == nil {
		delete(files, "README.md") // a new repository often has one
	}
	for _, name := range []string{"go.mod", "go.sum", "main.go", "main_test.go", "example.go", "kernels/example.cl", "kernels/README", copyDir} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && (files[name] != "" || name == copyDir) {
			return fmt.Errorf("%s exists, and a new suite would overwrite it", filepath.Join(dir, name))
		}
	}
	return writeAll(dir, files)
}

func frameworkFiles() (map[string]string, error) {
	if Framework == nil {
		return nil, errors.New("this binary holds no copy of the framework")
	}
	files := map[string]string{}
	return files, readAll(Framework, ".", func(name, text string) {
		// The page of driver bugs is made from the baselines, which a suite does not get.
		if !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/") && !strings.Contains(name, "/bugpage/") {
			files[path.Join(copyDir, name)] = text
		}
	})
}

func readAll(from fs.FS, root string, visit func(name, text string)) error {
	return fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(from, name)
		visit(name, string(data))
		return err
	})
}

// writeAll writes all the files or none, since half a suite would stand in the way of the next attempt.
func writeAll(dir string, files map[string]string) error {
	var written []string
	for name, text := range files {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if err == nil {
			err = textfile.Write(file, []byte(text))
		}
		if err != nil {
			for _, file := range written {
				textfile.Discard(file)
			}
			return errors.Join(err, os.RemoveAll(filepath.Join(dir, copyDir)))
		}
		written = append(written, file)
	}
	return nil
}

// moduleName is valid whatever the folder is called, and never that of a standard package, such as "testing".
func moduleName(dir string) string {
	abs, _ := filepath.Abs(dir) // without it, the name is the plain one
	name := strings.Trim(regexp.MustCompile(`[^A-Za-z0-9_]+`).ReplaceAllString(filepath.Base(abs), "-"), "-")
	if name == "" || regexp.MustCompile(`(?i)^(v\d+|con|prn|aux|nul|com\d|lpt\d|vendor)$`).MatchString(name) {
		name = "suite"
	}
	return "suite.local/" + name
}
