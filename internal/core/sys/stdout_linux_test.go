package sys

import (
	"sync"
	"testing"

	"github.com/samber/lo"
	"golang.org/x/sys/unix"
)

func TestThreadsThatPrintAtOnceLoseNothing(t *testing.T) {
	const threads, lines, line = 8, 20000, "a line\n"
	file := lo.Must(ScratchFile())
	defer file.Close()
	restore := lo.Must(RedirectStdout(file))
	var printers sync.WaitGroup
	for range threads {
		printers.Go(func() {
			for range lines {
				lo.Must(unix.Write(unix.Stdout, []byte(line)))
			}
		})
	}
	printers.Wait()
	lo.Must0(restore())
	if got, want := lo.Must(file.Stat()).Size(), int64(threads*lines*len(line)); got != want {
		t.Errorf("the file has %d bytes, want %d", got, want)
	}
}
