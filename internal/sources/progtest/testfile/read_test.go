package testfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// folder holds files by name.
type folder map[string]string

func (f folder) read(name string, limit int64) ([]byte, error) {
	text, ok := f[name]
	if !ok {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("%s: too large", name)
	}
	return []byte(text), nil
}

const kernelSource = "kernel void k(global int *p) {}\n"

func parse(name, text string) (*File, error) {
	return Read("dir/"+name, folder{"dir/" + name: text, "dir/k.inc": kernelSource, "dir/k.bin": "\x00\r\n\xff"}.read)
}

func mustParse(t *testing.T, name, text string) *File {
	t.Helper()
	f, err := parse(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// preamble makes a file of the entries after it, the first of which is on line 5.
const preamble = "[config]\nprogram_source_file: k.inc\nkernel_name: k\n[test]\n"

const everyKey = `[config]  # café
name: All of it
build_options: -D N=1 \
-w
clc_version_min: 11
clc_version_max: 20
require_device_extensions: cl_khr_fp64 cl_khr_fp16
require_platform_extensions: cl_khr_icd
require_device_features: int64 __opencl_c_images
need_image_support: true
expect_build_fail: false
kernel_name: k
dimensions: 2
global_size: 4 6 0
local_size: 2 3 0

[test]
arg_out: 0 buffer int3[2] 1 2 3 \ # the first element
  4 5 6 tolerance 1
arg_in: 0 buffer uchar[32] repeat 7 8
arg_in: 1 float2 1.5 -inf
arg_in: 2 buffer long[3] NULL

[test]
name: second
kernel_name: other
dimensions: 1
global_size: 8
local_size: NULL
global_offset: 3 0 0
expect_test_fail: 1
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_out: 0 image half2 1 2 3 4 image_type 2d image_width 1 image_height 2 \
  image_channel_order RG image_channel_data_type HALF_FLOAT tolerance 2 ulp
arg_in: 2 buffer double[5] random
`

var everyKeyTests = []Test{
	{Name: "All of it", Line: 17, Kernel: "k", Global: []int{4, 6}, Local: []int{2, 3}, Args: []Arg{
		{
			Kind: KindBuffer,
			In:   &Data{Type: cltype.Uchar.Vector(1), Count: 32, Values: []uint64{7, 8}},
			Out:  &Data{Type: cltype.Int.Vector(3), Count: 2, Values: []uint64{1, 2, 3, 4, 5, 6}, Tolerance: Tolerance{Integer: 1}},
		},
		{In: &Data{Type: cltype.Float.Vector(2), Count: 1, Values: []uint64{0x3fc00000, 0xff800000}}},
		{Kind: KindBuffer, In: &Data{Type: cltype.Long.Vector(1), Count: 3, Fill: Null}},
	}},
	{Name: "second", Line: 24, Kernel: "other", ExpectFail: true, Global: []int{8}, Offset: []int{3}, Args: []Arg{
		{
			Kind:  KindImage,
			Image: Image{1, 2, cl.Format{Order: cl.RG, Type: cl.HalfFloat}},
			Out: &Data{Type: cltype.Half.Vector(2), Count: 2, Values: []uint64{0x3c00, 0x4000, 0x4200, 0x4400},
				Tolerance: Tolerance{Float: 2, ULP: true}},
		},
		{Kind: KindSampler, Sampler: Sampler{true, cl.AddressClampToEdge, cl.FilterLinear}},
		{Kind: KindBuffer, In: &Data{Type: cltype.Double.Vector(1), Count: 5, Fill: Random}},
	}},
}

var bothKinds = map[string]string{
	"a.program_test": everyKey + "[program source]\n" + kernelSource,
	"a.cl":           "/*!" + everyKey + "!*/\n" + kernelSource,
}

var ignoreLines = cmp.Options{
	cmpopts.IgnoreUnexported(Data{}), cmpopts.IgnoreFields(Data{}, "Line"), cmpopts.EquateEmpty(),
}

func TestEveryKeyIsReadHoweverTheFileIsSaved(t *testing.T) {
	encode := func(to func(string) (string, error)) func(string) string {
		return func(s string) string {
			encoded, err := to(s)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	savers := map[string]func(string) string{
		"clean":                 strings.Clone,
		"CRLF":                  strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                    strings.NewReplacer("\n", "\r").Replace,
		"BOM":                   func(s string) string { return "\ufeff" + s },
		"UTF-16LE":              encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String),
		"UTF-16BE":              encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String),
		"Latin-1":               encode(charmap.ISO8859_1.NewEncoder().String),
		"tabs":                  strings.NewReplacer(" ", "\t").Replace,
		"no-break spaces":       strings.NewReplacer(": ", ":\u00a0").Replace,
		"spaces at line ends":   strings.NewReplacer("\n", " \t\n").Replace,
		"spaces in brackets":    strings.NewReplacer("[", " [ ", "]", " ] ", ":", " :").Replace,
		"no final line end":     strings.TrimSpace,
		"headings in capitals":  strings.NewReplacer("[test", "[TEST", "[config", "[Config", "[program s", "[Program S").Replace,
		"keywords in any case":  strings.NewReplacer("arg_", "ARG_", "buffer", "Buffer", "NULL", "null", "RG ", "rg ").Replace,
		"values in other cases": strings.NewReplacer("true", "TRUE", "inf", "INF", "int3", "Int3", "ulp", "ULP").Replace,
	}
	conditions := Conditions{
		MinVersion: 11, MaxVersion: 20, Images: true,
		DeviceExtensions:   []string{"cl_khr_fp64", "cl_khr_fp16"},
		PlatformExtensions: []string{"cl_khr_icd"},
		Features:           []string{"__opencl_c_int64", "__opencl_c_images"},
	}
	for name, text := range bothKinds {
		for way, save := range savers {
			t.Run(name+"/"+way, func(t *testing.T) {
				got := mustParse(t, name, save(text))
				want := &File{
					Path: "dir/" + name, SourcePath: "dir/" + name, Name: "All of it", Kernel: "k", BuildOptions: "-D N=1 -w",
					Conditions: conditions, Tests: everyKeyTests,
				}
				if diff := cmp.Diff(want, got, ignoreLines, cmpopts.IgnoreFields(File{}, "Source")); diff != "" {
					t.Error(diff)
				}
				if !strings.Contains(strings.Join(strings.Fields(got.Source), " "), "kernel void k(") {
					t.Errorf("source is %q", got.Source)
				}
			})
		}
	}
}

func TestTheProgramComesFromASectionAFileOrABinary(t *testing.T) {
	const raw = "#define A \\\n[0] = 1 # kept\n"
	for _, c := range []struct{ name, text, source, binary string }{
		{"a.cl", "/*! A documentation comment. */\n" + raw, "/*! A documentation comment. */\n" + raw, ""},
		{"a.program_test", "[config]\n[program source]\n" + raw + "[test]\nkernel_name: k", raw, ""},
		{"a.program_test", "[config]\nprogram_source_file: ..\\dir\\k.inc", kernelSource, ""},
		{"a.program_test", "[config]\nprogram_binary_file: k.bin", "", "\x00\r\n\xff"},
		{"a.program_test", "[config]\r\n[program binary]\r\n\x00\r\xff\n[test]\r\nkernel_name: k", "", "\x00\r\xff\n"},
	} {
		if f := mustParse(t, c.name, c.text); f.Source != c.source || string(f.Binary) != c.binary {
			t.Errorf("%q: source %q, binary %q", c.text, f.Source, f.Binary)
		}
	}
}

func TestEveryWayToWriteANumber(t *testing.T) {
	for text, want := range map[string]uint64{
		"int 010": 8, "int -0X80000000": 0x80000000, "int +7": 7, "uint 7U": 7, "char 0xff": 0xff, "uchar -1": 0xff,
		"ulong 18446744073709551615": math.MaxUint64, "long -9223372036854775808": 1 << 63,
		"float .5": 0x3f000000, "float 1E3": 0x447a0000, "float 1.0f": 0x3f800000, "float 010": 0x41200000,
		"float 0x1.8p+1": 0x40400000, "float 0x3f800000": 0x4e7e0000, "float 0x1f": 0x41f80000, "float -0": 1 << 31,
		"float -nan": 0xffc00000, "float +Infinity": 0x7f800000, "float 1e-45": 1, "double 0x1p-1074": 1,
		"float 1.0000000596046448": 0x3f800000, // the double half way to the next float
		"half 1.0009":              0x3c01, "half 0x1p-24": 1, "half 0x1p-25": 0, "half 65519": 0x7bff, "half 65520": 0x7c00,
		"half 0x1.0020000001p0": 0x3c01, // a float would round this to the tie, and then down
	} {
		got := mustParse(t, "a.program_test", preamble+"arg_in: 0 "+text).Tests[0].Args[0].In.Values[0]
		if got != want {
			t.Errorf("%s: got %#x, want %#x", text, got, want)
		}
	}
}

func TestANumberOutOfRangeMayPassFromAnInputToAnOutput(t *testing.T) {
	f := mustParse(t, "a.program_test", preamble+"arg_out: 0 buffer char[1] 0xdead\narg_in: 1 char2 0xdead 300")
	if diff := cmp.Diff([]uint64{0xad, 44}, f.Tests[0].Args[1].In.Values); diff != "" {
		t.Error(diff)
	}
}

func TestAListGoesOnPastCommentsButAStrayBackslashEndsAtABlankLine(t *testing.T) {
	f := mustParse(t, "a.program_test", preamble+"arg_in: 0 int2 1 \\\n# note\n\n 2 \\\n\narg_in: 1 int 3 \\\n[test]")
	if args := f.Tests[0].Args; len(f.Tests) != 2 || len(args) != 2 || args[0].In.Lane(1) != 2 {
		t.Errorf("got %+v", f.Tests)
	}
}

func TestRepeatedNamesAreNumbered(t *testing.T) {
	f := mustParse(t, "a.program_test", preamble+"[test]\nname: k (2)\n[test]\n[test]\nname: k (2)\n[test]\nname: 5%/s")
	var names []string
	for _, test := range f.Tests {
		names = append(names, test.Name)
	}
	if diff := cmp.Diff([]string{"k", "k (2)", "k (3)", "k (2) (2)", "5%/s"}, names); diff != "" {
		t.Error(diff)
	}
}

func TestABackslashBetweenBracketsIsLiteralInARegex(t *testing.T) {
	device := mustParse(t, "a.cl", "/*![config]\ndevice_regex: ^gfx[\\d[:upper:]]+\\[$\n!*/").Device
	if !device.MatchString(`gfxd\X[`) || device.MatchString("gfx9[") {
		t.Errorf("compiled as %v", device)
	}
}

func TestARepeatTakesNoMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f := mustParse(t, "a.program_test", preamble+"arg_out: 0 buffer int[0x4000000] repeat 1 2 3")
	runtime.ReadMemStats(&after)
	if used, out := after.TotalAlloc-before.TotalAlloc, f.Tests[0].Args[0].Out; used > 1<<20 || out.Lane(3e7+1) != 2 {
		t.Errorf("%d bytes allocated for %+v", used, out)
	}
}

const image = " image_type 2d image_channel_order R image_channel_data_type FLOAT image_height 1 image_width "

// faults are files, each with the line and the words of its error. One without a heading follows the preamble.
var faults = []struct {
	text  string
	line  int
	cause string
}{
	{"kernal_name: k", 5, `unknown key "kernal_name"; did you mean kernel_name?`},
	{"\n[tset]", 6, `unknown section "tset"`},
	{"1 2 3", 5, "a backslash to the line above"},
	{"name: a\nname: b", 6, "already given on line 5"},
	{"name: a\x1b", 5, "control character"},
	{"name: " + strings.Repeat("n", 513), 5, "limit of 512 bytes"},
	{"build_options: -w", 5, "move it to [config]"},
	{"dimensions: 4", 5, "from 1 to 3"},
	{"dimensions: 2\nglobal_size: 4 0 0", 6, "at least 1"},
	{"global_size: 1 1 1 1", 5, `unexpected "1"`},
	{"expect_test_fail: maybe", 5, "use one of 0, 1, false, true"},
	{"arg_in: 0 flaot4 1", 5, `unknown type "flaot4"; did you mean float4?`},
	{"arg_in: 0 size_t 1", 5, "use char, uchar"},
	{"arg_in: 0 int[2] 1 2", 5, "write buffer before int"},
	{"arg_in: 0 int NULL", 5, "only a buffer can be NULL"},
	{"arg_in: 0 buffer int 1", 5, "needs a count"},
	{"arg_in: 0 buffer int2[2] 1 2 3", 5, "too few values: 3, where 2 × int2 takes 4"},
	{"arg_in: 0 buffer int[1] repeat 1 2", 5, "too many values"},
	{"arg_in: 0 buffer int[1] repeat", 5, "repeat has no values"},
	{"arg_in: 0 buffer float[3] 1 \\\n\n 2 \\\n3,5", 8, `decimal comma; write "3.5"`},
	{"arg_in: 0 int2 1, 2", 5, "spaces alone"},
	{"arg_in: 0 int 1 \\\narg_in: 1 int 1", 6, "remove the backslash"},
	{"arg_in: 0 int 1.5", 5, "not an integer"},
	{"arg_in: 0 int 09", 5, "octal"},
	{"arg_in: 0 float 0x1_0", 5, "not a number"},
	{"arg_in: 0 float −1", 5, "typographic minus"},
	{"arg_in: 0 char2 1 \\\n 300", 6, "out of range for char"},
	{"arg_in: 0 uchar -129", 5, "out of range for uchar"},
	{"arg_in: 0 char 300\narg_out: 1 buffer char[1] 301", 6, `"301" is out of range`},
	{"arg_in: 0 ulong 18446744073709551616", 5, "64 bits"},
	{"arg_in: 0 half 65536", 5, "out of range for half"},
	{"arg_in: 0 float 1e39", 5, "out of range for float"},
	{"arg_in: 0 double 1e309", 5, "out of range"},
	{"arg_in: 1 int 1", 4, "no argument 0"},
	{"arg_in: 1024 int 1", 5, "from 0 to 1023"},
	{"arg_in: 0 int 1\narg_in: 0 int 1", 6, "already given"},
	{"arg_in: 0 buffer int[1] 1\narg_out: 0 buffer char[1] 1", 6, "takes 1 bytes here and 4 on line 5"},
	{"arg_in: 0 buffer int[1] NULL\narg_out: 0 buffer int[1] 1", 6, "cannot be an output"},
	{"arg_in: 0 int 1 tolerance 1", 5, "an input has no tolerance"},
	{"arg_out: 0 int 1", 5, "only a buffer or an image"},
	{"arg_out: 0 buffer int[1] random", 5, "list the values"},
	{"arg_out: 0 buffer int[1] 1 tolerance 1 ulp", 5, "integer type and has no ulp"},
	{"arg_out: 0 buffer float[1] 1 tolerance 0,1", 5, "decimal comma"},
	{"arg_out: 0 buffer float[1] 1 tolerance nan", 5, "not a distance"},
	{"arg_out: 0 buffer int[1] 1 tolerance -1", 5, "not a distance"},
	{"arg_in: 0 buffer long16[0x7fffffffffffffff] repeat 0", 5, "limit of 256 MiB"},
	{"arg_in: 0 image float random" + image + "0x10000000", 5, "limit of 256 MiB"},
	{"arg_in: 0 image float4 repeat 0" + image + "1", 5, "takes 4 bytes and float4 takes 16"},
	{"arg_in: 0 image float 0 image_type 3d", 5, "2d"},
	{"arg_in: 0 sampler filter_mode linear", 5, "lacks addressing_mode, normalized_coords"},
	{"[config]\n[config]", 2, "a second [config]"},
	{"[test]", 1, "[config] must come first"},
	{"[config]\nname: a", 1, "there is no program"},
	{"[config]\narg_in: 0 int 1", 2, "add a [test]"},
	{"[config]\nprogram_source_file: gone.cl", 2, "dir/gone.cl: file does not exist; program_source_file is relative"},
	{"[config]\nprogram_source_file: k.bin", 2, "not text"},
	{"[config]\nprogram_source_file: k.inc\n[program source]\nx", 3, "a second program"},
	{"[config]\nexpect_build_fail: true\n[test]", 3, "must not build"},
	{"[config]\n[test]", 2, "names no kernel"},
	{"[config]\ndevice_regex: (", 2, "regular expression"},
	{"[config]\nclc_version_min: 1.2", 2, "did you mean 12?"},
	{"[config]\nclc_version_min: 12\nclc_version_max: 11", 3, "below clc_version_min"},
	{"/* a */\n/*!\n\nname: a\n!*/", 4, "before any section"},
	{"/*!\n[config]\n*/", 2, "outside the header"},
	{"/*!\n[config]\n!*/\n/*!\n[test]\n!*/", 5, "outside the header"},
	{"/*!\n[config]\nprogram_source_file: k.inc\n!*/", 3, "its own program"},
}

func faultyFile(text string) (name, whole string) {
	switch text[0] {
	case '/':
		return "a.cl", text
	case '[':
		return "a.program_test", text
	}
	return "a.program_test", preamble + text
}

func TestAFaultGetsItsLineCauseAndFix(t *testing.T) {
	for _, c := range faults {
		name, text := faultyFile(c.text)
		_, err := parse(name, text)
		if fault, ok := errors.AsType[*Error](err); !ok || !strings.Contains(fault.Cause, c.cause) ||
			!strings.HasPrefix(err.Error(), fmt.Sprintf("dir/%s:%d: ", name, c.line)) {
			t.Errorf("%q: got %v, want line %d: %s", c.text, err, c.line, c.cause)
		}
	}
}

func TestATestsBuffersAreLimitedTogether(t *testing.T) {
	text := preamble
	for index := range 5 {
		text += fmt.Sprintf("arg_in: %d buffer char[%d] random\n", index, MaxBufferBytes)
	}
	if _, err := parse("a.program_test", text); err == nil || !strings.Contains(err.Error(), ":9: this test's arguments") {
		t.Errorf("got %v", err)
	}
}

func TestAFaultOfStoredDataNamesItsLine(t *testing.T) {
	for entry, want := range map[string]string{
		"arg_in: 0 buffer int[2] file k.bin":    "dir/k.bin has 4 bytes, where 2 × int takes 8",
		"arg_in: 0 short file k.bin":            "dir/k.bin has 4 bytes, where 1 × short takes 2",
		"arg_out: 0 buffer int[1] file no.bin":  "dir/no.bin: file does not exist",
		"arg_out: 0 buffer int[1] file":         "the file has no name",
		"arg_out: 0 buffer int[1] file \"k.bin": "no closing quote",
		"arg_out: 0 buffer int[1] file k.bin 7": "unexpected",
		"arg_in: 0 image uchar file k.bin image_type 2d image_width 3 image_height 1 image_channel_order R " +
			"image_channel_data_type UNORM_INT8": "has 4 bytes, where 3 × uchar takes 3",
	} {
		_, err := parse("a.program_test", preamble+entry)
		if err == nil || !strings.HasPrefix(err.Error(), "dir/a.program_test:5: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}
