package offline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/utest/cl"
)

// latestSPIRV is the latest that OpenCL 3.1 requires, and that the oldest tools can write.
var latestSPIRV = cl.MakeVersion(1, 4)

// Target returns the version of SPIR-V to aim at.
func Target(caps *cl.Caps) (cl.Version, bool) {
	usable := lo.Filter(caps.SPIRV, func(v cl.Version, _ int) bool { return v <= latestSPIRV })
	return lo.Max(usable), len(usable) > 0
}

// clangArguments has clang believe what the device's own compiler would. It does not optimise, since the translator
// refuses much of what the optimiser makes, and since that is the driver's work.
func clangArguments(unit Unit, caps *cl.Caps) []string {
	available := lo.Map(slices.Concat(caps.Extensions, caps.Features), func(name string, _ int) string { return ",+" + name })
	arguments := []string{
		"-x", "cl", "-c", "-emit-llvm", "-O0", "-Xclang", "-disable-O0-optnone", "-fno-crash-diagnostics",
		"-target", lo.Ternary(caps.AddressBits == 32, "spir", "spir64"),
		"-Xclang", "-cl-ext=-all" + strings.Join(available, ""),
		fmt.Sprintf("-D__OPENCL_VERSION__=%d%d0", caps.Version.Major(), caps.Version.Minor()),
		"-cl-std=" + language(unit.Options, caps),
	}
	if caps.Embedded {
		arguments = append(arguments, "-D__EMBEDDED_PROFILE__=1")
	}
	// Only the whole header declares Intel's functions, and it takes several times as long to read.
	if strings.Contains(unit.Text, "intel_sub_group") {
		arguments = append(arguments, "-cl-no-stdinc", "-Xclang", "-finclude-default-header")
		for _, name := range caps.Extensions {
			if strings.HasPrefix(name, "cl_intel_subgroups_") {
				arguments = append(arguments, "-D"+name)
			}
		}
	}
	return slices.Concat(arguments, frontEndOptions(unit.Options), []string{"-o", "-", "-"})
}

// language returns the value of clang's -cl-std. One that clang does not know is left for it to refuse.
func language(options string, caps *cl.Caps) string {
	name, given := clstd.Name(options)
	switch {
	case !given:
		return "CL" + min(caps.CVersion, cl.MakeVersion(1, 2)).String()
	case name == "CL3.1": // which is later than clang
		return "CL3.0"
	}
	return name
}

// frontEndOptions returns the other standard options that clang must see. No other word reaches its command line, since
// a test file's options could otherwise have it write a file or load a library. The driver gets them all.
func frontEndOptions(options string) (kept []string) {
	word := regexp.MustCompile(`("[^"]*"|\S)+`)
	standard := regexp.MustCompile(`^-([DI].+|w|Werror|cl-(single-precision-constant|denorms-are-zero|` +
		`fp32-correctly-rounded-divide-sqrt|mad-enable|no-signed-zeros|unsafe-math-optimizations|finite-math-only|` +
		`fast-relaxed-math|uniform-work-group-size|kernel-arg-info))$`)
	words := word.FindAllString(options, -1)
	for i := 0; i < len(words); i++ {
		option := words[i]
		if (option == "-D" || option == "-I") && i+1 < len(words) {
			i++
			option += words[i]
		}
		if strings.HasPrefix(option, "-I") {
			option = strings.ReplaceAll(option, `"`, "")
		} else if strings.HasPrefix(option, "-D") {
			option = strings.NewReplacer(`\"`, `"`, `"`, "").Replace(option)
		}
		if standard.MatchString(option) {
			kept = append(kept, option)
		}
	}
	return kept
}

func translatorArguments(version cl.Version, caps *cl.Caps) []string {
	allowed := lo.FilterMap(caps.Extensions, func(name string, _ int) (string, bool) {
		extension := clext.SPIRVExtensions[name]
		return ",+" + extension.Name, extension.Offline
	})
	return []string{"--spirv-max-version=" + version.String(), "--spirv-ext=-all" + strings.Join(allowed, ""), "-o", "-", "-"}
}
