// Package source finds kernel files and prepares their text for a driver.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// The limits on a kernel file with all that it includes.
const (
	MaxSize  = 16 << 20
	MaxDepth = 32
)

// A Finder looks for kernel files in a folder of the user's, then among the embedded ones, then in OCL_KERNEL_PATH.
// That comes last because it often points at beignet's kernels, which have the same names as ours.
type Finder struct {
	Dir      string
	Embedded fs.FS
}

// Read returns the bytes of a file, given by its name with slashes.
func (f Finder) Read(name string) ([]byte, error) {
	var places []string
	onDisk := func(dir string) ([]byte, error) {
		places = append(places, dir)
		return textfile.ReadBytes(filepath.Join(dir, name), MaxSize)
	}
	if f.Dir != "" {
		if data, err := onDisk(f.Dir); !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	if f.Embedded != nil {
		places = append(places, "the embedded kernels")
		// A suite that embeds its kernels folder from above has that folder's name in every path.
		for _, prefix := range []string{".", "kernels"} {
			if data, err := fs.ReadFile(f.Embedded, path.Join(prefix, name)); err == nil {
				return data, nil
			}
		}
	}
	for _, dir := range filepath.SplitList(os.Getenv("OCL_KERNEL_PATH")) {
		if data, err := onDisk(dir); !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	return nil, &notFound{name, places}
}

type notFound struct {
	name   string
	places []string
}

func (e *notFound) Error() string {
	return fmt.Sprintf("no kernel file %s in %s", e.name, strings.Join(e.places, " or "))
}

func (e *notFound) Unwrap() error { return fs.ErrNotExist }

var (
	includeLine = regexp.MustCompile(`^\s*#\s*include\s*"([^"]+)"`)
	pragmaOnce  = regexp.MustCompile(`^\s*#\s*pragma\s+once\b`)
)

// Load returns the text of a kernel file with its #include "…" files in place. A driver cannot see embedded files,
// and an -I path that changed from run to run would defeat its cache. An include that is not found stays as it is.
func (f Finder) Load(name string) (string, error) {
	in := inliner{Finder: f, once: map[string]bool{}}
	err := in.add(name, nil)
	return in.text.String(), err
}

// Inline is Load for a file whose text has been read already.
func (f Finder) Inline(name, text string) (string, error) {
	in := inliner{Finder: f, once: map[string]bool{}}
	err := in.addText(name, text, nil)
	return in.text.String(), err
}

type inliner struct {
	Finder
	text strings.Builder
	once map[string]bool
}

func (in *inliner) add(name string, open []string) error {
	if in.once[name] || slices.Contains(open, name) {
		return nil // a file that includes itself can only be one with a guard
	}
	data, err := in.Read(name)
	if err != nil {
		return err
	}
	return in.addText(name, textfile.Decode(data), open)
}

func (in *inliner) addText(name, text string, open []string) error {
	open = append(open, name)
	fmt.Fprintf(&in.text, "#line 1 %q\n", name)
	number := 0
	for line := range strings.Lines(text) {
		number++
		if in.text.Len() > MaxSize || len(open) > MaxDepth {
			return fmt.Errorf("%s:%d: includes go past the limit of %d bytes or %d levels", name, number, MaxSize, MaxDepth)
		}
		if pragmaOnce.MatchString(line) {
			in.once[name], line = true, ""
		}
		if match := includeLine.FindStringSubmatch(line); match != nil {
			err := in.add(path.Join(path.Dir(name), match[1]), open)
			if errors.Is(err, fs.ErrNotExist) {
				err = in.add(path.Clean(match[1]), open)
			}
			if err == nil {
				line = fmt.Sprintf("#line %d %q", number+1, name)
			} else if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		in.text.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return nil
}
