package utest

import (
	"io"
	"os"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// CapturePrintf calls launch, waits for the queue and returns what the process wrote to its standard output
// meanwhile: the text of the kernels' printf calls. Work-items print in any order. Build the kernel beforehand, since
// a compiler may print too.
func CapturePrintf(t *T, launch func()) string {
	return t.harness().Capture(func() string { return capturePrintf(t, launch) })
}

func capturePrintf(t *T, launch func()) string {
	file := Must(sys.ScratchFile())
	defer file.Close()

	Finish(t)
	printInto(t, file, launch)
	Must(file.Seek(0, io.SeekStart))
	text := Must(io.ReadAll(file))
	t.harness().InjectFault(layoutOf[byte](), text, nil, nil)
	return string(text)
}

func printInto(t *T, file *os.File, launch func()) {
	restore := Must(sys.RedirectStdout(file))
	defer func() { t.harness().ReportCleanupError(restore()) }()
	launch()
	Finish(t)
}
