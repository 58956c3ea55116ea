package image

import (
	"fmt"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.RegisterLazily(registerRegions, "api/image", "api/sampler") }

// The other cases of transfers have every format at a small size. These have one format at sizes past which a driver may
// split a transfer: long rows, many rows and many slices, all within the embedded profile's limits or else skipped.
func registerRegions() {
	for _, shape := range []struct {
		name   string
		kind   kind
		extent [3]int
	}{
		{"1d", image1D, [3]int{8191, 1, 1}},
		{"1d_array", image1DArray, [3]int{67, 2047, 1}},
		{"2d", image2D, [3]int{1283, 1031, 1}},
		{"2d_wide", image2D, [3]int{8191, 9, 1}},
		{"2d_tall", image2D, [3]int{9, 8191, 1}},
		{"2d_array", image2DArray, [3]int{13, 7, 2047}},
		{"3d", image3D, [3]int{67, 61, 301}},
	} {
		utest.Register("api/image/regions/"+shape.name, func(t *utest.T) { transferRegions(t, shape.kind, shape.extent) }, images,
			utest.DescribedBy(func() utest.About {
				return utest.About{
					Checks: fmt.Sprintf("each form of transfer works on large boxes of an image%s_t of %v pixels", shape.kind.name, shape.extent),
					Rule:   spec.API("_image_objects"), Needs: []string{"an image", "a CL_MEM_OBJECT_IMAGE"},
				}
			}))
	}
	utest.Register("api/image/layer_pitch", layerPitch, images, utest.DescribedBy(func() utest.About {
		return utest.About{
			Checks: "in a read or a write, the layers of a 1D array are a slice pitch apart in the host's memory", Rule: spec.API("clEnqueueReadImage"),
		}
	}))
}

func transferRegions(t *utest.T, k kind, extent [3]int) {
	create := func() *modelledImage { return k.large(t, texel.RGBA8, extent).create(cl.MemReadOnly) }
	other := create()
	for _, form := range []struct {
		name string
		run  func(*modelledImage)
	}{
		{"read", func(m *modelledImage) { m.eachTransfer(m.hostRead, true) }},
		{"write", func(m *modelledImage) { m.eachTransfer(m.hostWrite, true) }},
		{"copy", func(m *modelledImage) {
			m.copyFrom(other, m.inner(), [3]int{})
			m.copyFrom(other, m.whole(), [3]int{})
		}},
		{"copy_within", (*modelledImage).copyWithin},
		{"copy_to_buffer", (*modelledImage).copyToBuffer},
		{"copy_from_buffer", (*modelledImage).copyFromBuffer},
		{"fill", (*modelledImage).fill},
		{"map", (*modelledImage).mapBoxes},
	} {
		t.IndependentPart(form.name, func() {
			m := create()
			defer m.release()
			form.run(m)
		})
	}
}

func layerPitch(t *utest.T) {
	for _, name := range []string{"read", "write"} {
		t.IndependentPart(name, func() {
			m := image1DArray.plain(t, cl.MemReadOnly, texel.For(texel.RGBA8))
			p := m.padded(m.Extent)
			p.slice *= 2
			if name == "read" {
				m.hostRead(m.whole(), p, true)
			} else {
				m.hostWrite(m.whole(), p, true)
			}
		})
	}
}
