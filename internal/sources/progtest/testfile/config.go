package testfile

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/textfile"
)

// configKeys are the keys that only [config] takes.
var configKeys = map[string]func(*parser, *entry) error{
	"program_source_file": func(p *parser, e *entry) error {
		name, data, err := p.programFile(e)
		if err != nil {
			return err
		}
		return p.setSource(e.line, name, textfile.Decode(data))
	},
	"program_binary_file": func(p *parser, e *entry) error {
		_, data, err := p.programFile(e)
		if err != nil {
			return err
		}
		return p.setBinary(e.line, data)
	},
	"build_options": func(p *parser, e *entry) error {
		// Not every driver takes a tab for a space.
		p.file.BuildOptions = strings.Map(func(r rune) rune { return lo.Ternary(unicode.IsSpace(r), ' ', r) }, e.value())
		return nil
	},
	"clc_version_min":    func(p *parser, e *entry) error { return only(&p.file.MinVersion, e, "version", versions) },
	"clc_version_max":    func(p *parser, e *entry) error { return only(&p.file.MaxVersion, e, "version", versions) },
	"expect_build_fail":  func(p *parser, e *entry) error { return only(&p.file.ExpectBuildFail, e, "boolean", booleans) },
	"need_image_support": func(p *parser, e *entry) error { return only(&p.file.Images, e, "boolean", booleans) },

	"require_device_extensions":   func(p *parser, e *entry) error { return e.identifiers(&p.file.DeviceExtensions, "") },
	"require_platform_extensions": func(p *parser, e *entry) error { return e.identifiers(&p.file.PlatformExtensions, "") },
	"require_device_features":     func(p *parser, e *entry) error { return e.identifiers(&p.file.Features, "__opencl_c_") },

	"device_regex":   func(p *parser, e *entry) error { return e.regexp(&p.file.Device) },
	"platform_regex": func(p *parser, e *entry) error { return e.regexp(&p.file.Platform) },
}

var versions = map[string]int{"10": 10, "11": 11, "12": 12, "20": 20, "30": 30}

func (p *parser) config(s section) error {
	seen := keyLines{}
	// As in piglit, a work-group has one item unless the file says NULL. Kernels written for that may not survive more.
	ones := sizes{line: s.line, values: []int{1, 1, 1}}
	p.defaults = settings{dimensions: 1, global: ones, local: ones}
	err := s.eachEntry(func(e *entry) error {
		if _, ok := argumentKeys[e.key]; ok {
			return e.errorf("%s belongs in a test; add a [test] line above it", e.key)
		}
		if err := seen.add(e); err != nil {
			return err
		}
		if set, ok := configKeys[e.key]; ok {
			return set(p, e)
		}
		return p.defaults.set(e)
	})
	if err != nil {
		return err
	}
	p.file.Name, p.file.Kernel = p.defaults.name, p.defaults.kernel
	if low, high := p.file.MinVersion, p.file.MaxVersion; high != 0 && low > high {
		return errorAt(seen["clc_version_max"], "clc_version_max is below clc_version_min; raise it to %d or more", low)
	}
	return nil
}

// keyLines holds the line of each key that a section has given.
type keyLines map[string]int

func (k keyLines) add(e *entry) error {
	if line, ok := k[e.key]; ok {
		return e.errorf("%s is already given on line %d; remove one, or add a missing [test] line", e.key, line)
	}
	k[e.key] = e.line
	return nil
}

// only reads an entry whose whole value is one of choices.
func only[V any](into *V, e *entry, what string, choices map[string]V) (err error) {
	if *into, err = choose(e, what, choices); err != nil {
		return err
	}
	return e.finish()
}

// name returns the entry's value as free text, with single spaces.
func (e *entry) name() (string, error) {
	if len(e.value()) > MaxNameBytes {
		return "", e.errorf("%s is longer than the limit of %d bytes; shorten it", e.key, MaxNameBytes)
	}
	name := strings.Join(strings.Fields(e.value()), " ")
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", e.errorf("%s has a control character; remove it", quote(name))
	}
	return name, nil
}

func isIdentifier(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// identifiers reads a list of names, and gives each the prefix unless it has it.
func (e *entry) identifiers(into *[]string, prefix string) error {
	for word := e.next(); word != ""; word = e.next() {
		if !isIdentifier(word) {
			return e.errorf("%s is not a name; separate names with spaces alone", quote(word))
		}
		*into = append(*into, prefix+strings.TrimPrefix(strings.ToLower(word), prefix))
	}
	return nil
}

// bracketExpression matches a POSIX list of characters, such as [^]a-z[:digit:]].
var bracketExpression = regexp.MustCompile(`\\.|\[\^?\]?(\[:\w+:\]|[^]])*\]`)

// regexp reads a POSIX extended regular expression.
func (e *entry) regexp(into **regexp.Regexp) (err error) {
	if _, err := e.name(); err != nil {
		return err
	}
	// Between brackets, POSIX takes a backslash as itself.
	pattern := bracketExpression.ReplaceAllStringFunc(e.value(), func(part string) string {
		return lo.Ternary(part[0] == '[', strings.ReplaceAll(part, `\`, `\\`), part)
	})
	if *into, err = regexp.Compile(pattern); err != nil {
		return e.errorf("%s: %v; write a POSIX extended regular expression", e.key, err)
	}
	return nil
}
