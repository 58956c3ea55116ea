package cli

import (
	"runtime/debug"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/tools/suite"
)

func version() string {
	var text string
	if info, ok := debug.ReadBuildInfo(); ok {
		settings := lo.Associate(info.Settings, func(s debug.BuildSetting) (string, string) { return s.Key, s.Value })
		text = lo.Substring(settings["vcs.revision"], 0, 12) + lo.Ternary(settings["vcs.modified"] == "true", ", modified", "")
	}
	return suite.Release + " (commit " + lo.CoalesceOrEmpty(text, "unknown") + ")"
}
