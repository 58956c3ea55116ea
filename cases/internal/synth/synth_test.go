package synth

import (
	"fmt"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

var styles = map[string]Style{"expression": Expressions, "in_place": InPlace, "control_flow": ControlFlow, "barrier": Barriers}

// Run panics on a division by zero, and where only some work-items reach a barrier.
func TestKernelsAreDefinedAndTheirResultsVary(t *testing.T) {
	for name, style := range styles {
		var outputs, varied int
		for i := range 25 {
			k := New(fmt.Sprint(name, i), style)
			if again := New(k.Name, style); again.Text != k.Text {
				t.Fatalf("%s has two texts", k.Name)
			}
			for _, column := range k.Run(k.Sample()) {
				outputs++
				varied += lo.Ternary(len(lo.Uniq(column)) > 4, 1, 0)
			}
		}
		if varied < outputs*9/10 {
			t.Errorf("%s: only %d of %d outputs take more than four values", name, varied, outputs)
		}
	}
}

func TestBarriersStandInsideEveryKindOfStatement(t *testing.T) {
	around := map[string]bool{}
	for i := range 16 {
		var open []string
		for line := range strings.Lines(New(fmt.Sprintf("barrier_%02d", i), Barriers).Text) {
			switch words := strings.Fields(line); {
			case strings.HasPrefix(words[0], "barrier("):
				for _, word := range open {
					around[word] = true
				}
			case words[0] == "}" && len(words) == 1:
				open = open[:len(open)-1]
			case words[0] != "}" && words[len(words)-1] == "{":
				open = append(open, words[0])
			}
		}
	}
	for _, word := range []string{"for", "if", "switch"} {
		if !around[word] {
			t.Errorf("no barrier is inside a %s", word)
		}
	}
}

func TestScalarsArePromotedAndVectorsAreNot(t *testing.T) {
	char, char2 := Type{cltype.Char, 1}, Type{cltype.Char, 2}
	ushort, least := Type{cltype.Ushort, 1}, splat(Type{cltype.Int, 1}, 1<<31)
	for _, c := range []struct {
		e    expr
		text string
		want uint64
	}{
		{shift(splat(char, 64), false, splat(char, 9)), "convert_char((((char)(64)) >> ((char)(9))))", 0},
		{shift(splat(char2, 64), false, splat(char2, 9)), "(((char2)(64)) >> ((char2)(9)))", 32},
		{compare(splat(char, 255), "<", splat(char, 0)), "(((char)(-1)) < ((char)(0)))", 1},
		{compare(splat(char2, 255), "<", splat(char2, 0)), "(((char2)(-1)) < ((char2)(0)))", 255},
		// As ints, both of these would overflow.
		{wrapping(splat(ushort, 65535), "*", splat(ushort, 65535)), "((ushort)(((uint)((ushort)(65535))) * ((uint)((ushort)(65535)))))", 1},
		{wrapping(least, "+", least), "as_int((as_uint((-2147483647 - 1)) + as_uint((-2147483647 - 1))))", 0},
	} {
		if got := c.e.eval(nil)[0]; c.e.text != c.text || got != c.want {
			t.Errorf("got %s = %d, want %s = %d", c.e.text, got, c.text, c.want)
		}
	}
}
