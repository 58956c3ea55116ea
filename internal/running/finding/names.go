package finding

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/registry"
)

// What the names of cases and parts say. A variant is a piece of one that only gives a type, a size or a format.

// The parts of a built-in's case are these, and its widths.
const specialPart, literalPart = "special", "literal"

var (
	imageFormat = regexp.MustCompile(`(^|/)\w+/([su]norm_\w+|(un)?signed_int\d+|half_float|float)$`)
	imageType   = regexp.MustCompile(`/[123]d(_array|_buffer|_depth)*\b`)
	width       = regexp.MustCompile(`^\d+$`)
)

func isType(word string) bool {
	_, ok := cltype.Named(word)
	return ok
}

func isVariant(word string) bool { return word == "" || isType(word) || unicode.IsDigit(rune(word[0])) }

// subject returns the case's name without its types.
func (f failure) subject() string {
	if file := f.result.File; file != "" {
		test := strings.Fields(strings.TrimPrefix(strings.TrimPrefix(f.name, file), "/"))
		return strings.TrimSuffix(file+"/"+strings.Join(slices.DeleteFunc(test, isType), " "), "/")
	}
	first, rest, _ := strings.Cut(f.name, "/")
	return strings.TrimSuffix(first+"/"+strings.Join(slices.DeleteFunc(strings.Split(rest, "/"), isType), "/"), "/")
}

// subjectWithPart adds the part, unless the case is a built-in's: its parts are forms of one thing, while those of
// other cases check different things.
func (f failure) subjectWithPart() string {
	if strings.HasPrefix(f.name, "builtin/") && f.topic == registry.ValidProgram {
		return f.subject()
	}
	return strings.TrimSuffix(f.subject()+"/"+withoutVariants(f.Part), "/")
}

// errorCondition matches the name of a row in a table of invalid calls: api/error/CALL/CONDITION, or the like.
var errorCondition = regexp.MustCompile(`/errors?/(?:\w+/)?(\w+)`)

// condition returns what is invalid about the case's call, if its name says.
func (f failure) condition() string { return lo.LastOrEmpty(errorCondition.FindStringSubmatch(f.name)) }

// types returns those in the case's name.
func (f failure) types() []string {
	return lo.Filter(strings.Split(f.name, "/"), func(word string, _ int) bool { return isType(word) })
}

func (f failure) onFloats() bool {
	return slices.ContainsFunc(f.types(), func(name string) bool {
		t, _ := cltype.Named(name)
		return t.Kind.IsFloat()
	})
}

// passedParts returns those of the failure's case. An alias of several cases has each one's name before its parts.
func (f failure) passedParts() []string {
	if len(f.result.AliasOf) < 2 {
		return f.result.PassedParts
	}
	return lo.FilterMap(f.result.PassedParts, func(part string, _ int) (string, bool) { return strings.CutPrefix(part, f.name+"/") })
}

func withoutVariants(part string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(imageFormat.ReplaceAllString(part, ""), "/"), isVariant), "/")
}

// channelsOf returns the class of the format that a part is for, or "". Drivers have other code for each.
func channelsOf(part string) string {
	switch {
	case !imageFormat.MatchString(part):
		return ""
	case strings.Contains(path.Base(part), "signed_int"):
		return "integers"
	case path.Base(part) == "half_float":
		return "halves"
	}
	return "floats"
}

func withoutImageTypes(name string) string { return imageType.ReplaceAllString(name, "") }

// A reach says how far a wrong value goes among the parts of its case.
type reach struct {
	overloads string // of a built-in: everywhere, vectors, specialPart or literalPart
	formats   string // the image formats that fail, if others pass
}

const everywhere, vectors = "everywhere", "vectors"

func reachOf(failures []failure) reach {
	parts := lo.Uniq(lo.Map(failures, func(f failure, _ int) string { return f.Part }))
	slices.Sort(parts)
	switch passed := failures[0].passedParts(); {
	case lo.EveryBy(parts, imageFormat.MatchString):
		others := slices.ContainsFunc(passed, func(part string) bool {
			return imageFormat.MatchString(part) && withoutVariants(part) == withoutVariants(parts[0])
		})
		return reach{formats: lo.Ternary(others, strings.Join(parts, ", "), "")}
	case slices.Contains(parts, "1"):
		return reach{overloads: everywhere}
	case slices.ContainsFunc(parts, width.MatchString):
		// Some built-ins have no scalar form.
		return reach{overloads: lo.Ternary(slices.Contains(passed, "1"), vectors, everywhere)}
	case slices.Contains(parts, specialPart):
		return reach{overloads: specialPart}
	case slices.Contains(parts, literalPart):
		return reach{overloads: literalPart}
	}
	return reach{}
}
