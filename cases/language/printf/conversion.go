package printf

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// A conversion is a conversion specification, and the reference for what it prints.
type conversion struct {
	flags     string
	width     int
	precision int // negative if there is none
	lanes     int // of a vector, or 0
	length    string
	verb      byte
}

func (c conversion) String() string {
	text := "%" + c.flags
	if c.width > 0 {
		text += strconv.Itoa(c.width)
	}
	if c.precision >= 0 {
		text += "." + strconv.Itoa(c.precision)
	}
	if c.lanes > 0 {
		text += "v" + strconv.Itoa(c.lanes)
	}
	return text + c.length + string(c.verb)
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) lower() byte { return c.verb | 0x20 }

func (c conversion) signed() bool { return !strings.ContainsRune("oux", rune(c.lower())) }

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.signed() && c.has("+"):
		return "+"
	case c.signed() && c.has(" "):
		return " "
	}
	return ""
}

// field joins a sign or base to the digits, and pads them to the width. zeros says whether the 0 flag counts.
func (c conversion) field(prefix, digits string, zeros bool) string {
	if c.verb != c.lower() {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	room := max(0, c.width-len(prefix)-len(digits))
	switch {
	case c.has("-"):
		return prefix + digits + strings.Repeat(" ", room)
	case c.has("0") && zeros:
		return prefix + strings.Repeat("0", room) + digits
	}
	return strings.Repeat(" ", room) + prefix + digits
}

// judge reports whether got is a right way to print a value, and returns one.
func (c conversion) judge(e element, bits uint64, got string) (want string, ok bool) {
	if e.IsFloat() {
		return c.floating(e.Format().FromBits(bits), got)
	}
	want = c.integer(bits, e.Size())
	return want, got == want
}

// integer prints the low size bytes of bits.
func (c conversion) integer(bits uint64, size int) string {
	unused := 64 - 8*size
	magnitude, negative := bits<<unused>>unused, false
	if value := int64(bits<<unused) >> unused; c.signed() && value < 0 {
		magnitude, negative = -uint64(value), true
	}
	base := map[byte]int{'d': 10, 'i': 10, 'u': 10, 'o': 8, 'x': 16}[c.lower()]
	digits := strconv.FormatUint(magnitude, base)
	if magnitude == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, c.precision-len(digits))) + digits
	prefix := c.sign(negative)
	switch {
	case c.has("#") && base == 8 && !strings.HasPrefix(digits, "0"):
		digits = "0" + digits
	case c.has("#") && base == 16 && magnitude != 0:
		prefix = "0x"
	}
	return c.field(prefix, digits, c.precision < 0)
}

// decimal prints a finite x with f, e or g.
func (c conversion) decimal(x float64) string {
	precision, style := c.precision, c.lower()
	if precision < 0 {
		precision = 6
	}
	if style == 'g' {
		precision, style = max(precision, 1)-1, 'e'
		_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(power); -4 <= exponent && exponent <= precision {
			precision, style = precision-exponent, 'f'
		}
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), style, precision, 64), "e")
	if precision == 0 {
		digits += "."
	}
	if !c.has("#") {
		if c.lower() == 'g' {
			digits = strings.TrimRight(digits, "0")
		}
		digits = strings.TrimSuffix(digits, ".")
	}
	if exponent != "" {
		digits += "e" + exponent
	}
	return c.field(c.sign(math.Signbit(x)), digits, true)
}

var (
	infinity   = regexp.MustCompile(`inf(inity)?`)
	notANumber = regexp.MustCompile(`nan(\(\w*\))?`)
	hexFloat   = regexp.MustCompile(`0x0*([0-9a-f])(\.([0-9a-f]*))?p([+-](?:0|[1-9][0-9]*))`)
)

// floating reports whether got is a right way to print x, and returns one.
func (c conversion) floating(x float64, got string) (want string, ok bool) {
	sign, folded := c.sign(math.Signbit(x)), strings.ToLower(got)
	switch nan := math.IsNaN(x); {
	case nan || math.IsInf(x, 0):
		// The spelling is the implementation's, and a NaN may lose or gain a sign on its way.
		word := lo.Ternary(nan, notANumber, infinity).FindString(folded)
		ok = word != "" && (got == c.field(sign, word, false) || nan && got == c.field(c.sign(!math.Signbit(x)), word, false))
		return c.field(sign, lo.Ternary(nan, "nan", "inf"), false), ok
	case c.lower() == 'a':
		example := strconv.FormatFloat(math.Abs(x), 'x', c.precision, 64)
		example = strings.NewReplacer("p+0", "p+", "p-0", "p-").Replace(example)
		match := hexFloat.FindStringSubmatch(folded)
		ok = match != nil && got == c.field(sign+"0x", match[1]+match[2]+"p"+match[4], true) && c.spellsHex(match, math.Abs(x))
		return c.field(sign+"0x", example[2:], true), ok
	}
	// The specification does not say which way a tie goes. The neighbours of one print as its two roundings.
	answers := []string{c.decimal(x)}
	if x != 0 {
		answers = append(answers, c.decimal(math.Nextafter(x, 0)), c.decimal(math.Nextafter(x, 2*x)))
	}
	return answers[0], slices.Contains(answers, got)
}

// spellsHex judges a match of hexFloat by its value, since the first digit may hold one to four bits.
func (c conversion) spellsHex(match []string, x float64) bool {
	first, point, fraction := match[1], match[2] != "", match[3]
	exponent, _ := strconv.Atoi(match[4])
	value, err := strconv.ParseFloat(match[0], 64)
	if err != nil || (first == "0") != (x == 0) || x == 0 && exponent != 0 || point != (fraction != "" || c.has("#")) {
		return false
	}
	if c.precision < 0 {
		return value == x
	}
	return len(fraction) == c.precision && math.Abs(value-x) <= math.Ldexp(0.5, exponent-4*c.precision)
}
