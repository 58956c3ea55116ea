package cli

import (
	"runtime/debug"

	"github.com/samber/lo"
)

// release is the version of oclutest. CMakeLists.txt reads it here.
const release = "0.1.0"

func version() string {
	var text string
	if info, ok := debug.ReadBuildInfo(); ok {
		settings := lo.Associate(info.Settings, func(s debug.BuildSetting) (string, string) { return s.Key, s.Value })
		text = lo.Substring(settings["vcs.revision"], 0, 12) + lo.Ternary(settings["vcs.modified"] == "true", ", modified", "")
	}
	return release + " (commit " + lo.CoalesceOrEmpty(text, "unknown") + ")"
}
