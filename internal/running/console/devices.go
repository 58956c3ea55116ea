package console

import (
	"fmt"
	"io"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
)

// Devices ends a command that had several devices, with a line for each.
func Devices(out io.Writer, turns []result.Turn) error {
	text := "devices:\n"
	for _, turn := range turns {
		s := turn.Summary
		outcome := fmt.Sprintf("%d unexpected of %d", s.Unexpected, s.Total())
		if s.Unfinished {
			outcome += ", unfinished"
		}
		text += fmt.Sprintf("  %d: %s: %s\n", turn.Device.Index, report.OneLine(turn.Device.String()), outcome)
	}
	_, err := io.WriteString(out, text)
	return err
}
