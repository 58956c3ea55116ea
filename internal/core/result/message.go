package result

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"
)

// message words the failures of a case. This file is the only place that does.
func message(failures []Failure, omitted int) string {
	const most = 24
	var lines []string
	shown := map[string]bool{}
	for _, f := range failures[:min(most, len(failures))] {
		headline, details := f.describe()
		// The widths of a function mostly go wrong at the same input.
		if f.Function != "" && shown[details] {
			headline, details = strings.TrimSuffix(headline, ":"), ", with the same values as above"
		}
		shown[details] = true
		if f.Part != "" {
			headline = "[" + f.Part + "] " + headline
		}
		lines = append(lines, headline+details+f.footnotes())
	}
	if hidden := omitted + len(failures) - len(lines); hidden > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", hidden))
	}
	return strings.Join(lines, "\n")
}

// String returns the failure's message, without its part.
func (f Failure) String() string {
	headline, details := f.describe()
	return headline + details + f.footnotes()
}

// describe returns the first line, and the lines that show the values.
func (f Failure) describe() (headline, details string) {
	if f.At != "" {
		headline = f.At + ": "
	}
	if f.Text != "" {
		return headline + f.Text + f.circumstances(), ""
	}
	if f.What != "" {
		headline += f.What + ": "
	}
	switch {
	case f.Total > 0:
		return headline + f.counts(), f.values()
	case f.Call != "" && f.Want == Success:
		return headline + f.Call + ": " + f.Got, ""
	case f.Call != "" && f.Got != Success:
		return headline + fmt.Sprintf("got %s: %s, want %s", f.Call, f.Got, f.Want), ""
	}
	return headline + fmt.Sprintf("got %s, want %s", f.Got, f.Want), ""
}

// circumstances says where a crash or a hang was.
func (f Failure) circumstances() (text string) {
	if f.Kind != Crashed && f.Kind != Hung {
		return ""
	}
	switch f.During {
	case Building:
		text = "\n  in a build"
	case Launching:
		text = "\n  while a kernel was in flight"
	}
	switch {
	case f.Call != "" && text != "":
		text += ", in " + f.Call
	case f.Call != "":
		text = "\n  in " + f.Call
	}
	if f.Library != "" {
		text += fmt.Sprintf("\n  at %s(%s)", f.Library, f.Offset)
	}
	return text
}

func (f Failure) counts() string {
	which := "the first"
	if f.Worst {
		which = "the worst"
	}
	if f.Place != "" {
		which += " is " + f.Place
	}
	return fmt.Sprintf("%d of %d values are wrong; %s:", f.Wrong, f.Total, which)
}

func (f Failure) values() string {
	want := f.Want
	if f.Error > 0 {
		want += strings.TrimSpace(fmt.Sprintf(", off by %.3g %s", f.Error, f.Unit))
	}
	rows := append(slices.Clone(f.Inputs), Input{"got", f.Got}, Input{"want", want})
	width := 5
	for _, row := range rows {
		width = max(width, len(row.Name))
	}
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "\n  %-*s %s", width, row.Name, row.Value)
	}
	return text.String()
}

func (f Failure) footnotes() (text string) {
	if f.Arguments != "" {
		text += fmt.Sprintf("\n  the call: %s(%s)", f.Call, f.Arguments)
	}
	// A few wrong values may equal the poison by chance.
	if 2*f.Unwritten > f.Wrong {
		text += fmt.Sprintf("\n  %d of them still hold the poison, so they were never written", f.Unwritten)
	}
	const most = 8
	if len(f.Also) > 0 {
		text += "\n  also wrong: " + strings.Join(f.Also[:min(most, len(f.Also))], "; ")
	}
	if len(f.Also) > most {
		text += fmt.Sprintf("; and %d more", len(f.Also)-most)
	}
	if f.Log != "" {
		text += "\n" + f.Log
	}
	return text
}

// twoSpellings matches a value in hexadecimal and in decimal, in either order.
var twoSpellings = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?0x\S+p\S+ \((\S+)\)|(\d) \(0x[0-9a-f]+\)`) })

// Brief returns the failure in one line, without its part and its place in the case's code.
func (f Failure) Brief() string {
	f.At = ""
	headline, _ := f.describe()
	if f.Text == "" && f.Total > 0 {
		inputs := lo.Map(f.Inputs, func(in Input, _ int) string { return in.Value })
		headline = f.What
		if len(inputs) > 0 {
			headline += " of " + strings.Join(inputs, ", ")
		}
		got := "gives " + f.Got
		if f.Unwritten == f.Wrong {
			got = "is never written"
		}
		headline += fmt.Sprintf(" %s, want %s", got, f.Want)
		if !f.nearlyRight() {
			headline = twoSpellings().ReplaceAllString(headline, "$1$2")
		}
	}
	return strings.Join(strings.Fields(headline), " ")
}

// nearlyRight reports whether got and want may look the same in decimal.
func (f Failure) nearlyRight() bool { return f.Unit == "ulp" && f.Error > 0 && f.Error < 100 }
