package spirv

import (
	"math"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func registerConstants() {
	add := func(name, file, checks string, body func(*utest.T), more ...utest.Requirement) {
		c := moduleCase{
			name: "constant/" + name, checks: checks, files: []string{file}, rule: spec.API("clSetProgramSpecializationConstant"),
			needs: append(more, version10, utest.Version(2, 2), utest.Compiler),
		}
		if name == "errors" {
			c.topic = utest.InvalidCall
		}
		c.register(body)
	}
	add("defaults", "constants", "a specialization constant that is not set keeps the module's value", func(t *utest.T) {
		use(t, newProgram(t, "constants"))
		defaults.check(t)
	})
	add("set", "constants", "specialization constants of each type, and a vector made of one, take the values that were set last", setConstants)
	add("programs", "constants", "two programs of one module each have their own specialization constants", twoPrograms)
	add("long", "constant_long", "a specialization constant of 64 bits takes both halves of its value", longConstant, utest.Int64)
	add("operations", "constant_operations", "OpSpecConstantOp computes with the value that was set", func(t *utest.T) {
		withWord(t, "constant_operations", 7, func(x uint32) uint32 { return x + 7*7 })
		withWord(t, "constant_operations", 1000, func(x uint32) uint32 { return x + (1000-100)/3 })
	})
	add("array_length", "constant_length", "an array whose length is a specialization constant has the length that was set", func(t *utest.T) {
		withWord(t, "constant_length", 19, func(x uint32) uint32 { return x * (x % 19) })
	})
	add("errors", "constants", "setting a constant that the module lacks gets CL_INVALID_SPEC_ID, and a wrong size or no value CL_INVALID_VALUE", constantErrors)
}

func newProgram(t *utest.T, file string) cl.Program {
	return programOf(t, spvasm.Module(t, spvasm.Text(t, file)))
}

func programOf(t *utest.T, module []byte) cl.Program {
	return utest.Own(t, utest.Must(cl.CreateProgramWithIL(t.Context(), module)))
}

// use builds a program, and makes its kernel the current one.
func use(t *utest.T, p cl.Program) {
	utest.Call(t, cl.BuildProgram(p, nil, t.BuildOptions(), nil))
	utest.CreateKernelFromProgram(t, p, "advance")
}

func set[V any](t *utest.T, p cl.Program, id uint32, value V) {
	t.Helper()
	utest.Call(t, cl.SetProgramSpecializationConstant(p, id, value))
}

func adding(value uint32) func(uint32) uint32 { return func(x uint32) uint32 { return x + value } }

// constants are the values of those in constants.spvasm. A bool is set as a byte, of which any but zero is true.
type constants struct {
	word     uint32
	byte     uint8
	halfWord uint16
	real     float32
	yes, no  uint8
}

var defaults = constants{word: 11, byte: 12, halfWord: 13, real: 1.5, yes: 1, no: 0}

func (c constants) setIn(t *utest.T, p cl.Program) {
	set(t, p, 1, c.word)
	set(t, p, 2, c.byte)
	set(t, p, 3, c.halfWord)
	set(t, p, 40, c.real)
	set(t, p, 500, c.yes)
	set(t, p, 60000, c.no)
}

func (c constants) check(t *utest.T) {
	checkChoices(t, []choice{
		{"uint", anyWords, adding(c.word)}, {"uchar", anyWords, adding(uint32(c.byte))}, {"ushort", anyWords, adding(uint32(c.halfWord))},
		{"float", anyWords, adding(math.Float32bits(c.real))},
		{"true", anyWords, adding(uint32(min(c.yes, 1)))}, {"false", anyWords, adding(uint32(min(c.no, 1)))},
		{"vector", anyWords, adding(c.word)},
	})
}

func setConstants(t *utest.T) {
	p := newProgram(t, "constants")
	constants{word: 1, byte: 2, halfWord: 3, real: 4, yes: 1, no: 0}.setIn(t, p)
	last := constants{word: 0xfedcba98, byte: 0xf1, halfWord: 0x8421, real: -0.3, yes: 0, no: 2}
	last.setIn(t, p)
	use(t, p)
	last.check(t)
}

// twoPrograms would show a cache of builds that does not know of the constants.
func twoPrograms(t *utest.T) {
	first, second, untouched := newProgram(t, "constants"), newProgram(t, "constants"), newProgram(t, "constants")
	set(t, first, 1, uint32(100))
	set(t, second, 1, uint32(200))
	for _, p := range []struct {
		name    string
		program cl.Program
		word    uint32
	}{{"first", first, 100}, {"second", second, 200}, {"untouched", untouched, defaults.word}} {
		t.Part(p.name, func() {
			use(t, p.program)
			check(t, anyWords(t), 0, adding(p.word))
		})
	}
}

func longConstant(t *utest.T) {
	const upper, lower = 0x89abcdef, 0x01234567
	p := newProgram(t, "constant_long")
	set(t, p, 1, uint64(upper<<32|lower))
	use(t, p)
	check(t, anyWords(t), 0, adding(upper-lower))
}

// withWord checks a module whose one constant is a word.
func withWord(t *utest.T, file string, value uint32, model func(uint32) uint32) {
	t.Helper()
	p := newProgram(t, file)
	set(t, p, 1, value)
	use(t, p)
	check(t, anyWords(t), 0, model)
}

func constantErrors(t *utest.T) {
	p := newProgram(t, "constants")
	batch.Refused(t, "unknown_id", cl.SetProgramSpecializationConstant(p, 7, uint32(1)), cl.InvalidSpecID)
	batch.Refused(t, "too_small", cl.SetProgramSpecializationConstant(p, 1, uint16(1)), cl.InvalidValue)
	batch.Refused(t, "too_large", cl.SetProgramSpecializationConstant(p, 2, uint32(1)), cl.InvalidValue)
	t.IndependentPart("no_value", func() {
		err := cl.Call("clSetProgramSpecializationConstant", cl.Word(p), cl.Word(1), cl.Word(4), cl.Arg{})
		utest.ExpectError(t, "a null value", err, cl.InvalidValue)
	})
}
