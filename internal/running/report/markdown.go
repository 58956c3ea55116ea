package report

import (
	"fmt"
	"regexp"
	"strings"
)

// markup matches what could begin something in Markdown. An underscore does nothing inside a word.
var markup = regexp.MustCompile(`\b_+|[\\\x60*<\[|~$&]`)

// Markdown makes a text plain inside a line of Markdown, or a cell of a table.
func Markdown(text string) string {
	return markup.ReplaceAllStringFunc(OneLine(text), func(s string) string { return strings.Repeat(`\`+s[:1], len(s)) })
}

var linkTarget = strings.NewReplacer("<", "%3C", ">", "%3E", "(", "%28", ")", "%29", `\`, "%5C", "|", "%7C", " ", "%20", "\t", "%09")

// MarkdownLink returns a link that neither its title nor its target can end early.
func MarkdownLink(title, url string) string {
	return fmt.Sprintf("[%s](%s)", strings.ReplaceAll(Markdown(title), "]", `\]`), linkTarget.Replace(OneLine(url)))
}
