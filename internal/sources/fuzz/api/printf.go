package api

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/sys"
)

// output is the process's standard output, from the first launch that prints.
type output struct {
	file    *os.File
	restore func() error
	line    *regexp.Regexp // a compiler may print too

	mu        sync.Mutex
	read      int64
	unclaimed map[string]int // the lines that no launch has yet been found to have printed
	undefined int            // how many lines have a value that the model does not know
}

// expectOutput returns the check of a launch that is about to print its hashes. Its work-items print in any order.
func (r *runner) expectOutput(c *call, hashes values, width int) func() {
	if r.output == nil {
		file, err := sys.ScratchFile()
		harness.Must(err)
		restore, err := sys.RedirectStdout(file)
		harness.Must(err)
		r.output = &output{file: file, restore: restore, line: regexp.MustCompile(`<\d+ \d+>\n`), unclaimed: map[string]int{}}
	}
	o := r.output
	return sync.OnceFunc(func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.catchUp()
		for i := range len(hashes.data) / 4 {
			line := fmt.Sprintf("<%d %0*d>\n", i, width, binary.LittleEndian.Uint32(hashes.data[4*i:]))
			switch {
			case !hashes.isDefined(4*i, 4):
				o.undefined++
			case o.unclaimed[line] == 0:
				r.wrong(c, fmt.Sprint("the output of work-item ", i), "no such line", fmt.Sprintf("%q", line))
				return
			default:
				o.unclaimed[line]--
			}
		}
	})
}

func (o *output) catchUp() {
	sys.FlushStdio()
	const rest = 1 << 40
	text, _ := io.ReadAll(io.NewSectionReader(o.file, o.read, rest)) // what cannot be read shows as missing
	end := 0
	for _, at := range o.line.FindAllIndex(text, -1) {
		o.unclaimed[string(text[at[0]:at[1]])]++
		end = at[1]
	}
	o.read += int64(end)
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
	extra := -o.undefined
	for _, count := range o.unclaimed {
		extra += count
	}
	if extra != 0 {
		r.wrong(r.now, "the lines that were printed", fmt.Sprintf("%+d", extra), "one for each work-item")
	}
}

func (o *output) close(c *harness.Case) {
	if o != nil {
		c.ReportCleanupError(o.restore())
		o.file.Close()
	}
}
