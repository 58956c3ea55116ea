package testfile

import (
	"slices"
	"strings"
	"unicode"
)

// Stored data is read when its test runs, so that the memory of a run does not grow with the files that it names.

// path reads a file's name: one word, or any text in double quotes.
func (e *entry) path() (string, error) {
	name := e.value()
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name = name[:end]
	}

	written := name
	if quoted, ok := strings.CutPrefix(e.value(), `"`); ok {
		if name, _, ok = strings.Cut(quoted, `"`); !ok {
			return "", e.errorf("the file's name has no closing quote; a # begins a comment, even inside quotes")
		}
		written = `"` + name + `"`
	}
	if name == "" {
		return "", e.errorf("the file has no name; write file PATH")
	}
	e.start = e.end + strings.Index(e.text[e.end:], written)
	e.end = e.start + len(written)
	return name, nil
}

// checkStored completes the path of each file that a test's arguments name, and checks its size.
func (p *parser) checkStored(args []Arg) error {
	for _, arg := range args {
		for _, d := range []*Data{arg.In, arg.Out} {
			if d == nil || d.Fill != Stored {
				continue
			}
			d.File = p.beside(d.File)
			if p.sizes[d.File] == d.Size() {
				continue
			}
			if _, err := d.load(p.read); err != nil {
				return err
			}
			p.sizes[d.File] = d.Size()
		}
	}
	return nil
}

func (d *Data) load(read ReadFunc) (*Data, error) {
	memory, err := read(d.File, MaxBufferBytes)
	if err != nil {
		return nil, errorAt(d.Line, "%v; a file is relative to this file's folder", err)
	}
	if len(memory) != d.Size() {
		return nil, errorAt(d.Line, "%s has %d bytes, where %d × %s takes %d", d.File, len(memory), d.Count, d.Type, d.Size())
	}
	loaded := *d
	loaded.Memory = memory
	return &loaded, nil
}

// Load returns a test's arguments with their stored data.
func (t *Test) Load(read ReadFunc) (args []Arg, err error) {
	args = slices.Clone(t.Args)
	for i := range args {
		for _, d := range []**Data{&args[i].In, &args[i].Out} {
			if *d == nil || (*d).Fill != Stored {
				continue
			}
			if *d, err = (*d).load(read); err != nil {
				return nil, err
			}
		}
	}
	return args, nil
}
