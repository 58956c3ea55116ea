package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

//go:embed page
var pageFiles embed.FS

// pageScripts become one script, in this order.
var pageScripts = []string{"dom.js", "data.js", "search.js", "plot.js", "cases.js", "findings.js", "header.js", "views.js"}

func pageFile(name string) string { return string(lo.Must(pageFiles.ReadFile("page/" + name))) }

type pageDevice struct {
	Name       string        `json:"name"`
	Index      int           `json:"index"`
	Properties [][2]string   `json:"properties"`
	Problems   []string      `json:"problems,omitempty"`
	Findings   []pageFinding `json:"findings,omitempty"`
	Plots      []plot        `json:"plots,omitempty"`
}

func pageDeviceOf(run *Run, device int) pageDevice {
	return pageDevice{
		Name: OneLine(run.Device.Name), Index: run.Device.Index, Properties: run.properties(),
		Problems: oneLineEach(run.Shortcomings()), Findings: lo.Map(run.Findings, pageFindingOf), Plots: plots(run, device),
	}
}

func oneLineEach(texts []string) []string {
	return lo.Map(texts, func(text string, _ int) string { return OneLine(text) })
}

type pageFinding struct {
	ID       string          `json:"id"`
	Severity result.Severity `json:"severity"`
	Title    string          `json:"title"`
	Example  string          `json:"example,omitempty"`
	Checks   string          `json:"checks,omitempty"`
	Rule     string          `json:"rule,omitempty"`
	Known    bool            `json:"known,omitempty"`
	SeenOn   []string        `json:"seenOn"`
	Repeat   string          `json:"repeat,omitempty"`
	Cases    []pageShare     `json:"cases"`
}

// pageShare is what a finding explains of one case, which may have other failures too.
type pageShare struct {
	Name    string `json:"name"`
	Parts   string `json:"parts,omitempty"`
	Summary string `json:"summary,omitempty"`
}

func pageFindingOf(f result.Finding, _ int) pageFinding {
	places := lo.GroupBy(f.Places, func(p result.Place) string { return p.Result.Name })
	shareOf := func(name string, _ int) pageShare {
		parts := lo.Map(places[name], func(p result.Place, _ int) string { return p.Failure.Part })
		share := pageShare{Name: OneLine(name), Parts: OneLine(strings.Join(lo.Uniq(lo.Compact(parts)), ", "))}
		if worst, ok := lo.First(places[name]); ok {
			share.Summary = OneLine(lo.Ellipsis(worst.Failure.Brief(), 200))
		}
		return share
	}
	return pageFinding{
		ID: OneLine(f.ID), Severity: f.Severity, Title: OneLine(f.Title), Example: OneLine(lo.Ellipsis(f.Example, 400)),
		Checks: OneLine(f.Checks), Rule: f.Rule, Known: f.Known, SeenOn: oneLineEach(f.SeenOn), Repeat: Visible(f.Repeat),
		Cases: lo.Map(f.Cases, shareOf),
	}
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
	Plots   []string       `json:"plots,omitempty"` // their titles
}

func pageResultOf(r *result.Result, device int) pageResult {
	p := pageResult{
		Device: device, Name: OneLine(r.Name), Class: string(r.Status), Seconds: float32(min(r.Seconds, 1e9)),
		Message: Visible(r.Message), Parts: Visible(strings.Join(r.Parts, ", ")), Reason: Visible(r.Reason),
		Repeat: Visible(r.Repeat), Notes: Visible(joinLines(r.Remarks()...)), Output: Visible(shortOutput(r)),
		Images: lo.Map(r.Images, func(i result.Image, _ int) result.Image { return result.Image{Label: OneLine(i.Label), PNG: i.PNG} }),
		Plots:  lo.Map(r.Accuracy, func(a result.Accuracy, _ int) string { return OneLine(a.Title()) }),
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
		p.Class, p.Word = "flake", lo.Ternary(r.Status.Failed(), "flaky "+string(r.Status), "")
	case r.Status.Failed():
		p.Class, p.Word = "known", "known "+string(r.Status)
	}
	return p
}

// WriteHTML writes one page that needs no other file. The results are JSON inside it, and reach the document only as
// text nodes; its policy lets no other script run, and nothing load.
func WriteHTML(w io.Writer, runs []*Run) error {
	script := strings.Join(lo.Map(pageScripts, func(name string, _ int) string { return pageFile(name) }), "\n")
	digest := sha256.Sum256([]byte(script))
	page := strings.NewReplacer(
		"{{digest}}", base64.StdEncoding.EncodeToString(digest[:]), "{{style}}", pageFile("page.css"), "{{script}}", script,
	).Replace(pageFile("page.html"))
	head, tail, _ := strings.Cut(page, "{{data}}")
	if _, err := io.WriteString(w, head); err != nil {
		return err
	}
	enc := json.NewEncoder(w) // it escapes <, so the data cannot end its element
	if err := enc.Encode(lo.Map(runs, pageDeviceOf)); err != nil {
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
