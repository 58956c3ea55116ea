package cltype

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/utest/cl"
)

// A Lane is one scalar inside an element.
type Lane struct {
	Kind   Kind
	Offset int
	Path   string // how Go would select it: "[2]", ".A", or nothing for a scalar
}

// A Layout lists the scalars of an element type. Padding is not among them: neither the fourth lane of a
// three-lane vector nor a struct field named _.
type Layout struct {
	Size  int
	Lanes []Lane
}

var scalarKinds = map[reflect.Kind]Kind{
	reflect.Int8: Char, reflect.Uint8: Uchar, reflect.Int16: Short, reflect.Uint16: Ushort,
	reflect.Int32: Int, reflect.Uint32: Uint, reflect.Int64: Long, reflect.Uint64: Ulong,
	reflect.Float32: Float, reflect.Float64: Double,
}

var layouts sync.Map // reflect.Type → *Layout

// LayoutOf returns the layout of a Go type, or why it cannot cross to a device.
func LayoutOf(t reflect.Type) (*Layout, error) {
	if known, ok := layouts.Load(t); ok {
		return known.(*Layout), nil
	}
	l := &Layout{Size: int(t.Size())}
	if err := l.add(t, 0, ""); err != nil {
		return nil, fmt.Errorf("%v cannot cross to the device: %w", t, err)
	}
	layouts.Store(t, l)
	return l, nil
}

func (l *Layout) add(t reflect.Type, offset int, path string) error {
	kind, scalar := scalarKinds[t.Kind()]
	switch {
	case t == reflect.TypeFor[cl.Half]():
		l.Lanes = append(l.Lanes, Lane{Half, offset, path})
	case scalar:
		l.Lanes = append(l.Lanes, Lane{kind, offset, path})
	case t.Kind() == reflect.Array:
		return l.addArray(t, offset, path)
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if field.Name == "_" {
				continue
			}
			if err := l.add(field.Type, offset+int(field.Offset), path+"."+field.Name); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Slice:
		return fmt.Errorf("OpenCL C has no type like Go's %v; use an array, or make it a buffer with utest.CreateBufferFrom", t)
	default:
		return fmt.Errorf("OpenCL C has no type like Go's %v; use a sized number such as int32 or float32", t)
	}
	return nil
}

func (l *Layout) addArray(t reflect.Type, offset int, path string) error {
	n := t.Len()
	if vector, ok := reflect.Zero(t).Interface().(interface{ Lanes() int }); ok {
		n = vector.Lanes()
		// Go aligns an array as its elements, and OpenCL C a vector to its whole size.
		if size := int(t.Size()); offset%size != 0 || l.Size%size != 0 {
			return fmt.Errorf("the vector %s is at byte %d of %d, and OpenCL C rounds both up to a multiple of %d; "+
				"add padding as fields named _", path, offset, l.Size, size)
		}
	}
	for i := range n {
		if err := l.add(t.Elem(), offset+i*int(t.Elem().Size()), fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return err
		}
	}
	return nil
}

// Text shows the element at the start of data.
func (l *Layout) Text(data []byte) string {
	const most = 16
	var lanes []string
	for _, lane := range l.Lanes[:min(most, len(l.Lanes))] {
		lanes = append(lanes, lane.Kind.Text(lane.Kind.Load(data[lane.Offset:])))
	}
	if len(l.Lanes) == 1 {
		return lanes[0]
	}
	if len(l.Lanes) > most {
		lanes = append(lanes, "…")
	}
	return "{" + strings.Join(lanes, ", ") + "}"
}
