package testfile

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// A ReadFunc returns the contents of a file of up to limit bytes. Its errors begin with the path.
type ReadFunc func(path string, limit int64) ([]byte, error)

// HasExtension reports whether a file is named as a program test is.
func HasExtension(name string) bool {
	return hasExtension(name, ".cl") || hasExtension(name, ".program_test")
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

// Read parses the program test at a path with forward slashes, and loads the program that it names. A fault in the
// file's contents is an *Error.
func Read(name string, read ReadFunc) (*File, error) {
	if !HasExtension(name) {
		return nil, fmt.Errorf("%s: not a program test, whose name ends in .cl or .program_test", name)
	}
	data, err := read(name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	p := parser{file: &File{Path: name}, read: read, names: map[string]int{}, sizes: map[string]int{}}
	if err := p.parse(data); err != nil {
		if fault, ok := errors.AsType[*Error](err); ok {
			fault.Path = name
		}
		return nil, err
	}
	return p.file, nil
}

type parser struct {
	file *File
	read ReadFunc

	configLine  int // of [config]; 0 until it is met
	programLine int // of what gave the program; 0 until it is met
	binary      []byte
	defaults    settings
	names       map[string]int // the tests' names, each with the last number added to it
	sizes       map[string]int // of the binary files that have been checked
}

func (p *parser) parse(data []byte) error {
	var text string
	line := 1
	if hasExtension(p.file.Path, ".cl") {
		if err := p.setSource(line, p.file.Path, textfile.Decode(data)); err != nil {
			return err
		}
		var err error
		if text, line, err = header(p.file.Source); err != nil {
			return err
		}
	} else {
		data, p.binary = cutBinary(data)
		text = textfile.Decode(data)
	}
	if err := eachSection(text, line, p.section); err != nil {
		return err
	}
	if p.programLine == 0 {
		return errorAt(max(p.configLine, 1),
			"there is no program; add program_source_file to [config], or a [program source] section")
	}
	return nil
}

func (p *parser) section(s section) error {
	switch {
	case s.kind == configSection && p.configLine != 0:
		return errorAt(s.line, "a second [config]; move its keys to the one on line %d", p.configLine)
	case s.kind == configSection:
		p.configLine = s.line
		return p.config(s)
	case p.configLine == 0:
		return errorAt(s.line, "[config] must come first; add one above this line, even if empty")
	case s.kind == sourceSection:
		return p.setSource(s.line, p.file.Path, s.body)
	case s.kind == binarySection && p.binary != nil:
		return p.setBinary(s.line, p.binary)
	case s.kind == binarySection:
		return p.setBinary(s.line, []byte(s.body))
	case p.file.ExpectBuildFail:
		return errorAt(s.line, "a program that must not build cannot run; remove [test] or expect_build_fail")
	}
	return p.test(s)
}

func (p *parser) setSource(line int, name, source string) error {
	p.file.Source, p.file.SourcePath = source, name
	if strings.Contains(source, "\x00") {
		return errorAt(line, "the source holds zero bytes, so it is not text; a binary belongs in program_binary_file")
	}
	return p.claimProgram(line, strings.TrimSpace(source) == "")
}

func (p *parser) setBinary(line int, binary []byte) error {
	p.file.Binary = binary
	return p.claimProgram(line, len(binary) == 0)
}

func (p *parser) claimProgram(line int, empty bool) error {
	switch {
	case p.programLine != 0 && hasExtension(p.file.Path, ".cl"):
		return errorAt(line, "a .cl file is its own program; move this header to a .program_test file to name another")
	case p.programLine != 0:
		return errorAt(line, "a second program; remove it, or the one on line %d", p.programLine)
	case empty:
		return errorAt(line, "the program is empty; write the kernels to test")
	}
	p.programLine = line
	return nil
}

// programFile reads the file that an entry names.
func (p *parser) programFile(e *entry) (name string, data []byte, err error) {
	if _, err = e.name(); err != nil {
		return "", nil, err
	}
	if e.value() == "" {
		return "", nil, e.errorf("%s is empty; name a file", e.key)
	}
	name = p.beside(e.value())
	if data, err = p.read(name, MaxFileBytes); err != nil {
		return "", nil, e.errorf("%v; %s is relative to this file's folder", err, e.key)
	}
	return name, data, nil
}

// beside returns the path of a file that this one names.
func (p *parser) beside(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(p.file.Path), name)
}
