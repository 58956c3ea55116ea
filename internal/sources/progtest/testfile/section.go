package testfile

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
)

type sectionKind int

const (
	configSection sectionKind = iota
	testSection
	sourceSection
	binarySection
)

var sectionKinds = map[string]sectionKind{
	"config": configSection, "test": testSection, "program source": sourceSection, "program binary": binarySection,
}

// A section is the text under one heading.
type section struct {
	kind sectionKind
	line int // of the heading
	body string
}

func withoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	return line
}

// heading returns the name between the brackets of a line such as "[test]".
func heading(line string) (string, bool) {
	name, opened := strings.CutPrefix(strings.TrimSpace(withoutComment(line)), "[")
	name, closed := strings.CutSuffix(name, "]")
	if !opened || !closed {
		return "", false
	}
	return strings.Join(strings.Fields(strings.ToLower(name)), " "), true
}

// knownHeading returns the kind of section that a line begins.
func knownHeading(line string) (sectionKind, bool) {
	name, _ := heading(line)
	kind, ok := sectionKinds[name]
	return kind, ok
}

// eachSection visits the sections of text, whose first line has this number.
func eachSection(text string, number int, visit func(section) error) error {
	var open *section
	var start, offset int
	flush := func() error {
		if open == nil {
			return nil
		}
		open.body = text[start:offset]
		return visit(*open)
	}
	for line := range strings.Lines(text) {
		if kind, ok := knownHeading(line); ok {
			if err := flush(); err != nil {
				return err
			}
			open, start = &section{kind: kind, line: number}, offset+len(line)
		} else if bare := strings.TrimSpace(withoutComment(line)); open == nil && bare != "" {
			if name, ok := heading(line); ok {
				return errorAt(number, "%s", unknown("section", name, sectionKinds))
			}
			return errorAt(number, "%s stands before any section; begin with [config], or make it a # comment", quote(bare))
		}
		offset += len(line)
		number++
	}
	return flush()
}

// eachEntry visits the entries of a [config] or [test] section.
func (s section) eachEntry(visit func(*entry) error) error {
	var (
		e      entry
		joined strings.Builder
		paused bool // a blank line has followed a backslash
	)
	flush := func() error {
		if e.line == 0 {
			return nil
		}
		whole := e
		whole.text, e, paused = joined.String(), entry{}, false
		joined.Reset()
		if err := whole.cutKey(); err != nil || whole.key == "" {
			return err
		}
		return visit(&whole)
	}
	number := s.line
	for line := range strings.Lines(s.body) {
		number++
		line = withoutComment(strings.TrimSuffix(line, "\n"))
		blank := strings.TrimSpace(line) == ""
		// A list goes on past a blank or comment line, but a stray backslash before one does not swallow the next key.
		if paused && strings.Contains(line, ":") {
			if err := flush(); err != nil {
				return err
			}
		}
		if e.line != 0 {
			e.breaks = append(e.breaks, joined.Len())
		} else if !blank {
			e.line = number
		}
		paused = blank && e.line != 0
		if blank {
			continue
		}
		head, continued := strings.CutSuffix(strings.TrimRightFunc(line, unicode.IsSpace), `\`)
		joined.WriteString(head)
		if !continued {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// cutKey reads up to the colon. It leaves the key empty in an entry that is blank.
func (e *entry) cutKey() error {
	key, _, found := strings.Cut(e.text, ":")
	e.key = strings.ToLower(strings.TrimSpace(key))
	switch name, isHeading := heading(e.text); {
	case isHeading:
		return e.errorf("%s", unknown("section", name, sectionKinds))
	case found && e.key != "":
		e.end = len(key) + 1
	case found || e.key != "":
		return e.errorf(`%s is not "key: value"; add the colon, or a backslash to the line above to continue it`,
			quote(strings.TrimSpace(e.text)))
	}
	return nil
}

var headingLine = regexp.MustCompile(`(?im)^[\pZ\t/*!]*\[[ \t]*(config|test)[ \t]*\][\pZ\t]*(#.*)?$`)

// header returns the text between /*! and !*/ in a program, and the line that it starts on, or 0 if there is none.
func header(source string) (text string, line int, err error) {
	lineAt := func(offset int) int { return 1 + strings.Count(source[:offset], "\n") }
	var from, to int // the header's extent
	for offset := 0; to == 0; {
		length := strings.Index(source[offset:], "/*!")
		if length < 0 {
			break
		}
		start := offset + length + len("/*!")
		comment, _, closed := strings.Cut(source[start:], "*/")
		if !closed {
			break
		}
		// Documentation comments begin with /*! too.
		offset = start + len(comment)
		if body, ok := strings.CutSuffix(comment, "!"); ok {
			text, line, from, to = body, lineAt(start), start, offset
		}
	}
	// A section that is passed over would turn into a pass for tests that never ran.
	for _, outside := range [][2]int{{0, from}, {to, len(source)}} {
		if at := headingLine.FindStringIndex(source[outside[0]:outside[1]]); at != nil {
			return "", 0, errorAt(lineAt(outside[0]+at[0]),
				"this section is outside the header; put every section in one comment, from /*! to !*/, with no */ inside")
		}
	}
	return text, line, nil
}

// cutBinary takes the body of a [program binary] section out of a file that has yet to be decoded, since decoding
// would change it. It leaves as many empty lines in its place.
func cutBinary(data []byte) (rest, binary []byte) {
	start, end := -1, 0
	for line := range bytes.Lines(data) {
		var kind sectionKind
		var isHeading bool
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("[")) {
			kind, isHeading = knownHeading(string(line))
		}
		if isHeading && start >= 0 {
			break
		}
		end += len(line)
		if isHeading && kind == binarySection {
			start = end
		}
	}
	if start < 0 {
		return data, nil
	}
	binary = data[start:end]
	blank := bytes.Repeat([]byte("\n"), bytes.Count(binary, []byte("\n")))
	return bytes.Join([][]byte{data[:start], blank, data[end:]}, nil), binary
}
