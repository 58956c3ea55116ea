package translate

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
)

// A Framework knows the packages that ported code imports. It needs no Go toolchain.
type Framework struct {
	source    fs.FS
	fset      *token.FileSet
	packages  map[string]*types.Package
	constants map[string][]*types.Const // the binding's, by their names in lower case
	sources   map[string]*clang.Source
}

// NewFramework reads the framework's packages from the source of its module.
func NewFramework(source fs.FS) (*Framework, error) {
	f := &Framework{
		source: source, fset: token.NewFileSet(), packages: map[string]*types.Package{},
		constants: map[string][]*types.Const{}, sources: map[string]*clang.Source{},
	}
	binding, err := f.Import(packages["cl"])
	if err != nil {
		return nil, err
	}
	for _, name := range binding.Scope().Names() {
		if c, ok := binding.Scope().Lookup(name).(*types.Const); ok && c.Exported() {
			f.constants[strings.ToLower(name)] = append(f.constants[strings.ToLower(name)], c)
		}
	}
	return f, nil
}

// headers returns a cache of sources that begins with the system's headers that earlier files have read.
func (f *Framework) headers() map[string]*clang.Source {
	maps.DeleteFunc(f.sources, func(file string, _ *clang.Source) bool { return !strings.Contains(file, "CL/") })
	return f.sources
}

// constant returns the binding's name and type for a macro of OpenCL's, or a nil type.
func (f *Framework) constant(macro string, k constant.Value) (string, *ctype) {
	name, ok := strings.CutPrefix(strings.ToLower(macro), "cl_")
	for _, c := range f.constants[strings.ReplaceAll(name, "_", "")] {
		_, isNamed := c.Type().(*types.Named)
		if t := integerType(c.Type()); ok && isNamed && t != nil && equal(c.Val(), k) {
			return "cl." + c.Name(), t
		}
	}
	return "", nil
}

// answerType returns the type of the answer to one of the binding's queries, or nil unless that is an integer.
func (f *Framework) answerType(query string) *ctype {
	object := f.packages[packages["cl"]].Scope().Lookup(strings.TrimPrefix(query, "cl."))
	if object == nil {
		return nil
	}
	if named, ok := object.Type().(*types.Named); ok && named.TypeArgs().Len() == 2 {
		return integerType(named.TypeArgs().At(1))
	}
	return nil
}

// integerType returns the ctype of one of Go's integer types, and nil for any other.
func integerType(t types.Type) *ctype {
	basic, _ := t.Underlying().(*types.Basic)
	if basic == nil || basic.Info()&types.IsInteger == 0 {
		return nil
	}
	size := int(types.SizesFor("gc", "amd64").Sizeof(basic))
	return integer(size, basic.Info()&types.IsUnsigned == 0).named(types.TypeString(t, (*types.Package).Name))
}

// outlines declare as much of other packages as ported code, or a signature that it sees, can use.
var outlines = map[string]string{
	"bytes": "func Equal(a, b []byte) bool; func Compare(a, b []byte) int",
	"cmp": `type Ordered interface{ ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~uintptr | ~float32 | ~float64 | ~string }`,
	"fmt":          "func Sprint(...any) string; func Sprintf(string, ...any) string",
	"strings":      "func Compare(a, b string) int; func Contains(a, b string) bool",
	"math/rand/v2": "type Rand struct{}; func (*Rand) Int32() int32; func (*Rand) Float64() float64",
	"slices": `func Clone[S ~[]E, E any](S) S; func Equal[S ~[]E, E comparable](a, b S) bool
		func Reverse[S ~[]E, E any](S); func Sort[S ~[]E, E ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 |
		~uint32 | ~uint64 | ~float32 | ~float64 | ~string](S)`,
	"time": `type Duration int64; const Microsecond, Second Duration = 1e3, 1e9; func Sleep(Duration)
		type Time struct{}; func Now() Time; func (Time) Unix() int64`,
	"golang.org/x/exp/constraints": `type Signed interface{ ~int | ~int8 | ~int16 | ~int32 | ~int64 }
		type Unsigned interface{ ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr }
		type Integer interface{ Signed | Unsigned }; type Float interface{ ~float32 | ~float64 }`,
	"math": mathOutline(),
}

func mathOutline() string {
	text := `func NaN() float64; func Inf(int) float64; func IsNaN(float64) bool; func IsInf(float64, int) bool
		func Signbit(float64) bool; func FMA(x, y, z float64) float64; func Ldexp(float64, int) float64
		func Ilogb(float64) int; func Nextafter32(x, y float32) float32
		func Float32bits(float32) uint32; func Float32frombits(uint32) float32`
	for params, names := range map[string]map[string]string{"x": oneOperand, "x, y": twoOperands} {
		for _, name := range slices.Compact(slices.Sorted(maps.Values(names))) {
			text += fmt.Sprintf("\nfunc %s(%s float64) float64", name, params)
		}
	}
	for name, k := range wellKnown {
		number := k.ExactString()
		if k.Kind() != constant.Int {
			number = fmt.Sprintf("%x", toFloat(k, doubleType))
		}
		text += fmt.Sprintf("\nconst %s = %s", strings.TrimPrefix(name, "math."), number)
	}
	return text
}

// Import implements types.Importer. It reads declarations only, and passes over what they use of packages that it lacks.
func (f *Framework) Import(importPath string) (*types.Package, error) {
	if known := f.packages[importPath]; known != nil {
		return known, nil
	}
	texts := map[string]string{}
	if outline, ok := outlines[importPath]; ok {
		texts["outline.go"] = "package " + path.Base(strings.TrimSuffix(importPath, "/v2")) + "\n" + outline
	} else if dir, ok := strings.CutPrefix(importPath, module+"/"); ok {
		names, _ := fs.Glob(f.source, dir+"/*.go")
		for _, name := range names {
			if data, err := fs.ReadFile(f.source, name); err == nil && !strings.HasSuffix(name, "_test.go") {
				texts[name] = string(data)
			}
		}
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("the porter has no source of %s", importPath)
	}
	var files []*ast.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		file, err := parser.ParseFile(f.fset, name, texts[name], parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: f, IgnoreFuncBodies: true, Error: func(error) {}}
	f.packages[importPath], _ = config.Check(importPath, f.fset, files, nil)
	return f.packages[importPath], nil
}
