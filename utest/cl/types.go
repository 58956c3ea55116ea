package cl

import (
	"fmt"

	"github.com/x448/float16"
)

// Half is cl_half. It is a struct so that generic code cannot take it for an integer.
type Half struct{ Bits uint16 }

// HalfOf rounds x to the nearest half.
func HalfOf(x float32) Half { return Half{float16.Fromfloat32(x).Bits()} }

// Float32 returns h exactly.
func (h Half) Float32() float32 { return float16.Frombits(h.Bits).Float32() }

// String returns the value in decimal.
func (h Half) String() string { return fmt.Sprint(h.Float32()) }

// Scalar is the set of Go types that stand for OpenCL C's scalar types, char to double.
type Scalar interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | Half | ~float32 | ~float64
}

// The vector types.
type (
	// Vec2 is a vector such as int2.
	Vec2[E Scalar] [2]E
	// Vec3 is a vector such as int3. It takes the room of four lanes, and its last is never compared.
	Vec3[E Scalar] [4]E
	// Vec4 is a vector such as int4.
	Vec4[E Scalar] [4]E
	// Vec8 is a vector such as int8.
	Vec8[E Scalar] [8]E
	// Vec16 is a vector such as int16.
	Vec16[E Scalar] [16]E
)

// Lanes returns 2.
func (Vec2[E]) Lanes() int { return 2 }

// Lanes returns 3.
func (Vec3[E]) Lanes() int { return 3 }

// Lanes returns 4.
func (Vec4[E]) Lanes() int { return 4 }

// Lanes returns 8.
func (Vec8[E]) Lanes() int { return 8 }

// Lanes returns 16.
func (Vec16[E]) Lanes() int { return 16 }

// Version is cl_version. Later versions compare greater.
type Version uint32

// MakeVersion is CL_MAKE_VERSION with a patch number of zero.
func MakeVersion(major, minor int) Version { return Version(major<<22 | minor<<12) }

// Major is CL_VERSION_MAJOR.
func (v Version) Major() int { return int(v >> 22) }

// Minor is CL_VERSION_MINOR.
func (v Version) Minor() int { return int(v >> 12 & 0x3ff) }

// Patch is CL_VERSION_PATCH.
func (v Version) Patch() int { return int(v & 0xfff) }

// String returns the major and minor numbers, as in "3.0".
func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major(), v.Minor()) }

// NameVersion is cl_name_version.
type NameVersion struct {
	Version Version
	name    [64]byte
}

// Name returns the name of the extension, feature or language.
func (n NameVersion) Name() string { return cString(n.name[:]) }
