package translate

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// numericLimit returns the value of a function of std::numeric_limits.
func numericLimit(name string, t *ctype) (value, bool) {
	if t.kind == intKind {
		highest := uint64(math.MaxUint64) >> (64 - 8*t.size)
		if t.signed {
			highest >>= 1
		}
		n, ok := map[string]uint64{"max": highest, "min": ^highest, "lowest": ^highest}[name]
		return integerLiteral(n, sizeType).cast(t), ok
	}
	limits := map[string][2]float64{
		"max": {math.MaxFloat32, math.MaxFloat64}, "lowest": {-math.MaxFloat32, -math.MaxFloat64},
		"min": {0x1p-126, 0x1p-1022}, "denorm_min": {0x1p-149, 0x1p-1074}, "epsilon": {0x1p-23, 0x1p-52},
		"infinity": {math.Inf(1), math.Inf(1)}, "quiet_NaN": {math.NaN(), math.NaN()},
	}
	if pair, ok := limits[name]; ok && t.kind == floatKind {
		return floatLiteral(pair[t.size/doubleType.size], t), true
	}
	return value{}, false
}

var (
	traitText = regexp.MustCompile(`^(?:std::)?(?:numeric_limits\s*<\s*(\w+)\s*>::(\w+)|(\w+)\s*<\s*(\w+)\s*>::value)\b`)
	traits    = map[string]func(*ctype) bool{
		"is_integer":        func(t *ctype) bool { return t.kind == intKind },
		"is_integral":       func(t *ctype) bool { return t.kind == intKind },
		"is_floating_point": func(t *ctype) bool { return t.kind == floatKind },
		"has_infinity":      func(t *ctype) bool { return t.kind == floatKind },
		"is_signed":         func(t *ctype) bool { return t.signed },
		"is_unsigned":       func(t *ctype) bool { return !t.signed },
	}
	genericTraits = map[string]string{
		"is_integer": "IsInteger", "is_integral": "IsInteger", "is_floating_point": "!IsInteger",
		"has_infinity": "!IsInteger", "is_signed": "IsSigned", "is_unsigned": "!IsSigned",
	}
)

// trait answers a question about a number's type, such as std::is_signed<T>::value. The dump has neither the answer
// nor the type, so both come from the source's text.
func (x *translator) trait(n *node) (value, bool) {
	at := n.Range.Begin.Spelled()
	text := x.source(at.File).Text
	m := traitText.FindStringSubmatch(text[min(at.Offset, len(text)):])
	if m == nil || traits[m[2]+m[3]] == nil {
		return value{}, false
	}
	t := x.typeParameter(m[1]+m[4], n)
	if call := genericTraits[m[2]+m[3]]; x.isGeneric() && t.isNumber() {
		x.notConstant()
		v := primaryf(boolType, "legacy.%s[%v]()", strings.TrimPrefix(call, "!"), t)
		if call[0] == '!' {
			v = v.not()
		}
		return v, true
	}

	return truthLiteral(traits[m[2]+m[3]](t)), t.isNumber()
}

// typeParameter returns the type that a name stands for, in the instance of a template around a node.
func (x *translator) typeParameter(name string, at *node) *ctype {
	for instance := at; instance.Parent != nil; instance = instance.Parent {
		arguments := instance.Children("TemplateArgument")
		i := slices.IndexFunc(instance.Parent.Inner, func(p *node) bool { return p.Kind == "TemplateTypeParmDecl" && p.Name == name })
		if i >= 0 && i < len(arguments) {
			return x.typeOf(arguments[i])
		}
	}
	return x.typeNamed(name, at)
}
