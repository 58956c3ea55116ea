// Package spvasm assembles the modules in kernels/spirv, so that a run needs no tool. Their syntax is that of spirv-as, with
// one instruction to a line, and only the names in grammar.txt.
package spvasm

import (
	_ "embed" // for the grammar
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

//go:embed grammar.txt
var grammarText string

// A name is an instruction or an enumerant.
type name struct {
	value uint32
	typed bool // the instruction's first operand is the type of its result, and comes before that
}

var grammar = sync.OnceValue(func() map[string]name {
	names := map[string]name{}
	for line := range strings.Lines(grammarText) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			value, err := strconv.ParseUint(fields[1], 10, 32)
			if err != nil {
				panic(err)
			}
			names[fields[0]] = name{uint32(value), len(fields) > 2}
		}
	}
	return names
})

// tokens splits a line into strings and words, up to its comment.
func tokens(line string) []string {
	var found []string
	for _, token := range tokenForm().FindAllString(line, -1) {
		if token[0] != ';' {
			found = append(found, token)
		}
	}
	return found
}

var (
	tokenForm   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|;.*|[^\s;]+`) })
	versionForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^; Version: 1\.(\d)\s*$`) })
)

// minorVersion is that of the first line "; Version: 1.N", or else 0.
func minorVersion(text string) uint32 {
	if match := versionForm().FindStringSubmatch(text); match != nil {
		return uint32(match[1][0] - '0')
	}
	return 0
}

// An instruction is a line's tokens. result is "" if it has none.
type instruction struct {
	result, op string
	operands   []string
}

func parse(line string) (in instruction, ok bool) {
	words := tokens(line)
	if len(words) > 2 && words[1] == "=" {
		in.result, words = words[0], words[2:]
	}
	if len(words) == 0 {
		return in, false
	}
	in.op, in.operands = words[0], words[1:]
	return in, true
}

type assembler struct {
	words   []uint32
	ids     map[string]uint32
	defined map[string]instruction
}

// Assemble returns the module that a text stands for. An error quotes its line, since a text is made of several files.
func Assemble(text string) ([]byte, error) {
	const magic, boundAt = 0x07230203, 3
	a := assembler{words: []uint32{magic, 1<<16 | minorVersion(text)<<8, 0, 0, 0}, ids: map[string]uint32{}, defined: map[string]instruction{}}
	for line := range strings.Lines(text) {
		if in, ok := parse(line); ok {
			if err := a.add(in); err != nil {
				return nil, fmt.Errorf("SPIR-V %q: %w", strings.TrimSpace(line), err)
			}
		}
	}
	for id := range a.ids {
		if _, ok := a.defined[id]; !ok {
			return nil, fmt.Errorf("SPIR-V: %s is never defined", id)
		}
	}
	a.words[boundAt] = uint32(len(a.ids) + 1)
	return binary.Append(nil, binary.LittleEndian, a.words)
}

func (a *assembler) add(in instruction) error {
	op, known := grammar()[in.op]
	_, again := a.defined[in.result]
	operands := in.operands
	switch {
	case !known || !strings.HasPrefix(in.op, "Op"):
		return fmt.Errorf("the instruction %s is unknown", in.op)
	case again:
		return fmt.Errorf("%s is defined twice", in.result)
	case op.typed && (in.result == "" || len(operands) == 0):
		return errors.New("want a result and its type")
	case op.typed:
		operands = append([]string{operands[0], in.result}, operands[1:]...)
	case in.result != "":
		operands = append([]string{in.result}, operands...)
	}
	if in.result != "" {
		a.defined[in.result] = in
	}
	start := len(a.words)
	a.words = append(a.words, 0)
	for _, operand := range operands {
		if err := a.addOperand(in, operand); err != nil {
			return err
		}
	}
	length := len(a.words) - start
	if length > math.MaxUint16 {
		return errors.New("the instruction is too long")
	}
	a.words[start] = uint32(length)<<16 | op.value
	return nil
}

func (a *assembler) addOperand(in instruction, token string) error {
	enumerant, known := grammar()[token]
	switch first := token[0]; {
	case first == '%':
		if a.ids[token] == 0 {
			a.ids[token] = uint32(len(a.ids) + 1)
		}
		a.words = append(a.words, a.ids[token])
	case first == '"':
		if len(token) < 2 || !strings.HasSuffix(token, `"`) {
			return errors.New("the string has no end")
		}
		text := token[1:len(token)-1] + "\x00\x00\x00\x00"
		for ; len(text) >= 4; text = text[4:] {
			a.words = append(a.words, binary.LittleEndian.Uint32([]byte(text[:4])))
		}
	case first >= '0' && first <= '9' && !known: // 2D is a name
		return a.addNumber(in, token)
	default:
		if !known && in.op == "OpSpecConstantOp" {
			enumerant, known = grammar()["Op"+token]
		}
		if !known {
			return fmt.Errorf("the name %s is unknown", token)
		}
		a.words = append(a.words, enumerant.value)
	}
	return nil
}

// addNumber takes a constant's form from its type. Any other number is one word.
func (a *assembler) addNumber(in instruction, token string) error {
	typ := "OpTypeInt 32"
	if in.op == "OpConstant" || in.op == "OpSpecConstant" {
		definition := a.defined[in.operands[0]]
		typ = strings.Join(append([]string{definition.op}, definition.operands...), " ")
	}
	var width int
	if typ == "OpTypeFloat 32" {
		x, err := strconv.ParseFloat(token, 32)
		a.words = append(a.words, math.Float32bits(float32(x)))
		return err
	}
	if _, err := fmt.Sscanf(typ, "OpTypeInt %d", &width); err != nil {
		return errors.New("a constant must be an integer, or a float of 32 bits")
	}
	n, err := strconv.ParseUint(token, 0, width)
	a.words = append(a.words, uint32(n))
	if width > 32 {
		a.words = append(a.words, uint32(n>>32))
	}
	return err
}
