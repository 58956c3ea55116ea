package translate

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/tidy"
)

// A mark traces a line of Go back to its node. No literal can hold one: the control character would be escaped.
const (
	markStart   = tidy.MarkStart
	importsHere = "/*\x02*/"
)

var markPattern = regexp.MustCompile(`/\*\x01(\d+)\*/`)

func mark(n *node) string { return fmt.Sprintf("%s%d*/", markStart, n.Seq) }

func unmarked(text string) string { return markPattern.ReplaceAllString(text, "") }

type unread struct {
	statement int
	name      string
}

// fixes are what Go's type checker has taught the next pass, by the Seq of a node.
type fixes struct {
	unread   map[unread]bool // variables that are only assigned to
	endless  map[int]bool    // functions whose end Go cannot see to be unreachable
	broken   map[int]string  // what Go refuses, and why
	hopeless map[int]bool    // declarations that Go refuses even without their values
	passes   int
}

func newFixes() fixes {
	return fixes{unread: map[unread]bool{}, endless: map[int]bool{}, broken: map[int]string{}, hopeless: map[int]bool{}}
}

// learn takes one error, and reports whether it changes the next pass.
func (f *fixes) learn(seq int, message string, thisPass map[int]bool) bool {
	name, isUnread := strings.CutPrefix(message, "declared and not used: ")
	switch {
	case isUnread && !f.unread[unread{seq, name}]:
		f.unread[unread{seq, name}] = true
	case message == "missing return" && !f.endless[seq]:
		f.endless[seq] = true
	case thisPass[seq]:
	case f.broken[seq] == "":
		first, _, _ := strings.Cut(message, "\n")
		f.broken[seq], thisPass[seq] = "Go refuses its translation: "+first, true
	case !f.hopeless[seq]:
		f.hopeless[seq], thisPass[seq] = true, true
	default:
		return false
	}
	return true
}

// importsOfAll imports every package that ported code may use.
func importsOfAll() string {
	return `import ("` + strings.Join(slices.Sorted(maps.Values(packages)), `"; "`) + `")`
}

// withImports imports the packages that a file's text uses.
func withImports(text string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var standard, framework []string
	for previous, name := token.ILLEGAL, ""; previous != token.EOF; {
		_, tok, lit := tokens.Scan()
		if path := packages[name]; tok == token.PERIOD && path != "" && strings.HasPrefix(path, module) {
			framework = append(framework, strconv.Quote(path))
		} else if tok == token.PERIOD && path != "" {
			standard = append(standard, strconv.Quote(path))
		}
		name = lit
		if tok != token.IDENT || previous == token.PERIOD {
			name = ""
		}
		previous = tok
	}
	list := func(paths []string) string { slices.Sort(paths); return strings.Join(slices.Compact(paths), "\n") }
	imports := "import (\n" + list(standard) + "\n\n" + list(framework) + "\n)"
	if !strings.Contains(list(framework), "\n") && len(standard) == 0 {
		imports = "import " + list(framework)
	}
	return strings.Replace(text, importsHere, imports, 1)
}

// A complaint is one of Go's errors.
type complaint struct {
	line    int
	message string
}

// compile type-checks a file.
func (x *translator) compile(text string) (complaints []complaint) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", unmarked(text), parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return []complaint{{list[0].Pos.Line, list[0].Msg}}
	}
	config := types.Config{Importer: x.Framework, Error: func(err error) {
		if found, ok := errors.AsType[types.Error](err); ok && !strings.HasPrefix(found.Msg, "\t") {
			complaints = append(complaints, complaint{fset.Position(found.Pos).Line, found.Msg})
		}
	}}
	_, _ = config.Check("ported", fset, []*ast.File{file}, nil) // each error is among the complaints
	return complaints
}

// check reports whether this pass's text compiles and, if it does not, whether another pass would differ.
func (x *translator) check() (again bool, err error) {
	const mostPasses = 50
	text := withImports(x.goText())
	lines, thisPass := strings.Split(text, "\n"), map[int]bool{}
	for _, c := range x.compile(text) {
		for line := min(c.line, len(lines)); line > 0; line-- {
			if m := markPattern.FindStringSubmatch(lines[line-1]); m != nil {
				seq, _ := strconv.Atoi(m[1])
				again = x.fixes.learn(seq, c.message, thisPass) || again
				break
			}
		}
		err = fmt.Errorf("its translation does not compile: %s", c.message)
	}
	x.fixes.passes++
	return again && x.fixes.passes < mostPasses, err
}
