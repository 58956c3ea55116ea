package testfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"
)

// settings are what [config] may give to every test, and a [test] may give itself.
type settings struct {
	name, kernel          string
	dimensions            int
	global, local, offset sizes
	expectFail            bool
}

// sizes is a number for each dimension, as written.
type sizes struct {
	line   int
	values []int // nil for NULL
}

var settingKeys = map[string]func(*settings, *entry) error{
	"name": func(s *settings, e *entry) (err error) {
		s.name, err = e.name()
		return err
	},
	"kernel_name": func(s *settings, e *entry) (err error) {
		if s.kernel, err = e.name(); err == nil && !isIdentifier(s.kernel) {
			return e.errorf("%s is not a kernel's name; give the function's name alone", quote(s.kernel))
		}
		return err
	},
	"dimensions": func(s *settings, e *entry) (err error) {
		if s.dimensions, err = e.count(e.key, 1, 3); err != nil {
			return err
		}
		return e.finish()
	},
	"global_size":      func(s *settings, e *entry) error { return s.global.read(e) },
	"local_size":       func(s *settings, e *entry) error { return s.local.readOrNull(e) },
	"global_offset":    func(s *settings, e *entry) error { return s.offset.readOrNull(e) },
	"expect_test_fail": func(s *settings, e *entry) error { return only(&s.expectFail, e, "boolean", booleans) },
}

func (s *settings) set(e *entry) error {
	if set, ok := settingKeys[e.key]; ok {
		return set(s, e)
	}
	if _, ok := configKeys[e.key]; ok {
		return e.errorf("%s applies to the whole file; move it to [config]", e.key)
	}
	keys := slices.Concat(lo.Keys(settingKeys), lo.Keys(configKeys), lo.Keys(argumentKeys))
	return e.errorf("%s", unknown("key", e.key, lo.Keyify(keys)))
}

func (s *sizes) readOrNull(e *entry) error {
	if e.accept("null") {
		*s = sizes{}
		return e.finish()
	}
	return s.read(e)
}

func (s *sizes) read(e *entry) error {
	*s = sizes{line: e.line}
	for len(s.values) == 0 || len(s.values) < 3 && e.peek() != "" {
		n, err := e.count(e.key, 0, math.MaxInt)
		if err != nil {
			return err
		}
		s.values = append(s.values, n)
	}
	return e.finish()
}

// used returns the numbers of the dimensions in use, each of which must be at least low.
func (s sizes) used(key string, dimensions, low int) ([]int, error) {
	if s.values == nil {
		return nil, nil
	}
	if len(s.values) < dimensions || slices.Min(s.values[:dimensions]) < low {
		return nil, errorAt(s.line, "with dimensions: %d, %s needs that many numbers of at least %d; it is %v",
			dimensions, key, low, s.values)
	}
	return s.values[:dimensions:dimensions], nil
}

func (p *parser) test(s section) error {
	own, seen, args := p.defaults, keyLines{}, arguments{}
	err := s.eachEntry(func(e *entry) error {
		if output, ok := argumentKeys[e.key]; ok {
			return args.add(e, output)
		}
		if err := seen.add(e); err != nil {
			return err
		}
		return own.set(e)
	})
	if err != nil {
		return err
	}
	if own.kernel == "" {
		return errorAt(s.line, "this test names no kernel; add kernel_name here or to [config]")
	}
	t := Test{Name: p.unique(cmp.Or(own.name, own.kernel)), Line: s.line, Kernel: own.kernel, ExpectFail: own.expectFail}
	if t.Global, err = own.global.used("global_size", own.dimensions, 1); err != nil {
		return err
	}
	if t.Local, err = own.local.used("local_size", own.dimensions, 1); err != nil {
		return err
	}
	if t.Offset, err = own.offset.used("global_offset", own.dimensions, 0); err != nil {
		return err
	}
	if t.Args, err = args.list(s.line); err != nil {
		return err
	}
	if err := p.checkStored(t.Args); err != nil {
		return err
	}
	p.file.Tests = append(p.file.Tests, t)
	return nil
}

// unique numbers the second and later tests of one name.
func (p *parser) unique(name string) string {
	candidate := name
	for p.names[candidate] != 0 {
		p.names[name]++
		candidate = fmt.Sprintf("%s (%d)", name, p.names[name])
	}
	p.names[candidate] = 1
	return candidate
}
