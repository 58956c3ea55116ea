package testfile

import (
	"github.com/oclutest/oclutest/internal/core/cltype"
)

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
	Type      cltype.Type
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
	// After as many elements as there are values, the elements repeat.
	period := min(d.Count, len(d.Values))
	for n := range period * d.Type.Width {
		d.Type.Kind.Store(memory[d.Type.Offset(n):], d.Lane(n))
	}
	for done := period * d.Type.Size(); done < len(memory); done *= 2 {
		copy(memory[done:], memory[:done])
	}
	return memory
}

// Tolerance is how far an output may be from its expected value. The zero value asks for equality.
type Tolerance struct {
	Integer uint64  // the distance, for an integer type
	Float   float64 // the distance, for a floating-point type
	ULP     bool    // Float counts units in the last place of the expected value
}
