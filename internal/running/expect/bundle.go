package expect

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

// A Bundle is the baseline of one driver: a folder of *.csv files, and a file named match that says where they apply.
type Bundle struct {
	Dir   string
	Title string // the driver, in words

	files fs.FS
	rules map[string]*regexp.Regexp
}

var deviceFields = map[string]func(result.Device) string{
	"platform": func(d result.Device) string { return d.Platform },
	"device":   func(d result.Device) string { return d.Name },
	"driver":   func(d result.Device) string { return d.Driver },
}

// Bundles returns the bundles in the top folders of files, in order of name.
func Bundles(files fs.FS) ([]Bundle, error) {
	matches, err := fs.Glob(files, "*/match")
	if err != nil {
		return nil, err
	}
	bundles := make([]Bundle, len(matches))
	for i, file := range matches {
		b := Bundle{Dir: path.Dir(file), Title: path.Dir(file), files: files, rules: map[string]*regexp.Regexp{}}
		data, err := fs.ReadFile(files, file)
		if err != nil {
			return nil, err
		}
		if err := eachLine(file, textfile.Decode(data), b.parseRule); err != nil {
			return nil, err
		}
		if len(b.rules) == 0 {
			return nil, fmt.Errorf("%s: names no platform, device or driver", file)
		}
		bundles[i] = b
	}
	return bundles, nil
}

func (b *Bundle) parseRule(_ int, line string) (err error) {
	if _, ok := commentOf(line); ok || line == "" {
		return nil
	}
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	switch {
	case value == "" || key != "title" && deviceFields[key] == nil:
		return errors.New("want title, platform, device or driver, a colon, and a value")
	case key == "title":
		b.Title = value
	default:
		b.rules[key], err = regexp.Compile(value)
	}
	return err
}

// Matches reports whether the bundle applies to a device.
func (b Bundle) Matches(d result.Device) bool {
	for key, re := range b.rules {
		if !re.MatchString(deviceFields[key](d)) {
			return false
		}
	}
	return true
}

// Baseline reads the bundle's files as one baseline.
func (b Bundle) Baseline() (*Baseline, error) {
	bugs, err := readBugs(b.files)
	if err != nil {
		return nil, err
	}
	return b.read(bugs)
}

// bundledFolder stands before the name of a bundle's file in a message.
const bundledFolder = "baselines/"

func (b Bundle) read(bugs []Bug) (*Baseline, error) {
	files, err := fs.Glob(b.files, b.Dir+"/*.csv")
	if err != nil {
		return nil, err
	}
	baseline := &Baseline{Name: b.Dir + " (bundled)", ofABundle: true}
	for _, file := range files {
		data, err := fs.ReadFile(b.files, file)
		if err != nil {
			return nil, err
		}
		if err := baseline.Parse(bundledFolder+file, textfile.Decode(data)); err != nil {
			return nil, err
		}
	}
	describe(baseline.Entries, bugs)
	return baseline, nil
}

// Bundled returns the baseline of the first bundle that applies to a device, or nil. It leaves out the entries that
// need another build option or another route. An entry for one of the run's takes the place of one without an option.
func Bundled(files fs.FS, d result.Device, buildOptions, via string) (*Baseline, error) {
	bundles, err := Bundles(files)
	i := slices.IndexFunc(bundles, func(b Bundle) bool { return b.Matches(d) })
	if i < 0 {
		return nil, err
	}
	baseline, err := bundles[i].Baseline()
	if err != nil {
		return nil, err
	}
	options := append(strings.Fields(buildOptions), "--via="+cmp.Or(via, "source"))
	entries := slices.DeleteFunc(baseline.Entries, func(e Entry) bool { return e.Option != "" && !slices.Contains(options, e.Option) })
	forAnOption := lo.FilterSliceToMap(entries, func(e Entry) (string, bool, bool) { return e.Name, true, e.Option != "" })
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Option == "" && forAnOption[e.Name] })
	return &Baseline{Name: baseline.Name, Entries: entries, Notices: baseline.Notices}, nil
}
