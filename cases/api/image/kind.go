// Package image holds the cases of images and samplers. Most take one kind of image through every format that the
// device lists, with a part for each format.
package image

import (
	"cmp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A kind is an image type of OpenCL C.
type kind struct {
	name   string
	object cl.MemObjectType
	axes   int    // without the one that chooses a layer
	extent [3]int // odd, so that rows are not aligned, and with a pixel for each value of a byte
	depth  bool
}

var (
	image1D       = kind{"1d", cl.MemObjectImage1D, 1, [3]int{331, 1, 1}, false}
	image1DBuffer = kind{"1d_buffer", cl.MemObjectImage1DBuffer, 1, [3]int{331, 1, 1}, false}
	image1DArray  = kind{"1d_array", cl.MemObjectImage1DArray, 1, [3]int{67, 5, 1}, false}
	image2D       = kind{"2d", cl.MemObjectImage2D, 2, [3]int{37, 9, 1}, false}
	image2DArray  = kind{"2d_array", cl.MemObjectImage2DArray, 2, [3]int{13, 7, 5}, false}
	image3D       = kind{"3d", cl.MemObjectImage3D, 3, [3]int{13, 7, 5}, false}

	// hostKinds are those that the host tells apart. To a kernel, a depth image has a type of its own.
	hostKinds   = []kind{image1D, image1DBuffer, image1DArray, image2D, image2DArray, image3D}
	kernelKinds = append(slices.Clip(hostKinds),
		kind{"2d_depth", cl.MemObjectImage2D, 2, image2D.extent, true},
		kind{"2d_array_depth", cl.MemObjectImage2DArray, 2, image2DArray.extent, true})
)

func (k kind) layered() bool {
	return k.object == cl.MemObjectImage1DArray || k.object == cl.MemObjectImage2DArray
}

// sliced reports whether the kind has a slice pitch.
func (k kind) sliced() bool { return k.layered() || k == image3D }

func (k kind) desc(extent [3]int) cl.ImageDesc {
	desc := cl.ImageDesc{Type: k.object, Width: extent[0]}
	for axis, field := range []*int{&desc.Height, &desc.Depth}[:k.axes-1] {
		*field = extent[axis+1]
	}
	if k.layered() {
		desc.ArraySize = extent[k.axes]
	}
	return desc
}

// images is what every case here needs: clCreateImage and reads without a sampler came with OpenCL 1.2.
var images = utest.Needs(utest.Images, utest.Version(1, 2))

// register adds a case in the group of the kind's program.
func (k kind) register(name string, body func(*utest.T), needs ...utest.Requirement) {
	if k.depth {
		needs = append(needs, utest.AnyOf(utest.Extension("cl_khr_depth_images"), utest.Condition("OpenCL C 2.x",
			func(c *cl.Caps) bool { return c.CVersion.Major() == 2 })))
	}
	utest.Register(name+"/"+k.name, body, images, utest.Needs(needs...), utest.Group("api/image/"+k.name))
}

// writes is what a kernel needs to write to the kind.
func (k kind) writes() utest.Requirement { return texel.Writes(k.object) }

func (k kind) formats(t *utest.T, access cl.MemFlag) []cl.Format {
	formats := utest.Must(cl.GetSupportedImageFormats(t.Context(), access, k.object))
	slices.SortFunc(formats, func(a, b cl.Format) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Type, b.Type))
	})
	return slices.Compact(formats)
}

// codecOf returns the reference for a listed format, or nil. Today's specification gives the x of CL_Rx and CL_RGx room
// in a pixel, but drivers of earlier versions differ on that.
func codecOf(t *utest.T, format cl.Format) *texel.Codec {
	if (format.Order == cl.Rx || format.Order == cl.RGx) && !t.Has(utest.Version(3, 0)) {
		return nil
	}
	return texel.For(format)
}

// sweep runs a part for each listed format that takes accepts.
func (k kind) sweep(t *utest.T, access cl.MemFlag, takes func(*texel.Codec) bool, f func(*texel.Codec)) {
	var tried bool
	for _, format := range k.formats(t, access) {
		if codec := codecOf(t, format); codec == nil {
			t.Logf("%v has no reference, and is left out", format)
		} else if takes(codec) {
			tried = true
			t.IndependentPart(codec.Name(), func() { f(codec) })
		}
	}
	if !tried {
		t.Skipf("needs a format for this use of a %v", k.object)
	}
}

// eachFormat sweeps the formats for a case of the host's calls.
func (k kind) eachFormat(t *utest.T, f func(*texel.Codec)) {
	k.sweep(t, cl.MemReadOnly, func(*texel.Codec) bool { return true }, f)
}

// fits reports whether a kernel's argument of this kind can have a format.
func (k kind) fits(c *texel.Codec) bool { return k.depth == (c.Format.Order == cl.Depth) }

// typical is fits for a case in which the format matters little. It takes a format of each class and pixel size.
func (k kind) typical(c *texel.Codec) bool {
	types := []cl.ChannelType{cl.UnormInt8, cl.HalfFloat, cl.Float, cl.SignedInt16, cl.UnsignedInt8, cl.UnsignedInt32}
	return k.fits(c) && (k.depth || c.Format.Order == cl.RGBA && slices.Contains(types, c.Format.Type))
}

// allIn2D is fits for a 2D image and typical for the rest, for a case in which kind and format have no bearing on
// each other.
func (k kind) allIn2D(c *texel.Codec) bool { return k.typical(c) || k == image2D && k.fits(c) }

// A program is image/access.cl for one kind.
type program struct {
	t             *utest.T
	text, options string
	kernels       map[string]cl.Kernel
}

// program returns the kind's kernels. A variant is a macro that chooses others than the usual ones.
func (k kind) program(t *utest.T, variant, options string) *program {
	var text strings.Builder
	define := func(applies bool, macro string) {
		if applies {
			text.WriteString("#define " + macro + "\n")
		}
	}
	enable := func(applies bool, extension string) {
		if applies && t.Caps().HasExtension(extension) {
			text.WriteString("#pragma OPENCL EXTENSION " + extension + " : enable\n")
		}
	}
	coordinates := k.axes
	if k.layered() {
		coordinates++
	}
	enable(k == image3D, "cl_khr_3d_image_writes")
	enable(k.depth, "cl_khr_depth_images")
	enable(true, "cl_khr_srgb_image_writes")
	define(true, "IMAGE image"+k.name+"_t")
	define(true, "AT(c) (c)"+[]string{".x", ".xy", ""}[coordinates-1])
	define(variant != "", variant)
	define(k != image1DBuffer, "SAMPLED")
	define(t.Has(k.writes()), "WRITABLE")
	define(k.depth, "DEPTH")
	define(k.axes > 1, "HAS_HEIGHT")
	define(k.axes > 2, "HAS_DEPTH")
	define(k.layered(), "HAS_LAYERS")
	return &program{t, text.String() + utest.Source(t, "image/access"), options, map[string]cl.Kernel{}}
}

// use makes a kernel the current one.
func (p *program) use(name string) {
	if p.kernels[name] == 0 {
		utest.CreateKernelFromSource(p.t, p.text, name, p.options)
		p.kernels[name] = p.t.Kernel()
	}
	utest.UseKernel(p.t, p.kernels[name])
}

var axisNames = [...]string{"x", "y", "z"}
