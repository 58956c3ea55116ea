package harness

import (
	"fmt"
	"path"
	"strings"
)

// Origin is [Site.Path] for a registration that went through the author's own helpers: it gives the line that called
// them, which is where a table is.
func (s Site) Origin() string {
	var origin string
	for _, f := range s.frames() {
		_, function, _ := strings.Cut(path.Base(f.Function), ".")
		authors := isAuthors(f)
		if origin != "" && (!authors || strings.HasPrefix(function, "init.")) {
			break
		}
		if authors {
			origin = fmt.Sprintf("%s:%d", strings.TrimPrefix(f.File, root), f.Line)
		}
	}
	return origin
}

// SiteOf returns the start of the function at an address.
func SiteOf(function uintptr) Site { return Site{function + 1} } // a stack holds the addresses after its calls
