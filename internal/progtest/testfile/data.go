package testfile

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// Class says how a scalar's bits are read.
type Class int

// The classes of scalar.
const (
	Signed Class = iota
	Unsigned
	Float
)

// Scalar is one of OpenCL C's scalar types. A value of it is held as its bits, in the low end of a uint64.
type Scalar struct {
	Name  string
	Size  int
	Class Class

	// A floating-point type has this many bits of significand, and its smallest normal value is 2^MinExp.
	Precision, MinExp int
}

// Scalars lists the scalar types.
var Scalars = []Scalar{
	{Name: "char", Size: 1, Class: Signed},
	{Name: "uchar", Size: 1, Class: Unsigned},
	{Name: "short", Size: 2, Class: Signed},
	{Name: "ushort", Size: 2, Class: Unsigned},
	{Name: "int", Size: 4, Class: Signed},
	{Name: "uint", Size: 4, Class: Unsigned},
	{Name: "long", Size: 8, Class: Signed},
	{Name: "ulong", Size: 8, Class: Unsigned},
	{Name: "half", Size: 2, Class: Float, Precision: 11, MinExp: -14},
	{Name: "float", Size: 4, Class: Float, Precision: 24, MinExp: -126},
	{Name: "double", Size: 8, Class: Float, Precision: 53, MinExp: -1022},
}

// mask has a one in each bit of the type.
func (s Scalar) mask() uint64 { return math.MaxUint64 >> (64 - 8*s.Size) }

// Int returns the value of a signed integer's bits.
func (s Scalar) Int(bits uint64) int64 {
	unused := 64 - 8*s.Size
	return int64(bits<<unused) >> unused
}

// Float returns the value of a floating-point number's bits.
func (s Scalar) Float(bits uint64) float64 {
	switch s.Size {
	case 2:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Gap returns the distance from the finite value x to its neighbour away from zero, were there no overflow.
func (s Scalar) Gap(x float64) float64 {
	return math.Ldexp(1, max(math.Ilogb(x), s.MinExp)-s.Precision+1)
}

// Round returns the bits of the floating-point value nearest to x.
func (s Scalar) Round(x float64) uint64 {
	switch s.Size {
	case 2:
		// Rounding here keeps the step through float32 exact, so that x is rounded once.
		if !math.IsNaN(x) && !math.IsInf(x, 0) {
			x = math.RoundToEven(x/s.Gap(x)) * s.Gap(x)
		}
		return uint64(float16.Fromfloat32(float32(x)).Bits())
	case 4:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// Format writes a value so that it reads back the same, a NaN's sign and payload apart.
func (s Scalar) Format(bits uint64) string {
	switch s.Class {
	case Signed:
		return strconv.FormatInt(s.Int(bits), 10)
	case Unsigned:
		return strconv.FormatUint(bits, 10)
	}
	text := strconv.FormatFloat(s.Float(bits), 'g', -1, max(32, 8*s.Size))
	return strings.ToLower(strings.TrimPrefix(text, "+"))
}

// Load returns the value at the start of memory.
func (s Scalar) Load(memory []byte) uint64 {
	switch s.Size {
	case 1:
		return uint64(memory[0])
	case 2:
		return uint64(binary.NativeEndian.Uint16(memory))
	case 4:
		return uint64(binary.NativeEndian.Uint32(memory))
	}
	return binary.NativeEndian.Uint64(memory)
}

// Store puts a value at the start of memory.
func (s Scalar) Store(memory []byte, bits uint64) {
	switch s.Size {
	case 1:
		memory[0] = byte(bits)
	case 2:
		binary.NativeEndian.PutUint16(memory, uint16(bits))
	case 4:
		binary.NativeEndian.PutUint32(memory, uint32(bits))
	default:
		binary.NativeEndian.PutUint64(memory, bits)
	}
}

// Type is a scalar or a vector type.
type Type struct {
	Scalar Scalar
	Width  int
}

// Widths lists the numbers of lanes that a type may have.
var Widths = []int{1, 2, 3, 4, 8, 16}

var types = func() map[string]Type {
	named := map[string]Type{}
	for _, scalar := range Scalars {
		for _, width := range Widths {
			t := Type{scalar, width}
			named[t.String()] = t
		}
	}
	return named
}()

func (t Type) String() string {
	if t.Width == 1 {
		return t.Scalar.Name
	}
	return t.Scalar.Name + strconv.Itoa(t.Width)
}

// Size is the number of bytes in an element. Three lanes take the room of four.
func (t Type) Size() int {
	if t.Width == 3 {
		return 4 * t.Scalar.Size
	}
	return t.Width * t.Scalar.Size
}

// Offset returns where in memory the nth lane of an array lies, counting across its elements.
func (t Type) Offset(n int) int { return n/t.Width*t.Size() + n%t.Width*t.Scalar.Size }

// Fill says where the contents of a Data come from.
type Fill int

// The fills.
const (
	Listed Fill = iota // Values, cycled if there are fewer than lanes
	Random
	Null // no buffer: a null pointer, or local memory
)

// Data is the contents of a value, a buffer or an image, before a launch or after it.
type Data struct {
	Line      int
	Type      Type
	Count     int // of elements
	Fill      Fill
	Values    []uint64
	Tolerance Tolerance

	overflows []overflow // until the whole test has been read
}

// Size is the number of bytes that the data takes in memory.
func (d *Data) Size() int { return d.Count * d.Type.Size() }

// Lanes is the number of lanes in all the elements.
func (d *Data) Lanes() int { return d.Count * d.Type.Width }

// Lane returns the nth lane of listed data.
func (d *Data) Lane(n int) uint64 { return d.Values[n%len(d.Values)] }

// Bytes lays listed data out as a device holds it.
func (d *Data) Bytes() []byte {
	memory := make([]byte, d.Size())
	for n := range d.Lanes() {
		d.Type.Scalar.Store(memory[d.Type.Offset(n):], d.Lane(n))
	}
	return memory
}

// Tolerance is how far an output may be from its expected value. The zero value asks for equality.
type Tolerance struct {
	Integer uint64  // the distance, for an integer type
	Float   float64 // the distance, for a floating-point type
	ULP     bool    // Float counts units in the last place of the expected value
}
