// Package clang has clang parse a legacy test against stand-ins for beignet's headers, and reads the syntax tree.
package clang

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed standin
var standins embed.FS

// maxDump is the most bytes of one file's dump. The largest of beignet's is under a tenth of it.
const maxDump = 1 << 30

// A Parser holds the precompiled stand-ins. It may parse several files at once.
type Parser struct {
	// Prelude declares the C types that the stand-ins bring in, which a test's own dump leaves out.
	Prelude *Node

	clang, dir string
	flags      []string
}

// A Unit is a parsed file.
type Unit struct {
	Path string
	// Root holds the declarations of the file and of its own headers.
	Root *Node
}

func find(program string) (string, error) {
	names := []string{program}
	if program == "" {
		names = []string{"clang", "clang++"}
		for version := 30; version >= 14; version-- {
			names = append(names, fmt.Sprint("clang-", version))
		}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was not found, and the porter needs it to read C++: "+
		"install it (apt install clang), or name it with --clang", names[0])
}

// New precompiles the stand-ins. An empty program means the clang on the path. The flags go to every run of it.
func New(ctx context.Context, program string, flags []string) (_ *Parser, err error) {
	p := &Parser{}
	if p.clang, err = find(program); err != nil {
		return nil, err
	}
	if p.dir, err = os.MkdirTemp("", "oclutest-port-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	headers, _ := fs.Sub(standins, "standin")
	if err := os.CopyFS(p.dir, headers); err != nil {
		return nil, err
	}
	// Without SSE the OpenCL headers leave out the intrinsics. Plain char is signed, as on beignet's hosts.
	p.flags = append([]string{"-std=gnu++14", "-w", "-Wno-c++11-narrowing", "-Wno-reserved-user-defined-literal",
		"-fsigned-char", "-fno-caret-diagnostics", "-ferror-limit=3", "-U__SSE__", "-U__SSE2__", "-U__MMX__",
		"-isystem", p.dir}, flags...)
	var log bytes.Buffer
	precompile := p.command(ctx, &log, "-x", "c++-header", p.in("utest_helper.hpp"), "-o", p.in("standin.pch"))
	if err := precompile.Run(); err != nil {
		return nil, fmt.Errorf("%s cannot read the C++ and OpenCL headers (apt install g++ opencl-c-headers): %w",
			p.clang, p.diagnose(&log, err))
	}
	p.Prelude, err = p.dump(ctx, func(*Node) bool { return true }, p.in("prelude.h"))
	return p, err
}

// Close removes the precompiled header.
func (p *Parser) Close() { _ = os.RemoveAll(p.dir) }

func (p *Parser) in(name string) string { return filepath.Join(p.dir, name) }

func (p *Parser) command(ctx context.Context, log io.Writer, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.clang, slices.Concat(p.flags, args)...)
	cmd.Stderr = log
	return cmd
}

// Parse parses a C++ file. The error of one that does not compile holds clang's first messages.
func (p *Parser) Parse(ctx context.Context, path string) (*Unit, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	own := func(n *Node) bool { return !p.IsSystem(n.Loc.Expanded().File) }
	root, err := p.dump(ctx, own, "-include-pch", p.in("standin.pch"), path)
	return &Unit{Path: path, Root: root}, err
}

var systemFolder = regexp.MustCompile(`^$|^<|^/usr/(local/)?include/|/include/(c\+\+|CL)/|/clang/[\d.]+/include/|/sysroot/`)

// IsSystem reports whether a file is a header of the system's, of OpenCL's or a stand-in.
func (p *Parser) IsSystem(file string) bool {
	return strings.HasPrefix(file, p.dir) || systemFolder.MatchString(filepath.ToSlash(filepath.Clean("/"+file))) ||
		systemFolder.MatchString(file)
}

func (p *Parser) dump(ctx context.Context, keep func(*Node) bool, args ...string) (*Node, error) {
	var log bytes.Buffer
	cmd := p.command(ctx, &log, append([]string{"-fsyntax-only", "-Xclang", "-ast-dump=json", "-x", "c++"}, args...)...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: out, N: maxDump}
	root, readErr := decode(&unindented{r: limited}, keep)
	if readErr != nil {
		_ = out.Close() // which ends a clang that is still writing
	}
	err = cmd.Wait()
	switch {
	case limited.N == 0:
		return nil, fmt.Errorf("its syntax tree is past the limit of %d bytes", maxDump)
	case readErr != nil && !strings.Contains(log.String(), "error"):
		return nil, fmt.Errorf("reading clang's syntax tree: %w", readErr)
	case err != nil:
		return nil, p.diagnose(&log, err)
	}
	return root, nil
}

func (p *Parser) diagnose(log *bytes.Buffer, exit error) error {
	var lines []string
	for line := range strings.Lines(log.String()) {
		if strings.Contains(line, "error: ") && !strings.Contains(line, "too many errors") {
			lines = append(lines, strings.TrimSpace(strings.ReplaceAll(line, p.dir+"/", "")))
		}
	}
	if len(lines) == 0 {
		return exit
	}
	return errors.New(strings.Join(lines, "\n"))
}

// decode reads a dump one top-level declaration at a time, so that those not kept are never all in memory.
func decode(r io.Reader, keep func(*Node) bool) (*Node, error) {
	in, root, k := json.NewDecoder(r), &Node{Kind: "TranslationUnitDecl"}, &linker{}
	for {
		token, err := in.Token()
		if errors.Is(err, io.EOF) && in.InputOffset() > 0 {
			return root, nil
		} else if err != nil {
			return nil, err
		}
		for token == json.Delim('[') && in.More() {
			var n Node
			if err := in.Decode(&n); err != nil {
				return nil, err
			}
			k.link(&n, root)
			if keep(&n) {
				root.Inner = append(root.Inner, &n)
			}
		}
	}
}

// unindented drops the spaces that begin each line: most of a dump, and slow to decode.
type unindented struct {
	r        io.Reader
	indented bool
}

func (u *unindented) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	kept := 0
	for _, b := range p[:n] {
		u.indented = b == '\n' || u.indented && b == ' '
		if !u.indented {
			p[kept] = b
			kept++
		}
	}
	return kept, err
}
