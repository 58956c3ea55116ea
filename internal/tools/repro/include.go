package repro

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/source"
)

var (
	includePath = regexp.MustCompile(`(?:^|\s)-I\s*(?:"([^"]*)"|(\S+))`)
	includeLine = regexp.MustCompile(`(?m)^\s*#\s*include\b`)
)

// standAlone returns the program with the headers of its -I folders in its text, since its reader has none of those
// folders. It reports false if it still needs one. work is a scratch folder.
func (p program) standAlone(work string) (program, bool) {
	folders := includePath.FindAllStringSubmatch(p.Options, -1)
	if folders == nil {
		return p, true
	}
	text := p.Source
	for _, folder := range folders {
		if !includeLine.MatchString(text) {
			break
		}
		const name = "repro-program.cl"
		err := os.WriteFile(filepath.Join(work, name), []byte(text), 0o600)
		if err == nil {
			text, err = source.Finder{Dir: folder[1] + folder[2], Embedded: os.DirFS(work)}.Load(name)
		}
		if err != nil {
			return p, false
		}
	}
	if includeLine.MatchString(text) {
		return p, false
	}
	p.Source, p.Options = text, strings.TrimSpace(includePath.ReplaceAllString(p.Options, ""))
	return p, true
}

// needsGoneFolder reports whether options name an -I folder that the case has removed. A build with them then fails on
// any driver.
func needsGoneFolder(options string) bool {
	return slices.ContainsFunc(includePath.FindAllStringSubmatch(options, -1), func(folder []string) bool {
		_, err := os.Stat(folder[1] + folder[2])
		return err != nil
	})
}
