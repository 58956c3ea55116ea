package port

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/tools/port/translate"
)

var include = regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"\n]+)"`)

// A copier copies files from a kernels folder to the suite's.
type copier struct {
	from   string
	target *target
	seen   map[string]bool
	notes  []string
}

func (p *porter) kernelFolder(file string) string {
	return cmp.Or(p.Kernels, filepath.Join(filepath.Dir(file), "..", "kernels"))
}

// kernelText returns the text of a test's kernel file, or "". copyKernels reports one that cannot be read.
func (p *porter) kernelText(file, name string) string {
	kernel := filepath.Join(p.kernelFolder(file), name)
	if info, err := os.Stat(kernel); err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(name) {
		return ""
	}
	text, _ := textfile.Read(kernel, source.MaxSize)
	return text
}

// copyKernels copies the kernels and pictures that a test names, and what they include.
func (p *porter) copyKernels(file string, result *translate.Result) (missing, notes []string, err error) {
	c := copier{from: p.kernelFolder(file), target: p.target, seen: map[string]bool{}}
	for _, needed := range result.Files {
		switch err := c.copy(needed.Name); {
		case errors.Is(err, fs.ErrNotExist):
			if _, err := os.Stat(filepath.Join(p.Out, "kernels", needed.Name)); err != nil || !filepath.IsLocal(needed.Name) {
				needed.At.Why = fmt.Sprintf("%s is not in %s; name its folder with --kernels", needed.Name, c.from)
				missing = append(missing, needed.At.String())
			}
		case err != nil:
			return nil, nil, err
		}
	}
	// A name may reach the helpers through a variable, so any literal that names a file counts.
	for _, text := range result.Strings {
		for _, name := range []string{text + ".cl", text} {
			if extension := path.Ext(name); extension == ".cl" || extension == ".bmp" || extension == ".h" {
				if err := c.copy(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
					return nil, nil, err
				}
			}
		}
	}
	return slices.Compact(missing), c.notes, nil
}

// copy copies a file, unless its name leads out of the folder.
func (c *copier) copy(name string) error {
	name = path.Clean(name)
	if c.seen[name] {
		return nil
	}
	file := filepath.Join(c.from, name)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(name) {
		return fs.ErrNotExist
	}
	data, err := textfile.ReadBytes(file, source.MaxSize)
	if err != nil {
		return err
	}
	c.seen[name] = true
	why, err := c.target.write(path.Join("kernels", name), data)
	if why != "" {
		c.notes = append(c.notes, why)
	}
	if err != nil || strings.EqualFold(path.Ext(name), ".bmp") {
		return err
	}
	for _, m := range include.FindAllStringSubmatch(textfile.Decode(data), -1) {
		err := c.copy(path.Join(path.Dir(name), m[1]))
		if errors.Is(err, fs.ErrNotExist) {
			err = c.copy(m[1])
		}
		if errors.Is(err, fs.ErrNotExist) {
			c.notes = append(c.notes, fmt.Sprintf("%s includes %s, which is not in %s", name, m[1], c.from))
		} else if err != nil {
			return err
		}
	}
	return nil
}
