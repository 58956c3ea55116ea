package repro

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/tools/repro/calls"
	"github.com/oclutest/oclutest/utest/cl"
)

// judgeValue prints the value at an address and the right ones, and defines right.
func (w *statements) judgeValue(f wrongValue, address string) {
	w.line("cl_%v got;", lo.Ternary(f.Kind.IsFloat(), f.Kind.AsUnsigned(), f.Kind))
	w.line("memcpy(&got, %s, sizeof got);", address)
	w.line("puts(%s);", quote(f.Summary))
	switch {
	case f.Kind == cltype.Half:
		w.line(`printf("got   the half with the bits 0x%%04x\n", got);`)
	case f.Kind.IsFloat():
		w.line("%v value;", f.Kind)
		w.line("memcpy(&value, &got, sizeof value);")
		w.line(`printf("got   %%a (%%.%dg)\n", value, value);`, lo.Ternary(f.Kind == cltype.Float, 9, 17))
	case f.Kind.IsSigned():
		w.line(`printf("got   %%lld\n", (long long)got);`)
	default:
		w.line(`printf("got   %%llu\n", (unsigned long long)got);`)
	}
	w.line("puts(%s);", quote("want  "+f.want()))
	w.line("int right = %s;", f.condition())
}

// verdict looks for the symptom, and ends the program.
func (w *callWriter) verdict() {
	switch y := w.Symptom; y.Kind {
	case calls.Crash, calls.Hang:
		w.line("return conclude(0);")
	case calls.WrongStatus:
		w.judgeStatus()
	case calls.WrongValue:
		w.judgeValue(wrongValue{Summary: "the test said: " + y.Summary, Kind: y.Type, Answers: y.Answers}, w.place(y.Block, y.Offset))
		w.line("return conclude(!right);")
	case calls.WrongOutput:
		w.line("const char *got = captured_line(%d), *want = %s;", y.Line+1, quote(string(y.Allowed[0])))
		w.line(`printf("line %d of the output:\ngot   %%s\nwant  %%s\n", got, want);`, y.Line+1)
		w.line("/* Some conversions have several right texts, so a third one says nothing. */")
		w.line("return conclude(strcmp(got, want) == 0 ? 0 : strcmp(got, %s) == 0 ? 1 : 2);", quote(string(y.Seen)))
	default:
		w.judgeBytes()
	}
}

func statusInC(s cl.Status) string { return clcall.NumberOf("status", uint64(s)).NumberInC() }

func (w *callWriter) judgeStatus() {
	y, c := w.Symptom, w.Calls[w.Symptom.Call]
	w.line(`printf("%s\ngot   %%d%%s\n", status, status == %s ? %s : "");`, c.Name, statusInC(c.Status), quote(" ("+c.Status.String()+")"))
	w.line("puts(%s);", quote("want  "+y.Want))
	terms := lo.Map(y.Statuses, func(s cl.Status, _ int) string { return "status == " + statusInC(s) })
	w.line("int right = %s;", lo.CoalesceOrEmpty(strings.Join(terms, " || "), "status < 0"))
	if c.MustMakeOnlyOnSuccess() {
		w.line("if ((%s != NULL) != (status == CL_SUCCESS)) {", w.names[c.Makes])
		w.line(`    puts(%s ? "an object came with the error" : "no object came");`, w.names[c.Makes])
		w.line("    right = 0;")
		w.line("}")
	}
	w.line("return conclude(!right);")
}

func bytesLiteral(data []byte) string {
	return `"` + strings.Join(lo.Map(data, func(b byte, _ int) string { return fmt.Sprintf(`\x%02x`, b) }), "") + `"`
}

func (w *callWriter) judgeBytes() {
	y, show := w.Symptom, w.helper("print_bytes")
	w.line("const void *got = %s;", w.place(y.Block, y.Offset))
	w.line("puts(%s);", quote("the test said: "+y.Summary))
	w.line(`%s("got  ", got, %d);`, show, len(y.Seen))
	if y.Kind == calls.RefusedBytes {
		w.line("/* Only the test can apply its rule. This is the answer that broke it. */")
		w.line("return conclude(memcmp(got, %s, %d) == 0);", bytesLiteral(y.Seen), len(y.Seen))
		return
	}
	w.line("int right = 0;")
	allow := func(address string, size int) {
		w.line(`%s("want ", %s, %d);`, show, address, size)
		w.line("right |= memcmp(got, %s, %d) == 0;", address, size)
	}
	for _, want := range y.Allowed {
		allow(bytesLiteral(want), len(want))
	}
	for _, id := range y.Objects {
		allow("&"+w.names[id], len(y.Seen))
	}
	w.line("return conclude(!right);")
}
