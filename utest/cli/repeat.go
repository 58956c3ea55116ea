package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/shell"
)

// driverPrefixes begin the names of the environment variables that choose a driver, or change what it does.
var driverPrefixes = []string{
	"LD_LIBRARY_PATH", "LD_PRELOAD", "OCL_ICD_", "OPENCL_", // the loaders
	"POCL_", "OCLGRIND_", "CLVK_",
	"RUSTICL_", "CLOVER_", "MESA_", "GALLIUM_", "GALLIVM_", "LP_", "NIR_", "ZINK_", "IRIS_", "INTEL_DEBUG", "R600_", "PAN_", "FD_MESA_",
	"CL_CONFIG_", "VOLCANO_", "IGC_", "NEOReadDebugKeys", "NEO_", "OverrideDefaultFP64Settings", "ZE_AFFINITY_MASK", // Intel
	"CUDA_",                         // NVIDIA
	"AMD_", "GPU_", "HSA_", "ROCR_", // AMD
}

// notSettings are words in the name of a variable that says where a toolkit is, or that a report must not publish.
var notSettings = []string{"HOME", "ROOT", "TOKEN", "SECRET", "PASSWORD", "KEY", "LICENSE", "CREDENTIALS"}

func isDriverVariable(name string) bool {
	words := strings.Split(name, "_")
	return slices.ContainsFunc(driverPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) &&
		!lo.Some(words, notSettings) && name != "CUDA_PATH" && name != "CUDA_VERSION" &&
		lo.Every(lo.AlphanumericCharset, []rune(strings.Join(words, ""))) // a shell can set no other
}

// driverAssignments returns what a shell command needs before it to have this process's driver.
func driverAssignments(device result.Device) string {
	var text strings.Builder
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, value, _ := strings.Cut(variable, "=")
		replacedByFlag := device.Library != "" && strings.HasPrefix(name, "OCL_ICD")
		if value != "" && isDriverVariable(name) && !replacedByFlag {
			text.WriteString(shell.Assign(name, value))
		}
	}
	return text.String()
}

// expectationWords returns the flags with which a repeat of a result is unexpected.
func expectationWords(cmd *cobra.Command, run result.Run, r result.Result) (words []string) {
	baseline := cmd.Flags().Lookup("baseline")
	switch {
	case baseline == nil:
	case !r.Status.Failed(): // it is the expectation that failed
		if baseline.Changed {
			words = append(words, "--baseline="+baseline.Value.String())
		}
		if (r.Status == result.Skip || len(r.SkippedParts) > 0) && cmd.Flags().Changed("no-skips") {
			words = append(words, "--no-skips")
		}
	case run.Device.Library != "": // without --baseline, --driver turns the bundled baselines off
	case baseline.Changed || run.Baseline != "" && !r.Verdict.Unexpected():
		words = []string{"--baseline", "none"}
	}
	return words
}

// repeatCommand returns a command that runs these words as this run did.
func repeatCommand(cmd *cobra.Command, run result.Run, words ...string) string {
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
	return driverAssignments(run.Device) + shell.Join(words...)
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
