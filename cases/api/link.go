package api

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A linkage is a program of several units whose kernel must store 42.
type linkage struct {
	name    string
	options string
	headers map[string]string
	units   []string
}

const (
	storesAnswer  = "kernel void value(global uint *dst) { dst[0] = twice(20) + other(); }\n"
	inlineTwice   = "inline uint twice(uint x) { return 2 * x; }\n"
	includeShared = "#include \"shared.h\"\n"
	definesOther  = "uint other(void) { return twice(1); }\n"
)

func sharedHeader(text string) map[string]string {
	return map[string]string{"shared.h": text + "uint other(void);\n"}
}

// OpenCL C takes inline from C99 (6.7.4): a definition that is only inline is no external definition, and a call may
// use either. So a header's plain inline function needs one unit that declares it extern. Without that unit the
// program is undefined (6.9) and may fail to link, so no case asks for it.
var linkages = []linkage{
	{"static_inline", "", sharedHeader("static " + inlineTwice), []string{includeShared + storesAnswer, includeShared + definesOther}},
	{"extern_inline", "", sharedHeader(inlineTwice), externInline},
	{"extern_inline_opt_disable", "-cl-opt-disable", sharedHeader(inlineTwice), externInline},
	{"static_names", "-cl-opt-disable", sharedHeader(""), []string{
		includeShared + "static constant uint k[] = {2};\nstatic uint twice(uint x) { return k[0] * x; }\n" + storesAnswer,
		includeShared + "static constant uint k[] = {1};\nstatic uint twice(uint x) { return k[0] + x; }\n" + definesOther,
	}},
	{"extern_constant", "", nil, []string{
		"extern constant uint table[3];\nkernel void value(global uint *dst) { dst[0] = table[get_global_id(0) + 1]; }\n",
		"constant uint table[3] = {41, 42, 43};\n",
	}},
	{"extern_kernel", "", nil, []string{
		"kernel void put(global uint *dst, uint x);\nkernel void value(global uint *dst) { put(dst, 42); }\n",
		"kernel void put(global uint *dst, uint x) { dst[0] = x; }\n",
	}},
	{"nested_headers", "-D ONES=2", map[string]string{
		"outer.h":          "#include \"lib/deep/inner.h\"\n#define VALUE (TENS + ONES)\n",
		"lib/deep/inner.h": "#define TENS 40\n",
		"unused.h":         "#error this header is never included\n",
	}, []string{"#include \"outer.h\"\n" + valueKernel}},
}

var externInline = []string{
	includeShared + storesAnswer,
	includeShared + "extern inline uint twice(uint x);\n" + definesOther,
}

func init() { utest.RegisterLazily(registerLink, "api") }

func registerLink() {
	register := func(name string, body func(*utest.T)) { utest.Register("api/link/"+name, body, utest.Needs(openCL12)) }
	for _, l := range linkages {
		register(l.name, func(t *utest.T) {
			expectValue(t, "the linked kernel's value", utest.LinkProgram(t, "", l.compile(t)...), 42)
		})
	}
	register("undefined_function", failsToLink("", "uint twice(uint), other(void);\n"+storesAnswer))
	register("unknown_option", failsToLink("-cl-no-such-option", emptyKernel, cl.InvalidLinkerOptions))
	register("object_reused", reuseObject)
	register("callbacks", linkCallbacks)
}

func (l linkage) compile(t *utest.T) (objects []cl.Program) {
	for _, unit := range l.units {
		objects = append(objects, utest.CompileProgram(t, unit, l.options, l.headers))
	}
	return objects
}

func failsToLink(options, unit string, allowed ...cl.Status) func(*utest.T) {
	return func(t *utest.T) {
		program, err := cl.LinkProgram(t.Context(), nil, options, []cl.Program{utest.CompileProgram(t, unit, "", nil)}, nil)
		if program != 0 {
			utest.Own(t, program)
		}
		utest.ExpectError(t, "the link", err, append(allowed, cl.LinkProgramFailure)...)
	}
}

// reuseObject links one compiled object with two others in turn. A link must leave its inputs as they were.
func reuseObject(t *utest.T) {
	objects := linkage{units: []string{
		"uint get(void);\n#define VALUE get()\n" + valueKernel, "uint get(void) { return 1; }\n", "uint get(void) { return 2; }\n",
	}}.compile(t)
	first, second := utest.LinkProgram(t, "", objects[0], objects[1]), utest.LinkProgram(t, "", objects[0], objects[2])
	expectValue(t, "the first program", first, 1)
	expectValue(t, "the second program", second, 2)
}

func linkCallbacks(t *utest.T) {
	object := newProgram(t, t.Context(), valueKernel)
	t.Part("compile", func() {
		notified(t, cl.BuildSuccess, func(notify func(cl.Program)) cl.Program {
			utest.Call(t, cl.CompileProgram(object, nil, "-D VALUE=1", nil, notify))
			return object
		})
	})
	t.Part("link", func() {
		expectValue(t, "the value", notified(t, cl.BuildSuccess, func(notify func(cl.Program)) cl.Program {
			return utest.Own(t, utest.Must(cl.LinkProgram(t.Context(), nil, "", []cl.Program{object}, notify)))
		}), 1)
	})
}
