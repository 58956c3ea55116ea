package api

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/sys"
)

// output is the process's standard output, from the first launch that prints.
type output struct {
	file    *os.File
	restore func() error

	mu   sync.Mutex
	read int64
	printed
}

// printed is what no launch has yet been found to have printed. Work-items may mix their output at any byte, so a line
// that is not there whole is missing only if its bytes are.
type printed struct {
	lines     map[string]int
	bytes     [256]int
	rest      []byte // after the last whole line
	undefined int    // how many lines have a value that the model does not know
	broken    int    // how many lines have begun, and not come whole
}

// linePattern tells a kernel's lines from what a compiler may print.
var linePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<\d+ \d+>\n`) })

func (p *printed) add(text []byte) {
	for _, b := range text {
		p.bytes[b]++
	}
	p.broken += bytes.Count(text, []byte("<"))
	p.rest = append(p.rest, text...)
	end := 0
	for _, at := range linePattern().FindAllIndex(p.rest, -1) {
		p.lines[string(p.rest[at[0]:at[1]])]++
		p.broken--
		end = at[1]
	}
	p.rest = p.rest[end:]
}

// claim takes away the lines of a launch, of which an undefined one is empty. It returns the index of one that is
// missing, or -1.
func (p *printed) claim(lines []string) (missing int) {
	missing = -1
	for i, line := range lines {
		switch {
		case line == "":
			p.undefined++
		case p.lines[line] > 0:
			p.lines[line]--
		case missing < 0:
			missing = i
		}
		for _, b := range []byte(line) {
			p.bytes[b]--
		}
	}
	if p.broken == 0 {
		return missing // nothing has been mixed
	}
	if slices.Min(p.bytes[:]) >= 0 {
		return -1
	}
	return max(0, missing) // an earlier launch's lack may show only now
}

// extraLines returns how many more were printed than have been claimed.
func (p *printed) extraLines() int {
	if lo.Sum(lo.Values(p.lines)) == p.undefined {
		return 0
	}
	return p.bytes['<'] - p.undefined
}

// expectOutput returns the check of a launch that is about to print its hashes.
func (r *runner) expectOutput(c *call, hashes values, width int) func() {
	if r.output == nil {
		file, err := sys.ScratchFile()
		harness.Must(err)
		restore, err := sys.RedirectStdout(file)
		harness.Must(err)
		r.output = &output{file: file, restore: restore, printed: printed{lines: map[string]int{}}}
	}
	o := r.output
	return sync.OnceFunc(func() {
		lines := make([]string, len(hashes.data)/4)
		for i := range lines {
			if hashes.isDefined(4*i, 4) {
				lines[i] = fmt.Sprintf("<%d %0*d>\n", i, width, binary.LittleEndian.Uint32(hashes.data[4*i:]))
			}
		}
		o.mu.Lock()
		defer o.mu.Unlock()
		o.catchUp()
		if i := o.claim(lines); i >= 0 {
			r.wrong(c, fmt.Sprint("the output of work-item ", i), "no such line", fmt.Sprintf("%q", lines[i]))
		}
	})
}

func (o *output) catchUp() {
	sys.FlushStdio()
	const rest = 1 << 40
	text, _ := io.ReadAll(io.NewSectionReader(o.file, o.read, rest)) // what cannot be read shows as missing
	o.read += int64(len(text))
	o.add(text)
}

// checkOutputEnds checks that nothing more was printed than the launches should.
func (r *runner) checkOutputEnds() {
	o := r.output
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.catchUp()
	if extra := o.extraLines(); extra != 0 {
		r.wrong(r.now, "the lines that were printed", fmt.Sprintf("%+d", extra), "one for each work-item")
	}
}

func (o *output) close(c *harness.Case) {
	if o != nil {
		c.ReportCleanupError(o.restore())
		o.file.Close()
	}
}
