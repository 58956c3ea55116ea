package repro

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/spec"
)

func TestADriversTextStaysTextInAReport(t *testing.T) {
	about := registry.About{Checks: "a*b <is> _c_", Rule: spec.Rule{Title: "[A]", URL: "https://example.org/a>b)"}}
	r := Request{
		Case:   &registry.Case{Name: "sub_case", Describe: func() registry.About { return about }},
		Device: result.Device{Name: "`x` <img>\n# @name\x1b[2J", Platform: "a``b"},
	}
	var outcome result.Result
	outcome.SetFailures([]result.Failure{{Kind: result.WrongValue, Got: "<b>", Want: "![x](y)", Log: "```\n# log"}}, 0)
	got := r.refuse(outcome, "").Report.Text
	for _, want := range []string{
		`# sub_case: got \<b>, want !\[x](y)` + "\n",
		"- Device: `` `x` <img>\\n# @name\\x1b[2J ``\n- Platform: ``` a``b ```\n\n",
		"- Got: `<b>`\n",
		"````text\ngot <b>, want ![x](y)\n```\n# log\n````\n",
		`a\*b \<is> \_c_`,
		`[\[A\]](https://example.org/a%3Eb%29)`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the report lacks %q:\n%s", want, got)
		}
	}
}
