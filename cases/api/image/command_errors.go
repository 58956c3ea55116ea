package image

import (
	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// room is the size of the side that is not under test: enough for any box that the cases give.
const room = 1 << 16

func roomyHost() []byte { return make([]byte, room) }

func roomyBuffer(t *utest.T) cl.Mem {
	return utest.CreateBufferFrom(t, cl.MemReadWrite, roomyHost(), utest.NoGuards).Mem()
}

func roomyImage(t *utest.T, format cl.Format) cl.Mem {
	return utest.CreateImage[byte](t, cl.MemReadOnly, format, image3D.desc([3]int{64, 16, 4})).Mem()
}

// A command is one that takes a box of an image.
type command func(t *utest.T, image cl.Mem, b box) error

func readInto(host func() []byte) command {
	return func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueReadImage(t.Queue(), image, true, b.origin, b.region, 0, 0, host(), nil, nil)
	}
}

func copyAs(format cl.Format) command {
	return func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueCopyImage(t.Queue(), image, roomyImage(t, format), b.origin, [3]int{}, b.region, nil, nil)
	}
}

func toBufferAt(offset int) command {
	return func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueCopyImageToBuffer(t.Queue(), image, roomyBuffer(t), b.origin, b.region, offset, nil, nil)
	}
}

func fromBufferAt(offset int) command {
	return func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueCopyBufferToImage(t.Queue(), roomyBuffer(t), image, offset, b.origin, b.region, nil, nil)
	}
}

var commands = map[string]command{
	"read":             readInto(roomyHost),
	"copy_from":        copyAs(texel.RGBA8),
	"copy_to_buffer":   toBufferAt(0),
	"copy_from_buffer": fromBufferAt(0),
	"copy_to": func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueCopyImage(t.Queue(), roomyImage(t, texel.RGBA8), image, [3]int{}, b.origin, b.region, nil, nil)
	},
	"write": func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueWriteImage(t.Queue(), image, true, b.origin, b.region, 0, 0, roomyHost(), nil, nil)
	},
	"fill": func(t *utest.T, image cl.Mem, b box) error {
		return buffersOfClass[texel.Unsigned].fill(t, image, color{}, b)
	},
	"map": func(t *utest.T, image cl.Mem, b box) error {
		mapping, err := cl.EnqueueMapImage(t.Queue(), image, true, cl.MapRead, b.origin, b.region, nil, nil)
		if err == nil {
			t.Cleanup(func() { _ = cl.EnqueueUnmapMemObject(t.Queue(), image, mapping.Data, nil, nil) }) // the case fails anyway
		}
		return err
	},
}

// on returns the call of a command on a box of a new image.
func (c command) on(k kind, flags cl.MemFlag, b box) func(*utest.T) error {
	return func(t *utest.T) error {
		return c.call(t, k.plain(t, cl.MemReadOnly|flags, texel.For(texel.RGBA8)).mem(), b)
	}
}

func (c command) call(t *utest.T, image cl.Mem, b box) error {
	err := c(t, image, b)
	if err == nil && b.pixels() > 0 {
		t.ReplaceWorker() // a driver that misplaces pixels may have put some in its own heap
	}
	return err
}

func init() { utest.RegisterLazily(registerCommandErrors, "api/image", "api/sampler") }

func registerCommandErrors() {
	one := box{region: [3]int{1, 1, 1}}
	width, height, layers := image2D.extent[0], image2D.extent[1], image1DArray.extent[1]
	for name, c := range commands {
		name = "image/errors/" + name + "/"
		notImage := []cl.Status{cl.InvalidMemObject}
		if name == "image/errors/copy_from/" || name == "image/errors/copy_to/" {
			notImage = append(notImage, cl.ImageFormatMismatch) // a buffer does not have the other's format
		}
		refuse(name+"null_image", func(t *utest.T) error { return c(t, 0, one) }, cl.InvalidMemObject)
		refuse(name+"buffer", func(t *utest.T) error { return c.call(t, roomyBuffer(t), one) }, notImage...)
		refuse(name+"past_the_width", c.on(image2D, 0, box{[3]int{1, 0, 0}, [3]int{width, 1, 1}}), cl.InvalidValue)
		refuse(name+"past_the_height", c.on(image2D, 0, box{[3]int{0, 1, 0}, [3]int{1, height, 1}}), cl.InvalidValue)
		refuse(name+"past_the_layers", c.on(image1DArray, 0, box{[3]int{0, 1, 0}, [3]int{1, layers, 1}}), cl.InvalidValue)
		refuse(name+"origin_z_of_2d", c.on(image2D, 0, box{[3]int{0, 0, 1}, one.region}), cl.InvalidValue)
		refuse(name+"region_z_of_2d", c.on(image2D, 0, box{region: [3]int{1, 1, 2}}), cl.InvalidValue)
	}
	for _, name := range []string{"fill", "copy_from", "copy_to_buffer", "copy_from_buffer"} {
		refuse("image/errors/"+name+"/empty_region", commands[name].on(image2D, 0, box{region: [3]int{0, 1, 1}}), cl.InvalidValue)
	}
	for name, flags := range map[string]cl.MemFlag{
		"read": cl.MemHostWriteOnly, "write": cl.MemHostReadOnly, "map": cl.MemHostNoAccess,
	} {
		refuse("image/errors/"+name+"/host_access", commands[name].on(image2D, flags, one), cl.InvalidOperation)
	}

	four := box{region: [3]int{2, 2, 1}}
	refuse("image/errors/read/null_ptr", readInto(func() []byte { return nil }).on(image2D, 0, one), cl.InvalidValue)
	refuse("image/errors/read/slice_pitch_of_2d", command(func(t *utest.T, image cl.Mem, b box) error {
		utest.Require(t, utest.Version(3, 0)) // the error came with version 3.0.8 of the specification
		return cl.EnqueueReadImage(t.Queue(), image, true, b.origin, b.region, 0, 64, roomyHost(), nil, nil)
	}).on(image2D, 0, four), cl.InvalidValue)
	refuse("image/errors/copy_to_buffer/past_the_buffer", toBufferAt(room-12).on(image2D, 0, four), cl.InvalidValue)
	refuse("image/errors/copy_from_buffer/past_the_buffer", fromBufferAt(room-12).on(image2D, 0, four), cl.InvalidValue)
	refuse("image/errors/copy_from/other_format", copyAs(texel.RGBAUnorm).on(image2D, 0, one), cl.ImageFormatMismatch)
	refuse("image/errors/copy_from/overlap", command(func(t *utest.T, image cl.Mem, b box) error {
		return cl.EnqueueCopyImage(t.Queue(), image, image, b.origin, [3]int{1, 1, 0}, b.region, nil, nil)
	}).on(image2D, 0, four), cl.MemCopyOverlap)
}
