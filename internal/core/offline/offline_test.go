package offline

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestOnlyStandardOptionsReachClang(t *testing.T) {
	for options, want := range map[string]string{
		`-D A=1 -DB -I "a b" -w -cl-std=CL2.0 -cl-fast-relaxed-math`: "-DA=1|-DB|-Ia b|-w|-cl-fast-relaxed-math",
		`-o /etc/x -Xclang -load -Xclang x.so @file -cl-nv-verbose`:  "",
		`-D`:                                    "",
		`-D V="1 + 2" -D"W=3 + 4" -DS=\"text\"`: `-DV=1 + 2|-DW=3 + 4|-DS="text"`,
	} {
		if got := strings.Join(frontEndOptions(options), "|"); got != want {
			t.Errorf("%s: got %q, want %q", options, got, want)
		}
	}
}

func TestAModuleSuitsItsDevice(t *testing.T) {
	tools, err := Tools{}.Find()
	if err != nil {
		t.Fatalf("the tests need clang and llvm-spirv: %v", err)
	}
	caps := &cl.Caps{Version: cl.MakeVersion(3, 0), CVersion: cl.MakeVersion(3, 0), SPIRV: []cl.Version{cl.MakeVersion(1, 0)}}
	const callsAnother = "int other(void); kernel void k(global int *p) { *p = other(); }"
	for unit, want := range map[Unit]string{
		{Text: "kernel void k(global int *p) { p[get_global_id(0)] = __OPENCL_VERSION__; }"}: "<nil>",
		{Text: "kernel void k(global double *p) { *p = 1; }"}:                                "cl_khr_fp64",
		{Text: callsAnother}:               "lacks a definition of other",
		{Text: callsAnother, Linked: true}: "<nil>",
	} {
		if _, err := tools.Compile(unit, caps); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %s", unit, err, want)
		}
	}
}

func TestABroadcastsLaneIsAConstantBeforeSPIRV15(t *testing.T) {
	caps := &cl.Caps{SPIRV: []cl.Version{cl.MakeVersion(1, 3), cl.MakeVersion(1, 5)}}
	const constant, variable = 7, 8
	for _, c := range []struct {
		minor, lane uint32
		valid       bool
	}{{3, constant, true}, {3, variable, false}, {5, variable, true}} {
		module := lo.Must(binary.Append(nil, binary.LittleEndian, []uint32{
			magic, 1<<16 | c.minor<<8, 0, 10, 0,
			4<<16 | opConstant, 1, constant, 2,
			6<<16 | opGroupNonUniformBroadcast, 1, 9, constant, variable, c.lane,
		}))
		if err := checkModule(module, caps, false); (err == nil) != c.valid {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestClangDefinesOnlyTheMacrosOfWhatTheDeviceHas(t *testing.T) {
	caps := &cl.Caps{
		Version: cl.MakeVersion(3, 0), CVersion: cl.MakeVersion(3, 0),
		Extensions: []string{"cl_khr_subgroup_ballot"}, Features: []string{"__opencl_c_int64", "__opencl_c_atomic_scope_device"},
	}
	arguments := append(clangArguments(Unit{Options: "-cl-std=CL3.0"}, caps), "-E", "-dM")
	macros := lo.Must(pipe(lo.Must(Tools{}.Find()).Clang, arguments, []byte(preamble(caps))))
	defined := regexp.MustCompile(`(?m)^#define ((cl_khr|cl_ext|__opencl_c)_\w+)`).FindAllStringSubmatch(string(macros), -1)
	got := lo.Map(defined, func(match []string, _ int) string { return match[1] })
	want := slices.Concat(caps.Extensions, caps.Features, []string{"__opencl_c_named_address_space_builtins"})
	if extra, missing := lo.Difference(got, want); len(extra)+len(missing) > 0 {
		t.Errorf("clang also defines %q, and lacks %q", extra, missing)
	}
}

func TestClangGetsTheLanguageThatTheOptionsName(t *testing.T) {
	caps := &cl.Caps{Version: cl.MakeVersion(3, 0), CVersion: cl.MakeVersion(3, 0), SPIRV: []cl.Version{cl.MakeVersion(1, 0)}}
	const text = "#ifdef __cplusplus\n#error C++\n#elif __OPENCL_C_VERSION__ >= 200\n#error later\n#endif\n#error earlier"
	for options, want := range map[string]string{
		"":                            "earlier",
		"-cl-std=cl2.0":               "later",
		"-cl-std=CL3.1":               "later",
		"-cl-std=CL2.0 -cl-std=CL1.1": "earlier",
		"-cl-std=CLC++":               "C++",
		"-cl-std=none":                "invalid value",
		"-cl-std=":                    "invalid value",
	} {
		_, err := lo.Must(Tools{}.Find()).Compile(Unit{Text: text, Options: options}, caps)
		if refusal, ok := errors.AsType[*Error](err); !ok || !strings.Contains(refusal.Why, want) {
			t.Errorf("%q: got %v, want %s", options, err, want)
		}
	}
}

func FuzzModule(f *testing.F) {
	f.Add([]byte("\x03\x02\x23\x07\x00\x00\x01\x00............\x47\x00\x05\x00\x01\x00\x00\x00\x29\x00\x00\x00f\x00\x00\x00\x01\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, module []byte) {
		caps := &cl.Caps{SPIRV: []cl.Version{cl.MakeVersion(1, 0)}}
		if checkModule(module, caps, false) == nil && checkModule(module, caps, true) != nil {
			t.Error("a module that is whole by itself cannot be linked")
		}
	})
}
