package testfile

import (
	"errors"
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// argumentKeys says of each key whether it gives an output.
var argumentKeys = map[string]bool{"arg_in": false, "arg_out": true}

// arguments collects a test's arguments by index.
type arguments map[int]placedArg

type placedArg struct {
	Arg
	line int
}

func (all arguments) add(e *entry, output bool) error {
	index, err := e.count("the argument's index", 0, MaxArguments-1)
	if err != nil {
		return err
	}
	arg, err := readArgument(e, output)
	if err != nil {
		return err
	}
	if other, ok := all[index]; ok {
		switch {
		case arg.Kind != KindBuffer || other.Kind != KindBuffer:
			return errorAt(e.line, "argument %d is already given on line %d; only a buffer can be both arg_in and arg_out",
				index, other.line)
		case output && other.Out != nil || !output && other.In != nil:
			return errorAt(e.line, "%s %d is already given; correct the index, or add a missing [test] line", e.key, index)
		case arg.Size() != other.Size():
			return errorAt(e.line, "argument %d takes %d bytes here and %d on line %d; as one buffer, they must agree",
				index, arg.Size(), other.Size(), other.line)
		case output:
			arg.In = other.In
		default:
			arg.Out = other.Out
		}
		if arg.In.Fill == Null {
			return errorAt(e.line, "argument %d is NULL, so it cannot be an output; give it values or random", index)
		}
	}
	all[index] = placedArg{arg, e.line}
	return nil
}

// list returns the arguments of the test that begins on a line.
func (all arguments) list(line int) ([]Arg, error) {
	list := make([]Arg, len(all))
	total := 0
	for index := range list {
		arg, ok := all[index]
		if !ok {
			return nil, errorAt(line, "this test gives no argument %d; number the arguments from 0, without gaps", index)
		}
		total += arg.Size()
		if total > MaxTestBytes {
			return nil, errorAt(arg.line, "this test's arguments exceed the limit of %d MiB; split the test", MaxTestBytes>>20)
		}
		list[index] = arg.Arg
	}
	return list, checkOverflows(list)
}

// readArgument reads what follows the index.
func readArgument(e *entry, output bool) (arg Arg, err error) {
	data := &Data{Line: e.line, Count: 1}
	if output {
		arg.Out = data
	} else {
		arg.In = data
	}
	switch {
	case e.accept("buffer"):
		arg.Kind, err = KindBuffer, data.readBuffer(e, output)
	case e.accept("image"):
		arg.Kind, err = KindImage, arg.Image.read(e, data, output)
	case output:
		err = e.errorf("only a buffer or an image can be an output; write arg_out: INDEX buffer TYPE[COUNT] VALUES")
	case e.accept("sampler"):
		arg.Kind, arg.In, err = KindSampler, nil, arg.Sampler.read(e)
	default:
		err = data.readValue(e)
	}
	if err == nil && e.accept("tolerance") {
		if !output {
			return arg, e.errorf("an input has no tolerance; remove it, or make this an arg_out")
		}
		err = data.readTolerance(e)
	}
	if err != nil {
		return arg, err
	}
	return arg, e.finish()
}

func (d *Data) readType(e *entry) error {
	word := e.next()
	var ok bool
	if d.Type, ok = cltype.Named(strings.ToLower(word)); ok {
		return nil
	}
	types := map[string]bool{}
	for _, kind := range cltype.Kinds {
		for _, width := range cltype.Widths {
			types[kind.Vector(width).String()] = true
		}
	}
	cause := unknown("type", word, types)
	if cause, _, listed := strings.Cut(cause, "use one of "); listed {
		return e.errorf("%suse char, uchar, short, ushort, int, uint, long, ulong, half, float or double, "+
			"alone or with 2, 3, 4, 8 or 16, after buffer or image if it is one", cause)
	}
	return e.errorf("%s", cause)
}

func (d *Data) readValue(e *entry) error {
	if err := d.readType(e); err != nil {
		return err
	}
	if e.accept("[") {
		return e.errorf("only a buffer has a count; write buffer before %s", d.Type)
	}
	repeated, err := d.readContents(e, false)
	if err != nil {
		return err
	}
	if d.Fill == Null {
		return e.errorf("only a buffer can be NULL; write buffer %s[1] NULL", d.Type)
	}
	return d.checkLength(e, repeated)
}

func (d *Data) readBuffer(e *entry, output bool) (err error) {
	if err = d.readType(e); err != nil {
		return err
	}
	if !e.accept("[") {
		return e.errorf("a buffer needs a count; write %s[COUNT]", d.Type)
	}
	if d.Count, err = e.count("the buffer's count", 1, math.MaxInt); err != nil {
		return err
	}
	if d.Count > MaxBufferBytes/d.Type.Size() {
		return e.errorf("%s[%d] exceeds the limit of %d MiB for a buffer; use at most %d elements",
			d.Type, d.Count, MaxBufferBytes>>20, MaxBufferBytes/d.Type.Size())
	}
	if !e.accept("]") {
		return e.errorf("the count is not closed; write %s[%d]", d.Type, d.Count)
	}
	repeated, err := d.readContents(e, output)
	if err != nil {
		return err
	}
	return d.checkLength(e, repeated)
}

// readContents reads NULL, random, a file, or a list of values, and reports whether that began with repeat.
func (d *Data) readContents(e *entry, output bool) (repeated bool, err error) {
	switch {
	case e.accept("file"):
		d.Fill = Stored
		d.File, err = e.path()
		return false, err
	case e.accept("null"):
		d.Fill = Null
	case e.accept("random"):
		d.Fill = Random
	}
	if d.Fill != Listed {
		if output {
			return false, e.errorf("an output cannot be NULL or random; list the values to expect")
		}
		return false, nil
	}
	repeated = e.accept("repeat")
	for {
		before := *e
		word := e.next()
		if word == "" {
			return repeated, nil
		}
		bits, err := parseScalar(d.Type.Kind, word)
		if tooLarge, ok := errors.AsType[rangeError](err); ok {
			d.overflows, err = append(d.overflows, overflow{tooLarge, e.wordLine()}), nil
		}
		if err == nil {
			d.Values = append(d.Values, bits)
			continue
		}
		word = strings.ToLower(word)
		if word == "tolerance" || strings.HasPrefix(word, "image_") {
			*e = before
			return repeated, nil
		}
		if strings.HasSuffix(word, ":") {
			return false, e.errorf("%s continues the line above; remove the backslash there", quote(word))
		}
		return false, e.errorf("%v", err)
	}
}

func (d *Data) checkLength(e *entry, repeated bool) error {
	have, want := len(d.Values), d.Lanes()
	switch {
	case d.Fill != Listed || have == want || repeated && have > 0 && have < want:
		return nil
	case have > want:
		return errorAt(e.line, "too many values: %d, where %d × %s takes %d; remove %d, or raise the size",
			have, d.Count, d.Type, want, have-want)
	case repeated:
		return errorAt(e.line, "repeat has no values; list those to cycle")
	}
	return errorAt(e.line, "too few values: %d, where %d × %s takes %d; add %d, write repeat before them, "+
		"or end the line with a backslash to continue it", have, d.Count, d.Type, want, want-have)
}

func (d *Data) readTolerance(e *entry) error {
	word, t := e.next(), &d.Tolerance
	if word == "" {
		return e.errorf("the tolerance is missing; write tolerance X, or tolerance N ulp")
	}
	t.ULP = e.accept("ulp") || e.accept("ulps")
	if d.Type.Kind.IsFloat() {
		var err error
		if t.Float, err = parseFloat(word); err != nil {
			return e.errorf("tolerance: %v", err)
		}
		if t.Float >= 0 && !math.IsInf(t.Float, 0) {
			return nil
		}
	} else {
		if t.ULP {
			return e.errorf("%s is an integer type and has no ulp; remove the word for an absolute distance", d.Type)
		}
		n, err := parseInteger(word)
		if err != nil {
			return e.errorf("tolerance: %v", err)
		}
		t.Integer = n.magnitude
		if !n.negative {
			return nil
		}
	}
	return e.errorf("tolerance %s is not a distance; give a finite number, 0 or more", quote(word))
}
