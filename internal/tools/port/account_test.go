package port_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/tools/port"
	"github.com/oclutest/oclutest/internal/tools/port/clang"
	"github.com/oclutest/oclutest/internal/tools/port/translate"
)

// In these pieces of C++, each # becomes a number that no other line has, by which the line is found again in the Go.
var (
	statementShapes = []string{
		"sum += #;", "OCL_ASSERT(sum != #);", "printf(\"#\\n\");", "int dead# = #;", "srand(#);", "free(malloc(#));", "(void)#;",
		"waste = #;", "getenv(\"#\");", "[] { return #; }();", "if (0)\nsum += #;", "if (1)\nsum += #;\nelse\nsum -= #;",
		"if (sum == #) {\nreturn;\nsum += #;\n}", "while (sum == #) {\nbreak;\nsum += #;\n}", "@if 0\nsum += #;\n@else\nsum -= #;\n@endif",
		"switch (sum) {\ncase #:\nsum += #;\nbreak;\nsum -= #;\n}", "// sum += #;", "try {\nsum += #;\n} catch (...) {\nsum -= #;\n}",
		"if (!cl_check_double()) {\nprintf(\"#\");\nreturn;\n}", "OCL_UNMAP_BUFFER(# % 1);", "do {\nsum += #;\nsrand(#);\n} while (0);",
	}
	// Each function has its body in the place of BODY. The case calls it with what follows the bar.
	functionShapes = []string{
		"static void NAME() BODY|NAME();", "static void NAME() BODY|", "static void NAME() BODY|[] { NAME(); }();",
		"static void NAME() BODY|if (0) NAME();", "static void NAME(int, ...) BODY|NAME(1);", "static void NAME(int, ...) BODY|",
		"template <class T> void NAME() BODY|", "template <class T> void NAME() BODY|NAME<int>(); NAME<char>(); NAME<float>();",
		"struct NAME { void run() BODY };|", "template <class T> struct NAME { void run() BODY };|NAME<int> of_NAME;",
		"struct NAME { ~NAME() BODY };|", "static void NAME() BODY|atexit(NAME);",
	}
)

func numberedSource(seed uint64) (source string, numbers map[int]int) {
	random := rand.New(rand.NewPCG(seed, 0))
	var text, calls strings.Builder
	text.WriteString("@include \"utest_helper.hpp\"\nstatic int sum;\n")
	for i, shape := range slices.Repeat(functionShapes, 3) {
		body := "{\nint waste;\n"
		for range 6 {
			body += statementShapes[random.IntN(len(statementShapes))] + "\n"
		}
		definition, call, _ := strings.Cut(strings.NewReplacer("NAME", fmt.Sprint("f", i), "BODY", body+"}").Replace(shape), "|")
		text.WriteString(definition + "\n")
		calls.WriteString(call + "\n")
	}
	text.WriteString("static void numbered() {\n" + calls.String() + "OCL_ASSERT(sum);\n}\nMAKE_UTEST_FROM_FUNCTION(numbered)\n")
	lines := strings.Split(text.String(), "\n")
	numbers = map[int]int{}
	for i, line := range lines {
		if strings.Contains(line, "#") {
			numbers[i+1] = 700001 + i
		}
		lines[i] = strings.NewReplacer("#", fmt.Sprint(numbers[i+1]), "@", "#").Replace(line)
	}
	return strings.Join(lines, "\n"), numbers
}

// split returns the code of a Go file and its comments.
func split(text string) (code, comments string) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, scanner.ScanComments)
	parts := map[bool][]string{}
	for _, kind, literal := tokens.Scan(); kind != token.EOF; _, kind, literal = tokens.Scan() {
		parts[kind == token.COMMENT] = append(parts[kind == token.COMMENT], literal)
	}
	return strings.Join(parts[false], " "), strings.Join(parts[true], "\n")
}

// unaccounted returns the lines that are neither translated, nor named in a note, nor kept as a comment under a line
// that the report names.
func unaccounted(goText string, o port.Outcome, numbers map[int]int) (lost []int) {
	code, comments := split(goText)
	isNoted := func(line int) bool {
		return slices.ContainsFunc(o.Notes, func(n translate.Note) bool {
			return !strings.HasPrefix(n.Text, "translated") && slices.ContainsFunc(n.Lines, func(r clang.Lines) bool { return r.Holds(line) })
		})
	}
	for line, number := range numbers {
		noted := isNoted(line)
		before, _, quoted := strings.Cut(comments, fmt.Sprint(number))
		if quoted && strings.Contains(before, "// numbered.cpp:") {
			place, _, _ := strings.Cut(before[strings.LastIndex(before, "// numbered.cpp:")+len("// "):], "\n")
			first, _ := strconv.Atoi(strings.TrimPrefix(place, "numbered.cpp:"))
			noted = noted || isNoted(first) || slices.ContainsFunc(o.Details, func(detail string) bool { return strings.HasPrefix(detail, place+":") })
		}
		if !noted && !strings.Contains(code, fmt.Sprint(number)) {
			lost = append(lost, line)
		}
	}
	slices.Sort(lost)
	return lost
}

func TestEveryFunctionAndStatementIsTranslatedOrReported(t *testing.T) {
	source, numbers := numberedSource(*seed)
	file := filepath.Join(t.TempDir(), "numbered.cpp")
	write(t, file, source)
	dir, outcomes := portInto(t, file)
	o := outcomes["numbered.cpp"]
	if o.Status != port.NeedsWork {
		t.Fatalf("%v:\n%s", o.Status, strings.Join(o.Details, "\n"))
	}
	goText := read(t, filepath.Join(dir, "numbered.go"))
	for _, line := range unaccounted(goText, o, numbers) {
		t.Errorf("line %d has vanished: %s", line, strings.Split(source, "\n")[line-1])
	}

	// The report must not pass this test by naming every line.
	code, _ := split(goText)
	for _, note := range o.Notes {
		for line, number := range numbers {
			isNamed := slices.ContainsFunc(note.Lines, func(r clang.Lines) bool { return r.Holds(line) })
			if isNamed && strings.HasPrefix(note.Text, "left out") && strings.Contains(code, fmt.Sprint(number)) {
				t.Errorf("line %d is translated, and yet %s", line, note.Text)
			}
		}
	}
	o.Notes = nil
	if len(unaccounted(goText, o, numbers)) == 0 {
		t.Error("nothing is missed in a report without its notes")
	}
}
