package tidy

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	lineWidth = 120
	tabWidth  = 4
)

// Format is gofmt that also breaks long lines, and puts a function that only returns on one line.
func Format(text string) ([]byte, error) {
	const mostRounds = 8
	formatted, err := format.Source([]byte(text))
	for round := 0; err == nil && round < mostRounds; round++ {
		f := &file{text: string(formatted)}
		if f.syntax, err = parser.ParseFile(token.NewFileSet(), "", formatted, parser.SkipObjectResolution); err != nil {
			break
		}
		breakLines(f)
		if round == 0 {
			joinShortFunctions(f)
		}
		if len(f.edits) == 0 {
			break
		}
		formatted, err = format.Source([]byte(f.edited(0, len(f.text), f.edits)))
	}
	return formatted, err
}

func width(line string) int {
	return utf8.RuneCountInString(line) + (tabWidth-1)*strings.Count(line, "\t")
}

func joinShortFunctions(f *file) {
	const longest = 100 // gofmt spreads a longer one again
	for function := range all[*ast.FuncDecl](f.syntax) {
		lines := strings.Split(f.source(function), "\n")
		if len(lines) == 3 && strings.HasPrefix(lines[1], "\treturn ") && !strings.Contains(f.source(function), "//") && width(lines[0]+lines[1]) < longest {
			f.plan(replace(function, strings.Join(lines, " ")))
		}
	}
}

// A lineBreak is a place where a line may end: after a comma or an operator.
type lineBreak struct{ at, depth, column int }

// breakLines breaks each long line once: at the outermost place that leaves a fair part of it, and is within the width.
func breakLines(f *file) {
	const lastResort = 1 << 16 // deeper than any expression
	byLine := map[int][]lineBreak{}
	add := func(p token.Pos, depth int) {
		at := offset(p)
		start := strings.LastIndexByte(f.text[:at], '\n') + 1
		rest, _, _ := strings.Cut(f.text[at:], "\n")
		code, _, _ := strings.Cut(rest, " // ")
		if column := width(f.text[start:at]); column+width(code) > lineWidth && column > lineWidth/5 {
			if column > lineWidth {
				depth = 2*lastResort + column // as after a long message
			}
			byLine[start] = append(byLine[start], lineBreak{at, depth, column})
		}
	}
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch e := n.(type) {
		case *ast.CallExpr:
			for i, argument := range e.Args {
				// A message stays with its operands.
				if literal, ok := argument.(*ast.BasicLit); i > 0 && ok && literal.Kind == token.STRING {
					add(argument.Pos(), 2*len(stack)-1)
				} else if i > 0 {
					add(argument.Pos(), 2*len(stack))
				}
			}
		case *ast.CompositeLit:
			for _, item := range e.Elts[min(1, len(e.Elts)):] {
				add(item.Pos(), 2*len(stack))
			}
		case *ast.FuncType:
			for _, field := range e.Params.List {
				add(field.Pos(), 2*len(stack))
			}
			return false
		case *ast.BinaryExpr:
			if _, inHead := stack[len(stack)-1].(*ast.ForStmt); inHead {
				return false
			}
			if slices.ContainsFunc(stack, func(n ast.Node) bool { _, ok := n.(*ast.IndexExpr); return ok }) {
				add(e.Y.Pos(), lastResort+2*len(stack))
			} else {
				add(e.Y.Pos(), 2*len(stack))
			}
		}
		return true
	})
	for _, choices := range byLine {
		best := slices.MinFunc(choices, func(a, b lineBreak) int { return cmp.Or(a.depth-b.depth, b.column-a.column) })
		f.plan(edit{best.at, best.at, "\n"})
	}
}
