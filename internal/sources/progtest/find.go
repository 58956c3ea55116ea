package progtest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// Cut splits a selector into a file or folder that exists and, after a file, the name of a test. It reports false if
// the selector begins with no such path.
func Cut(selector string) (file, test string, ok bool) {
	if _, err := os.Stat(selector); err == nil {
		return selector, "", true
	}
	// A test's name may hold slashes, so each is tried.
	for end, r := range selector {
		if r != '/' || !testfile.HasExtension(selector[:end]) {
			continue
		}
		if info, err := os.Stat(selector[:end]); err == nil && !info.IsDir() {
			return selector[:end], selector[end+1:], true
		}
	}
	return "", "", false
}

// nameOf spells a path as it stands in the names of cases, which must not look like flags.
func nameOf(file string) string {
	name := path.Clean(filepath.ToSlash(file))
	if strings.Contains(file, "..") && !sameFile(file, name) {
		name = file // after a link, .. is not the folder that its text suggests
	}
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// ErrEmptyFolder is the fault of a folder in which there is nothing to run.
var ErrEmptyFolder = errors.New("the folder holds no program test (a .cl or .program_test file)")

// list returns a file, or the program tests under a folder in order of name. It passes over hidden files and folders,
// and does not follow links to folders below the first.
func list(root string) (files []string, faults []error) {
	root = nameOf(root)
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, nil
	}
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error { // faults has the errors
		full := nameOf(root + "/" + name)
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			faults = append(faults, fmt.Errorf("%s: %w", full, errors.Unwrap(err)))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && testfile.HasExtension(name) && (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink):
			files = append(files, full)
		}
		return nil
	})
	if len(files)+len(faults) == 0 {
		faults = append(faults, fmt.Errorf("%s: %w", root, ErrEmptyFolder))
	}
	return files, faults
}

// Find returns the cases of a file, or of all the program tests under a folder, and an error for each that cannot be
// read. The cases hold nothing of their files but names, so that the memory of a run does not grow with the tables:
// a [registry.Resolver] finds what to run by their origin.
func Find(root string) (cases []*registry.Case, faults []error) {
	files, faults := list(root)
	loaded, errs := make([][]*registry.Case, len(files)), make([]error, len(files))
	var next atomic.Int64
	var readers sync.WaitGroup
	// Each reader holds one parsed file, which bounds the memory.
	const mostReaders = 4
	for range min(runtime.GOMAXPROCS(0), mostReaders) {
		readers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				loaded[i], errs[i] = registry.Load(registry.Origin{Kind: originKind, Arg: files[i]})
				for _, c := range loaded[i] {
					c.Run = nil
				}
			}
		})
	}
	readers.Wait()
	for i, err := range errs {
		cases = append(cases, loaded[i]...)
		if err != nil {
			faults = append(faults, err)
		}
	}
	return cases, faults
}
