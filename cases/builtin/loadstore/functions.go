// Package loadstore checks vload and vstore with their half forms, at every width and in every address space.
package loadstore

import (
	"fmt"
	"strconv"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// A function is a load or a store, with all its widths.
type function struct {
	name, file string
	types      []cltype.Kind // of the values in the kernel
	stores     bool
	halves     bool // memory holds halves, which are converted
	aligned    bool
}

var (
	floats = []cltype.Kind{cltype.Float, cltype.Double}

	functions = []function{
		{name: "vload", file: "vload", types: cltype.Kinds},
		{name: "vstore", file: "vstore", types: cltype.Kinds, stores: true},
		{name: "vload_half", file: "vload_half", types: floats[:1], halves: true},
		{name: "vloada_half", file: "vload_half", types: floats[:1], halves: true, aligned: true},
		{name: "vstore_half", file: "vstore_half", types: floats, stores: true, halves: true},
		{name: "vstorea_half", file: "vstore_half", types: floats, stores: true, halves: true, aligned: true},
	}
)

func init() { utest.RegisterLazily(registerFunctions, "builtin") }

func registerFunctions() {
	for _, f := range functions {
		options := []utest.Option{utest.Group("builtin/" + f.file)}
		if f.halves && f.stores { // millions of conversions, which some drivers take long to compile or simulate
			options = append(options, utest.Timeout(10*time.Minute))
		}
		for _, kind := range f.types {
			utest.Register(fmt.Sprintf("builtin/%s/%v", f.name, kind), func(t *utest.T) { f.check(t, kind) }, options...)
		}
		if !f.aligned {
			utest.Register("builtin/"+f.name+"/end_of_buffer", f.checkAtEnd, options...)
		}
	}
}

// A space is an address space, as the kernels number them.
type space int32

const (
	global space = iota
	local
	private
	constant
	generic
)

func (s space) String() string {
	return [...]string{"global", "local", "private", "constant", "generic"}[s]
}

func (f function) widths() []int {
	if f.halves && !f.aligned {
		return cltype.Widths
	}
	return cltype.VectorWidths
}

// stride returns the number of elements by which one more offset moves the address.
func (f function) stride(width int) int {
	if f.aligned {
		return cltype.Room(width)
	}
	return width
}

// shifts returns the numbers of elements to add to an aligned pointer.
func (f function) shifts(width int, s space) (shifts []int) {
	if f.aligned {
		return []int{0, f.stride(width)}
	}
	for shift := range max(2, width) {
		if s == global || shift <= 1 || shift == width-1 {
			shifts = append(shifts, shift)
		}
	}
	return shifts
}

// compiled returns the samples whose rounding modes the kernel has for a width and a pointer: see vstore_half.cl.
func compiled(samples []sample, width int, pointer space) []sample {
	if pointer == global {
		return samples
	}
	if width == 1 {
		width = 0 // as the kernel numbers a scalar
	}
	return []sample{samples[(width+int(pointer))%len(samples)]}
}

func (f function) createKernel(t *utest.T, kind cltype.Kind, options string) {
	utest.Require(t, utest.Type(kind.String()))
	if size := groupSizeOn(t.Caps()); size != groupSize {
		options += fmt.Sprint(" -D GROUP_SIZE=", size)
	}
	utest.KernelInit(t, "loadstore/"+f.file, fmt.Sprintf("%s_of_%v", f.name, kind), options)
}

func (f function) check(t *utest.T, kind cltype.Kind) {
	f.createKernel(t, kind, "")
	edges := f.samples(t, kind, f.edges(t, kind))
	var sweep []sample
	if f.halves {
		sweep = f.samples(t, kind, f.sweep(t, kind))
	}
	inSpaces := func(width int, isGeneric bool, spaces ...space) {
		for _, s := range spaces {
			for _, shift := range f.shifts(width, s) {
				for _, data := range compiled(edges, width, lo.Ternary(isGeneric, generic, s)) {
					a := access{function: f, data: data, width: width, space: s, shift: shift, items: edgeItems}
					a.checkWithin(t, lo.Ternary(s == constant, t.Caps().MaxConstantBuffer, t.Caps().MaxAllocation))
				}
			}
		}
	}
	for _, width := range f.widths() {
		t.IndependentPart(strconv.Itoa(width), func() {
			inSpaces(width, false, global, local, private)
			if !f.stores {
				inSpaces(width, false, constant)
			}
			for _, data := range sweep {
				groups := (data.from.Len() + width*groupSize - 1) / (width * groupSize)
				access{function: f, data: data, width: width, space: global, shift: 0, items: groups * groupSize}.
					checkWithin(t, t.Caps().MaxAllocation)
			}
		})
	}
	if t.Has(utest.Feature("__opencl_c_generic_address_space")) {
		t.IndependentPart("generic", func() {
			f.createKernel(t, kind, t.Caps().Std()+" -D GENERIC")
			for _, width := range f.widths() {
				t.IndependentPart(strconv.Itoa(width), func() { inSpaces(width, true, global, local, private) })
			}
		})
	}
}

// checkAtEnd loads or stores the very last elements of a buffer. A driver that treats three lanes as four goes past it.
func (f function) checkAtEnd(t *utest.T) {
	page := lastPage(t)
	for _, kind := range f.types {
		t.IndependentPart(kind.String(), func() {
			f.createKernel(t, kind, "")
			data := f.samples(t, kind, f.edges(t, kind))[0]
			for _, width := range f.widths() {
				a := access{function: f, data: data, width: width, space: global, items: groupSize, host: page}
				a.shift = len(page)/a.cell().Size() - a.cells()
				a.check(t)
			}
		})
	}
}
