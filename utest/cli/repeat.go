package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/shell"
)

// driverVariables decide which devices there are, and so what an index means.
var driverVariables = []string{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_LAYERS", "RUSTICL_ENABLE", "POCL_DEVICES"}

// repeatCommand returns a command that runs these words as this run did.
func repeatCommand(cmd *cobra.Command, run result.Run, words ...string) string {
	var prefix strings.Builder
	for _, name := range driverVariables {
		if value := os.Getenv(name); value != "" && (run.Device.Library == "" || !strings.HasPrefix(name, "OCL_ICD")) {
			prefix.WriteString(name + "=" + shell.Quote(value) + " ")
		}
	}
	words = slices.Concat(invocation(), words, []string{"--seed", fmt.Sprint(run.Seed), "--device", fmt.Sprint(run.Device.Index)})
	if run.Device.Library != "" {
		words = append(words, "--driver", run.Device.Library)
	}
	for _, flag := range given(cmd.Flags(), affectsResult) {
		if value := flag.Value.String(); value == flag.NoOptDefVal && value != "" {
			words = append(words, "--"+flag.Name)
		} else {
			words = append(words, "--"+flag.Name+"="+value)
		}
	}
	return prefix.String() + shell.Join(words...)
}

// selectorWords selects a name that the command line could take for something else.
func selectorWords(cmd *cobra.Command, name string) []string {
	if strings.HasPrefix(name, "-") || slices.ContainsFunc(cmd.Root().Commands(), func(c *cobra.Command) bool { return c.Name() == name }) {
		return []string{"--casename=" + name}
	}
	return []string{name}
}

// invocation returns the words that start this program.
func invocation() []string {
	self := os.Args[0]
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(self, "/go-build") && !strings.HasSuffix(self, ".test") {
		return []string{"go", "run", info.Path} // the binary will be gone
	}
	if onPath, err := exec.LookPath(filepath.Base(self)); err == nil && onPath == self {
		self = filepath.Base(self)
	}
	return []string{self}
}
