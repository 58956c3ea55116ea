package builtin

import (
	"fmt"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

// Accuracy says what the function is held to at a type, in words that follow its name: "is within 4 ulp".
func (m *Math) Accuracy(k cltype.Kind) string {
	full, embedded := m.bound(check.Arithmetic{}, k), m.bound(check.Arithmetic{Embedded: true}, k)
	switch {
	case strings.HasPrefix(m.Name, "native_"):
		return "builds and runs; its range and its error are the implementation's to define"
	case m.Name == "mad" && full == noBound:
		return "builds and runs; the specification allows any value"
	case full == noBound:
		return "gives its special values; the specification does not bound its error"
	case m.Name == "mad":
		return "is correctly rounded, with or without rounding its product first (embedded profile: no bound)"
	}
	text := "is correctly rounded"
	if full != 0 {
		text = fmt.Sprintf("is within %g ulp", full)
	}
	if embedded != full {
		text += fmt.Sprintf(" (embedded profile: %g)", embedded)
	}
	return text
}

// About describes the case of the function at a type.
func (m *Math) About(k cltype.Kind) utest.About {
	subject := fmt.Sprintf("%s of %v", m.Name, k)
	if m.Operator != "" {
		subject = fmt.Sprintf("x %s y of %v", m.Operator, k)
	}
	return utest.About{
		Checks: subject + " " + m.Accuracy(k),
		Rule:   ULPRule(k),
		Table:  "internal/sources/builtin/mathtable.go",
	}
}

// ULPRule returns the table that bounds the errors of a floating-point type.
func ULPRule(k cltype.Kind) spec.Rule {
	switch k {
	case cltype.Half:
		return spec.C("table-ulp-half-math")
	case cltype.Double:
		return spec.C("table-ulp-double")
	}
	return spec.C("table-ulp-float-math")
}
