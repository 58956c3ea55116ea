package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerMandelbrot, "") }

func registerMandelbrot() {
	rounds := utest.Needs(utest.Condition("the full profile", func(c *cl.Caps) bool {
		return !c.Embedded // which may round towards zero, and whose mad may have any error
	}))
	utest.Register("compiler_mandelbrot", func(t *utest.T) { render(t, "mandelbrot", -2, -1.5, 0x3p-8) },
		rounds, utest.Group("picture/mandelbrot.cl"))
	utest.Register("compiler_mandelbrot_alternate", func(t *utest.T) { render(t, "mandelbrot_alternate", -1.5, -1, 0x1p-7) },
		rounds, utest.Group("picture/mandelbrot.cl"))
}

// escape counts the steps until a point leaves the circle of radius 2. The conversions keep Go from fusing.
func escape(cx, cy float32) (n uint32) {
	for x, y := float32(0), float32(0); n < 256 && float32(x*x)+float32(y*y) <= 4; n++ {
		x, y = float32(x*x)-float32(y*y)+cx, 2*float32(x*y)+cy
	}
	return n
}

func render(t *utest.T, kernel string, left, top, step float32) {
	batch.RequireSafeMaths(t)
	want := lo.Times(side*side, func(i int) uint32 {
		n := escape(left+float32(float32(i%side)*step), top+float32(float32(i/side)*step))
		return 0xff000000 | n&0xff<<16 | n*5&0xff<<8 | n*16&0xff
	})
	dst := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "picture/mandelbrot", kernel)
	utest.SetArg(t, 0, dst)
	if kernel == "mandelbrot_alternate" {
		utest.SetArgs(t, dst, left, top, step)
	}
	utest.NDRange(t, utest.Range{side, side}, tile)
	checkPicture(t, utest.ReadBuffer(t, dst), want)
}
