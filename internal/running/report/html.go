package report

import (
	"crypto/sha256"
	_ "embed" // for the page
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/plot.js
	plotJS string
	//go:embed page/cases.js
	casesJS string
)

type pageDevice struct {
	Name       string      `json:"name"`
	Properties [][2]string `json:"properties"`
	Problems   []string    `json:"problems,omitempty"`
	Plots      []plot      `json:"plots,omitempty"`
}

// pageResult is a result as the page shows it.
type pageResult struct {
	Device  int            `json:"device,omitempty"`
	Name    string         `json:"name"`
	Class   string         `json:"class"`
	Word    string         `json:"word,omitempty"`
	Seconds float32        `json:"seconds,omitempty"`
	Message string         `json:"message,omitempty"`
	Parts   string         `json:"parts,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	Repeat  string         `json:"repeat,omitempty"`
	Notes   string         `json:"notes,omitempty"`
	Output  string         `json:"output,omitempty"`
	Images  []result.Image `json:"images,omitempty"`
}

func pageResultOf(r *result.Result, device int) pageResult {
	p := pageResult{
		Device: device, Name: OneLine(r.Name), Class: string(r.Status), Seconds: float32(min(r.Seconds, 1e9)),
		Message: Visible(r.Message), Parts: Visible(strings.Join(r.Parts, ", ")), Reason: Visible(r.Reason),
		Repeat: Visible(r.Repeat), Notes: Visible(joinLines(r.Remarks()...)), Output: Visible(shortOutput(r)), Images: r.Images,
	}
	if m := r.Benchmark; m != nil && p.Message == "" {
		p.Message = Visible(fmt.Sprintf("%.4g %s", m.Value, m.Unit))
	}
	switch v := r.Judged(); {
	case v == result.VerdictImprovement:
		p.Class, p.Word = "unexpected", "fixed"
	case v.Unexpected():
		p.Class, p.Word = "unexpected", string(r.Status)
	case v == result.VerdictFlake || v == result.VerdictKnownFlake:
		p.Class = "flake"
	case r.Status.Failed():
		p.Class, p.Word = "known", "known "+string(r.Status)
	}
	return p
}

// WriteHTML writes one page that needs no other file. The results are JSON inside it, and reach the document only as
// text nodes; its policy lets no other script run, and nothing load.
func WriteHTML(w io.Writer, runs []*Run) error {
	script := plotJS + casesJS
	digest := sha256.Sum256([]byte(script))
	page := strings.NewReplacer(
		"{{digest}}", base64.StdEncoding.EncodeToString(digest[:]), "{{style}}", pageCSS, "{{script}}", script,
	).Replace(pageHTML)
	head, tail, _ := strings.Cut(page, "{{data}}")
	if _, err := io.WriteString(w, head); err != nil {
		return err
	}
	enc := json.NewEncoder(w) // it escapes <, so the data cannot end its element
	devices := lo.Map(runs, func(run *Run, i int) pageDevice {
		problems := lo.Map(run.Shortcomings(), func(s string, _ int) string { return OneLine(s) })
		return pageDevice{OneLine(run.Device.Name), run.properties(), problems, plots(run, i)}
	})
	if err := enc.Encode(devices); err != nil {
		return err
	}
	for i, run := range runs {
		for _, r := range run.Results {
			if err := enc.Encode(pageResultOf(r, i)); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, tail)
	return err
}
