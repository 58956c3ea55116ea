package testfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A rangeError is a number too large for its type.
type rangeError struct {
	text string
	kind cltype.Kind
}

func (e rangeError) Error() string {
	k := e.kind
	if k.IsFloat() {
		return fmt.Sprintf("%s is out of range for %s; write inf for infinity, or use a wider type", quote(e.text), k)
	}
	return fmt.Sprintf("%s is out of range for %s, whose %d bits hold -%d to %d; use a wider type",
		quote(e.text), k, 8*k.Size(), k.TopBit(), k.Mask())
}

// parseScalar returns the bits of a number. With a rangeError it returns what a C conversion would make of it.
func parseScalar(k cltype.Kind, text string) (uint64, error) {
	if k.IsFloat() {
		x, err := parseFloat(text)
		if err != nil {
			return 0, err
		}
		// A float goes through a double, as in C. Generated files hold doubles printed in their shortest form, and one
		// that lies half way between two floats must round as that double does.
		bits := k.Format().Bits(x)
		if !math.IsNaN(x) && !math.IsInf(x, 0) && math.Ilogb(x) > k.Format().MaxExp() {
			return bits, rangeError{text, k}
		}
		return bits, nil
	}

	n, err := parseInteger(text)
	if err != nil {
		return 0, err
	}
	bits, limit := n.magnitude, k.Mask()
	if n.negative {
		bits, limit = -bits, k.TopBit()
	}
	// Either reading of the type's bits is accepted: 0xff for a char, -1 for a uchar.
	if n.magnitude > limit {
		err = rangeError{text, k}
	}
	return bits & k.Mask(), err
}

type integer struct {
	negative  bool
	magnitude uint64
}

// cutSign returns text in lower case and without its sign.
func cutSign(text string) (digits string, negative bool) {
	text = strings.ToLower(text)
	digits, negative = strings.CutPrefix(text, "-")
	if negative {
		return digits, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func parseInteger(text string) (integer, error) {
	digits, negative := cutSign(text)
	if bare := strings.TrimRight(digits, "ul"); len(digits)-len(bare) <= len("ull") {
		digits = bare
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	} else if strings.HasPrefix(digits, "0") {
		base = 8
	}
	magnitude, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err == nil:
		return integer{negative, magnitude}, nil
	case errors.Is(err, strconv.ErrRange):
		return integer{}, fmt.Errorf("%s is out of range: it does not fit in 64 bits", quote(text))
	case base == 8 && strings.Trim(digits, "0123456789") == "":
		return integer{}, fmt.Errorf("%s is not an octal number; drop the leading zero for a decimal one", quote(text))
	}
	if _, err := parseFloat(text); err == nil {
		return integer{}, fmt.Errorf("%s is not an integer; write a whole number, or use a floating-point type", quote(text))
	}
	return integer{}, notANumber(text)
}

// parseCount reads an integer from low to high.
func parseCount(what, text string, low, high int) (int, error) {
	n, err := parseInteger(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", what, err)
	}
	if n.negative && n.magnitude != 0 || n.magnitude < uint64(low) || n.magnitude > uint64(high) {
		return 0, fmt.Errorf("%s must be from %d to %d, not %s", what, low, high, quote(text))
	}
	return int(n.magnitude), nil
}

func parseFloat(text string) (float64, error) {
	digits, negative := cutSign(text)
	var x float64
	switch {
	case digits == "nan":
		x = math.Float64frombits(0x7ff8 << 48)
	case digits == "inf" || digits == "infinity":
		x = math.Inf(1)
	case digits == "" || !strings.Contains("0123456789.", digits[:1]) || strings.Contains(digits, "_"):
		return 0, notANumber(text)
	default:
		if strings.HasPrefix(digits, "0x") && !strings.Contains(digits, "p") {
			digits += "p0"
		}
		if last := digits[len(digits)-1]; last == 'f' || last == 'h' {
			digits = digits[:len(digits)-1]
		}
		var err error
		if x, err = strconv.ParseFloat(digits, 64); errors.Is(err, strconv.ErrRange) {
			return 0, fmt.Errorf("%s is out of range even for double; write inf for infinity", quote(text))
		} else if err != nil {
			return 0, notANumber(text)
		}
	}
	if negative {
		x = math.Copysign(x, -1)
	}
	return x, nil
}

var decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?[fF]?$`)

func notANumber(text string) error {
	switch {
	case decimalComma.MatchString(text):
		return fmt.Errorf("%s has a decimal comma; write %s, or put a space for the comma if these are two values",
			quote(text), quote(strings.Replace(text, ",", ".", 1)))
	case strings.ContainsAny(text, ",;"):
		return fmt.Errorf("%s is not a number; separate values with spaces alone", quote(text))
	case strings.ContainsAny(text, "−–"):
		return fmt.Errorf("%s has a typographic minus sign; write a plain -", quote(text))
	case strings.Contains(text, `\`):
		return fmt.Errorf("%s is not a number; a backslash joins two lines only at the end of the first", quote(text))
	}
	return fmt.Errorf("%s is not a number", quote(text))
}
