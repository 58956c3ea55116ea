package legacy

import (
	"regexp"
	"strings"

	"github.com/oclutest/oclutest/utest"
)

// Prints is the check of a test whose only result is what its kernel prints. The output of launch must consist of the
// kernel's formats, with any text in the place of each conversion, and may be empty only if a format is.
func Prints(t *utest.T, launch func(), formats ...string) {
	output := utest.CapturePrintf(t, launch)
	utest.Assertf(t, consistsOf(output, formats), "the kernel printed %q, which its formats %q cannot give", output, formats)
}

func consistsOf(output string, formats []string) bool {
	conversion := regexp.MustCompile(`%[^%diouxXfFeEgGaAcsp]*.`)
	var choices []string
	for _, format := range formats {
		var pattern strings.Builder
		conversions := conversion.FindAllString(format, -1)
		for i, text := range conversion.Split(format, -1) {
			pattern.WriteString(regexp.QuoteMeta(strings.ToValidUTF8(text, "\ufffd")))
			switch {
			case i == len(conversions):
			case conversions[i] == "%%":
				pattern.WriteString("%")
			case strings.ContainsAny(conversions[i], "sc"):
				pattern.WriteString("(?s:.*)")
			default:
				pattern.WriteString("[^%\n]+")
			}
		}
		choices = append(choices, pattern.String())
	}
	return regexp.MustCompile(`^(?:` + strings.Join(choices, "|") + `)+$`).MatchString(output)
}
