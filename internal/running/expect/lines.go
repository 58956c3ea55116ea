package expect

import (
	"fmt"
	"strings"
)

// eachLine calls parse with each trimmed line, and puts the file and the line in front of its error.
func eachLine(file, text string, parse func(number int, line string) error) error {
	if strings.HasPrefix(text, "PK\x03\x04") || strings.Contains(text, "\x00") {
		return fmt.Errorf("%s: not a text file; save a spreadsheet as CSV", file)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if len(line) > MaxLine {
			return fmt.Errorf("%s:%d: the line is longer than the limit of %d bytes", file, number, MaxLine)
		}
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		// Excel reads and writes this line to name its separator.
		if number == 1 && len(line) <= len("sep=;") && strings.HasPrefix(strings.ToLower(line), "sep=") {
			continue
		}
		if err := parse(number, line); err != nil {
			return fmt.Errorf("%s:%d: %w", file, number, err)
		}
	}
	return nil
}

// padding is what a spreadsheet leaves of empty cells.
const padding = ",;\t "

func isBlank(line string) bool { return strings.Trim(line, padding+`"`) == "" }

// firstCell undoes what a spreadsheet does to a line that it holds in one cell: quotes, and empty cells after it.
func firstCell(line string) string {
	for {
		line = strings.TrimRight(line, padding)
		rest, ok := strings.CutSuffix(line, `""`)
		if !ok || rest == strings.TrimRight(rest, padding) {
			break
		}
		line = rest
	}
	if len(line) >= 2 && line[0] == '"' && line[len(line)-1] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(line[1:len(line)-1], `""`, `"`))
	}
	return line
}

func commentOf(line string) (string, bool) {
	if !strings.HasPrefix(strings.TrimPrefix(line, `"`), "#") {
		return "", false
	}
	return strings.TrimLeft(strings.TrimPrefix(firstCell(line), `"`), "# \t"), true
}
