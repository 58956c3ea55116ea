package translate

import (
	"regexp"
	"strconv"
	"strings"
)

// A recipe is the Go for a function of C's or of beignet's. In its text, {N:c} is argument N in the form that the
// letter c names (see argument), and {t} is the case.
type recipe struct {
	text   string
	result *ctype // in Go; nil for that of the first argument
}

var placeholder = regexp.MustCompile(`\{(?:t|(\d):(\w))\}`)

// mathFunctions are those of <cmath>, by the name of the form for double.
var mathFunctions = func() map[string]recipe {
	table := map[string]recipe{
		"fabs": {"legacy.Abs({0:n})", nil}, "abs": {"legacy.Abs({0:n})", nil}, "modf": {"legacy.Modf({0:v}, {1:p})", nil},
		"exp10": {"math.Pow(10, {0:d})", doubleType}, "fma": {"math.FMA({0:d}, {1:d}, {2:d})", doubleType},
		"fmin": {"legacy.Fmin({0:d}, {1:d})", doubleType}, "fmax": {"legacy.Fmax({0:d}, {1:d})", doubleType},
		"ldexp": {"math.Ldexp({0:d}, {1:i})", doubleType}, "scalbn": {"math.Ldexp({0:d}, {1:i})", doubleType},
		"frexp": {"legacy.Frexp({0:d}, {1:p})", doubleType}, "ilogb": {"math.Ilogb({0:d})", goInt},
		"lgamma": {"legacy.Lgamma({0:d}, nil)", doubleType}, "gamma": {"legacy.Lgamma({0:d}, nil)", doubleType},
		"nan": {"math.NaN()", doubleType}, "inf": {"math.Inf(1)", doubleType}, "huge_val": {"math.Inf(1)", doubleType},
		"isnan": {"math.IsNaN({0:d})", boolType}, "isinf": {"math.IsInf({0:d}, 0)", boolType},
		"signbit": {"math.Signbit({0:d})", boolType}, "fpclassify": {"legacy.Fpclassify({0:v})", intType},
		"isfinite": {"(legacy.Fpclassify({0:v}) > legacy.FPInfinite)", boolType}, "isnormal": {"(legacy.Fpclassify({0:v}) == legacy.FPNormal)", boolType},
	}
	for c, name := range oneOperand {
		table[c] = recipe{"math." + name + "({0:d})", doubleType}
	}
	for c, name := range twoOperands {
		table[c] = recipe{"math." + name + "({0:d}, {1:d})", doubleType}
	}
	return table
}()

var (
	oneOperand = withCapitals("acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10 "+
		"log1p log2 logb round sin sinh sqrt tan tanh trunc", map[string]string{"tgamma": "Gamma", "rint": "RoundToEven",
		"nearbyint": "RoundToEven", "lrint": "RoundToEven", "llrint": "RoundToEven", "lround": "Round", "llround": "Round"})
	twoOperands = withCapitals("atan2 copysign hypot nextafter pow remainder", map[string]string{"fmod": "Mod", "fdim": "Dim"})
)

func withCapitals(names string, others map[string]string) map[string]string {
	for name := range strings.FieldsSeq(names) {
		others[name] = strings.ToUpper(name[:1]) + name[1:]
	}
	return others
}

var libraryFunctions = map[string]recipe{
	"rand": {"{t}.Rand().Int32()", intType}, "random": {"{t}.Rand().Int32()", intType},
	"lrand48": {"{t}.Rand().Int32()", intType}, "drand48": {"{t}.Rand().Float64()", doubleType},
	"labs": {"legacy.Abs({0:v})", nil}, "llabs": {"legacy.Abs({0:v})", nil},
	"nextafterf": {"math.Nextafter32({0:f}, {1:f})", floatType}, "fmaf": {"legacy.Fmaf({0:f}, {1:f}, {2:f})", floatType},
	"lgamma_r": {"legacy.Lgamma({0:d}, {1:p})", doubleType}, "lgammaf_r": {"legacy.Lgamma({0:d}, {1:p})", doubleType},
	"strlen": {"len({0:s})", goInt}, "strcmp": {"strings.Compare({0:s}, {1:s})", goInt},
	"strcpy": {"legacy.Strcpy({0:c}, {1:s})", voidType}, "strcat": {"legacy.Strcpy({0:c}, {0:s}+{1:s})", voidType},
	"memalign": {"legacy.Aligned({0:i}, {1:i})", bytesType}, "aligned_alloc": {"legacy.Aligned({0:i}, {1:i})", bytesType},
	"time":   {"time.Now().Unix()", longType},
	"usleep": {"time.Sleep(time.Duration({0:i}) * time.Microsecond)", voidType},
	"sleep":  {"time.Sleep(time.Duration({0:i}) * time.Second)", voidType},
	"exit":   {`{t}.Fatalf("exit(%d)", {0:i})`, voidType}, "abort": {`{t}.Fatalf("abort")`, voidType},

	"as_float": {"math.Float32frombits({0:v})", floatType}, "as_uint": {"math.Float32bits({0:f})", uintType},
	"cl_FLT_ULP": {"legacy.ULP({0:f})", floatType}, "cl_INT_ULP": {"0", intType}, "select_ulpsize": {"{1:v}", floatType},
	"__half_to_float":   {"legacy.HalfToFloat({0:v}, {1:p}, {2:p})", uintType},
	"__float_to_half":   {"cl.HalfOf(math.Float32frombits({0:v})).Bits", integer(2, false)},
	"cl_read_bmp":       {"legacy.ReadBMP({t}, {0:s}, {1:p}, {2:p})", pointerTo(uintType)},
	"cl_do_kiss_path":   {"{0:s}", stringType},
	"cl_file_map_new":   {"new(string)", handle("*string")},
	"cl_file_map_begin": {"(*{0:v})", stringType}, "cl_file_map_size": {"len(*{0:v})", goInt},
}

