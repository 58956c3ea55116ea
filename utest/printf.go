package utest

import (
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// CapturePrintf calls launch, waits for the queue and returns what the process wrote to its standard output
// meanwhile: the text of the kernels' printf calls. Work-items print in any order. Build the kernel beforehand, since
// a compiler may print too.
func CapturePrintf(t *T, launch func()) string {
	file := Must(os.CreateTemp("", "oclutest-printf-"))
	defer file.Close()
	Call(t, os.Remove(file.Name()))

	Finish(t)
	withStdout(t, file, func() {
		launch()
		Finish(t)
	})
	Must(file.Seek(0, io.SeekStart))
	text := Must(io.ReadAll(file))
	t.state().Tamper(0, layoutOf[byte](), text, nil)
	return string(text)
}

// withStdout points the descriptor, which is all that a driver knows of standard output, at a file while f runs.
func withStdout(t *T, file *os.File, f func()) {
	icd.FlushStdio()
	saved := Must(unix.Dup(unix.Stdout))
	defer unix.Close(saved)
	Call(t, unix.Dup2(int(file.Fd()), unix.Stdout))
	defer func() {
		icd.FlushStdio()
		t.state().Tidy(unix.Dup2(saved, unix.Stdout))
	}()
	f()
}
