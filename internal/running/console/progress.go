package console

import (
	"fmt"
	"strings"
	"time"
)

// A progress is the bar on the last line of a terminal.
type progress struct {
	done, total  int
	start, drawn time.Time
	visible      bool
}

const (
	eraseLine      = "\r\x1b[K"
	redrawInterval = 50 * time.Millisecond
)

// draw returns the text that brings the bar up to date, or "" if it has just been drawn.
func (p *progress) draw(now time.Time) string {
	if p.visible && now.Sub(p.drawn) < redrawInterval {
		return ""
	}
	p.visible, p.drawn = true, now
	const width = 30
	filled := width * min(p.done, p.total) / p.total
	bar := strings.Repeat("#", filled) + strings.Repeat(" ", width-filled)
	return fmt.Sprintf("%s[%s] %d/%d  %v", eraseLine, bar, p.done, p.total, now.Sub(p.start).Truncate(time.Second))
}

// erase returns the text that makes room for a line.
func (p *progress) erase() string {
	p.visible = false
	return eraseLine
}
