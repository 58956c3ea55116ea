package testfile

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

func TestMain(m *testing.M) {
	// The same draws in every run, unless the command line gives a seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestAWrittenBufferReadsBack(t *testing.T) {
	separators := rapid.SampledFrom([]string{" ", "\t", "   ", " \\\n", " \\  \r\n\t", " \\ # a: comment\n", " \\\n\n"})
	rapid.Check(t, func(t *rapid.T) {
		kind := cltype.Kind(rapid.Uint8Max(uint8(cltype.Double)).Draw(t, "kind"))
		want := &Data{
			Type:  kind.Vector(rapid.SampledFrom(cltype.Widths).Draw(t, "width")),
			Count: rapid.IntRange(1, 20).Draw(t, "count"),
		}
		text := fmt.Sprintf("%sarg_out: 0 buffer %s[%d]", preamble, want.Type, want.Count)
		listed := rapid.IntRange(1, want.Lanes()).Draw(t, "listed")
		if listed < want.Lanes() {
			text += " repeat"
		}
		numbers := rapid.Uint64Max(kind.Mask()).Filter(func(bits uint64) bool {
			return !kind.IsFloat() || !math.IsNaN(kind.Format().FromBits(bits))
		})
		for range listed {
			bits := numbers.Draw(t, "bits")
			spellings := []string{fmt.Sprint(bits), fmt.Sprint(kind.Signed(bits)), fmt.Sprintf("%#x", bits), fmt.Sprintf("%#o", bits)}
			if kind.IsFloat() {
				x := kind.Format().FromBits(bits)
				spellings = []string{fmt.Sprint(x), fmt.Sprintf("%X", x), fmt.Sprintf("%.20E", x)}
			}
			text += separators.Draw(t, "separator") + rapid.SampledFrom(spellings).Draw(t, "spelling")
			want.Values = append(want.Values, bits)
		}
		f, err := parse("a.program_test", text)
		if err != nil {
			t.Fatal(err)
		}
		got := f.Tests[0].Args[0].Out
		if diff := cmp.Diff(want, got, ignoreLines); diff != "" {
			t.Fatal(diff)
		}
		memory := got.Bytes()
		for n := range got.Lanes() {
			if lane := kind.Load(memory[got.Type.Offset(n):]); lane != want.Values[n%listed] {
				t.Fatalf("lane %d is %#x in memory", n, lane)
			}
		}
	})
}

func TestAHalfIsRoundedToTheNearest(t *testing.T) {
	half := cltype.Half.Format()
	read := func(x float64) uint64 {
		bits, _ := parseScalar(cltype.Half, fmt.Sprint(x)) // an error leaves the wrong bits
		return bits
	}
	for bits := uint64(0); bits < 0x7bff; bits++ {
		middle := (half.FromBits(bits) + half.FromBits(bits+1)) / 2
		got := [3]uint64{read(math.Nextafter(middle, 0)), read(middle), read(math.Nextafter(middle, 1e9))}
		if want := [3]uint64{bits, bits + bits&1, bits + 1}; got != want {
			t.Fatalf("around %x: got %#x, want %#x", middle, got, want)
		}
	}
}

// checkOutcome fails unless text is refused at one of its lines, or gives tests that are fit to run.
func checkOutcome(t rapid.TB, name, text string) {
	f, err := parse(name, text)
	if err != nil {
		fault, ok := errors.AsType[*Error](err)
		if lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r"); !ok || fault.Line < 1 || fault.Line > lines {
			t.Fatalf("%v: not at one of the %d lines", err, lines)
		}
		return
	}
	if (f.Source == "") == (f.Binary == nil) {
		t.Fatalf("not exactly one program: %+v", f)
	}
	names := map[string]bool{"": true}
	for _, test := range f.Tests {
		if names[test.Name] || test.Kernel == "" || len(test.Global) < 1 || len(test.Global) > 3 {
			t.Fatalf("cannot be run: %+v", test)
		}
		names[test.Name] = true
		for _, arg := range test.Args {
			for _, d := range []*Data{arg.In, arg.Out} {
				if d != nil && (d.Size() != arg.Size() || d.Size() < 1 || d.Size() > MaxBufferBytes ||
					len(d.Values) > d.Lanes() || (d.Fill == Listed) != (len(d.Values) > 0)) {
					t.Fatalf("cannot be laid out: %+v", d)
				}
			}
		}
	}
}

func TestAnEditedFileIsReadOrRefusedAtALine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"a.cl", "a.program_test"}).Draw(t, "name")
		words := strings.SplitAfter(bothKinds[name], " ")
		places := rapid.IntRange(0, len(words)-1)
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			words[places.Draw(t, "to")] = words[places.Draw(t, "from")]
		}
		checkOutcome(t, name, strings.Join(words, ""))
	})
}

func FuzzRead(f *testing.F) {
	for _, text := range bothKinds {
		f.Add(text)
	}
	for _, fault := range faults {
		_, text := faultyFile(fault.text)
		f.Add(text)
	}
	f.Add("[config]\ndevice_regex: a[\\d]*\n[program binary]\n\x00\xff\n[test]\nkernel_name: k")
	f.Fuzz(func(t *testing.T, text string) {
		checkOutcome(t, "a.cl", text)
		checkOutcome(t, "a.program_test", text)
	})
}

// BenchmarkRead parses files of several shapes at the size of piglit's largest, and at ten and a hundred times that.
// The bytes a second should not fall with the size.
func BenchmarkRead(b *testing.B) {
	for _, shape := range []struct{ name, first, unit string }{
		{"tests", "", "[test]\nname: same\narg_out: 0 buffer int[2] 3 -4\narg_in: 1 float2 1.5 0x1p-3\n"},
		{"continued", "arg_in: 0 buffer float[9999999] repeat", " 1.25 \\\n"},
		{"line", "arg_in: 0 buffer int[9999999] repeat", " 12345"},
	} {
		for _, size := range []int{1e5, 1e6, 1e7} {
			text := preamble + shape.first + strings.Repeat(shape.unit, size/len(shape.unit))
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, size/1000), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := parse("a.program_test", text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
