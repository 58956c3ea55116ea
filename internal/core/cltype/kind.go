// Package cltype holds the facts about OpenCL C's types: their names, sizes and widths, what a device needs to have
// them, their layout in Go, and their edge values. It handles a scalar as its bits in a uint64.
package cltype

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/oclutest/oclutest/utest/ref"
)

// Kind is a scalar type of OpenCL C.
type Kind uint8

// The kinds.
const (
	Char Kind = iota
	Uchar
	Short
	Ushort
	Int
	Uint
	Long
	Ulong
	Half
	Float
	Double
)

// The usual sets of kinds. Append only to a copy.
var (
	Kinds    = []Kind{Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong, Half, Float, Double}
	Integers = Kinds[:Half:Half]
	Floats   = Kinds[Half:]
)

var kinds = [...]struct {
	name   string
	size   int
	format ref.Format
}{
	{name: "char", size: 1}, {name: "uchar", size: 1}, {name: "short", size: 2}, {name: "ushort", size: 2},
	{name: "int", size: 4}, {name: "uint", size: 4}, {name: "long", size: 8}, {name: "ulong", size: 8},
	{"half", 2, ref.Half}, {"float", 4, ref.Float}, {"double", 8, ref.Double},
}

// String returns the type's name in OpenCL C.
func (k Kind) String() string { return kinds[k].name }

// Size is in bytes.
func (k Kind) Size() int { return kinds[k].size }

// IsFloat reports whether k is half, float or double.
func (k Kind) IsFloat() bool { return k >= Half }

// IsSigned reports whether k is a signed integer type.
func (k Kind) IsSigned() bool { return k < Half && k%2 == 0 }

// AsSigned returns the signed integer type of k's size.
func (k Kind) AsSigned() Kind { return [...]Kind{1: Char, 2: Short, 4: Int, 8: Long}[k.Size()] }

// AsUnsigned returns the unsigned integer type of k's size.
func (k Kind) AsUnsigned() Kind { return [...]Kind{1: Uchar, 2: Ushort, 4: Uint, 8: Ulong}[k.Size()] }

// Format returns the format of a floating-point kind.
func (k Kind) Format() ref.Format { return kinds[k].format }

// Mask has every bit of the type set.
func (k Kind) Mask() uint64 { return math.MaxUint64 >> (64 - 8*k.Size()) }

// TopBit has the type's highest bit set.
func (k Kind) TopBit() uint64 { return 1 << (8*k.Size() - 1) }

// QuietBit is the bit that makes a NaN of a floating-point kind quiet.
func (k Kind) QuietBit() uint64 { return 1 << (k.Format().Precision() - 2) }

// Infinity returns the bits of a floating-point kind's positive infinity.
func (k Kind) Infinity() uint64 { return k.TopBit() - 2*k.QuietBit() }

// IsNaN reports whether bits are those of a NaN.
func (k Kind) IsNaN(bits uint64) bool { return k.IsFloat() && bits&^k.TopBit() > k.Infinity() }

// IsFinite reports whether bits are neither a NaN nor an infinity.
func (k Kind) IsFinite(bits uint64) bool { return !k.IsFloat() || bits&^k.TopBit() < k.Infinity() }

// IsFloatZero reports whether bits are a floating-point zero of either sign.
func (k Kind) IsFloatZero(bits uint64) bool { return k.IsFloat() && bits&^k.TopBit() == 0 }

// IsSubnormal reports whether bits are those of a subnormal number.
func (k Kind) IsSubnormal(bits uint64) bool {
	return k.IsFloat() && k.Format().IsSubnormal(k.Value(bits))
}

// Value returns a scalar as a number. A 64-bit integer may be rounded.
func (k Kind) Value(bits uint64) float64 {
	switch {
	case k.IsFloat():
		return k.Format().FromBits(bits)
	case k.IsSigned():
		return float64(k.Signed(bits))
	}
	return float64(bits)
}

// Load reads the scalar at the start of b.
func (k Kind) Load(b []byte) uint64 {
	switch k.Size() {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.NativeEndian.Uint16(b))
	case 4:
		return uint64(binary.NativeEndian.Uint32(b))
	}
	return binary.NativeEndian.Uint64(b)
}

// Store writes a scalar at the start of b.
func (k Kind) Store(b []byte, bits uint64) {
	switch k.Size() {
	case 1:
		b[0] = byte(bits)
	case 2:
		binary.NativeEndian.PutUint16(b, uint16(bits))
	case 4:
		binary.NativeEndian.PutUint32(b, uint32(bits))
	default:
		binary.NativeEndian.PutUint64(b, bits)
	}
}

// Signed extends the sign of an integer's bits.
func (k Kind) Signed(bits uint64) int64 {
	unused := 64 - 8*k.Size()
	return int64(bits<<unused) >> unused
}

// Extend widens an integer's bits to 64, as its type's signedness has it.
func (k Kind) Extend(bits uint64) uint64 {
	if k.IsSigned() {
		return uint64(k.Signed(bits))
	}
	return bits & k.Mask()
}

// Rank maps bits to a number that orders the type's values. Neighbours differ by one, and -0 comes before +0.
func (k Kind) Rank(bits uint64) uint64 {
	switch {
	case k.IsFloat() && bits&k.TopBit() != 0:
		return ^bits & k.Mask()
	case k.IsFloat() || k.IsSigned():
		return bits ^ k.TopBit()
	}
	return bits
}

// FromRank is the inverse of Rank.
func (k Kind) FromRank(rank uint64) uint64 {
	switch {
	case k.IsFloat() && rank&k.TopBit() == 0:
		return ^rank & k.Mask()
	case k.IsFloat() || k.IsSigned():
		return rank ^ k.TopBit()
	}
	return rank
}

// Text shows a value both exactly and readably: "-2 (0xfffffffe)", "0x1.4p+04 (20)".
func (k Kind) Text(bits uint64) string {
	if k.IsFloat() {
		x := k.Format().FromBits(bits)
		if math.IsNaN(x) || math.IsInf(x, 0) || x == 0 {
			return fmt.Sprint(x)
		}
		return fmt.Sprintf("%x (%s)", x, strconv.FormatFloat(x, 'g', -1, max(32, 8*k.Size())))
	}
	decimal := strconv.FormatUint(bits, 10)
	if k.IsSigned() {
		decimal = strconv.FormatInt(k.Signed(bits), 10)
	}
	if bits < 10 {
		return decimal
	}
	return fmt.Sprintf("%s (%#x)", decimal, bits)
}
