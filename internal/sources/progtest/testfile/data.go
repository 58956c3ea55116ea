package testfile

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// Fill says where the contents of a Data come from.
type Fill int

// The fills.
const (
	Listed Fill = iota // Values, cycled if there are fewer than lanes
	Random
	Null   // no buffer: a null pointer, or local memory
	Stored // the bytes of a binary file
)

// Data is the contents of a value, a buffer or an image, before a launch or after it.
type Data struct {
	Line      int
	Type      cltype.Type
	Count     int // of elements
	Fill      Fill
	Values    []uint64
	Tolerance Tolerance
	File      string // the path of stored data
	Memory    []byte // its bytes, once [Test.Load] has read them

	overflows []overflow // until the whole test has been read
}

// Size is the number of bytes that the data takes in memory.
func (d *Data) Size() int { return d.Count * d.Type.Size() }

// Lanes is the number of lanes in all the elements.
func (d *Data) Lanes() int { return d.Count * d.Type.Width }

// Lane returns the nth lane of listed or loaded data.
func (d *Data) Lane(n int) uint64 {
	if d.Fill == Stored {
		return d.Type.Kind.Load(d.Memory[d.Type.Offset(n):])
	}
	return d.Values[n%len(d.Values)]
}

// Map returns listed or loaded data with each lane changed by a function.
func (d *Data) Map(change func(uint64) uint64) *Data {
	changed := *d
	changed.Values = lo.Map(d.Values, func(lane uint64, _ int) uint64 { return change(lane) })
	if d.Fill == Stored {
		changed.Memory = make([]byte, len(d.Memory))
		for n := range d.Lanes() {
			d.Type.Kind.Store(changed.Memory[d.Type.Offset(n):], change(d.Lane(n)))
		}
	}
	return &changed
}

// Bytes lays listed or loaded data out as a device holds it.
func (d *Data) Bytes() []byte {
	if d.Fill == Stored {
		return d.Memory
	}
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
