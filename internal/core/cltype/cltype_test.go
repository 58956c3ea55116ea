package cltype

import (
	"reflect"
	"testing"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestALayoutLeavesOutPaddingAndRefusesWhatADeviceWouldMisread(t *testing.T) {
	l, err := LayoutOf(reflect.TypeFor[struct {
		A int32
		_ [12]byte
		V cl.Vec3[float32]
	}]())
	if err != nil || l.Size != 32 || len(l.Lanes) != 4 || l.Lanes[3] != (Lane{Float, 24, ".V[2]"}) {
		t.Errorf("%+v, %v", l, err)
	}
	for _, refused := range []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[*int32](), reflect.TypeFor[struct {
		A int32
		V cl.Vec4[float32]
	}]()} {
		if _, err := LayoutOf(refused); err == nil {
			t.Errorf("%v has a layout", refused)
		}
	}
}

func TestEveryTypeIsFoundByItsName(t *testing.T) {
	for _, k := range Kinds {
		for _, width := range Widths {
			if got, ok := Named(k.Vector(width).String()); !ok || got != k.Vector(width) {
				t.Errorf("%v: got %v", k.Vector(width), got)
			}
		}
	}
	for _, name := range []string{"", "float1", "float5", "Float", "size_t"} {
		if _, ok := Named(name); ok {
			t.Errorf("%q names a type", name)
		}
	}
}
