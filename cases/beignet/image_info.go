package beignet

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerImageInfo, "") }

func registerImageInfo() {
	utest.Register("get_image_info", imageInfo, utest.Family(infoFile), utest.Needs(utest.Images, utest.Version(1, 2)))
}

func imageInfo(t *utest.T) {
	format := cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt16}
	width, height := 1+t.Rand().IntN(100), 1+t.Rand().IntN(100)
	desc := cl.ImageDesc{Type: cl.MemObjectImage2D, Width: width, Height: height}
	image := cl.Image(utest.CreateImage[cl.Vec4[uint16]](t, cl.MemReadOnly, format, desc).Mem())
	size := func(q cl.Query[cl.Image, int]) int { return utest.Must(cl.Info(image, q)) }

	utest.Equal(t, "CL_IMAGE_FORMAT", utest.Must(cl.Info(image, cl.ImageFormat)), format)
	utest.Equal(t, "CL_IMAGE_ELEMENT_SIZE", size(cl.ImageElementSize), format.Size())
	utest.Equal(t, "CL_IMAGE_WIDTH", size(cl.ImageWidth), width)
	utest.Equal(t, "CL_IMAGE_HEIGHT", size(cl.ImageHeight), height)
	utest.Equal(t, "CL_IMAGE_DEPTH", size(cl.ImageDepth), 0)
	utest.Equal(t, "CL_IMAGE_SLICE_PITCH", size(cl.ImageSlicePitch), 0)
	pitch := size(cl.ImageRowPitch)
	utest.Expectf(t, pitch >= width*format.Size(), "CL_IMAGE_ROW_PITCH is %d, too little for %d pixels", pitch, width)
}
