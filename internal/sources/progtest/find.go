package progtest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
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

// list returns a file, or the program tests under a folder in order of name. It passes over hidden files and folders.
func list(root string) (files []string, faults []error) {
	root = nameOf(root)
	if !isFolder(root) {
		return []string{root}, nil
	}
	var w walk
	w.follow(root)
	if len(w.files)+len(w.faults) == 0 {
		w.faults = append(w.faults, fmt.Errorf("%s: %w", root, ErrEmptyFolder))
	}
	return w.files, w.faults
}

type walk struct {
	files  []string
	faults []error
	trees  []string // the real paths of the root and of the folders that a link has led to, each ending in a separator
}

// follow walks the root or a linked folder, unless that lies in a tree that is being walked, or holds one. So no test
// gets two names, and a loop ends.
func (w *walk) follow(dir string) {
	tree, err := filepath.Abs(dir)
	if err == nil {
		tree, err = filepath.EvalSymlinks(tree)
	}
	if err != nil {
		w.faults = append(w.faults, err)
		return
	}
	const separator = string(filepath.Separator)
	tree = strings.TrimSuffix(tree, separator) + separator
	overlaps := func(other string) bool { return strings.HasPrefix(tree, other) || strings.HasPrefix(other, tree) }
	if !slices.ContainsFunc(w.trees, overlaps) {
		w.trees = append(w.trees, tree)
		w.folder(dir)
	}
}

func (w *walk) folder(dir string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.faults = append(w.faults, fmt.Errorf("%s: %w", dir, errors.Unwrap(err)))
	}
	for _, entry := range entries {
		name := nameOf(dir + "/" + entry.Name())
		isLink := entry.Type() == fs.ModeSymlink
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			w.folder(name)
		case isLink && isFolder(name):
			w.follow(name)
		case testfile.HasExtension(name) && (entry.Type().IsRegular() || isLink):
			w.files = append(w.files, name)
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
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
