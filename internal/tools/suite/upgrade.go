package suite

import (
	"errors"
	"fmt"
	goversion "go/version"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// Upgrade replaces a suite's copy of the framework, and adds what that needs to go.mod and go.sum. It changes nothing
// else. It returns the version that the suite had, which is v0.0.0 for one that was made before suites had versions.
func Upgrade(dir string) (from string, err error) {
	files, err := frameworkFiles()
	if err != nil {
		return "", err
	}
	goMod, from, err := upgradedGoMod(dir, files[copyDir+"/go.mod"])
	if err != nil {
		return "", err
	}
	goSum, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := replaceCopy(dir, files); err != nil {
		return "", err
	}
	// These two are the user's, so a write that fails must leave them as they were.
	if err := textfile.Replace(filepath.Join(dir, "go.sum"), []byte(union(string(goSum), files[copyDir+"/go.sum"]))); err != nil {
		return "", err
	}
	return from, textfile.Replace(filepath.Join(dir, "go.mod"), []byte(goMod))
}

// upgradedGoMod returns a suite's go.mod with at least the framework's requirements, and the version that it named.
func upgradedGoMod(dir, frameworks string) (text, from string, err error) {
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return "", "", fmt.Errorf("%s holds no suite: %w", dir, err)
	}
	suite, err := modfile.Parse(name, data, nil)
	if err != nil {
		return "", "", err
	}
	framework, err := modfile.Parse("go.mod", []byte(frameworks), nil)
	if err != nil {
		return "", "", err
	}
	versions := map[string]string{}
	for _, r := range suite.Require {
		versions[r.Mod.Path] = r.Mod.Version
	}
	from = versions[module]
	usesCopy := func(r *modfile.Replace) bool {
		return r.Old.Path == module && path.Clean(filepath.ToSlash(r.New.Path)) == copyDir
	}
	switch {
	case from == "":
		return "", "", fmt.Errorf("%s holds no suite: its go.mod does not require %s", dir, module)
	case !slices.ContainsFunc(suite.Replace, usesCopy):
		return "", "", fmt.Errorf("%s does not take the framework from ./%s, so there is no copy to upgrade", name, copyDir)
	case semver.Compare(from, "v"+Release) > 0:
		return "", "", fmt.Errorf("%s has oclutest %s, which is newer than this program's v%s", name, from, Release)
	}
	err = suite.AddRequire(module, "v"+Release)
	for _, r := range framework.Require {
		if versions[r.Mod.Path] == "" {
			suite.AddNewRequire(r.Mod.Path, r.Mod.Version, r.Indirect)
		} else if semver.Compare(versions[r.Mod.Path], r.Mod.Version) < 0 {
			err = errors.Join(err, suite.AddRequire(r.Mod.Path, r.Mod.Version))
		}
	}
	if suite.Go == nil || goversion.Compare("go"+suite.Go.Version, "go"+framework.Go.Version) < 0 {
		err = errors.Join(err, suite.AddGoStmt(framework.Go.Version))
	}
	suite.SortBlocks()
	return string(modfile.Format(suite.Syntax)), from, err
}

// union returns the lines that either of two texts has, in order.
func union(a, b string) string {
	lines := map[string]bool{}
	for line := range strings.Lines(a + "\n" + b) {
		lines[strings.TrimSpace(line)] = true
	}
	delete(lines, "")
	return strings.Join(slices.Sorted(maps.Keys(lines)), "\n") + "\n"
}

// replaceCopy writes the new copy beside the old one and then swaps them, so that a full disk leaves the suite whole.
func replaceCopy(dir string, files map[string]string) error {
	current := filepath.Join(dir, copyDir)
	if info, err := os.Lstat(current); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a link or a file, and not the suite's own copy", current)
	}
	if err := os.MkdirAll(filepath.Dir(current), 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(current), ".upgrade-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := writeAll(work, files); err != nil {
		return err
	}
	if err := os.Rename(current, filepath.Join(work, "old")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(filepath.Join(work, copyDir), current)
}
