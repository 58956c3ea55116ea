package port

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/tools/port/translate"
	"github.com/oclutest/oclutest/internal/tools/suite"
)

// ledgerName is the file that holds the checksum of each file as the porter wrote it, as sha256sum prints them.
const ledgerName = "port.sum"

// A target is the suite that files are ported into. It is created with the first of them.
type target struct {
	dir    string
	force  bool
	ledger map[string]string
	files  map[string]declarations
}

// declarations are the names that a Go file takes from the others of its package.
type declarations struct{ names, cases []string }

// mainNames are those of a suite that has yet to be created.
var mainNames = []string{"embed", "cli", "kernels", "testing", "gotest", "TestCases", "TestMain"}

func openTarget(dir string, force bool) (*target, error) {
	t := &target{dir: dir, force: force, ledger: map[string]string{}, files: map[string]declarations{"": {names: mainNames}}}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return t, nil
	} else if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" && !entry.IsDir() {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			t.files[entry.Name()] = declaredIn(text)
		}
	}
	// Without a ledger, or with a damaged line in it, a file counts as edited.
	text, _ := textfile.Read(filepath.Join(dir, ledgerName), 64<<20)
	for line := range strings.Lines(text) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			t.ledger[name] = sum
		}
	}
	return t, nil
}

// declaredIn reads as much of a Go file as parses: a person may be in the middle of it.
func declaredIn(text []byte) (d declarations) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	ast.Inspect(file, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 1 {
			function, _ := call.Fun.(*ast.SelectorExpr)
			literal, _ := call.Args[0].(*ast.BasicLit)
			if function != nil && literal != nil && strings.HasPrefix(function.Sel.Name, "Register") {
				name, _ := strconv.Unquote(literal.Value)
				d.cases = append(d.cases, name)
			}
		}
		return true
	})
	for _, decl := range file.Decls {
		ast.Inspect(decl, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if n.Recv == nil {
					d.names = append(d.names, n.Name.Name)
				}
			case *ast.TypeSpec:
				d.names = append(d.names, n.Name.Name)
			case *ast.ValueSpec:
				for _, name := range n.Names {
					d.names = append(d.names, name.Name)
				}
			case *ast.ImportSpec:
				d.names = append(d.names, path.Base(strings.Trim(n.Path.Value, `"`)))
				if n.Name != nil {
					d.names = append(d.names, n.Name.Name)
				}
			}
			return false
		})
	}
	return d
}

func (t *target) namesBesides(file string) (names, cases map[string]bool) {
	names, cases = map[string]bool{}, map[string]bool{}
	for other, d := range t.files {
		for _, name := range d.names {
			names[name] = names[name] || other != file
		}
		for _, name := range d.cases {
			cases[name] = cases[name] || other != file
		}
	}
	return names, cases
}

// checksum passes over line endings, which a checkout may change.
func checksum(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

// write writes a file of the suite. It returns why it did not, if that is to keep a person's work.
func (t *target) write(name string, data []byte) (why string, err error) {
	file := filepath.Join(t.dir, name)
	old, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err == nil && !t.force && checksum(old) != checksum(data) && checksum(old) != t.ledger[name] {
		return file + " has been edited, or is not the porter's; --force overwrites it", nil
	}
	if bytes.Equal(old, data) && t.ledger[name] == checksum(data) {
		return "", nil
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), textfile.Replace(file, data)); err != nil {
		return "", err
	}
	t.ledger[name] = checksum(data)
	var ledger strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.ledger)) {
		fmt.Fprintf(&ledger, "%s  %s\n", t.ledger[name], name)
	}
	return "", textfile.Replace(filepath.Join(t.dir, ledgerName), []byte(ledger.String()))
}

func (t *target) writeCases(name string, result *translate.Result) (why string, err error) {
	if !suite.Exists(t.dir) {
		if err := suite.Create(t.dir, false); err != nil {
			return "", err
		}
	}
	before, now := t.files[name].cases, declaredIn(result.Text)
	if !t.force && len(before) > 0 && !slices.ContainsFunc(now.cases, func(c string) bool { return slices.Contains(before, c) }) {
		return fmt.Sprintf("%s holds other cases (%s); --force overwrites it", filepath.Join(t.dir, name), before[0]), nil
	}
	if why, err = t.write(name, result.Text); why == "" && err == nil {
		t.files[name] = now
	}
	return why, err
}