// needless are the functions whose work Go or the harness does, or that only help a person to debug.
var needless = map[string]bool{
	"free": true, "fflush": true, "srand": true, "srandom": true, "srand48": true, "cl_write_bmp": true,
	"cl_file_map_delete": true, "cl_buffer_destroy": true,
}

func findRecipe(name string, first string) (recipe, bool) {
	name = strings.TrimPrefix(name, "__builtin_")
	if first == "float" && libraryFunctions[name+"f"].text != "" {
		name += "f" // std's overload for float
	}
	for _, r := range []recipe{libraryFunctions[name], mathFunctions[name], mathFunctions[strings.TrimSuffix(name, "f")]} {
		if r.text != "" {
			return r, true
		}
	}
	return recipe{}, false
}

func (x *translator) libraryCall(n *node, name string, args []*node) value {
	for _, translate := range []func(*node, string, []*node) (value, bool){
		x.harnessCall, x.openCLCall, x.memoryCall, x.printCall, x.threadCall, x.algorithm,
	} {
		if v, ok := translate(n, name, args); ok {
			return v
		}
	}
	if needless[name] {
		x.reasons[x.fn.statement] = name + " is not needed"
		for _, arg := range written(args) {
			if x.calleeName(uncast(arg)) != "time" {
				x.effects(arg)
			}
		}
		return x.succeeded()
	}
	first := ""
	if len(args) > 0 {
		first = args[0].Type.Plain()
	}
	r, ok := findRecipe(name, first)
	if !ok {
		giveUp("%s has no translation", name)
	}
	v := x.follow(r, args)
	if v.typ.kind == voidKind {
		x.emit(v.text)
		return nothing
	}
	v = v.cast(x.typeOf(n))
	if name == "strcmp" && !args[0].Has(isAssignment) && !args[1].Has(isAssignment) {
		v.opposite = new(comparison(x.argument(args[0], 's'), "==", x.argument(args[1], 's')))
	}
	return v
}

// succeeded is the status of a call that has become a helper, which ends the case itself if it fails.
func (x *translator) succeeded() value { return integerLiteral(0, intType) }

// follow fills in a recipe.
func (x *translator) follow(r recipe, args []*node) value {
	text := placeholder.ReplaceAllStringFunc(r.text, func(p string) string {
		m := placeholder.FindStringSubmatch(p)
		if m[1] == "" {
			return x.t()
		}
		i, _ := strconv.Atoi(m[1])
		if i >= len(args) {
			giveUp("the call has too few arguments")
		}
		v := x.argument(args[i], m[2][0])
		if r.result == nil {
			r.result = v.typ
		}
		if p == r.text {
			return v.operand(primaryPrec)
		}
		return v.text
	})
	if strings.Contains(r.text, "({") && !strings.HasPrefix(text, "len(") && text[len(text)-1] == ')' && text[0] != '(' {
		return x.called(r.result, "%s", text)
	}
	return primary(text, r.result)
}

// argument translates an argument to the form that a letter names.
func (x *translator) argument(n *node, form byte) value {
	switch {
	case n.Kind == "CXXDefaultArgExpr":
		return nullOf(bytesType)
	case form == 'i':
		return x.size(n)
	}
	v := x.expr(n)
	switch form {
	case 'd':
		return v.cast(doubleType).to(doubleType)
	case 'f':
		return v.to(floatType)
	case 's':
		return v.to(stringType)
	case 'c':
		return v.to(charsType)
	case 'b':
		return v.truth()
	case 'n': // no wider than it has to be
		if v.rep != nil && v.rep.kind == floatKind {
			return primary(v.text, v.rep)
		}
	case 'p':
		if v.null {
			return v
		}
		return v.to(singlePointerTo(v.typ.elem))
	}
	return v.typed()
}

// algorithm translates the functions of <algorithm> and <limits> that tests use.
func (x *translator) algorithm(n *node, name string, args []*node) (value, bool) {
	switch {
	case len(args) == 0 && bare(n.Inner[0]).ReferencedDecl.Kind == "CXXMethodDecl":
		return numericLimit(name, x.typeOf(n))
	case (name == "min" || name == "max") && len(args) == 2 && x.typeOf(n).isNumber():
		t := x.typeOf(n)
		a, b := x.expr(args[0]).typedAs(t), x.expr(args[1]).to(t)
		if t.kind == intKind && !x.hasFloatCopy() {
			return primaryf(t, "%s(%v, %v)", name, a, b), true
		}
		// With a NaN, or zeros of both signs, std's return their first operand and Go's do not.
		return primaryf(t, "legacy.%s(%v, %v)", map[string]string{"min": "Smaller", "max": "Larger"}[name], a, b), true
	case name == "swap" && len(args) == 2:
		x.emitf("%v, %v = %[2]v, %[1]v", x.place(args[0]), x.place(args[1]))
	case name == "sort" && len(args) == 2, name == "reverse" && len(args) == 2:
		x.emitf("slices.%s(%v)", withCapitals(name, map[string]string{})[name], x.between(args[0], args[1]))
	case name == "fill" && len(args) == 3:
		span := x.between(args[0], args[1])
		x.emitf("legacy.Fill(%v, %v)", span, x.expr(args[2]).cast(span.rep.elem).to(span.rep.elem))
	default:
		return value{}, false
	}
	return nothing, true
}
