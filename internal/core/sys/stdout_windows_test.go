package sys

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/samber/lo"
)

func TestEachCLibraryIsRedirectedAndNoneClosesOurOutput(t *testing.T) {
	// The second is loaded while the output is redirected, as by a driver's compiler.
	for _, name := range []string{"msvcrt.dll", "ucrtbase.dll", "msvcrt.dll"} {
		file := lo.Must(os.Create(filepath.Join(t.TempDir(), "output")))
		restore := lo.Must(RedirectStdout(file))
		function[func(descriptor int32, text string, length uint32) int32](lo.Must(OpenLibrary(name)), "_write")(1, "printed", 7)
		lo.Must0(restore())
		lo.Must0(file.Close())
		if got := string(lo.Must(os.ReadFile(file.Name()))); got != "printed" {
			t.Errorf("%s: the file has %q", name, got)
		}
		if _, err := fmt.Println("restored"); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
